//! Bodies that are heavier than a character, and run into it.

use std::f32::consts::PI;

use talux::{BodyDef, BodyId, Event, Geometry, Result, ShapeDef};

use super::{Level, assert_near, block};

/// Rolls a boulder towards the origin from the left, 1 m short of the character.
fn boulder(level: &mut Level, radius: f32, mass: f32, speed: f32) -> Result<BodyId> {
    let def = BodyDef::dynamic().position([-1.4 - radius, radius].map(f64::from)).velocity([speed, 0.0]);
    let disc = ShapeDef::new(Geometry::circle(radius)?).density(mass / (PI * radius * radius));
    level.body(def.angular_velocity(-speed / radius), disc)
}

fn crushes(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event, Event::Crush(..))).count()
}

#[test]
fn a_boulder_carries_it_along_and_loses_only_what_it_resists_with() -> Result<()> {
    for (radius, mass, speed) in [(1.0, 3000.0, 5.0), (3.0, 3000.0, 2.0), (0.5, 200.0, 8.0), (0.6, 500.0, 30.0)] {
        for walk in [0.0, -3.0] {
            let mut level = Level::flat()?;
            let boulder = boulder(&mut level, radius, mass, speed)?;
            level.steer().walk(walk)?;
            assert_eq!(crushes(&level.events(120)?), 0);
            // It gives 2 kg its speed, and works against 30 N for under 2 s.
            let (boulder, most) = (level.world.body(boulder)?, (2.0 * (speed - walk) + 60.0) / mass);
            assert_near(speed - boulder.velocity().x, f64::from(0.6 * most), f64::from(0.6 * most) + 0.02);
            assert_near(level.hero().velocity().x, boulder.velocity().x.into(), 0.05);
            let pose = level.world.body(level.hero().body())?.pose();
            let gap = level.world.shape(boulder.shapes().next().unwrap())?;
            assert_near(gap.distance(&level.world.shape(level.hero().shape())?.geometry(), pose)?, 0.01, 0.02);
            assert!(level.hero().ground().is_some());
        }
    }
    Ok(())
}

#[test]
fn in_the_air_the_two_go_on_with_their_common_momentum() -> Result<()> {
    let mut level = Level::new(talux::CharacterDef::new([0.0, 0.0]).air_acceleration(0.0))?;
    level.world.set_gravity([0.0, 0.0])?;
    let shape = ShapeDef::new(Geometry::rectangle(0.5, 0.5)?).density(6.0);
    let load =
        level.body(BodyDef::dynamic().position([-2.03, 0.9]).velocity([8.0, 0.0]).fixed_rotation(true), shape)?;
    level.run(60)?;
    assert_near(level.world.body(load)?.velocity().x, 6.0, 0.1);
    assert_near(level.hero().velocity().x, 6.0, 0.1);
    Ok(())
}

#[test]
fn a_boulder_that_starts_against_it_on_a_slope_gets_going() -> Result<()> {
    let mut level = Level::flat()?;
    level.world.set_gravity([3.0, -10.0])?;
    let boulder = boulder(&mut level, 1.0, 3000.0, 0.0)?;
    level.world.body_mut(boulder)?.set_position([-1.39, 1.0])?;
    level.run(120)?;
    // A disc rolls with two thirds of the acceleration.
    assert_near(level.world.body(boulder)?.velocity().x, 4.0, 0.4);
    Ok(())
}

#[test]
fn a_light_crate_behind_it_is_swept_along_and_a_wall_crushes_it() -> Result<()> {
    for with_a_crate in [false, true] {
        let mut level = Level::flat()?;
        level.fixed(Geometry::segment([10.0, 0.0], [10.0, 9.0])?)?;
        if with_a_crate {
            level.body(BodyDef::dynamic().position([2.0, 0.5]), Geometry::rectangle(0.5, 0.5)?)?;
        }
        let boulder = boulder(&mut level, 1.0, 3000.0, 5.0)?;
        assert_eq!(crushes(&level.events(100)?), 0);
        assert_near(level.world.body(boulder)?.velocity().x, 5.0, 0.2);
        assert_near(level.hero().velocity().x, 5.0, 0.2);
        let (events, shape) = (level.events(60)?, level.world.body(boulder)?.shapes().next().unwrap());
        assert!(events.contains(&Event::Crush(level.id, shape)), "{events:?}");
        level.assert_at([if with_a_crate { 8.6 } else { 9.6 }, 0.0], 0.1);
        assert!(level.world.body(boulder)?.position().x < level.hero().position().x - 1.2);
    }
    Ok(())
}

#[test]
fn a_press_or_a_great_weight_crushes_it_and_a_ball_or_a_crate_does_not() -> Result<()> {
    let slab = |mass: f32| block([-1.0, 2.5], [1.0, 3.0]).map(|slab| ShapeDef::new(slab).density(mass));
    for (def, shape, crushed) in [
        (BodyDef::kinematic().velocity([0.0, -1.0]), slab(1.0)?, true),
        (BodyDef::dynamic().fixed_rotation(true), slab(500.0)?, true),
        (BodyDef::dynamic().fixed_rotation(true), slab(5.0)?, false),
        (BodyDef::dynamic().position([-3.0, 1.0]).velocity([20.0, 0.0]), Geometry::circle(0.3)?.into(), false),
    ] {
        let mut level = Level::flat()?;
        level.fixed(block([0.4, 0.0], [1.0, 1.0])?)?;
        let body = level.body(def, shape)?;
        assert_eq!(crushes(&level.events(60)?), usize::from(crushed), "{def:?}");
        assert_eq!(level.hero().crushed_by(), level.world.body(body)?.shapes().next().filter(|_| crushed));
        level.world.destroy_body(body)?;
        level.run(1)?;
        assert_eq!(level.hero().crushed_by(), None);
    }
    Ok(())
}
