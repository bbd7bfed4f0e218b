//! What a joint keeps from step to step.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use super::{JointKernel, KernelCode};

/// A limit this far away, in metres or radians, is none. It is finite so that a mass of zero times it is zero.
pub const UNLIMITED: f32 = 1e12;

/// A joint. Kernels read it in quads, and the hinge's touches only its first cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Joint {
    /// The slots of bodies A and B.
    pub bodies: [u32; 2],
    /// Which kernel solves it.
    pub kernel: KernelCode,
    /// Bit 0 for body A and bit 1 for B: the body is the ground, and its anchor counts from [`fixed`](Self::fixed).
    pub grounded: u32,
    /// Where it is attached, in the frames of A and B.
    pub anchors: [[f32; 2]; 2],
    /// The forces of the rows that are always rigid, kept to warm-start the next step.
    pub held: [f32; 4],
    /// What it did to body B in the last substep.
    pub reaction: Reaction,

    /// The unit vector, in A's frame, along which B slides.
    pub direction: [f32; 2],
    /// Of a gear or a pulley.
    pub ratio: f32,
    /// B's angle less A's when the joint's angle is zero.
    pub reference: f32,
    /// A greater force breaks it.
    pub break_force: f32,
    /// A greater torque breaks it.
    pub break_torque: f32,
    /// The angle between a ratchet's teeth.
    pub tooth: f32,
    /// One for a ratchet, and zero for a gear.
    pub pawl: f32,
    /// What a rotation cannot tell of its angle.
    pub winding: Winding,
    /// The motions that it leaves free or acts on. Each kernel says what they are.
    pub axes: [Axis; 3],
    /// Points of the world, in 64 bits: the anchors on the ground, or a pulley's two wheels.
    pub fixed: [[f64; 2]; 2],

    /// The kind of joint that the user asked for. No kernel reads it.
    pub kind: u32,
    /// Makes the size an odd number of cache lines, so that the first lines of many joints use every cache set.
    pub unused: [u32; 7],
}

impl Joint {
    /// The kernel of a joint that is being solved.
    ///
    /// # Panics
    /// If the joint holds nothing, and so is never solved.
    #[inline]
    pub fn solved_by(&self) -> JointKernel {
        self.kernel.get().expect("a joint without a kernel is suspended")
    }
}

/// A force at body B's anchor, and a torque.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Reaction {
    /// In the world's axes.
    pub force: [f32; 2],
    /// Counter-clockwise.
    pub torque: f32,
    /// Padding.
    pub unused: f32,
}

/// Where a joint's angle stood after the last step. Nothing in it loses precision as the joint keeps turning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Winding {
    /// B's angle less A's, but for whole turns; for a gear, the angles of A and B. All are within a step of ±π.
    pub angles: [f32; 2],
    /// Those whole turns; for a gear, the position of its axis.
    pub count: f32,
    /// Padding.
    pub unused: f32,
}

/// A motion that a joint may spring, drive and limit. For a turning one, read torque for force.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Axis {
    /// Pulls it towards a position.
    pub spring: Spring,
    /// The speed that the motor aims for.
    pub motor_speed: f32,
    /// The motor's greatest force: zero if there is none.
    pub motor_force: f32,
    /// The lower and the upper limit. Equal limits lock the axis.
    pub limits: [f32; 2],
    /// Kept to warm-start the next step.
    pub forces: AxisForces,
}

impl Default for Axis {
    /// A free axis.
    fn default() -> Self {
        Self { limits: [-UNLIMITED, UNLIMITED], ..Self::zeroed() }
    }
}

/// The spring of an [`Axis`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Spring {
    /// Its natural frequency: zero if there is none.
    pub hertz: f32,
    /// Its damping ratio.
    pub damping: f32,
    /// The position at which it is slack.
    pub target: f32,
    /// Its greatest force.
    pub max_force: f32,
}

/// The forces along an [`Axis`] in the last substep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct AxisForces {
    /// Of the spring.
    pub spring: f32,
    /// Of the motor.
    pub motor: f32,
    /// Of whichever limit is reached.
    pub limit: f32,
    /// Padding.
    pub unused: f32,
}

pub(super) const ANCHORS: usize = offset_of!(Joint, anchors);
pub(super) const HELD: usize = offset_of!(Joint, held);
pub(super) const REACTION: usize = offset_of!(Joint, reaction);
pub(super) const LAYOUT: usize = offset_of!(Joint, direction);
pub(super) const THRESHOLDS: usize = offset_of!(Joint, break_force);
pub(super) const WINDING: usize = offset_of!(Joint, winding);

/// The offsets of an axis's spring, of its motor and limits, and of its forces.
pub(super) const fn axis_quads(index: usize) -> [usize; 3] {
    let axis = offset_of!(Joint, axes) + index * size_of::<Axis>();
    [axis + offset_of!(Axis, spring), axis + offset_of!(Axis, motor_speed), axis + offset_of!(Axis, forces)]
}

/// How many cache lines of a record hold its first `axes` and all that comes before them.
pub(super) const fn lines_through_axes(axes: usize) -> usize {
    (offset_of!(Joint, axes) + axes * size_of::<Axis>()).div_ceil(align_of::<Joint>())
}
