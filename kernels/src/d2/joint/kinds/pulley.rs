//! A rope over two fixed wheels.

use super::{JacobianRow, Kind, Levers, Moved, Start};
use crate::d2::joint::ends::Placement;
use crate::d2::joint::record::LAYOUT;
use crate::d2::joint::{Joint, Part};
use crate::d2::math::Vec2;
use crate::lanes::Lanes;
use crate::view::View;

pub(in crate::d2::joint) struct Pulley;

impl Kind for Pulley {
    const COORDINATES: usize = 1;
    const RIGID: usize = 0;
    const TURN: Option<usize> = None;
    const DIRECTIONS: usize = 2;
    const ROPES: usize = 2;

    #[inline(always)]
    fn start<L: Lanes>(part: &Part<'_>, joints: View<'_, Joint>, placement: Placement<L>) -> (Start<L>, [L; 3]) {
        let [_, _, ratio, _] = joints.gather_field::<L>(LAYOUT, part.ids, part.at);
        let offsets = [part.offset_from_fixed_point(joints, 0), part.offset_from_fixed_point(joints, 1)];
        (Start { arms: placement.arms, offsets, angle: L::zero(), ratio }, [L::zero(); 3])
    }

    #[inline(always)]
    fn measure<L: Lanes>(start: &Start<L>, moved: &[Moved<L>; 2]) -> (Levers<L>, [L; 3]) {
        let (arms, _) = start.anchors_now(moved);
        let (down_a, length_a) = (start.offsets[0] + arms[0] + moved[0].offset).direction_or(Vec2::zero());
        let (down_b, length_b) = (start.offsets[1] + arms[1] + moved[1].offset).direction_or(Vec2::zero());
        (Levers { arms, directions: [-down_a, down_b * start.ratio] }, [length_a + length_b * start.ratio; 3])
    }

    #[inline(always)]
    fn jacobians<L: Lanes>(&Levers { arms, directions }: &Levers<L>) -> [JacobianRow<L>; 3] {
        [JacobianRow::new(directions, [arms[0].cross(directions[0]), arms[1].cross(directions[1])]); 3]
    }

    fn spans(start: &Start<f32>, moved: &[Moved<f32>; 2], levers: &Levers<f32>, _: f32) -> [f32; 2] {
        [0, 1].map(|side| (start.offsets[side] + levers.arms[side] + moved[side].offset).length())
    }
}
