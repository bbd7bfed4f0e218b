//! Going back, and the memory that it takes.

use talux::{BodyDef, BodyId, Geometry, Position, World};

use super::{PORTABLE, SCALAR};
use crate::view::message::Verdict;
use crate::view::timeline::{Limits, Pull, Timeline};
use crate::view::world::Viewable;

fn usual() -> Limits {
    Limits::for_world(0)
}

/// A ball that falls from the origin.
fn falling(limits: Limits) -> (Timeline<World>, BodyId) {
    let mut world = World::new();
    world.set_engine(SCALAR).unwrap();
    let ball = world.create_body(BodyDef::dynamic()).unwrap();
    world.create_shape(ball, Geometry::circle(0.5).unwrap()).unwrap();
    (Timeline::new(world, 1.0 / 60.0, 1, limits).unwrap(), ball)
}

/// The hash after each step.
fn advance(timeline: &mut Timeline<World>, steps: u64, pull: Option<Pull<Position>>) -> Vec<u64> {
    (0..steps).map(|_| timeline.advance(pull).map(|_| timeline.world.hash()).unwrap()).collect()
}

fn pull_aside(timeline: &Timeline<World>, ball: BodyId) -> Option<Pull<Position>> {
    Some(Pull { hold: (ball, timeline.world.body(ball).unwrap().position()), target: Position::new(3.0, 0.0) })
}

#[test]
fn a_drag_is_played_again_from_any_step_on_another_engine() {
    let (mut timeline, ball) = falling(usual());
    let mut hashes = advance(&mut timeline, 10, None);
    let pull = pull_aside(&timeline, ball);
    hashes.extend(advance(&mut timeline, 25, pull));
    hashes.extend(advance(&mut timeline, 15, None));
    assert!(timeline.world.body(ball).unwrap().position().x > 2.0 && timeline.world.counters().joints == 0);

    timeline.world.set_engine(PORTABLE).unwrap();
    // Before the drag, in the middle of it, and after it.
    for step in [0, 20, 40] {
        timeline.restore(step + 5).unwrap();
        assert_eq!(advance(&mut timeline, 50 - step, None), hashes[step as usize..]);
        assert_eq!(timeline.verdict, Some(Verdict::Same { steps: 50 - step as usize, first: SCALAR, again: PORTABLE }));
    }
}

#[test]
fn a_drag_in_the_past_starts_a_new_future() {
    let (mut timeline, ball) = falling(usual());
    advance(&mut timeline, 50, None);
    timeline.restore(0).unwrap();
    let pull = pull_aside(&timeline, ball);
    advance(&mut timeline, 5, pull);
    assert_eq!(timeline.reach(), 0..=5);
    let hashes = advance(&mut timeline, 40, None);
    timeline.restore(40).unwrap();
    assert_eq!((timeline.hash(), timeline.verdict), (hashes[34], None));
}

#[test]
fn a_step_that_comes_out_differently_is_reported_for_good() {
    let (mut timeline, ball) = falling(usual());
    advance(&mut timeline, 9, None);
    timeline.restore(0).unwrap();
    advance(&mut timeline, 3, None);
    timeline.world.body_mut(ball).unwrap().apply_impulse([1e-3, 0.0]).unwrap();
    advance(&mut timeline, 3, None);
    timeline.restore(0).unwrap();
    advance(&mut timeline, 3, None);
    assert_eq!(timeline.verdict, Some(Verdict::Different { step: 4, first: SCALAR, again: SCALAR }));
}

#[test]
fn a_long_run_keeps_within_its_memory_with_the_start_and_the_near_past_at_hand() {
    let world = &falling(usual()).0.world;
    let (before, _checkpoint, after) = (world.counters().bytes, world.checkpoint(), world.counters().bytes);
    let limits = Limits { bytes: 16 * (after - before), ..usual() };
    let (mut timeline, _) = falling(limits);
    advance(&mut timeline, 20, None);
    let early = timeline.world.counters().bytes;
    advance(&mut timeline, 1980, None);
    assert!(timeline.world.counters().bytes <= early + limits.bytes);
    assert_eq!(timeline.reach(), 0..=2000);
    assert!(timeline.steps_to(1999) < 60 && timeline.steps_to(1800) < 400, "{}", timeline.steps_to(1800));
}

#[test]
fn the_oldest_steps_are_forgotten_even_if_only_one_checkpoint_fits() {
    for bytes in [0, usual().bytes] {
        let (mut timeline, _) = falling(Limits { bytes, steps: 50 });
        let hashes = advance(&mut timeline, 175, None);
        let (first, last) = timeline.reach().into_inner();
        assert!((125..175).contains(&first) && last == 175);
        timeline.restore(0).unwrap();
        assert_eq!(advance(&mut timeline, last - first, None), hashes[first as usize..]);
    }
}
