//! The whole pose of one body in the frame of another.

use super::{JacobianRow, Kind, Levers, Moved, Start};
use crate::lanes::Lanes;

pub(in crate::d2::joint) struct Motor;

impl Kind for Motor {
    const COORDINATES: usize = 3;
    const RIGID: usize = 0;
    const TURN: Option<usize> = Some(0);
    const DIRECTIONS: usize = 1;
    const PLANAR: bool = true;

    #[inline(always)]
    fn measure<L: Lanes>(start: &Start<L>, moved: &[Moved<L>; 2]) -> (Levers<L>, [L; 3]) {
        let (levers, slide) = start.slide_now(moved);
        (levers, [start.angle_now(moved), slide.x, slide.y])
    }

    #[inline(always)]
    fn jacobians<L: Lanes>(levers: &Levers<L>) -> [JacobianRow<L>; 3] {
        [JacobianRow::turn(L::one()), levers.along(levers.directions[0]), levers.along(levers.directions[0].perp())]
    }
}
