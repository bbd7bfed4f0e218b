//! The geometry of each kind of joint: its coordinates, and how they change with the bodies' velocities.

pub(super) mod distance;
pub(super) mod gear;
pub(super) mod motor;
pub(super) mod prismatic;
pub(super) mod pulley;
pub(super) mod revolute;
pub(super) mod wheel;

use std::f32::consts::TAU;

use super::ends::Placement;
use super::jacobian::JacobianRow;
use super::record::{LAYOUT, WINDING};
use super::{Joint, Part};
use crate::d2::body::Motions;
use crate::d2::math::{Rotation, Vec2};
use crate::lanes::Lanes;
use crate::trig::round;
use crate::view::View;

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
    fn along(&self, direction: Vec2<L>) -> JacobianRow<L> {
        JacobianRow::new([direction; 2], [self.arms[0].cross(direction), self.arms[1].cross(direction)])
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

/// A kind of joint with up to three coordinates. Entries past [`COORDINATES`](Self::COORDINATES) mean nothing.
pub(super) trait Kind {
    /// How many coordinates it has.
    const COORDINATES: usize;
    /// How many of them, from the first, are held at zero. The others are its axes.
    const RIGID: usize;
    /// The coordinate that is an angle.
    const TURN: Option<usize>;
    /// How many directions its levers have.
    const DIRECTIONS: usize;
    /// Whether worlds have enough of them to be worth a second copy of the kernels, which takes two vectors at a time.
    const IS_COMMON: bool = false;
    /// Whether the last two axes are one vector.
    const PLANAR: bool = false;
    /// How many ropes or rods it has: one between its anchors, or one from each to a fixed point.
    const ROPES: usize = 0;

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
    fn jacobians<L: Lanes>(levers: &Levers<L>) -> [JacobianRow<L>; 3];

    /// The length of the rope or rod that pulls at each body, given the first coordinate. Infinite where there is none.
    fn spans(_start: &Start<f32>, _moved: &[Moved<f32>; 2], _levers: &Levers<f32>, _first: f32) -> [f32; 2] {
        [f32::INFINITY; 2]
    }
}

#[inline(always)]
fn whole_turns<L: Lanes>(angle: L) -> L {
    round(angle * L::splat(1.0 / TAU))
}
