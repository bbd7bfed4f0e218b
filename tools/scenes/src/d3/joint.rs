//! The joints of a scene, and their keys in a file.

use serde::{Deserialize, Serialize};

use super::{BodyRef, Motor};
use crate::error::{Error, Result};
use crate::file::Key::{self, Given};
use crate::file::{Keys, keys, missing_type};

/// The motion that a joint allows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum JointKind {
    /// Every turn about the anchor.
    Ball,
    /// Turning about a line through the anchor.
    Revolute {
        /// The direction of the line in the world, with the bodies in their starting poses. Its length is ignored.
        axis: [f32; 3],
    },
    /// None.
    Weld,
}

/// A joint between two bodies.
///
/// Only a revolute joint has a motor and limits. [`Scene::build`](super::Scene::build) refuses them on any other, and
/// [`Scene::to_json`](super::Scene::to_json) leaves them out.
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
    /// The point of the world at which the bodies are joined in their starting poses.
    pub anchor: [f64; 3],
    /// What turns body `b` relative to body `a`, by the right hand about the axis.
    pub motor: Option<Motor>,
    /// The least and the greatest angle of that turn, counted from the starting pose.
    pub limits: Option<[f32; 2]>,
    /// Whether the two bodies collide with each other.
    pub collide_connected: bool,
}

impl Joint {
    /// A joint with no motor or limits.
    pub fn new(kind: JointKind, a: impl Into<BodyRef>, b: impl Into<BodyRef>, anchor: [f64; 3]) -> Self {
        Self { kind, a: a.into(), b: b.into(), anchor, motor: None, limits: None, collide_connected: false }
    }
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Type {
    Ball,
    Revolute,
    Weld,
}

keys! {
    struct JointKeys {
        r#type: Type,
        a: BodyRef,
        b: BodyRef,
        anchor: [f64; 3],
        axis: [f32; 3],
        motor: Option<Motor>,
        limits: Option<[f32; 2]>,
        collide_connected: Option<bool>,
    }
}

impl TryFrom<JointKeys> for Joint {
    type Error = Error;

    fn try_from(mut keys: JointKeys) -> Result<Self> {
        let (kind, motor, limits) = match keys.r#type.take().ok_or_else(missing_type::<Type>)? {
            Type::Revolute => {
                (JointKind::Revolute { axis: keys.axis.required("axis")? }, keys.motor.or(None), keys.limits.or(None))
            }
            _ if !(keys.axis.is_absent() && keys.motor.is_absent() && keys.limits.is_absent()) => {
                return Err(Error::new("only a revolute joint has an \"axis\", a \"motor\" and \"limits\""));
            }
            Type::Ball => (JointKind::Ball, None, None),
            Type::Weld => (JointKind::Weld, None, None),
        };
        let joint = Self {
            motor,
            limits,
            collide_connected: keys.collide_connected.or(None) == Some(true),
            ..Self::new(kind, keys.a.required("a")?, keys.b.required("b")?, keys.anchor.required("anchor")?)
        };
        keys.refuse_the_rest().map(|()| joint)
    }
}

impl From<Joint> for JointKeys {
    fn from(joint: Joint) -> Self {
        let of = |name| Self { r#type: Given(name), ..Self::default() };
        let own = match joint.kind {
            JointKind::Ball => of(Type::Ball),
            JointKind::Revolute { axis } => Self {
                axis: Given(axis),
                motor: Key::unless(joint.motor, None),
                limits: Key::unless(joint.limits, None),
                ..of(Type::Revolute)
            },
            JointKind::Weld => of(Type::Weld),
        };
        Self {
            a: Given(joint.a),
            b: Given(joint.b),
            anchor: Given(joint.anchor),
            collide_connected: Key::unless(Some(joint.collide_connected), Some(false)),
            ..own
        }
    }
}
