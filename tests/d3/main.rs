//! The three-dimensional world.

mod bulk;
mod character;
mod collision;
mod columns;
mod compounds;
mod continuous;
mod controls;
#[path = "../state/damage.rs"]
mod damage;
#[path = "../../tools/cross/src/dice.rs"]
mod dice;
mod exercise;
#[path = "../state/framing.rs"]
mod framing;
mod geometry;
mod heaps;
mod impacts;
mod input;
mod joints;
mod kernels;
#[path = "../hosting/ledger.rs"]
mod ledger;
mod lifecycle;
mod mechanics;
mod memory;
mod meshes;
mod queries;
mod rig;
mod rolling;
mod same_bits;
mod seams;
mod sensors;
mod settings;
mod state;
#[path = "../../tools/cross/src/tour_3d.rs"]
mod tour;
mod towers;
#[path = "../../benches/workbench_3d/mod.rs"]
mod workbench;

// The fuzz targets have both tours, and know this one by its full name.
use tour as tour_3d;
