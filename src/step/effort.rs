//! Gives finer substeps to the islands in which a light body carries a heavy one.
//!
//! A soft constraint sags by its load over its stiffness, and no number of iterations removes that. Stiffness can rise
//! with the square of the substep rate, so four times the substeps carry sixteen times the load as well.

use super::schedule::{EFFORTS, Schedules};
use crate::def::Settings;
use crate::math::{max, min};
use crate::store::Store;
use talux_kernels::Softness;
use talux_kernels::contact::Strain;

/// A constraint is strained when a body at least eight times lighter than the other bears thirty times its own weight
/// on Earth, and that is more than a hundredth of the heavy one's.
pub(super) const STRAIN: Strain = Strain { ratio: 8.0, light: 300.0, heavy: 0.1 };
/// The acceleration of the light body, in m/s², above which four times the substeps are not enough.
const SEVERE: f32 = 3000.0;
/// The ratio of masses from which a strained joint asks for the finest substeps at once. Each rise in stiffness lifts a
/// sagging load, so a swinging one that rose and fell between the levels with its force would be pumped up.
const SEVERE_JOINT_RATIO: f32 = 32.0;
/// How many steps an island keeps its finer substeps after the last strain, or is remembered as too large.
const HOLD: u64 = 30;
/// By effort, the most constraint ends that an island may have. It bounds the extra work to that of about 4000
/// constraints; in a larger island the load is spread anyway, or the cost would dwarf the step.
const BUDGET: [usize; EFFORTS] = [usize::MAX, 2048, 512];

/// How joints give in an island that takes `fineness` times the usual `rate` of substeps.
pub(super) fn joint_softness(settings: &Settings, rate: f32, fineness: u32) -> Softness {
    // One sweep leaves a chain far from solved, and above about a third of the rate its ringing grows.
    let (hertz, fineness) = (min(settings.joint_hertz, 0.25 * rate), fineness as f32);
    // An island arrives with the sag of the coarser substeps. Damping that rises faster than the frequency takes that
    // out no faster than they would have, where a spring that was only stiffer would throw the load.
    Softness::new(hertz * max(1.0, 0.5 * fineness), settings.joint_damping * fineness, 1.0 / (rate * fineness))
}

/// Factors on the world's contact settings.
pub(super) struct Give {
    pub hertz: f32,
    pub damping: f32,
    pub push_speed: f32,
}

pub(super) const PLAIN: Give = Give { hertz: 1.0, damping: 1.0, push_speed: 1.0 };
/// For strained islands. A sweep corrects only 1/r of the speed of a load r times heavier than its support, so the warm
/// start acts on it as a spring, and a dropped load would bounce for ever. A softer contact lets go of more of its
/// impulse in each substep, which damps that spring; a slower push-out does not throw the load up again.
pub(super) const CUSHIONED: Give = Give { hertz: 0.55, damping: 0.55, push_speed: 0.4 };

/// Notes that the contact between `bodies` was strained by `force`.
pub(super) fn note_strain(store: &mut Store, bodies: [u32; 2], force: f32) {
    note(store, bodies, |[light, _]| force * light > SEVERE);
}

/// Notes that the joint between `bodies` was strained by `force`.
pub(super) fn note_joint_strain(store: &mut Store, bodies: [u32; 2], force: f32) {
    note(store, bodies, |[light, heavy]| force * light > SEVERE || light >= SEVERE_JOINT_RATIO * heavy);
}

/// `is_severe` is given the inverse masses of the light body and of the heavy one.
fn note(store: &mut Store, bodies: [u32; 2], is_severe: impl FnOnce([f32; 2]) -> bool) {
    let (now, rows) = (store.clock.steps, &store.bodies.rows);
    let inverse_mass = bodies.map(|body| rows.frames[rows.row(body)].inverse_mass);
    let light = usize::from(inverse_mass[1] > inverse_mass[0]);
    let effort = if is_severe([inverse_mass[light], inverse_mass[1 - light]]) { 2 } else { 1 };
    let body = &mut store.bodies.info[bodies[light] as usize];
    if now < body.oversized_until || effort < body.effort {
        return;
    }
    if body.effort == 0 {
        store.bodies.strained.push(bodies[light]);
    }
    (body.effort, body.effort_until) = (effort, now + HOLD);
}

/// Moves the islands of the strained bodies to the end of the awake rows, by effort.
pub(super) fn assign(store: &mut Store, schedules: &mut Schedules) {
    let (now, bodies) = (store.clock.steps, &mut store.bodies);
    let (info, rows) = (&mut bodies.info, &bodies.rows);
    bodies.strained.retain(|&slot| {
        let body = &mut info[slot as usize];
        if now >= body.effort_until && rows.is_awake(slot) {
            // One level at a time, since the load that remains may still need the next.
            (body.effort, body.effort_until) = (body.effort - 1, now + HOLD);
        }
        if now < body.oversized_until || !rows.is_awake(slot) || body.traits.kind != crate::def::BodyType::Dynamic {
            body.effort = 0;
        }
        body.effort > 0
    });

    // Islands collect from the end of the awake rows: first the finest, then the others.
    let mut starts = [store.bodies.rows.awake; EFFORTS];
    let first_walk = store.bodies.begin_walks();
    for index in 0..store.bodies.strained.len() {
        let seed = store.bodies.strained[index];
        if store.bodies.links[seed as usize].visit >= first_walk {
            continue;
        }
        store.island.clear();
        let known = |store: &Store, body: u32| now < store.bodies.info[body as usize].oversized_until;
        let Some(ends) = store.walk_island(seed, first_walk, |store, body| !known(store, body)) else {
            continue;
        };
        let wanted = store.island.iter().map(|&body| store.bodies.info[body as usize].effort).max().unwrap_or(0);
        let effort = (0..=usize::from(wanted)).rfind(|&effort| ends <= BUDGET[effort]).unwrap_or(0);
        for &body in store.island.iter() {
            if effort == 0 {
                store.bodies.info[body as usize].oversized_until = now + HOLD;
            }
            for start in starts.iter_mut().take(effort + 1).skip(1) {
                *start -= 1;
                store.bodies.rows.swap(store.bodies.rows.row(body), *start);
            }
        }
    }
    schedules.divide(store, starts);
}
