//! What the targets share with the seeded mutation tests.

#![allow(clippy::duplicate_mod, reason = "the readers are compiled once for each dimension")]

#[path = "../tests/state/damage.rs"]
#[allow(dead_code, reason = "the targets only mutate")]
mod damage;
#[path = "../tools/cross/src/dice.rs"]
mod dice;
#[path = "../tests/state/exercise.rs"]
pub mod exercise;
#[path = "../tests/d3/exercise.rs"]
pub mod exercise_3d;
#[path = "../tests/state/framing.rs"]
mod framing;
#[path = "../tools/cross/src/tour.rs"]
#[allow(dead_code, reason = "the targets only make its edits")]
mod tour;
#[path = "../tools/cross/src/tour_3d.rs"]
#[allow(dead_code, reason = "the targets only make its edits")]
mod tour_3d;

/// libFuzzer's own mutations often shift a file's fields, so every other one only changes numbers in place.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    if seed.is_multiple_of(2) || size > max_size {
        return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
    }
    damage::mutate(&mut data[..size], &mut dice::Dice(seed.into()));
    size
}
