//! Which of the ground's shapes a body passes through because it is jointed to the ground.
//!
//! The ground holds a whole level, so a joint to it must not turn all of that off. But a wheel that is hinged inside one
//! of its shapes, or a rod that hangs from the face of one, would jam. Such a shape is the body's *housing*.

use super::disturb::RESTING_OVERLAP;
use super::shapes::flags::SENSOR;
use super::{GROUND, Store};
use crate::d2::geometry::distance::separation;
use crate::d2::math::{Pose, Position, Rotation};

/// How far a hinge is turned each way, in radians, to see whether it can turn at all.
const TRIAL_TURN: f32 = 0.5;

/// Where a joint to the ground seats its other body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Seat {
    /// The body's pose when it was joined, with the joint's anchors together.
    pub pose: Pose,
    /// The point about which it turns, if it does.
    pub pivot: Option<Position>,
}

impl Store {
    /// Whether one of two shapes is on the ground, and is the housing of the other's body.
    #[inline]
    pub fn is_housed(&self, [a, b]: [u32; 2]) -> bool {
        match [a, b].map(|shape| self.shapes.body(shape)) {
            _ if self.joints.slots.live == 0 => false,
            [GROUND, body] => self.houses(a, body),
            [body, GROUND] => self.houses(b, body),
            _ => false,
        }
    }

    fn houses(&self, housing: u32, body: u32) -> bool {
        let mut seats = self.joints_of(body).filter_map(|(joint, _)| self.joints.info[joint as usize].seat);
        seats.any(|Seat { pose, pivot }| {
            let ((outline, place), resting) = (self.placed(housing), RESTING_OVERLAP * self.settings.length_unit);
            let overlaps = |pose: Pose| {
                let mut solids = self.shapes_of(body).filter(|&shape| !self.shapes.has(shape, SENSOR));
                solids.any(|shape| separation(&outline, place, &self.shapes.geometry(shape), pose).distance < -resting)
            };
            let jams = |pivot: Position| {
                let turned = |turn: Rotation| Pose::new(pivot + turn * (pose.position - pivot), turn * pose.rotation);
                outline.separation_from_point(place, pivot).distance <= resting
                    && [TRIAL_TURN, -TRIAL_TURN].into_iter().all(|angle| overlaps(turned(Rotation::from_angle(angle))))
            };
            overlaps(pose) || pivot.is_some_and(jams)
        })
    }
}
