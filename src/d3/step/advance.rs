//! Writes the step's displacements into the poses.

use talux_kernels::Advanced;

use crate::d3::edit::bodies::clear_forces;
use crate::d3::store::{Store, space};
use crate::step::Context;
use crate::step::advance::on_all_rows;

#[allow(unsafe_code, reason = "workers advance the rows that are theirs")]
pub(super) fn bodies(store: &mut Store, step: &mut Context<'_, '_>) -> Advanced {
    let (awake, isa, foresight) = (store.bodies.rows.order.awake, step.isa, space!(store).foresight(step.dt));
    // SAFETY: each worker takes awake rows of its own.
    let bodies = unsafe { store.bodies.rows.views() };
    let advanced =
        on_all_rows(step, &store.settings, awake, |rows, advance| isa.advance_3d(&bodies, rows, advance, foresight));
    while let Some(slot) = store.bodies.forced.pop() {
        if store.bodies.slots.is_live(slot) {
            clear_forces(store, slot);
        }
    }
    store.clock.steps += 1;
    advanced
}
