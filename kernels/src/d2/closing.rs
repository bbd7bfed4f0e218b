//! The search for bodies whose [courses](super::course) bring them within reach of each other, and fast.
//!
//! Rows are in spatial order and neighbours mostly move alike. So a block of rows is first compared with another as a whole,
//! by the spread of their courses, and a crowd that falls or flies together costs almost nothing.

use bytemuck::Zeroable;

use super::course::{Courses, Paces};
use super::math::Vec2;
use crate::boxes::{Bounds, Boxes, Overlaps};
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Floats, Ids, Lanes, Mask, parts, take_lowest};

/// Makes a test of whole blocks a hair more generous, so that rounding never turns away a pair of their bodies.
pub const GENEROUS: f32 = 1.001;

/// A block of bodies on their way.
#[derive(Clone, Copy, Debug, Zeroable)]
pub struct Convoy {
    /// Where they go.
    pub courses: Courses,
    /// Their slots.
    pub bodies: Ids,
    /// How far they go.
    pub paces: Paces,
    /// A bit for each lane that has a body.
    pub live: u32,
    /// A bit for each body that may close on another by no more than [`Traffic::least`], whatever its slack.
    pub exacting: u32,
}

impl Convoy {
    /// The bodies that look for others. Of a pair that closes too fast, at least one does.
    #[inline(always)]
    pub fn seekers(&self) -> u32 {
        self.paces.fast | self.exacting
    }
}

/// Sixteen convoys, each as a whole.
#[derive(Clone, Copy, Debug)]
pub struct Fleet {
    /// Around all that each passes over.
    pub boxes: Boxes<2>,
    /// Around its bodies' shifts.
    shifts: Boxes<2>,
    /// Their greatest swing and their least slack.
    swing: Floats,
    slack: Floats,
    /// A bit for each that has a seeker, an exacting body and a dynamic one.
    seeking: u32,
    exacting: u32,
    dynamic: u32,
}

impl Fleet {
    /// It has no convoy.
    pub const EMPTY: Self = Self {
        boxes: Boxes::EMPTY,
        shifts: Boxes([[Floats([0.0; BLOCK]); 2]; 2]),
        swing: Floats([0.0; BLOCK]),
        slack: Floats([0.0; BLOCK]),
        seeking: 0,
        exacting: 0,
        dynamic: 0,
    };

    /// Gives an empty `slot` its convoy.
    #[inline]
    pub fn add(&mut self, slot: usize, convoy: &Convoy) {
        let Courses { boxes, shift: [x, y], swing, slack, .. } = &convoy.courses;
        let (x, y) = (x.range(), y.range());
        self.boxes.set(slot, boxes.union());
        self.shifts.set(slot, Bounds { low: [x[0], y[0]], high: [x[1], y[1]] });
        (self.swing[slot], self.slack[slot]) = (swing.range()[1], slack.range()[0]);
        self.seeking |= u32::from(convoy.seekers() != 0) << slot;
        self.exacting |= u32::from(convoy.exacting != 0) << slot;
        self.dynamic |= u32::from(convoy.paces.dynamic != 0) << slot;
    }

    /// Whether any of its bodies is dynamic.
    #[inline]
    pub fn has_dynamic(&self) -> bool {
        self.dynamic != 0
    }

    /// A bit for each convoy with a body that may close too fast on one of the convoy in a `slot` of another fleet.
    #[inline(always)]
    fn closing_on<L: Lanes>(&self, (other, slot): (&Self, usize), least: f32) -> u32 {
        let (Bounds { low, high }, Boxes([lows, highs]), mut bits) = (other.shifts.get(slot), &self.shifts, [0; 2]);
        for at in parts::<L>() {
            let x = (L::load(&highs[0], at) - L::splat(low[0])).max(L::splat(high[0]) - L::load(&lows[0], at));
            let y = (L::load(&highs[1], at) - L::splat(low[1])).max(L::splat(high[1]) - L::load(&lows[1], at));
            let closing = L::splat(GENEROUS)
                * (Vec2 { x, y }.length() + (L::load(&self.swing, at) + L::splat(other.swing[slot])));
            bits[0] |= closing.gt(L::load(&self.slack, at) + L::splat(other.slack[slot])).bits() << at;
            bits[1] |= closing.gt(L::splat(least)).bits() << at;
        }
        // Kinematic bodies pass through each other.
        (bits[0] | bits[1] & (self.exacting | all_if(other.exacting, slot)))
            & (self.dynamic | all_if(other.dynamic, slot))
    }
}

/// Every bit if `bits` has this one, and otherwise none.
#[inline(always)]
fn all_if(bits: u32, bit: usize) -> u32 {
    (bits >> bit & 1).wrapping_neg()
}

