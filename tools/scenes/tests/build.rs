//! From a scene to a world.

use talux::{Aabb, BodyId, CharacterDef, Filter, JointDef, LinearMotor, Motor, Spring, WaterDef, World};
use talux_scenes::Scene;

#[test]
fn bodies_start_as_written_and_feel_the_scenes_gravity() {
    let text = r#"{"gravity": [3, 0], "dt": 0.5, "bodies": [
        {"type": "static", "position": [-3000000.25, 7], "angle": 0.5},
        {"velocity": [0, 2], "angular_velocity": 1, "shapes": [{"type": "circle", "radius": 1}]},
        {"position": [0, 50], "asleep": true, "shapes": [{"type": "box", "half_extents": [1, 1]}]}
    ]}"#;
    let scene: Scene = text.parse().unwrap();
    let (mut world, ids) = scene.build(World::builder()).unwrap();
    world.step(scene.dt, scene.substeps).unwrap();
    let [post, ball, sleeper] = [0, 1, 2].map(|index| world.body(ids[index]).unwrap());
    assert_eq!(post.position(), [-3_000_000.25, 7.0].into());
    assert!((post.angle() - 0.5).abs() < 1e-6);
    assert_eq!((ball.velocity(), ball.angular_velocity()), ([1.5, 2.0].into(), 1.0));
    assert!(ball.is_awake() && !sleeper.is_awake());
}

