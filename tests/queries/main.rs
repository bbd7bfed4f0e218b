//! Ray casts, shape casts and overlaps, through the public API.

mod brute_force;
mod draw;
mod rules;
