//! Chains, tiles, continuous collision, sensors, filters and surface materials.

mod bullets;
mod chains;
mod common;
mod continuous;
mod convoys;
mod filters;
mod impacts;
mod materials;
mod one_way;
mod rectangles;
mod same_bits;
mod sensors;
mod tiles;
mod traffic;
