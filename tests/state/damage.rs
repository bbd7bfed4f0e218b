//! Changes to a file that its checksums do not give away.

use std::panic::catch_unwind;

use crate::dice::Dice;
use crate::framing;

/// Runs `attempt` with each seed. It must never panic, and to prove anything must both accept and refuse.
/// `TALUX_MUTATIONS` multiplies the number of seeds.
pub fn with_seeds(count: u64, attempt: impl Fn(&mut Dice) -> bool + std::panic::RefUnwindSafe) {
    let count = count * std::env::var("TALUX_MUTATIONS").map_or(1, |factor| factor.parse().unwrap());
    let run = |&seed: &u64| catch_unwind(|| attempt(&mut Dice(seed))).unwrap_or_else(|_| panic!("with seed {seed}"));
    let accepted = (0..count).filter(run).count() as u64;
    assert!((count / 20..count - count / 20).contains(&accepted), "{accepted} of {count} were accepted");
}

/// Mutates one frame, each as likely as another whatever its size.
pub fn mutated(file: &[u8], dice: &mut Dice) -> Vec<u8> {
    framing::rewritten(file, |frames| {
        let index = dice.below(frames.len());
        mutate(&mut frames[index].1, dice);
    })
}

/// Changes a few numbers in a snapshot or a journal, to ones that are likely to matter. The length stays.
pub fn mutate(file: &mut [u8], dice: &mut Dice) {
    const FLOATS: [f32; 12] = [0.0, 1e-42, 1e-9, 1e-3, 1.0, 64.0, 1e4, 1e5, 1e15, f32::MAX, f32::INFINITY, f32::NAN];
    const DOUBLES: [f64; 7] = [0.0, 5e-324, 1e-9, 1e5, 1e9, 1e15, f64::MAX];
    for _ in 0..1 + dice.below(4) {
        let Some(last) = file.len().checked_sub(8) else { return };
        let (at, sign) = (dice.below(last + 1), [1.0, -1.0][dice.below(2)]);
        let new = match dice.below(8) {
            0 => vec![file[at] ^ 1 << dice.below(8)],
            1 => vec![dice.below(36) as u8],
            2 => vec![file[at].wrapping_add_signed(sign as i8)],
            3 => vec![0xff; 4],
            4 => file[dice.below(last + 1)..][..4].to_vec(),
            5 => (f64::from(sign) * DOUBLES[dice.below(DOUBLES.len())]).to_le_bytes().to_vec(),
            _ => (sign * FLOATS[dice.below(FLOATS.len())]).to_le_bytes().to_vec(),
        };
        file[at..at + new.len()].copy_from_slice(&new);
    }
}
