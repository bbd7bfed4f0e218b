//! Says who is to solve each contact of an [articulation](super::articulation).
//!
//! Its kernel takes those with whatever is fixed, and those of a rope with a loose body that the sweeps could not hold. The sweeps
//! take the other loose bodies, and what a rope touches gently. In a step in which it has any other contact, it is an assembly.

use super::AssemblyScope;
use super::articulation::root_of;
use super::linkage::{LIMP_RATIO, Linkage, Linkages};
use super::meeting::{HEAVY, STRIKE};
use crate::base::buffer::Buffer;
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::sort::SortShort;
use crate::d2::math::{Vec2, max};
use crate::d2::store::shapes::flags::HIT_EVENTS;
use crate::graph::pair_set::key;

/// The sweeps hold a link against a force that would give it this acceleration, in m/s², with a sag of a quarter of a millimetre.
const GENTLE_LOAD: f32 = 50.0;
/// And they stop it as they do a loose body if it comes no faster than this, in m/s.
const GENTLE_SPEED: f32 = 1.0;
/// A loose body is too much for them if its momentum alone would give a link this speed, or its force this acceleration.
const HARD_SPEED: f32 = 4.0;
const HARD_LOAD: f32 = 300.0;
/// Two ropes that have sunk into each other by more than this many metres are not merely striking each other.
const SHALLOW: f32 = 5e-3;

/// A contact of an articulation. They sort in the order in which they are solved.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Footing {
    /// The place of its body.
    pub place: u32,
    key: u64,
    /// Its slot, or [`NONE`] if it stands for all that the sweeps have at that place.
    pub slot: u32,
}

enum Solver {
    Sweeps,
    Kernel,
    Direct,
}

/// Appends a linkage's contacts to the `footings`, and returns whether the kernel can have it in this step. The loose bodies that the
/// sweeps could not hold are marked in the walks: no other tree may take them, and they join any assembly that this one is in.
pub(super) fn list(
    store: &mut AssemblyScope<'_>,
    linkages: &Linkages,
    linkage: &Linkage,
    footings: &mut Buffer<Footing>,
) -> Result<bool> {
    let (branches, first, mut is_fit) = (linkages.branches_of(linkage), footings.len(), true);
    let is_rope = linkage.fiber.is_some_and(|fiber| fiber.is_rope);
    let bodies = std::iter::once(root_of(store, branches)).chain(branches.iter().map(|branch| branch.body));
    for (place, body) in (0..).zip(bodies) {
        if !store.bodies.is_dynamic(body) {
            continue;
        }
        let mut is_swept = false;
        for (slot, side) in store.graph.solved_contacts_of(body) {
            let edge = &store.graph.contacts.edges[slot as usize];
            match choose(store, linkages, slot, [body, edge.bodies[1 - side]], is_rope) {
                Solver::Sweeps => is_swept = true,
                Solver::Kernel => footings.try_push(Footing { place, key: key(edge.shapes), slot })?,
                Solver::Direct => is_fit = false,
            }
        }
        if is_swept {
            footings.try_push(Footing { place, key: u64::MAX, slot: NONE })?;
        }
    }

    footings[first..].sort_short();
    for slot in footings[first..].iter().map(|footing| footing.slot).filter(|&slot| slot != NONE) {
        is_fit &= is_plain(store, slot);
        if is_rope {
            store.graph.contacts.edges[slot as usize]
                .bodies
                .into_iter()
                .for_each(|body| _ = store.walks.marks.visit(body));
        }
    }
    Ok(is_fit)
}

/// Who is to solve a contact between a `link` and an `other` body.
fn choose(store: &AssemblyScope<'_>, linkages: &Linkages, slot: u32, [link, other]: [u32; 2], is_rope: bool) -> Solver {
    let (is_fixed, is_direct) = (!store.bodies.is_dynamic(other), linkages.of(other).is_some_and(|it| it.is_direct));
    if !is_rope {
        // Whether a loose body presses too hard is for the load paths to say.
        return if is_fixed {
            Solver::Kernel
        } else if is_direct {
            Solver::Direct
        } else {
            Solver::Sweeps
        };
    }
    let (rows, metre) = (&store.bodies.rows, store.settings.length_unit);
    let ([own, others], [one, two]) = (
        [link, other].map(|body| rows.velocities[rows.row(body)]),
        store.contacts.records[slot as usize].forces.normal,
    );
    let (load, ratio) = ((one + two) * own.inverse_mass / metre, own.inverse_mass / others.inverse_mass);
    if is_fixed || is_direct {
        let speed = store.contacts.approach(slot, store.bodies).1 / metre;
        let is_shallow = || {
            let touch = store.contacts.touch(slot, store.bodies);
            touch.points[..touch.count].iter().all(|&(_, gap)| gap > -SHALLOW * metre)
        };
        return match is_fixed {
            _ if load <= GENTLE_LOAD && speed <= GENTLE_SPEED => Solver::Sweeps,
            true => Solver::Kernel,
            false if linkages.is_rope(other) && ratio < HEAVY && speed <= STRIKE && is_shallow() => Solver::Sweeps,
            false => Solver::Direct,
        };
    }
    if !(HEAVY..=LIMP_RATIO).contains(&ratio) || !is_available(store, linkages, [link, other]) {
        return Solver::Sweeps;
    }
    // Bodies that fall together strike each other when the rope comes taut.
    let (normal, approach) = store.contacts.approach(slot, store.bodies);
    let speed = max(approach, normal.dot(Vec2::from(others.linear)).abs()) / metre;
    if ratio * speed > HARD_SPEED || load > HARD_LOAD { Solver::Kernel } else { Solver::Sweeps }
}

/// Whether the kernel may have a `loose` body that touches a `link`. It knows no locks and no dominance.
fn is_available(store: &AssemblyScope<'_>, linkages: &Linkages, [link, loose]: [u32; 2]) -> bool {
    let [own, other] = [link, loose].map(|body| &store.bodies.rows.mobility[store.bodies.rows.row(body)]);
    (other.free, other.dominance) == ([1.0; 2], own.dominance)
        && store.bodies.info[loose as usize].refined == 0
        && [link, loose].iter().all(|&body| store.bodies.info[body as usize].piled_until <= store.clock.steps)
        && !store.walks.marks.has_reached(loose)
        && linkages.of(loose).is_none_or(|linkage| !linkage.is_opened)
}

/// Whether a contact does not resist rolling, and is too slow to bounce or to be a hit.
fn is_plain(store: &AssemblyScope<'_>, slot: u32) -> bool {
    let (contact, settings) = (&store.contacts.records[slot as usize], store.settings);
    let is_below = |speed: f32| store.contacts.approach(slot, store.bodies).1 < 0.5 * speed;
    let is_heard =
        || store.shapes.listening > 0 && contact.shapes.iter().any(|&shape| store.shapes.has(shape, HIT_EVENTS));
    contact.surface.rolling_arm == 0.0
        && (contact.surface.restitution == 0.0 || is_below(settings.restitution_threshold))
        && (!is_heard() || is_below(settings.hit_speed))
}
