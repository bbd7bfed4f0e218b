//! The joints of a scene.

use serde::{Deserialize, Serialize};

use super::joint_keys::JointKeys;
use super::{BodyRef, Freedom, Motor, Spring, Steering, VectorMotor};

/// The motion that a joint allows. Points and axes are in the world, with the bodies in their starting poses, and the length of
/// an axis is ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum JointKind {
    /// Every turn about the anchor.
    Ball {
        /// The middle of its cone, about which it twists, if not the z axis of body `b`.
        axis: Option<[f32; 3]>,
    },
    /// Turning about a line through the anchor.
    Revolute {
        /// The direction of the line.
        axis: [f32; 3],
    },
    /// None.
    Weld,
    /// Sliding along a line through the anchor.
    Prismatic {
        /// The direction of the line, which turns with body `a`.
        axis: [f32; 3],
    },
    /// Turning about an axle through the anchor, which slides along a line.
    Wheel {
        /// The direction of the line, which turns with body `a`.
        axis: [f32; 3],
        /// That of the axle, at right angles to it.
        axle: [f32; 3],
    },
    /// Any that keeps the distance between two points.
    Distance {
        /// The point on body `b`, if not its origin.
        anchor_b: Option<[f64; 3]>,
    },
    /// Any that keeps two points within a distance.
    Rope {
        /// The point on body `b`, if not its origin.
        anchor_b: Option<[f64; 3]>,
        /// The greatest distance, if not the starting one.
        length: Option<f32>,
    },
    /// Any: only its motors and springs act.
    Motor,
    /// Any: a spring pulls body `b`'s anchor to the target. Body `a` must be static.
    Mouse,
    /// That which its [freedoms](Joint::freedoms) allow.
    SixAxis {
        /// The quaternion that turns the world's axes into the joint's.
        frame: [f32; 4],
    },
    /// Any: the two bodies just do not collide.
    Filter,
}

/// A joint between two bodies.
///
/// [`Scene::build`](super::Scene::build) refuses a setting that the kind does not have, and
/// [`Scene::to_json`](super::Scene::to_json) leaves it out.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "JointKeys", into = "JointKeys")]
#[non_exhaustive]
pub struct Joint {
    /// The motion that the joint allows.
    pub kind: JointKind,
    /// The first body.
    pub a: BodyRef,
    /// The second body.
    pub b: BodyRef,
    /// The point of the world at which the bodies are joined in their starting poses. Where the kind has two points, this is
    /// the one on body `a`. It means nothing to a filter.
    pub anchor: [f64; 3],
    /// What drives body `b` relative to body `a`, along the axis or by the right hand about it.
    pub motor: Option<Motor>,
    /// The lower and upper end of the joint's travel. Angles and translations count from the starting pose.
    pub limits: Option<[f32; 2]>,
    /// What pulls the joint towards an angle, translation, length or rotation.
    pub spring: Option<Spring>,
    /// The greatest angle by which a ball joint's axis swings.
    pub cone: Option<f32>,
    /// What steers a wheel.
    pub steering: Option<Steering>,
    /// What turns a ball, motor or mouse joint.
    pub angular_motor: Option<VectorMotor>,
    /// What drives a motor joint's anchor.
    pub linear_motor: Option<VectorMotor>,
    /// What pulls the anchors of a weld or a motor joint together.
    pub linear_spring: Option<Spring>,
    /// The point to which a mouse or motor joint pulls its anchor, if not where that starts.
    pub target: Option<[f64; 3]>,
    /// The rotation of `b` in the frame of `a` to which a ball or motor joint's spring pulls, if not the starting one.
    pub target_rotation: Option<[f32; 4]>,
    /// What a six-axis joint allows along its x, y and z, and about them. An axis that has none is locked.
    pub freedoms: Option<Box<[Option<Freedom>; 6]>>,
    /// The reaction force above which the joint breaks.
    pub break_force: Option<f32>,
    /// The reaction torque above which the joint breaks.
    pub break_torque: Option<f32>,
    /// Whether the two bodies collide with each other. Those of a mouse joint always do.
    pub collide_connected: bool,
}

impl Joint {
    /// A joint with no motor, limits or spring, which never breaks.
    pub fn new(kind: JointKind, a: impl Into<BodyRef>, b: impl Into<BodyRef>, anchor: [f64; 3]) -> Self {
        Self {
            kind,
            a: a.into(),
            b: b.into(),
            anchor,
            motor: None,
            limits: None,
            spring: None,
            cone: None,
            steering: None,
            angular_motor: None,
            linear_motor: None,
            linear_spring: None,
            target: None,
            target_rotation: None,
            freedoms: None,
            break_force: None,
            break_torque: None,
            collide_connected: false,
        }
    }
}
