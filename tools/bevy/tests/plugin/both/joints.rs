use super::*;

fn angle(game: &Game, joint: Entity) -> f32 {
    physics(game).joint(joint).unwrap().angle()
}

#[test]
fn a_flap_falls_to_its_limit_and_follows_a_new_one() {
    let mut game = game();
    let (post, flap) = (game.spawn(RigidBody::Static), game.spawn(crate_at(1.0, 0.0)));
    let joint = game.spawn(hinge(post, flap).with_local_anchor2(Vector::NEG_X).with_limits(-0.5, 0.5));
    game.run(64);
    near(angle(&game, joint), -0.5, 0.01);
    game.edit::<Joint>(joint).limits = Some([-1.0, 0.5]);
    game.run(64);
    near(angle(&game, joint), -1.0, 0.01);
    near(game.at(flap).length(), 1.0, 0.01);
}

#[test]
fn a_motor_is_changed_without_making_the_joint_again() {
    let mut game = space();
    let (post, wheel) = (game.spawn(RigidBody::Static), game.spawn(crate_at(0.0, 0.0)));
    let joint = game.spawn(hinge(post, wheel).with_motor(Motor::new(2.0, 100.0)));
    game.run(5);
    let id = physics(&game).joint(joint).unwrap().id();
    game.edit::<Joint>(joint).motor = Some(Motor::new(-3.0, 100.0));
    game.run(5);
    near(physics(&game).world().joint(id).unwrap().speed(), -3.0, 0.01);
    near(spin(&game, wheel), -3.0, 0.01);
}

#[test]
fn a_fixed_joint_aligns_its_bodies_unless_it_joins_them_as_they_stand() {
    let mut game = space();
    let post = game.spawn(RigidBody::Static);
    let poses = [0.0, 5.0].map(|x| at(x, 0.0).with_rotation(Quat::from_rotation_z(0.5)));
    let [aligned, kept] = poses.map(|pose| game.spawn((RigidBody::Dynamic, block(1.0, 1.0), pose)));
    game.spawn(Joint::fixed(post, aligned));
    let joint = game.spawn(Joint::fixed(post, kept).with_anchor(Vector::X * 4.0));
    game.run(64);
    assert!(game.get::<Transform>(aligned).rotation.angle_between(Quat::IDENTITY) < 0.01);
    assert!(game.get::<Transform>(kept).rotation.angle_between(poses[1].rotation) < 0.01);
    near(game.at(kept).x, 5.0, 1e-3);
    assert_eq!((game.get::<Joint>(joint).anchor, game.get::<Joint>(joint).local_anchor1), (None, Vector::X * 4.0));
}

#[test]
fn rods_ropes_springs_sliders_and_wheels_hold_a_weight_where_they_should() {
    let spring = Spring::new(1.0, 1.0);
    let sag = G / (std::f32::consts::TAU * std::f32::consts::TAU);
    let cases: [(&dyn Fn(Entity, Entity) -> Joint, f32); 5] = [
        (&|a, b| Joint::distance(a, b, 0.5), -0.5),
        (&|a, b| Joint::rope(a, b, 3.0), -3.0),
        (&|a, b| Joint::spring(a, b, 2.0, spring), -2.0 - sag),
        (&|a, b| Joint::prismatic(a, b, Vector::Y).with_limits(-1.5, 0.0), -1.5),
        (&|a, b| wheel(a, b).with_spring(spring), -sag),
    ];
    for (joint, height) in cases {
        let mut game = game();
        let (post, weight) = (game.spawn(RigidBody::Static), game.spawn((crate_at(0.0, -1.0), SleepingDisabled)));
        game.spawn(joint(post, weight));
        game.run(192);
        near(game.at(weight).y, height, 0.01);
    }
}

#[test]
fn a_joint_breaks_under_its_load_and_can_be_mended() {
    let mut game = game();
    game.listen::<JointBreak>();
    let (post, weight) = (game.spawn(RigidBody::Static), game.spawn(crate_at(0.0, -1.0)));
    let entity = game.spawn(Joint::rope(post, weight, 1.0).with_break_force(G / 2.0));
    game.run(16);
    assert_eq!(game.heard::<JointBreak>(), [JointBreak { entity }]);
    assert!(game.has::<JointBroken>(entity) && game.at(weight).y < -1.2);
    game.entity(entity).remove::<JointBroken>().get_mut::<Joint>().unwrap().break_force = None;
    game.run(64);
    near(game.at(weight).y, -1.0, 0.02);
}

#[test]
fn a_joint_lets_go_while_it_is_disabled_or_lacks_a_body() {
    let mut game = game();
    let (post, weight) = (game.spawn(RigidBody::Static), game.spawn(crate_at(0.0, -1.0)));
    let joint = game.spawn((Joint::rope(post, weight, 1.0), JointDisabled));
    let changes: [(&dyn Fn(&mut Game), usize); 5] = [
        (&|_| {}, 0),
        (&|game| _ = game.entity(joint).remove::<JointDisabled>(), 1),
        (&|game| _ = game.entity(post).remove::<RigidBody>(), 0),
        (&|game| _ = game.entity(post).insert(RigidBody::Static), 1),
        (&|game| game.entity(joint).despawn(), 0),
    ];
    for (change, joints) in changes {
        change(&mut game);
        game.run(1);
        assert_eq!(physics(&game).world().joints().count(), joints);
    }
}
