use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use talux::*;

use crate::ledger::Ledger;
use crate::{DT, hashes, pour, run, scatter, tour};

/// A world of fixed size whose allocator must not be called again.
struct Fixed {
    world: World,
    ledger: Arc<Ledger>,
    calls: usize,
}

impl Fixed {
    fn new(builder: WorldBuilder, capacities: Capacities) -> Self {
        let ledger = Arc::<Ledger>::default();
        let world = builder.capacities(capacities).allocator(ledger.clone()).build().unwrap();
        Self { world, calls: ledger.calls.load(Relaxed), ledger }
    }

    #[track_caller]
    fn assert_no_growth(&self) {
        assert_eq!(self.ledger.calls.load(Relaxed), self.calls, "after step {}", self.world.steps());
    }
}

fn three_workers() -> WorldBuilder {
    let pool = Pool::builder().threads(2).oversubscribe(true).build().unwrap();
    World::builder().workers(3).executor(Arc::new(pool))
}

fn tour_capacities(contacts: u32) -> Capacities {
    Capacities::new(150, 200, contacts).joints(60).waters(40).characters(2).particles(500)
}

#[test]
fn with_room_enough_a_fixed_world_never_allocates_and_does_what_a_growing_one_does() {
    let (mut fixed, mut growing) = (Fixed::new(World::builder(), tour_capacities(400)), World::new());
    for world in [&mut fixed.world, &mut growing] {
        tour::build(world).and_then(|()| pour(world)).unwrap();
    }
    for _ in 0..300 {
        tour::advance(&mut fixed.world).and(tour::advance(&mut growing)).unwrap();
        assert_eq!(hashes(&fixed.world), hashes(&growing));
        assert!(fixed.world.events().eq(growing.events()));
        fixed.assert_no_growth();
    }
    assert_eq!(fixed.world.counters().dropped_contacts, 0);
}

#[test]
fn a_full_pool_refuses_creation_and_changes_nothing() {
    let mut fixed =
        Fixed::new(World::builder(), Capacities::new(3, 3, 0).joints(1).waters(1).characters(1).particles(4));
    let (world, circle) = (&mut fixed.world, Geometry::circle(0.5).unwrap());
    let (water, hero) = (WaterDef::new(Aabb::new([0.0, 0.0], [1.0, 1.0])), CharacterDef::new([9.0, 0.0]));
    assert_eq!(scatter(world, circle, [[0.0; 2]; 4]), Err(Error::Full("bodies")));
    let bodies = scatter(world, circle, [[0.0; 2]; 2]).unwrap();
    let hinge = JointDef::revolute(bodies[0], bodies[1], [0.0; 2]);
    world.create_joint(hinge).and(world.create_water(water)).and(world.create_character(hero)).unwrap();
    world.create_particle([0.0, 9.0], ParticleDef::water()).unwrap();
    let (before, mut settings) = (world.snapshot(), world.settings());
    settings.solver_iterations = 16;
    let refusals = [
        ("bodies", world.create_body(BodyDef::dynamic()).err()),
        ("shapes", world.create_shape(bodies[0], circle).err()),
        ("shapes", world.create_chain(bodies[0], &ChainDef::open([[0.0, 0.0], [1.0, 0.0]])).err()),
        ("joints", world.create_joint(hinge).err()),
        ("volumes of water", world.create_water(water).err()),
        ("characters", world.create_character(hero).err()),
        (
            "particles",
            world.fill_particles(Geometry::rectangle(0.1, 0.1).unwrap(), Pose::default(), ParticleDef::water()).err(),
        ),
        ("iterations", world.set_settings(settings).err()),
    ];
    refusals.into_iter().for_each(|(what, error)| assert_eq!(error, Some(Error::Full(what))));
    assert!(world.snapshot() == before);

    world.destroy_body(bodies[0]).and_then(|()| scatter(world, circle, [[0.0; 2]])).unwrap();
    run(world, 2);
    fixed.assert_no_growth();
}

#[test]
fn contacts_past_the_budget_are_those_of_the_greatest_slots_and_are_counted() {
    // 10 circles' pairs fit in the list of candidates, and 100 circles' do not.
    for (count, builder) in [(10, World::builder()), (100, World::builder()), (100, three_workers())] {
        let mut fixed = Fixed::new(builder, Capacities::new(count, count, 12));
        let places = (0..count).map(|index| [0.001 * f64::from(index * 37 % count), 0.0]);
        scatter(&mut fixed.world, Geometry::circle(0.5).unwrap(), places).unwrap();
        run(&mut fixed.world, 1);

        let slots = |contact: Contact<'_>| contact.shapes().map(ShapeId::slot);
        let mut kept: Vec<_> = fixed.world.contacts().map(slots).map(|[a, b]| [a.min(b), a.max(b)]).collect();
        kept.sort_unstable();
        let all = (0..count).flat_map(|low| (low + 1..count).map(move |high| [low, high]));
        assert!(kept.into_iter().eq(all.clone().take(12)));
        assert_eq!(fixed.world.counters().dropped_contacts, all.count() - 12);
        run(&mut fixed.world, 30);
        fixed.assert_no_growth();
    }
}

