//! How a joint refers to a body.

use std::fmt::{self, Formatter};

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// One of a scene's bodies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum BodyRef {
    /// By its place in [`Scene::bodies`](crate::Scene::bodies), counted from 0.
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

/// Serde's untagged enums would refuse `1.0`, and would not say what they expect.
impl<'de> Deserialize<'de> for BodyRef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(IndexOrName)
    }
}

struct IndexOrName;

impl Visitor<'_> for IndexOrName {
    type Value = BodyRef;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("a body's index or name")
    }

    fn visit_str<E>(self, name: &str) -> Result<BodyRef, E> {
        Ok(name.into())
    }

    fn visit_u64<E: Error>(self, index: u64) -> Result<BodyRef, E> {
        usize::try_from(index).map(BodyRef::Index).map_err(|_| E::invalid_value(Unexpected::Unsigned(index), &self))
    }

    fn visit_f64<E: Error>(self, index: f64) -> Result<BodyRef, E> {
        match index as u64 {
            whole if whole as f64 == index => self.visit_u64(whole),
            _ => Err(E::invalid_value(Unexpected::Float(index), &self)),
        }
    }
}
