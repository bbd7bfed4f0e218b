//! The three-dimensional world.

mod character;
mod collision;
mod compounds;
mod continuous;
#[path = "../../tools/cross/src/dice.rs"]
mod dice;
mod geometry;
mod impacts;
mod input;
mod joints;
mod kernels;
#[path = "../hosting/ledger.rs"]
mod ledger;
mod lifecycle;
mod mechanics;
mod memory;
mod queries;
mod rig;
mod rolling;
mod same_bits;
mod sensors;
#[path = "../../tools/cross/src/tour_3d.rs"]
mod tour;
#[path = "../../benches/workbench_3d/mod.rs"]
mod workbench;
