//! The distance between two anchors.

use super::{JacobianRow, Kind, Levers, Moved, Start};
use crate::lanes::Lanes;

pub(in crate::d2::joint) struct Distance;

impl Kind for Distance {
    const COORDINATES: usize = 1;
    const RIGID: usize = 0;
    const TURN: Option<usize> = None;
    const DIRECTIONS: usize = 1;
    const ROPES: usize = 1;

    #[inline(always)]
    fn measure<L: Lanes>(start: &Start<L>, moved: &[Moved<L>; 2]) -> (Levers<L>, [L; 3]) {
        let (arms, offset) = start.anchors_now(moved);
        let (direction, length) = offset.direction_or(start.offsets[1]);
        (Levers { arms, directions: [direction; 2] }, [length; 3])
    }

    #[inline(always)]
    fn jacobians<L: Lanes>(levers: &Levers<L>) -> [JacobianRow<L>; 3] {
        [levers.along(levers.directions[0]); 3]
    }

    fn spans(_: &Start<f32>, _: &[Moved<f32>; 2], _: &Levers<f32>, length: f32) -> [f32; 2] {
        [length; 2]
    }
}
