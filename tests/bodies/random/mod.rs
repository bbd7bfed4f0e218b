//! Random sequences of public calls, valid and not. `TALUX_SEEDS=first..last` runs other seeds than the usual.

mod calls;
mod dice;

use std::collections::BTreeSet;
use std::panic::catch_unwind;

use talux::{Backend, Event, QueryFilter, ShapeId, World};

use calls::Caller;
use dice::Dice;

/// What a user would know from the events alone.
#[derive(Default)]
struct Ledger {
    contacts: BTreeSet<[ShapeId; 2]>,
    overlaps: BTreeSet<[ShapeId; 2]>,
}

impl Ledger {
    fn follow(&mut self, world: &World) {
        for event in world.events() {
            let expected = match event {
                Event::ContactBegin(a, b) => self.contacts.insert([a, b]),
                Event::ContactEnd(a, b) => self.contacts.remove(&[a, b]),
                Event::SensorBegin(a, b) => self.overlaps.insert([a, b]),
                Event::SensorEnd(a, b) => self.overlaps.remove(&[a, b]),
                Event::Hit(hit) => hit.speed.is_finite() && hit.point.x.is_finite(),
                _ => true,
            };
            assert!(expected, "{event:?} is out of turn");
        }
        assert_eq!(self.contacts, world.contacts().map(|contact| contact.shapes()).collect());
        let sensors = world.shapes().filter(|shape| shape.is_sensor());
        let overlaps = sensors.flat_map(|sensor| sensor.sensor_overlaps().map(move |other| [sensor.id(), other]));
        assert_eq!(self.overlaps, overlaps.collect());
    }
}

fn assert_finite(world: &World) {
    for body in world.bodies() {
        let (pose, velocity) = (body.pose(), body.velocity());
        let motion = [velocity.x, velocity.y, body.angular_velocity()];
        assert!((pose.position.x + pose.position.y).is_finite(), "{:?} is at {pose:?}", body.id());
        assert!(motion.iter().all(|speed| speed.is_finite()), "{:?} moves at {motion:?}", body.id());
        let length = pose.rotation.cos * pose.rotation.cos + pose.rotation.sin * pose.rotation.sin;
        assert!((length - 1.0).abs() < 1e-3, "{:?} is at {pose:?}", body.id());
    }
    let forces = world.contact_columns().forces().chain(world.joint_columns().reaction_forces());
    forces.for_each(|force| assert!(force.x.is_finite() && force.y.is_finite(), "a force is {force:?}"));
}

/// The index must hold each enabled shape where it now is, and no other.
fn assert_indexed(world: &World) {
    let mut found = Vec::new();
    for shape in world.shapes() {
        // A shape that has left the world cannot be asked for.
        if world.overlap_box(shape.bounds(), QueryFilter::new().sensors(true), &mut found).is_ok() {
            assert_eq!(found.contains(&shape.id()), world.body(shape.body()).unwrap().is_enabled(), "{:?}", shape.id());
        }
    }
}

/// Plays a seed, and returns the hash and the events after each step.
///
/// A `restless` run is on the scalar back end and moves to a new world now and then, so a cache that an edit leaves
/// out of date makes it differ from the other.
fn play(seed: u64, wild: bool, restless: bool) -> Vec<(u64, Vec<Event>)> {
    let new_world =
        || World::builder().backend(if restless { Backend::Scalar } else { Backend::Auto }).build().unwrap();
    let mut world = new_world();
    let (mut caller, mut ledger, mut history) = (Caller::new(Dice::new(seed, wild)), Ledger::default(), Vec::new());
    for round in 0..120 {
        for _ in 0..if round % 30 == 0 { 12 } else { 0 } {
            let _ = caller.populate(&mut world);
        }
        for _ in 0..caller.dice.below(7) {
            let hash = world.hash();
            if let Err(error) = caller.edit(&mut world) {
                assert_eq!(world.hash(), hash, "a call was refused with \"{error}\", but changed the world");
            }
        }
        assert_finite(&world);
        if restless && round % 5 == 0 {
            let snapshot = std::mem::replace(&mut world, new_world()).snapshot();
            world.load(&snapshot).unwrap();
        }
        if !wild {
            assert_indexed(&world);
        }
        let (hash, dt, substeps) = (world.hash(), caller.dice.time_step(), caller.dice.pick(&[4, 4, 4, 4, 1, 2, 8, 0]));
        let stepped = if caller.dice.one_in(15) { world.stabilize(dt, substeps) } else { world.step(dt, substeps) };
        if stepped.is_ok() {
            assert_finite(&world);
            ledger.follow(&world);
            history.push((world.hash(), world.events().collect()));
        } else {
            assert_eq!(world.hash(), hash);
        }
    }
    world.clear().and_then(|()| world.step(0.01, 1)).unwrap();
    ledger.follow(&world);
    assert!(ledger.contacts.is_empty() && ledger.overlaps.is_empty());
    history
}

fn play_seeds(wild: bool) {
    let range = std::env::var("TALUX_SEEDS").unwrap_or_else(|_| "0..40".to_owned());
    let (first, last) = range.split_once("..").expect("TALUX_SEEDS is a range such as 0..1000");
    let seeds = first.parse::<u64>().unwrap()..last.parse().unwrap();
    let fails = |&seed: &u64| {
        let compare = || {
            for (step, (one, other)) in play(seed, wild, false).into_iter().zip(play(seed, wild, true)).enumerate() {
                assert_eq!(one, other, "the two runs differ in step {step}");
            }
        };
        catch_unwind(compare).inspect_err(|_| println!("That was seed {seed}.")).is_err()
    };
    assert_eq!(Vec::from_iter(seeds.filter(fails)), [], "these seeds fail");
}

#[test]
fn random_calls_keep_a_world_consistent() {
    play_seeds(false);
}

#[test]
fn random_calls_with_extreme_numbers_keep_a_world_finite() {
    play_seeds(true);
}
