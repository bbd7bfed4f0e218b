//! Takes a batch and the same worlds alone through the same random calls.

use crate::dice::Dice;

/// A number from `-most` to `most`.
pub fn within(dice: &mut Dice, most: f32) -> f32 {
    most * (dice.below(2001) as f32 / 1000.0 - 1.0)
}

/// Defines the tests, for a dimension that has `world(seed, style)`, `STYLES`, `vector`, `spot` and `change_kind` in scope.
macro_rules! lockstep_tests {
    () => {
        /// Acts on a member or on a world, and describes what can be seen of it.
        macro_rules! play {
            ($it:expr, $ids:expr, $seed:expr) => {{
                let (mut dice, (bodies, joints)) = (Dice::new($seed, false), $ids);
                let mut seen = format!("{} {:?}", $it.steps(), $it.events_with_identities().collect::<Vec<_>>());
                let (body, joint) = (bodies[dice.below(bodies.len())], joints[dice.below(joints.len())]);
                let outcome = match dice.below(160) {
                    0 => $it.body_mut(body).and_then(|mut it| it.apply_impulse(vector(&mut dice, 3.0)).map(drop)),
                    1 => $it.body_mut(body).and_then(|mut it| it.apply_force(vector(&mut dice, 50.0)).map(drop)),
                    2 => $it.body_mut(body).and_then(|mut it| it.set_velocity(vector(&mut dice, 40.0)).map(drop)),
                    3 => $it.body_mut(body).and_then(|mut it| it.set_position(spot(&mut dice)).map(drop)),
                    4 => $it.body_mut(body).and_then(|mut it| it.sleep().map(drop)),
                    5 => $it.body_mut(body).and_then(|mut it| change_kind(&mut it, &mut dice)),
                    6 => $it.body_mut($it.ground()).and_then(|mut it| it.wake().map(drop)),
                    7 => $it.joint_mut(joint).and_then(|mut it| it.set_target(spot(&mut dice)).map(drop)),
                    8 => $it
                        .joint_mut(joint)
                        .and_then(|mut it| it.set_motor(Motor::new(within(&mut dice, 3.0), 2.0)).map(drop)),
                    _ => Ok(()),
                };
                let ray = Ray::new(spot(&mut dice), vector(&mut dice, 300.0));
                let fan = [
                    ray,
                    Ray::new(ray.origin, vector(&mut dice, 6.0)),
                    Ray::new(spot(&mut dice), vector(&mut dice, 6.0)),
                ];
                let (filter, mut hits) = (QueryFilter::new().initial_overlaps(dice.one_in(2)), [None; 3]);
                $it.cast_rays(&fan, filter, &mut hits).unwrap();
                assert_eq!(hits, fan.map(|ray| $it.cast_ray(ray, filter).unwrap()));
                let hit = $it.cast_ray(ray, QueryFilter::new().exclude(body).matching(|it| it.shape.slot() != 3));
                let body = $it
                    .body(body)
                    .map(|it| (it.id(), it.pose(), it.shapes().collect::<Vec<_>>(), it.contacts().count()));
                seen +=
                    &format!("{outcome:?} {hit:?} {body:?} {:?}", $it.joint(joint).map(|it| (it.bodies(), it.angle())));
                seen
            }};
        }

        fn ids(world: &World) -> (Vec<BodyId>, Vec<JointId>) {
            (world.bodies().map(|it| it.id()).collect(), world.joints().map(|it| it.id()).collect())
        }

        /// Returns the share of their steps in which the worlds shared lanes.
        fn run(starts: Vec<World>, steps: u64, seed: u64) -> f64 {
            let (mut alone, mut batch) = (starts.clone(), WorldBatch::new(starts.clone()).unwrap());
            let (mut dice, mut shared) = (Dice::new(seed, false), 0);
            let ids: Vec<_> = starts.iter().map(ids).collect();
            for step in 0..steps {
                let (dt, substeps) = if step % 97 == 50 { (0.001, 1) } else { (1.0 / 60.0, 4) };
                let (chosen, call) = (dice.below(alone.len()), dice.below(12));
                match call {
                    0 => {
                        batch.reset(&(0..alone.len()).map(|index| index == chosen).collect::<Vec<_>>()).unwrap();
                        alone[chosen] = starts[chosen].clone();
                    }
                    1 => assert_eq!(batch.world_mut(chosen).unwrap().diff(&alone[chosen]), [], "at step {step}"),
                    3 if step % 8 == 0 => {
                        let shape = alone[chosen].shapes().last().unwrap().id();
                        batch.world_mut(chosen).unwrap().destroy_shape(shape).unwrap();
                        alone[chosen].destroy_shape(shape).unwrap();
                    }
                    _ => {}
                }
                let is_held = |index: usize| call == 2 && index == chosen;
                let seed_of = |index: usize| seed << 32 | step << 10 | index as u64;
                let mut seen = vec![String::new(); alone.len()];
                let act = |member: &mut Member<'_>, seen: &mut String| {
                    *seen = play!(member, &ids[member.index()], seed_of(member.index()));
                    if is_held(member.index()) {
                        member.hold();
                    }
                    Ok(())
                };
                batch.step_with(dt, substeps, &mut seen, act, |_, _| Ok(())).unwrap();
                shared += batch.sharing_lanes();
                for (index, world) in alone.iter_mut().enumerate() {
                    assert_eq!(seen[index], play!(world, &ids[index], seed_of(index)), "world {index} at step {step}");
                    if !is_held(index) {
                        world.step(dt, substeps).unwrap();
                    }
                }
            }
            for (index, (own, alone)) in batch.into_worlds().unwrap().iter().zip(&alone).enumerate() {
                assert_eq!((own.diff(alone), own.hash()), (Vec::new(), alone.hash()), "world {index}");
            }
            shared as f64 / (steps as f64 * alone.len() as f64)
        }

        /// More seeds, for a longer search: `TALUX_BATCH_SEEDS=100 cargo test --release --test batch`.
        fn seeds() -> std::ops::Range<u64> {
            0..std::env::var("TALUX_BATCH_SEEDS").map_or(1, |count| count.parse().unwrap())
        }

        #[test]
        fn worlds_that_share_lanes_have_the_bits_that_they_have_alone() {
            for (round, style) in seeds().flat_map(|round| (0..STYLES).map(move |style| (round, style))) {
                let seed = round * STYLES + style;
                let shared = run((0..7).map(|index| world(100 * seed + index, style)).collect(), 200, seed);
                assert!(shared > 0.5, "only {shared} of the steps of style {style} shared lanes");
            }
        }

        #[test]
        fn worlds_of_different_kinds_and_ages_keep_their_bits_in_one_batch() {
            for seed in seeds() {
                let mut worlds: Vec<_> = (0..8).map(|index| world(1000 * seed + index, index / 2 % 2)).collect();
                for (index, world) in worlds.iter_mut().enumerate() {
                    (0..3 * index).for_each(|_| world.step(1.0 / 50.0, 2).unwrap());
                }
                worlds[5].set_gravity(vector(&mut Dice::new(seed, false), 5.0)).unwrap();
                let shared = run(worlds, 120, seed);
                assert!(0.0 < shared && shared < 0.9, "{shared} of the steps shared lanes");
            }
        }
    };
}
pub(crate) use lockstep_tests;
