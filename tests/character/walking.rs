//! Floors, walls, steps, slopes and jumps.

use talux::{BodyDef, ChainDef, CharacterDef, Geometry, Result, Rotation, Vec2};

use super::{DT, Level, assert_near, block};

/// A ramp that rises to the right from `x` = 2, for 20 m of its length.
fn ramp(degrees: f32) -> Result<Geometry> {
    let Rotation { cos, sin } = Rotation::from_angle(degrees.to_radians());
    Geometry::polygon([[2.0, 0.0], [2.0 + 20.0 * cos, 0.0], [2.0 + 20.0 * cos, 20.0 * sin]])
}

#[test]
fn it_falls_lands_and_then_stands_perfectly_still() -> Result<()> {
    let mut level = Level::new(CharacterDef::new([0.0, 6.0]))?;
    let floor = level.fixed(block([-5.0, -1.0], [5.0, 0.0])?)?;
    level.watch(60, |hero| assert_eq!(hero.ground(), None))?;
    level.assert_at([0.0, 1.0], 1e-4);
    level.run(10)?;
    level.assert_at([0.0, 0.0], 1e-4);
    let (ground, at) = (level.hero().ground().unwrap(), level.hero().position());
    assert_eq!((ground.shape, ground.body, ground.normal), (floor, level.world.ground(), Vec2::new(0.0, 1.0)));
    level.watch(60, |hero| assert_eq!((hero.position(), hero.velocity()), (at, Vec2::ZERO)))?;
    level.world.destroy_shape(floor)?;
    assert_eq!(level.hero().ground(), None);
    level.run(60)?;
    level.assert_at([0.0, -5.0], 1e-3);
    Ok(())
}

#[test]
fn it_crosses_a_tile_floor_at_constant_speed() -> Result<()> {
    for (speed, tile, origin) in [(0.3, 0.25, 0.0), (5.0, 1.0, 0.0), (5.0, 0.1, 1e7), (40.0, 0.5, 0.0)] {
        let mut level = Level::new(CharacterDef::new([origin, 0.0]).acceleration(1e6))?;
        for index in -2..200 {
            let place = BodyDef::fixed().position([origin + f64::from(index) * f64::from(tile), 0.0]);
            level.body(place, block([0.0, -tile], [tile, 0.0])?)?;
        }
        let mut last = origin;
        level.steer().walk(speed)?;
        level.watch(120, |hero| {
            assert_near(hero.position().x - std::mem::replace(&mut last, hero.position().x), (speed * DT).into(), 1e-6);
            assert_near(hero.position().y, 0.0, 2e-5);
            assert_eq!(hero.velocity(), Vec2::new(speed, 0.0));
        })?;
    }
    Ok(())
}

#[test]
fn it_climbs_a_step_under_its_limit_and_not_one_over_it() -> Result<()> {
    for limit in [0.15, 0.35, 0.7] {
        for (speed, height) in
            [0.2, 2.0, 20.0].into_iter().flat_map(|speed| [-0.01, 0.01].map(|by| (speed, limit + by)))
        {
            let mut level = Level::new(CharacterDef::new([0.0, 0.0]).step_height(limit))?;
            level.fixed(block([-5.0, -1.0], [5.0, 0.0])?)?;
            level.fixed(block([0.7, 0.0], [50.0, height])?)?;
            level.walk_on_the_ground(speed, 20 + (90.0 / speed) as usize)?;
            let (at, climbs) = (level.hero().position(), height < limit);
            assert_eq!(at.x > 0.7, climbs, "a step of {height} at {speed} m/s: {at:?}");
            assert_near(at.y, if climbs { height.into() } else { 0.0 }, 1e-3);
        }
    }
    Ok(())
}

#[test]
fn it_steps_over_a_log_and_a_fence_but_not_under_a_low_ceiling() -> Result<()> {
    let mut level = Level::flat()?;
    level.fixed(Geometry::circle(0.15)?.translated([2.0, 0.15])?)?;
    level.fixed(Geometry::segment([4.0, 0.0], [4.0, 0.3])?)?;
    level.fixed(block([8.0, 0.0], [12.0, 0.3])?)?;
    level.fixed(block([6.0, 2.0], [12.0, 3.0])?)?;
    level.walk_on_the_ground(3.0, 240)?;
    assert!((7.5..8.0).contains(&level.hero().position().x), "{:?}", level.hero().position());
    level.steer().set_size(0.4, 1.2)?;
    level.run(60)?;
    assert_near(level.hero().position().y, 0.3, 1e-3);
    Ok(())
}

#[test]
fn it_takes_stairs_up_and_down_without_leaving_them() -> Result<()> {
    for (tread, speed) in [(0.3, 1.0), (0.3, 6.0), (1.0, 3.0)] {
        let mut level = Level::flat()?;
        for stair in 0..10_u8 {
            level.fixed(block([1.0 + tread * f32::from(stair), 0.0], [50.0, 0.25 * f32::from(stair + 1)])?)?;
        }
        let steps = (1.3 * (2.0 + 10.0 * tread) / speed / DT) as usize;
        level.walk_on_the_ground(speed, steps)?;
        assert_near(level.hero().position().y, 2.5, 1e-3);
        level.walk_on_the_ground(-speed, steps + 10)?;
        assert_near(level.hero().position().y, 0.0, 1e-3);
    }
    Ok(())
}

