//! Heaps, and assemblies that have come to rest, which are left to the sweeps.
//!
//! Loose bodies that slide and roll over each other give way to a load, so the sweeps do well enough for them. They are
//! also the direct solver's worst case, since each contact that starts or stops slipping costs it a factorisation.

use talux_kernels::d2::body::Motion;
use talux_kernels::d2::manifold::Surface;

use super::AssemblyScope;
use super::linkage::{Build, Linkages};
use super::load_path::MEMORY;
use super::meeting::NEAR_BOUNCE;
use crate::d2::math::{Vec2, min};
use crate::d2::step::direct::Body;
use crate::d2::step::direct::contact::Touch;
use crate::d2::store::bodies::DISPLACED;

/// Two bodies tumble over each other if one moves past the other faster than this, in m/s.
const TUMBLE_SPEED: f32 = 0.3;
/// An assembly with more such pairs than this is a heap.
const MOST_TUMBLING: usize = 2;

/// Whether the loose bodies of an assembly still tumble after its solve. A blow that was met squarely has ended by then.
pub(super) fn is_tumbling(store: &AssemblyScope<'_>, touches: &[Touch]) -> bool {
    tumble_at(store, touches.iter().map(|touch| touch.slot))
}

/// Whether some bodies that touch were tumbling over each other in the last step, and so are a heap before any solve has shown it.
pub(super) fn were_tumbling(store: &AssemblyScope<'_>, bodies: &[u32]) -> bool {
    let own = bodies.iter().flat_map(|&body| store.graph.solved_contacts_of(body)).filter(|&(_, side)| side == 1);
    let pressed =
        own.map(|(slot, _)| slot).filter(|&slot| store.contacts.records[slot as usize].forces.normal != [0.0; 2]);
    bodies.len() > MOST_TUMBLING && tumble_at(store, pressed)
}

/// Whether bodies tumble at too many of some contacts.
fn tumble_at(store: &AssemblyScope<'_>, contacts: impl Iterator<Item = u32>) -> bool {
    let (bodies, rows) = (&store.bodies, &store.bodies.rows);
    let tumbles = |&slot: &u32| {
        let contact = &store.contacts.records[slot as usize];
        let is_loose = |&body: &u32| bodies.is_dynamic(body) && !store.graph.is_jointed(body);
        // Balls that only bounce off each other part at speed too, but a blow leaves no force in their contact.
        let is_pressed = contact.forces.normal != [0.0; 2];
        (contact.surface.restitution < Surface::LIVELY || is_pressed) && contact.bodies.iter().all(is_loose) && {
            let [a, b] = contact.bodies.map(|body| rows.row(body));
            let (first, second) = (rows.velocities[a], rows.velocities[b]);
            let turn = (second.angular - first.angular).abs() * min(rows.extents[a].reach, rows.extents[b].reach);
            (Vec2::from(second.linear) - Vec2::from(first.linear)).length() + turn
                > TUMBLE_SPEED * store.settings.length_unit
        }
    };
    contacts.filter(tumbles).nth(MOST_TUMBLING).is_some()
}

/// Whether all the bodies of an assembly have all but stopped, so that the blow which it was made for is over.
pub(super) fn has_settled(store: &AssemblyScope<'_>, bodies: &[Body]) -> bool {
    let rows = &store.bodies.rows;
    bodies.iter().all(|body| {
        let Motion { linear: [x, y], angular, .. } = rows.velocities[body.row()];
        x.abs() + y.abs() + angular.abs() * rows.extents[body.row()].reach < TUMBLE_SPEED * store.settings.length_unit
    })
}

/// Whether an assembly has nothing but lively contacts, none of which is on its way to a bounce.
pub(super) fn has_bounced(store: &AssemblyScope<'_>, touches: &[Touch]) -> bool {
    touches.iter().all(|touch| touch.has_bounced(NEAR_BOUNCE * store.settings.restitution_threshold))
}

/// Takes a body of a heap from the direct solver. A stiff linkage stays, unless it `is_too_dense` on its own.
pub(super) fn leave_to_sweeps(store: &mut AssemblyScope<'_>, linkages: &mut Linkages, body: u32, is_too_dense: bool) {
    let info = &mut store.bodies.info[body as usize];
    (info.refined, info.piled_until) = (info.refined & DISPLACED, store.clock.steps + MEMORY);
    if let Some(index) = linkages.index_of(body) {
        let linkage = &mut linkages.list[index];
        linkage.is_direct = linkage.build == Build::Stiff && !is_too_dense;
    }
}
