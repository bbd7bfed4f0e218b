//! Explosions and wind.

use std::f32::consts::FRAC_PI_6;

use talux::{Aabb, BodyDef, Explosion, Filter, Geometry, Result, Wind, World};

use crate::common::*;

#[test]
fn an_explosion_pushes_by_width_and_fades_past_its_radius() -> Result<()> {
    let mut world = weightless();
    let near = add(&mut world, at(2.0, 0.0).asleep(true), disc());
    let wide = add(&mut world, at(0.0, 2.0), Geometry::rectangle(1.0, 0.25)?);
    let fading = add(&mut world, at(-5.0, 0.0), disc());
    let far = add(&mut world, at(4.5, -4.5).asleep(true), disc());
    let masked = add(&mut world, at(0.0, -2.0), disc().filter(Filter::default().category(2)));
    let kinematic = add(&mut world, BodyDef::kinematic().position([-2.0, 0.0]), disc());
    world.explode(Explosion::new([0.0, 0.0], 3.0, 8.0).falloff(2.0).mask(1))?;
    assert_near!(vx(&world, near), 8.0, 1e-4);
    assert_near!(vy(&world, wide), 16.0, 1e-4);
    assert_near!(vx(&world, fading), -2.0, 1e-4);
    assert!(is_awake(&world, near) && !is_awake(&world, far));
    assert_eq!((vy(&world, masked), vx(&world, kinematic)), (0.0, 0.0));
    Ok(())
}

#[test]
fn an_explosion_turns_a_plank_that_it_meets_off_centre() -> Result<()> {
    let mut world = weightless();
    let plank = add(&mut world, at(1.0, 1.0), Geometry::rectangle(2.0, 0.125)?);
    world.explode(Explosion::new([0.0, 0.0], 3.0, 0.5))?;
    let inertia = (4.0 * 4.0 + 0.25 * 0.25) / 12.0;
    assert_near!(vy(&world, plank), 2.0, 1e-4);
    assert_near!(spin(&world, plank), -2.0 / inertia, 1e-4);
    Ok(())
}

#[test]
fn an_explosion_inside_a_body_pushes_its_centre_away() -> Result<()> {
    let mut world = weightless();
    let (centred, off) = (add(&mut world, at(0.0, 0.0), disc()), add(&mut world, at(0.2, 0.0), disc()));
    world.explode(Explosion::new([0.0, 0.0], 0.0, 3.0))?;
    assert_eq!((vx(&world, centred), vy(&world, centred)), (0.0, 0.0));
    assert_near!(vx(&world, off), 3.0, 1e-4);
    Ok(())
}

fn blow(world: &mut World, wind: Wind, steps: usize) -> Result<()> {
    (0..steps).try_for_each(|_| world.apply_wind(wind, DT).and_then(|()| world.step(DT, 4)))
}

#[test]
fn a_ball_in_still_air_reaches_its_terminal_speed() -> Result<()> {
    let mut world = World::new();
    let ball = add(&mut world, at(0.0, 0.0), disc());
    blow(&mut world, Wind::new([0.0, 0.0]).density(1.6).drag(0.5), 240)?;
    assert_near!(vy(&world, ball), -(2.0 * 10.0 / (1.6 * 0.5_f32)).sqrt(), 0.005);
    Ok(())
}

#[test]
fn a_tilted_plate_feels_lift() -> Result<()> {
    let mut world = weightless();
    let plate = add(&mut world, at(0.0, 0.0).rotation(-FRAC_PI_6), Geometry::segment([-1.0, 0.0], [1.0, 0.0])?);
    world.apply_wind(Wind::new([10.0, 0.0]).density(0.02).lift(2.0), DT)?;
    // The dynamic pressure is 1, the plate is 2 long, and the sine of its angle is a half.
    let force = world.body(plate)?.force();
    assert_near!(force.x, 2.0 * 0.5, 1e-4);
    assert_near!(force.y, 2.0 * 2.0 * 0.25 * 0.75_f32.sqrt(), 1e-4);
    Ok(())
}

#[test]
fn a_gale_never_carries_a_feather_past_its_own_speed() -> Result<()> {
    let mut world = weightless();
    let feather = add(&mut world, at(0.0, 0.0), disc().density(1e-4));
    for _ in 0..20 {
        blow(&mut world, Wind::new([30.0, 0.0]).density(1.0), 1)?;
        assert_near!(vx(&world, feather), 30.0, 1e-3);
    }
    Ok(())
}

#[test]
fn wind_keeps_to_its_region_and_can_let_sleepers_lie() -> Result<()> {
    let mut world = weightless();
    let [inside, outside] = [0.0, 2.2].map(|y| add(&mut world, at(0.0, y).asleep(true), disc()));
    let wind = Wind::new([10.0, 0.0]).region(Aabb::new([-2.0, -2.0], [2.0, 2.0]));
    blow(&mut world, wind.wakes(false), 1)?;
    assert!(!is_awake(&world, inside));
    blow(&mut world, wind, 1)?;
    assert_near!(vx(&world, inside), 0.5 * DT, 1e-6);
    assert!(!is_awake(&world, outside));
    Ok(())
}
