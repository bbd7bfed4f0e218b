//! The parts of a substep that treat every component of a motion alike, in any number of dimensions.

/// Applies accelerations and damping for a substep of `h` seconds.
///
/// With `warm`, it also repeats what the constraints did to each body in the last substep. That is their warm
/// start, at the cost of a subtraction in place of a sweep over every colour.
#[inline(always)]
pub(crate) fn advance_velocities(
    [velocities, coasting]: [&mut [f32]; 2],
    [accelerations, damping]: [&[f32]; 2],
    h: f32,
    warm: bool,
) {
    let drives = accelerations.iter().zip(damping);
    for ((velocity, coasting), (acceleration, damping)) in velocities.iter_mut().zip(coasting).zip(drives) {
        let constrained = if warm { *velocity - *coasting } else { 0.0 };
        *coasting = (*velocity + h * acceleration) / (1.0 + h * damping);
        *velocity = *coasting + constrained;
    }
}

/// Adds a substep of `h` seconds to the displacements.
#[inline(always)]
pub(crate) fn add_displacements(displacements: &mut [f32], velocities: &[f32], h: f32) {
    for (displacement, velocity) in displacements.iter_mut().zip(velocities) {
        *displacement += h * velocity;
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
