//! What a general joint keeps beside its [`Joint`](crate::d3::joint::Joint).

use bytemuck::{Pod, Zeroable};

use crate::d3::joint::UNLIMITED;
use crate::lanes::Quad;

/// What acts on one coordinate of a joint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Axis {
    /// The speed that its motor aims for. For a servo, the greatest speed.
    pub motor_speed: f32,
    /// The greatest force or torque of that motor, which is zero if there is none.
    pub motor_force: f32,
    /// The least and the greatest coordinate.
    pub limits: [f32; 2],
    /// The frequency of its spring, which is zero if there is none.
    pub hertz: f32,
    /// The damping ratio of that spring.
    pub damping: f32,
    /// The coordinate at which the spring is slack, or to which the servo goes.
    pub target: f32,
    /// The greatest force or torque of the spring.
    pub spring_force: f32,
}

impl Axis {
    /// Held at zero.
    pub const LOCKED: Self = Self {
        motor_speed: 0.0,
        motor_force: 0.0,
        limits: [0.0; 2],
        hertz: 0.0,
        damping: 0.0,
        target: 0.0,
        spring_force: 0.0,
    };
    /// Nothing acts on it.
    pub const FREE: Self = Self { limits: [-UNLIMITED, UNLIMITED], ..Self::LOCKED };

    /// Whether it has a limit.
    pub fn is_limited(&self) -> bool {
        self.limits[1] < UNLIMITED
    }

    /// Whether anything acts on it.
    pub fn acts(&self) -> bool {
        self.is_limited() || self.motor_force > 0.0 || self.hertz > 0.0
    }
}

/// Says what a joint's six coordinates are, in the last bits of a one.
///
/// With no flag, the first three are the offset of B's anchor along the axes of the joint's frame on A. B's frame is A's
/// twisted about z and then swung. The next two are the x and y of that swing as a rotation vector, and the last is the twist.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Style(f32);

impl Style {
    /// The offset is locked, and so is measured along the world's axes, which do not turn.
    pub const PINNED: u32 = 1;
    /// The third coordinate is the distance between the anchors, and the first two are not used.
    pub const RADIAL: u32 = 2;
    /// The fourth is the whole angle of the swing. The fifth row is across that, and has no coordinate.
    pub const CONICAL: u32 = 4;
    /// No turn has a limit or a spring of its own, so the last three rows are simply about the axes of the frame.
    pub const LOOSE: u32 = 8;
    /// The motors of the first three are one vector, whose length is capped, and so are their springs.
    pub const ONE_PULL: u32 = 16;
    /// The same for the last three.
    pub const ONE_TURN: u32 = 32;
    /// The motor of the fifth is a servo.
    pub const STEERED: u32 = 64;

    /// The style that has these flags.
    pub fn new(flags: u32) -> Self {
        Self(f32::from_bits(1.0_f32.to_bits() | flags))
    }
}

/// The six axes of a joint: three along which it slides, and three about which it turns.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Axes {
    /// What the coordinates are.
    pub style: Style,
    /// The force and the torque above which the joint breaks.
    pub thresholds: [f32; 2],
    /// One if it has passed either in the last step, and otherwise zero.
    pub is_broken: f32,
    /// For a conical or loose joint, the turn from its frame on A to that on B at which its springs are slack.
    pub target: Quad,
    /// What acts on each coordinate.
    pub each: [Axis; 6],
    /// The whole force along each row in the last substep, three to a quad.
    pub forces: [Quad; 2],
    /// The part of each that was the motor's.
    pub motor_forces: [Quad; 2],
}

impl Axes {
    /// A bit for each row that can carry a force.
    pub fn rows(&self) -> u8 {
        self.each.iter().rev().fold(0, |rows, axis| rows << 1 | u8::from(axis.acts()))
    }
}

impl Default for Axes {
    /// Those of a weld that never breaks.
    fn default() -> Self {
        Self { style: Style::new(0), thresholds: [f32::MAX; 2], target: [0.0, 0.0, 0.0, 1.0], ..Self::zeroed() }
    }
}
