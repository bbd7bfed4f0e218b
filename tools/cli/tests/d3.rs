//! The commands on three-dimensional scenes.

mod common;

use common::{Folder, number};
use serde_json::{Value, json};
use tiny_skia::Pixmap;

/// A ball 9 m above the ground, which it reaches after 80 steps.
const DROP_3D: &str = r#"{"dimensions": 3, "bodies": [
  {"type": "static", "position": [0, -0.5, 0], "shapes": [{"type": "box", "half_extents": [50, 0.5, 50]}]},
  {"name": "ball", "position": [0, 9.5, 0], "shapes": [{"type": "sphere", "radius": 0.5}]}
]}"#;

fn assert_near(found: &Value, expected: &[f64], tolerance: f64) {
    let found: Vec<_> = found.as_array().unwrap().iter().map(number).collect();
    let is_near = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < tolerance);
    assert!(is_near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

#[test]
fn a_report_has_the_state_that_mechanics_gives() {
    let folder = Folder::new();
    let top = r#"{"name": "top", "velocity": [1, 0, 2], "angular_velocity": [0, 1, 0], "shapes": [{"radius": 1}]}"#;
    folder.write("top.json", format!(r#"{{"dimensions": 3, "bodies": [{top}]}}"#));
    let body = &folder.json("run top.json --steps 60")["bodies"][0];
    assert_near(&body["position"], &[1.0, -5.0, 2.0], 0.03);
    assert_near(&body["rotation"], &[0.0, libm::sin(0.5), 0.0, libm::cos(0.5)], 1e-3);
    assert_near(&body["velocity"], &[1.0, -10.0, 2.0], 1e-3);
    assert_near(&body["angular_velocity"], &[0.0, 1.0, 0.0], 1e-4);
    assert_eq!((&body["name"], &body["awake"], body.get("angle")), (&json!("top"), &json!(true), None));
    assert!(folder.stdout("run top.json --steps 1").contains("qw"));
}

#[test]
fn an_exported_scene_runs_as_the_built_in_one_does_on_any_workers_and_back_end() {
    let folder = Folder::new();
    folder.write("drum.json", folder.stdout("scenes drum-3d --bodies 60"));
    let hash = |arguments| folder.json(&format!("run {arguments} --steps 30"))["hash"].clone();
    assert_eq!(hash("drum-3d --bodies 60"), hash("drum.json --workers 3 --backend portable"));
    assert_ne!(hash("drum-3d --bodies 61"), hash("drum.json"));
}

#[test]
fn a_study_times_projects_traces_and_compares_both_dimensions_at_once() {
    let folder = Folder::new();
    let study = "bench stack-3d stack --bodies 20,40 --workers 1,2 --warmup 0 --steps 3 --rounds 1";
    let report = folder.json(&format!("{study} --project=4 --trace trace.json"));
    let cases = report["results"].as_array().unwrap();
    assert_eq!((cases.len(), &cases[3]["scene"], &cases[3]["bodies"]), (8, &json!("stack-3d"), &json!(41)));
    assert_eq!(cases[2]["hash"], cases[3]["hash"]);
    assert!(report["projection"]["series"][0]["points"].as_array().unwrap().iter().any(|point| point["workers"] == 4));
    assert!(String::from_utf8(folder.read("trace.json")).unwrap().contains("stack-3d"));
    folder.write("before.json", report.to_string());
    assert!(folder.stdout(&format!("{study} --baseline before.json")).contains("cannot tell"));
}

#[test]
fn every_built_in_scene_resumes_and_replays_exactly() {
    let folder = Folder::new();
    for built_in in talux_scenes::d3::BuiltIn::all() {
        let size = if built_in.scaled(30).is_ok() { " --bodies 30" } else { "" };
        let scene = format!("{}{size}", built_in.name);
        let whole = folder.json(&format!("run {scene} --steps 60 --record whole.journal --save whole.snapshot"));
        folder.stdout(&format!("run {scene} --steps 35 --save half.snapshot"));
        for rest in ["run half.snapshot --steps 25 --workers 2", "replay whole.journal --backend portable"] {
            let report = folder.json(rest);
            assert_eq!((&report["hash"], &report["bodies"]), (&whole["hash"], &whole["bodies"]), "{scene}: {rest}");
        }
    }
}

#[test]
fn a_diff_names_the_body_and_refuses_to_cross_dimensions() {
    let folder = Folder::new();
    folder.write("drop-3d.json", DROP_3D);
    folder.stdout("run drop-3d.json --steps 5 --save early.snapshot");
    folder.stdout("run early.snapshot --steps 1 --save late.snapshot");
    folder.stdout("run drop.json --steps 1 --save flat.snapshot");
    assert!(folder.stdout("diff late.snapshot late.snapshot").contains("the same"));
    let found = folder.run("diff early.snapshot late.snapshot");
    assert!(found.stdout.contains(r#""ball", the body in slot 2: center.y"#));
    folder.assert_refused("diff flat.snapshot late.snapshot", "late.snapshot holds a 3D world");
    folder.stdout("render late.snapshot -o out.png --steps 0 --size 32x32 --fov 40");
}

#[test]
fn what_only_one_kind_of_scene_has_is_refused_before_any_file_is_written() {
    let folder = Folder::new();
    folder.write("drop-3d.json", DROP_3D);
    folder.assert_refused("render drop-3d.json -o out.png --view 0,0,10", "use --eye and --target");
    folder.assert_refused("render drop.json -o out.png --fov 40", "use --view");
    folder.assert_refused("render drop-3d.json -o out.png --eye 1,2,3 --target 1,2,3", "the same point");
    folder.assert_refused("render drop-3d.json -o out.png --eye 1,2", "X,Y,Z");
    folder.assert_refused("render drop-3d.json -o out.png --target 0,nan,0", "X,Y,Z");
    folder.assert_refused("render drop-3d.json -o out.png --fov 180", "from 1 to 150");
    assert!(!folder.path("out.png").exists());
}

/// A picture 100 pixels square of a scene of these bodies.
fn picture(bodies: &str, options: &str) -> Pixmap {
    let folder = Folder::new();
    folder.write("scene.json", format!(r#"{{"dimensions": 3, "bodies": [{bodies}]}}"#));
    folder.stdout(format!("render scene.json -o out.png --steps 0 --size 100x100 {options}").trim_end());
    Pixmap::decode_png(&folder.read("out.png")).unwrap()
}

fn rgb(picture: &Pixmap, x: u32, y: u32) -> [u8; 3] {
    let pixel = picture.pixel(x, y).unwrap();
    [pixel.red(), pixel.green(), pixel.blue()]
}

/// The first dynamic body is blue, and all scenery is grey.
fn is_blue([red, _, blue]: [u8; 3]) -> bool {
    u16::from(blue) > 2 * u16::from(red)
}

/// From 10 m with a right angle of view, so that a metre at the origin covers five pixels.
const FRONT: &str = "--eye 0,0,10 --target 0,0,0 --fov 90";
const BALL: &str = r#"{"shapes": [{"radius": 6}]}"#;

#[test]
fn a_sphere_is_a_shaded_disc_of_the_size_that_perspective_gives() {
    // The sight lines graze it at a sine of 6/10, and so a tangent of 3/4: 37.5 pixels.
    let picture = picture(BALL, FRONT);
    let is_covered = |(x, y): &(u32, u32)| rgb(&picture, *x, *y) != rgb(&picture, 0, 0);
    let covered = (0..100 * 100).map(|index| (index % 100, index / 100)).filter(is_covered).count();
    assert!(((covered as f64 / std::f64::consts::PI).sqrt() - 37.5).abs() < 0.5, "{covered}");
    assert!(rgb(&picture, 35, 30)[2] > rgb(&picture, 65, 70)[2] + 60);
}

#[test]
fn an_edge_that_crosses_a_pixel_is_blended() {
    // The front face is 10 m away, and its right edge is halfway across column 60.
    let picture = picture(r#"{"position": [0, 0, -1], "shapes": [{"half_extents": [2.1, 2, 1]}]}"#, FRONT);
    let [inside, edge, outside] = [58, 60, 62].map(|x| rgb(&picture, x, 50)[2]);
    assert!(inside > edge + 20 && edge > outside + 20, "{inside}, {edge}, {outside}");
}

#[test]
fn the_nearer_shape_is_seen_whichever_comes_first() {
    let stone = |z| format!(r#"{{"type": "static", "position": [0, 0, {z}], "shapes": [{{"radius": 1}}]}}"#);
    for (z, is_hidden) in [(7, false), (-7, true)] {
        for bodies in [format!("{BALL}, {}", stone(z)), format!("{}, {BALL}", stone(z))] {
            assert_eq!(is_blue(rgb(&picture(&bodies, FRONT), 50, 50)), is_hidden, "{bodies}");
        }
    }
}

#[test]
fn every_kind_of_shape_is_framed_whole_however_far_out_it_is() {
    let hull = r#""points": [[0, 2, 0], [-2, -1, 2], [2, -1, 2], [0, -1, -2]]"#;
    for shape in
        [r#""radius": 2"#, r#""half_extents": [3, 1, 2]"#, r#""a": [0, -2, 0], "b": [1, 2, 0], "radius": 1"#, hull]
    {
        let picture = picture(&format!(r#"{{"position": [1e8, 0, 0], "shapes": [{{{shape}}}]}}"#), "");
        let border = (0..100).flat_map(|along| [(along, 0), (along, 99), (0, along), (99, along)]);
        assert!(border.into_iter().all(|(x, y)| rgb(&picture, x, y) == rgb(&picture, 0, 0)), "{shape}");
        assert!(is_blue(rgb(&picture, 50, 50)), "{shape}");
    }
}

#[test]
fn the_largest_floor_reaches_the_horizon_and_takes_a_shadow() {
    let floor = r#"{"type": "static", "position": [0, -7, 0], "shapes": [{"half_extents": [1e5, 1, 1e5]}]}"#;
    let (bare, shadowed) = (picture(floor, FRONT), picture(&format!("{floor}, {BALL}"), FRONT));
    assert!(rgb(&bare, 5, 48) == rgb(&bare, 0, 0) && rgb(&bare, 5, 52) != rgb(&bare, 0, 0));
    assert_eq!(rgb(&bare, 5, 52), rgb(&bare, 95, 99));
    // The sun is on the left.
    assert!(rgb(&shadowed, 80, 78)[2] + 30 < rgb(&shadowed, 10, 78)[2]);
}

#[test]
fn a_camera_sees_out_of_a_shape_and_straight_down() {
    assert!(picture(BALL, "--eye 1,1,1 --target 0,0,0") == picture("", ""));
    assert!(is_blue(rgb(&picture(BALL, "--eye 0,30,0 --target 0,0,0"), 50, 50)));
}

#[test]
fn a_wall_that_would_hide_the_bodies_is_cut_away() {
    let wall = r#"{"type": "static", "position": [0, 0, 7], "shapes": [{"half_extents": [20, 20, 0.5]}]}"#;
    assert!(is_blue(rgb(&picture(&format!("{wall}, {BALL}"), FRONT), 50, 50)));
    assert!(picture(wall, FRONT) != picture("", FRONT));
}

#[test]
fn each_overlay_adds_to_a_picture() {
    let folder = Folder::new();
    let drawn = |options| {
        folder.stdout(&format!("render ragdolls-3d --bodies 11 --steps 60 --size 80x80 -o out.png{options}"));
        folder.read("out.png")
    };
    let plain = drawn("");
    assert!([" --show bounds", " --show contacts", " --show joints"].iter().all(|options| drawn(options) != plain));
}

#[test]
fn an_animation_follows_a_fall_from_start_to_end() {
    let folder = Folder::new();
    folder.write("drop-3d.json", DROP_3D);
    folder.stdout("render drop-3d.json -o out.gif --steps 78 --every 6 --size 64x64");
    let bytes = folder.read("out.gif");
    let frames: Vec<_> = gif::Decoder::new(bytes.as_slice()).unwrap().into_iter().map(Result::unwrap).collect();
    let first_change = |frame: &gif::Frame| frame.buffer.iter().position(|&index| Some(index) != frame.transparent);
    let [early, late] = [2, 13].map(|frame| first_change(&frames[frame]).unwrap() / 64);
    assert!(frames.len() == 14 && (1..16).contains(&early) && (40..63).contains(&late), "{early}, {late}");
}
