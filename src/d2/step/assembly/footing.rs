//! Says who is to solve each contact of an [articulation](super::articulation).
//!
//! Its kernel takes those with whatever is fixed, those between its own links, and those of a rope with a loose body that the sweeps
//! could not hold. The sweeps take the other loose bodies, what a rope touches gently, ropes that strike each other, and the other
//! mechanisms of a pile. In a step in which it has any other contact, it is an assembly.

use talux_kernels::d2::joint::articulation::Site;

use super::AssemblyScope;
use super::articulation::{place_of, root_of};
use super::linkage::{LIMP_RATIO, Linkage, Linkages};
use super::meeting::{HEAVY, STRIKE};
use crate::base::buffer::Buffer;
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::sort::SortShort;
use crate::d2::math::{Vec2, max, min};
use crate::d2::store::shapes::flags::HIT_EVENTS;
use crate::graph::pair_set::key;

/// The sweeps hold a link against a force that would give it this acceleration, in m/s², with a sag of a quarter of a millimetre.
const GENTLE_LOAD: f32 = 50.0;
/// And they stop it as they do a loose body if it comes no faster than this, in m/s.
const GENTLE_SPEED: f32 = 1.0;
/// A loose body is too much for them if the momentum of its approach alone would give a link this speed, in m/s.
const HARD_SPEED: f32 = 4.0;
/// Bodies that fall together strike each other when the rope comes taut, so this share of their speed counts as an approach.
const FALLING: f32 = 0.25;
/// It is also too much if its force would give the link this acceleration, in m/s².
const HARD_LOAD: f32 = 300.0;
/// Or if one turns against the other faster than this, in rad/s, which leaves the sweeps' fixed normals behind.
const HARD_SPIN: f32 = 3.0;
/// But to a body of less than this share of its mass, a link is as good as fixed.
const LIGHT: f32 = 0.25;
/// Links that have sunk into each other by more than this share of the way that one may go in a step are not merely striking each other.
const SHALLOW: f32 = 0.5;
/// Two contacts face each other if the cosine between their normals is below this.
const FACING: f32 = -0.1;
/// No two do if the cosine between each normal and one of them is above this, as it is on most ground.
const ALIKE: f32 = 0.7;
/// The kernel leaves an overlap of this many metres only where it has failed.
const SUNK: f32 = 2e-3;
/// A contact between two links of a tree takes time in proportion to its hinges. Above this product, the direct solver takes less.
const MOST_INNER_WORK: usize = 256;
/// Each contact has an entry for each loop. A linkage may have this many of those for each joint, which bounds what a world of fixed size reserves.
pub(super) const MOST_LOOP_WORK: usize = 32;

/// A contact of an articulation. Those of the kernel sort first, in the order in which they are solved.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Footing {
    /// If so, it stands for all that the sweeps have at its place.
    pub is_swept: bool,
    pub site: Site,
    key: u64,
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
    let branches = &branches[..branches.len() - linkage.loops];
    let (is_rope, mut inner_work) = (linkage.fiber.is_some_and(|fiber| fiber.is_rope), 0);
    let (root, own) = (root_of(store, branches), linkages.index_of(linkage.root));
    for place in 0..branches.len() + 1 {
        let body = if place == 0 { root } else { branches[place - 1].body };
        if linkages.index_of(body) != own {
            continue;
        }
        let (site, mut is_swept) = (Site { partner: None, place: place as u32, ordinal: 0 }, false);
        for (slot, side) in store.graph.solved_contacts_of(body) {
            let edge = &store.graph.contacts.edges[slot as usize];
            let other = edge.bodies[1 - side];
            // One between two links is met at both, and counts as body B's.
            let is_inner = linkages.index_of(other) == own;
            let pair = if is_inner { [edge.bodies[1], edge.bodies[0]] } else { [body, other] };
            match choose(store, linkages, slot, pair, is_inner, is_rope) {
                Solver::Sweeps => is_swept = true,
                Solver::Direct => is_fit = false,
                Solver::Kernel if is_inner && side == 0 => {}
                Solver::Kernel => {
                    inner_work += if is_inner { branches.len() } else { 0 };
                    is_fit &= inner_work <= MOST_INNER_WORK;
                    let site = Site { partner: (is_inner && is_fit).then(|| place_of(branches, other)), ..site };
                    footings.try_push(Footing { is_swept: false, site, key: key(edge.shapes), slot })?;
                }
            }
        }
        if is_swept {
            footings.try_push(Footing { is_swept, site, key: 0, slot: NONE })?;
        }
    }

    let loops = linkage.fiber.map_or(0, |fiber| usize::from(fiber.grade.loops));
    is_fit &= (footings.len() - first) * loops <= MOST_LOOP_WORK * linkages.joints_of(linkage).len();
    footings[first..].sort_short();
    let is_driven = linkage.fiber.is_some_and(|fiber| fiber.grade.is_driven);
    for alike in footings[first..].chunk_by_mut(|a, b| (a.is_swept, a.site) == (b.is_swept, b.site)) {
        for (ordinal, footing) in (0..).zip(alike).filter(|(_, footing)| !footing.is_swept) {
            (footing.site.ordinal, is_fit) = (ordinal, is_fit && is_plain(store, footing.slot, is_driven));
            for body in store.graph.contacts.edges[footing.slot as usize].bodies.into_iter().filter(|_| is_rope) {
                store.walks.marks.visit(body);
            }
        }
    }
    let has_any = footings.get(first).is_some_and(|footing| !footing.is_swept);
    let may_throw = has_any && linkage.fiber.is_some_and(|fiber| fiber.is_violent);
    Ok(is_fit && !may_throw && !is_wedging(store, &footings[first..]))
}

