//! A world's logical state, apart from how it is laid out.

pub(crate) mod hash;