#[test]
fn a_value_that_the_engine_refuses_is_reported_with_its_path() {
    let path = |text: &str| text.parse::<Scene>().unwrap().build(World::builder()).err().unwrap().path().to_owned();
    for (key, value) in [("dt", "0"), ("dt", "11"), ("substeps", "0"), ("substeps", "65"), ("gravity", "[0, 1e30]")] {
        assert_eq!(path(&format!(r#"{{"{key}": {value}, "bodies": []}}"#)), key);
    }
    for (key, value) in [("position", "[0, 1e30]"), ("velocity", "[1e30, 0]"), ("angular_velocity", "1e30")] {
        assert_eq!(path(&format!(r#"{{"bodies": [{{}}, {{"{key}": {value}}}]}}"#)), format!("bodies[1].{key}"));
    }
    for (key, shape) in [
        ("radius", r#""radius": -1"#),
        ("radius", r#""a": [0, 0], "b": [1, 0], "radius": 0"#),
        ("half_extents", r#""half_extents": [1, 0]"#),
        ("center", r#""radius": 1, "center": [1e30, 0]"#),
        ("points", r#""type": "polygon", "points": [[0, 0], [1, 1], [2, 2]]"#),
        ("density", r#""radius": 1, "density": -1"#),
        ("friction", r#""radius": 1, "friction": -1"#),
        ("restitution", r#""radius": 1, "restitution": -1"#),
    ] {
        assert_eq!(
            path(&format!(r#"{{"bodies": [{{"shapes": [{{{shape}}}]}}]}}"#)),
            format!("bodies[0].shapes[0].{key}")
        );
    }
}

/// Two discs of mass π, 2 m apart, a static body, and one joint between the discs with these keys.
fn jointed(keys: &str) -> Scene {
    let disc = r#""shapes": [{"radius": 1, "mask": 0}]"#;
    let bodies = format!(r#"{{{disc}}}, {{"position": [2, 0], {disc}}}, {{"type": "static"}}"#);
    let a = if keys.contains("mouse") { 2 } else { 0 };
    format!(r#"{{"bodies": [{bodies}], "joints": [{{"a": {a}, "b": 1, "anchor": [1, 0], {keys}}}]}}"#).parse().unwrap()
}

#[test]
fn every_kind_of_joint_is_built_as_written_and_survives_export() {
    const AT: [f64; 2] = [1.0, 0.0];
    const ORIGIN_B: [f64; 2] = [2.0, 0.0];
    let motor = r#""motor": {"speed": 1, "max_force": 2}"#;
    let spring = r#"{"hertz": 2, "damping": 0.5, "max_force": 9}"#;
    type Define = fn(BodyId, BodyId) -> JointDef;
    let cases: [(String, Define); 14] = [
        (format!(r#""type": "revolute", {motor}, "limits": [-1, 0.1]"#), |a, b| {
            JointDef::revolute(a, b, AT).motor(Motor::new(1.0, 2.0)).limits(-1.0, 0.1)
        }),
        (r#""type": "prismatic", "axis": [1, 2], "spring": {"hertz": 1, "target": 3}"#.into(), |a, b| {
            JointDef::prismatic(a, b, AT, [1.0, 2.0]).spring(Spring::new(1.0, 0.0).target(3.0))
        }),
        (r#""type": "wheel", "break_force": 70, "break_torque": 80"#.into(), |a, b| {
            JointDef::wheel(a, b, AT, [0.0, 1.0]).break_force(70.0).break_torque(80.0)
        }),
        (r#""type": "distance", "collide_connected": true"#.into(), |a, b| {
            JointDef::distance(a, b, AT, ORIGIN_B).collide_connected(true)
        }),
        (r#""type": "rope", "anchor_b": [1, 3]"#.into(), |a, b| JointDef::rope(a, b, AT, [1.0, 3.0], 3.0)),
        (r#""type": "rope", "length": 0.5"#.into(), |a, b| JointDef::rope(a, b, AT, ORIGIN_B, 0.5)),
        (r#""type": "pulley", "wheels": [[1, 5], [2, 6]], "ratio": 2"#.into(), |a, b| {
            JointDef::pulley(a, b, [AT, ORIGIN_B], [[1.0, 5.0], [2.0, 6.0]], 2.0)
        }),
        (r#""type": "weld""#.into(), |a, b| JointDef::weld(a, b, AT)),
        (format!(r#""type": "weld", "linear_spring": {spring}"#), |a, b| {
            JointDef::weld(a, b, AT).linear_spring(Spring::new(2.0, 0.5).max_force(9.0))
        }),
        (r#""type": "gear", "ratio": -3"#.into(), |a, b| JointDef::gear(a, b, -3.0)),
        (r#""type": "ratchet", "tooth": 0.1"#.into(), |a, b| JointDef::ratchet(a, b, 0.1)),
        (r#""type": "motor", "linear_motor": {"velocity": [1, 2], "max_force": 3}"#.into(), |a, b| {
            JointDef::motor_joint(a, b, AT).linear_motor(LinearMotor::new([1.0, 2.0], 3.0))
        }),
        (r#""type": "mouse", "target": [4, 5]"#.into(), |_, b| JointDef::mouse(b, AT).target([4.0, 5.0])),
        (r#""type": "filter""#.into(), JointDef::filter),
    ];
    for (keys, define) in cases {
        let mut scene = jointed(&keys);
        assert_eq!(scene.to_json().parse().as_ref(), Ok(&scene));
        scene.bodies[0].angular_velocity = 3.0;
        let (mut written, _) = scene.build(World::builder()).unwrap();
        scene.joints.clear();
        let (mut coded, ids) = scene.build(World::builder()).unwrap();
        coded.create_joint(define(ids[0], ids[1])).unwrap();
        let [written, coded] = [&mut written, &mut coded].map(|world| {
            let joint = world.joints().next().unwrap();
            let settings = (joint.kind(), joint.break_force(), joint.break_torque(), joint.collide_connected());
            (0..30).for_each(|_| world.step(scene.dt, scene.substeps).unwrap());
            (settings, world.hash())
        });
        assert_eq!(written, coded, "{keys}");
    }
}

#[test]
fn a_joints_value_that_the_engine_refuses_is_reported_with_its_path() {
    for (kind, key, value) in [
        ("revolute", "limits", "[1, -1]"),
        ("revolute", "motor", r#"{"max_force": -1}"#),
        ("revolute", "break_torque", "-1"),
        ("wheel", "spring", r#"{"hertz": -1}"#),
        ("prismatic", "axis", "[1e30, 0]"),
        ("rope", "length", "0"),
        ("pulley", "wheels", "[[0, 1e30], [0, 0]]"),
        ("gear", "ratio", "1e30"),
        ("ratchet", "tooth", "-1"),
        ("weld", "linear_spring", r#"{"hertz": 1, "target": 1}"#),
        ("motor", "linear_motor", r#"{"max_force": -1}"#),
        ("mouse", "target", "[0, 1e30]"),
    ] {
        let error = jointed(&format!(r#""type": "{kind}", "{key}": {value}"#)).build(World::builder()).err().unwrap();
        assert_eq!(error.path(), format!("joints[0].{key}"), "{error}");
    }
}

#[test]
fn water_and_characters_are_built_as_written_with_the_engines_defaults() {
    let text = r#"{"bodies": [],
        "water": [{"min": [0, 0], "max": [1, 2]}, {"min": [0, 0], "max": [3, 4], "density": 5, "drag": 6,
            "angular_drag": 7, "flow": [8, 9], "mask": 10}],
        "characters": [{}, {"position": [1, 2], "radius": 0.3, "height": 1, "walk": -4, "mass": 5, "mask": 6}]}"#;
    let (written, _) = text.parse::<Scene>().unwrap().build(World::builder()).unwrap();
    let (mut coded, pool) = (World::new(), |max: [f64; 2]| WaterDef::new(Aabb::new([0.0; 2], max)));
    coded.create_water(pool([1.0, 2.0])).unwrap();
    coded.create_water(pool([3.0, 4.0]).density(5.0).drag(6.0).angular_drag(7.0).flow([8.0, 9.0]).mask(10)).unwrap();
    coded.create_character(CharacterDef::new([0.0, 0.0])).unwrap();
    let def = CharacterDef::new([1.0, 2.0]).radius(0.3).height(1.0).mass(5.0).filter(Filter::default().mask(6));
    let second = coded.create_character(def).unwrap();
    coded.character_mut(second).unwrap().walk(-4.0).unwrap();
    assert_eq!(written.diff(&coded), []);
}

#[test]
fn a_value_of_water_or_a_character_that_the_engine_refuses_is_reported_with_its_path() {
    let path = |text: String| text.parse::<Scene>().unwrap().build(World::builder()).err().unwrap().path().to_owned();
    for (key, value) in [("density", "-1"), ("drag", "-1"), ("angular_drag", "-1"), ("flow", "[1e30, 0]")] {
        let text = format!(r#"{{"bodies": [], "water": [{{"min": [0, 0], "max": [1, 1], "{key}": {value}}}]}}"#);
        assert_eq!(path(text), format!("water[0].{key}"));
    }
    assert_eq!(path(r#"{"bodies": [], "water": [{"min": [0, 0], "max": [1, 1e30]}]}"#.into()), "water[0].max");
    for key in ["radius", "height", "walk", "max_slope", "step_height", "air_acceleration", "mass", "push_force"] {
        let text = format!(r#"{{"bodies": [], "characters": [{{"{key}": -1e9}}]}}"#);
        assert_eq!(path(text), format!("characters[0].{key}"));
    }
}

#[test]
fn body_keys_and_settings_reach_the_world() {
    let text = r#"{"settings": {"relax_iterations": 3, "max_speed": 7, "continuous": false}, "bodies": [
        {"lock_x": true, "can_sleep": false, "sleep_speed": 0.25, "dominance": -4, "linear_damping": 1,
         "angular_damping": 2, "gravity_scale": 3, "user_data": 0xffffffffffffffff,
         "mass_data": {"mass": 5, "center": [1, 0], "inertia": 6}, "shapes": [{"radius": 1}]},
        {"lock_y": true, "enabled": false}]}"#;
    let scene: Scene = text.parse().unwrap();
    assert_eq!(scene.to_json().parse::<Scene>().unwrap(), scene);
    let (world, ids) = scene.build(World::builder()).unwrap();
    let (settings, [one, two]) = (world.settings(), [0, 1].map(|index| world.body(ids[index]).unwrap()));
    assert_eq!((settings.relax_iterations, settings.max_speed, settings.continuous), (3, 7.0, false));
    assert!(one.is_x_locked() && !one.is_y_locked() && !one.can_sleep() && one.is_enabled());
    assert!(two.is_y_locked() && !two.is_x_locked() && two.can_sleep() && !two.is_enabled());
    let rates = [one.sleep_speed(), one.linear_damping(), one.angular_damping(), one.gravity_scale()];
    assert_eq!((rates, one.dominance(), one.user_data()), ([0.25, 1.0, 2.0, 3.0], -4, u64::MAX));
    assert_eq!(one.mass_data(), talux::MassData::new(5.0, [1.0, 0.0], 6.0));
}

#[test]
fn a_refused_body_key_or_setting_is_named() {
    let cases = [
        (r#""bodies": [], "settings": {"max_angular_speed": -1}"#, "settings.max_angular_speed"),
        (r#""bodies": [{"linear_damping": -1}]"#, "bodies[0].linear_damping"),
        (r#""bodies": [{"dominance": 128}]"#, "bodies[0].dominance"),
        (r#""bodies": [{"mass_data": {"mass": 1, "inertia": 0}}]"#, "bodies[0].mass_data.inertia"),
        (r#""bodies": [{"mass_data": {"mass": 1, "center": [1e9, 0], "inertia": 1}}]"#, "bodies[0].mass_data.center"),
    ];
    for (keys, path) in cases {
        let built = format!("{{{keys}}}").parse::<Scene>().and_then(|scene| scene.build(World::builder()));
        assert_eq!(built.unwrap_err().path(), path);
    }
}

#[test]
fn collision_keys_reach_the_shapes() {
    let text = r#"{"bodies": [{"type": "static", "shapes": [
        {"radius": 1, "conveyor_speed": 2, "rolling_resistance": 0.25, "group": -3, "sensor": true, "one_way": [0, 4]},
        {"type": "chain", "points": [[0, 0], [1, 0], [0, 1]], "closed": true, "group": 5}
    ]}]}"#;
    let scene: Scene = text.parse().unwrap();
    assert_eq!(scene.to_json().parse::<Scene>().unwrap(), scene);
    let (world, _) = scene.build(World::builder()).unwrap();
    let shapes: Vec<_> = world.shapes().collect();
    let (material, groups) = (shapes[0].material(), shapes.iter().map(|shape| shape.filter().group));
    assert_eq!((material.conveyor_speed, material.rolling_resistance, shapes[0].is_sensor()), (2.0, 0.25, true));
    assert_eq!([0, 1].map(|index| shapes[index].solid_side()), [[0.0, 1.0], [0.0, -1.0]].map(|side| Some(side.into())));
    assert!(groups.eq([-3, 5, 5, 5]));
}

#[test]
fn a_bad_collision_key_is_reported_with_its_path() {
    for (key, shape) in [
        ("one_way", r#""radius": 1, "one_way": [0, 0]"#),
        ("group", r#""radius": 1, "group": 0.5"#),
        ("rolling_resistance", r#""radius": 1, "rolling_resistance": -1"#),
        ("points", r#""type": "chain", "points": [[0, 0]]"#),
        ("friction", r#""type": "chain", "points": [[0, 0], [1, 0]], "friction": -1"#),
        ("one_way", r#""type": "chain", "points": [[0, 0], [1, 0]], "one_way": [0, 1]"#),
    ] {
        let scene = format!(r#"{{"bodies": [{{"shapes": [{{{shape}}}]}}]}}"#).parse::<Scene>();
        let error = scene.and_then(|scene| scene.build(World::builder())).unwrap_err();
        assert_eq!(error.path(), format!("bodies[0].shapes[0].{key}"));
    }
}

#[test]
fn jointed_bodies_start_asleep_only_if_all_of_them_do() {
    for both in [true, false] {
        let mut scene = jointed(r#""type": "revolute""#);
        (scene.bodies[0].asleep, scene.bodies[1].asleep, scene.bodies[1].velocity) = (true, both, [0.0, 3.0]);
        let (world, ids) = scene.build(World::builder()).unwrap();
        let [first, second] = [0, 1].map(|index| world.body(ids[index]).unwrap());
        assert_eq!([first.is_awake(), second.is_awake()], [!both; 2]);
        assert_eq!(second.velocity().y, if both { 0.0 } else { 3.0 });
    }
}

#[test]
fn particles_are_made_as_written_and_a_refused_value_is_reported_with_its_path() {
    let build = |keys: &str| format!(r#"{{"bodies": [], {keys}}}"#).parse::<Scene>().unwrap().build(World::builder());
    let keys = r#""particle_settings": {"spacing": 0.5, "sound_speed": 9, "mask": 6}, "particles": [
        {"position": [7, 8], "velocity": [1, 2], "lifetime": 3, "density": 4, "viscosity": 0.1, "tension": 0.2},
        {"fill": {"half_extents": [0.75, 0.25]}, "angle": 1.5707964, "stiffness": 0.5, "powder": 0.3, "friction": 2}
    ]"#;
    let world = build(keys).unwrap().0;
    let (all, settings) = (world.particles().collect::<Vec<_>>(), world.particle_settings());
    assert_eq!((all.len(), settings.sound_speed, settings.filter.mask), (4, Some(9.0), 6));
    let (drop, jelly) = (all[0].material(), all[3].material());
    assert_eq!((all[0].position(), all[0].velocity()), ([7.0, 8.0].into(), [1.0, 2.0].into()));
    assert_eq!((all[0].lifetime(), all[0].mass(), drop.viscosity, drop.tension), (Some(3.0), 1.0, 0.1, 0.2));
    assert_eq!((all[3].stiffness(), jelly.powder, jelly.friction), (Some(0.5), 0.3, 2.0));
    assert!((all[3].position().y - 0.5).abs() < 1e-6);

    let path = |keys: String| build(&keys).err().unwrap().path().to_owned();
    for key in ["spacing", "sound_speed"] {
        assert_eq!(path(format!(r#""particle_settings": {{"{key}": 0}}"#)), format!("particle_settings.{key}"));
    }
    for key in ["density", "viscosity", "tension", "powder", "friction", "stiffness", "lifetime"] {
        let keys = format!(r#""particles": [{{}}, {{"fill": {{"radius": 1}}, "{key}": -1}}]"#);
        assert_eq!(path(keys), format!("particles[1].{key}"));
    }
    for (key, entry) in [
        ("position", r#""position": [1e8, 0]"#),
        ("stiffness", r#""stiffness": 0.5"#),
        ("fill.radius", r#""fill": {"radius": 0}"#),
        ("fill", r#""fill": {"type": "chain", "points": [[0, 0], [1, 0]]}"#),
    ] {
        assert_eq!(path(format!(r#""particles": [{{{entry}}}]"#)), format!("particles[0].{key}"));
    }
}

#[test]
fn defaults_follow_the_length_unit_and_given_values_do_not() {
    let text =
        r#"{"bodies": [{}], "characters": [{"push_force": 30}], "settings": {"hit_speed": 1, "length_unit": 100}}"#;
    let scene: Scene = text.parse().unwrap();
    assert_eq!(scene.to_json().parse::<Scene>().unwrap(), scene);
    let (world, ids) = scene.build(World::builder()).unwrap();
    let (settings, hero) = (world.settings(), world.characters().next().unwrap().settings());
    assert_eq!((settings.gravity.y, settings.push_speed, settings.hit_speed), (-1000.0, 300.0, 1.0));
    assert_eq!((world.body(ids[0]).unwrap().sleep_speed(), hero.step_height, hero.push_force), (5.0, 35.0, 30.0));

    assert_eq!(world.particle_settings().spacing, 10.0);
    let fine: Scene =
        r#"{"bodies": [], "particle_settings": {"spacing": 0.1}, "settings": {"length_unit": 4}}"#.parse().unwrap();
    assert_eq!(fine.to_json().parse::<Scene>().unwrap(), fine);
    assert_eq!(fine.build(World::builder()).unwrap().0.particle_settings().spacing, 0.1);

    let bad: Scene = r#"{"bodies": [], "settings": {"length_unit": 0}}"#.parse().unwrap();
    assert_eq!(bad.build(World::builder()).err().unwrap().path(), "settings.length_unit");
}

#[test]
fn a_character_falls_away_from_its_up_with_its_own_gravity() {
    let scene: Scene = r#"{"bodies": [], "characters": [{"up": [2, 0], "gravity": 4}]}"#.parse().unwrap();
    let (mut world, _) = scene.build(World::builder()).unwrap();
    world.step(0.5, 4).unwrap();
    assert_eq!(world.characters().next().unwrap().velocity(), [-2.0, 0.0].into());
    let bad: Scene = r#"{"bodies": [], "characters": [{"up": [0, 0]}]}"#.parse().unwrap();
    assert_eq!(bad.build(World::builder()).err().unwrap().path(), "characters[0].up");
}