/// The awake bodies, by row.
#[derive(Clone, Copy)]
pub struct Traffic<'a> {
    /// Each block of them.
    pub convoys: &'a [Convoy],
    /// Each sixteen of those.
    pub fleets: &'a [Fleet],
    /// See [`Convoy::exacting`].
    pub least: f32,
}

kernel! {
    /// Adds the pairs of bodies that come within reach of each other and may close by more than their slack, between convoy
    /// `own` and those of a `fleet` that have a bit in `convoys`. It leaves out the pairs that an earlier convoy with seekers
    /// finds. Stops when `out` is full, and returns the bits that are left.
    pub fn find_closing<L>(traffic: &'a Traffic<'a>, own: usize, fleet: usize, convoys: u32, out: &'a mut Overlaps) -> u32 {
        let (home, others) = (&traffic.fleets[own / BLOCK], &traffic.fleets[fleet]);
        let (bounds, later) = (home.boxes.get(own), u32::MAX << own.saturating_sub(fleet * BLOCK).min(BLOCK));
        let mut convoys = convoys & (later | !others.seeking) & others.boxes.test::<L>(bounds);
        convoys &= others.closing_on::<L>((home, own % BLOCK), traffic.least);
        let mut len = out.len;
        while convoys != 0 && !Overlaps::is_full_at(len) {
            let other = fleet * BLOCK + take_lowest(&mut convoys);
            // Only bodies that reach the other convoy can matter. Those of the side with fewer seekers look first.
            let (one, two) = (&traffic.convoys[own], &traffic.convoys[other]);
            let ours = (one, one.live & one.courses.boxes.test::<L>(others.boxes.get(other)));
            let theirs = (two, two.live & two.courses.boxes.test::<L>(bounds));
            let is_ours = (ours.1 & one.seekers()).count_ones() <= (theirs.1 & two.seekers()).count_ones();
            let (mut first, mut second) = if is_ours { (ours, theirs) } else { (theirs, ours) };
            for _ in 0..if own == other { 1 } else { 2 } {
                // Boxes are the cheaper test, and clear most bodies that are not in a heap.
                let (mut lanes, mut near, mut any) = (if second.1 == 0 { 0 } else { first.1 & first.0.seekers() }, [0; BLOCK], 0);
                while lanes != 0 {
                    let lane = take_lowest(&mut lanes);
                    // Within a convoy, a body that has looked need not be looked for.
                    second.1 &= !(u32::from(own == other) << lane);
                    near[lane] = second.1 & second.0.courses.boxes.test::<L>(first.0.courses.boxes.get(lane));
                    any |= u32::from(near[lane] != 0) << lane;
                }
                while any != 0 {
                    let lane = take_lowest(&mut any);
                    let found = near[lane] & closing_on::<L>((first.0, lane), second.0, traffic.least);
                    out.append::<L>(&mut len, first.0.bodies[lane], &second.0.bodies, found);
                }
                (first, second) = (second, (first.0, first.1 & !first.0.seekers()));
            }
        }
        out.len = len;
        convoys
    }
}

/// A bit for each body of a convoy that comes within reach of the one in a `lane` of another, and may close on it too fast.
#[inline(always)]
fn closing_on<L: Lanes>((convoy, lane): (&Convoy, usize), others: &Convoy, least: f32) -> u32 {
    let (own, other) = (&convoy.courses, &others.courses);
    let shift = Vec2::new(L::splat(own.shift[0][lane]), L::splat(own.shift[1][lane]));
    let (start, mut bits) = (Vec2::new(L::splat(own.start[0][lane]), L::splat(own.start[1][lane])), [0; 3]);
    for at in parts::<L>() {
        let (apart, swing) =
            (Vec2::load(&other.shift, at) - shift, L::load(&other.swing, at) + L::splat(own.swing[lane]));
        let rooms = [(L::load(&other.slack, at) + L::splat(own.slack[lane])) - swing, L::splat(least) - swing];
        bits[0] |= apart.dot(apart).gt(rooms[0] * rooms[0].abs()).bits() << at;
        bits[1] |= apart.dot(apart).gt(rooms[1] * rooms[1].abs()).bits() << at;
        let (between, reach) =
            (Vec2::load(&other.start, at) - start, L::load(&other.reach, at) + L::splat(own.reach[lane]));
        let time = (-between.dot(apart) / (apart.dot(apart) + L::splat(f32::MIN_POSITIVE))).clamp(L::zero(), L::one());
        let nearest = between + apart * time;
        bits[2] |= nearest.dot(nearest).le(reach * reach).bits() << at;
    }
    (bits[0] | bits[1] & (others.exacting | all_if(convoy.exacting, lane))) & bits[2]
}
