//! A hinge on a slider.

use super::{JacobianRow, Kind, Levers, Moved, Start};
use crate::lanes::Lanes;

pub(in crate::d2::joint) struct Wheel;

impl Kind for Wheel {
    const COORDINATES: usize = 3;
    const RIGID: usize = 1;
    const TURN: Option<usize> = Some(2);
    const DIRECTIONS: usize = 1;

    #[inline(always)]
    fn measure<L: Lanes>(start: &Start<L>, moved: &[Moved<L>; 2]) -> (Levers<L>, [L; 3]) {
        let (levers, slide) = start.slide_now(moved);
        (levers, [slide.y, slide.x, start.angle_now(moved)])
    }

    #[inline(always)]
    fn jacobians<L: Lanes>(levers: &Levers<L>) -> [JacobianRow<L>; 3] {
        [levers.along(levers.directions[0].perp()), levers.along(levers.directions[0]), JacobianRow::turn(L::one())]
    }
}
