//! The angle of one body against that of another.

use std::f32::consts::TAU;

use super::{JacobianRow, Kind, Levers, Moved, Start, whole_turns};
use crate::d2::joint::ends::Placement;
use crate::d2::joint::record::{LAYOUT, THRESHOLDS, WINDING};
use crate::d2::joint::{Joint, Part};
use crate::d2::math::Vec2;
use crate::lanes::Lanes;
use crate::trig::round;
use crate::view::View;

/// Also the ratchet: a gear of ratio one with a single limit, whose zero moves on to each tooth that it passes.
pub(in crate::d2::joint) struct Gear;

impl Kind for Gear {
    const COORDINATES: usize = 1;
    const RIGID: usize = 0;
    const TURN: Option<usize> = Some(0);
    const DIRECTIONS: usize = 1;

    #[inline(always)]
    fn start<L: Lanes>(part: &Part<'_>, joints: View<'_, Joint>, placement: Placement<L>) -> (Start<L>, [L; 3]) {
        let [_, _, ratio, _] = joints.gather_field::<L>(LAYOUT, part.ids, part.at);
        let [_, _, tooth, pawl] = joints.gather_field::<L>(THRESHOLDS, part.ids, part.at);
        let [last_a, last_b, last, _] = joints.gather_field::<L>(WINDING, part.ids, part.at);
        // Whatever has turned the bodies since the last step, rounding included, counts too.
        let (a, b) = (placement.rotations[0].angle(), placement.rotations[1].angle());
        let since_a = (a + whole_turns(last_a - a) * L::splat(TAU)) - last_a;
        let since_b = (b + whole_turns(last_b - b) * L::splat(TAU)) - last_b;
        let angle = last + (since_b - ratio * since_a);

        let ahead = angle.max(L::zero());
        let teeth = round(ahead / tooth - L::splat(0.5));
        let angle = angle - pawl * L::select(tooth.gt(L::zero()), teeth * tooth, ahead);
        (Start { arms: [Vec2::zero(); 2], offsets: [Vec2::zero(); 2], angle, ratio }, [a, b, angle])
    }

    #[inline(always)]
    fn wind<L: Lanes>(start: &Start<L>, [a, b, angle]: [L; 3], turned: [L; 2]) -> [L; 3] {
        // The angle must advance by just what the rounded sums did, or the gear would creep.
        let (end_a, end_b) = (a + turned[0], b + turned[1]);
        [end_a, end_b, angle + ((end_b - b) - start.ratio * (end_a - a))]
    }

    #[inline(always)]
    fn measure<L: Lanes>(start: &Start<L>, [a, b]: &[Moved<L>; 2]) -> (Levers<L>, [L; 3]) {
        let levers = Levers { arms: [Vec2::zero(); 2], directions: [Vec2::new(start.ratio, L::zero()); 2] };
        (levers, [start.angle + (b.angle - start.ratio * a.angle); 3])
    }

    #[inline(always)]
    fn jacobians<L: Lanes>(levers: &Levers<L>) -> [JacobianRow<L>; 3] {
        [JacobianRow::turn(levers.directions[0].x); 3]
    }
}
