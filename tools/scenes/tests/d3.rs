//! Three-dimensional scenes: their files, their worlds and the built-in ones.

#![cfg(feature = "d3")]

#[cfg(feature = "models")]
#[path = "d3/meshes.rs"]
mod meshes;

use std::f32::consts::PI;

use talux::d3::{BodyId, Geometry, GeometryKind, JointKind, Motor, Vec3, World};
use talux_scenes::d3::{BodyKind, BuiltIn, Scene};
use talux_scenes::{AnyBuiltIn, AnyScene, Map};

/// Every kind of shape and joint, and every key.
const FILE: &str = r#"{
  "version": 1, "dimensions": 3, "gravity": [1, -9, 2], "settings": {"relax_iterations": 2},
  "bodies": [
    {"name": "ground", "type": "static", "shapes": [
      {"type": "mesh", "vertices": [[-9, 0, -9], [0, 0, 9], [9, 0, -9]], "triangles": [[0, 1, 2]]}]},
    {"name": "crate", "position": [0, 2, 0], "rotation": [0, 3, 0, 4], "angular_velocity": [0, 1, 0], "lock_z": true,
     "rotation_locks": [true, false, true], "linear_damping": 0.5, "gravity_scale": 2, "user_data": 7, "bullet": true,
     "shapes": [{"type": "box", "half_extents": [1, 0.5, 2], "center": [0, 1, 0], "density": 3, "friction": 0.25}]},
    {"position": [4, 2, 0], "fixed_rotation": true,
     "shapes": [{"type": "sphere", "radius": 0.5, "restitution": 0.75, "category": 2, "mask": 5, "group": -1}]},
    {"position": [6, 2, 0], "shapes": [{"type": "capsule", "a": [0, 0, 0], "b": [0, 1, 0], "radius": 0.25}],
     "mass_data": {"mass": 5, "inertia": [[1, 0, 0], [0, 2, 0], [0, 0, 2]]}},
    {"position": [8, 2, 0], "shapes": [{"type": "hull", "points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}]}
  ],
  "joints": [
    {"type": "revolute", "a": "ground", "b": "crate", "anchor": [0, 2, 0], "axis": [0, 5, 0],
     "motor": {"speed": 1, "max_force": 9}, "limits": [-1, 2]},
    {"type": "ball", "a": 2, "b": 3, "anchor": [5, 2, 0], "collide_connected": true},
    {"type": "weld", "a": 3, "b": 4, "anchor": [7, 2, 0]}
  ]
}"#;

fn built(file: &str) -> (World, Vec<BodyId>) {
    file.parse::<Scene>().unwrap().build(World::builder()).unwrap()
}

fn refusal(file: &str) -> String {
    match AnyScene::from_bytes(file.as_bytes()) {
        Ok(AnyScene::D3(scene)) => scene.build(World::builder()).unwrap_err(),
        other => other.unwrap_err(),
    }
    .to_string()
}

#[test]
fn each_key_of_a_body_and_a_shape_reaches_the_world() {
    let (world, ids) = built(FILE);
    assert_eq!((world.settings().gravity, world.settings().relax_iterations), (Vec3::new(1.0, -9.0, 2.0), 2));
    let bodies: Vec<_> = ids.iter().map(|&id| world.body(id).unwrap()).collect();
    let shapes: Vec<_> = bodies.iter().map(|body| world.shape(body.shapes().next().unwrap()).unwrap()).collect();
    let kinds: Vec<_> = shapes.iter().map(|shape| shape.geometry().kind()).collect();
    use GeometryKind::{Capsule, Cuboid, Hull, Mesh, Sphere};
    assert_eq!(kinds, [Mesh, Cuboid, Sphere, Capsule, Hull]);

    let block = &bodies[1];
    assert_eq!((<[f32; 4]>::from(block.rotation()), block.angular_velocity()), ([0.0, 0.6, 0.0, 0.8], Vec3::Y));
    assert_eq!((block.is_z_locked(), block.rotation_locks(), block.is_bullet()), (true, [true, false, true], true));
    assert_eq!((block.linear_damping(), block.gravity_scale(), block.user_data()), (0.5, 2.0, 7));
    assert_eq!((block.mass_data().center, shapes[1].material().friction), (Vec3::Y, 0.25));
    let filter = talux::Filter::default().category(2).mask(5).group(-1);
    assert_eq!(
        (bodies[2].is_rotation_fixed(), shapes[2].filter(), shapes[2].material().restitution),
        (true, filter, 0.75)
    );
    for (body, mass) in bodies[1..].iter().zip([3.0 * 8.0, PI / 6.0, 5.0, 1.0 / 6.0]) {
        assert!((body.mass_data().mass / mass - 1.0).abs() < 1e-5, "{mass}");
    }
}

#[test]
fn cylinders_cones_and_rounded_hulls_reach_the_world() {
    let file = r#"{"dimensions": 3, "bodies": [
        {"shapes": [{"type": "cylinder", "a": [0, 0, 0], "b": [0, 4, 0], "radius": 1, "rounding": 0.25}]},
        {"shapes": [{"base": [0, 0, 0], "apex": [0, 0, 6], "radius": 2, "rounding": 0.5}]},
        {"shapes": [{"points": [[0, 0, 0], [4, 0, 0], [0, 4, 0], [0, 0, 4]], "radius": 0.75}]}]}"#;
    let corners = [Vec3::ZERO, Vec3::X * 4.0, Vec3::Y * 4.0, Vec3::Z * 4.0];
    let cores = [
        Geometry::cylinder(Vec3::ZERO, Vec3::Y * 4.0, 1.0),
        Geometry::cone(Vec3::ZERO, Vec3::Z * 6.0, 2.0),
        Geometry::hull(corners),
    ];
    let (world, _) = built(file);
    let expected =
        cores.into_iter().zip([0.25, 0.5, 0.75]).map(|(core, radius)| core.unwrap().rounded(radius).unwrap());
    assert!(world.shapes().map(|shape| shape.geometry().clone()).eq(expected));
    assert!(refusal(&file.replace("0.25", "-1")).contains("rounding"));
}

