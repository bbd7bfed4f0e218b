//! Joints, through the public API. Every expected value comes from mechanics.

mod articulations;
mod breaking;
mod closing;
mod energy;
mod footing;
mod ground;
mod hinges;
mod lifecycle;
mod loops;
mod rig;
mod rigidity;
mod ropes;
mod setbacks;
mod sliders;
mod speeds;
mod steering;
mod transmissions;
mod welds;
