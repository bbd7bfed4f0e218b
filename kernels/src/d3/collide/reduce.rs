//! Chooses the four points that stand best for many: the deepest, and those that span the most area with it.

use wide::f32x4;

use crate::d3::manifold::POINTS;
use crate::d3::math::{Vec3, with_sign};
use crate::lanes::{Lanes, Mask};

/// Among points that are level to within this slope, the first is usually to be the one at a corner.
pub(super) const LEVEL: f32 = 1e-3;
/// A point that does not touch yet counts for this share of the length or the area that it adds.
const AFAR: f32 = 0.01;
/// A point that adds less than this share of the square of the pair's size is not worth having.
const TRIFLE: f32 = 1e-5;

/// A point in the axes of the contact, with z along the normal.
#[derive(Clone, Copy)]
pub(super) struct Candidate<L> {
    pub at: Vec3<L>,
    /// The greatest float in a lane that has no such point.
    pub gap: L,
}

impl<L: Lanes> Candidate<L> {
    #[inline(always)]
    pub fn new(at: Vec3<L>, gap: L, counts: L::Mask) -> Self {
        Self { at, gap: L::select(counts, gap, L::splat(f32::MAX)) }
    }

    /// Twice the area of the triangle that it makes with two others, which is positive if they run counter-clockwise.
    #[inline(always)]
    fn area(&self, one: &Self, two: &Self) -> L {
        (two.at.x - one.at.x) * (self.at.y - one.at.y) - (two.at.y - one.at.y) * (self.at.x - one.at.x)
    }
}

/// The candidate with the highest score so far.
pub(super) struct Best<L> {
    candidate: Candidate<L>,
    score: L,
}

impl<L: Lanes> Best<L> {
    #[inline(always)]
    fn offer(&mut self, candidate: &Candidate<L>, score: L) {
        let (is_better, old) = (score.gt(self.score), self.candidate);
        self.candidate = Candidate {
            at: Vec3::select(is_better, candidate.at, old.at),
            gap: L::select(is_better, candidate.gap, old.gap),
        };
        self.score = score.max(self.score);
    }
}

/// What the lanes have to do with each other.
pub(super) trait Spread<L> {
    /// Takes the best of each lane to the one that the lane goes on with.
    fn agree(best: Best<L>) -> Best<L>;
}

/// Each lane has a pair of its own.
pub(super) struct Pairs;

impl<L> Spread<L> for Pairs {
    #[inline(always)]
    fn agree(best: Best<L>) -> Best<L> {
        best
    }
}

/// The candidates of one patch are shared out among four lanes, on every back end. The lowest lane wins a tie.
pub(super) struct Quarters;

impl Spread<f32x4> for Quarters {
    #[inline(always)]
    fn agree(Best { candidate: Candidate { at, gap }, score }: Best<f32x4>) -> Best<f32x4> {
        let [a, b, c, d] = score.to_array();
        let highest = f32x4::splat(Lanes::max(Lanes::max(a, b), Lanes::max(c, d)));
        let lane = Lanes::le(highest, score).bits().trailing_zeros() as usize % 4;
        let [x, y, z, gap] = [at.x, at.y, at.z, gap].map(|lanes| f32x4::splat(lanes.as_array()[lane]));
        Best { candidate: Candidate { at: Vec3::new(x, y, z), gap }, score: highest }
    }
}

/// The slope along x and y that is added to the points' own, to choose the first. Less than `level` then does not decide that.
#[inline(always)]
pub(super) fn favoring<L: Lanes>(level: f32, lean: Vec3<L>) -> [L; 2] {
    [lean.x + L::splat(0.8 * level), lean.y + L::splat(0.6 * level)]
}

/// The points, and how many of them count. The others are copies of the first. Those within `margin` of it touch.
#[inline(always)]
pub(super) fn reduce<L: Lanes, S: Spread<L>>(
    candidates: &[Candidate<L>],
    [margin, size]: [L; 2],
    slope: [L; 2],
) -> ([Candidate<L>; POINTS], L) {
    let (none, trifle) = (L::splat(-0.5 * f32::MAX), size * size * L::splat(TRIFLE));
    let mut first = Best { candidate: Candidate { at: Vec3::zero(), gap: L::zero() }, score: none };
    for candidate @ Candidate { at, gap } in candidates {
        first.offer(candidate, (at.x * slope[0] + at.y * slope[1]) - *gap);
    }
    let first = S::agree(first);
    let (mut chosen, mut count) = ([first.candidate; POINTS], L::one().only(first.score.gt(none)));
    let (near, mut sign, mut goes_on) = (first.candidate.gap + margin, L::one(), first.score.gt(none));
    for point in 1..POINTS {
        let ([a, b, c, _], mut best) = (chosen, Best { candidate: first.candidate, score: trifle });
        for candidate in candidates {
            let gain = match point {
                1 => Vec3 { z: L::zero(), ..candidate.at - a.at }.square(),
                2 => candidate.area(&a, &b).abs(),
                _ => (candidate.area(&b, &a) * sign)
                    .max(candidate.area(&c, &b) * sign)
                    .max(candidate.area(&a, &c) * sign),
            };
            let weight = L::select(candidate.gap.lt(near), L::one(), L::splat(AFAR));
            best.offer(candidate, (gain * weight).only(candidate.gap.lt(L::splat(f32::MAX)) & goes_on));
        }
        let best = S::agree(best);
        goes_on = best.score.gt(trifle);
        (chosen[point], count, sign) =
            (best.candidate, count + L::one().only(goes_on), with_sign(L::one(), best.candidate.area(&a, &b)));
    }
    (chosen, count)
}
