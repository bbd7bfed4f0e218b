//! Talux as a WebAssembly module that imports nothing. Its one caller is the wrapper in `../package`.
//!
//! Numbers come in as arguments, and text or a file through [`call::input`]. Every other export returns a
//! [`call::Reply`]. A world or a checkpoint is a `Box` whose address the wrapper holds until it frees it.

#![allow(unsafe_code, reason = "`no_mangle` names the exports; there is no unsafe block")]

mod bodies;
mod call;
mod characters;
mod draw;
mod joints;
mod simulation;
mod worlds;
