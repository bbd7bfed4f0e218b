//! The kinds of joint, and which of a record's six axes each setting of each acts on.

use super::JointDef;
use crate::base::id::BodyId;
use crate::d3::math::{Position, Rotation, Vec3};
use crate::def::Spring;

/// The axes of a record. A joint's own axis is the z of its frame, and a wheel's suspension is along y.
pub(super) const RISE: usize = 1;
pub(super) const SLIDE: usize = 2;
pub(super) const SWING: usize = 3;
pub(super) const STEER: usize = 4;
pub(super) const TWIST: usize = 5;

/// Follows a pointer closely, with little overshoot.
const MOUSE_SPRING: Spring = Spring { hertz: 5.0, damping: 0.7, target: None, max_force: f32::MAX };

/// What a joint does. Each has a constructor on [`JointDef`], which says more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum JointKind {
    /// A ball and socket.
    #[default]
    Ball,
    /// A hinge.
    Revolute,
    /// Makes two bodies move as one.
    Weld,
    /// A slider.
    Prismatic,
    /// A rod, a rope or a spring between two points.
    Distance,
    /// A wheel with its suspension and its steering.
    Wheel,
    /// Steers one body relative to another, and holds nothing rigidly.
    Motor,
    /// Pulls a point of a body towards a point of the world.
    Mouse,
    /// Locks, limits, drives or springs each of the six ways to move by itself.
    SixAxis,
    /// Keeps two bodies from colliding, and nothing else.
    Filter,
}

/// The axes that a spring acts on.
#[derive(Clone, Copy)]
pub(super) enum Span {
    One(usize),
    /// The three from this one on, as one vector.
    Three(usize),
}

/// Which axes each setting acts on, if the kind has that setting.
#[derive(Default)]
pub(super) struct Controls {
    pub motor: Option<usize>,
    pub limits: Option<usize>,
    pub spring: Option<Span>,
    pub has_linear_spring: bool,
    pub has_angular_motor: bool,
    pub has_target: bool,
    pub has_target_rotation: bool,
}

impl JointKind {
    pub(super) fn controls(self) -> Controls {
        let none = Controls::default();
        let on = |axis| Controls { motor: Some(axis), limits: Some(axis), spring: Some(Span::One(axis)), ..none };
        let turned =
            Controls { spring: Some(Span::Three(SWING)), has_angular_motor: true, has_target_rotation: true, ..none };
        match self {
            Self::Ball => Controls { limits: Some(TWIST), ..turned },
            Self::Revolute => on(TWIST),
            Self::Weld => Controls { spring: turned.spring, has_linear_spring: true, ..none },
            Self::Prismatic | Self::Distance => on(SLIDE),
            Self::Wheel => Controls { motor: Some(TWIST), ..on(RISE) },
            Self::Motor => Controls { has_linear_spring: true, has_target: true, ..turned },
            Self::Mouse => Controls { spring: Some(Span::Three(0)), has_angular_motor: true, has_target: true, ..none },
            Self::SixAxis | Self::Filter => none,
        }
    }

    /// Which axes are locked when it is made.
    pub(super) fn locks(self) -> [bool; 6] {
        match self {
            Self::Ball => [true, true, true, false, false, false],
            Self::Revolute => [true, true, true, true, true, false],
            Self::Prismatic => [true, true, false, true, true, true],
            Self::Wheel => [true, false, true, true, true, false],
            Self::Weld | Self::SixAxis => [true; 6],
            Self::Distance | Self::Motor | Self::Mouse | Self::Filter => [false; 6],
        }
    }

    /// Whether it keeps its bodies together at its anchor, and does not leave them free to fly as a rope does.
    pub(crate) fn is_seated(self) -> bool {
        self.locks().contains(&true)
    }
}

impl JointDef {
    /// A ball and socket at `anchor`. It may have a [`cone`](Self::cone), limits on its twist, an
    /// [`angular_motor`](Self::angular_motor), and a spring that turns it to its [`target_rotation`](Self::target_rotation).
    pub fn ball(a: BodyId, b: BodyId, anchor: impl Into<Position>) -> Self {
        Self::new(JointKind::Ball, [a, b], [anchor.into(); 2])
    }

