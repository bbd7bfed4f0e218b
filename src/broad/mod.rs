//! Pair finding.

pub(crate) mod tree;
