//! Calm particles sleep, with the bodies in them, until something disturbs them.

use std::sync::Arc;

use talux::{Aabb, Backend, BodyType, Event, Filter, JointDef, Part, ParticleSettings, Pool, ShapeId, WorldBuilder};

use super::*;

fn awake(world: &World) -> usize {
    world.particles().filter(|particle| particle.is_awake()).count()
}

fn is_awake(world: &World, body: BodyId) -> bool {
    world.body(body).unwrap().is_awake()
}

/// Steps until every one of `ids` sleeps.
#[track_caller]
fn run_to_sleep(world: &mut World, ids: &[ParticleId], seconds: u32) {
    for _ in 0..60 * seconds {
        run(world, DT);
        if ids.iter().all(|&id| !world.particle(id).unwrap().is_awake()) {
            return;
        }
    }
    panic!("still awake after {seconds} s, at up to {} m/s", top_speed(world));
}

/// A raft on water 0.8 m deep, in a basin from `left` to 1.6 m beyond.
struct Pond {
    water: Vec<ParticleId>,
    raft: BodyId,
    floor: ShapeId,
}

fn pond(world: &mut World, left: f32) -> Pond {
    let floor = Geometry::segment([left, 0.0], [left + 1.6, 0.0]).unwrap();
    let floor = world.create_shape(world.ground(), floor).unwrap();
    [left, left + 1.6].into_iter().for_each(|x| wall(world, [x, 0.0], [x, 4.0]));
    let left = f64::from(left);
    let water = pour(world, [left, 0.0], [left + 1.6, 0.8], ParticleDef::water());
    let raft = add_box(world, BodyDef::dynamic().position([left + 0.6, 1.0]), [0.3, 0.12], 0.4);
    Pond { water, raft, floor }
}

fn sleeping_pond() -> (World, Pond) {
    let mut world = World::new();
    let pond = pond(&mut world, 0.0);
    run_to_sleep(&mut world, &pond.water, 12);
    (world, pond)
}

#[test]
fn stirred_water_calms_and_sleeps_level_with_what_floats_and_lies_in_it() {
    for (width, depth) in [(2.0, 0.6), (4.0, 1.2), (2.0, 2.5)] {
        let mut world = tank(width as f32);
        let water = pour(&mut world, [0.0, 0.0], [width, depth], ParticleDef::water().velocity([0.4, 0.0]));
        let raft = add_box(&mut world, BodyDef::dynamic().position([0.6, depth + 0.3]), [0.4, 0.15], 0.6);
        let stone = add_box(&mut world, BodyDef::dynamic().position([width - 0.5, depth + 0.3]), [0.15, 0.15], 3.0);
        run_to_sleep(&mut world, &water, 25);
        assert_eq!(world.events().filter(|event| matches!(event, Event::Sleep(_))).count(), 2);
        let level = depth + (0.6 * 0.24 + 0.09) / width;
        assert_near("the raft's height", world.body(raft).unwrap().position().y, level - 0.03, 0.04 + 0.02 * depth);

        let before = world.hash_of(Part::Particles);
        run(&mut world, 1.0);
        assert_eq!((world.hash_of(Part::Particles), top_speed(&world)), (before, 0.0));
        assert!(!is_awake(&world, raft) && !is_awake(&world, stone));
    }
}

#[test]
fn sand_and_jelly_sleep_too() {
    let mut world = tank(6.0);
    pour(&mut world, [0.0, 0.0], [1.0, 0.8], ParticleDef::sand());
    let (lump, pose) = block([4.0, 0.1], [4.8, 0.7]);
    world.fill_jelly(lump, pose, ParticleDef::water().friction(0.6), 0.4).unwrap();
    let all = world.particle_ids().to_vec();
    run_to_sleep(&mut world, &all, 10);
}

