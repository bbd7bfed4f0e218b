//! Forces, impulses, damping, locks, dominance, types, teleports and targets.

use std::f32::consts::{E, FRAC_PI_2};

use talux::{BodyDef, BodyType, Geometry, JointDef, Pose, QueryFilter, Result, Vec2, World};

use crate::common::*;

#[test]
fn forces_add_up_and_last_one_step() -> Result<()> {
    let mut world = weightless();
    let body = add(&mut world, at(0.0, 0.0), square().density(2.0));
    world.body_mut(body)?.apply_force([100.0, 0.0])?.apply_force([20.0, 0.0])?.apply_torque(10.0)?;
    assert_eq!((world.body(body)?.force(), world.body(body)?.torque()), (Vec2::new(120.0, 0.0), 10.0));
    run(&mut world, 5);
    assert_near!(vx(&world, body), 120.0 / 2.0 * DT, 1e-5);
    assert_near!(spin(&world, body), 10.0 / (2.0 / 6.0) * DT, 1e-5);

    world.body_mut(body)?.apply_force([500.0, 0.0])?.clear_forces()?;
    run(&mut world, 1);
    assert_near!(vx(&world, body), 1.0, 1e-5);
    Ok(())
}

#[test]
fn a_force_off_centre_also_turns() -> Result<()> {
    let mut world = weightless();
    let body = add(&mut world, at(1e6, 0.0), square());
    world.body_mut(body)?.apply_force_at([0.0, 60.0], [1e6 + 0.5, 0.0])?;
    run(&mut world, 1);
    assert_near!(vy(&world, body), 1.0, 1e-5);
    assert_near!(spin(&world, body), 0.5 * 6.0, 1e-5);
    Ok(())
}

#[test]
fn a_push_moves_a_box_only_once_it_beats_friction() -> Result<()> {
    for (force, speed) in [(5.0, 0.0), (8.0, 2.0)] {
        let mut world = World::new();
        floor(&mut world);
        let body = column(&mut world, 1)[0];
        settle(&mut world);
        for _ in 0..60 {
            world.body_mut(body)?.apply_force([force, 0.0])?;
            run(&mut world, 1);
        }
        assert_near!(vx(&world, body), speed, 0.02);
    }
    Ok(())
}

#[test]
fn a_rod_struck_at_its_centre_of_percussion_leaves_its_end_still() -> Result<()> {
    let mut world = weightless();
    let rod = add(&mut world, at(0.0, 0.0), Geometry::rectangle(1.5, 0.005)?);
    world.body_mut(rod)?.apply_impulse_at([0.0, 0.03], [0.5, 0.0])?;
    assert_near!(vy(&world, rod), 1.0, 1e-5);
    assert_near!(world.body(rod)?.velocity_at([-1.5, 0.0]).y, 0.0, 1e-4);
    Ok(())
}

#[test]
fn impulses_divide_by_mass_and_inertia_and_move_only_dynamic_bodies() -> Result<()> {
    let mut world = weightless();
    let defs = [BodyDef::dynamic(), BodyDef::kinematic(), BodyDef::fixed(), BodyDef::dynamic().enabled(false)];
    for (def, share) in defs.into_iter().zip([1.0, 0.0, 0.0, 0.0]) {
        let body = add(&mut world, def, square().density(3.0));
        world.body_mut(body)?.apply_impulse([6.0, 0.0])?.apply_angular_impulse(2.0)?;
        assert_near!(vx(&world, body), 2.0 * share, 1e-6);
        assert_near!(spin(&world, body), 4.0 * share, 1e-6);
    }
    Ok(())
}

#[test]
fn damping_decays_speed_exponentially() -> Result<()> {
    let mut world = weightless();
    let body = add(&mut world, at(0.0, 0.0).velocity([10.0, 0.0]).angular_velocity(10.0), disc());
    world.body_mut(body)?.set_linear_damping(1.0)?.set_angular_damping(2.0)?;
    run(&mut world, 60);
    assert_near!(vx(&world, body), 10.0 / E, 0.02);
    assert_near!(spin(&world, body), 10.0 / (E * E), 0.02);
    Ok(())
}

