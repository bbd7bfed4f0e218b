//! Which shapes continue each other: the links of a chain, and static shapes that lie together.

use super::Store;
use super::shapes::flags::SIDED;
use crate::base::id::NONE;
use crate::d2::def::Sides;
use crate::d2::geometry::seam::SEAM;
use crate::d2::geometry::{Aabb, Geometry};
use crate::d2::math::{Pose, Vec2};

/// Where a static shape may be hidden by others. It only spares the narrow phase a search: a mark that has outlived
/// its cause changes no result, so marks are made when a shape is placed, and never taken back or saved.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Seams {
    /// Whether any other static shape is near.
    pub abuts: bool,
    /// A bit for each face that one of those rises above.
    pub faces: u8,
}

impl Store {
    /// The frame that a shape's vertices are in.
    pub fn frame_of(&self, shape: u32) -> Pose {
        let pose = self.bodies.pose(self.shapes.body(shape));
        Pose { position: pose.to_world(self.shapes.cores[shape as usize].center), ..pose }
    }

    /// A shape as it lies in `frame`.
    pub fn seen_from(&self, shape: u32, frame: Pose) -> Geometry {
        self.shapes.geometry(shape).seen_from(self.bodies.pose(self.shapes.body(shape)), frame)
    }

    /// Whether two static shapes are one surface where their cores meet, which takes edges and the same rounding.
    pub fn can_abut(&self, a: u32, b: u32) -> bool {
        let (one, other) = (&self.shapes.cores[a as usize], &self.shapes.cores[b as usize]);
        a != b
            && one.class > 0
            && other.class > 0
            && (one.radius - other.radius).abs() <= SEAM * self.settings.length_unit
    }

    /// Marks the seams between a static shape, whose box is `bounds`, and those around it.
    pub(super) fn mark_seams(&mut self, shape: u32, bounds: Aabb) {
        if self.shapes.cores[shape as usize].class == 0 {
            return;
        }
        let mut info = self.shapes.info.take();
        let (geometry, frame) = (self.shapes.geometry(shape), self.frame_of(shape));
        let mut mark = |shape: u32, own: &Geometry, other: Geometry| {
            let seams = &mut info[shape as usize].seams;
            seams.abuts = true;
            for (index, face) in own.edges().enumerate() {
                seams.faces |= u8::from(other.rises_above(&face, self.settings.length_unit)) << index;
            }
        };
        self.broad.statics.query(bounds, |other| {
            if self.can_abut(shape, other) {
                mark(shape, &geometry, self.seen_from(other, frame));
                mark(other, &self.shapes.geometry(other), self.seen_from(shape, self.frame_of(other)));
            }
            true
        });
        self.shapes.info = info;
    }

    /// Replaces the sides from which a shape is solid, and nothing that follows from them.
    pub fn write_sides(&mut self, shape: u32, sides: Sides) {
        self.shapes.info[shape as usize].sides = sides;
        self.shapes.write_flag(shape, SIDED, sides != Sides::All);
    }

    /// Opens a chain at a link that is about to go or to change, so that its neighbours end there. The link becomes a
    /// plain segment.
    pub fn unlink(&mut self, shape: u32) {
        let Sides::Link { onward } = self.shapes.info[shape as usize].sides else { return };
        self.write_sides(shape, Sides::All);
        let geometry = self.shapes.geometry(shape);
        for end in (0..2).filter(|&end| onward[end] != Vec2::ZERO) {
            let joint = geometry.center() + geometry.vertices()[end];
            let slack = SEAM * self.settings.length_unit + 4.0 * f32::EPSILON * joint.length();
            let continues = |&other: &u32| {
                let joined = |link: Geometry| (link.center() + link.vertices()[1 - end] - joint).length() <= slack;
                other != NONE
                    && matches!(self.shapes.info[other as usize].sides, Sides::Link { .. })
                    && joined(self.shapes.geometry(other))
            };
            // Links are made in order, so only the one that closes a loop takes a search.
            let beside = self.shapes.info[shape as usize].siblings[1 - end];
            let neighbor = std::iter::once(beside).chain(self.shapes_of(self.shapes.body(shape))).find(continues);
            if let Some(Sides::Link { onward }) = neighbor.map(|other| &mut self.shapes.info[other as usize].sides) {
                onward[1 - end] = Vec2::ZERO;
            }
        }
    }
}