#[test]
fn whatever_disturbs_a_pool_wakes_it_and_its_raft() {
    type Disturb = fn(&mut World, &Pond) -> talux::Result<()>;
    let disturbances: [(&str, Disturb); 11] = [
        ("gravity", |world, _| world.set_gravity([1.0, -10.0])),
        ("stiffness", |world, _| world.set_particle_settings(ParticleSettings::default().sound_speed(20.0))),
        ("no floor", |world, pond| world.destroy_shape(pond.floor)),
        ("a filter", |world, pond| world.shape_mut(pond.floor)?.set_filter(Filter::default().mask(0)).map(drop)),
        ("a new wall", |world, _| world.create_shape(world.ground(), Geometry::circle(0.3)?).map(drop)),
        ("a push", |world, pond| world.body_mut(pond.raft)?.apply_impulse([0.0, -0.05]).map(drop)),
        ("a drain", |world, _| world.destroy_particles_in(Aabb::new([1.2, 0.0], [1.6, 0.3])).map(drop)),
        ("a kick", |world, pond| world.set_particle_velocity(pond.water[0], [1.0, 0.0]).map(drop)),
        ("a move", |world, pond| world.set_particle_position(pond.water[0], [9.0, 9.0]).map(drop)),
        ("a drop", |world, _| world.create_particle([1.3, 1.6], ParticleDef::water().velocity([0.0, -60.0])).map(drop)),
        ("a shot", |world, _| {
            add_box(world, BodyDef::dynamic().position([1.3, 2.0]).velocity([0.0, -80.0]), [0.1, 0.1], 1.0);
            Ok(())
        }),
    ];
    let (mut world, pond) = sleeping_pond();
    let asleep = world.checkpoint().unwrap();
    for (what, disturb) in disturbances {
        world.restore(&asleep).unwrap();
        disturb(&mut world, &pond).unwrap();
        let mut loaded = World::new();
        loaded.load(&world.snapshot()).unwrap();
        [&mut world, &mut loaded].into_iter().for_each(|world| run(world, DT));
        assert_eq!(awake(&world), world.particle_ids().len(), "{what}");
        assert!(is_awake(&world, pond.raft), "{what}");
        assert_eq!(loaded.hash(), world.hash(), "{what}");
    }
}

#[test]
fn water_closes_over_a_raft_that_is_taken_away() {
    for destroy in [false, true] {
        let (mut world, pond) = sleeping_pond();
        if destroy {
            world.destroy_body(pond.raft).unwrap();
        } else {
            let mut raft = world.body_mut(pond.raft).unwrap();
            raft.set_velocity([0.0, 1.0]).unwrap();
            raft.set_pose(Pose::new([50.0, 0.0], 0.0)).unwrap();
        }
        assert_eq!(awake(&world), pond.water.len());
        run_to_sleep(&mut world, &pond.water, 10);
        assert_near("the level", surface(&world, 0.0, 1.6), 0.8, 0.3 * SPACING);
    }
}

#[test]
fn a_pool_sleeps_through_what_does_not_concern_it() {
    let mut world = World::new();
    let (quiet, busy) = (pond(&mut world, 0.0), pond(&mut world, 3.0));
    add_box(
        &mut world,
        BodyDef::new(BodyType::Kinematic).position([4.2, 0.4]).angular_velocity(3.0),
        [0.25, 0.02],
        1.0,
    );
    world.create_particle([-5.0, 0.0], ParticleDef::water()).unwrap();
    run_to_sleep(&mut world, &quiet.water, 12);

    let (before, sensor) = (centroid(&world, &quiet.water), ShapeDef::new(Geometry::circle(0.5).unwrap()).sensor(true));
    world.create_shape(world.ground(), sensor).unwrap();
    world.set_gravity([0.0, -10.0]).unwrap();
    world.set_particle_velocity(quiet.water[0], [0.0, 0.0]).unwrap();
    world.destroy_particle(busy.water[0]).unwrap();
    for _ in 0..120 {
        run(&mut world, DT);
        assert_eq!((is_awake(&world, quiet.raft), is_awake(&world, busy.raft)), (false, true));
    }
    assert_eq!((centroid(&world, &quiet.water), awake(&world)), (before, busy.water.len()));
}

