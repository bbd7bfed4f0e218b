//! Which of the ground's shapes a body passes through because it is jointed to the ground.
//!
//! The ground holds a whole level, so a joint to it must not turn all of that off. But a wheel that is hinged inside one
//! of its shapes, or a rod that hangs from the face of one, would jam. Such a shape is the body's *housing*.

use super::shapes::flags::SENSOR;
use super::space::Space;
use crate::d2::geometry::distance::separation;
use crate::d2::math::{Pose, Position, Rotation};
use crate::edit::disturb::RESTING_OVERLAP;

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

/// Whether a shape of the ground is a housing of `body`.
pub(super) fn houses(space: &Space<'_>, housing: u32, body: u32) -> bool {
    let mut seats = space.graph.joints_of(body).filter_map(|(joint, _)| space.joints.seat(joint));
    seats.any(|Seat { pose, pivot }| {
        let ((outline, place), resting) = (space.placed(housing), RESTING_OVERLAP * space.settings.length_unit);
        let overlaps = |pose: Pose| {
            let mut solids = space.graph.shapes_of(body).filter(|&shape| !space.shapes.has(shape, SENSOR));
            solids.any(|shape| separation(&outline, place, &space.shapes.geometry(shape), pose).distance < -resting)
        };
        let jams = |pivot: Position| {
            let turned = |turn: Rotation| Pose::new(pivot + turn * (pose.position - pivot), turn * pose.rotation);
            outline.separation_from_point(place, pivot).distance <= resting
                && [TRIAL_TURN, -TRIAL_TURN].into_iter().all(|angle| overlaps(turned(Rotation::from_angle(angle))))
        };
        overlaps(pose) || pivot.is_some_and(jams)
    })
}