#[test]
fn gravity_scale_multiplies_the_fall() -> Result<()> {
    for scale in [-1.0, 0.0, 2.5] {
        let mut world = World::new();
        let body = add(&mut world, at(0.0, 0.0).asleep(true), disc());
        world.body_mut(body)?.set_gravity_scale(scale)?;
        run(&mut world, 60);
        assert_near!(vy(&world, body), -10.0 * scale, 1e-3);
    }
    Ok(())
}

#[test]
fn a_bead_locked_to_a_vertical_line_takes_only_the_vertical_part_of_a_hit() -> Result<()> {
    let mut world = weightless();
    let smooth = disc().friction(0.0);
    let bead = add(&mut world, at(0.0, 0.0), smooth);
    world.body_mut(bead)?.set_lock_x(true)?;
    let diagonal = 0.5_f64.sqrt();
    let ball = add(&mut world, at(-diagonal, -diagonal).velocity([0.5, 0.5]), smooth);
    run(&mut world, 1);
    // Along the normal the bead weighs 2 kg, so both leave with a third of the ball's speed along it.
    assert_eq!(x(&world, bead), 0.0);
    assert_near!(vy(&world, bead), 1.0 / 3.0, 0.005);
    assert_near!(vx(&world, ball), 0.5 / 3.0, 0.005);
    Ok(())
}

#[test]
fn bodies_on_rails_stop_each_other_at_any_angle_and_speed() {
    for (offset, speed) in [(0.0, 2.0), (0.9, 5.0), (0.99, 3.0), (0.9, 40.0)] {
        let mut world = weightless();
        let on_rail = |x: f64, y: f64, speed: f32| at(x, y).velocity([speed, 0.0]).lock_y(true).fixed_rotation(true);
        let left = add(&mut world, on_rail(-2.0, 0.0, speed), disc().friction(0.0));
        let right = add(&mut world, on_rail(2.0, offset, -speed), disc().friction(0.0));
        run(&mut world, 120);
        assert!(x(&world, left) < x(&world, right), "{offset} apart at {speed}");
        assert_near!(vx(&world, left), 0.0, 0.1, "{offset} apart at {speed}");
    }
}

#[test]
fn a_push_against_a_lock_flings_nothing() {
    for angle in [0.0, 0.3, 1.0, 2.5, 4.0] {
        let mut world = weightless();
        let wheel = add(&mut world, at(0.0, 0.0).lock_x(true).lock_y(true).rotation(0.7), disc().friction(0.0));
        let wall = Pose::new([0.0, 0.0], angle).to_world([0.9, 0.0]);
        add(&mut world, BodyDef::fixed().position(wall).rotation(angle), square());
        let slider = add(&mut world, at(0.0, 9.0).lock_x(true), disc());
        add(&mut world, BodyDef::kinematic().position([1.0, 9.0]).rotation(FRAC_PI_2).velocity([-0.2, 0.0]), square());
        run(&mut world, 60);
        assert_near!(world.body(wheel).unwrap().angle(), 0.7, 1e-6);
        assert_near!(y(&world, slider), 9.0, 1e-6);
    }
}

#[test]
fn locks_stop_motion_at_once_and_free_it_again() -> Result<()> {
    let mut world = World::new();
    let body = add(&mut world, at(0.0, 0.0).velocity([1.0, 2.0]).angular_velocity(3.0), square());
    world.body_mut(body)?.set_lock_y(true)?.set_fixed_rotation(true)?.apply_impulse_at([0.0, 9.0], [0.5, 0.0])?;
    run(&mut world, 60);
    assert_eq!((y(&world, body), world.body(body)?.angle()), (0.0, 0.0));
    assert_near!(x(&world, body), 1.0, 1e-4);

    world.body_mut(body)?.set_lock_y(false)?.set_fixed_rotation(false)?.apply_angular_impulse(1.0)?;
    run(&mut world, 60);
    assert_near!(vy(&world, body), -10.0, 1e-3);
    assert_near!(spin(&world, body), 6.0, 1e-4);
    Ok(())
}

