//! Keyword arguments that describe something.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use talux::Filter;

use crate::argument::{Argument, Bits, named};
use crate::error::Result;

/// Keywords that are taken one by one. A value of `None` stands for the default.
#[derive(Clone)]
pub(crate) struct Options<'py> {
    given: Vec<(String, Bound<'py, PyAny>)>,
    /// Every public keyword that has been asked for, to list if one is left over.
    known: Vec<&'static str>,
}

impl<'py> Options<'py> {
    pub(crate) fn new(keywords: Option<&Bound<'py, PyDict>>) -> Result<Self> {
        let given = keywords.into_iter().flatten().map(|(name, value)| Ok((name.extract()?, value)));
        Ok(Self { given: given.collect::<PyResult<_>>()?, known: Vec::new() })
    }

    pub(crate) fn take<T: Argument>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.remove(name).map_or(Ok(None), |value| named(name, &value))
    }

    fn remove(&mut self, name: &'static str) -> Option<Bound<'py, PyAny>> {
        if !self.known.contains(&name) && !name.starts_with('_') {
            self.known.push(name);
        }
        let index = self.given.iter().position(|(given, _)| given == name)?;
        Some(self.given.remove(index).1)
    }

    /// Changes `def` by the keyword, if it was given.
    pub(crate) fn apply<D, T: Argument>(&mut self, def: D, name: &'static str, set: fn(D, T) -> D) -> Result<D> {
        Ok(self.take(name)?.into_iter().fold(def, set))
    }

    /// The filter that `category`, `mask` and `group` describe.
    pub(crate) fn filter(&mut self) -> Result<Filter> {
        let filter = self.apply(Filter::default(), "category", |filter, Bits(bits)| filter.category(bits))?;
        let filter = self.apply(filter, "mask", |filter, Bits(bits)| filter.mask(bits))?;
        self.apply(filter, "group", Filter::group)
    }

    /// Refuses any keyword that has not been taken.
    pub(crate) fn finish(&self) -> Result<()> {
        let Some((name, _)) = self.given.first() else { return Ok(()) };
        let known = self.known.join(", ");
        Err(PyTypeError::new_err(format!("unexpected keyword argument {name:?}; these are accepted: {known}")).into())
    }
}

/// Calls each builder method of `def` for which there is a keyword of its name.
macro_rules! configure {
    ($def:expr, $options:expr, { $($name:ident: $type:ty),+ $(,)? }) => {{
        let def = $def;
        $(let def = $options.apply(def, stringify!($name), |def, value: $type| def.$name(value))?;)+
        def
    }};
}
pub(crate) use configure;
