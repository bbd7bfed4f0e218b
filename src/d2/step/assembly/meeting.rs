//! Weighs the blow with which a contact begins. It changes nothing, so all workers can do it at once.

use talux_kernels::d2::manifold::{Contact, Manifold, Surface};

use super::linkage::{Build, Linkages};
use super::load_path::FIRM;
use super::{AssemblyScope, ballast};
use crate::d2::math::{Vec2, max};

/// A body is too heavy for another from this ratio of masses.
pub(super) const HEAVY: f32 = 1.8;
/// A meeting is followed if its momentum alone would give the struck body this speed, in m/s.
const BLOW: f32 = 4.0;
/// Weight adds about this much to the speed of a meeting before it is felt, in m/s.
const SETTLING: f32 = 0.5;
/// A vehicle lands hard if the momentum of its body alone would give a wheel this speed, in m/s. Below it the sweeps let the
/// body rebound by no more than a few millimetres.
const LANDING: f32 = 6.0;
/// A lively contact that closes at this share of the least speed of a bounce may reach it before the shapes meet.
pub(super) const NEAR_BOUNCE: f32 = 0.5;
/// A limp linkage is struck by a meeting above this speed, in m/s.
pub(super) const STRIKE: f32 = 8.0;
/// Limp linkages yield to each other, so between two of them it takes this speed.
const LIMP_STRIKE: f32 = 25.0;

/// A blow that the sweeps may not be able to hold. `pair` is the striker and the struck body, and `speed` is in m/s.
pub(super) enum Blow {
    /// The body on this side of the contact is to be solved directly, whatever is behind it.
    Direct(usize),
    Bounce,
    /// The striker is `ratio` times as heavy.
    Heavy {
        pair: [u32; 2],
        direction: Vec2,
        speed: f32,
        ratio: f32,
    },
    /// A body of like mass lands on one that stands still.
    Like {
        pair: [u32; 2],
        direction: Vec2,
        speed: f32,
    },
}

/// The blows of a contact that has just begun, which may be one for each body. Most have none.
pub(super) fn weigh(store: &AssemblyScope<'_>, linkages: &Linkages, slot: u32) -> [Option<Blow>; 2] {
    let (contact, settings) = (&store.contacts.records[slot as usize], store.settings);
    let (bodies, is_lively) = (contact.bodies, contact.surface.restitution >= Surface::LIVELY);
    if !store.graph.contacts.is_solved(slot) || !store.bodies.rows.is_awake(bodies[1]) {
        return [None, None];
    }
    if linkages.is_within_stiff(bodies) {
        return [None, None];
    }
    if is_eccentric(store, contact) {
        return [Some(Blow::Direct(1)), None];
    }
    if let Some(side) = (0..2).find(|&side| is_hard_landing(store, linkages, slot, bodies[side])) {
        return [Some(Blow::Direct(side)), None];
    }
    let is_limp = bodies.map(|body| linkages.is_limp(body));
    let ratios = [bodies, [bodies[1], bodies[0]]].map(|[striker, struck]| ratio(store, linkages, striker, struck));
    let is_still = bodies.map(|body| ratios[0] > 0.0 && ballast::can_take(store, body));
    if !(max(ratios[0], ratios[1]) >= HEAVY || is_still[0] != is_still[1] || is_limp.contains(&true) || is_lively)
        || bodies.iter().any(|&body| store.clock.steps < store.bodies.info[body as usize].piled_until)
    {
        return [None, None];
    }

    let (normal, approach) = store.contacts.approach(slot, store.bodies);
    if is_lively && approach > NEAR_BOUNCE * settings.restitution_threshold {
        return [Some(Blow::Bounce), None];
    }
    if is_limp.contains(&true) {
        let least = if is_limp == [true; 2] { LIMP_STRIKE } else { STRIKE };
        return [0, 1].map(|side| (approach > least * settings.length_unit).then_some(Blow::Direct(side)));
    }
    // A like body must land hard on one that stands still. A heavy one need only be heavy enough.
    let speed = approach / settings.length_unit;
    [(1, normal), (0, -normal)].map(|(struck, direction)| {
        let (ratio, pair) = (ratios[1 - struck], [bodies[1 - struck], bodies[struck]]);
        if ratio >= HEAVY && ratio * (speed + SETTLING) > BLOW {
            Some(Blow::Heavy { pair, direction, speed, ratio })
        } else {
            (ratio * HEAVY > 1.0 && speed > FIRM && is_still[struck]).then_some(Blow::Like { pair, direction, speed })
        }
    })
}

/// Whether `body` is a part of a vehicle, and a contact drives it so hard into the rest that the sweeps would let that bounce.
fn is_hard_landing(store: &AssemblyScope<'_>, linkages: &Linkages, slot: u32, body: u32) -> bool {
    linkages.of(body).is_some_and(|linkage| {
        let ratio = store.bodies.rows.frames[store.bodies.rows.row(body)].inverse_mass / linkage.heft;
        linkage.build == Build::Wheeled
            && ratio * store.contacts.approach(slot, store.bodies).1 > LANDING * store.settings.length_unit
    })
}

/// How many times heavier `striker` and its linkage are than `struck`. Zero unless both are dynamic.
fn ratio(store: &AssemblyScope<'_>, linkages: &Linkages, striker: u32, struck: u32) -> f32 {
    let rows = &store.bodies.rows;
    let [own, other] = [striker, struck].map(|body| rows.frames[rows.row(body)].inverse_mass);
    let heft = linkages.of(striker).filter(|it| it.build != Build::Swept).map_or(own, |linkage| linkage.heft);
    if heft > 0.0 { other / heft } else { 0.0 }
}

/// Whether a disc whose centre of mass is off its centre rolls on something fixed. Its lever arm turns all the time.
pub(super) fn is_eccentric(store: &AssemblyScope<'_>, contact: &Contact) -> bool {
    let (manifold, core) = (&contact.manifold, &store.shapes.cores[contact.shapes[1] as usize]);
    core.class == 0 && !manifold.has(Manifold::TWO_POINTS) && !store.bodies.is_dynamic(contact.bodies[0]) && {
        let off = Vec2::from(core.center) - store.bodies.local_center(contact.bodies[1]);
        max(off.x.abs(), off.y.abs()) > 0.01 * core.radius
    }
}
