//! The scene file: what people type is read, and what is wrong is named.

use talux_scenes::{BodyKind, BodyRef, Error, MAX_FILE_BYTES, MAX_FILE_ITEMS, Motor, Scene, ShapeKind};

const CLEAN: &str = r#"{
  "gravity": [0.0, -9.5], "substeps": 8,
  "bodies": [
    {"name": "ground", "type": "static", "shapes": [{"type": "box", "half_extents": [50.0, 0.5]}]},
    {"position": [0.001, 4.0], "shapes": [{"type": "circle", "radius": 0.5, "restitution": 0.9}]}
  ],
  "joints": [{"type": "revolute", "a": "ground", "b": 1, "anchor": [2, 4], "motor": {"speed": 1, "max_force": 2}}]
}"#;

const WRONG_ENCODING: &str = "not UTF-8 or UTF-16 text; save the file as UTF-8";

fn clean() -> Scene {
    CLEAN.parse().unwrap()
}

fn refusal(text: &str) -> Error {
    text.parse::<Scene>().unwrap_err()
}

fn with_shape(shape: &str) -> Result<Scene, Error> {
    format!(r#"{{"bodies": [{{"shapes": [{{{shape}}}]}}]}}"#).parse()
}

#[test]
fn keys_that_are_given_are_read_and_the_rest_have_their_defaults() {
    let scene = clean();
    assert_eq!((scene.gravity, scene.substeps, scene.dt, scene.sleep), ([0.0, -9.5], 8, 1.0 / 60.0, true));
    assert_eq!((scene.bodies[0].kind, scene.bodies[1].kind), (BodyKind::Static, BodyKind::Dynamic));
    let ball = &scene.bodies[1].shapes[0];
    assert_eq!(ball.kind, ShapeKind::Circle { radius: 0.5, center: [0.0; 2] });
    assert_eq!((ball.density, ball.friction, ball.restitution, ball.category, ball.mask), (1.0, 0.6, 0.9, 1, u64::MAX));
    assert_eq!(scene.joints[0].a, BodyRef::from("ground"));
    assert_eq!(scene.joints[0].motor, Some(Motor::new(1.0, 2.0)));
    assert_eq!(scene.jointed_bodies().unwrap(), [[0, 1]]);
}

#[test]
fn untidy_typing_gives_the_clean_scene() {
    let commented = CLEAN.replace("8,", "8, // more than usual").replace("\"joints\"", "/* one */ \"joints\"");
    for text in [
        format!("\u{feff}{CLEAN}"),
        commented.replace('\n', "\r\n"),
        commented.replace('\n', "\r"),
        CLEAN.replace("}]", "},]").replace("0.9}", "0.9,}"),
        CLEAN.replace("4.0", "4").replace("0.001", "1e-3").replace(": 8", ": 8.0").replace("0.5", "+.5"),
        CLEAN.replace("\"b\": 1", "b: 1.0"),
        CLEAN.to_uppercase().replace("GROUND", "ground"),
        CLEAN.replace('"', "'"),
    ] {
        assert_eq!(text.parse(), Ok(clean()), "{text}");
    }
}

#[test]
fn utf16_is_read_in_either_byte_order_with_or_without_a_mark() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let read = |text: &str| Scene::from_bytes(&text.encode_utf16().flat_map(order).collect::<Vec<_>>());
        assert_eq!(read(&format!("\u{feff}{CLEAN}")), Ok(clean()));
        assert_eq!(read(CLEAN), Ok(clean()));
    }
}

#[test]
fn another_encoding_is_refused_with_its_line() {
    let error = Scene::from_bytes(b"{\"bodies\": [\n{\"name\": \"caf\xe9\"}]}").unwrap_err();
    assert_eq!((error.line(), error.cause()), (Some(2), WRONG_ENCODING));
    for order in [u32::to_le_bytes, u32::to_be_bytes] {
        let utf32: Vec<_> = format!("\u{feff}{CLEAN}").chars().map(u32::from).flat_map(order).collect();
        assert_eq!(Scene::from_bytes(&utf32).unwrap_err().cause(), WRONG_ENCODING);
    }
}

