//! Getting out of overlaps, and being crushed.

use super::capped;
use super::planes::{Plane, Planes, solve};
use super::probe::Probe;
use crate::base::float::max;
use crate::base::id::{NONE, ShapeId};
use crate::d3::math::{Position, Vec3};
use crate::def::BodyType;
use crate::def::character::LEAST_LEVERAGE;

/// How many times a character is pushed out of overlaps in a step, each time by at most half its width.
const MAX_PUSHES: usize = 4;

impl Probe<'_> {
    /// Leaves overlaps and restores the skin, and returns the planes that pushed, and any shape that crushes it.
    ///
    /// Dynamic bodies are let into the skin, where the solver stops them: else a leaning crate would push for ever.
    /// It gives way only to one that is too strong for it, such as a row of crates that it has jammed against a wall.
    pub fn settle(&self, position: &mut Position) -> (Planes, Option<ShapeId>) {
        let mut pushed_by = Planes::default();
        for _ in 0..MAX_PUSHES {
            // The planes of a mesh's farther triangles would only turn the push aside.
            let mut planes = self.planes(*position, 2.0 * self.skin);
            planes.iter_mut().for_each(|plane| plane.gap -= if self.is_held(plane) { -self.skin } else { self.skin });
            if planes.iter().all(|plane| plane.gap >= -0.5 * self.tolerance) {
                return (pushed_by, None);
            }
            let push = self.way_out(&mut planes);
            if push == Vec3::ZERO {
                break;
            }
            // A static shape that is too far to have a plane stops the push, and has one in the next round.
            let mut among_static = *self;
            (among_static.filter, among_static.ignored) = (self.filter.kinematic(false).dynamic(false), NONE);
            among_static.advance(position, capped(push, self.build.half_width));
            planes.iter().filter(|plane| plane.blocking).for_each(|&plane| pushed_by.insert(plane));
        }
        let crushes = |plane: &&Plane| {
            if self.is_dynamic(plane) {
                self.overpowers(plane) && self.can_crush(plane)
            } else {
                self.can_move(plane) && plane.gap < 0.0
            }
        };
        (pushed_by, self.planes(*position, 0.5 * self.skin).iter().find(crushes).map(|plane| plane.shape))
    }

    fn is_held(&self, plane: &Plane) -> bool {
        self.is_dynamic(plane) && self.body(plane) != self.ignored && !self.overpowers(plane)
    }

    fn can_move(&self, plane: &Plane) -> bool {
        self.store.bodies.info[self.body(plane) as usize].traits.kind != BodyType::Static
    }

    /// The shortest move that clears the planes, or as many of the firmest as it can.
    fn way_out(&self, planes: &mut [Plane]) -> Vec3 {
        // In a crush the static planes hold, so that nothing is squeezed through a wall.
        planes.sort_unstable_by_key(|plane| {
            (self.can_move(plane), self.is_dynamic(plane), self.body(plane) != self.ignored, plane.shape, plane.piece)
        });
        // Between two bodies that face each other it would shoot out like a pip, so the last gives way instead.
        let (depth, mut count) = (planes.iter().fold(0.0, |most, plane| max(most, -plane.gap)), planes.len());
        let mut push = solve(Vec3::ZERO, planes, self.unit);
        while push.length() * LEAST_LEVERAGE > depth && self.is_dynamic(&planes[count - 1]) {
            count -= 1;
            planes[count].blocking = false;
            push = solve(Vec3::ZERO, &mut planes[..count], self.unit);
        }
        push
    }
}