#[test]
fn a_convex_shape_is_turned_about_its_own_centre() {
    let file = r#"{"dimensions": 3, "bodies": [{"shapes": [
        {"half_extents": [1, 2, 3], "center": [5, 0, 0], "rotation": [0, 0, 1, 1]}]}]}"#;
    let (world, _) = built(file);
    let geometry = world.shapes().next().unwrap().geometry().clone();
    assert!(geometry.center() == Vec3::X * 5.0 && (geometry.rotation() * Vec3::X - Vec3::Y).length() < 1e-6);
    let scene: Scene = file.parse().unwrap();
    assert_eq!(scene.to_json().parse(), Ok(scene));
    assert!(refusal(&FILE.replace("[[0, 1, 2]]", "[[0, 1, 2]], \"rotation\": [0, 0, 1, 1]")).contains("unknown key"));
}

#[test]
fn each_key_of_a_joint_reaches_the_world() {
    let (world, ids) = built(FILE);
    let joints: Vec<_> = world.joints().collect();
    let kinds: Vec<_> = joints.iter().map(|joint| (joint.kind(), joint.collide_connected())).collect();
    assert_eq!(kinds, [(JointKind::Revolute, false), (JointKind::Ball, true), (JointKind::Weld, false)]);
    let hinge = &joints[0];
    assert_eq!((hinge.bodies(), hinge.motor()), ([ids[0], ids[1]], Some(Motor::new(1.0, 9.0))));
    assert!(hinge.limits() == Some([-1.0, 2.0]) && (hinge.axis() - Vec3::Y).length() < 1e-6);
}