#[test]
fn positions_keep_64_bits_and_masks_every_bit() {
    let scene: Scene = r#"{"bodies": [{"position": [3000000.001, 0]}]}"#.parse().unwrap();
    assert_eq!(scene.bodies[0].position[0], 3_000_000.001);
    for (text, bits) in [
        ("18446744073709551614", u64::MAX - 1),
        ("9007199254740993.0", (1 << 53) + 1),
        ("0x8000000000000001", (1 << 63) + 1),
        ("1.8446744073709551615e19", u64::MAX),
        ("1.5e3", 1500),
        ("1200e-2", 12),
        ("0.0", 0),
    ] {
        assert_eq!(with_shape(&format!(r#""radius": 1, "mask": {text}"#)).unwrap().bodies[0].shapes[0].mask, bits);
    }
    for text in ["18446744073709551616", "-1", "1.5", "1e20", "9007199254740993.5"] {
        let error = with_shape(&format!(r#""radius": 1, "mask": {text}"#)).unwrap_err();
        assert_eq!(error.cause(), format!("expected a whole number from 0 to {}, found {text}", u64::MAX));
    }
}

#[test]
fn a_shape_needs_no_type_where_its_sizes_leave_no_doubt() {
    for (name, sizes) in [
        ("box", r#""half_extents": [1, 2], "radius": 1"#),
        ("circle", r#""radius": 1"#),
        ("capsule", r#""a": [0, 0], "b": [1, 0], "radius": 1"#),
        ("segment", r#""a": [0, 0], "b": [1, 0]"#),
    ] {
        assert_eq!(with_shape(sizes).unwrap(), with_shape(&format!(r#""type": "{name}", {sizes}"#)).unwrap());
    }
    assert!(with_shape(r#""points": [[0, 0], [1, 0], [0, 1]]"#).unwrap_err().cause().contains("\"type\" is missing"));
}

#[test]
fn a_fault_is_reported_with_its_line_path_and_cause() {
    let ball = "line 5: bodies[1].shapes[0]";
    for (right, wrong, message) in [
        ("\"radius\"", "\"raduis\"", format!("{ball}: unknown key \"raduis\"; did you mean \"radius\"?")),
        ("\"type\": \"circle\"", "\"tpye\": 1", format!("{ball}: unknown key \"tpye\"; did you mean \"type\"?")),
        ("circle", "circel", format!("{ball}.type: unknown type \"circel\"; did you mean \"circle\"?")),
        ("\"radius\": 0.5, ", "", format!("{ball}: the key \"radius\" is missing")),
        ("0.9", "0.9, \"Radius\": 1", format!("{ball}.radius: this key is repeated; keep one")),
        ("0.9", "\"0.9\"", format!("{ball}.restitution: expected a number, found the text \"0.9\"")),
        ("0.9", "NaN", format!("{ball}.restitution: expected a finite number, found NaN")),
        ("0.9", "1e39", format!("{ball}.restitution: expected a number that fits in 32 bits, found 1e39")),
        (
            "50.0",
            "true",
            "line 4: bodies[0].shapes[0].half_extents[0] (body \"ground\"): expected a number, found true".into(),
        ),
        ("-9.5", "-9,5", "line 2: gravity: expected a list of exactly 2 items".into()),
        ("0.0, -9.5", "0.0", "line 2: gravity: expected a list of exactly 2 items".into()),
        ("0.9", "null", format!("{ball}.restitution: expected a number, found null")),
        ("0.9", "0.9, \"sensor\": 1", format!("{ball}.sensor: expected true or false, found 1")),
        (
            "{\"speed\": 1, \"max_force\": 2}",
            "[1, 2]",
            "line 7: joints[0].motor: expected an object in braces, found a list".into(),
        ),
        ("\"b\": 1", "\"b\": 0.5", "line 7: joints[0].b: expected a body's index or name, found 0.5".into()),
        (
            "0.9}]",
            "[]}], \"name\": \"ball\"",
            format!("{ball}.restitution (body \"ball\"): expected a number, found a list"),
        ),
        (
            "8,",
            "8, \"version\": 2,",
            "line 2: version: expected 1, the only version that this Talux reads, found 2".into(),
        ),
        ("\"b\": 1", "\"b\": 2", "joints[0].b: there is no body 2: the scene has 2, counted from 0".into()),
        (
            "\"a\": \"ground",
            "\"a\": \"gruond",
            "joints[0].a: no body is named \"gruond\"; did you mean \"ground\"?".into(),
        ),
        ("revolute", "filter", "line 7: joints[0]: unknown key \"motor\"; expected one of: type, a, b, anchor".into()),
    ] {
        assert_eq!(refusal(&CLEAN.replace(right, wrong)).to_string(), message);
    }
}

#[test]
fn a_joint_cannot_use_a_name_that_two_bodies_share() {
    let error = refusal(&CLEAN.replace("{\"position\"", "{\"name\": \"ground\", \"position\""));
    assert_eq!(error.path(), "joints[0].a");
    assert!(error.cause().starts_with("bodies 0 and 1 are both named"));
}

#[test]
fn broken_syntax_is_reported_with_its_line() {
    assert_eq!(refusal(&CLEAN.replace("0.001,", "0.001")).line(), Some(5));
    assert!(refusal(" // nothing").cause().starts_with("empty"));
    assert_eq!(refusal("{}").cause(), "the key \"bodies\" is missing");
    for end in 0..CLEAN.len() {
        assert!(CLEAN[..end].parse::<Scene>().is_err());
    }
}

#[test]
fn size_and_nesting_are_bounded() {
    assert!(refusal(&"[".repeat(1_000_000)).cause().contains("nesting"));
    assert!(Scene::from_bytes(&vec![0; MAX_FILE_BYTES + 1]).unwrap_err().cause().contains("64 MiB"));
}

#[test]
fn the_items_of_all_lists_count_towards_one_limit() {
    // The body and its shape are two of the items.
    let chain = |points| with_shape(&format!(r#""closed": true, "points": [{}]"#, "[0,0],".repeat(points)));
    assert!(chain(MAX_FILE_ITEMS - 2).is_ok());
    assert!(chain(MAX_FILE_ITEMS - 1).unwrap_err().cause().starts_with(&format!("past the limit of {MAX_FILE_ITEMS}")));
}

#[test]
fn a_file_of_too_many_objects_is_refused_before_any_is_read() {
    // Reading the first body would have met its unknown key.
    let crowd = |dimensions, bodies| {
        format!(r#"{{dimensions: {dimensions}, bodies: [{{x: {{}}}}, /**/ {}]}}"#, "{},".repeat(bodies - 1))
    };
    assert!(refusal(&crowd(2, MAX_FILE_ITEMS + 1)).cause().starts_with(&format!("past the limit of {MAX_FILE_ITEMS}")));
    #[cfg(feature = "d3")]
    for (extra, cause) in [(0, "unknown key"), (1, "past the limit")] {
        let text = crowd(3, talux_scenes::MAX_FILE_OBJECTS_3D + extra);
        assert!(text.parse::<talux_scenes::d3::Scene>().unwrap_err().cause().starts_with(cause));
    }
}

#[test]
fn a_long_wrong_value_or_key_gives_a_short_message() {
    let long = "x".repeat(100_000);
    for shape in [format!(r#""radius": "{long}""#), format!(r#""{long}": 1"#), format!(r#""type": "{long}""#)] {
        assert!(with_shape(&shape).unwrap_err().to_string().len() < 400);
    }
}

#[test]
fn a_written_scene_has_a_line_for_each_body_and_joint() {
    let written = r#"{
  "version": 1,
  "gravity": [0, -9.5],
  "substeps": 8,
  "bodies": [
    {"name": "ground", "type": "static", "shapes": [{"type": "box", "half_extents": [50, 0.5]}]},
    {"position": [0.001, 4], "shapes": [{"type": "circle", "radius": 0.5, "restitution": 0.9}]}
  ],
  "joints": [
    {"type": "revolute", "a": "ground", "b": 1, "anchor": [2, 4], "motor": {"speed": 1, "max_force": 2}}
  ]
}
"#;
    assert_eq!(clean().to_json(), written);
}

#[test]
fn a_written_scene_reads_back_the_same() {
    let mut scene = clean();
    scene.bodies[1].name = Some("a \"ball\"\\\n\u{1f3c0}".into());
    scene.bodies[1].shapes[0].mask = u64::MAX - 1;
    scene.bodies[1].velocity = [1e-30, 0.1];
    assert_eq!(scene.to_json().parse(), Ok(scene));
    assert_eq!(Scene::default().to_json(), "{\n  \"version\": 1,\n  \"bodies\": []\n}\n");
}
