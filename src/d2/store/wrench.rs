//! Forces and impulses in 64 bits.

use crate::d2::math::Vec2;

/// A force or an impulse, with its moment about a body's centre of mass. No sum of accepted ones overflows 64 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Wrench {
    pub linear: [f64; 2],
    pub angular: f64,
}

impl Wrench {
    pub fn new(linear: Vec2, angular: f32) -> Self {
        Self { linear: [linear.x.into(), linear.y.into()], angular: angular.into() }
    }

    /// Adds `size` times `direction`, acting at `arm` from the centre of mass.
    pub fn add(&mut self, direction: Vec2, size: f64, arm: Vec2) {
        let [x, y] = [f64::from(direction.x) * size, f64::from(direction.y) * size];
        self.linear = [self.linear[0] + x, self.linear[1] + y];
        self.angular += f64::from(arm.x) * y - f64::from(arm.y) * x;
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { linear: self.linear.map(|part| part * factor), angular: self.angular * factor }
    }
}
