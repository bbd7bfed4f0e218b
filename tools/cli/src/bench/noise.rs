//! Telling a change in speed from noise.
//!
//! Noise has two parts. The rounds of one run scatter, which their variance shows. And the whole machine can be
//! slower during one run than during another, which only a fixed piece of work, the yardstick, can show.
#![allow(clippy::disallowed_methods, reason = "statistics of times need not give the same bits everywhere")]

use std::hint::black_box;
use std::time::Instant;

use crate::stats::{mean, micros};

/// Student's t that is exceeded once in 100 tries, from each number of degrees of freedom up to the next.
const STUDENT: [(usize, f64); 10] =
    [(1, 31.83), (2, 6.97), (3, 4.55), (4, 3.75), (5, 3.37), (6, 3.15), (8, 2.9), (12, 2.69), (20, 2.53), (40, 2.43)];

/// Times about a millisecond of arithmetic on 256 KB, in microseconds. It calls nothing of the engine's.
pub fn yardstick() -> f64 {
    let mut values = vec![1.0_f32; 1 << 16];
    let start = Instant::now();
    for _ in 0..128 {
        black_box(&mut values).iter_mut().for_each(|value| *value = 0.5 * *value + 1.0);
    }
    micros(start.elapsed())
}

/// One run's times of one case.
#[derive(Clone, Copy)]
pub struct Timing<'a> {
    pub rounds_us: &'a [f64],
    pub yardstick_us: Option<f64>,
}

impl Timing<'_> {
    /// The geometric mean of the rounds.
    pub fn typical_us(self) -> f64 {
        mean(&self.logarithms()).exp()
    }

    fn logarithms(self) -> Vec<f64> {
        self.rounds_us.iter().map(|time| time.max(f64::MIN_POSITIVE).ln()).collect()
    }

    fn sum_of_squares(self) -> f64 {
        let logarithms = self.logarithms();
        let middle = mean(&logarithms);
        logarithms.iter().map(|value| (value - middle).powi(2)).sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Faster,
    NoSlower,
    CannotTell,
    Slower,
}

/// How the time changed between two runs.
pub struct Change {
    /// The later time over the earlier.
    pub ratio: f64,
    /// The factor by which noise can have moved `ratio` either way. `None` if each run had one round.
    pub noise: Option<f64>,
}

impl Change {
    pub fn between(before: Timing, after: Timing) -> Self {
        let counts = [before, after].map(|timing| timing.rounds_us.len());
        let freedom = (counts[0] + counts[1]).saturating_sub(2);
        let drift = before.yardstick_us.zip(after.yardstick_us).filter(|&(a, b)| a > 0.0 && b > 0.0);
        let noise = STUDENT.iter().rfind(|&&(least, _)| least <= freedom).map(|(_, student)| {
            // The variance is pooled, so that a run of one round borrows the other's.
            let variance = (before.sum_of_squares() + after.sum_of_squares()) / freedom as f64;
            let scatter = student * (variance / counts[0] as f64 + variance / counts[1] as f64).sqrt();
            scatter.exp() * drift.map_or(1.0, |(a, b)| (a / b).max(b / a))
        });
        Self { ratio: after.typical_us() / before.typical_us(), noise }
    }

    /// Gives a verdict only if it holds wherever in the noise the truth lies.
    pub fn verdict(&self, tolerance: f64) -> Verdict {
        let Some(noise) = self.noise else { return Verdict::CannotTell };
        let (least, most, limit) = (self.ratio / noise, self.ratio * noise, 1.0 + tolerance);
        if least > limit {
            Verdict::Slower
        } else if most < 1.0 / limit {
            Verdict::Faster
        } else if most <= limit {
            Verdict::NoSlower
        } else {
            Verdict::CannotTell
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STEADY: &[f64] = &[99.5, 100.0, 100.0, 100.0, 100.5];

    fn timing(rounds_us: &[f64]) -> Timing<'_> {
        Timing { rounds_us, yardstick_us: None }
    }

    fn verdict(before: &[f64], after: &[f64]) -> Verdict {
        Change::between(timing(before), timing(after)).verdict(0.05)
    }

    #[test]
    fn a_verdict_must_hold_throughout_the_noise() {
        assert_eq!(verdict(STEADY, &[109.0, 110.0, 111.0]), Verdict::Slower);
        assert_eq!(verdict(STEADY, &[101.0, 102.0, 103.0]), Verdict::NoSlower);
        assert_eq!(verdict(STEADY, &[89.0, 90.0, 91.0]), Verdict::Faster);
        assert_eq!(verdict(STEADY, &[102.0, 110.0, 125.0]), Verdict::CannotTell);
        assert_eq!(verdict(STEADY, &[80.0, 100.0, 120.0]), Verdict::CannotTell);
    }

    #[test]
    fn one_round_on_each_side_tells_nothing() {
        assert_eq!(verdict(&[100.0], &[200.0]), Verdict::CannotTell);
        assert_eq!(verdict(STEADY, &[200.0]), Verdict::Slower);
    }

    #[test]
    fn the_noise_is_students_interval() {
        // Logarithms of -0.01, 0 and 0.01 have a deviation of 0.01, and two such runs have four degrees of freedom.
        let rounds = [-0.01, 0.0, 0.01].map(f64::exp);
        let noise = Change::between(timing(&rounds), timing(&rounds)).noise.unwrap();
        assert!((noise.ln() - 3.747 * 0.01 * (2.0_f64 / 3.0).sqrt()).abs() < 1e-4);
    }

    #[test]
    fn a_machine_that_has_slowed_down_is_not_blamed_on_the_build() {
        let before = Timing { rounds_us: STEADY, yardstick_us: Some(1000.0) };
        let after = |yardstick_us| Timing { rounds_us: &[119.0, 120.0, 121.0], yardstick_us: Some(yardstick_us) };
        assert_eq!(Change::between(before, after(1200.0)).verdict(0.05), Verdict::CannotTell);
        assert_eq!(Change::between(before, after(1010.0)).verdict(0.05), Verdict::Slower);
    }
}
