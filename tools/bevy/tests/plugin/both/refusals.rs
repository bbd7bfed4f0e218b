use super::*;

#[test]
fn each_bad_value_is_named_once_and_the_body_falls_on() {
    let cases: [(&str, fn(&mut EntityWorldMut, f32)); 15] = [
        ("Transform", |it, bad| it.get_mut::<Transform>().unwrap().translation.x = bad),
        ("Transform", |it, bad| it.get_mut::<Transform>().unwrap().rotation.z = bad),
        ("Transform", |it, bad| it.get_mut::<Transform>().unwrap().scale.x = bad),
        ("Collider", |it, bad| _ = it.insert(ball(bad))),
        ("ColliderDensity", |it, bad| _ = it.insert(ColliderDensity(bad))),
        ("Friction", |it, bad| _ = it.insert(Friction::new(bad))),
        ("Restitution", |it, bad| _ = it.insert(Restitution::new(bad))),
        ("LinearVelocity", |it, bad| it.get_mut::<LinearVelocity>().unwrap().x = bad),
        ("AngularVelocity", |it, bad| _ = it.insert(spinning(bad))),
        ("LinearDamping", |it, bad| _ = it.insert(LinearDamping(bad))),
        ("GravityScale", |it, bad| _ = it.insert(GravityScale(bad))),
        ("Mass", |it, bad| _ = it.insert(Mass(bad))),
        ("CenterOfMass", |it, bad| _ = it.insert(CenterOfMass(Vector::splat(bad)))),
        ("ExternalForce", |it, bad| _ = it.insert(ExternalForce::new(Vector::splat(bad)))),
        ("ExternalImpulse", |it, bad| _ = it.insert(ExternalImpulse::new(Vector::splat(bad)))),
    ];
    let mut game = game();
    for (name, spoil) in cases {
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            let body = game.spawn((crate_at(0.0, 0.0), TransformInterpolation));
            game.run(1);
            spoil(&mut game.entity(body), bad);
            game.run(3);
            assert_eq!(game.refusals(), [(Some(body), name)]);
            near(game.get::<LinearVelocity>(body).y, -4.0 * G * DT, 1e-4);
            assert!(game.get::<Transform>(body).is_finite());
            game.entity(body).despawn();
        }
    }
}

#[test]
fn a_refusal_says_which_entity_and_what_would_do() {
    let mut game = game();
    let entity = game.spawn(ball(-1.0));
    game.run(1);
    let text = game.heard::<PhysicsError>()[0].to_string();
    assert!(
        text.starts_with(&format!("the Collider of entity {entity} was refused: the radius is -1.0, but must be")),
        "{text}"
    );
}

#[test]
fn what_was_refused_at_spawning_appears_once_it_is_put_right() {
    let mut game = space();
    let lost = game.spawn(crate_at(f32::NAN, 0.0));
    let flat = game.spawn((RigidBody::Dynamic, block(1.0, 1.0), at(5.0, 0.0).with_scale(Vec3::ZERO)));
    let joint = game.spawn(Joint::rope(lost, flat, 10.0));
    game.run(3);
    assert_eq!(game.refusals(), [(Some(lost), "Transform"), (Some(flat), "Collider"), (Some(joint), "Joint")]);
    game.edit::<Transform>(lost).translation.x = 0.0;
    game.edit::<Transform>(flat).scale = Vec3::ONE;
    game.run(1);
    assert_eq!((physics(&game).world().shapes().count(), physics(&game).world().joints().count()), (2, 1));
}

#[test]
fn bad_joints_are_reported() {
    let mut game = space();
    let [a, b] = [0.0, 3.0].map(|x| game.spawn(crate_at(x, 0.0)));
    let joints = [
        Joint::fixed(a, a),
        Joint::fixed(a, Entity::PLACEHOLDER),
        Joint::fixed(a, b).with_motor(Motor::new(1.0, 1.0)),
        Joint::prismatic(a, b, Vector::ZERO),
        Joint::distance(a, b, f32::NAN),
        hinge(a, b).with_limits(1.0, -1.0),
        hinge(a, b).with_anchor(Vector::NAN),
    ];
    for joint in joints {
        let joint = game.spawn(joint);
        game.run(2);
        assert_eq!(game.refusals(), [(Some(joint), "Joint")]);
        game.entity(joint).despawn();
    }
}

#[test]
fn bad_settings_are_reported_once_and_forces_do_not_pile_up_meanwhile() {
    let mut game = Game::with(PhysicsPlugin::default().with_length_unit(0.0));
    let body = game.spawn((crate_at(0.0, 0.0), GravityScale(0.0), ExternalForce::new(Vector::X * 64.0)));
    game.0.insert_resource(Gravity(Vector::NAN)).insert_resource(SubstepCount(0));
    game.run(5);
    assert_eq!(game.refusals(), [(None, "length unit"), (None, "Gravity"), (None, "step")]);
    game.0.insert_resource(SubstepCount(4));
    game.run(1);
    near(game.get::<LinearVelocity>(body).x, 1.0, 1e-5);
}

#[test]
fn a_world_without_the_plugin_refuses_checkpoints() {
    let checkpoint = game().world().checkpoint_physics().unwrap();
    assert!(World::new().checkpoint_physics().is_err() && World::new().restore_physics(&checkpoint).is_err());
}
