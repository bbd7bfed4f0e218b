//! A body's mass and size, summed one shape at a time so that a body of many parts is built in linear time.

use crate::base::limits::{MAX_INERTIA, MAX_MASS, MIN_LENGTH, MIN_MASS};
use crate::d2::def::Settings;
use crate::d2::geometry::{Geometry, MassData};
use crate::d2::math::{Pose, Vec2, max, min};

/// Mass, centre of mass, and the inertia about that centre. Never the inertia about the origin, which for a shape far
/// from its body would cancel away.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mass {
    pub mass: f64,
    pub center: [f64; 2],
    pub inertia: f64,
}

impl Mass {
    /// Adds a part, by the parallel-axis theorem.
    pub fn add(&mut self, part: MassData) {
        if part.mass <= 0.0 {
            return;
        }
        let (mass, apart) = (
            f64::from(part.mass),
            [f64::from(part.center.x) - self.center[0], f64::from(part.center.y) - self.center[1]],
        );
        let share = mass / (self.mass + mass);
        self.inertia += f64::from(part.inertia) + self.mass * share * (apart[0] * apart[0] + apart[1] * apart[1]);
        self.center = [self.center[0] + share * apart[0], self.center[1] + share * apart[1]];
        self.mass += mass;
    }

    /// The mass within the solver's limits. A body with none gets a kilogram, spread over its shapes.
    pub fn usable(&self, bulk: &Bulk) -> MassData {
        if self.mass == 0.0 {
            let (center, reach) = (bulk.middle(), bulk.reach(bulk.middle(), 1.0));
            return MassData::new(1.0, center, if bulk.is_empty() { 1.0 } else { reach * reach / 3.0 });
        }
        let mass = self.mass.clamp(MIN_MASS.into(), MAX_MASS.into());
        let least_inertia = mass * f64::from(0.1 * MIN_LENGTH * MIN_LENGTH);
        let inertia = (self.inertia * (mass / self.mass)).clamp(least_inertia, MAX_INERTIA.into());
        MassData::new(mass as f32, [self.center[0] as f32, self.center[1] as f32], inertia as f32)
    }
}

/// The box around a body's shapes in its own frame, and how thin the thinnest is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bulk {
    pub low: Vec2,
    pub high: Vec2,
    /// The radius of a circle that fits in every shape.
    pub thinnest: f32,
}

impl Default for Bulk {
    fn default() -> Self {
        Self { low: Vec2::new(f32::MAX, f32::MAX), high: Vec2::new(f32::MIN, f32::MIN), thinnest: f32::INFINITY }
    }
}

impl Bulk {
    pub fn add(&mut self, geometry: &Geometry) {
        let bounds = geometry.bounds(Pose::default());
        self.low = Vec2::new(min(self.low.x, bounds.min.x as f32), min(self.low.y, bounds.min.y as f32));
        self.high = Vec2::new(max(self.high.x, bounds.max.x as f32), max(self.high.y, bounds.max.y as f32));
        self.thinnest = min(self.thinnest, geometry.inner_radius());
    }

    fn is_empty(&self) -> bool {
        self.low.x > self.high.x
    }

    fn middle(&self) -> Vec2 {
        if self.is_empty() { Vec2::ZERO } else { (self.low + self.high) * 0.5 }
    }

    /// A distance from `center` that no point exceeds. A body without shapes counts as a metre across.
    pub fn reach(&self, center: Vec2, length_unit: f32) -> f32 {
        if self.is_empty() {
            return 0.5 * length_unit;
        }
        let (below, above) = (center - self.low, self.high - center);
        Vec2::new(max(below.x, above.x), max(below.y, above.y)).length()
    }

    /// A body that moves less than this in a step cannot end it with its middle inside something.
    pub fn safe_travel(&self, settings: &Settings) -> f32 {
        // A small shape's contacts have a margin of half its size.
        let size =
            if self.is_empty() { f32::MAX } else { 0.5 * max(self.high.x - self.low.x, self.high.y - self.low.y) };
        0.5 * max(self.thinnest, min(settings.contact_margin(), size))
    }
}
