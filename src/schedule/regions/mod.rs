//! Regions: parts of a large island that workers sweep side by side, with no wait between colours.
//!
//! A result depends only on the order in which each body meets its constraints. So a worker can take a run of rows through
//! all the colours by itself, as long as it leaves out the constraints that reach other rows, and all that come after
//! one of those on any body. That is an *inner* region. What the inner regions leave is a *border*, a few bodies wide. The
//! border is cut into regions in turn, across the first cuts, and so is what those leave. The little that remains
//! stays with the common group. A sweep then has a wait for each tier in place of one for each colour, and most bodies
//! never leave one core's cache.
//!
//! This is sparse tiling, with three tiers of tiles. It changes no bit, so the regions can follow the number of workers and
//! the load, and are not saved. [`paces`], [`cuts`] and [`planes`] place them, and [`sift`] finds the constraints of each
//! whenever any have changed.

mod border;
mod cuts;
mod inner;
mod paces;
mod planes;
mod sift;
mod sources;

use std::ops::Range;

use talux_kernels::{BLOCK, Isa};
use talux_scheduler::{HAS_THREADS, MAX_WORKERS, Team};

use super::batches::Batch;
use super::group::{Kernel, SPARE_BLOCKS};
use super::partition::Layout;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::graph::Graph;
use crate::graph::colors::CONTACT_COLORS;
use cuts::Cuts;
use paces::Paces;
pub(super) use paces::timed;
use planes::Planes;
use sift::Sieve;
pub(super) use sources::{Class, Sources};

/// The tiers of the border. In three dimensions it is a sheet, of which one tier leaves lines, and the next only spots.
const BORDER_TIERS: usize = 2;
/// Those and the inner regions.
pub(super) const TIERS: usize = 1 + BORDER_TIERS;
/// The most regions in a tier.
pub(super) const MOST_PER_TIER: usize = MAX_WORKERS;
/// The fewest constraints for each inner region. With fewer, most would be in its border.
const LEAST_CONSTRAINTS: usize = 256;
/// A tier of the border pays for its wait and its sifting if it saves the work of this many simple contacts.
const WORTH_A_TIER: usize = 400;
/// And for each of its regions, this many. With fewer, most lanes would be padding.
const LEAST_OF_BORDER: usize = 96;
/// A worker gets a second inner region, which lets others take over from a slow core, once each can have this many.
const AMPLE_CONSTRAINTS: usize = 16_384;
/// How often the regions of a world whose constraints have stopped changing may be made again, to even them out.
const REVIEWS: u8 = 4;

/// The most regions that so many constraints can have in a tier.
pub(super) fn most_regions(constraints: usize) -> usize {
    match constraints / LEAST_CONSTRAINTS {
        count @ 2.. if HAS_THREADS => count.min(MOST_PER_TIER),
        _ => 0,
    }
}

/// The regions of the rows that are in no batch. There may be none.
pub(super) struct Regions {
    /// The inner ones, which have all the awake rows and cut through no batch, and then those of the border, which have none.
    pub all: Buffer<Batch>,
    /// Where each tier starts among them, and where the last ends.
    starts: [usize; TIERS + 1],
    /// How many inner ones were asked for. Too few rows give fewer.
    asked: usize,
    pub sieve: Sieve,
    cuts: Cuts,
    pub paces: Paces,
    planes: [Planes; BORDER_TIERS],
    reviews: u8,
    /// The contacts for which a world of fixed size has room.
    room: Option<usize>,
}

impl Regions {
    pub fn new(memory: &Memory) -> Self {
        let (all, sieve, cuts) = (Buffer::new(memory), Sieve::new(memory), Cuts::new(memory));
        let planes = std::array::from_fn(|set| Planes::new(memory, set));
        Self {
            all,
            starts: [0; TIERS + 1],
            asked: 0,
            sieve,
            cuts,
            paces: Paces::new(memory),
            planes,
            reviews: 0,
            room: None,
        }
    }

    pub fn take_memory(&mut self, bodies: usize, contacts: usize, joints: usize) -> Result<()> {
        self.room = Some(contacts);
        match most_regions(contacts.saturating_add(joints)) {
            0 => Ok(()),
            count => {
                self.reserve(bodies, count).and_then(|()| self.sieve.take_memory(bodies, [contacts, joints], count))
            }
        }
    }

    fn reserve(&mut self, rows: usize, count: usize) -> Result<()> {
        self.all.reserve(TIERS * count)?;
        self.planes.iter_mut().try_for_each(|planes| planes.reserve(count))?;
        self.paces.reserve(count)?;
        self.cuts.reserve(rows, count)
    }

