//! The step itself: mechanics, pair finding, the same bits everywhere, and what it costs.

mod batches;
mod churn;
mod columns;
mod growth;
mod kernels;
mod layers;
mod loads;
mod mechanics;
mod memory;
mod pairs;
mod regions;
mod reported;
mod rig;
mod same_bits;
mod small;
mod towers;
