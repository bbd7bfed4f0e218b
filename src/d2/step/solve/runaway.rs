//! Stops bodies for which the solver has diverged, before anything that is not finite can reach a pose.
//!
//! No range check can rule that out: accepted values can still make a mass ratio of 10²⁴, or joints that contradict
//! each other with great force.

use std::ops::Range;

use talux_kernels::d2::body::Motion;
use wide::f32x4;

use super::SolveScope;
use crate::base::limits::{MAX_SPEED, MAX_TIME_STEP};

/// Twice the longest step at the greatest speed in the smallest unit, as a length, an angle, or either per second.
const MOST: f32 = 20.0 * MAX_SPEED * MAX_TIME_STEP;

/// Whether all the motions are within reason, which NaN is not.
#[inline]
pub(super) fn are_sound(velocities: &[Motion], displacements: &[Motion]) -> bool {
    let size = |motion: &Motion| bytemuck::cast::<_, f32x4>(*motion).abs();
    // The fourth lane holds no motion.
    let sound = |(velocity, displacement)| (size(velocity) + size(displacement)).simd_le(f32x4::splat(MOST));
    let all = velocities.iter().zip(displacements).map(sound).reduce(|all, one| all & one);
    all.is_none_or(|lanes| lanes.to_bitmask() & 0b111 == 0b111)
}

/// Leaves each unsound body among `rows` at rest where the step found it, with no force in its contacts and joints.
#[cold]
pub(super) fn stop(store: &mut SolveScope<'_>, rows: Range<usize>) {
    for row in rows {
        let columns = &mut store.bodies.rows;
        if are_sound(&columns.velocities[row..=row], &columns.displacements[row..=row]) {
            continue;
        }
        columns.velocities[row] = Motion { inverse_mass: columns.frames[row].inverse_mass, ..Motion::default() };
        (columns.displacements[row], columns.coasting[row]) = (Motion::default(), columns.velocities[row]);
        let body = columns.order.slots[row];
        store.contacts.forget(store.graph, body);
        store.joints.forget(store.graph, body);
    }
}
