//! Runs the examples in the guide as doctests.

#[cfg(doctest)]
#[doc = include_str!("../docs/queries.md")]
mod queries {}
