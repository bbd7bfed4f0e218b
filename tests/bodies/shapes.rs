//! Changing shapes under existing contacts, and reading contacts.

use talux::{Event, Filter, Geometry, Result, World};

use crate::common::*;

#[test]
fn a_sleeping_ball_that_grows_rises_and_keeps_its_contact() -> Result<()> {
    let mut world = World::new();
    floor(&mut world);
    let ball = add(&mut world, at(0.0, 0.5), Geometry::circle(0.5)?);
    settle(&mut world);
    world.shape_mut(shape_of(&world, ball))?.set_geometry(Geometry::rectangle(1.0, 0.7)?)?;
    assert_eq!(settle(&mut world), [Event::Wake(ball), Event::Sleep(ball)]);
    assert_near!(y(&world, ball), 0.7, 0.002);
    assert_near!(world.body(ball)?.mass_data().mass, 2.8, 1e-6);
    Ok(())
}

#[test]
fn an_awake_shape_that_grows_meets_what_it_now_reaches() -> Result<()> {
    let mut world = World::new();
    floor(&mut world);
    let body = add(&mut world, at(0.0, 5.0), disc());
    run(&mut world, 2);
    world.shape_mut(shape_of(&world, body))?.set_geometry(Geometry::circle(3.0)?)?;
    run(&mut world, 90);
    assert_near!(y(&world, body), 3.0, 0.002);
    Ok(())
}

#[test]
fn new_friction_applies_to_a_contact_that_exists() -> Result<()> {
    let mut world = World::builder().gravity([3.0, -10.0]).build()?;
    let ground = floor(&mut world);
    let body = column(&mut world, 1)[0];
    settle(&mut world);
    world.shape_mut(shape_of(&world, ground))?.set_friction(0.01 / 0.6)?;
    run(&mut world, 60);
    assert_near!(vx(&world, body), 3.0 - 0.1 * 10.0, 0.01);
    Ok(())
}

#[test]
fn new_restitution_applies_to_a_contact_that_exists() -> Result<()> {
    let mut world = World::new();
    floor(&mut world);
    let ball = add(&mut world, at(0.0, 0.5), disc());
    settle(&mut world);
    world.shape_mut(shape_of(&world, ball))?.set_restitution(0.5)?;
    world.body_mut(ball)?.set_velocity([0.0, -8.0])?;
    run(&mut world, 1);
    assert_near!(vy(&world, ball), 4.0, 0.2);
    Ok(())
}

#[test]
fn a_filter_that_opens_parts_two_sleepers() -> Result<()> {
    let mut world = weightless();
    let one = add(&mut world, at(0.0, 0.0), disc().filter(Filter::default().mask(0)));
    let other = add(&mut world, at(0.6, 0.0), disc());
    settle(&mut world);
    world.shape_mut(shape_of(&world, one))?.set_filter(Filter::default())?;
    run(&mut world, 60);
    assert!(x(&world, other) - x(&world, one) > 0.99);
    assert_near!(x(&world, one) + x(&world, other), 0.6, 1e-4);
    Ok(())
}

#[test]
fn a_floor_that_becomes_a_sensor_reports_what_falls_through() -> Result<()> {
    let mut world = World::new();
    let ground = floor(&mut world);
    let body = column(&mut world, 1)[0];
    let (slab, cube) = (shape_of(&world, ground), shape_of(&world, body));
    settle(&mut world);
    world.shape_mut(slab)?.set_sensor(true)?.set_user_data(7)?;
    let events = run(&mut world, 20);
    assert_eq!(events, [Event::Wake(body), Event::ContactEnd(slab, cube), Event::SensorBegin(slab, cube)]);
    assert_eq!(Vec::from_iter(world.shape(slab)?.sensor_overlaps()), [cube]);
    assert_eq!((world.shape(slab)?.contacts().count(), world.shape(slab)?.user_data()), (0, 7));
    assert_eq!(run(&mut world, 40), [Event::SensorEnd(slab, cube)]);
    Ok(())
}

#[test]
fn the_contacts_of_a_box_in_a_column_bear_the_weight_above() -> Result<()> {
    let mut world = World::new();
    floor(&mut world);
    let boxes = column(&mut world, 3);
    settle(&mut world);
    assert_eq!(world.contacts().count(), 3);
    let mut forces = Vec::new();
    for contact in world.body(boxes[1])?.contacts() {
        let sign = if contact.bodies()[1] == boxes[1] { 1.0 } else { -1.0 };
        let (force, level) = (sign * contact.force().y, if sign * contact.normal().y > 0.0 { 1.0 } else { 2.0 });
        assert_eq!(contact.points().len(), 2);
        for point in contact.points() {
            assert_near!(point.position.y, level, 0.01);
            assert_near!(point.position.x.abs(), 0.5, 0.01);
            assert_near!(point.separation, 0.0, 0.005);
            assert_near!(point.normal_force, 0.5 * force.abs(), 0.1);
        }
        forces.push(force);
    }
    forces.sort_by(f32::total_cmp);
    assert_near!(forces[0], -10.0, 0.1);
    assert_near!(forces[1], 20.0, 0.1);
    Ok(())
}

#[test]
fn a_contact_s_force_includes_friction() -> Result<()> {
    let mut world = World::builder().gravity([3.0, -10.0]).build()?;
    floor(&mut world);
    column(&mut world, 1);
    settle(&mut world);
    let force = world.contacts().next().unwrap().force();
    assert_near!(force.x, -3.0, 0.05);
    assert_near!(force.y, 10.0, 0.05);
    Ok(())
}

#[test]
fn clearing_a_contact_cache_forgets_that_body_s_forces_alone() -> Result<()> {
    let mut world = World::new();
    floor(&mut world);
    let (cleared, kept) = (add(&mut world, at(0.0, 0.5), square()), add(&mut world, at(5.0, 0.5), square()));
    let load = |world: &World, body| world.body(body).unwrap().contacts().map(|contact| contact.force().y).sum::<f32>();
    settle(&mut world);
    world.body_mut(cleared)?.clear_contact_cache()?;
    assert_eq!((run(&mut world, 1), load(&world, cleared)), (vec![], 0.0));
    assert_near!(load(&world, kept), 10.0, 0.05);
    world.body_mut(cleared)?.wake()?;
    run(&mut world, 10);
    assert_near!(load(&world, cleared), 10.0, 0.05);
    Ok(())
}
