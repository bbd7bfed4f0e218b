//! How large a share of the load each inner region should have, judging by the time that it takes.
//!
//! A region cannot be stolen from, and cores are not alike: some are built slower, and some share a cache with a busy neighbour.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;

/// The solves whose times are averaged. New cuts cost about a fifth of one.
const SOLVES: u8 = 24;
/// The shares change if one of two regions takes this much more than the mean, and by as much again for each doubling of their
/// number. The more there are, the more their times differ by chance, and each cut that moves upsets two of them.
const UNEVEN: f32 = 0.025;
/// No time counts as more than this many times the mean, since that is a thread that was interrupted.
const OUTLIER: f32 = 1.5;
/// The least and the greatest share, where the mean is 1.
const SHARES: [f32; 2] = [0.25, 4.0];

/// Calls `work`, and returns the nanoseconds that it took. It gives zero on a target that has no clock.
pub(in crate::schedule) fn timed(work: impl FnOnce()) -> u32 {
    let start = cfg!(not(target_family = "wasm")).then(Instant::now);
    work();
    start.map_or(0, |start| start.elapsed().as_nanos().try_into().unwrap_or(u32::MAX))
}

/// Each region's times over the mean, summed over some solves.
struct Times {
    sums: Buffer<f32>,
    solves: u8,
}

pub(in crate::schedule) struct Paces {
    /// By inner region. Their mean is about 1.
    pub(super) shares: Buffer<f32>,
    /// A solve has only a shared reference to its schedule.
    times: Mutex<Times>,
}

impl Paces {
    pub(super) fn new(memory: &Memory) -> Self {
        Self { shares: Buffer::new(memory), times: Mutex::new(Times { sums: Buffer::new(memory), solves: 0 }) }
    }

    pub(super) fn reserve(&mut self, regions: usize) -> Result<()> {
        self.shares.reserve(regions)?;
        self.times.get_mut().unwrap_or_else(PoisonError::into_inner).sums.reserve(regions)
    }

    /// Starts again with equal shares, unless there are so many already.
    pub(super) fn expect(&mut self, regions: usize) {
        if self.shares.len() != regions {
            let times = self.times.get_mut().unwrap_or_else(PoisonError::into_inner);
            for (buffer, fill) in [(&mut self.shares, 1.0), (&mut times.sums, 0.0)] {
                buffer.clear();
                buffer.resize(regions, fill);
            }
            times.solves = 0;
        }
    }

    /// Notes the time that each inner region has taken for the same part of a solve.
    pub fn note(&self, nanos: impl ExactSizeIterator<Item = u32> + Clone) {
        let times = &mut *self.times.lock().unwrap_or_else(PoisonError::into_inner);
        let mean = nanos.clone().map(|it| it as f32).sum::<f32>() / nanos.len() as f32;
        if mean > 0.0 && nanos.len() == times.sums.len() && times.solves < SOLVES {
            times.sums.iter_mut().zip(nanos).for_each(|(sum, nanos)| *sum += (nanos as f32 / mean).min(OUTLIER));
            times.solves += 1;
        }
    }

    /// Changes the shares if enough solves have been uneven, and says whether it did.
    pub(super) fn adjust(&mut self) -> bool {
        let Times { sums, solves } = self.times.get_mut().unwrap_or_else(PoisonError::into_inner);
        if *solves < SOLVES {
            return false;
        }
        let mean = |all: &[f32]| all.iter().sum::<f32>() / all.len() as f32;
        let time = mean(sums);
        let is_uneven = sums.iter().any(|&sum| sum > (1.0 + UNEVEN * sums.len().ilog2() as f32) * time);
        if is_uneven {
            self.shares.iter_mut().zip(sums.iter()).for_each(|(share, sum)| *share *= time / sum.max(0.5 * time));
            let scale = mean(&self.shares);
            self.shares.iter_mut().for_each(|share| *share = (*share / scale).clamp(SHARES[0], SHARES[1]));
        }
        sums.fill(0.0);
        *solves = 0;
        is_uneven
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paces(regions: usize) -> Paces {
        let mut paces = Paces::new(&Memory::default());
        paces.reserve(regions).unwrap();
        paces.expect(regions);
        paces
    }

    #[test]
    fn a_core_of_half_the_speed_comes_to_have_half_the_share() {
        let mut paces = paces(3);
        for _ in 0..4 * SOLVES {
            let nanos = [0, 1, 2].map(|region| (paces.shares[region] * [1000.0, 1000.0, 2000.0][region]) as u32);
            paces.note(nanos.into_iter());
            paces.adjust();
        }
        assert!((paces.shares[0] / paces.shares[2] - 2.0).abs() < 0.1, "{:?}", &paces.shares[..]);
    }

    #[test]
    fn one_interruption_changes_no_share() {
        let mut paces = paces(4);
        for solve in 0..SOLVES {
            paces.note([1000, 1000, 1000, if solve == 3 { 1600 } else { 1000 }].into_iter());
            assert!(!paces.adjust());
        }
    }
}
