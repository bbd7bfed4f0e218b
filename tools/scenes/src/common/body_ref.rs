//! How a joint refers to a body.

use std::collections::BTreeMap;
use std::fmt::{self, Formatter};

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::error::{self, Error, nearest, quoted};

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

/// The indices of the two bodies of each of `joints`, among bodies that have these `names`.
pub(crate) fn resolve<'a>(
    names: impl ExactSizeIterator<Item = Option<&'a str>>,
    joints: impl Iterator<Item = [&'a BodyRef; 2]>,
) -> error::Result<Vec<[usize; 2]>> {
    let (count, mut named) = (names.len(), BTreeMap::<&str, Vec<usize>>::new());
    for (index, name) in names.enumerate() {
        if let Some(name) = name {
            named.entry(name).or_default().push(index);
        }
    }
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
                let hint = nearest(name, named.keys().copied()).map(|near| format!("; did you mean {}?", quoted(near)));
                Err(Error::new(format!("no body is named {}{}", quoted(name), hint.unwrap_or_default())))
            }
        },
    };
    let pair = |[a, b]: [&BodyRef; 2]| -> error::Result<_> {
        Ok([find(a).map_err(|e| e.under("a"))?, find(b).map_err(|e| e.under("b"))?])
    };
    joints.enumerate().map(|(index, joint)| pair(joint).map_err(|e| e.at_index(index).under("joints"))).collect()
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

    fn visit_u64<E: de::Error>(self, index: u64) -> Result<BodyRef, E> {
        usize::try_from(index).map(BodyRef::Index).map_err(|_| E::invalid_value(Unexpected::Unsigned(index), &self))
    }

    fn visit_f64<E: de::Error>(self, index: f64) -> Result<BodyRef, E> {
        match index as u64 {
            whole if whole as f64 == index => self.visit_u64(whole),
            _ => Err(E::invalid_value(Unexpected::Float(index), &self)),
        }
    }
}
