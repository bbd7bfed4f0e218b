//! The geometry of each kind of joint: its coordinates, and how they change with the bodies' velocities.

use std::f32::consts::TAU;

use super::ends::Placement;
use super::record::{LAYOUT, THRESHOLDS, WINDING};
use super::{Joint, Part};
use crate::d2::body::Motions;
use crate::d2::math::{Rotation, Vec2, round};
use crate::lanes::Lanes;
use crate::view::View;

/// One row of a Jacobian, or an impulse on both bodies. Each pair is for A, which counts as negative, and for B.
#[derive(Clone, Copy)]
pub(super) struct Line<L> {
    pub linear: [Vec2<L>; 2],
    pub angular: [L; 2],
}

impl<L: Lanes> Line<L> {
    /// The angle of B less `ratio` times that of A.
    #[inline(always)]
    fn turn(ratio: L) -> Self {
        Self { linear: [Vec2::zero(); 2], angular: [ratio, L::one()] }
    }
}

/// The vectors from which a kind builds its Jacobian.
#[derive(Clone, Copy)]
pub(super) struct Levers<L> {
    /// From each centre of mass to where the joint's force acts.
    pub arms: [Vec2<L>; 2],
    /// The first [`Kind::DIRECTIONS`] have a meaning.
    pub directions: [Vec2<L>; 2],
}

impl<L: Lanes> Levers<L> {
    #[inline(always)]
    fn along(&self, direction: Vec2<L>) -> Line<L> {
        Line { linear: [direction; 2], angular: [self.arms[0].cross(direction), self.arms[1].cross(direction)] }
    }
}

/// A joint at the start of the step.
#[derive(Clone, Copy)]
pub(super) struct Start<L> {
    /// From each centre of mass to its anchor.
    pub arms: [Vec2<L>; 2],
    /// From A's centre of mass to B's, and the direction of sliding. For a pulley, from each wheel to its body.
    pub offsets: [Vec2<L>; 2],
    pub angle: L,
    pub ratio: L,
}

impl<L: Lanes> Start<L> {
    #[inline(always)]
    fn angle_now(&self, [a, b]: &[Moved<L>; 2]) -> L {
        self.angle + (b.angle - a.angle)
    }

    /// The arms, and the offset from A's anchor to B's.
    #[inline(always)]
    fn anchors_now(&self, [a, b]: &[Moved<L>; 2]) -> ([Vec2<L>; 2], Vec2<L>) {
        let arms = [a.rotation.rotate(self.arms[0]), b.rotation.rotate(self.arms[1])];
        (arms, (self.offsets[0] + (arms[1] - arms[0])) + (b.offset - a.offset))
    }

    /// For a line that turns with A: the levers, which meet at B's anchor, and that anchor along and across the line.
    #[inline(always)]
    fn slide_now(&self, moved: &[Moved<L>; 2]) -> (Levers<L>, Vec2<L>) {
        let ((arms, offset), direction) = (self.anchors_now(moved), moved[0].rotation.rotate(self.offsets[1]));
        let levers = Levers { arms: [arms[0] + offset, arms[1]], directions: [direction; 2] };
        (levers, Vec2::new(direction.dot(offset), direction.cross(offset)))
    }
}

/// How far a body has come in this step.
#[derive(Clone, Copy)]
pub(super) struct Moved<L> {
    pub offset: Vec2<L>,
    pub angle: L,
    pub rotation: Rotation<L>,
}

impl<L: Lanes> Moved<L> {
    #[inline(always)]
    pub fn nowhere() -> Self {
        Self { offset: Vec2::zero(), angle: L::zero(), rotation: Rotation { cos: L::one(), sin: L::zero() } }
    }

    #[inline(always)]
    pub fn by(displacement: Motions<L>) -> Self {
        let Motions { linear, angular, .. } = displacement;
        Self { offset: linear, angle: angular, rotation: Rotation::from_angle(angular) }
    }
}

/// A kind of joint with up to three coordinates. Entries past [`LINES`](Self::LINES) mean nothing.
pub(super) trait Kind {
    /// How many coordinates it has.
    const LINES: usize;
    /// How many of them, from the first, are held at zero. The others are its axes.
    const RIGID: usize;
    /// The coordinate that is an angle.
    const TURN: Option<usize>;
    /// How many directions its levers have.
    const DIRECTIONS: usize;
    /// Whether the last two axes are one vector.
    const PLANAR: bool = false;

    /// The joint at the start of the step, and its [`Winding`](super::Winding) then.
    #[inline(always)]
    fn start<L: Lanes>(part: &Part<'_>, joints: View<'_, Joint>, placement: Placement<L>) -> (Start<L>, [L; 3]) {
        let Placement { rotations: [a, b], arms, between } = placement;
        let [x, y, ratio, reference] = joints.gather_field::<L>(LAYOUT, part.ids, part.at);
        let mut start = Start { arms, offsets: [between, a.rotate(Vec2::new(x, y))], angle: L::zero(), ratio };
        if Self::TURN.is_none() {
            return (start, [L::zero(); 3]);
        }
        let [last, _, turns, _] = joints.gather_field::<L>(WINDING, part.ids, part.at);
        let wrapped = a.to(b).angle();
        let turns = turns + whole_turns(last - wrapped);
        start.angle = (wrapped - reference) + turns * L::splat(TAU);
        (start, [wrapped, L::zero(), turns])
    }

