//! A hinge whose angle is measured.

use super::{JacobianRow, Kind, Levers, Moved, Start};
use crate::d2::math::Vec2;
use crate::lanes::Lanes;

pub(in crate::d2::joint) struct Revolute;

impl Kind for Revolute {
    const COORDINATES: usize = 3;
    const RIGID: usize = 2;
    const TURN: Option<usize> = Some(2);
    const DIRECTIONS: usize = 0;
    const IS_COMMON: bool = true;

    #[inline(always)]
    fn measure<L: Lanes>(start: &Start<L>, moved: &[Moved<L>; 2]) -> (Levers<L>, [L; 3]) {
        let (arms, offset) = start.anchors_now(moved);
        (Levers { arms, directions: [Vec2::zero(); 2] }, [offset.x, offset.y, start.angle_now(moved)])
    }

    #[inline(always)]
    fn jacobians<L: Lanes>(&Levers { arms: [a, b], .. }: &Levers<L>) -> [JacobianRow<L>; 3] {
        [
            JacobianRow { linear: [Vec2::new(L::one(), L::zero()); 2], angular: [-a.y, -b.y], moves: [true, false] },
            JacobianRow { linear: [Vec2::new(L::zero(), L::one()); 2], angular: [a.x, b.x], moves: [false, true] },
            JacobianRow::turn(L::one()),
        ]
    }
}
