//! Shares out the pass that ends a step.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use talux_kernels::{Advance, Advanced, BLOCK};
use talux_scheduler::Stage;

use super::Context;
use super::sleep::CHECK_INTERVAL;
use crate::def::Settings;
use crate::schedule::shared::{Apart, raise};

/// Runs a dimension's `kernel` on all the `awake` rows, each of which goes to one worker, and sums up what it finds.
pub(crate) fn on_all_rows<V>(
    step: &mut Context<'_, '_>,
    &Settings { max_speed, max_angular_speed, time_to_sleep, .. }: &Settings<V>,
    awake: usize,
    kernel: impl Fn(Range<usize>, &Advance) -> Advanced + Sync,
) -> Advanced {
    let advance =
        Advance { dt: step.dt, max_speed, max_spin: max_angular_speed, time_to_sleep, look_back: CHECK_INTERVAL };
    let most = Apart((AtomicU32::new(0), AtomicBool::new(false)));
    let (travel, drowsy) = &most.0;
    step.team.for_each(Stage { blocks: awake.div_ceil(BLOCK), grain: 8 }, |blocks, _| {
        let found = kernel(blocks.start * BLOCK..awake.min(blocks.end * BLOCK), &advance);
        // Floats that are not negative are in the same order as their bits.
        if found.travel.to_bits() > travel.load(Relaxed) {
            travel.fetch_max(found.travel.to_bits(), Relaxed);
        }
        raise(drowsy, found.drowsy);
    });
    Advanced { travel: f32::from_bits(travel.load(Relaxed)), drowsy: drowsy.load(Relaxed) }
}
