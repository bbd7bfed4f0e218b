//! Batches of worlds. The oracle is each world stepped alone.

mod calls;
mod d2;
mod d3;
#[allow(dead_code, reason = "shared with other tests")]
#[path = "../bodies/random/dice.rs"]
mod dice;
mod lockstep;
