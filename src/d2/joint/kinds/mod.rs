//! The kinds of joint. A new one is a file here with its constructor and its [`Rules`], and a line in the registry.

mod distance;
mod filter;
mod gear;
mod motor;
mod mouse;
mod prismatic;
mod pulley;
mod ratchet;
mod revolute;
mod weld;
mod wheel;

use talux_kernels::d2::joint::{Joint, JointKernel};

use super::{JointChange, JointDef};
use crate::base::error::Result;
use crate::base::limits::MAX_COEFFICIENT;
use crate::d2::math::Pose;

macro_rules! registry {
    ($($(#[$doc:meta])* $name:ident => $file:ident,)+) => {
        /// What a joint does. Each has a constructor on [`JointDef`], which says more.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
        #[non_exhaustive]
        pub enum JointKind {
            $($(#[$doc])* $name,)+
        }

        impl JointKind {
            /// In the order of the numbers that records, and so saved worlds, know them by. New ones go last.
            pub(crate) const ALL: &'static [Self] = &[$(Self::$name),+];
            /// What a diff calls each.
            pub(crate) const NAMES: &'static [&'static str] = &[$(stringify!($name)),+];

            pub(crate) fn rules(self) -> &'static Rules {
                match self {
                    $(Self::$name => &$file::RULES,)+
                }
            }
        }
    };
}

registry! {
    /// A hinge.
    Revolute => revolute,
    /// A slider.
    Prismatic => prismatic,
    /// A rod, a rope or a spring between two points.
    Distance => distance,
    /// Makes two bodies move as one.
    Weld => weld,
    /// A hinge on a slider: a wheel with its suspension.
    Wheel => wheel,
    /// Steers one body relative to another, and holds nothing rigidly.
    Motor => motor,
    /// Pulls a point of a body towards a point of the world.
    Mouse => mouse,
    /// Makes one body turn in proportion to another.
    Gear => gear,
    /// A rope over two fixed wheels.
    Pulley => pulley,
    /// Lets a body turn one way only.
    Ratchet => ratchet,
    /// Keeps two bodies from colliding, and nothing else.
    Filter => filter,
}

impl JointKind {
    pub(crate) fn of(joint: &Joint) -> Self {
        Self::ALL[joint.kind as usize]
    }
}

/// All that the rest of the engine knows about one kind of joint.
pub(crate) struct Rules {
    /// The kernels that may solve it. It starts with the first, and with none it holds nothing.
    pub kernels: &'static [JointKernel],
    pub(super) controls: Controls,
    pub(super) seating: Seating,
    /// Whether its first body is always the ground, whatever its description says.
    pub is_on_ground: bool,
    /// Whether it acts at its anchors. If not, they are only where it is drawn.
    pub has_anchors: bool,
    /// Whether it has a direction of sliding.
    pub(super) slides: bool,
    /// Whether its first axis is a length, which cannot be negative.
    pub(super) measures_length: bool,
    /// Whether its first anchor is a target that can be moved.
    pub(super) has_target: bool,
    /// Whether its fixed points are wheels that its rope runs over.
    pub(super) has_wheels: bool,
    pub(super) least_ratio: f32,
    /// Checks and writes what only this kind has, given the poses of its bodies.
    pub(super) prepare: fn(&JointDef, &mut Joint, [Pose; 2]) -> Result<()>,
    /// Sets the limits that it has unless told otherwise. If it has no motor or spring, it is given its present length.
    pub(super) hold: fn(&mut Joint, Option<f32>),
    /// Follows up a change of its settings.
    pub(super) refit: fn(&mut Joint, JointChange),
}

impl Rules {
    /// A joint that holds nothing and has no settings. Each kind says how it differs.
    const PLAIN: Self = Self {
        kernels: &[],
        controls: Controls::NONE,
        seating: Seating::Free,
        is_on_ground: false,
        has_anchors: true,
        slides: false,
        measures_length: false,
        has_target: false,
        has_wheels: false,
        least_ratio: -MAX_COEFFICIENT,
        prepare: |_, _, _| Ok(()),
        hold: |_, _| {},
        refit: |_, _| {},
    };
}

/// Which of a record's axes each of the user's settings acts on, if the kind has that setting.
#[derive(Clone, Copy)]
pub(super) struct Controls {
    pub motor: Option<usize>,
    pub limits: Option<usize>,
    pub spring: Option<usize>,
    pub linear_motor: Option<usize>,
    pub linear_spring: Option<usize>,
}

impl Controls {
    const NONE: Self = Self { motor: None, limits: None, spring: None, linear_motor: None, linear_spring: None };
    /// A motor, limits and a spring on the first axis.
    const FIRST_AXIS: Self = Self { motor: Some(0), limits: Some(0), spring: Some(0), ..Self::NONE };
}

/// How a joint to the ground holds its other body, which decides that body's [housing](crate::d2::store::housing).
#[derive(Clone, Copy)]
pub(super) enum Seating {
    /// It leaves the body free to fly, as a rope does.
    Free,
    /// The body does not turn.
    Fixed,
    /// The body turns about the anchor.
    Turning,
}
