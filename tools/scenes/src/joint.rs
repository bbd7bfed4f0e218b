//! The joints of a scene.

use std::collections::BTreeMap;

use crate::Scene;
use crate::error::{Error, Result, nearest, quoted};
use crate::file::{Choice, Keys, Record};

/// One of a scene's bodies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BodyRef {
    /// By its place in [`Scene::bodies`], counted from 0.
    Index(usize),
    /// By its name, which no other body may have.
    Name(String),
}

impl From<usize> for BodyRef {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl From<&str> for BodyRef {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

/// Drives a joint at a speed, as far as its strength allows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motor {
    /// The speed of body `b` relative to body `a`.
    pub speed: f32,
    /// The greatest force, or torque if the joint turns.
    pub max_force: f32,
}

impl Motor {
    /// A motor of this speed and strength.
    pub fn new(speed: f32, max_force: f32) -> Self {
        Self { speed, max_force }
    }
}

impl Record for Motor {
    fn blank() -> Self {
        Self::default()
    }

    fn keys(&mut self, keys: &mut impl Keys) -> Result<()> {
        keys.optional("speed", &mut self.speed, 0.0)?;
        keys.optional("max_force", &mut self.max_force, 0.0)
    }
}

/// The motion that a joint allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JointKind {
    /// Turning about the anchor.
    Revolute,
    /// None.
    Weld,
}

impl Choice for JointKind {
    const NAMES: &[(&str, Self)] = &[("revolute", Self::Revolute), ("weld", Self::Weld)];
}

/// A joint between two bodies. A field that does not apply to its kind is ignored.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// The motion that the joint allows.
    pub kind: JointKind,
    /// The first body.
    pub a: BodyRef,
    /// The second body.
    pub b: BodyRef,
    /// The point of the world at which the bodies are joined in their starting poses.
    pub anchor: [f64; 2],
    /// What drives the joint, if anything.
    pub motor: Option<Motor>,
    /// The lower and upper end of the joint's travel, counted from the starting pose.
    pub limits: Option<[f32; 2]>,
}

impl Joint {
    /// A joint with no motor and no limits.
    pub fn new(kind: JointKind, a: impl Into<BodyRef>, b: impl Into<BodyRef>, anchor: [f64; 2]) -> Self {
        Self { kind, a: a.into(), b: b.into(), anchor, motor: None, limits: None }
    }
}

impl Record for Joint {
    fn blank() -> Self {
        Self::new(JointKind::Revolute, 0, 0, [0.0; 2])
    }

    fn keys(&mut self, keys: &mut impl Keys) -> Result<()> {
        keys.tag("type", &mut self.kind)?;
        keys.required("a", &mut self.a)?;
        keys.required("b", &mut self.b)?;
        keys.required("anchor", &mut self.anchor)?;
        match self.kind {
            JointKind::Revolute => {
                keys.optional("motor", &mut self.motor, None)?;
                keys.optional("limits", &mut self.limits, None)?;
            }
            JointKind::Weld => {}
        }
        Ok(())
    }
}

impl Scene {
    /// For each joint, the indices of its bodies `a` and `b`.
    ///
    /// # Errors
    /// If a joint refers to a body that is not there, or by a name that several have.
    pub fn jointed_bodies(&self) -> Result<Vec<[usize; 2]>> {
        let mut named = BTreeMap::<&str, Vec<usize>>::new();
        for (index, body) in self.bodies.iter().enumerate() {
            if let Some(name) = &body.name {
                named.entry(name).or_default().push(index);
            }
        }
        let count = self.bodies.len();
        let find = |body: &BodyRef| match body {
            BodyRef::Index(index) if *index < count => Ok(*index),
            BodyRef::Index(index) => {
                Err(Error::new(format!("there is no body {index}: the scene has {count}, counted from 0")))
            }
            BodyRef::Name(name) => match named.get(name.as_str()).map(Vec::as_slice) {
                Some(&[index]) => Ok(index),
                Some([first, second, ..]) => Err(Error::new(format!(
                    "bodies {first} and {second} are both named {}; rename one, or give an index",
                    quoted(name)
                ))),
                _ => {
                    let hint =
                        nearest(name, named.keys().copied()).map(|near| format!("; did you mean {}?", quoted(near)));
                    Err(Error::new(format!("no body is named {}{}", quoted(name), hint.unwrap_or_default())))
                }
            },
        };
        let pair = |joint: &Joint| -> Result<_> {
            Ok([find(&joint.a).map_err(|e| e.under("a"))?, find(&joint.b).map_err(|e| e.under("b"))?])
        };
        let pairs = self.joints.iter().enumerate();
        pairs.map(|(index, joint)| pair(joint).map_err(|e| e.at_index(index).under("joints"))).collect()
    }
}