    /// The winding at the end of the step.
    #[inline(always)]
    fn wind<L: Lanes>(_start: &Start<L>, [wrapped, _, turns]: [L; 3], turned: [L; 2]) -> [L; 3] {
        [wrapped + (turned[1] - turned[0]), L::zero(), turns]
    }

    /// The levers and the coordinates now.
    fn measure<L: Lanes>(start: &Start<L>, moved: &[Moved<L>; 2]) -> (Levers<L>, [L; 3]);

    /// The Jacobian.
    fn lines<L: Lanes>(levers: &Levers<L>) -> [Line<L>; 3];
}

#[inline(always)]
fn whole_turns<L: Lanes>(angle: L) -> L {
    round(angle * L::splat(1.0 / TAU))
}

pub(super) struct Revolute;

impl Kind for Revolute {
    const LINES: usize = 3;
    const RIGID: usize = 2;
    const TURN: Option<usize> = Some(2);
    const DIRECTIONS: usize = 0;

    #[inline(always)]
    fn measure<L: Lanes>(start: &Start<L>, moved: &[Moved<L>; 2]) -> (Levers<L>, [L; 3]) {
        let (arms, offset) = start.anchors_now(moved);
        (Levers { arms, directions: [Vec2::zero(); 2] }, [offset.x, offset.y, start.angle_now(moved)])
    }

    #[inline(always)]
    fn lines<L: Lanes>(&Levers { arms: [a, b], .. }: &Levers<L>) -> [Line<L>; 3] {
        [
            Line { linear: [Vec2::new(L::one(), L::zero()); 2], angular: [-a.y, -b.y] },
            Line { linear: [Vec2::new(L::zero(), L::one()); 2], angular: [a.x, b.x] },
            Line::turn(L::one()),
        ]
    }
}

pub(super) struct Prismatic;

impl Kind for Prismatic {
    const LINES: usize = 3;
    const RIGID: usize = 2;
    const TURN: Option<usize> = Some(0);
    const DIRECTIONS: usize = 1;

    #[inline(always)]
    fn measure<L: Lanes>(start: &Start<L>, moved: &[Moved<L>; 2]) -> (Levers<L>, [L; 3]) {
        let (levers, slide) = start.slide_now(moved);
        (levers, [start.angle_now(moved), slide.y, slide.x])
    }

    #[inline(always)]
    fn lines<L: Lanes>(levers: &Levers<L>) -> [Line<L>; 3] {
        [Line::turn(L::one()), levers.along(levers.directions[0].perp()), levers.along(levers.directions[0])]
    }
}

pub(super) struct Wheel;

impl Kind for Wheel {
    const LINES: usize = 3;
    const RIGID: usize = 1;
    const TURN: Option<usize> = Some(2);
    const DIRECTIONS: usize = 1;

    #[inline(always)]
    fn measure<L: Lanes>(start: &Start<L>, moved: &[Moved<L>; 2]) -> (Levers<L>, [L; 3]) {
        let (levers, slide) = start.slide_now(moved);
        (levers, [slide.y, slide.x, start.angle_now(moved)])
    }

    #[inline(always)]
    fn lines<L: Lanes>(levers: &Levers<L>) -> [Line<L>; 3] {
        [levers.along(levers.directions[0].perp()), levers.along(levers.directions[0]), Line::turn(L::one())]
    }
}

pub(super) struct Motor;

impl Kind for Motor {
    const LINES: usize = 3;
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
    fn lines<L: Lanes>(levers: &Levers<L>) -> [Line<L>; 3] {
        [Line::turn(L::one()), levers.along(levers.directions[0]), levers.along(levers.directions[0].perp())]
    }
}

pub(super) struct Distance;

impl Kind for Distance {
    const LINES: usize = 1;
    const RIGID: usize = 0;
    const TURN: Option<usize> = None;
    const DIRECTIONS: usize = 1;

    #[inline(always)]
    fn measure<L: Lanes>(start: &Start<L>, moved: &[Moved<L>; 2]) -> (Levers<L>, [L; 3]) {
        let (arms, offset) = start.anchors_now(moved);
        let (direction, length) = offset.direction_or(start.offsets[1]);
        (Levers { arms, directions: [direction; 2] }, [length; 3])
    }

    #[inline(always)]
    fn lines<L: Lanes>(levers: &Levers<L>) -> [Line<L>; 3] {
        [levers.along(levers.directions[0]); 3]
    }
}

pub(super) struct Pulley;

impl Kind for Pulley {
    const LINES: usize = 1;
    const RIGID: usize = 0;
    const TURN: Option<usize> = None;
    const DIRECTIONS: usize = 2;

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
    fn lines<L: Lanes>(&Levers { arms, directions }: &Levers<L>) -> [Line<L>; 3] {
        [Line { linear: directions, angular: [arms[0].cross(directions[0]), arms[1].cross(directions[1])] }; 3]
    }
}

/// Also the ratchet: a gear of ratio one with a single limit, whose zero moves on to each tooth that it passes.
pub(super) struct Gear;

impl Kind for Gear {
    const LINES: usize = 1;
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
    fn lines<L: Lanes>(levers: &Levers<L>) -> [Line<L>; 3] {
        [Line::turn(levers.directions[0].x); 3]
    }
}