#[test]
fn a_woken_pool_goes_on_without_a_jolt() {
    let mut world = tank(4.0);
    let bucket = world.create_body(BodyDef::dynamic().position([2.0, 0.02])).unwrap();
    for (from, to) in [([-0.5, 0.0], [0.5, 0.0]), ([-0.5, 0.0], [-0.5, 1.5]), ([0.5, 0.0], [0.5, 1.5])] {
        world.create_shape(bucket, Geometry::capsule(from, to, 0.02).unwrap()).unwrap();
    }
    let water = pour(&mut world, [1.55, 0.05], [2.45, 0.95], ParticleDef::water());
    // This one falls for ever, so the particles are never all asleep.
    world.create_particle([-5.0, 0.0], ParticleDef::water()).unwrap();
    run_to_sleep(&mut world, &water, 15);
    run(&mut world, 0.5);
    world.set_particle_velocity(water[0], [1e-3, 0.0]).unwrap();
    for _ in 0..30 {
        run(&mut world, DT);
        let speeds = water.iter().map(|&id| f64::from(world.particle(id).unwrap().velocity().length()));
        assert_within("the mean speed", mean(speeds), 1e-9..=0.03);
    }
}

#[test]
fn what_is_driven_or_must_not_sleep_keeps_the_water_awake() {
    type Drive = fn(&mut World, &Pond) -> talux::Result<()>;
    let drives: [(&str, Drive); 5] = [
        ("sleep is off", |world, _| {
            let mut settings = world.settings();
            settings.sleep = false;
            world.set_settings(settings)
        }),
        ("a slow piston", |world, _| {
            add_box(
                world,
                BodyDef::new(BodyType::Kinematic).position([1.7, 0.5]).velocity([-0.005, 0.0]),
                [0.1, 1.0],
                1.0,
            );
            Ok(())
        }),
        ("a slow belt", |world, _| {
            let belt = ShapeDef::new(Geometry::segment([0.0, 0.0], [1.6, 0.0])?).conveyor_speed(0.01);
            world.create_shape(world.ground(), belt).map(drop)
        }),
        ("a mooring to a sleepless body", |world, pond| {
            let def = BodyDef::dynamic().position([0.6, 9.0]).gravity_scale(0.0).can_sleep(false);
            let balloon = add_box(world, def, [0.01, 0.01], 1.0);
            world.create_joint(JointDef::revolute(pond.raft, balloon, [0.6, 9.0])).map(drop)
        }),
        ("a lifetime", |world, _| world.create_particle([1.4, 0.9], ParticleDef::water().lifetime(99.0)).map(drop)),
    ];
    for (what, drive) in drives {
        let mut world = World::new();
        let pond = pond(&mut world, 0.0);
        drive(&mut world, &pond).unwrap();
        for _ in 0..420 {
            run(&mut world, DT);
            assert!(awake(&world) == world.particle_ids().len() && is_awake(&world, pond.raft), "{what}");
        }
    }
}

#[test]
fn a_particle_that_drifts_or_falls_slowly_does_not_stop() {
    for (gravity, speed) in [(0.0, -0.005), (-0.01, 0.0)] {
        let mut world = World::builder().gravity([0.0, gravity]).build().unwrap();
        world.create_particle([0.0, 0.0], ParticleDef::water().velocity([0.0, speed])).unwrap();
        run(&mut world, 4.0);
        assert_near("the fall", world.particle_positions()[0].y, f64::from(4.0 * speed + 8.0 * gravity), 1e-3);
    }
}

#[test]
fn sleep_and_waking_give_the_same_bits_everywhere_and_across_a_save() {
    let story = |builder: WorldBuilder, reload: bool| {
        let mut world = builder.build().unwrap();
        let ponds = [0.0, 3.0].map(|left| pond(&mut world, left));
        let mut hashes = Vec::new();
        for round in 0..2 {
            run_to_sleep(&mut world, &[&ponds[0].water[..], &ponds[1].water[..]].concat(), 12);
            world.create_particle([1.3, 1.2], ParticleDef::water()).unwrap();
            for _ in 0..20 + round {
                if reload {
                    world.load(&world.snapshot()).unwrap();
                }
                run(&mut world, DT);
                hashes.push(world.hash());
            }
            assert_eq!(ponds.each_ref().map(|pond| is_awake(&world, pond.raft)), [true, false]);
        }
        hashes
    };
    let pool = Arc::new(Pool::builder().threads(2).oversubscribe(true).build().unwrap());
    let expected = story(World::builder().backend(Backend::Scalar), false);
    assert_eq!(story(World::builder(), true), expected);
    assert_eq!(story(World::builder().executor(pool).workers(3), false), expected);
}
