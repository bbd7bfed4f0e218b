//! Writes the step's displacements into the poses.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use talux_kernels::BLOCK;
use talux_kernels::d2::body::{Advance, Advanced};
use talux_scheduler::Stage;

use super::Context;
use super::shared::Shared;
use crate::d2::math::Vec2;
use crate::d2::store::Store;

pub(super) fn bodies(store: &mut Store, step: &mut Context<'_, '_>) -> Advanced {
    let (settings, awake, isa) = (store.settings, store.bodies.rows.awake, step.isa);
    let (max_speed, max_spin, time_to_sleep) = (settings.max_speed, settings.max_angular_speed, settings.time_to_sleep);
    let advance = Advance { dt: step.dt, max_speed, max_spin, time_to_sleep, look_back: super::sleep::CHECK_INTERVAL };
    let (shared, travel, drowsy) = (Shared::new(store), AtomicU32::new(0), AtomicBool::new(false));
    step.team.for_each(Stage { blocks: awake.div_ceil(BLOCK), grain: 8 }, |blocks, _| {
        let found = isa.advance(&shared.bodies, blocks.start * BLOCK..awake.min(blocks.end * BLOCK), &advance);
        // Floats that are not negative are in the same order as their bits.
        travel.fetch_max(found.travel.to_bits(), Relaxed);
        drowsy.fetch_or(found.drowsy, Relaxed);
    });

    while let Some(slot) = store.bodies.forced.pop() {
        if store.bodies.slots.is_live(slot) {
            let body = &mut store.bodies.info[slot as usize];
            (body.force, body.torque) = (Vec2::ZERO, 0.0);
            store.bodies.derive_acceleration(slot, settings.gravity);
        }
    }
    store.clock.steps += 1;
    Advanced { travel: f32::from_bits(travel.into_inner()), drowsy: drowsy.into_inner() }
}
