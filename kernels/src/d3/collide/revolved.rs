//! Cylinders and cones. Each is the convex hull of two discs about its x axis, of which a cone's second has no radius.
//!
//! They have no facets. The face that one turns to a contact is made for that contact: the line of its side that is nearest,
//! or a polygon in an end that has a corner where the rim is lowest.

use super::Class;
use super::solid::Face;
use crate::d3::math::{Mat3, Vec3, with_sign};
use crate::lanes::{Lanes, Mask};

/// An end that is tilted by less than this sine has no lowest point. Any load that is off its centre tilts it more, and so
/// has a corner of the polygon under it.
pub(super) const LEVEL: f32 = 2e-5;
/// A shape that is nearer to the axis than this share of the pair's size lies in no direction from it.
const CENTERED: f32 = 0.1;
/// The tangents of half the angles at which an octagon has its corners on one side.
const HALF_ANGLES: [f32; 3] = [std::f32::consts::SQRT_2 - 1.0, 1.0, std::f32::consts::SQRT_2 + 1.0];

/// One in each lane, in its own frame.
#[derive(Clone, Copy)]
pub(super) struct Revolved<L> {
    half_length: L,
    /// Those of the ends at negative and at positive x.
    radii: [L; 2],
}

/// The part of a vector that points away from the x axis.
#[inline(always)]
fn across<L: Lanes>(vector: Vec3<L>) -> Vec3<L> {
    Vec3 { x: L::zero(), ..vector }
}

/// The unit vector along that, or y.
#[inline(always)]
fn spoke<L: Lanes>(vector: Vec3<L>) -> Vec3<L> {
    across(vector).direction_or(Vec3::new(L::zero(), L::one(), L::zero()))
}

/// The outward normal of the end that a vector points to.
#[inline(always)]
pub(super) fn end_normal<L: Lanes>(vector: Vec3<L>) -> Vec3<L> {
    Vec3::new(with_sign(L::one(), vector.x), L::zero(), L::zero())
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

    /// The ends of the line of its side that lies along a `spoke`, and the outward normal there.
    #[inline(always)]
    fn side(&self, spoke: Vec3<L>) -> ([Vec3<L>; 2], Vec3<L>) {
        let (Self { half_length, radii: [base, top] }, length) = (*self, self.half_length + self.half_length);
        let ends = [Vec3 { x: -half_length, ..spoke * base }, Vec3 { x: half_length, ..spoke * top }];
        let per_slant = L::one() / (length * length + (base - top) * (base - top)).sqrt();
        (ends, Vec3 { x: (base - top) * per_slant, ..spoke * (length * per_slant) })
    }

    /// The radius of the end that a vector points to.
    #[inline(always)]
    fn end_radius(&self, vector: Vec3<L>) -> L {
        L::select(vector.x.gt(L::zero()), self.radii[1], self.radii[0])
    }

    /// Its farthest point in a direction.
    #[inline(always)]
    pub fn support(&self, direction: Vec3<L>) -> Vec3<L> {
        let sine = (direction.y * direction.y + direction.z * direction.z).sqrt();
        let lead = (self.half_length + self.half_length) * direction.x + (self.radii[1] - self.radii[0]) * sine;
        let scale = L::select(lead.gt(L::zero()), self.radii[1], self.radii[0]) * sine.inverse_or_zero();
        Vec3::new(with_sign(self.half_length, lead), direction.y * scale, direction.z * scale)
    }

    /// The least and the greatest corner of the tightest box around it, when it has these `axes`.
    #[inline(always)]
    pub fn corners(&self, axes: &Mat3<L>) -> [Vec3<L>; 2] {
        let (along, Vec3 { x, y, z }) = (axes.x * self.half_length, axes.y.scale(axes.y) + axes.z.scale(axes.z));
        let disc = Vec3::new(x.sqrt(), y.sqrt(), z.sqrt());
        let (base, top) = (disc * self.radii[0], disc * self.radii[1]);
        [(-along - base).min(along - top), (base - along).max(along + top)]
    }

    /// The outward normal where its surface is nearest to a point, and the distance, which is below zero inside.
    #[inline(always)]
    pub fn nearest(&self, point: Vec3<L>) -> (Vec3<L>, L) {
        let spoke = spoke(point);
        let ([base, top], side) = self.side(spoke);
        let (beyond_side, beyond_end) = (side.dot(point - base), point.x.abs() - self.half_length);
        let share = (point - base).dot(top - base) / (top - base).square();
        let from_rim = point - Vec3::select(share.gt(L::zero()), top, base);

        let is_inside = beyond_side.max(beyond_end).le(L::zero());
        let is_over_end = beyond_end.gt(L::zero()) & spoke.dot(point).le(self.end_radius(point));
        let is_end = is_over_end | (is_inside & beyond_end.gt(beyond_side));
        let is_side = is_inside | (share.gt(L::zero()) & share.lt(L::one()));
        (
            Vec3::select(is_end, end_normal(point), Vec3::select(is_side, side, from_rim.direction_or(side))),
            L::select(is_end, beyond_end, L::select(is_side, beyond_side, from_rim.length())),
        )
    }

    /// Fills `face` with the line or the end that looks most nearly in `direction`. A line has no normal. The centre of the
    /// pair's `other` shape is given too, and how far the smaller of the two reaches.
    #[inline(always)]
    pub fn find_face(&self, direction: Vec3<L>, other: Vec3<L>, size: L, face: &mut Face<L>) {
        let (lowest, radius, normal) = (spoke(direction), self.end_radius(direction), end_normal(direction));
        let (line, side) = self.side(lowest);
        let is_end = direction.x.abs().gt(side.dot(direction)) & radius.gt(L::zero());
        (face.normal, face.count) = (normal.only(is_end), L::select(is_end, L::splat(8.0), L::splat(2.0)));
        if !is_end.any() {
            face.corners.push(line[0]);
            return face.corners.push(line[1]);
        }

        // An end that is larger than the other shape gathers its corners on that side, where alone they matter.
        let is_aside = across(other).length().gt(size * L::splat(CENTERED));
        let is_tilted = across(direction).square().gt(L::splat(LEVEL * LEVEL)) & radius.le(size);
        let ahead = Vec3::select(is_tilted, lowest, spoke(other.only(is_aside))) * radius;
        let (middle, left, spread) = (normal * self.half_length, normal.cross(ahead), (size / radius).min(L::one()));
        let mut corners = [middle + ahead; 8];
        corners[4] = middle - ahead;
        for index in 0..3 {
            let tangent = spread * L::splat(HALF_ANGLES[index]);
            let scale = L::splat(2.0) / (L::one() + tangent * tangent);
            let (on_line, aside) = (middle + ahead * (scale - L::one()), left * (tangent * scale));
            (corners[1 + index], corners[7 - index]) = (on_line + aside, on_line - aside);
        }
        for index in 0..8 {
            face.corners.push(Vec3::select(is_end, corners[index], line[usize::from(index == 1)]));
        }
    }
}