#[test]
fn a_dominant_body_is_not_slowed_by_what_it_pushes() -> Result<()> {
    for (dominance, speed) in [(0, 2.0 / 11.0), (1, 2.0), (-1, 0.0)] {
        let mut world = weightless();
        let pusher = add(&mut world, at(0.0, 0.0).velocity([2.0, 0.0]), square());
        let load = add(&mut world, at(1.1, 0.0), square().density(10.0));
        world.body_mut(pusher)?.set_dominance(dominance)?;
        run(&mut world, 20);
        assert_near!(vx(&world, pusher), speed, 0.02);
        assert_near!(vx(&world, load), speed, 0.02);
    }
    Ok(())
}

#[test]
fn a_dominant_body_still_rests_on_the_floor() {
    let mut world = World::new();
    floor(&mut world);
    let body = add(&mut world, at(0.0, 1.0).dominance(100), square());
    settle(&mut world);
    assert_near!(y(&world, body), 0.5, 0.002);
}

#[test]
fn a_body_moves_as_its_present_type_does() -> Result<()> {
    let mut world = World::new();
    let body = add(&mut world, BodyDef::fixed(), Geometry::rectangle(1.0, 0.5)?.translated([3.0, 0.0])?);
    world.body_mut(body)?.set_body_type(BodyType::Dynamic)?;
    assert_near!(world.body(body)?.mass_data().mass, 2.0, 1e-6);
    assert_near!(world.body(body)?.center_of_mass().x, 3.0, 1e-6);
    run(&mut world, 60);
    assert_near!(y(&world, body), -5.0, 0.03);

    world.body_mut(body)?.set_body_type(BodyType::Kinematic)?;
    run(&mut world, 60);
    assert_near!(y(&world, body), -15.0, 0.03);

    world.body_mut(body)?.set_body_type(BodyType::Static)?;
    let rider = add(&mut world, at(3.0, -13.9), square());
    settle(&mut world);
    assert_near!(x(&world, body), 0.0, 1e-9);
    assert_near!(y(&world, rider), -14.0, 0.03);
    Ok(())
}

#[test]
fn joints_are_suspended_and_resumed_with_their_bodies() -> Result<()> {
    let mut world = World::new();
    let bob = add(&mut world, at(0.0, -2.0), disc());
    let below = add(&mut world, at(0.0, -4.0), disc());
    let upper = world.create_joint(JointDef::revolute(world.ground(), bob, [0.0, 0.0]))?;
    world.create_joint(JointDef::revolute(bob, below, [0.0, -3.0]))?;
    settle(&mut world);

    world.body_mut(bob)?.set_body_type(BodyType::Static)?;
    assert!(world.joint(upper)?.is_suspended());
    settle(&mut world);
    world.body_mut(bob)?.set_body_type(BodyType::Dynamic)?;
    settle(&mut world);
    assert_near!(world.joint(upper)?.reaction_force().y, 20.0, 0.1);

    world.body_mut(below)?.set_enabled(false)?;
    settle(&mut world);
    assert_near!(world.joint(upper)?.reaction_force().y, 10.0, 0.1);
    world.body_mut(below)?.set_enabled(true)?;
    settle(&mut world);
    assert_near!(world.joint(upper)?.reaction_force().y, 20.0, 0.1);
    assert_near!(y(&world, below), -4.0, 0.01);
    Ok(())
}

#[test]
fn a_disabled_body_neither_moves_nor_collides_nor_is_found() -> Result<()> {
    let mut world = World::new();
    let ghost = add(&mut world, at(0.0, 0.0).velocity([1.0, 0.0]), square());
    let ball = add(&mut world, at(0.0, 2.0), disc());
    world.body_mut(ghost)?.set_enabled(false)?;
    assert_eq!(run(&mut world, 60), []);
    assert_eq!(world.body(ghost)?.pose(), Pose::default());
    assert_near!(y(&world, ball), -3.0, 0.03);

    let mut found = Vec::new();
    world.body_mut(ghost)?.set_position([9.0, 0.0])?;
    world.overlap_point([9.0, 0.0], QueryFilter::new(), &mut found)?;
    assert_eq!(found, []);
    world.body_mut(ghost)?.set_enabled(true)?;
    world.overlap_point([9.0, 0.0], QueryFilter::new(), &mut found)?;
    assert_eq!(found, [shape_of(&world, ghost)]);
    Ok(())
}

