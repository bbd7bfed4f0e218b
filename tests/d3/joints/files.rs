//! Joints in scene files.

use talux_scenes::d3::Scene;

use super::*;

/// Every type, and every key.
const FILE: &str = r#"{
  "dimensions": 3,
  "bodies": [{"type": "static"}, {"position": [0, 3, 4], "shapes": [{"radius": 1}]}],
  "joints": [
    {"type": "ball", "a": 0, "b": 1, "anchor": [0, 0, 0], "axis": [2, 0, 0], "cone": 0.5, "limits": [-1, 2],
     "angular_motor": {"max_force": 3}, "spring": {"hertz": 2}, "target_rotation": [0, 3, 0, 4]},
    {"type": "prismatic", "a": 0, "b": 1, "anchor": [0, 0, 0], "axis": [0, 0, 1], "break_force": 70, "break_torque": 80},
    {"type": "wheel", "a": 0, "b": 1, "anchor": [0, 0, 0], "axle": [1, 0, 0], "steering": {"angle": 0.25, "speed": 2}},
    {"type": "distance", "a": 0, "b": 1, "anchor": [0, 0, 0]},
    {"type": "rope", "a": 0, "b": 1, "anchor": [0, 0, 0], "anchor_b": [0, 3, 0], "length": 7},
    {"type": "motor", "a": 0, "b": 1, "anchor": [0, 0, 0], "linear_motor": {"velocity": [1, 2, 3], "max_force": 4},
     "linear_spring": {"hertz": 5, "damping": 1}},
    {"type": "mouse", "a": 0, "b": 1, "anchor": [0, 0, 0], "target": [6, 0, 0]},
    {"type": "six_axis", "a": 0, "b": 1, "anchor": [0, 0, 0], "frame": [1, 0, 0, 1], "y": {},
     "turn_x": {"limits": [-1, 1], "motor": {"speed": 1, "max_force": 2}}},
    {"type": "filter", "a": 0, "b": 1}
  ]
}"#;

#[test]
fn each_key_of_a_joint_reaches_the_world_and_survives_export() {
    let scene: Scene = FILE.parse().unwrap();
    assert_eq!(scene.to_json().parse().as_ref(), Ok(&scene));
    let (world, _) = scene.build(World::builder()).unwrap();
    let [ball, slider, wheel, rod, rope, motor, mouse, six, filter] = world.joints().collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert_eq!(
        (ball.cone(), ball.limits(), ball.spring()),
        (Some(0.5), Some([-1.0, 2.0]), Some(Spring::new(2.0, 0.0)))
    );
    assert_eq!(ball.angular_motor(), Some(AngularMotor::new(Vec3::ZERO, 3.0)));
    assert_near(ball.target_rotation().unwrap().y, 0.6, 1e-6);
    for (joint, axis) in [(ball, Vec3::X), (slider, Vec3::Z), (wheel, Vec3::Y), (six, -Vec3::Y)] {
        assert_close(joint.axis(), axis, 1e-6);
    }
    assert_eq!((slider.break_force(), slider.break_torque()), (Some(70.0), Some(80.0)));
    assert_eq!(wheel.steering(), Some(Steering::new(0.25).speed(2.0)));
    assert_close(wheel.frames()[0] * Vec3::Z, Vec3::X, 1e-6);
    assert_eq!((rod.limits(), rope.limits(), rope.length()), (Some([5.0; 2]), Some([0.0, 7.0]), 3.0));
    assert_eq!(motor.linear_motor(), Some(LinearMotor::new([1.0, 2.0, 3.0], 4.0)));
    assert_eq!((motor.linear_spring(), mouse.anchors()[0].x), (Some(Spring::new(5.0, 1.0)), 6.0));
    assert_eq!(
        [JointAxis::X, JointAxis::Y, JointAxis::TurnX].map(|axis| six.freedom(axis).unwrap()),
        [Freedom::LOCKED, Freedom::FREE, Freedom::limited(-1.0, 1.0).motor(Motor::new(1.0, 2.0))]
    );
    assert_eq!(filter.kind(), JointKind::Filter);
}

#[test]
fn a_bad_value_is_refused_under_its_key() {
    for (right, wrong, key) in [
        ("\"cone\": 0.5", "\"cone\": 5", "joints[0].cone"),
        ("\"hertz\": 2", "\"hertz\": -2", "joints[0].spring"),
        ("70", "-70", "joints[1].break_force"),
        ("\"axle\": [1, 0, 0]", "\"axle\": [1, 1, 0]", "joints[2].axle"),
        ("\"length\": 7", "\"length\": -7", "joints[4].length"),
        ("[-1, 1]", "[-1, 4]", "joints[7].turn_x"),
    ] {
        let error = FILE.replace(right, wrong).parse::<Scene>().unwrap().build(World::builder()).err().unwrap();
        assert!(error.to_string().contains(key), "{error}");
    }
}
