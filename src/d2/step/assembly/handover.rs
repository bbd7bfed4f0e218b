//! What happens to a light body's load when the body changes hands between the direct solver, ballast and the plain sweeps.
//!
//! A solve starts from the forces of the last one. Under a load of thousands of times a body's weight those never balance exactly,
//! and what is left over would shoot the body out of its heap once it has only its own mass.

use talux_kernels::d2::manifold::Contact;

use super::{AssemblyScope, ballast, strain};
use crate::step::squeeze::CRUSHING;
use crate::step::towers::Site;

/// The greatest force that the sweeps can hold with a body's present mass.
fn bearable(store: &AssemblyScope<'_>, body: u32) -> f32 {
    strain(store.settings.length_unit).light / store.bodies.rows.frames[store.bodies.rows.row(body)].inverse_mass
}

fn is_refined(store: &AssemblyScope<'_>, body: u32) -> bool {
    store.bodies.info[body as usize].refined > 0
}

/// Gives a loose body that is leaving the direct solver under a crushing load the ballast for it, or else takes that load off it.
pub(super) fn leave_direct_solver(store: &mut AssemblyScope<'_>, body: u32) {
    let most = CRUSHING * bearable(store, body);
    if !store.graph.is_jointed(body) && store.graph.solved_contacts_of(body).any(|(slot, _)| store.load(slot) > most) {
        ballast::raise(store, body, ballast::suited_mass(store, body));
        if store.bodies.info[body as usize].ballast == 0.0 {
            limit_forces(store, body, |_, _| true);
        }
    }
}

/// Takes its load off a body that has to do without its ballast, except where the direct solver will carry that.
pub(super) fn unload(store: &mut AssemblyScope<'_>, body: u32) {
    let is_loose = |store: &AssemblyScope<'_>, body| store.graph.is_dynamic(body) && !store.graph.is_jointed(body);
    limit_forces(store, body, |store, other| {
        !is_refined(store, body) || is_loose(store, other) && !is_refined(store, other)
    });
}

/// Scales the forces of a body's contacts down to what it can bear, if their other body `is_meant`.
fn limit_forces(store: &mut AssemblyScope<'_>, body: u32, is_meant: impl Fn(&AssemblyScope<'_>, u32) -> bool) {
    let most = bearable(store, body);
    for (slot, side) in store.graph.solved_contacts_of(body) {
        let share = most / store.load(slot);
        if store.load(slot) > most && is_meant(store, store.graph.contacts.edges[slot as usize].bodies[1 - side]) {
            let Contact { forces, .. } = &mut store.contacts.records[slot as usize];
            *forces = bytemuck::cast(bytemuck::cast::<_, [f32; 4]>(*forces).map(|force| share * force));
        }
    }
}

/// Whether a body on the path of the present walk needs its ballast for a load from outside that path. The direct solver would
/// leave it its own mass, and that load to the sweeps.
pub(super) fn is_pinned(store: &AssemblyScope<'_>, body: u32) -> bool {
    store.bodies.info[body as usize].ballast > 1.0
        && store.graph.solved_contacts_of(body).any(|(slot, side)| {
            let other = store.graph.contacts.edges[slot as usize].bodies[1 - side];
            let is_outside = store.graph.is_dynamic(other) && !store.walks.marks.has_reached(other);
            is_outside && !is_refined(store, other) && store.load(slot) > bearable(store, body)
        })
}
