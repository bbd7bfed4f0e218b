//! From a scene to a world.

use talux::World;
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
