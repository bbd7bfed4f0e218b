//! Says which contacts carry a force that is worth [following](super::load_path). It changes nothing, so all workers can ask at once.

use talux_kernels::Ids;
use talux_kernels::d2::contact::Strain;

use super::AssemblyScope;
use super::meeting::is_eccentric;

/// When a steady force is too great, in a world that has `metre` units of length in a metre.
pub(in crate::d2::step) fn strain(metre: f32) -> Strain {
    Strain { ratio: 4.0, light: 300.0 * metre, heavy: 0.1 * metre, small: 0.15 * metre }
}

/// A bit for each of a block of contacts whose bodies are not known to lie in a pile. It does not branch, so its cache misses overlap.
#[inline]
pub(super) fn are_shallow(store: &AssemblyScope<'_>, slots: &Ids) -> u16 {
    let until = |body: u32| store.bodies.info[body as usize].buried_until();
    slots.iter().rev().fold(0, |bits, &slot| {
        let [a, b] = store.graph.contacts.edges[slot as usize].bodies;
        bits << 1 | u16::from(until(a).max(until(b)) <= store.clock.steps)
    })
}

/// Whether [`note_force`](super::load_path::LoadPaths::note_force) may do anything for a contact of a small shape.
#[inline]
pub(super) fn may_crush(store: &AssemblyScope<'_>, slot: u32) -> bool {
    let (contact, rows) = (&store.contacts.records[slot as usize], &store.bodies.rows);
    let (force, strain) = (contact.forces.normal[0] + contact.forces.normal[1], strain(store.settings.length_unit));
    let may_give = |&body: &u32| {
        let size = rows.extents[rows.row(body)].reach;
        size >= strain.small || force * rows.frames[rows.row(body)].inverse_mass > strain.most_acceleration(size)
    };
    if store.graph.is_dynamic(contact.bodies[0]) {
        contact.bodies.iter().any(may_give)
    } else {
        is_eccentric(store, contact)
    }
}
