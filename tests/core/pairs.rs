//! Pair finding against brute force.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use talux::{BodyDef, BodyId, BodyType, Event, Position, Settings, ShapeId, World};

use crate::rig::*;

/// Pairs this near the contact margin may go either way: a kept manifold is allowed to drift by so much.
const DOUBT: f32 = 0.011;

#[derive(Clone, Copy, Debug)]
struct Disc {
    kind: BodyType,
    place: [f64; 2],
    velocity: [f32; 2],
    radius: f32,
}

/// Discs of sizes 100 to 1, in two clusters 50 km apart.
fn discs() -> impl Strategy<Value = Disc> {
    let kind = prop_oneof![8 => Just(BodyType::Dynamic), 1 => Just(BodyType::Static), 1 => Just(BodyType::Kinematic)];
    let radius = prop_oneof![20 => 0.03_f32..0.5, 1 => 0.5_f32..3.0];
    let (place, velocity) = ([-10.0..10.0, -10.0..10.0], [-1.0_f32..1.0, -1.0_f32..1.0]);
    (kind, place, any::<bool>(), velocity, radius).prop_map(|(kind, [x, y], far, velocity, radius)| Disc {
        kind,
        place: [if far { x + 5e4 } else { x }, y],
        velocity,
        radius,
    })
}

fn ordered(a: ShapeId, b: ShapeId) -> [u64; 2] {
    [a.to_bits().min(b.to_bits()), a.to_bits().max(b.to_bits())]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// Slow worlds reuse their candidates for many steps, and fast ones are sorted again.
    #[test]
    fn exactly_the_pairs_within_the_margin_are_in_contact(
        discs in prop::collection::vec(discs(), 300..600),
        pace in prop_oneof![Just(0.05_f32), Just(1.0), Just(8.0)],
        overlaps_stay in any::<bool>(),
    ) {
        let mut settings = Settings::default();
        (settings.gravity, settings.continuous) = ([0.0, 0.0].into(), false);
        settings.push_speed = if overlaps_stay { 0.0 } else { 3.0 };
        let mut world = World::builder().settings(settings).build().unwrap();
        let (mut live, mut touching) = (Vec::<(Disc, BodyId, ShapeId)>::new(), BTreeSet::new());
        let (first, later) = discs.split_at(discs.len() - 50);
        for step in 0..50 {
            for &next in if step == 0 { first } else { &later[step..=step] } {
                let def = BodyDef::new(next.kind).position(next.place).velocity(next.velocity.map(|v| v * pace));
                if step % 5 == 0 {
                    let body = world.create_body(def.can_sleep(false)).unwrap();
                    live.push((next, body, world.create_shape(body, disc(next.radius)).unwrap()));
                }
            }
            if step % 7 == 6 {
                world.destroy_body(live.swap_remove(step).1).unwrap();
            }
            // Contacts are found at the start of a step.
            let places: Vec<Position> = live.iter().map(|&(_, body, _)| world.body(body).unwrap().position()).collect();
            run(&mut world, 1);
            for event in world.events() {
                match event {
                    Event::ContactBegin(a, b) => prop_assert!(touching.insert(ordered(a, b))),
                    Event::ContactEnd(a, b) => prop_assert!(touching.remove(&ordered(a, b))),
                    _ => {}
                }
            }
            let mut seen = 0;
            for (i, (one, _, a)) in live.iter().enumerate() {
                for (j, (other, _, b)) in live[..i].iter().enumerate() {
                    let beyond = (places[i] - places[j]).length() - one.radius - other.radius - Settings::CONTACT_MARGIN;
                    if beyond > DOUBT {
                        continue;
                    }
                    let found = touching.contains(&ordered(*a, *b));
                    seen += usize::from(found);
                    if one.kind != BodyType::Dynamic && other.kind != BodyType::Dynamic {
                        prop_assert!(!found, "{one:?} and {other:?} cannot push each other");
                    } else if beyond < -1e-4 {
                        prop_assert!(found, "step {step} missed {one:?} and {other:?}");
                    }
                }
            }
            prop_assert_eq!(seen, touching.len(), "step {} has contacts between shapes that are apart", step);
        }
    }
}
