//! Worlds whose unit of length is not the metre.

use talux::{BodyDef, CharacterDef, Geometry, Result, Settings, ShapeDef, World};

use crate::common::*;

const UNITS: [f32; 4] = [0.05, 1.0, 100.0, 1000.0];

/// A world with a floor of tiles a metre wide, whose top is at y = 0.
fn tiled(unit: f32) -> Result<World> {
    let mut world = World::builder().length_unit(unit).build()?;
    for tile in -10..10 {
        let square = Geometry::rectangle(0.5 * unit, 0.5 * unit)?;
        // The joins are uneven by half a millimetre, which is flush.
        let top = 0.0005 * (tile & 1) as f32;
        world.create_shape(world.ground(), square.translated([tile as f32 * unit, (top - 0.5) * unit])?)?;
    }
    Ok(world)
}

#[test]
fn things_fall_rest_sleep_and_slide_alike_in_every_unit() -> Result<()> {
    for unit in UNITS {
        let (mut world, metre) = (tiled(unit)?, f64::from(unit));
        let square = ShapeDef::new(Geometry::rectangle(0.25 * unit, 0.25 * unit)?);
        let falling = add(&mut world, at(20.0 * metre, 0.0), square);
        let sliding =
            add(&mut world, at(-6.0 * metre, 0.251 * metre).velocity([3.0 * unit, 0.0]), square.friction(0.0));
        // It lands at 0.6 m/s, too slowly to bounce.
        let resting = add(&mut world, at(8.0 * metre, 0.268 * metre), square.restitution(1.0));
        run(&mut world, 60);
        world.load(&world.snapshot())?;
        run(&mut world, 60);
        assert_near!(vy(&world, falling) / unit, -20.0, 0.01, "{unit}");
        assert_near!(vx(&world, sliding) / unit, 3.0, 0.01, "{unit}");
        assert_near!(y(&world, resting) / metre, 0.25, 0.002, "{unit}");
        assert_near!(world.body(resting)?.sleep_speed() / unit, 0.05, 1e-6);
        assert!(!is_awake(&world, resting), "{unit}");
    }
    Ok(())
}

#[test]
fn the_cap_is_a_thousand_metres_a_second_and_given_values_are_left_alone() -> Result<()> {
    for unit in UNITS {
        let mut world = World::builder().gravity([0.0, -7.0]).length_unit(unit).build()?;
        let body = world.create_body(BodyDef::dynamic().velocity([900.0 * unit, 0.0]).sleep_speed(0.05))?;
        world.body_mut(body)?.apply_impulse([900.0 * unit, 0.0])?;
        world.load(&world.snapshot())?;
        assert_near!(vx(&world, body) / unit, 1000.0, 0.001);
        assert_eq!((world.settings().gravity.y, world.body(body)?.sleep_speed()), (-7.0, 0.05));
    }
    Ok(())
}

#[test]
fn a_default_character_climbs_a_step_and_pushes_a_crate_in_every_unit() -> Result<()> {
    for unit in UNITS {
        let (mut world, metre) = (tiled(unit)?, f64::from(unit));
        let step = Geometry::rectangle(4.0 * unit, 0.15 * unit)?.translated([0.0, 0.15 * unit])?;
        world.create_shape(world.ground(), step)?;
        let load = add(&mut world, at(-2.0 * metre, 0.8 * metre), Geometry::rectangle(0.5 * unit, 0.5 * unit)?);
        let hero = world.create_character(CharacterDef::new([-6.0 * metre, 0.0]))?;
        world.character_mut(hero)?.walk(3.0 * unit)?;
        run(&mut world, 120);
        let feet = world.character(hero)?.position();
        assert_near!(feet.x / metre, -0.2, 0.25, "{unit}");
        assert_near!(feet.y / metre, 0.3, 0.002, "{unit}");
        assert_near!((x(&world, load) - feet.x) / metre, 0.9, 0.05, "{unit}");
    }
    Ok(())
}

#[test]
fn a_bad_unit_and_settings_for_another_are_refused() -> Result<()> {
    for bad in [0.0, -1.0, 1e4, f32::NAN, f32::INFINITY] {
        let refusal = World::builder().length_unit(bad).build().unwrap_err().to_string();
        assert!(refusal.starts_with("length_unit is "), "{refusal}");
    }
    assert!(World::builder().length_unit(100.0).settings(Settings::default()).build().is_err());
    let mut world = World::builder().settings(Settings::for_length_unit(100.0)).build()?;
    assert!(world.set_settings(Settings::default()).is_err());
    assert_eq!((world.settings().length_unit(), world.settings().hit_speed), (100.0, 100.0));
    Ok(())
}
