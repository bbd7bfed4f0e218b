//! What holds whatever a character does.

use super::*;
use crate::dice::Dice;

/// A bowl of triangles with rocks, crates, a paddle and four characters in it.
fn playground(builder: WorldBuilder, dice: &mut Dice) -> World {
    let mut world = builder.build().unwrap();
    add(&mut world, BodyDef::fixed(), terrain(12, |x, z| 0.001 * (x * x + z * z) * (x * x + z * z) - 1.0));
    for index in 0..30 {
        let (place, turn) = (dice.vector::<3, Vec3>() * 1.5, Rotation::from_axis_angle(dice.vector::<3, Vec3>(), 1.0));
        let shape = [slab(0.7, 0.2, 0.5), ball(0.4), Geometry::cone(Vec3::ZERO, Vec3::Y, 0.5).unwrap().into()];
        let body = if index % 2 == 0 { BodyDef::fixed() } else { BodyDef::dynamic() };
        let body = body.position([place.x, (index % 2) as f32 - 0.6, place.z].map(f64::from)).rotation(turn);
        add(&mut world, body, shape[index % 3].clone().density(dice.between(0.5, 30.0)));
    }
    add(&mut world, BodyDef::kinematic().angular_velocity(Vec3::Y), slab(2.0, 0.5, 0.1));
    for x in [-3.0, -1.0, 1.0, 3.0] {
        world.create_character(CharacterDef::new([x, 2.5, 1.0])).unwrap();
    }
    world
}

fn romp(world: &mut World, dice: &mut Dice) {
    let id = dice.pick(world.characters().map(|character| character.id())).unwrap();
    let mut character = world.character_mut(id).unwrap();
    match dice.below(12) {
        0 if character.get().ground().is_some() => _ = character.jump(dice.between(0.0, 7.0)).unwrap(),
        1 => _ = character.walk(dice.vector::<3, Vec3>() * 2.5).unwrap(),
        _ => {}
    }
    run(world, 1);
}

#[test]
fn characters_that_run_wild_never_get_into_anything_static() {
    for seed in 0..3 {
        let (mut dice, mut found) = (Dice(seed), Vec::new());
        let mut world = playground(World::builder(), &mut dice);
        for step in 0..500 {
            romp(&mut world, &mut dice);
            for character in world.characters() {
                let (shape, body) = (world.shape(character.shape()).unwrap(), world.body(character.body()).unwrap());
                let fixed = QueryFilter::new().dynamic(false).kinematic(false);
                world.overlap_shape(shape.geometry(), body.pose(), fixed, &mut found).unwrap();
                assert!(found.is_empty() && body.position().y > -1.01, "{seed} {step} {:?}", body.position());
            }
        }
    }
}

#[test]
fn a_snapshot_a_checkpoint_and_a_journal_have_the_same_future_on_any_workers() {
    let mut dice = Dice(7);
    let mut world = playground(World::builder(), &mut dice);
    world.start_recording(talux::Recording::default()).unwrap();
    for _ in 0..10 {
        let (mut other, checkpoint, seed) =
            (World::builder().workers(3).build().unwrap(), world.checkpoint().unwrap(), dice.next());
        other.load(&world.snapshot()).unwrap();
        let future = |world: &mut World| {
            let mut dice = Dice(seed);
            [(); 20].map(|()| {
                romp(world, &mut dice);
                world.hash()
            })
        };
        let hashes = future(&mut world);
        assert_eq!(future(&mut other), hashes);
        world.restore(&checkpoint).unwrap();
        assert_eq!(future(&mut world), hashes);
    }
    let journal = Journal::from_bytes(world.stop_recording().unwrap()).unwrap();
    let mut replay = Replay::new(journal, World::new()).unwrap();
    while replay.step().unwrap() {}
    assert_eq!(replay.world().hash(), world.hash());
}

#[test]
fn in_centimetres_it_does_what_it_does_in_metres() {
    let [metres, centimetres] = [1.0, 100.0].map(|unit| {
        let mut world = World::builder().length_unit(unit).build().unwrap();
        let scaled = |low: [f32; 3], high: [f32; 3]| block(low.map(|it| it * unit), high.map(|it| it * unit));
        add(&mut world, BodyDef::fixed(), scaled([-9.0, -1.0, -9.0], [20.0, 0.0, 9.0]));
        add(&mut world, BodyDef::fixed(), scaled([1.0, 0.0, -9.0], [2.0, 0.3, 9.0]));
        add(&mut world, BodyDef::dynamic().fixed_rotation(true), scaled([4.0, 0.0, -2.0], [5.0, 1.0, 2.0]));
        let mut level = Level { id: world.create_character(CharacterDef::new(Position::ORIGIN)).unwrap(), world };
        level.walk_on_the_ground([3.0 * unit, 0.0, 0.0], 150);
        level.at() * (1.0 / unit)
    });
    assert!(metres.x > 4.0);
    assert_close(centimetres, metres, 0.05);
}

#[test]
fn it_is_suspended_while_its_body_cannot_walk_and_goes_with_its_shape() {
    let mut level = Level::flat();
    let (body, shape) = (level.hero().body(), level.hero().shape());
    level.world.body_mut(body).unwrap().set_enabled(false).unwrap();
    level.walk(Vec3::X, 10);
    assert_eq!(level.at(), Vec3::ZERO);
    level.world.body_mut(body).unwrap().set_enabled(true).unwrap();
    level.run(60);
    assert_close(level.at(), Vec3::X, 1e-3);
    level.world.shape_mut(shape).unwrap().set_geometry(terrain(1, |_, _| 1.0)).unwrap();
    level.steer().set_up(Vec3::Z).unwrap();
    level.run(2);
    level.world.destroy_shape(shape).unwrap();
    assert!(level.world.character(level.id).is_err() && level.world.counters().characters == 0);
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let mut level = Level::flat();
    let (hash, def) = (level.world.hash(), CharacterDef::new(Position::ORIGIN));
    for bad in [f32::NAN, f32::INFINITY, -3e38] {
        let (vector, far) = (Vec3::new(0.0, 0.0, bad), CharacterDef::new([0.0, 0.0, f64::from(bad)]));
        for def in [
            far,
            def.radius(bad),
            def.height(bad),
            def.mass(bad),
            def.max_slope(bad),
            def.up(vector),
            def.up(Vec3::ZERO),
        ] {
            assert!(level.world.create_character(def).is_err());
        }
        let mut hero = level.steer();
        assert!(hero.walk(vector).is_err() && hero.jump(bad).is_err() && hero.set_velocity(vector).is_err());
        assert!(hero.set_up(vector).is_err() && hero.set_size(bad, 1.0).is_err());
    }
    assert_eq!(level.world.hash(), hash);
}

#[test]
fn the_largest_values_stay_finite() {
    let def = CharacterDef::new([0.0, 1.0, 0.0]).mass(1e15).push_force(1e20).acceleration(1e12).gravity_scale(1e4);
    let mut level = Level::new(def);
    add_floor(&mut level.world, 0.5);
    let crates = [0.0, 1.0].map(|x| add(&mut level.world, at(x, 0.5 + x, 0.0), cube().density(1e-9)));
    level.walk([1e3, 0.0, 1e3], 30);
    assert!(level.at().length().is_finite());
    assert!(crates.iter().all(|&body| position(&level.world, body).length().is_finite()));
}
