//! Characters whose up is not +y.

use talux::{BodyDef, CharacterDef, Geometry, Position, Result, Rotation, Surface, Vec2};

use super::{Level, assert_near, block};

#[test]
fn in_a_level_that_is_turned_it_climbs_jumps_and_stops_as_in_an_upright_one() -> Result<()> {
    for angle in [0.0, -std::f32::consts::FRAC_PI_2, 2.5, std::f32::consts::PI] {
        let turn = Rotation::from_angle(angle);
        let mut level = Level::new(CharacterDef::new([0.0, 0.0]).up(turn * Vec2::new(0.0, 3.0)))?;
        let frame = level.body(BodyDef::fixed().rotation(turn), block([-9.0, -1.0], [9.0, 0.0])?)?;
        level.world.create_shape(frame, block([2.0, 0.0], [9.0, 0.3])?)?;
        level.world.create_shape(frame, block([5.0, 0.0], [6.0, 9.0])?)?;
        let place = |level: &Level| turn.inverse() * (level.hero().position() - Position::ORIGIN);
        level.walk_on_the_ground(4.0, 120)?;
        assert_near((place(&level) - Vec2::new(4.6, 0.3)).length(), 0.0, 2e-3);
        assert!(level.hero().contacts().map(|contact| contact.surface).eq([Surface::Ground, Surface::Wall]));
        level.steer().walk(0.0)?.jump(5.0)?;
        level.run(15)?;
        level.world.load(&level.world.snapshot())?;
        level.run(15)?;
        assert_near((place(&level) - Vec2::new(4.6, 0.3 + 1.25)).length(), 0.0, 2e-3);
    }
    Ok(())
}

#[test]
fn it_walks_round_a_planet_in_a_world_without_gravity() -> Result<()> {
    let mut level = Level::new(CharacterDef::new([0.0, 6.0]).gravity(10.0).acceleration(1e4))?;
    level.world.set_gravity([0.0, 0.0])?;
    level.fixed(Geometry::circle(5.0)?)?;
    level.run(60)?;
    // A quarter of the way round in each two seconds, clockwise.
    for feet in [[5.0, 0.0], [0.0, -5.0], [-5.0, 0.0], [0.0, 5.0]] {
        for _ in 0..120 {
            let up = level.hero().position() - Position::ORIGIN;
            level.steer().set_up(up)?;
            level.walk_on_the_ground(std::f32::consts::TAU * 5.0 / 8.0, 1)?;
            assert_near((level.hero().position() - Position::ORIGIN).length(), 5.0, 0.01);
        }
        level.assert_at(feet, 0.4);
    }
    Ok(())
}

#[test]
fn turned_upside_down_it_falls_to_the_ceiling_and_back() -> Result<()> {
    let mut level = Level::new(CharacterDef::new([0.0, 0.0]))?;
    level.fixed(Geometry::segment([-9.0, 0.0], [9.0, 0.0])?)?;
    let ceiling = level.fixed(Geometry::segment([-9.0, 4.0], [9.0, 4.0])?)?;
    level.run(5)?;
    level.steer().set_up([0.0, -1.0])?;
    level.assert_at([0.0, 1.8], 1e-3);
    level.run(60)?;
    level.assert_at([0.0, 4.0], 2e-3);
    assert_eq!(
        (level.hero().ground().map(|ground| ground.shape), level.hero().up()),
        (Some(ceiling), [0.0, -1.0].into())
    );
    level.steer().reset_up()?;
    level.run(60)?;
    level.assert_at([0.0, 0.0], 2e-3);
    Ok(())
}

#[test]
fn an_up_without_a_direction_is_refused() -> Result<()> {
    let mut level = Level::flat()?;
    let hash = level.world.hash();
    for bad in [[0.0, 0.0], [f32::NAN, 1.0], [0.0, f32::INFINITY]] {
        assert!(level.steer().set_up(bad).is_err());
        assert!(level.world.create_character(CharacterDef::new([0.0, 0.0]).up(bad)).is_err());
    }
    assert!(level.world.create_character(CharacterDef::new([0.0, 0.0]).gravity(-1.0)).is_err());
    assert_eq!(level.world.hash(), hash);
    Ok(())
}