/// Whether the fastest of a tree's contacts with fixed things is a blow, and another faces it. Solved in turn, those would pass it to and fro.
fn is_wedging(store: &AssemblyScope<'_>, footings: &[Footing]) -> bool {
    let slots = footings.iter().filter(|footing| !footing.is_swept).map(|footing| footing.slot);
    let fixed = slots.filter(|&slot| !store.bodies.is_dynamic(store.graph.contacts.edges[slot as usize].bodies[0]));
    let mut normals = fixed.clone().map(|slot| store.contacts.normal(slot, store.bodies));
    if normals.next().is_none_or(|first| normals.all(|other| other.dot(first) > ALIKE)) {
        return false;
    }
    let mut approaches = fixed.map(|slot| store.contacts.approach(slot, store.bodies));
    let (normal, speed) =
        approaches.clone().fold((Vec2::ZERO, 0.0), |most, own| if own.1 > most.1 { own } else { most });
    speed > GENTLE_SPEED * store.settings.length_unit && approaches.any(|(other, _)| other.dot(normal) < FACING)
}

/// Whether a refined vehicle with these `footings` is only landing: it touches nothing loose, and has sunk into nothing.
pub(super) fn is_landing(store: &AssemblyScope<'_>, footings: &[Footing]) -> bool {
    let most = SUNK * store.settings.length_unit + store.settings.allowed_penetration;
    footings.iter().all(|footing| !footing.is_swept && is_shallower(store, footing.slot, most))
}

fn is_shallower(store: &AssemblyScope<'_>, slot: u32, depth: f32) -> bool {
    let touch = store.contacts.touch(slot, store.bodies);
    touch.points[..touch.count].iter().all(|&(_, gap)| gap > -depth)
}

/// Who is to solve a contact between a `link` and an `other` body, which `is_inner` if that is of the same tree.
#[inline]
fn choose(
    store: &AssemblyScope<'_>,
    linkages: &Linkages,
    slot: u32,
    [link, other]: [u32; 2],
    is_inner: bool,
    is_rope: bool,
) -> Solver {
    let (rows, metre) = (&store.bodies.rows, store.settings.length_unit);
    let (is_fixed, pair) = (!store.bodies.is_dynamic(other), [link, other].map(|body| rows.row(body)));
    // Who is to have it if the sweeps cannot, unless it is loose. Whether that presses too hard is for the load paths to say.
    let exact = if is_fixed || (is_inner && rows.mobility[pair[0]].dominance == rows.mobility[pair[1]].dominance) {
        Some(Solver::Kernel)
    } else {
        linkages.of(other).is_some_and(|linkage| linkage.is_direct).then_some(Solver::Direct)
    };
    if !is_rope {
        // No assembly takes the contacts between the mechanisms of a pile.
        let is_piled = |&body: &u32| store.clock.steps < store.bodies.info[body as usize].piled_until;
        return match exact {
            Some(Solver::Direct) if !is_inner && [link, other].iter().any(is_piled) => Solver::Sweeps,
            _ => exact.unwrap_or(Solver::Sweeps),
        };
    }
    let ([own, others], [one, two]) =
        (pair.map(|row| rows.velocities[row]), store.contacts.records[slot as usize].forces.normal);
    let (load, ratio) = ((one + two) * own.inverse_mass / metre, own.inverse_mass / others.inverse_mass);
    if let Some(exact) = exact {
        let speed = store.contacts.approach(slot, store.bodies).1 / metre;
        let is_shallow = || {
            let most = SHALLOW * min(rows.extents[pair[0]].safe_travel, rows.extents[pair[1]].safe_travel);
            is_shallower(store, slot, most)
        };
        let is_strike = || !is_inner && linkages.is_rope(other) && ratio < HEAVY && speed <= STRIKE && is_shallow();
        return if (load <= GENTLE_LOAD && speed <= GENTLE_SPEED) || is_strike() { Solver::Sweeps } else { exact };
    }
    if !(LIGHT..=LIMP_RATIO).contains(&ratio) || !is_available(store, linkages, [link, other]) {
        return Solver::Sweeps;
    }
    let (normal, approach) = store.contacts.approach(slot, store.bodies);
    let speed = max(approach, FALLING * normal.dot(Vec2::from(others.linear)).abs()) / metre;
    let is_whipping = (own.angular - others.angular).abs() > HARD_SPIN;
    if is_whipping || max(ratio, 1.0) * speed > HARD_SPEED || load > HARD_LOAD {
        Solver::Kernel
    } else {
        Solver::Sweeps
    }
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

/// Whether a contact does not resist rolling, and is too slow to bounce or to be a hit. If its tree `is_driven`, one that is
/// not pressed yet may come to any speed within the step.
fn is_plain(store: &AssemblyScope<'_>, slot: u32, is_driven: bool) -> bool {
    let (contact, settings) = (&store.contacts.records[slot as usize], store.settings);
    let is_below = |speed: f32| {
        !(is_driven && contact.forces.normal == [0.0; 2]) && store.contacts.approach(slot, store.bodies).1 < 0.5 * speed
    };
    let is_heard =
        || store.shapes.listening > 0 && contact.shapes.iter().any(|&shape| store.shapes.has(shape, HIT_EVENTS));
    contact.surface.rolling_arm == 0.0
        && (contact.surface.restitution == 0.0 || is_below(settings.restitution_threshold))
        && (!is_heard() || is_below(settings.hit_speed))
}