    /// How many there are. The constant keeps their code out of a target that has no threads.
    #[inline]
    pub fn len(&self) -> usize {
        if HAS_THREADS { self.all.len() } else { 0 }
    }

    /// How many there could be, with these inner ones. Memory is taken for them all, since the cuts follow the clock.
    pub fn most(&self) -> usize {
        if self.len() > 0 { TIERS * self.asked } else { 0 }
    }

    /// The indices of a tier's regions.
    pub fn of_tier(&self, tier: usize) -> Range<usize> {
        if HAS_THREADS { self.starts[tier]..self.starts[tier + 1] } else { 0..0 }
    }

    pub fn clear(&mut self) {
        self.all.clear();
        (self.starts, self.asked) = ([0; TIERS + 1], 0);
    }

    /// How many inner regions suit so many constraints and workers.
    pub fn wanted(&self, graph: &Graph, constraints: usize, workers: usize) -> usize {
        let most = most_regions(constraints);
        if workers == 1 || most == 0 {
            return 0;
        }
        // Each may end every colour with a part-filled block. A world of fixed size has only the room that its contacts leave.
        let colors = (0..CONTACT_COLORS).filter(|&color| graph.contacts.per_color[color] > 0).count();
        let fitting =
            |room: usize| room.saturating_sub(graph.contacts.len()) / (TIERS * (colors + 2 * SPARE_BLOCKS) * BLOCK);
        let each = (constraints / (workers * AMPLE_CONSTRAINTS)).max(1);
        Some((each * workers).min(most).min(self.room.map_or(most, fitting))).filter(|&it| it > 1).unwrap_or(0)
    }

    /// Whether so many inner regions are to be made, given whether the constraints `have_changed`.
    pub fn are_due(&mut self, count: usize, have_changed: bool) -> bool {
        let has_new_shares = count > 0 && self.paces.adjust();
        if has_new_shares {
            self.cuts.forget();
        }
        if have_changed || count != self.asked {
            self.reviews = REVIEWS;
            return true;
        }
        let is_due = count > 0 && self.reviews > 0 && (self.cuts.are_due() || self.planes.iter().any(Planes::are_new));
        self.reviews -= u8::from(is_due);
        is_due || has_new_shares
    }

    /// Cuts up to `count` regions in each tier, and sifts the constraints into them.
    pub fn make<K: Copy + Sync>(
        &mut self,
        (sources, layout): (&Sources<'_, K>, &impl Layout),
        (isa, team): (Isa, &mut Team<'_>),
        count: usize,
    ) -> Result<()> {
        let rows = layout.order().awake;
        self.clear();
        self.reserve(rows, count)?;
        self.paces.expect(count);
        let Self { all, sieve, cuts, paces, planes, .. } = self;
        cuts.divide_rows(rows, sources.batches, &paces.shares, |rows| all.push(Batch::new(rows)));
        // No tier has more regions than the one before it.
        let mut starts = [all.len(); TIERS + 1];
        starts[0] = 0;
        for (tier, planes) in (1..).zip(planes.iter_mut()) {
            if planes.regions() > starts[tier] - starts[tier - 1] {
                planes.clear();
            }
            starts[tier + 1] = starts[tier] + planes.regions();
        }
        sieve.sift((sources, layout), (isa, team), all, (&mut cuts.weights, planes)).inspect_err(|_| all.clear())?;
        all.resize(starts[TIERS], Batch::new(0..0));
        (self.starts, self.asked) = (starts, count);
        Ok(())
    }

    /// Prepares the next cuts, given the sum and the greatest of the constraints that the regions of each tier have got.
    pub fn review<K: Kernel>(&mut self, sources: &Sources<'_, K>, layout: &impl Layout, loads: [[usize; 2]; TIERS]) {
        self.cuts.review(&self.all[..self.starts[1]], sources.batches, &self.paces.shares);
        let (mut offered, mut most) = (self.sieve.offered(), self.starts[1]);
        for (tier, (planes, &[sum, fullest])) in self.planes.iter_mut().zip(&loads[1..]).enumerate() {
            let work = K::COST * offered;
            let count = Some(most.min(work / LEAST_OF_BORDER));
            let count = count.filter(|&count| count > 1 && work - work / count >= WORTH_A_TIER).unwrap_or(0);
            let sample = |stride: usize| self.sieve.owners_of_offered(sources, tier, stride);
            planes.review(layout, (offered, fullest), (count, self.reviews < REVIEWS), sample);
            // What new planes leave is not known yet.
            (offered, most) = (offered - sum, if sum > 0 { planes.regions() } else { 0 });
        }
    }
}
