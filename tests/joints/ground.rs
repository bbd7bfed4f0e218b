//! What a body that is jointed to the ground collides with.

use talux::{BodyDef, BodyId, Geometry, JointDef, Motor, Result, World};

use crate::rig::{DT, assert_near};

/// A world whose ground has a floor at y = 0, and a body with one shape.
fn level(def: BodyDef, geometry: Geometry) -> Result<(World, BodyId)> {
    let mut world = World::new();
    world.create_shape(world.ground(), Geometry::rectangle(20.0, 1.0)?.translated([0.0, -1.0])?)?;
    let body = world.create_body(def)?;
    world.create_shape(body, geometry)?;
    Ok((world, body))
}

fn run(world: &mut World, steps: usize) -> Result<()> {
    (0..steps).try_for_each(|_| world.step(DT, 4))
}

#[test]
fn a_body_on_a_rope_or_a_slider_lands_on_the_floor_unless_it_is_told_not_to() -> Result<()> {
    type Joiner = fn(BodyId, BodyId) -> JointDef;
    let cases: [(Joiner, f64); 5] = [
        (|ground, body| JointDef::rope(ground, body, [0.0, 4.0], [0.0, 2.0], 9.0), 0.5),
        (|ground, body| JointDef::rope(body, ground, [0.0, 2.0], [0.0, -0.5], 9.0), 0.5),
        (|ground, body| JointDef::prismatic(ground, body, [0.0, 2.0], [0.0, 1.0]), 0.5),
        (|ground, body| JointDef::rope(ground, body, [0.0, 4.0], [0.0, 2.0], 9.0).collide_connected(false), -5.0),
        (JointDef::filter, 2.0 - 5.0 * 2.0 * 2.0),
    ];
    for (join, height) in cases {
        let (mut world, body) = level(BodyDef::dynamic().position([0.0, 2.0]), Geometry::rectangle(0.5, 0.5)?)?;
        world.create_joint(join(world.ground(), body))?;
        run(&mut world, 120)?;
        assert_near(world.body(body)?.position().y, height, 0.05);
    }
    Ok(())
}

#[test]
fn a_lid_that_is_hinged_on_the_floor_rests_on_it() -> Result<()> {
    let (mut world, lid) = level(BodyDef::dynamic().position([1.0, 0.1]), Geometry::rectangle(1.0, 0.1)?)?;
    world.create_joint(JointDef::revolute(world.ground(), lid, [0.0, 0.0]))?;
    world.body_mut(lid)?.apply_impulse([0.0, 1.0])?;
    run(&mut world, 120)?;
    assert_near(world.body(lid)?.angle(), 0.0, 0.005);
    Ok(())
}

#[test]
fn a_wheel_turns_inside_its_housing_whichever_body_that_is_on_and_whenever_it_was_made() -> Result<()> {
    for (on_the_ground, housed_first) in [(false, true), (true, true), (true, false)] {
        let (mut world, wheel) = level(BodyDef::dynamic().position([0.0, 3.0]), Geometry::rectangle(0.7, 0.2)?)?;
        let frame = if on_the_ground { world.ground() } else { world.create_body(BodyDef::fixed())? };
        let housing = Geometry::rectangle(1.0, 1.0)?.translated([0.0, 3.0])?;
        if housed_first {
            world.create_shape(frame, housing)?;
        }
        world.create_joint(JointDef::revolute(frame, wheel, [0.0, 3.0]).motor(Motor::new(2.0, 1.0)))?;
        if !housed_first {
            world.create_shape(frame, housing)?;
        }
        world.load(&world.snapshot())?;
        run(&mut world, 60)?;
        assert_near(world.body(wheel)?.angular_velocity(), 2.0, 1e-3);
        assert_eq!(world.contacts().count(), 0);
    }
    Ok(())
}

#[test]
fn a_rod_swings_from_the_face_of_a_ceiling_and_stops_at_a_wall() -> Result<()> {
    let (mut world, rod) = level(BodyDef::dynamic().position([0.0, 4.0]), Geometry::rectangle(0.1, 1.0)?)?;
    let ground = world.ground();
    world.create_shape(ground, Geometry::rectangle(9.0, 0.5)?.translated([0.0, 5.5])?)?;
    world.create_shape(ground, Geometry::segment([1.5, 0.0], [1.5, 5.0])?)?;
    world.create_joint(JointDef::revolute(ground, rod, [0.0, 5.0]).motor(Motor::new(1.0, 5.0)))?;
    run(&mut world, 120)?;
    // Its corner is on the wall: 2 sin θ + 0.1 cos θ = 1.5.
    assert_near(world.body(rod)?.angle(), 0.7967, 0.01);
    Ok(())
}
