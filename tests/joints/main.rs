//! Joints, through the public API. Every expected value comes from mechanics.

mod breaking;
mod ground;
mod hinges;
mod lifecycle;
mod rig;
mod ropes;
mod sliders;
mod steering;
mod transmissions;
mod welds;
