//! Lifetimes, bits and bad input.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use talux::{
    Aabb, Backend, BodyDef, BodyType, CharacterDef, CharacterId, Event, Geometry, Pool, Result, ShapeDef, WaterDef,
    World,
};

use super::{DT, Level, assert_near, block};

/// Characters that run and jump at random in a closed room of rocks, crates, boulders and water. Checks that none
/// gets into a rock or a wall, and that the begins and ends of each pair alternate.
fn romp(mut world: World, seed: u8, steps: usize) -> Result<u64> {
    let (mut random, ground) = (TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]), world.ground());
    let corners = [[-12.0, 0.0], [12.0, 0.0], [12.0, 9.0], [-12.0, 9.0]];
    for side in 0..4 {
        world.create_shape(ground, Geometry::segment(corners[side], corners[(side + 1) % 4])?)?;
    }
    for _ in 0..14 {
        let rock = Geometry::polygon([(); 6].map(|()| [(); 2].map(|()| random.random_range(-1.2..1.2))))?;
        world.create_shape(
            ground,
            rock.translated([random.random_range(-11.0..11.0), random.random_range(-0.5..1.5)])?,
        )?;
    }
    let rocks: Vec<_> = world.shapes().map(|shape| shape.id()).collect();
    world.create_water(WaterDef::new(Aabb::new([4.0, 0.0], [12.0, 3.0])))?;
    for index in 0..40 {
        let body = world.create_body(BodyDef::dynamic().position([0.55 * f64::from(index) - 11.0, 7.0]))?;
        world.create_shape(
            body,
            if index % 2 == 0 { Geometry::circle(0.25)? } else { Geometry::rectangle(0.25, 0.25)? },
        )?;
    }
    for x in [-8.0, 0.0, 8.0] {
        let boulder = world.create_body(BodyDef::dynamic().position([x, 5.5]).velocity([9.0, 0.0]))?;
        world.create_shape(boulder, ShapeDef::new(Geometry::circle(0.8)?).density(500.0).restitution(0.8))?;
    }
    let mut begun = BTreeSet::new();
    let defs = (0..6).map(|index| CharacterDef::new([4.0 * f64::from(index) - 10.0, 4.0]));
    let ids = defs.map(|def| world.create_character(def)).collect::<Result<Vec<_>>>()?;
    for _ in 0..steps {
        let mut character = world.character_mut(ids[random.random_range(0..ids.len())])?;
        match random.random_range(0..12) {
            0..=2 => character.walk(random.random_range(-10.0..10.0))?,
            3 => character.jump(7.0)?,
            4 => character.set_velocity([(); 2].map(|()| random.random_range(-100.0..100.0)))?,
            _ => &mut character,
        };
        world.step(DT, 4)?;
        for event in world.events() {
            match event {
                Event::ContactBegin(a, b) => assert!(begun.insert([a, b]), "seed {seed}: {event:?}"),
                Event::ContactEnd(a, b) => assert!(begun.remove(&[a, b]), "seed {seed}: {event:?}"),
                _ => {}
            }
        }
        for character in world.characters() {
            let (shape, pose) = (world.shape(character.shape())?.geometry(), world.body(character.body())?.pose());
            assert!(pose.position.x.abs() < 12.0 && (-0.1..9.0).contains(&pose.position.y), "{pose:?}");
            for &rock in &rocks {
                assert!(world.shape(rock)?.distance(&shape, pose)? > -0.02, "seed {seed}: in {rock:?} at {pose:?}");
            }
        }
    }
    Ok(world.hash())
}

#[test]
fn characters_that_run_wild_never_get_into_anything_static() -> Result<()> {
    (0..6).try_for_each(|seed| romp(World::new(), seed, 600).map(drop))
}

#[test]
fn every_back_end_and_worker_count_gives_the_same_bits() -> Result<()> {
    let (expected, pool) =
        (romp(World::new(), 9, 200)?, Arc::new(Pool::builder().threads(2).oversubscribe(true).build()?));
    for &backend in Backend::ALL.iter().filter(|backend| backend.is_supported()) {
        let world = World::builder().backend(backend).workers(3).executor(pool.clone()).build()?;
        assert_eq!(romp(world, 9, 200)?, expected, "{backend}");
    }
    Ok(())
}

#[test]
fn its_body_can_be_teleported_disabled_or_made_dynamic() -> Result<()> {
    let mut level = Level::flat()?;
    let body = level.hero().body();
    level.walk(2.0, 10)?;
    level.world.body_mut(body)?.set_position([50.0, 5.0])?.set_enabled(false)?;
    level.run(10)?;
    level.assert_at([50.0, 5.0], 0.0);
    level.world.body_mut(body)?.set_enabled(true)?;
    level.run(30)?;
    level.assert_at([51.0, 3.75], 1e-3);
    level.world.body_mut(body)?.set_body_type(BodyType::Dynamic)?;
    level.run(600)?;
    assert_near(level.world.body(body)?.center_of_mass().y, 0.39, 0.01);
    Ok(())
}

