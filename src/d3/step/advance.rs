//! Writes the step's displacements into the poses.

use talux_kernels::Advanced;

use crate::base::float::min;
use crate::d3::edit::bodies::clear_forces;
use crate::d3::math::Vec3;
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

/// Ends a step in which nothing has moved. It caps the speeds, which have changed the paths that the boxes hold.
pub(super) fn in_place(Store { bodies, settings, boxed_ahead, .. }: &mut Store) {
    let capped = |velocity: [f32; 3], cap: f32| {
        let velocity = Vec3::from(velocity);
        (velocity * min(cap / velocity.length(), 1.0)).into()
    };
    for velocity in &mut bodies.rows.velocities[..bodies.rows.order.awake] {
        velocity.linear = capped(velocity.linear, settings.max_speed);
        velocity.angular = capped(velocity.angular, settings.max_angular_speed);
    }
    *boxed_ahead = -1.0;
}