#[test]
fn a_file_as_people_type_it_is_the_same_scene() {
    let clean = AnyScene::from(FILE.parse::<Scene>().unwrap());
    let without = FILE.replace(r#""dimensions": 3, "#, "");
    let utf16: Vec<_> = format!("\u{feff}{FILE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = [
        clean.to_json(),
        without.replace("\n}", ",\r\n Dimensions /* of space */ : 3.0,\r\n}"),
        format!(
            "// \"dimensions\": 2\n{}",
            FILE.replace("sphere", "Sphere").replace("[[0, 1, 2]]", "[[0, 1.0, 2e0,]]")
        ),
        FILE.replace("[0, 3, 0, 4]", "[0, 3e200, 0, 4e200]"),
        ["mesh", "box", "sphere", "capsule", "hull"]
            .iter()
            .fold(FILE.to_owned(), |file, name| file.replace(&format!(r#""type": "{name}", "#), "")),
    ];
    for bytes in typed.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(AnyScene::from_bytes(&bytes).as_ref(), Ok(&clean), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_fault_is_refused_with_its_place_and_its_cause() {
    for (right, wrong, place, cause) in [
        ("[0, 3, 0, 4]", "[0, 0, 0, 0]", "line 6: bodies[1].rotation (body \"crate\")", "a quaternion of zeros"),
        ("[0, 3, 0, 4]", "[0, 90, 0]", "line 6: bodies[1].rotation", "exactly 4 items"),
        ("[4, 2, 0]", "[4, 2]", "line 9: bodies[2].position", "exactly 3 items"),
        ("[0, 0, 1]]}", "[1, 1, 0]]}", "bodies[4].shapes[0].points", "flat"),
        ("[[0, 1, 2]]", "[[0, 1, 2], [0, 1, 1]]", "bodies[0].shapes[0].triangles[1]", "no area"),
        ("[[0, 1, 2]]", "[[1, 2, 3]]", "bodies[0].shapes[0].triangles[0]", "names a vertex"),
        ("[[0, 1, 2]]", "[[0, 1, -2]]", "line 5: bodies[0].shapes[0].triangles[0][2]", "a whole number"),
        ("[[0, 1, 2]]", "[]", "bodies[0].shapes[0].triangles", "number of triangles"),
        ("[0, 0, 9]", "[0, 0, 9e9]", "bodies[0].shapes[0].vertices", "must be from"),
        ("static", "dynamic", "bodies[0].shapes[0] (body \"ground\")", "only a static or kinematic body"),
        ("\"density\": 3", "\"density\": -3", "bodies[1].shapes[0].density", "must be from"),
        ("\"radius\": 0.25", "\"radius\": 0", "bodies[3].shapes[0].radius", "must be from"),
        ("\"radius\": 0.5", "\"radius\": -0.1", "bodies[2].shapes[0].radius", "is -0.1, but must be from 0.001 to"),
        ("[4, 2, 0]", "[4, 2, 0], \"velocity\": [2000, 0, 0]", "bodies[2]", "is 2000.0, but"),
        ("[0, 0, 2]]", "[0, 1, 2]]", "bodies[3].mass_data", "symmetric"),
        ("[0, 5, 0]", "[0, 0, 0]", "joints[0].axis", "must have a length"),
        (" \"axis\": [0, 5, 0],", "", "line 16: joints[0]", "\"axis\" is missing"),
        ("[-1, 2]", "[2, -1]", "joints[0].limits", "upper limit"),
        ("\"max_force\": 9", "\"max_force\": -9", "joints[0].motor", "must be from"),
        ("\"b\": \"crate\"", "\"b\": \"crat\"", "joints[0].b", "did you mean \"crate\"?"),
        ("revolute", "ball", "line 16: joints[0]", "unknown key \"motor\""),
        ("\"dimensions\": 3", "\"dimensions\": 4", "line 2: dimensions", "2 or 3"),
        ("\"dimensions\": 3", "\"dimensions\": \"3\"", "line 2: dimensions", "2 or 3"),
        ("\"dimensions\": 3", "\"dimensions\": 3, \"dimensions\": 3", "line 2: dimensions", "repeated"),
    ] {
        let message = refusal(&FILE.replace(right, wrong));
        assert!(message.starts_with(place) && message.contains(cause), "{wrong}: {message}");
    }
}

#[test]
fn a_word_of_the_other_dimensions_is_named_as_such() {
    let flat = r#"{"bodies": [{"angle": 1, "shapes": [{"type": "circle", "radius": 1}]}]}"#;
    for (file, cause) in [
        (FILE.replace("\"rotation\"", "\"Angle\""), "\"Angle\" is only for 2D scenes; in 3D, use \"rotation\""),
        (FILE.replace("sphere", "circle"), "\"circle\" is only for 2D scenes; in 3D, use \"sphere\""),
        (FILE.replace("weld", "pulley"), "\"pulley\" is only for 2D scenes"),
        (FILE.replace("\"group\"", "\"one_way\""), "\"one_way\" is only for 2D scenes"),
        (FILE.replace("\"settings\"", "\"water\""), "\"water\" is only for 2D scenes"),
        (FILE.replace("\"dimensions\": 3, ", ""), "if this scene is 3D, add \"dimensions\": 3"),
        (flat.replace("angle", "rotation"), "only for scenes that say \"dimensions\": 3; in 2D, use \"angle\""),
        (flat.replace("circle", "sphere"), "only for scenes that say \"dimensions\": 3; in 2D, use \"circle\""),
    ] {
        assert!(refusal(&file).contains(cause), "{}", refusal(&file));
    }
}

#[test]
fn a_reader_of_one_kind_of_scene_refuses_the_other() {
    let only_2d = "this is a 3D scene, and only 2D ones can be read here";
    assert_eq!(FILE.parse::<talux_scenes::Scene>().unwrap_err().cause(), only_2d);
    assert_eq!(Map::from_bytes(FILE.as_bytes()).unwrap_err().cause(), only_2d);
    assert!(r#"{"bodies": []}"#.parse::<Scene>().unwrap_err().cause().starts_with("this is a 2D scene"));
    let flat = br#"{"bodies": [{"name": "dimensions"}], "dimensions": 2}"#;
    assert_eq!(AnyScene::from_bytes(flat).unwrap().dimensions(), 2);
}

#[test]
fn the_default_gravity_keeps_its_size_in_another_unit_and_a_jointed_pair_can_start_asleep() {
    let body = |x| format!(r#"{{"position": [{x}, 0, 0], "asleep": true, "shapes": [{{"radius": 10}}]}}"#);
    let (bodies, joint) = ([body(0), body(50)].join(","), r#"{"type": "ball", "a": 0, "b": 1, "anchor": [25, 0, 0]}"#);
    let head = r#""dimensions": 3, "settings": {"length_unit": 100}"#;
    let (world, _) = built(&format!(r#"{{{head}, "bodies": [{bodies}], "joints": [{joint}]}}"#));
    assert_eq!((world.settings().gravity, world.counters().awake_bodies), (Vec3::Y * -1000.0, 0));
}

#[test]
fn a_character_has_its_keys_and_is_blamed_for_a_bad_one() {
    let file = |keys: &str| format!(r#"{{"dimensions": 3, "bodies": [], "characters": [{{{keys}}}]}}"#);
    let good = file(r#""position": [1, 2, 3], "walk": [4, 0, 5], "up": [0, 0, 2], "mass": 7"#);
    let (world, _) = built(&good.parse::<Scene>().unwrap().to_json());
    let hero = world.characters().next().unwrap();
    assert_eq!((hero.position().z, hero.walk_velocity().z, hero.up(), hero.settings().mass), (3.0, 5.0, Vec3::Z, 7.0));
    for (keys, key) in [(r#""radius": 0"#, "radius"), (r#""walk": 3"#, "walk"), (r#""walk": [1e9, 0, 0]"#, "walk")] {
        assert!(refusal(&file(keys)).contains(&format!("characters[0].{key}")), "{}", refusal(&file(keys)));
    }
}

#[test]
fn every_built_in_scene_scales_and_survives_export() {
    for built_in in BuiltIn::all() {
        let bodies = built_in.scaled(9455).unwrap().bodies.len();
        assert!(bodies.abs_diff(9455) < 100, "{} has {bodies}", built_in.name);
        for scene in [1, 100].map(|bodies| built_in.scaled(bodies).unwrap()) {
            assert!(scene.build(World::builder()).is_ok() && scene.to_json().parse() == Ok(scene), "{}", built_in.name);
        }
    }
    let counts = |name| AnyBuiltIn::named(name).map(AnyBuiltIn::scene).map(|it| (it.body_count(), it.joint_count()));
    assert_eq!(["stack-3d", "ragdolls-3d"].map(counts), [Ok((5001, 0)), Ok((3301, 3000))]);
    assert!(counts("stack3d").unwrap_err().cause().ends_with("did you mean \"stack-3d\"?"));
}

#[test]
fn no_built_in_scene_starts_with_an_overlap_or_lets_a_body_out() {
    for built_in in BuiltIn::all() {
        let scene = built_in.scaled(120).unwrap();
        let (mut world, ids) = scene.build(World::builder()).unwrap();
        world.step(scene.dt, scene.substeps).unwrap();
        let deepest =
            world.contacts().flat_map(|contact| contact.points()).map(|point| point.separation).fold(0.0, f32::min);
        assert!(deepest > -0.005, "{} overlaps by {deepest}", built_in.name);
        // Two seconds of free fall would be 20 m.
        (0..120).for_each(|_| world.step(scene.dt, scene.substeps).unwrap());
        let dynamic = ids.iter().zip(&scene.bodies).filter(|(_, body)| body.kind == BodyKind::Dynamic);
        let lowest = dynamic.map(|(&id, _)| world.body(id).unwrap().position().y).fold(f64::MAX, f64::min);
        assert!(
            lowest > if scene.joints.len() > ids.len() { -12.0 } else { 0.0 },
            "{} sinks to {lowest}",
            built_in.name
        );
    }
}
