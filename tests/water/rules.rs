//! Sleep, filters, bits and bad input.

use std::sync::Arc;

use talux::{Aabb, Backend, BodyDef, Event, Filter, Geometry, Pool, Result, ShapeDef, WaterDef, World};

use super::{add, assert_near, run, sea, unit_box, world_with};

#[test]
fn a_floating_body_sleeps_and_follows_the_surface_when_it_moves() -> Result<()> {
    let (mut world, water) = world_with(sea())?;
    world.create_shape(world.ground(), Geometry::segment([-5.0, -6.0], [5.0, -6.0])?)?;
    let (floating, sunken) = (unit_box(&mut world, [0.0, 0.0], 1.0)?, unit_box(&mut world, [3.0, -5.5], 4.0)?);
    for surface in [1.0, -2.0, -1.95] {
        run(&mut world, 600)?;
        let level = world.water(water)?.surface();
        world.water_mut(water)?.set_surface(level)?.set_user_data(7)?;
        assert_eq!(world.counters().awake_bodies, 0);
        world.water_mut(water)?.set_surface(surface)?;
        run(&mut world, 1)?;
        assert_eq!(world.events().collect::<Vec<_>>(), [Event::Wake(floating)]);
        run(&mut world, 600)?;
        assert_near(world.body(floating)?.position().y, surface, 0.01);
    }
    world.water_mut(water)?.set_density(8.0)?;
    assert!(world.body(sunken)?.is_awake());
    Ok(())
}

#[test]
fn water_that_comes_or_goes_wakes_what_is_in_it() -> Result<()> {
    let mut world = World::new();
    world.create_shape(world.ground(), Geometry::segment([-5.0, -3.0], [5.0, -3.0])?)?;
    let body = unit_box(&mut world, [0.0, -2.5], 1.0)?;
    run(&mut world, 60)?;
    assert!(!world.body(body)?.is_awake());
    let water = world.create_water(sea())?;
    run(&mut world, 600)?;
    assert_near(world.body(body)?.position().y, 0.0, 0.01);
    world.destroy_water(water)?;
    run(&mut world, 120)?;
    assert_near(world.body(body)?.position().y, -2.5, 0.01);
    assert!(world.water(water).is_err() && world.destroy_water(water).is_err());
    let again = world.create_water(sea())?;
    world.clear()?;
    assert!(world.water(again).is_err());
    Ok(())
}

#[test]
fn what_does_not_feel_the_water_moves_as_if_there_were_none() -> Result<()> {
    let fall = |water: Option<WaterDef>| -> Result<_> {
        let (mut world, disc) = (World::new(), ShapeDef::new(Geometry::circle(0.5)?));
        water.map(|def| world.create_water(def)).transpose()?;
        let oily = disc.filter(Filter::default().category(2));
        for (x, shape) in [(0.0, disc.sensor(true)), (5.0, oily), (100.51, disc)] {
            let body = world.create_body(BodyDef::dynamic().position([x, 0.0]))?;
            world.create_shape(body, shape)?;
        }
        run(&mut world, 30)?;
        Ok(world.bodies().map(|body| (body.pose(), body.velocity())).collect::<Vec<_>>())
    };
    assert_eq!(fall(Some(sea().mask(1)))?, fall(None)?);
    assert_ne!(fall(Some(sea()))?, fall(None)?);
    Ok(())
}

#[test]
fn every_back_end_and_worker_count_gives_the_same_bits() -> Result<()> {
    let hash = |backend, workers| -> Result<u64> {
        let pool = Arc::new(Pool::builder().threads(2).oversubscribe(true).build()?);
        let mut world = World::builder().backend(backend).workers(workers).executor(pool).build()?;
        world.create_water(WaterDef::new(Aabb::new([-50.0, -20.0], [10.0, 0.0])).flow([1.0, 0.0]))?;
        let right = world.create_water(WaterDef::new(Aabb::new([10.0, -20.0], [70.0, 0.0])).flow([-1.0, 0.0]))?;
        for index in 0..200_u16 {
            let def = BodyDef::dynamic().position([index % 20, index / 20].map(|cell| 1.1 * f64::from(cell) - 3.0));
            let body = add(&mut world, def, Geometry::rectangle(0.4, 0.2)?, 0.5 + f32::from(index % 5))?;
            world.create_shape(body, Geometry::circle(0.2)?.translated([0.2, 0.3])?)?;
        }
        run(&mut world, 60)?;
        world.water_mut(right)?.set_surface(1.0)?;
        run(&mut world, 40)?;
        Ok(world.hash())
    };
    let expected = hash(Backend::Scalar, 1)?;
    for &backend in Backend::ALL.iter().filter(|backend| backend.is_supported()) {
        assert_eq!(hash(backend, 3)?, expected, "{backend}");
    }
    Ok(())
}

#[test]
fn bad_input_is_refused_and_changes_nothing() -> Result<()> {
    let (mut world, water) = world_with(sea())?;
    let hash = world.hash();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 3e38, -1e10] {
        let region = Aabb::new([0.0, 0.0], [f64::from(bad), 1.0]);
        let defs = [sea().density(bad), sea().drag(bad), sea().angular_drag(bad), sea().flow([bad, 0.0])];
        assert!(defs.into_iter().chain([WaterDef::new(region)]).all(|def| world.create_water(def).is_err()));
        let mut water = world.water_mut(water)?;
        assert!(water.set_surface(bad.into()).is_err() && water.set_region(region).is_err());
        assert!(water.set_density(bad).is_err() && water.set_flow([0.0, bad]).is_err());
        assert!(water.set_drag(bad).is_err() && water.set_angular_drag(bad).is_err());
    }
    assert!(world.water_mut(water)?.set_surface(-201.0).is_err());
    assert_eq!((world.hash(), world.waters().count(), world.water(water)?.surface()), (hash, 1, 0.0));
    world.water_mut(water)?.set_drag(1.0)?;
    assert_ne!(world.hash(), hash);
    Ok(())
}

#[test]
fn the_largest_values_stay_finite() -> Result<()> {
    let flood = WaterDef::new(Aabb::new([-1e9; 2], [1e9, 0.0])).density(1e9).drag(1e4).angular_drag(1e4);
    for (size, density, dt) in [(1e-3, 0.0, 10.0), (1e-3, 1e-6, 1e-6), (1e5, 1e-9, 10.0), (1e5, 1e9, 1e-6)] {
        let (mut world, _) = world_with(flood.flow([1e5, -1e5]))?;
        world.set_gravity([1e5, -1e5])?;
        world.create_shape(world.ground(), Geometry::segment([-1e5, -size], [1e5, -size])?)?;
        let body = add(&mut world, BodyDef::dynamic(), Geometry::rectangle(size, size)?, density)?;
        (0..20).try_for_each(|_| world.step(dt, 4))?;
        let body = world.body(body)?;
        assert!((body.position().y + f64::from(body.velocity().x + body.angle())).is_finite(), "{size} {density} {dt}");
    }
    Ok(())
}
