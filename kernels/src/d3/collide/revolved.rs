//! Cylinders and cones. Each is the convex hull of two discs about its x axis, of which a cone's second has no radius.

use super::Class;
use crate::d3::math::{Vec3, with_sign};
use crate::lanes::Lanes;

/// One in each lane, in its own frame.
#[derive(Clone, Copy)]
pub(super) struct Revolved<L> {
    half_length: L,
    /// Those of the ends at negative and at positive x.
    radii: [L; 2],
}

impl<L: Lanes> Revolved<L> {
    #[inline(always)]
    pub fn of(class: Class, half: Vec3<L>) -> Option<Self> {
        match class {
            Class::Cylinder => Some(Self { half_length: half.x, radii: [half.y; 2] }),
            Class::Cone => Some(Self { half_length: half.x, radii: [half.y, L::zero()] }),
            _ => None,
        }
    }

    /// Its farthest point in a direction.
    #[inline(always)]
    pub fn support(&self, direction: Vec3<L>) -> Vec3<L> {
        let across = (direction.y * direction.y + direction.z * direction.z).sqrt();
        let lead = (self.half_length + self.half_length) * direction.x + (self.radii[1] - self.radii[0]) * across;
        let scale = L::select(lead.gt(L::zero()), self.radii[1], self.radii[0]) * across.inverse_or_zero();
        Vec3::new(with_sign(self.half_length, lead), direction.y * scale, direction.z * scale)
    }
}
