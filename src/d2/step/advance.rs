//! Writes the step's displacements into the poses.

#![allow(unsafe_code, reason = "workers advance the rows that are theirs")]

use talux_kernels::Advanced;

use super::{Context, views};
use crate::d2::def::Settings;
use crate::d2::math::Vec2;
use crate::d2::store::rows::Rows;
use crate::d2::store::scope::scope;
use crate::d2::store::speed_caps;
use crate::step::advance::on_all_rows;

scope! {
    /// What advancing may touch.
    AdvanceScope {
        reads: settings;
        writes: bodies, clock;
    }
}

pub(super) fn bodies(store: &mut AdvanceScope<'_>, step: &mut Context<'_, '_>) -> Advanced {
    let advanced = speed_caps::sparing_speeders(store.bodies, store.settings, |bodies| {
        advance(&mut bodies.rows, store.settings, step)
    });
    while let Some(slot) = store.bodies.forced.pop() {
        if store.bodies.slots.is_live(slot) {
            let body = &mut store.bodies.info[slot as usize];
            (body.force, body.torque) = (Vec2::ZERO, 0.0);
            store.bodies.derive_acceleration(slot, store.settings.gravity);
        }
    }
    store.clock.steps += 1;
    advanced
}

fn advance(rows: &mut Rows, settings: &Settings, step: &mut Context<'_, '_>) -> Advanced {
    let (awake, isa) = (rows.order.awake, step.isa);
    // SAFETY: each worker takes awake rows of its own.
    let bodies = unsafe { views::bodies(rows) };
    on_all_rows(step, settings, awake, |rows, advance| isa.advance(&bodies, rows, advance))
}
