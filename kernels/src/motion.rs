//! The parts of a substep that treat every component of a motion alike, in any number of dimensions.

use crate::lanes::Lanes;

/// Applies accelerations and damping for a substep of `h` seconds.
///
/// With `warm`, it also repeats what the constraints did to each body in the last substep. That is their warm
/// start, at the cost of a subtraction in place of a sweep over every colour.
#[inline(always)]
pub(crate) fn advance_velocities<L: Lanes>(
    [velocities, coasting]: [&mut [L]; 2],
    [accelerations, damping]: [&[L]; 2],
    h: f32,
    warm: bool,
) {
    let (drives, h) = (accelerations.iter().zip(damping), L::splat(h));
    for ((velocity, coasting), (acceleration, damping)) in velocities.iter_mut().zip(coasting).zip(drives) {
        let constrained = if warm { *velocity - *coasting } else { L::zero() };
        *coasting = (*velocity + h * *acceleration) / (L::one() + h * *damping);
        *velocity = *coasting + constrained;
    }
}

/// Adds a substep of `h` seconds to the displacements.
#[inline(always)]
pub(crate) fn add_displacements<L: Lanes>(displacements: &mut [L], velocities: &[L], h: f32) {
    for (displacement, velocity) in displacements.iter_mut().zip(velocities) {
        *displacement = *displacement + L::splat(h) * *velocity;
    }
}

/// What the kernel that ends a step needs to know.
#[derive(Clone, Copy, Debug)]
pub struct Advance {
    /// The step's length in seconds.
    pub dt: f32,
    /// The cap on linear speed.
    pub max_speed: f32,
    /// The cap on angular speed.
    pub max_spin: f32,
    /// How long a body must be slow before it may sleep.
    pub time_to_sleep: f32,
    /// For the last so many seconds of that, a body's earlier velocity is left as it is.
    pub look_back: f32,
}

/// What that kernel found.
#[derive(Clone, Copy, Debug, Default)]
pub struct Advanced {
    /// No point of any body moved farther than this.
    pub travel: f32,
    /// Whether any body has been slow for long enough to sleep.
    pub drowsy: bool,
}

/// Speeds below this, in m/s or rad/s, become zero before damping can make them denormal and slow.
pub(crate) const NEGLIGIBLE_SPEED: f32 = 1e-15;
