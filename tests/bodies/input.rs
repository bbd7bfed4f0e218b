//! Bad and extreme arguments.

use talux::{
    Aabb, BodyDef, BodyId, Error, Explosion, Geometry, MassData, Pose, Result, Rotation, Settings, Velocity, Wind,
    World, limits,
};

use crate::common::*;

type Call = fn(&mut World, BodyId, f32) -> Result<()>;

macro_rules! calls {
    (|$world:ident, $id:ident, $value:ident| $($call:expr;)+) => {
        [$((stringify!($call), (|$world, $id, $value| { let _ = (&$world, $id); $call.map(drop) }) as Call)),+]
    };
}

/// Asserts that every call refuses every value, and changes nothing.
fn assert_refused(calls: &[(&str, Call)], values: &[f32]) {
    let mut world = World::new();
    floor(&mut world);
    let body = column(&mut world, 2)[0];
    settle(&mut world);
    let (hash, settings) = (world.hash(), world.settings());
    for (name, call) in calls {
        for &value in values {
            assert!(matches!(call(&mut world, body, value), Err(Error::OutOfRange { .. })), "{name} with {value}");
            assert_eq!((world.hash(), world.settings()), (hash, settings), "{name} with {value}");
        }
    }
    assert_eq!(run(&mut world, 1), []);
}

fn set(world: &mut World, change: impl FnOnce(&mut Settings)) -> Result<()> {
    let mut settings = world.settings();
    change(&mut settings);
    world.set_settings(settings)
}

#[test]
fn a_number_that_is_not_finite_is_refused_everywhere() {
    let calls = calls! { |world, id, bad|
        world.create_body(at(bad.into(), 0.0));
        world.create_body(at(0.0, 0.0).rotation(bad));
        world.create_body(at(0.0, 0.0).velocity([0.0, bad]));
        world.create_body(at(0.0, 0.0).angular_velocity(bad));
        world.create_body(at(0.0, 0.0).gravity_scale(bad));
        world.body_mut(id)?.set_position([0.0, bad.into()]);
        world.body_mut(id)?.set_rotation(bad);
        world.body_mut(id)?.set_rotation(Rotation { cos: bad, sin: 0.0 });
        world.body_mut(id)?.set_target_pose(Pose::new([bad.into(), 0.0], 0.0), DT);
        world.body_mut(id)?.set_velocity([bad, 0.0]);
        world.body_mut(id)?.set_angular_velocity(bad);
        world.body_mut(id)?.set_gravity_scale(bad);
        world.body_mut(id)?.set_mass_data(MassData::new(1.0, [bad, 0.0], 1.0));
        world.body_mut(id)?.apply_force([bad, 0.0]);
        world.body_mut(id)?.apply_force_at([1.0, 0.0], [0.0, bad.into()]);
        world.body_mut(id)?.apply_torque(bad);
        world.body_mut(id)?.apply_impulse([0.0, bad]);
        world.body_mut(id)?.apply_impulse_at([1.0, 0.0], [bad.into(), 0.0]);
        world.body_mut(id)?.apply_angular_impulse(bad);
        world.write_poses(&[id], &[Pose::new([0.0, 0.0], bad)]);
        world.write_velocities(&[id], &[Velocity::new([0.0, 0.0], bad)]);
        world.explode(Explosion::new([bad.into(), 0.0], 5.0, 1.0));
        world.explode(Explosion::new([0.0, 0.0], 5.0, bad));
        world.apply_wind(Wind::new([bad, 0.0]), DT);
        world.apply_wind(Wind::new([1.0, 0.0]).region(Aabb::new([0.0, 0.0], [1.0, bad.into()])), DT);
        world.set_gravity([0.0, bad]);
        Geometry::polygon([[0.0, 0.0], [1.0, 0.0], [0.0, bad]]);
        Geometry::segment([0.0, 0.0], [bad, 0.0]);
        Geometry::circle(1.0)?.translated([bad, 0.0]);
    };
    assert_refused(&calls, &[f32::NAN, f32::INFINITY, f32::NEG_INFINITY]);
}

