//! Who solves what, and when: the awake rows in batches and regions, their constraints listed by colour, and the stages of a solve.
//!
//! It reads the graph and the order of the rows, and knows no dimension.

mod batches;
pub(crate) mod checks;
mod group;
mod joints;
mod lists;
mod packer;
mod partition;
pub(crate) mod plan;
mod regions;
pub(crate) mod shared;

use std::ops::Range;

use talux_kernels::{BLOCK, Ids, Isa};
use talux_scheduler::{HAS_THREADS, Team};

use crate::base::bits::set_bits;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::graph::Graph;
use crate::graph::caches::{Cache, Caches, Change};
use crate::graph::rows::RowOrder;
use batches::Batcher;
pub(crate) use group::{CROWD, Group, JointRun, Kernel, Run, most_spare_lines};
pub(crate) use lists::{Schedule, most_contact_blocks};
pub(crate) use partition::Layout;

/// Blocks tested for drift at once, few enough that their contacts are still in the cache when they are collided.
const CHUNK: usize = 8;

/// The part of `0..len` that `part` is of `0..whole`.
#[inline]
pub(crate) fn share(len: usize, part: &Range<usize>, whole: usize) -> Range<usize> {
    if part.len() == whole {
        return 0..len;
    }
    let scale = |at: usize| if len == whole { at } else { (at as u64 * len as u64 / whole as u64) as usize };
    scale(part.start)..scale(part.end)
}

/// What is awake: the constraints to solve, and the overlaps to check.
pub(crate) struct Schedules<K> {
    pub awake: Schedule<K>,
    /// Sensor overlaps in which something is awake.
    pub sensed: Buffer<u32>,
    batcher: Batcher,
    /// The constraints that regions could not have had, when all were last listed.
    indivisible: usize,
    /// Whether the joints that are in no batch are still to be listed.
    lacks_joints: bool,
    /// Whether the contacts were listed for the narrow phase, and so have not been counted in `indivisible`.
    is_uncounted: bool,
}

impl<K: Kernel> Schedules<K> {
    pub fn new(memory: &Memory) -> Self {
        Self {
            awake: Schedule::new(memory),
            sensed: Buffer::new(memory),
            batcher: Batcher::new(memory),
            indivisible: 0,
            lacks_joints: false,
            is_uncounted: false,
        }
    }

    /// Takes all the memory that so many bodies, contacts and joints can need.
    pub fn take_memory(&mut self, bodies: usize, contacts: usize, joints: usize) -> Result<()> {
        self.awake.take_memory(bodies, contacts, joints)?;
        self.batcher.partition.reserve(bodies)?;
        self.sensed.reserve(contacts)
    }

    /// Whether most of the awake rows are in batches.
    pub fn is_batched(&self) -> bool {
        !self.awake.batches.is_empty() && 2 * self.awake.common().bodies() < self.awake.rows.len()
    }

    /// How many blocks of contacts are listed.
    pub fn contact_blocks(&self) -> usize {
        let runs = self.awake.groups().flat_map(|group| group.contacts);
        runs.map(Run::blocks).sum()
    }

    /// Visits the share of the contacts that `part` is of `0..whole`, which is much the part of space that the same share of a
    /// solve is. `visit` gets a colour's run, and which of its blocks to take.
    #[inline]
    fn for_each_contact_share(&self, part: &Range<usize>, whole: usize, mut visit: impl FnMut(Run, Range<usize>)) {
        let schedule = &self.awake;
        let mut visit_share = |runs: &[Run], part: &Range<usize>| {
            for run in runs.iter().filter(|run| run.len > 0) {
                visit(*run, share(run.blocks(), part, whole));
            }
        };
        if part.len() == whole {
            return schedule.groups().for_each(|group| visit_share(group.contacts, part));
        }
        // The batches lie end to end, each taking an equal length of the whole. So do the regions of each tier.
        for numbers in schedule.side_by_side().filter(|numbers| !numbers.is_empty()) {
            let count = numbers.len();
            let within = |index: usize, at: usize| (at * count).saturating_sub(index * whole).min(whole);
            for index in part.start * count / whole..(part.end * count).div_ceil(whole) {
                visit_share(
                    schedule.group(numbers.start + index).contacts,
                    &(within(index, part.start)..within(index, part.end)),
                );
            }
        }
    }

    /// Visits the slots of those contacts of such a share whose manifolds have drifted, some at a time. `find_stale` is to set a bit for each
    /// in some blocks. It stops when the bits are full, and only looks ahead into the rest.
    #[inline]
    pub fn for_each_stale_chunk(
        &self,
        (part, whole): (&Range<usize>, usize),
        find_stale: impl Fn(&[Ids], &mut [u16]),
        mut visit: impl FnMut(&[u32]),
    ) {
        let mut slots = [0; CHUNK * BLOCK];
        self.for_each_contact_share(part, whole, |run, range| {
            let ids = &self.awake.contact_ids[run.range()];
            for first in range.clone().step_by(CHUNK) {
                let (chunk, mut stale, mut count) = (&ids[first..range.end.min(first + CHUNK)], [0; CHUNK], 0);
                find_stale(&ids[first..range.end], &mut stale);
                for (index, (ids, stale)) in (first..).zip(chunk.iter().zip(stale)) {
                    let live = run.live(index);
                    set_bits(u32::from(stale) & live).for_each(|bit| (slots[count], count) = (ids[bit], count + 1));
                }
                visit(&slots[..count]);
            }
        });
    }

