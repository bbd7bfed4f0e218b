//! Summaries of measured times.

use std::time::Duration;

use serde::Serialize;

pub fn micros(duration: Duration) -> f64 {
    duration.as_nanos() as f64 / 1e3
}

/// Zero if there are no samples.
pub fn mean(samples: &[f64]) -> f64 {
    samples.iter().fold(0.0, |sum, sample| sum + sample) / samples.len().max(1) as f64
}

/// The distribution of some samples. Every figure is zero if there are none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    pub mean: f64,
    pub p50: f64,
    pub p99: f64,
    pub min: f64,
    pub max: f64,
}

impl Summary {
    pub fn of(samples: &[f64]) -> Self {
        let mut sorted = samples.to_vec();
        sorted.sort_by(f64::total_cmp);
        // By nearest rank, so that every percentile is a time that was really measured.
        let percentile = |percent: usize| {
            let rank = (sorted.len() * percent).div_ceil(100);
            sorted.get(rank.saturating_sub(1)).copied().unwrap_or(0.0)
        };
        Self { mean: mean(samples), p50: percentile(50), p99: percentile(99), min: percentile(0), max: percentile(100) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let samples: Vec<_> = (1..=200).rev().map(f64::from).collect();
        assert_eq!(Summary::of(&samples), Summary { mean: 100.5, p50: 100.0, p99: 198.0, min: 1.0, max: 200.0 });
        assert_eq!(Summary::of(&[]), Summary::default());
    }
}
