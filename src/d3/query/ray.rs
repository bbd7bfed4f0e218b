//! Rays against convex shapes and triangles, in the shape's own frame. All but rounded edges have closed forms.

use talux_kernels::Quad;

use super::pair::{Impact, Pair};
use super::solid::{Core, Disc, Solid, Subject, widened};
use crate::d3::geometry::Precise;

/// A ray in a shape's frame.
#[derive(Clone, Copy)]
pub(super) struct LocalRay {
    pub from: Precise,
    pub by: Precise,
}

/// The fraction at which a ray enters a shape, which is zero if it starts there, and a vector along the normal.
type Entry = (f64, Precise);

/// The stretch of a ray that is behind some planes, and the normal of the one that it enters last.
struct Span {
    enter: f64,
    exit: f64,
    normal: Precise,
}

impl Span {
    const WHOLE: Self = Self { enter: 0.0, exit: f64::INFINITY, normal: Precise([0.0; 3]) };

    fn entry(self) -> Option<Entry> {
        (self.enter <= self.exit).then_some((self.enter, self.normal))
    }
}

impl LocalRay {
    #[inline]
    fn at(&self, fraction: f64) -> Precise {
        self.from + self.by * fraction
    }

    /// Where it first touches a solid, as far as the fraction `limit`. A triangle is hit only from its solid side.
    #[inline(always)]
    pub fn cast(&self, solid: &Solid<'_>, limit: f32) -> Option<Impact> {
        let (fraction, normal) = match solid.core {
            Core::Point => self.enter_sphere(solid.radius),
            Core::Segment(half) => self.enter_capsule(half, solid.radius),
            _ if solid.radius > 0.0 => {
                return Pair { obstacle: solid, subject: &Subject::point(self.from.0.into()) }.cast(self.by, limit);
            }
            Core::Cuboid(half) => self.within_cuboid(half).entry(),
            Core::Hull { planes, .. } => self.enter_hull(planes, limit),
            Core::Frustum(ends) => self.enter_frustum(ends),
            Core::Triangle(corners) => self.enter_triangle(corners),
        }
        .filter(|&(fraction, _)| fraction as f32 <= limit)?;
        let after = || Impact::After { fraction, point: self.at(fraction), normal: normal.direction() };
        Some(if fraction > 0.0 { after() } else { Impact::AtStart })
    }

    #[inline]
    fn enter_sphere(&self, radius: f64) -> Option<Entry> {
        let Self { from, by } = *self;
        let (outside, closing, moment) = (from.dot(from) - radius * radius, -from.dot(by), from.cross(by));
        // In this form it keeps its precision for a ray from far away.
        let discriminant = radius * radius * by.dot(by) - moment.dot(moment);
        if outside <= 0.0 {
            return Some((0.0, from));
        }
        let fraction = ((closing > 0.0) & (discriminant >= 0.0)).then(|| outside / (closing + discriminant.sqrt()))?;
        Some((fraction, self.at(fraction)))
    }

    /// A ray that enters the endless cylinder beyond an end can come no farther in without meeting that end's sphere.
    #[inline]
    fn enter_capsule(&self, half: f64, radius: f64) -> Option<Entry> {
        let across = |Precise([_, y, z]): Precise| Precise([0.0, y, z]);
        let side = Self { from: across(self.from), by: across(self.by) }.enter_sphere(radius)?;
        let along = self.at(side.0).0[0];
        if along.abs() <= half {
            return Some(side);
        }
        Self { from: self.from - Precise([half.copysign(along), 0.0, 0.0]), by: self.by }.enter_sphere(radius)
    }

    #[inline]
    fn within_cuboid(&self, Precise(half): Precise) -> Span {
        let (mut span, mut face) = (Span::WHOLE, 0);
        for (axis, half) in half.into_iter().enumerate() {
            // A ray that lies in a face gives a NaN, which fails both comparisons, as it should.
            let (from, rate) = (self.from.0[axis], 1.0 / self.by.0[axis]);
            let (enter, exit) = ((-half.copysign(rate) - from) * rate, (half.copysign(rate) - from) * rate);
            (span.enter, face) = if enter > span.enter { (enter, axis) } else { (span.enter, face) };
            span.exit = if exit < span.exit { exit } else { span.exit };
        }
        let outwards = -1.0_f64.copysign(self.by.0[face]);
        Span { normal: Precise(std::array::from_fn(|axis| if axis == face { outwards } else { 0.0 })), ..span }
    }

    fn enter_hull(&self, planes: &[Quad], limit: f32) -> Option<Entry> {
        let (mut enter, mut exit, mut face) = (0.0, f64::from(limit.next_up()), 0);
        for (index, &plane) in planes.iter().enumerate() {
            let (gap, closing) = (widened(plane).dot(self.from) - f64::from(plane[3]), -widened(plane).dot(self.by));
            // A ray along a plane crosses it at one infinity or the other, and the sign of its zero agrees with which.
            let (crossing, leaves) = (gap / closing, closing.is_sign_negative());
            (enter, face) = if !leaves & (crossing > enter) { (crossing, index) } else { (enter, face) };
            exit = if leaves & (crossing < exit) { crossing } else { exit };
        }
        Span { enter, exit, normal: widened(planes[face]) }.entry()
    }

    /// The side is a quadric, which is solved from where the ray enters the box around it.
    fn enter_frustum(&self, [low, high]: [Disc; 2]) -> Option<Entry> {
        let (widest, height) = (low.radius.max(high.radius), high.height - low.height);
        let centered = Self { from: self.from - Precise([low.height + 0.5 * height, 0.0, 0.0]), by: self.by };
        let span = Some(centered.within_cuboid(Precise([0.5 * height, widest, widest])))
            .filter(|span| span.enter <= span.exit && span.enter.is_finite())?;
        let (Precise([x, y, z]), Precise([dx, dy, dz])) = (self.at(span.enter), self.by);
        let slope = (high.radius - low.radius) / height;
        let (radius, growth) = (low.radius + slope * (x - low.height), slope * dx);
        let (outside, closing) = (y * y + z * z - radius * radius, radius * growth - y * dy - z * dz);
        if outside <= 0.0 {
            return span.entry();
        }
        let bend = dy * dy + dz * dz - growth * growth;
        let discriminant = closing * closing - bend * outside;
        let root = (discriminant >= 0.0).then(|| closing + discriminant.sqrt()).filter(|&root| root > 0.0)?;
        let fraction = span.enter + outside / root;
        let Precise([_, y, z]) = self.at(fraction);
        let normal = Precise([0.0, y, z]).direction() - Precise([slope, 0.0, 0.0]);
        (fraction <= span.exit).then_some((fraction, normal))
    }

    /// Two triangles give an edge that they share volumes of exactly opposite sign, so no ray slips between them.
    #[inline]
    fn enter_triangle(&self, corners: [Precise; 3]) -> Option<Entry> {
        let (a, b, c) = (corners[0] - self.from, corners[1] - self.from, corners[2] - self.from);
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        let (gap, closing) = (-normal.dot(a), -normal.dot(self.by));
        // One that starts in the plane hits the triangle if it starts within it, wherever it goes.
        let back = if gap == 0.0 { normal } else { self.by * -1.0 };
        let is_within = (back.dot(a.cross(b)) >= 0.0) & (back.dot(b.cross(c)) >= 0.0) & (back.dot(c.cross(a)) >= 0.0);
        let is_met = (gap == 0.0) & (normal != Precise::default()) | (gap > 0.0) & (closing > 0.0);
        (is_within & is_met).then(|| (if gap > 0.0 { gap / closing } else { 0.0 }, normal))
    }
}
