//! The joints of a scene.

use serde::{Deserialize, Serialize};

use super::joint_keys::JointKeys;
use crate::{BodyRef, LinearMotor, Motor, Spring};

/// The motion that a joint allows. Points and axes are in the world, with the bodies in their starting poses.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum JointKind {
    /// Turning about the anchor.
    Revolute,
    /// Sliding along a line through the anchor.
    Prismatic {
        /// The direction of the line, which turns with body `a`.
        axis: [f32; 2],
    },
    /// Turning about the anchor, which slides along a line.
    Wheel {
        /// The direction of the line, which turns with body `a`.
        axis: [f32; 2],
    },
    /// Any that keeps the distance between two points.
    Distance {
        /// The point on body `b`, if not its origin.
        anchor_b: Option<[f64; 2]>,
    },
    /// Any that keeps two points within a distance.
    Rope {
        /// The point on body `b`, if not its origin.
        anchor_b: Option<[f64; 2]>,
        /// The greatest distance, if not the starting one.
        length: Option<f32>,
    },
    /// Any that a rope over two fixed wheels allows.
    Pulley {
        /// Where the rope is tied to body `b`, if not at its origin.
        anchor_b: Option<[f64; 2]>,
        /// The wheel on the side of body `a`, and that on the side of body `b`.
        wheels: [[f64; 2]; 2],
        /// How many times the length on the side of body `b` counts.
        ratio: f32,
    },
    /// None.
    Weld,
    /// Any in which body `b` turns in proportion to body `a`.
    Gear {
        /// The turns of `b` for each of `a`.
        ratio: f32,
    },
    /// Any but body `b` turning clockwise past a tooth.
    Ratchet {
        /// The angle between teeth. Zero makes a freewheel.
        tooth: f32,
    },
    /// Any: only its motors, limits and springs act.
    Motor,
    /// Any: a spring pulls body `b`'s anchor to the target. Body `a` must be static.
    Mouse,
    /// Any: the two bodies just do not collide.
    Filter,
}

/// A joint between two bodies.
///
/// [`Scene::build`] refuses a setting that the kind does not have, and [`Scene::to_json`] leaves it out.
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
    /// The point of the world at which the bodies are joined in their starting poses. Where the kind has two points,
    /// this is the one on body `a`. It means nothing to a gear, a ratchet or a filter.
    pub anchor: [f64; 2],
    /// What drives the joint.
    pub motor: Option<Motor>,
    /// The lower and upper end of the joint's travel. Angles and translations count from the starting pose.
    pub limits: Option<[f32; 2]>,
    /// What pulls the joint towards an angle, translation or length.
    pub spring: Option<Spring>,
    /// What drives a motor joint's anchor.
    pub linear_motor: Option<LinearMotor>,
    /// What pulls the anchors of a weld or a motor joint together.
    pub linear_spring: Option<Spring>,
    /// The point to which a mouse or motor joint pulls its anchor, if not where that starts.
    pub target: Option<[f64; 2]>,
    /// The reaction force above which the joint breaks.
    pub break_force: Option<f32>,
    /// The reaction torque above which the joint breaks.
    pub break_torque: Option<f32>,
    /// Whether the two bodies collide with each other. Those of a mouse joint always do.
    pub collide_connected: bool,
    /// Whether the file says that they do not. That differs from saying nothing for a joint to a world's own ground.
    pub(crate) collision_refused: bool,
}

impl Joint {
    /// A joint with no motor, limits or spring, which never breaks.
    pub fn new(kind: JointKind, a: impl Into<BodyRef>, b: impl Into<BodyRef>, anchor: [f64; 2]) -> Self {
        Self {
            kind,
            a: a.into(),
            b: b.into(),
            anchor,
            motor: None,
            limits: None,
            spring: None,
            linear_motor: None,
            linear_spring: None,
            target: None,
            break_force: None,
            break_torque: None,
            collide_connected: false,
            collision_refused: false,
        }
    }

    /// Whether its bodies collide, if it says.
    pub(crate) fn collision(&self) -> Option<bool> {
        (self.collide_connected || self.collision_refused).then_some(self.collide_connected)
    }
}