    /// A hinge at `anchor`, about an `axis` of any length. Its motor, limits and spring act on its angle, and the limits may
    /// pass ±π.
    pub fn revolute(a: BodyId, b: BodyId, anchor: impl Into<Position>, axis: impl Into<Vec3>) -> Self {
        Self::new(JointKind::Revolute, [a, b], [anchor.into(); 2]).axis(axis)
    }

    /// Makes two bodies move as one. A spring lets it bend at `anchor`, and a linear spring lets it stretch.
    pub fn weld(a: BodyId, b: BodyId, anchor: impl Into<Position>) -> Self {
        Self::new(JointKind::Weld, [a, b], [anchor.into(); 2])
    }

    /// A slider through `anchor` along `axis`, which turns with A. Its motor, limits and spring act on its translation.
    pub fn prismatic(a: BodyId, b: BodyId, anchor: impl Into<Position>, axis: impl Into<Vec3>) -> Self {
        Self::new(JointKind::Prismatic, [a, b], [anchor.into(); 2]).axis(axis)
    }

    /// A rod that keeps the distance between two points. Given a motor, limits or a spring, which act on its length, it is no
    /// longer rigid.
    pub fn distance(a: BodyId, b: BodyId, anchor_a: impl Into<Position>, anchor_b: impl Into<Position>) -> Self {
        Self::new(JointKind::Distance, [a, b], [anchor_a.into(), anchor_b.into()])
    }

    /// A [`distance`](Self::distance) joint that keeps two points at most `length` apart.
    pub fn rope(
        a: BodyId,
        b: BodyId,
        anchor_a: impl Into<Position>,
        anchor_b: impl Into<Position>,
        length: f32,
    ) -> Self {
        Self::distance(a, b, anchor_a, anchor_b).limits(0.0, length)
    }

    /// Lets `wheel` turn about an `axle` through `hub`, which slides along `axis`. The two must be at right angles. Its spring
    /// and limits are the suspension's, its motor turns the wheel, and [`steering`](Self::steering) turns the axle.
    pub fn wheel(
        chassis: BodyId,
        wheel: BodyId,
        hub: impl Into<Position>,
        axis: impl Into<Vec3>,
        axle: impl Into<Vec3>,
    ) -> Self {
        Self { axle: axle.into(), ..Self::new(JointKind::Wheel, [chassis, wheel], [hub.into(); 2]).axis(axis) }
    }

    /// Steers B relative to A, and holds nothing by itself. Its angular motor turns B, and its spring turns it to the target
    /// rotation; its linear motor moves B's `anchor`, and its linear spring pulls that to the target.
    pub fn motor_joint(a: BodyId, b: BodyId, anchor: impl Into<Position>) -> Self {
        Self::new(JointKind::Motor, [a, b], [anchor.into(); 2])
    }

    /// Holds `body` at the point `grab` and pulls that to the target, by a spring of 5 Hz and damping 0.7 unless given
    /// another. Its angular motor acts on the body's spin. The body goes on colliding with the ground.
    pub fn mouse(body: BodyId, grab: impl Into<Position>) -> Self {
        Self::new(JointKind::Mouse, [BodyId::NULL, body], [grab.into(); 2]).spring(MOUSE_SPRING)
    }

    /// A joint at `anchor` whose axes are the world's turned by `frame`, and then turn with A. Each is locked until it is given
    /// a [`freedom`](Self::freedom).
    pub fn six_axis(a: BodyId, b: BodyId, anchor: impl Into<Position>, frame: impl Into<Rotation>) -> Self {
        Self { frame: Some(frame.into()), ..Self::new(JointKind::SixAxis, [a, b], [anchor.into(); 2]) }
    }

    /// Keeps two bodies from colliding, and nothing else.
    pub fn filter(a: BodyId, b: BodyId) -> Self {
        Self::new(JointKind::Filter, [a, b], [Position::ORIGIN; 2])
            .local_anchors(Vec3::ZERO, Vec3::ZERO)
            .collide_connected(false)
    }
}
