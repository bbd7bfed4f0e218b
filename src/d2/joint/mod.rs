//! Joints as the user describes them, and their translation to and from the records that the kernels solve.

mod change;
mod def;
mod drive;
mod read;

pub(crate) use change::JointChange;
pub use def::JointDef;
pub use drive::{LinearMotor, Motor, Spring};
pub(crate) use read::Reading;
use talux_kernels::d2::joint::Joint;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/joints.md")]
struct Guide;

/// What a joint does. Each has a constructor on [`JointDef`], which says more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JointKind {
    /// A hinge.
    Revolute,
    /// A slider.
    Prismatic,
    /// A rod, a rope or a spring between two points.
    Distance,
    /// Makes two bodies move as one.
    Weld,
    /// A hinge on a slider: a wheel with its suspension.
    Wheel,
    /// Steers one body relative to another, and holds nothing rigidly.
    Motor,
    /// Pulls a point of a body towards a point of the world.
    Mouse,
    /// Makes one body turn in proportion to another.
    Gear,
    /// A rope over two fixed wheels.
    Pulley,
    /// Lets a body turn one way only.
    Ratchet,
    /// Keeps two bodies from colliding, and nothing else.
    Filter,
}

/// Which of a record's axes each of the user's settings acts on, if the kind has that setting.
#[derive(Clone, Copy)]
struct Controls {
    motor: Option<usize>,
    limits: Option<usize>,
    spring: Option<usize>,
    linear_motor: Option<usize>,
    linear_spring: Option<usize>,
}

impl JointKind {
    /// In the order of the numbers that records, and so saved worlds, know them by.
    pub(crate) const ALL: [Self; 11] = [
        Self::Revolute,
        Self::Prismatic,
        Self::Distance,
        Self::Weld,
        Self::Wheel,
        Self::Motor,
        Self::Mouse,
        Self::Gear,
        Self::Pulley,
        Self::Ratchet,
        Self::Filter,
    ];

    pub(crate) fn of(joint: &Joint) -> Self {
        Self::ALL[joint.kind as usize]
    }

    fn controls(self) -> Controls {
        let none = Controls { motor: None, limits: None, spring: None, linear_motor: None, linear_spring: None };
        let all = Controls { motor: Some(0), limits: Some(0), spring: Some(0), ..none };
        match self {
            Self::Revolute | Self::Prismatic | Self::Distance | Self::Pulley => all,
            Self::Weld => Controls { spring: Some(0), linear_spring: Some(1), ..none },
            Self::Wheel => Controls { motor: Some(1), ..all },
            Self::Motor => Controls { linear_motor: Some(1), linear_spring: Some(1), ..all },
            Self::Mouse => Controls { motor: Some(0), spring: Some(1), ..none },
            Self::Gear => Controls { motor: None, ..all },
            Self::Ratchet => Controls { motor: Some(0), ..none },
            Self::Filter => none,
        }
    }
}
