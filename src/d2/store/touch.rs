//! A contact's manifold in the world's terms, for events, drawing and the user.

use talux_kernels::d2::manifold::Manifold;

use super::Store;
use crate::d2::math::{Position, Vec2, max};

/// Where two shapes touch now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    /// From A to B.
    pub normal: Vec2,
    /// Midway between the surfaces, each with its separation.
    pub points: [(Position, f32); 2],
    /// How many of the points count.
    pub count: usize,
}

impl Touch {
    /// The deeper point, or the middle of two that are about as deep.
    pub fn deepest(&self, length_unit: f32) -> Position {
        /// Points within this many metres of the same depth make a flat contact.
        const FLAT: f32 = 2e-3;
        match self.points[..self.count] {
            [(one, a), (two, b)] if (a - b).abs() < FLAT * length_unit => one + (two - one) * 0.5,
            [(_, a), (two, b)] if b < a => two,
            _ => self.points[0].0,
        }
    }
}

impl Store {
    /// A contact's normal from A to B, and the greatest speed at which a point of it is closing.
    pub fn approach(&self, contact: u32) -> (Vec2, f32) {
        let (touch, [a, b]) = (self.touch(contact), self.contacts.records[contact as usize].bodies);
        let closing = |&(point, _): &(Position, f32)| {
            touch.normal.dot(self.bodies.velocity_at(a, point) - self.bodies.velocity_at(b, point))
        };
        (touch.normal, touch.points[..touch.count].iter().map(closing).fold(f32::MIN, max))
    }

    /// Evaluates a contact's manifold at the bodies' present poses.
    pub fn touch(&self, contact: u32) -> Touch {
        let record = &self.contacts.records[contact as usize];
        let (manifold, flipped) = (&record.manifold, record.manifold.has(Manifold::FLIPPED));
        let reference = self.bodies.center_pose(record.bodies[usize::from(flipped)]);
        let incident = self.bodies.center_pose(record.bodies[usize::from(!flipped)]);
        let (mut outwards, mut base) = (reference.rotation * Vec2::from(manifold.normal), reference.position);
        let points = manifold.points.map(|point| incident.to_world(point));
        if manifold.has(Manifold::CORNER) {
            base = reference.to_world(manifold.points[1]);
            outwards = (points[0] - base).normalized().unwrap_or(outwards);
        }
        let points = points.map(|point| {
            let separation = outwards.dot(point - base) - manifold.offset;
            (point - outwards * (manifold.radius + 0.5 * separation), separation)
        });
        let count = if manifold.has(Manifold::TWO_POINTS) { 2 } else { 1 };
        Touch { normal: if flipped { -outwards } else { outwards }, points, count }
    }
}