    /// Visits the slots of those contacts of such a share that have a bit in the `marks` of their listed block.
    #[inline]
    pub fn for_each_marked(
        &self,
        (part, whole): (&Range<usize>, usize),
        marks: impl Fn(usize) -> u16,
        mut visit: impl FnMut(u32),
    ) {
        self.for_each_contact_share(part, whole, |run, range| {
            for index in range {
                let (block, live) = (run.first + index, run.live(index));
                set_bits(u32::from(marks(block)) & live).for_each(|bit| visit(self.awake.contact_ids[block][bit]));
            }
        });
    }

    /// Has the schedule span the rows that are awake now.
    fn span_awake_rows(&mut self, order: &RowOrder, caches: &mut Caches) {
        let batches = &mut self.awake.batches;
        let kept = batches.partition_point(|batch| batch.rows().end <= order.awake);
        if kept < batches.len() {
            batches.truncate(kept);
            caches.note(Change::Rows);
        }
        self.awake.rows = 0..order.awake;
    }

    /// Gives up the batches, since the rows have been sorted, and has them made again in this step.
    pub fn note_sort(&mut self) {
        self.batcher.restart(&mut self.awake);
    }

    /// Leaves only batches that nothing ties to other rows, and makes new ones if that is due. `begun` are the contacts
    /// that have begun since the last call.
    pub fn batch(
        &mut self,
        graph: &Graph,
        rows: &mut impl Layout,
        caches: &mut Caches,
        begun: &[u32],
        team: &mut Team<'_>,
    ) -> Result<()> {
        self.span_awake_rows(rows.order(), caches);
        // A region is only right for the rows as they were.
        if self.awake.regions.len() > 0 && rows.order().lowest_moved != usize::MAX {
            caches.note(Change::Contacts);
        }
        self.batcher.drop_tied(graph, rows.order_mut(), caches, &mut self.awake, begun);
        self.batcher.remake_if_due(graph, rows, caches, &mut self.awake, team)
    }

    /// Rebuilds the lists of contacts if they are stale, for the narrow phase.
    pub fn refresh_contacts(
        &mut self,
        (graph, order): (&mut Graph, &RowOrder),
        caches: &mut Caches,
        workers: (Isa, &mut Team<'_>),
    ) -> Result<()> {
        if caches.is_stale(Cache::ContactLists) {
            self.span_awake_rows(order, caches);
            self.list_sensed(graph, order)?;
            self.is_uncounted = true;
            self.lacks_joints |= self.awake.regions.len() > 0;
            self.awake.list_undivided((graph, order), workers)?;
            caches.note_rebuilt(Cache::ContactLists);
        }
        Ok(())
    }

    /// Rebuilds all the lists that are stale, for the solve. The batches must be up to date.
    pub fn refresh(
        &mut self,
        (graph, layout): (&mut Graph, &impl Layout),
        caches: &mut Caches,
        (isa, team): (Isa, &mut Team<'_>),
        kernel_of: impl Fn(u32) -> K,
    ) -> Result<()> {
        let order = layout.order();
        if caches.is_stale(Cache::JointLists) {
            let Schedule { joints, batches, joint_ids, regions, .. } = &mut self.awake;
            regions.all.iter_mut().for_each(|region| region.joints = [0; 2]);
            self.lacks_joints = true;
            joints.list_batches((graph, order), kernel_of, (batches, joint_ids))?;
            caches.note_rebuilt(Cache::JointLists);
        }
        let constraints = graph.contacts.len() + graph.joints.len();
        // The estimate may still count bodies that have fallen asleep, and so few rows are not shared at all.
        let divisible =
            if order.awake > plan::GRAIN * BLOCK { constraints.saturating_sub(self.indivisible) } else { 0 };
        let count = self.awake.regions.wanted(graph, divisible, team.concurrency());
        let have_changed = self.lacks_joints || self.is_uncounted || caches.is_stale(Cache::ContactLists);
        if !self.awake.regions.are_due(count, have_changed) {
            return Ok(());
        }
        if count > 0 || self.awake.regions.len() > 0 {
            // Contacts and joints hold each other back, so regions need both listed again.
            caches.note(Change::Contacts);
            self.lacks_joints = true;
        }
        if HAS_THREADS && count > 0 {
            self.list_sensed(graph, order)?;
            self.awake.list_divided((graph, layout), (isa, team), count)?;
            caches.note_rebuilt(Cache::ContactLists);
        } else {
            self.refresh_contacts((graph, order), caches, (isa, team))?;
            if self.lacks_joints {
                self.awake.list_joints()?;
            }
        }
        (self.lacks_joints, self.is_uncounted) = (false, false);
        self.indivisible = constraints - self.awake.divisible();
        Ok(())
    }

    fn list_sensed(&mut self, graph: &mut Graph, order: &RowOrder) -> Result<()> {
        graph.contacts.tidy();
        self.sensed.clear();
        self.sensed.reserve(graph.contacts.sensed)?;
        for &slot in graph.contacts.uncolored.iter().filter(|&&slot| !graph.contacts.is_solved(slot)) {
            if graph.contacts.edges[slot as usize].bodies.iter().any(|&body| order.is_awake(body)) {
                self.sensed.push(slot);
            }
        }
        Ok(())
    }
}