#[test]
fn it_goes_with_its_body_or_its_shape_and_its_id_stays_dead() -> Result<()> {
    let mut world = World::new();
    let ids = [0.0, 2.0, 4.0, 6.0].map(|x| world.create_character(CharacterDef::new([x, 0.0])).unwrap());
    world.destroy_body(world.character(ids[0])?.body())?;
    world.destroy_shape(world.character(ids[1])?.shape())?;
    world.destroy_character(ids[2])?;
    let new = world.create_character(CharacterDef::new([9.0, 0.0]))?;
    let plain = world.create_shape(world.ground(), block([0.0, 0.0], [1.0, 1.0])?)?;
    for id in [ids[0], ids[1], ids[2], CharacterId::NULL, CharacterId::from_bits(plain.to_bits())] {
        assert!(world.character(id).is_err() && world.destroy_character(id).is_err());
    }
    assert_eq!(world.characters().map(|character| character.id()).collect::<Vec<_>>(), [new, ids[3]]);
    world.clear()?;
    assert_eq!(world.characters().count(), 0);
    Ok(())
}

#[test]
fn bad_input_is_refused_and_changes_nothing() -> Result<()> {
    let (mut level, def) = (Level::flat()?, CharacterDef::new([0.0, 0.0]));
    let hash = level.world.hash();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 3e38, -1e10] {
        let setters = [
            CharacterDef::radius,
            CharacterDef::height,
            CharacterDef::max_slope,
            CharacterDef::step_height,
            CharacterDef::snap_distance,
            CharacterDef::acceleration,
            CharacterDef::air_acceleration,
            CharacterDef::gravity_scale,
            CharacterDef::mass,
            CharacterDef::push_force,
        ];
        let defs =
            setters.map(|set| set(def, bad)).into_iter().chain([CharacterDef::new([bad.into(), 0.0]), def.height(0.7)]);
        defs.for_each(|def| assert!(level.world.create_character(def).is_err(), "{def:?}"));
        let (mut settings, mut hero) = (level.hero().settings(), level.steer());
        settings.mass = bad;
        assert!(hero.walk(bad).is_err() && hero.jump(bad).is_err() && hero.set_velocity([0.0, bad]).is_err());
        assert!(hero.set_settings(settings).is_err() && hero.set_size(bad, 1.0).is_err());
    }
    assert_eq!((level.world.hash(), level.world.counters().bodies), (hash, 1));
    Ok(())
}

#[test]
fn the_largest_values_stay_finite() -> Result<()> {
    for (mass, dt) in [(1e-9, 10.0), (1e-9, 1e-6), (1e15, 10.0), (1e15, 1e-6)] {
        let def = CharacterDef::new([0.0, 0.0]).mass(mass).push_force(1e20).acceleration(1e12).gravity_scale(1e4);
        let mut level = Level::new(def)?;
        level.world.set_gravity([1e5, -1e5])?;
        level.world.create_water(WaterDef::new(Aabb::new([-1e9; 2], [1e9, 0.1])).density(1e9).drag(1e4))?;
        level.body(BodyDef::dynamic(), block([-5.0, -1.0], [5.0, 0.0])?)?;
        level.body(BodyDef::dynamic(), block([0.4, 0.0], [0.5, 2.0])?)?;
        level.steer().walk(1e5)?;
        for _ in 0..20 {
            level.world.step(dt, 4)?;
            let state: Vec<_> = level.world.bodies().map(|body| (body.position(), body.velocity())).collect();
            assert!(
                state.iter().all(|(at, velocity)| (at.x + f64::from(velocity.y)).is_finite()),
                "{mass} {dt} {state:?}"
            );
            World::new().load(&level.world.snapshot())?;
        }
    }
    Ok(())
}

#[test]
fn a_snapshot_in_the_middle_of_a_jump_from_a_platform_has_the_same_future() -> Result<()> {
    let mut level = Level::new(CharacterDef::new([0.0, 0.0]))?;
    level.body(BodyDef::kinematic().velocity([3.0, 0.0]), block([-9.0, -0.1], [9.0, 0.0])?)?;
    level.walk(1.0, 10)?;
    level.steer().jump(4.0)?;
    level.run(10)?;
    let mut copy = Level { world: World::new(), id: level.id };
    copy.world.load(&level.world.snapshot())?;
    level.run(60)?;
    copy.run(60)?;
    assert!(copy.hero().ground().is_some() && copy.world.diff(&level.world).is_empty());
    copy.steer().walk(2.0)?;
    assert_ne!(copy.world.hash(), level.world.hash());
    Ok(())
}