#[test]
fn particles_fall_asleep_and_wake_without_allocating() {
    let mut fixed = Fixed::new(World::builder(), Capacities::new(4, 8, 8).particles(60));
    let world = &mut fixed.world;
    let corners = [[-0.5, 2.0], [-0.5, 0.0], [0.5, 0.0], [0.5, 2.0]];
    for side in corners.windows(2) {
        world.create_shape(world.ground(), Geometry::segment(side[0], side[1]).unwrap()).unwrap();
    }
    world
        .fill_particles(Geometry::rectangle(0.5, 0.3).unwrap(), Pose::new([0.0, 0.3], 0.0), ParticleDef::water())
        .unwrap();
    for x in [-0.25, 0.25] {
        scatter(world, Geometry::circle(0.15).unwrap(), [[x, 1.2]]).unwrap();
        run(world, 25);
        assert!(world.particles().all(|particle| particle.is_awake()));
        run(world, 900);
        assert!(world.particles().all(|particle| !particle.is_awake()));
    }
    fixed.assert_no_growth();
}

#[test]
fn more_candidates_than_there_is_room_for_change_no_result() {
    // Slanted rods side by side: all their boxes overlap, and each rod touches only its neighbours.
    let rod = Geometry::capsule([-20.0, -20.0], [20.0, 20.0], 0.05).unwrap();
    let (mut fixed, mut growing) = (Fixed::new(three_workers(), Capacities::new(100, 101, 500)), World::new());
    for world in [&mut fixed.world, &mut growing] {
        world.create_shape(world.ground(), Geometry::segment([-90.0, -20.1], [90.0, -20.1]).unwrap()).unwrap();
        scatter(world, rod, (0..100).map(|index| [0.15 * f64::from(index), 0.0])).unwrap();
        run(world, 40);
    }
    assert!(growing.counters().candidate_pairs > 4000 && growing.counters().contacts >= 100);
    assert_eq!(fixed.world.counters().dropped_contacts, 0);
    assert_eq!(hashes(&fixed.world), hashes(&growing));
    fixed.assert_no_growth();
}

#[test]
fn a_world_over_its_budget_goes_on_with_the_same_bits_wherever_it_is_loaded() {
    let capacities = tour_capacities(30);
    let mut fixed = Fixed::new(World::builder(), capacities);
    tour::build(&mut fixed.world).unwrap();
    (0..50).for_each(|_| tour::advance(&mut fixed.world).unwrap());
    let (mut twin, mut growing) = (Fixed::new(three_workers(), capacities), World::new());
    twin.world.load(&fixed.world.snapshot()).and(growing.load(&fixed.world.snapshot())).unwrap();
    twin.calls = twin.ledger.calls.load(Relaxed);
    assert_eq!(growing.capacities(), Some(capacities));
    for _ in 0..150 {
        [&mut fixed.world, &mut twin.world, &mut growing].into_iter().try_for_each(tour::advance).unwrap();
        assert_eq!([twin.world.hash(), growing.hash()], [fixed.world.hash(); 2]);
        let counters = growing.counters();
        assert!(counters.contacts + counters.sensor_overlaps <= 30);
    }
    assert!(growing.counters().dropped_contacts > 100);
    fixed.assert_no_growth();
    twin.assert_no_growth();
}

#[test]
fn a_fixed_world_takes_only_states_of_its_own_capacities_and_restores_without_allocating() {
    let mut fixed = Fixed::new(World::builder(), tour_capacities(400));
    assert!(matches!(fixed.world.load(&World::new().snapshot()), Err(Error::Invalid(_))));
    assert!(matches!(fixed.world.restore(&World::new().checkpoint().unwrap()), Err(Error::Invalid(_))));
    let (empty, hash) = (fixed.world.checkpoint().unwrap(), fixed.world.hash());
    fixed.calls = fixed.ledger.calls.load(Relaxed);
    for _ in 0..2 {
        tour::build(&mut fixed.world).unwrap();
        run(&mut fixed.world, 10);
        fixed.world.restore(&empty).unwrap();
    }
    assert_eq!(fixed.world.hash(), hash);
    fixed.assert_no_growth();
}

#[test]
fn endless_edits_between_two_steps_do_not_grow_it() {
    let mut fixed = Fixed::new(World::builder(), Capacities::new(40, 40, 0));
    let world = &mut fixed.world;
    let body = scatter(world, Geometry::circle(0.5).unwrap(), [[0.0; 2]]).unwrap()[0];
    for _ in 0..1000 {
        world.body_mut(body).unwrap().apply_force([1.0, 0.0]).unwrap().clear_forces().unwrap();
    }
    for _ in 0..3 {
        let doze = |_| world.body_mut(body)?.sleep()?.wake().map(drop);
        assert_eq!((0..1000).try_for_each(doze), Err(Error::Full("events between two steps")));
        world.step(DT, 4).unwrap();
    }
    fixed.assert_no_growth();
}

#[test]
fn a_hub_of_crowded_joints_fits_at_the_most_iterations() {
    let mut fixed = Fixed::new(World::builder(), Capacities::new(101, 101, 0).joints(100));
    let (world, mut settings) = (&mut fixed.world, Settings::default());
    (settings.solver_iterations, settings.relax_iterations) = (8, 8);
    world.set_settings(settings).unwrap();
    let bodies = scatter(world, Geometry::circle(0.4).unwrap(), (0..101).map(|index| [index.into(), 0.0])).unwrap();
    for &body in &bodies[1..] {
        world.create_joint(JointDef::wheel(bodies[0], body, [0.0, 0.0], [0.0, 1.0])).unwrap();
    }
    run(world, 2);
    fixed.assert_no_growth();
}
