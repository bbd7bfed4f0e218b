//! How a step is divided for particles, and the constants of a substep.
//!
//! Everything is a multiple of the spacing and of the *beat*: the longest substep that is stable. So the fluid behaves
//! alike at every scale, and a shorter step makes it no stiffer.

use talux_kernels::d2::particle::{MIN_PERIOD, Params};

use crate::base::limits::MAX_PARTICLE_SUBSTEPS;
use crate::d2::math::{max, min};
use crate::d2::store::Store;

/// The spacings that sound travels in a beat.
const COURANT: f32 = 0.9;
/// The most substeps that one search for neighbours serves. Neighbours close by a tenth of a spacing in a substep at
/// the most, as a rule, and the force from one that is 1.5 spacings away is still slight.
const SEARCH_INTERVAL: u32 = 4;

/// How one step goes.
#[derive(Clone, Copy)]
pub(super) struct Tuning {
    pub params: Params,
    /// The speed that pressure could add to any particle between two searches.
    pub gain: f32,
    substeps: u32,
}

/// The least power of two that is no less than `value`.
fn power_of_two_from(value: f32) -> f32 {
    libm::ldexpf(1.0, libm::frexpf(value.next_down()).1)
}

impl Tuning {
    pub fn new(store: &Store, dt: f32) -> Self {
        let (spacing, sound) =
            (store.particles.settings.spacing, store.particles.settings.speed_of_sound(store.settings.length_unit));
        let substeps = (libm::ceilf(dt * sound / (COURANT * spacing)) as u32).clamp(1, MAX_PARTICLE_SUBSTEPS);
        let h = dt / substeps as f32;
        // If the substeps run out, the fluid gets softer and stays stable.
        let sound = min(sound, COURANT * spacing / h);
        let beat = COURANT * spacing / sound;
        let (part, gravity) = (h / beat, store.settings.gravity);
        let params = Params {
            h,
            spacing,
            period: power_of_two_from(MIN_PERIOD * spacing),
            gravity: gravity.into(),
            max_speed: store.settings.max_speed,
            bulk_modulus: sound * sound,
            shear_modulus: 0.2 * sound * sound,
            lookahead: 0.5 * beat,
            creep: 0.001 * part,
            max_squeeze: 0.5,
            base_viscosity: 0.02 * part,
            calming: 0.4 * part,
            max_calming: 0.15 * gravity.length() * h,
            full_viscosity: 0.6 * part,
            shock_viscosity: 2.0 * part / sound,
            cohesion: 0.011 * sound * part,
            surface_stress: 0.012 * sound * sound,
            core: 0.75 * spacing,
            core_share: 0.5 * part,
            push_speed: 0.03 * sound,
            spring: 0.12 * part / beat,
            spring_damping: 0.05 * part,
            general: false,
            sheared: false,
        };
        let fall = gravity.length() * h * SEARCH_INTERVAL as f32;
        Self { params, gain: max(0.5 * sound, 2.0 * fall), substeps }
    }

    /// The number of substeps that follow each search.
    pub fn rounds(&self) -> impl Iterator<Item = u32> + use<> {
        let (substeps, rounds) = (self.substeps, self.substeps.div_ceil(SEARCH_INTERVAL));
        (0..rounds).map(move |round| (substeps + round) / rounds)
    }
}
