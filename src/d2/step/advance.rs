//! Writes the step's displacements into the poses.

#![allow(unsafe_code, reason = "workers advance the rows that are theirs")]

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use talux_kernels::BLOCK;
use talux_kernels::d2::body::{Advance, Advanced};
use talux_scheduler::Stage;

use super::{Context, views};
use crate::d2::def::Settings;
use crate::d2::math::Vec2;
use crate::d2::store::rows::Rows;
use crate::d2::store::scope::scope;
use crate::d2::store::speed_caps;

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
    let (max_speed, max_spin, time_to_sleep) = (settings.max_speed, settings.max_angular_speed, settings.time_to_sleep);
    let advance =
        Advance { dt: step.dt, max_speed, max_spin, time_to_sleep, look_back: crate::step::sleep::CHECK_INTERVAL };
    // SAFETY: each worker takes awake rows of its own.
    let (bodies, travel, drowsy) = (unsafe { views::bodies(rows) }, AtomicU32::new(0), AtomicBool::new(false));
    step.team.for_each(Stage { blocks: awake.div_ceil(BLOCK), grain: 8 }, |blocks, _| {
        let found = isa.advance(&bodies, blocks.start * BLOCK..awake.min(blocks.end * BLOCK), &advance);
        // Floats that are not negative are in the same order as their bits.
        travel.fetch_max(found.travel.to_bits(), Relaxed);
        drowsy.fetch_or(found.drowsy, Relaxed);
    });
    Advanced { travel: f32::from_bits(travel.into_inner()), drowsy: drowsy.into_inner() }
}
