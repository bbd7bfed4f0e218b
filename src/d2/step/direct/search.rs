//! The line search of a Newton step.

use super::order::Order;
use super::row::JacobianRow;

/// The most trials of one search.
const MOST_TRIALS: usize = 40;
/// It ends when it knows the share this well.
const PRECISION: f64 = 1e-9;

/// A row that reaches a bound, or leaves one, within the step.
#[derive(Clone, Copy, Default)]
pub(in crate::d2::step) struct Kink {
    /// The impulse that it wants before the step, and how the whole step changes that.
    wanted: [f64; 2],
    bounds: [f64; 2],
    gain: f64,
}

/// The share of the step at which the function is least. Its slope rises along the step, and is linear between kinks.
pub(super) fn best_share(rows: &[JacobianRow], kinks: &mut [Kink]) -> f64 {
    let (mut line, mut count) = ([0.0; 2], 0);
    for row in rows.iter().filter(|row| !row.is_pinned()) {
        let (first, rate) = (row.impulse + row.lack * row.stiffness, -row.gain * row.stiffness);
        let (last, ends) = (first + rate, [row.bounded(first), row.bounded(first + rate)]);
        let mut own = [row.impulse, row.change];
        if ends == [first, last] || ends[0] == ends[1] {
            own = [own[0] - ends[0], own[1] - (ends[1] - ends[0])];
        } else {
            kinks[count] = Kink { wanted: [first, rate], bounds: row.bounds, gain: row.gain };
            count += 1;
        }
        line = [line[0] + row.gain * own[0], line[1] + row.gain * own[1]];
    }
    root(line, &kinks[..count])
}

/// Where the slope is zero, by Newton's method within a bracket. `line` is the part of it that has no kink.
fn root(line: [f64; 2], kinks: &[Kink]) -> f64 {
    let (mut share, mut low, mut high) = (1.0, 0.0, 1.0);
    for _ in 0..MOST_TRIALS {
        let (mut slope, mut curvature) = (line[0] + share * line[1], line[1]);
        for &Kink { wanted: [first, rate], bounds: [least, most], gain } in kinks {
            let wanted = first + share * rate;
            slope -= gain * wanted.at_least(least).at_most(most);
            curvature -= if least < wanted && wanted < most { gain * rate } else { 0.0 };
        }
        *if slope > 0.0 { &mut high } else { &mut low } = share;
        let next = share - slope / curvature;
        if (next - share).abs() <= PRECISION * share || high - low <= PRECISION {
            break;
        }
        share = if low < next && next < high { next } else { 0.5 * (low + high) };
    }
    share
}