#[test]
fn a_size_or_coefficient_must_also_not_be_negative() {
    let calls = calls! { |world, id, bad|
        Geometry::circle(bad);
        Geometry::rectangle(1.0, bad);
        Geometry::capsule([0.0, 0.0], [1.0, 0.0], bad);
        Geometry::rectangle(1.0, 1.0)?.rounded(bad);
        world.create_body(BodyDef::dynamic().linear_damping(bad));
        world.create_shape(id, square().density(bad));
        world.create_shape(id, square().friction(bad));
        world.create_shape(id, square().restitution(bad));
        world.shape_mut(shape_of(world, id))?.set_density(bad);
        world.shape_mut(shape_of(world, id))?.set_friction(bad);
        world.shape_mut(shape_of(world, id))?.set_restitution(bad);
        world.body_mut(id)?.set_linear_damping(bad);
        world.body_mut(id)?.set_angular_damping(bad);
        world.body_mut(id)?.set_sleep_speed(bad);
        world.body_mut(id)?.set_mass_data(MassData::new(bad, [0.0, 0.0], 1.0));
        world.body_mut(id)?.set_mass_data(MassData::new(1.0, [0.0, 0.0], bad));
        world.explode(Explosion::new([0.0, 0.0], bad, 1.0));
        world.explode(Explosion::new([0.0, 0.0], 5.0, 1.0).falloff(bad));
        world.apply_wind(Wind::new([1.0, 0.0]).density(bad), DT);
        world.apply_wind(Wind::new([1.0, 0.0]).drag(bad), DT);
        world.apply_wind(Wind::new([1.0, 0.0]).lift(bad), DT);
        set(world, |settings| settings.time_to_sleep = bad);
        set(world, |settings| settings.contact_hertz = bad);
        set(world, |settings| settings.contact_damping = bad);
        set(world, |settings| settings.joint_hertz = bad);
        set(world, |settings| settings.joint_damping = bad);
        set(world, |settings| settings.push_speed = bad);
        set(world, |settings| settings.allowed_penetration = bad);
        set(world, |settings| settings.gap_share = bad);
        set(world, |settings| settings.restitution_threshold = bad);
        set(world, |settings| settings.hit_speed = bad);
        set(world, |settings| settings.manifold_drift = bad);
        set(world, |settings| settings.max_speed = bad);
        set(world, |settings| settings.max_angular_speed = bad);
    };
    assert_refused(&calls, &[-1.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY]);
}

#[test]
fn a_bad_time_step_is_refused() {
    let calls = calls! { |world, id, dt|
        world.step(dt, 4);
        world.stabilize(dt, 4);
        world.apply_wind(Wind::new([1.0, 0.0]), dt);
        world.body_mut(id)?.set_target_pose(Pose::default(), dt);
        world.write_target_poses(&[], &[], dt);
        talux::FixedStep::new(dt, 4);
    };
    assert_refused(&calls, &[0.0, -DT, f32::NAN, f32::INFINITY, 9e-7, 10.1]);
    let calls = calls! { |world, id, count|
        world.step(DT, count as u32);
        world.stabilize(DT, count as u32);
        set(world, |settings| settings.solver_iterations = count as u32);
        set(world, |settings| settings.relax_iterations = count as u32);
    };
    assert_refused(&calls, &[0.0, 65.0]);
}

#[test]
fn the_ground_cannot_be_changed() -> Result<()> {
    let mut world = World::new();
    assert!(matches!(world.destroy_body(world.ground()), Err(Error::Invalid(_))));
    assert!(matches!(world.body_mut(world.ground())?.set_position([1.0, 0.0]), Err(Error::Invalid(_))));
    Ok(())
}

#[test]
fn huge_values_leave_the_body_finite_and_the_others_alone() -> Result<()> {
    for density in [0.0, 1e-12, 1.0, limits::MAX_DENSITY] {
        let (mut world, mut calm) = (World::new(), World::new());
        let [bystanders, _] = [&mut world, &mut calm].map(|world| {
            floor(world);
            column(world, 3)
        });
        let body = add(&mut world, at(200.0, 10.0), square().density(density));
        assert!(world.body_mut(body)?.apply_impulse([3e38, 0.0]).is_err());
        for _ in 0..2 {
            let (most, far) = ([limits::MAX_FORCE; 2], [limits::MAX_POSITION, 0.0]);
            world.body_mut(body)?.apply_impulse_at(most, far)?.apply_force_at(most, far)?;
        }
        run(&mut world, 30);
        run(&mut calm, 30);
        assert!(x(&world, body).is_finite() && world.body(body)?.angle().is_finite());
        assert!(world.body(body)?.velocity().length() <= 1.001 * world.settings().max_speed);
        for id in bystanders {
            assert_eq!(world.body(id)?.pose(), calm.body(id)?.pose());
        }
    }
    Ok(())
}
