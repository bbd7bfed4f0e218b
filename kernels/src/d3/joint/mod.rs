//! Joints: a ball, which holds two anchors together; a hinge, which also holds two axes together; and a general joint, which
//! does all the rest at a greater cost. A weld is a hinge whose limits are both zero.
//!
//! Both solvers take all the rows of a joint at once. The [sweeps](swept) take one joint after another, as soft
//! constraints. The [direct solver](direct) takes all the joints of a linkage together, and holds them rigidly.

pub mod direct;
mod factor;
mod general;
mod rows;
mod swept;
mod tear;

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

pub use crate::Pass;
use crate::lanes::Quad;
use crate::softness::Softness;
use crate::view::ViewMut;
pub use general::{Axes, Axis, Style};
pub use swept::Batch;

/// Stands for no limit on a coordinate.
pub const UNLIMITED: f32 = 1e20;

/// Which rows a joint has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum JointKernel {
    /// Three, which hold the anchors together.
    #[default]
    Ball,
    /// Those, two that hold the axes together, and one for the motor and the limits.
    Hinge,
    /// Six, each of which its [`Axes`] may lock, limit, drive or spring.
    General,
}

/// A joint as it persists between steps. Pairs are for bodies A and B.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Joint {
    /// The slots of its bodies.
    pub bodies: [u32; 2],
    /// Above zero while it is *torn*, which is pulled apart by an edit and not by a load. An edit sets it to [`UNLIMITED`].
    /// The direct solver counts its last steps down here. The sweeps mend it at a gentle speed, until it is whole or its error
    /// has grown beyond this.
    pub tear: f32,
    /// Fills the quad.
    pub unused: u32,
    /// In the bodies' frames. Each has last the share of its inverse inertia with which the direct solver has that body
    /// answer, which starts as one.
    pub anchors: [Quad; 2],
    /// The force on B in the last substep, in the world's axes, and last the energy that the direct solver may give its tree.
    pub force: Quad,
    /// From the joint's frame, whose z is its axis, to each body's, at an angle of zero.
    pub frames: [Quad; 2],
    /// The speed that a hinge's motor aims for, in rad/s.
    pub motor_speed: f32,
    /// The greatest torque of that motor, which is zero if there is none.
    pub motor_torque: f32,
    /// The least and the greatest angle.
    pub limits: [f32; 2],
    /// The torque on B in the last substep, in the axes of the joint's frame on A.
    pub torque: [f32; 3],
    /// Its angle then, which counts whole turns.
    pub angle: f32,
}

/// The joints' columns, by slot.
#[derive(Clone, Copy)]
pub struct Records<'a> {
    /// What every kernel reads.
    pub joints: ViewMut<'a, Joint>,
    /// What only the general one does.
    pub axes: ViewMut<'a, Axes>,
}

const ANCHORS: usize = offset_of!(Joint, anchors);
const FORCE: usize = offset_of!(Joint, force);
const FRAMES: usize = offset_of!(Joint, frames);
const DRIVE: usize = offset_of!(Joint, motor_speed);
const TORQUE: usize = offset_of!(Joint, torque);

/// The settings of one step.
#[derive(Clone, Copy, Debug)]
pub struct Params {
    /// The substep's length in seconds.
    pub h: f32,
    /// Turns last step's force into this step's first impulse.
    pub warm_start: f32,
    /// Of the joints in the sweeps.
    pub softness: Softness,
    /// The greatest speed at which the direct solver brings parted anchors together.
    pub push_speed: f32,
    /// Whether no body may move in it.
    pub is_frozen: bool,
}
