//! A call by name from the Python side, and the tables that answer one.
//!
//! A table is a `match` on the name. It falls back to a second, which has what is a dimension's own.

use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::argument::{Argument, named};
use crate::error::{Error, Result};
use crate::options::Options;

/// The name and the arguments of a call.
pub(crate) struct Call<'a, 'py> {
    pub py: Python<'py>,
    pub name: &'a str,
    pub options: Options<'py>,
    arguments: &'a Bound<'py, PyTuple>,
    taken: usize,
}

impl<'a, 'py> Call<'a, 'py> {
    pub(crate) fn new(
        name: &'a str,
        arguments: &'a Bound<'py, PyTuple>,
        keywords: Option<&Bound<'py, PyDict>>,
    ) -> Result<Self> {
        Ok(Self { py: arguments.py(), name, options: Options::new(keywords)?, arguments, taken: 0 })
    }

    /// Takes the next argument. `name` is what a refusal calls it.
    pub(crate) fn next<T: Argument>(&mut self, name: &str) -> Result<T> {
        self.taken += 1;
        named(name, &self.arguments.get_item(self.taken - 1)?)
    }
}

/// The end of every table.
pub(crate) fn unknown(name: &str) -> Error {
    PyAttributeError::new_err(format!("there is no {name:?} here")).into()
}

/// Takes arguments, as variables of their names.
macro_rules! take {
    ($call:ident: $($name:ident: $type:ty),*) => {
        $(let $name: $type = $call.next(stringify!($name))?;)*
    };
}
pub(crate) use take;

/// If the call names one of these methods of what `$access` gives, calls that and returns.
macro_rules! methods {
    ($call:ident on $world:ident.$access:ident($id:expr) { $($method:ident($($name:ident: $type:ty),*);)+ }) => {
        match $call.name {
            $(stringify!($method) => {
                $crate::call::take!($call: $($name: $type),*);
                $world.lock($call.py)?.$access($id)?.$method($($name),*)?;
                return Ok($crate::value::Value::None);
            })+
            _ => {}
        }
    };
}
pub(crate) use methods;

/// Defines two functions that read and change the listed fields of a struct by name. The second reads the new value
/// from a call to `set_` and the name, and gives the change, which is made later under the lock.
macro_rules! fields {
    ($visibility:vis $read:ident, $change:ident: $type:ty { $($field:ident),+ $(,)? }) => {
        $visibility fn $read(whole: &$type, name: &str) -> Option<$crate::value::Value> {
            match name {
                $(stringify!($field) => Some(whole.$field.into()),)+
                _ => None,
            }
        }

        $visibility fn $change(
            call: &mut $crate::call::Call<'_, '_>,
        ) -> $crate::error::Result<Option<$crate::call::Change<$type>>> {
            Ok(match call.name {
                $(concat!("set_", stringify!($field)) => {
                    let value = call.next(stringify!($field))?;
                    Some(Box::new(move |mut whole| {
                        whole.$field = value;
                        whole
                    }))
                })+
                _ => None,
            })
        }
    };
}
pub(crate) use fields;

/// Gives a struct with one of its fields changed.
pub(crate) type Change<T> = Box<dyn FnOnce(T) -> T>;
