//! Bodies, shapes, events and world controls, through the public API.

mod bulk;
mod common;
mod events;
mod fields;
mod input;
mod mass;
mod motion;
mod random;
mod settings;
mod shapes;
mod sleep;
mod time;
mod units;
