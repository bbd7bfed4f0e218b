//! Where a bundle's contacts are, and how fast they are to open.
//!
//! Unlike in the sweeps, they are measured again in every substep, so that they follow a link which rolls or pivots.

use bytemuck::Zeroable;

use super::Trees;
use super::members::{Link, Twist};
use super::push::{NOISE, OPEN, PROMPT, pace};
use super::touch::Touch;
use crate::d2::math::{Rotation, Vec2};
use crate::lanes::{Lanes, Mask};

/// The share of an overlap that a substep takes out.
const RECOVERY: f32 = 0.2;
/// A loose body comes from the sweeps, and will go back to them. They let it sink by this many metres, which is left to the push.
const SAG: f32 = 8e-3;
/// The aim of a point that is not to act, in m/s.
const ANY_SPEED: f32 = -1e6;

impl<L: Lanes> Touch<L> {
    /// Turns its rows to where the link is now, and the other body after this `shift`.
    #[inline(always)]
    fn measure(&mut self, link: &Link<L>, shift: Twist<L>) {
        let (is_incident, turned) = (self.sign.gt(L::zero()), Rotation::from_angle(shift.angular));
        let reference = Rotation::select(is_incident, turned, link.rotation());
        let incident = Rotation::select(is_incident, link.rotation(), turned);
        let (moved, mut normal) = ((link.shift.linear - shift.linear) * self.sign, reference.rotate(self.first_normal));
        let mut points = [incident.rotate(self.first_points[0]), incident.rotate(self.first_points[1])];
        // The great terms first, which cancel, so that a small move is not lost beside a far centre.
        let base = (self.first_normal.dot(self.between) - self.offset) + (normal - self.first_normal).dot(self.between);
        let (mut heights, closer) = ([normal.dot(points[0]), normal.dot(points[1])], normal.dot(moved));
        self.gaps = [(base + heights[0]) + closer, (base + heights[1]) + closer];
        let is_corner = self.corner.gt(L::zero());
        if is_corner.any() {
            let apart = (self.between + (points[0] - reference.rotate(self.first_points[1]))) + moved;
            let (direction, distance) = apart.direction_or(normal);
            normal = Vec2::select(is_corner, direction, normal);
            self.gaps[0] = L::select(is_corner, distance - self.offset, self.gaps[0]);
            heights[0] = normal.dot(points[0]);
        }
        let is_pair = self.presence[1].gt(L::zero());
        (points[1], heights[1]) =
            (Vec2::select(is_pair, points[1], points[0]), L::select(is_pair, heights[1], heights[0]));
        self.gaps[1] = L::select(is_pair, self.gaps[1], self.gaps[0]);

        // Friction acts midway between the surfaces at the deeper point.
        let midway = self.radius + self.gaps[0].min(self.gaps[1]).min(L::zero()) * L::splat(0.5);
        let own = [points[0].cross(normal), points[1].cross(normal), heights[0].min(heights[1]) - midway];
        let between = self.between + moved;
        let (across, along) = (between.cross(normal), between.dot(normal));
        (self.normal, self.heights) = (normal * self.sign, [heights[0], heights[1], along]);
        let hinge = [link.arms[1].cross(self.normal), link.arms[1].dot(self.normal)];
        for (row, (apart, hinge)) in [(across, hinge[0]), (across, hinge[0]), (along, hinge[1])].into_iter().enumerate()
        {
            self.arms[0][row] = L::select(is_incident, own[row], -(own[row] + apart)) - hinge;
            self.arms[1][row] = L::select(is_incident, own[row] + apart, -own[row]);
        }
    }

    /// Notes how its gaps will curve in a substep of `h` seconds, given the velocities of the link and of the other body. A corner's
    /// can only curve apart, and is left to do so.
    #[inline(always)]
    pub(super) fn foresee(&mut self, own: Twist<L>, other: Twist<L>, h: f32) {
        let (is_incident, spins) = (self.sign.gt(L::zero()), [pace(own.angular, h), pace(other.angular, h)]);
        let (rolling, reference) = (spins[0] - spins[1], L::select(is_incident, spins[1], spins[0]));
        let sliding = self.normal.cross(own.linear - other.linear);
        let shared = reference * (sliding + sliding - reference * self.heights[2]);
        let time = L::splat(0.5 * h) * (L::one() - self.corner);
        for point in 0..2 {
            self.bends[point] = (shared - rolling * rolling * self.heights[point]) * time;
        }
    }

    /// The gap of a point, beyond the overlap that is left alone.
    #[inline(always)]
    fn gap(&self, point: usize, slop: f32) -> L {
        self.gaps[point].max(L::zero()) + (self.gaps[point] + L::splat(slop)).min(L::zero())
    }
}

impl<L: Lanes> Trees<'_, L> {
    /// Brings the contacts up to date with the poses and the arms.
    #[inline(always)]
    pub(super) fn measure_touches(&mut self) {
        let (mut least, sag) = (L::zero(), L::splat(SAG * self.params.metre));
        for (touch, site) in self.touches.iter_mut().zip(self.sites) {
            touch.measure(&self.links[site.place as usize], touch.other(self.bodies.displacements));
            least = least.min((touch.gaps[0].min(touch.gaps[1]) + sag.only(touch.is_loose())) * touch.presence[0]);
        }
        self.whole.depth = (-least - L::splat(self.params.slop)).max(L::zero());
    }

    /// Only while `pushing` is a surface heeded that is not reached yet, as with a [limit](Self::aim_drives).
    #[inline(always)]
    pub(super) fn aim_touches(&mut self, pushing: bool) {
        let (metre, h) = (self.params.metre, self.params.h);
        let (noise, rate, any) = (L::splat(NOISE * metre), L::splat(-1.0 / h), L::splat(ANY_SPEED * metre));
        let deepest = L::splat(if pushing { -Lanes::min(PROMPT * metre, self.params.push_speed * h) } else { 0.0 });
        let (open, curving) = (L::splat(if pushing { f32::MAX } else { OPEN * metre }), L::splat(f32::from(pushing)));
        for touch in self.touches.iter_mut() {
            for point in 0..2 {
                let gap = touch.gap(point, self.params.slop);
                let gap = gap - gap.clamp(-noise, noise);
                let speed = gap.max(gap * L::splat(RECOVERY)).max(deepest) * rate - touch.bends[point] * curving;
                touch.aims[point] = L::select(touch.presence[point].gt(L::zero()) & gap.le(open), speed, any);
            }
            touch.aims[2] = -touch.conveyor_speed;
        }
    }

    /// Puts the impulses aside, and aims for a move that takes out a share of each overlap. The other bodies make theirs in the
    /// column of displacements, so what they have there already is allowed for.
    #[inline(always)]
    pub(super) fn aim_touches_apart(&mut self) {
        let (deepest, any) =
            (L::splat(-self.params.push_speed * self.params.h), L::splat(ANY_SPEED * self.params.metre));
        for (touch, site) in self.touches.iter_mut().zip(self.sites) {
            let shift = if site.partner.is_some() { Twist::zeroed() } else { touch.other(self.bodies.displacements) };
            touch.saved = std::mem::replace(&mut touch.impulses, [L::zero(); 3]);
            touch.aims = touch.speeds(Twist::zeroed(), shift);
            for point in 0..2 {
                let gap = touch.gap(point, self.params.slop);
                let way = touch.aims[point] - gap.max(gap * L::splat(RECOVERY)).max(deepest);
                touch.aims[point] = L::select(touch.presence[point].gt(L::zero()), way, any);
            }
        }
    }
}
