//! Giving, reading back and refusing the settings of joints.

use super::*;

const ORIGIN: Position = Position::ORIGIN;

type Join = fn(BodyId, BodyId) -> JointDef;
type Check = fn(Joint<'_>) -> bool;
type Setter = fn(&mut JointMut<'_>, f32) -> Result<()>;

/// Each setting, with what says whether a joint has it at a value of 0.5.
const SETTINGS: [(&str, Setter, Check); 13] = [
    ("motor", |it, x| it.set_motor(Motor::new(x, 2.0)).map(drop), |it| it.motor() == Some(Motor::new(0.5, 2.0))),
    ("limits", |it, x| it.set_limits([0.0, x]).map(drop), |it| it.limits() == Some([0.0, 0.5])),
    (
        "spring",
        |it, x| it.set_spring(Spring::new(x, 1.0)).map(drop),
        |it| it.spring().is_some_and(|it| it.hertz == 0.5),
    ),
    ("cone", |it, x| it.set_cone(x).map(drop), |it| it.cone() == Some(0.5)),
    ("steering", |it, x| it.set_steering(Steering::new(x)).map(drop), |it| it.steering() == Some(Steering::new(0.5))),
    (
        "angular",
        |it, x| it.set_angular_motor(AngularMotor::new([x, 0.0, 0.0], 1.0)).map(drop),
        |it| it.angular_motor().is_some_and(|it| (it.velocity - Vec3::X * 0.5).length() < 1e-6),
    ),
    (
        "linear",
        |it, x| it.set_linear_motor(LinearMotor::new([x, 0.0, 0.0], 1.0)).map(drop),
        |it| it.linear_motor().is_some_and(|it| (it.velocity - Vec3::X * 0.5).length() < 1e-6),
    ),
    (
        "stretch",
        |it, x| it.set_linear_spring(Spring::new(x, 1.0)).map(drop),
        |it| it.linear_spring() == Some(Spring::new(0.5, 1.0)),
    ),
    ("target", |it, x| it.set_target([x.into(), 0.0, 0.0]).map(drop), |it| it.anchors()[0].x == 0.5),
    (
        "rotation",
        |it, x| it.set_target_rotation([x, 0.5, 0.5, 0.5]).map(drop),
        |it| it.target_rotation().is_some_and(|it| (it.x - 0.5).abs() + (it.w - 0.5).abs() < 1e-6),
    ),
    (
        "freedom",
        |it, x| it.set_freedom(JointAxis::TurnX, Freedom::FREE.motor(Motor::new(x, 1.0))).map(drop),
        |it| it.freedom(JointAxis::TurnX) == Some(Freedom::FREE.motor(Motor::new(0.5, 1.0))),
    ),
    ("force", |it, x| it.set_break_force(x).map(drop), |it| it.break_force() == Some(0.5)),
    ("torque", |it, x| it.set_break_torque(x).map(drop), |it| it.break_torque() == Some(0.5)),
];

#[test]
fn each_kind_takes_its_own_settings_and_refuses_the_others_and_bad_numbers() {
    let kinds: [(Join, &str); 10] = [
        (|a, b| JointDef::ball(a, b, ORIGIN).axis(Vec3::Y), "limits spring cone angular rotation force torque"),
        (|a, b| JointDef::revolute(a, b, ORIGIN, Vec3::Y), "motor limits spring force torque"),
        (|a, b| JointDef::weld(a, b, ORIGIN), "spring stretch force torque"),
        (|a, b| JointDef::prismatic(a, b, ORIGIN, Vec3::Y), "motor limits spring force torque"),
        (|a, b| JointDef::distance(a, b, ORIGIN, [0.0, 1.0, 0.0]), "motor limits spring force torque"),
        (|a, b| JointDef::wheel(a, b, ORIGIN, Vec3::Y, Vec3::X), "motor limits spring steering force torque"),
        (|a, b| JointDef::motor_joint(a, b, ORIGIN), "spring angular linear stretch target rotation force torque"),
        (|_, b| JointDef::mouse(b, ORIGIN), "spring angular target force torque"),
        (|a, b| JointDef::six_axis(a, b, ORIGIN, Rotation::IDENTITY), "freedom force torque"),
        (JointDef::filter, ""),
    ];
    for (join, own) in kinds {
        let mut world = World::new();
        let (_, id) = tied(&mut world, at(0.0, 0.0, 0.0).rotation(Rotation::from_axis_angle([1.0; 3], 1.0)), join);
        for (name, set, has) in SETTINGS {
            let (hash, is_own) = (world.hash(), own.split(' ').any(|it| it == name));
            for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
                assert!(set(&mut world.joint_mut(id).unwrap(), bad).is_err(), "{name}");
            }
            assert_eq!(set(&mut world.joint_mut(id).unwrap(), 0.5).is_ok(), is_own, "{name} in {own}");
            assert_eq!((has(world.joint(id).unwrap()), world.hash() != hash), (is_own, is_own), "{name} in {own}");
        }
    }
}

#[test]
fn only_a_setting_that_changes_something_wakes_a_body() {
    let mut world = World::new();
    let brake = Motor::new(0.0, 100.0);
    let (body, id) =
        tied(&mut world, at(0.0, 0.0, 0.0), |a, b| JointDef::prismatic(a, b, ORIGIN, Vec3::Y).motor(brake));
    run(&mut world, 60);
    world.joint_mut(id).unwrap().set_motor(brake).unwrap().reset_warm_start().unwrap();
    assert!(!world.body(body).unwrap().is_awake());
    assert_eq!(world.joint(id).unwrap().reaction_force(), Vec3::ZERO);
    world.joint_mut(id).unwrap().set_motor(None).unwrap();
    assert!(world.body(body).unwrap().is_awake());
}

#[test]
fn a_filter_lets_one_body_fall_through_another() {
    let mut world = World::new();
    let (floor, body) = (add_floor(&mut world, 0.5), add(&mut world, at(0.0, 0.5, 0.0), cube()));
    world.create_joint(JointDef::filter(floor, body)).unwrap();
    run(&mut world, 60);
    assert_near(velocity(&world, body).y, -10.0, 0.001);
}

#[test]
fn a_wheel_whose_axle_is_along_its_suspension_is_refused() {
    let mut world = World::new();
    let wheel = add(&mut world, at(0.0, 0.0, 0.0), cube());
    let error =
        world.create_joint(JointDef::wheel(world.ground(), wheel, ORIGIN, Vec3::Y, [1.0, 1.0, 0.0])).unwrap_err();
    assert!(error.to_string().contains("right angles"));
}