#[test]
fn it_climbs_a_slope_up_to_its_limit_at_its_walking_speed_and_stands_on_it() -> Result<()> {
    for degrees in [10.0, 30.0, 45.0] {
        let mut level = Level::flat()?;
        level.fixed(ramp(degrees)?)?;
        level.walk_on_the_ground(4.0, 60)?;
        let (from, slope) = (level.hero().position(), Rotation::from_angle(degrees.to_radians()));
        level.walk_on_the_ground(4.0, 60)?;
        assert_near((level.hero().position() - from - slope * Vec2::new(4.0, 0.0)).length(), 0.0, 2e-3);
        level.walk(0.0, 10)?;
        let at = level.hero().position();
        level.watch(120, |hero| assert_eq!(hero.position(), at))?;
    }
    Ok(())
}

#[test]
fn it_cannot_walk_or_hop_up_a_steeper_slope_and_slides_down_it() -> Result<()> {
    for degrees in [47.0, 60.0, 80.0] {
        let mut level = Level::flat()?;
        level.fixed(ramp(degrees)?)?;
        level.walk_on_the_ground(4.0, 120)?;
        assert_near(level.hero().position().y, 0.0, 1e-3);
        level.steer().jump(5.0)?;
        level.run(240)?;
        assert_near(level.hero().position().y, 0.0, 1e-3);
    }
    Ok(())
}

#[test]
fn it_sticks_to_the_ground_over_a_crest_unless_snapping_is_off() -> Result<()> {
    for snap in [0.35, 0.0] {
        let mut level = Level::new(CharacterDef::new([0.0, 0.0]).snap_distance(snap))?;
        let hills = [[40.0, -4.0], [14.0, -4.0], [6.0, 2.0], [3.0, 0.0], [-2.0, 0.0]];
        level.world.create_chain(level.world.ground(), &ChainDef::open(hills))?;
        let mut aloft = 0;
        level.steer().walk(9.0)?;
        level.watch(180, |hero| aloft += usize::from(hero.ground().is_none()))?;
        assert_eq!(aloft == 0, snap > 0.0);
        assert_near(level.hero().position().y, -4.0, 1e-3);
    }
    Ok(())
}

#[test]
fn it_falls_from_a_cliff_and_does_not_hang_from_the_edge() -> Result<()> {
    let mut level = Level::new(CharacterDef::new([0.35, 0.0]))?;
    level.fixed(block([-5.0, -1.0], [0.0, 0.0])?)?;
    level.run(90)?;
    assert!(level.hero().position().y < -3.0);
    Ok(())
}

#[test]
fn it_never_passes_through_a_wall_at_100_metres_a_second() -> Result<()> {
    for (height, start) in [0.0, 50.0].into_iter().flat_map(|height| (0..8).map(move |start| (height, start))) {
        let def = CharacterDef::new([0.21 * f64::from(start), height]).acceleration(1e6).air_acceleration(1e6);
        let mut level = Level::new(def)?;
        level.fixed(Geometry::segment([-50.0, 0.0], [50.0, 0.0])?)?;
        level.fixed(Geometry::segment([10.0, 0.0], [10.0, 100.0])?)?;
        level.steer().walk(100.0)?.set_velocity([100.0, -100.0])?;
        level.watch(60, |hero| assert!(hero.position().x < 9.601 && hero.position().y > -0.001))?;
        level.assert_at([9.6, 0.0], 1e-3);
        assert_eq!(level.hero().velocity(), Vec2::ZERO);
    }
    Ok(())
}

#[test]
fn it_slides_freely_down_a_wall_of_tiles_that_it_presses_on() -> Result<()> {
    let mut level = Level::new(CharacterDef::new([0.0, 0.0]))?;
    for row in -8..40_i8 {
        level.fixed(block([0.4, -0.5 * f32::from(row + 1)], [0.9, -0.5 * f32::from(row)])?)?;
    }
    level.walk(5.0, 90)?;
    level.assert_at([0.0, -11.25], 2e-3);
    Ok(())
}

#[test]
fn a_jump_reaches_its_ballistic_height_unless_a_ceiling_ends_it() -> Result<()> {
    for (ceiling, expected, steps) in [(9.0, 1.8, 72), (2.3, 0.5, 25)] {
        let (mut level, mut top, mut aloft) = (Level::flat()?, 0.0_f64, 0);
        level.fixed(block([-5.0, ceiling], [5.0, 10.0])?)?;
        level.run(1)?;
        level.steer().jump(6.0)?;
        level.watch(90, |hero| {
            top = top.max(hero.position().y);
            aloft += i32::from(hero.ground().is_none());
        })?;
        assert_near(top, expected, 2e-3);
        assert_near(aloft, steps.into(), 1.0);
    }
    Ok(())
}

#[test]
fn a_crevice_between_steep_sides_counts_as_ground() -> Result<()> {
    let mut level = Level::new(CharacterDef::new([0.1, 3.0]))?;
    level.fixed(Geometry::segment([0.0, 0.0], [2.0, 5.0])?)?;
    level.fixed(Geometry::segment([0.0, 0.0], [-2.0, 5.0])?)?;
    level.run(90)?;
    // The centre of the foot is r / sin θ above the point.
    level.assert_at([0.0, 0.4 * 29.0_f64.sqrt() / 2.0 - 0.4], 0.01);
    level.walk_on_the_ground(1.0, 10)
}

#[test]
fn it_gets_out_of_a_floor_that_it_was_made_in() -> Result<()> {
    let mut level = Level::new(CharacterDef::new([0.0, -0.6]))?;
    level.fixed(block([-5.0, -3.0], [5.0, 0.0])?)?;
    level.run(2)?;
    level.assert_at([0.0, 0.0], 1e-3);
    Ok(())
}