#[test]
fn a_teleport_keeps_the_velocity_and_hits_nothing_on_the_way() -> Result<()> {
    let mut world = weightless();
    add(&mut world, BodyDef::fixed().position([5.0, 0.0]), square());
    let body = add(&mut world, at(0.0, 0.0).velocity([1.0, 0.0]), Geometry::circle(0.5)?.translated([0.0, 1.0])?);
    run(&mut world, 5);
    world.body_mut(body)?.set_pose(Pose::new([10.0, 0.0], FRAC_PI_2))?;
    assert_near!(world.body(body)?.center_of_mass().x, 9.0, 1e-6);
    assert_eq!(run(&mut world, 60), []);
    assert_near!(x(&world, body), 11.0, 1e-4);
    Ok(())
}

#[test]
fn a_pose_that_is_read_and_written_back_never_drifts() -> Result<()> {
    let mut world = weightless();
    let offset = Geometry::rectangle(0.5, 0.5)?.translated([0.3, 0.7])?;
    let body = add(&mut world, at(0.1, 0.2).rotation(0.3).angular_velocity(7.0), offset);
    for _ in 0..100 {
        run(&mut world, 1);
        let (pose, hash) = (world.body(body)?.pose(), world.hash());
        for _ in 0..100 {
            let now = world.body(body)?.pose();
            world.body_mut(body)?.set_pose(now)?.set_pose(Pose::new(now.position, now.rotation.angle()))?;
        }
        assert_eq!((world.body(body)?.pose(), world.hash()), (pose, hash));
    }
    Ok(())
}

#[test]
fn a_target_pose_is_reached_in_one_step_by_the_shorter_turn() -> Result<()> {
    let mut world = World::new();
    let body = add(&mut world, BodyDef::kinematic().rotation(3.0), square());
    let target = Pose::new([1.0, 2.0], -3.0);
    world.body_mut(body)?.set_target_pose(target, DT)?;
    assert_near!(spin(&world, body), (std::f32::consts::TAU - 6.0) / DT, 1e-3);
    run(&mut world, 1);
    assert_near!((world.body(body)?.position() - target.position).length(), 0.0, 1e-5);
    assert_near!(world.body(body)?.angle(), -3.0, 1e-5);

    for _ in 0..60 {
        world.body_mut(body)?.set_target_pose(target, DT)?;
        run(&mut world, 1);
    }
    assert!(!is_awake(&world, body), "holding a pose is no reason to stay awake");
    Ok(())
}

#[test]
fn a_platform_driven_by_targets_carries_a_sleeping_box() -> Result<()> {
    let mut world = World::new();
    let platform = add(&mut world, BodyDef::kinematic().position([0.0, -0.5]), Geometry::rectangle(3.0, 0.5)?);
    let rider = column(&mut world, 1)[0];
    settle(&mut world);
    for step in 1..=60 {
        let time = f64::from(step) / 60.0;
        world.body_mut(platform)?.set_target_pose(Pose::new([time * time, -0.5], 0.0), DT)?;
        run(&mut world, 1);
    }
    // Friction can give 6 m/s², and the platform asks for 2.
    assert_near!(x(&world, rider), 1.0, 0.02);
    Ok(())
}

#[test]
fn traits_read_back_as_they_were_set() -> Result<()> {
    let mut world = World::new();
    let id = add(&mut world, at(0.0, 0.0), square());
    let mut body = world.body_mut(id)?;
    body.set_bullet(true)?.set_can_sleep(false)?.set_sleep_speed(0.2)?.set_lock_x(true)?.set_dominance(-3)?;
    body.set_linear_damping(0.3)?.set_angular_damping(0.4)?.set_gravity_scale(0.5)?.set_user_data(u64::MAX)?;
    let body = body.get();
    assert!(body.is_enabled() && body.is_bullet() && body.is_x_locked());
    assert!(!body.can_sleep() && !body.is_y_locked() && !body.is_rotation_fixed());
    let rates = [body.sleep_speed(), body.linear_damping(), body.angular_damping(), body.gravity_scale()];
    assert_eq!((rates, body.dominance(), body.user_data()), ([0.2, 0.3, 0.4, 0.5], -3, u64::MAX));
    Ok(())
}
