//! Talux's 2D world as a WebAssembly module that imports nothing. Its one caller is the wrapper in `../../package`.

#![allow(unsafe_code, reason = "`no_mangle` names the exports; there is no unsafe block")]

#[path = "../../common/mod.rs"]
mod common;
mod draw;
mod fluids;
mod own;
mod space;
