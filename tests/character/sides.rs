//! One-way shapes, chains and filters.

use talux::{BodyDef, ChainDef, CharacterDef, Filter, Geometry, Result, ShapeDef};

use super::{Level, assert_near, block};

fn ledge(geometry: Geometry) -> ShapeDef {
    ShapeDef::new(geometry).one_way([0.0, 1.0])
}

#[test]
fn it_jumps_up_through_a_one_way_ledge_stands_on_it_and_drops_through() -> Result<()> {
    let tiles = vec![block([-2.0, 1.7], [0.0, 2.0])?, block([0.0, 1.7], [2.0, 2.0])?];
    for parts in [vec![Geometry::segment([-2.0, 2.0], [2.0, 2.0])?], tiles] {
        let mut level = Level::flat()?;
        parts.into_iter().try_for_each(|part| level.fixed(ledge(part)).map(drop))?;
        // The first jump gets its feet only to 1.8 m.
        for (speed, height) in [(6.0, 0.0), (7.0, 2.0)] {
            level.steer().jump(speed)?;
            level.run(120)?;
            level.assert_at([0.0, height], 1e-3);
        }
        for _ in 0..2 {
            level.steer().drop_through()?;
            level.run(60)?;
            level.assert_at([0.0, 0.0], 1e-3);
        }
    }
    Ok(())
}

#[test]
fn a_drop_ends_on_the_next_ledge_and_a_ledge_is_no_wall() -> Result<()> {
    let mut level = Level::new(CharacterDef::new([0.0, 50.0]))?;
    for top in [1.0, 0.5] {
        level.fixed(ledge(block([-9.0, top - 0.1], [9.0, top])?))?;
    }
    level.steer().set_velocity([0.0, -100.0])?;
    level.run(40)?;
    level.assert_at([0.0, 1.0], 1e-3);
    level.steer().drop_through()?;
    level.run(40)?;
    level.assert_at([0.0, 0.5], 1e-3);
    level.fixed(ledge(block([2.0, 0.5], [3.0, 1.5])?))?;
    level.walk_on_the_ground(4.0, 60)?;
    level.assert_at([3.9, 0.5], 0.02);
    Ok(())
}

#[test]
fn a_rising_one_way_lift_catches_it_and_lets_it_drop() -> Result<()> {
    let mut level = Level::new(CharacterDef::new([0.0, 3.0]))?;
    let lift = level.body(BodyDef::kinematic().velocity([0.0, 6.0]), ledge(block([-2.0, -0.1], [2.0, 0.0])?))?;
    level.run(60)?;
    level.assert_at([0.0, 6.0], 1e-3);
    level.steer().drop_through()?;
    level.watch(60, |hero| assert_eq!(hero.ground(), None))?;
    assert_near(level.world.body(lift)?.position().y - level.hero().position().y, 5.0, 0.1);
    Ok(())
}

#[test]
fn a_chain_stops_it_from_the_front_and_lets_it_in_from_behind() -> Result<()> {
    let mut level = Level::flat()?;
    // Going up, a chain is solid on the right.
    level.world.create_chain(level.world.ground(), &ChainDef::open([[2.0, -1.0], [2.0, 1.0], [2.0, 5.0]]))?;
    level.walk_on_the_ground(4.0, 60)?;
    assert!(level.hero().position().x > 3.8);
    level.walk_on_the_ground(-4.0, 120)?;
    level.assert_at([2.4, 0.0], 1e-3);
    Ok(())
}

#[test]
fn it_passes_through_what_its_filter_leaves_out() -> Result<()> {
    let mut level = Level::flat()?;
    level.fixed(ShapeDef::new(block([2.0, 0.0], [3.0, 5.0])?).filter(Filter::default().category(2)))?;
    level.walk(4.0, 60)?;
    level.assert_at([1.6, 0.0], 1e-3);
    let shape = level.hero().shape();
    level.world.shape_mut(shape)?.set_filter(Filter::default().mask(1))?;
    level.run(60)?;
    level.assert_at([5.5, 0.0], 0.02);
    Ok(())
}
