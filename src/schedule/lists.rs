//! Lists the contacts and joints among a range of rows in blocks, by group and colour.

use std::ops::Range;

use talux_kernels::{BLOCK, Ids, Isa, ViewMut};
use talux_scheduler::{Stage, Team};

use super::batches::{Batch, most_batches};
use super::group::{CROWD, Group, JointRun, Kernel, Run, gaps};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::graph::Graph;
use crate::graph::colors::{CONTACT_COLORS, CROWDED};
use crate::graph::joints::JointEdge;
use crate::graph::rows::RowOrder;
use crate::schedule::shared::for_each_part;

/// A joint that is being listed.
#[derive(Clone, Copy)]
pub(super) struct Listed<K> {
    color: u8,
    kernel: K,
    /// Its place among those of its colour and kernel.
    order: u32,
    slot: u32,
}

/// The blocks that a schedule can span: each colour may have a part-filled one in each group, and two to spare.
pub(crate) fn most_contact_blocks(bodies: usize, contacts: usize) -> usize {
    contacts / BLOCK + (3 + most_batches(bodies)) * (CONTACT_COLORS + 1)
}

/// Repeats the last of `len` ids to the end of its block.
fn pad(blocks: &mut [Ids], len: usize) {
    if let (Some(block), used @ 1..) = (blocks.get_mut(len / BLOCK), len % BLOCK) {
        let last = block[used - 1];
        block[used..].fill(last);
    }
}

/// The constraints among a range of rows.
pub(crate) struct Schedule<K> {
    pub rows: Range<usize>,
    /// In the order of their rows.
    pub batches: Buffer<Batch>,
    pub contact_ids: Buffer<Ids>,
    pub joint_ids: Buffer<Ids>,
    /// Enough contact blocks and scratch for joints to solve any one group, however the rows are batched.
    pub scratch: [usize; 2],
    /// The common group's, and each batch's.
    contacts: [Run; CROWD + 1],
    batch_contacts: Buffer<[Run; CROWD + 1]>,
    /// The common group's up to `common_joints`, and then each batch's.
    joints: Buffer<JointRun<K>>,
    common_joints: usize,
}

impl<K: Kernel> Schedule<K> {
    pub(super) fn new(memory: &Memory) -> Self {
        Self {
            rows: 0..0,
            batches: Buffer::new(memory),
            contact_ids: Buffer::new(memory),
            joint_ids: Buffer::new(memory),
            scratch: [0; 2],
            contacts: Default::default(),
            batch_contacts: Buffer::new(memory),
            joints: Buffer::new(memory),
            common_joints: 0,
        }
    }

    pub(super) fn take_memory(&mut self, bodies: usize, contacts: usize, joints: usize) -> Result<()> {
        self.reserve_batches(bodies)?;
        self.contact_ids.reserve(most_contact_blocks(bodies, contacts))?;
        // Any joint may be crowded, and so have a block and a run to itself.
        self.joint_ids.reserve(joints)?;
        self.joints.reserve(joints)
    }

    pub(super) fn reserve_batches(&mut self, rows: usize) -> Result<()> {
        self.batch_contacts.extend_to(most_batches(rows), Default::default())?;
        self.batches.reserve(most_batches(rows))
    }

    /// All that is in no batch.
    pub fn common(&self) -> Group<'_, K> {
        let joints = &self.joints[..self.common_joints];
        Group { span: self.rows.clone(), holes: &self.batches, contacts: &self.contacts, joints }
    }

    pub fn batch(&self, index: usize) -> Group<'_, K> {
        let (batch, contacts) = (&self.batches[index], &self.batch_contacts[index]);
        Group { span: batch.rows(), holes: &[], contacts, joints: &self.joints[batch.joints[0]..batch.joints[1]] }
    }

    pub fn groups(&self) -> impl Iterator<Item = Group<'_, K>> {
        std::iter::once(self.common()).chain((0..self.batches.len()).map(|index| self.batch(index)))
    }

    /// The place among the [`groups`](Self::groups) of the one that has `row`.
    pub fn group_of(&self, row: usize) -> usize {
        super::batches::find(self, row).map_or(0, |batch| batch + 1)
    }

    /// The most runs of joints that a group has, or more.
    pub fn joint_runs(&self) -> usize {
        self.joints.len()
    }

    #[allow(unsafe_code, reason = "each colour is packed into a range of its own")]
    pub(super) fn list_contacts(
        &mut self,
        (graph, order): (&Graph, &RowOrder),
        (isa, team): (Isa, &mut Team<'_>),
        crowd: &mut Buffer<u32>,
    ) -> Result<()> {
        self.contacts = Default::default();
        if self.rows.is_empty() {
            return Ok(());
        }
        let (rows, owned) = (&self.rows, &order.owned[..]);
        crowd.clear();
        crowd.reserve(graph.contacts.uncolored.len())?;
        for &slot in graph.contacts.uncolored.iter() {
            let owner = order.row(graph.contacts.edges[slot as usize].bodies[1]);
            if graph.contacts.colors[slot as usize] == CROWDED && rows.contains(&owner) {
                crowd.push(slot);
            }
        }

        // No colour has more contacts among these rows than it has in all, or than there are rows. Each batch may add a
        // part-filled block, and packing, which writes a whole block at a time, needs up to two to spare.
        let (mut first, spare) = (0, self.batches.len() + 2);
        let most = graph.contacts.per_color.map(|count| count.min(rows.len()));
        for (run, most) in self.contacts.iter_mut().zip(most.into_iter().chain([crowd.len()])) {
            *run = Run { first, len: most };
            first += if most > 0 { run.blocks() + spare } else { 0 };
        }
        self.scratch[0] = self.contacts.iter().map(Run::blocks).sum();
        self.contact_ids.extend_to(first, Ids::default())?;

        let (batches, batch_runs) = (&self.batches[..], self.batch_contacts.as_flattened_mut());
        // SAFETY: `slice_mut` checks its range, and `reserve_batches` has made a run for each batch and colour.
        let (ids, batch_runs) = unsafe { (ViewMut::new(&mut self.contact_ids), ViewMut::new(batch_runs)) };
        // Packing takes under a nanosecond a row, so a small world does not gain by sharing it.
        let grain = if rows.len() > 1 << 11 { 1 } else { CONTACT_COLORS };
        for_each_part(team, Stage { blocks: CONTACT_COLORS, grain }, (&mut self.contacts, 1), |colors, runs| {
            for (color, common) in colors.zip(runs) {
                let room = *common;
                let (mut first, end) = (room.first, room.range().end + spare);
                let mut pack = |rows: &mut dyn Iterator<Item = Range<usize>>| {
                    let mut run = Run { first, len: 0 };
                    if room.len > 0 {
                        // SAFETY: the colours' rooms were laid end to end above, and only this worker has this colour.
                        let blocks = unsafe { ids.slice_mut(first..end) };
                        for rows in rows {
                            run.len +=
                                isa.pack_ids(owned, color, rows, &mut bytemuck::cast_slice_mut(blocks)[run.len..]);
                        }
                        pad(blocks, run.len);
                    }
                    first += run.blocks();
                    run
                };
                *common = pack(&mut gaps(rows.clone(), batches));
                for (index, batch) in batches.iter().enumerate() {
                    let run = pack(&mut std::iter::once(batch.rows()));
                    // SAFETY: only this worker has this colour.
                    *unsafe { batch_runs.get_mut((index * (CROWD + 1) + color) as u32) } = run;
                }
            }
        });
        let blocks = &mut self.contact_ids[self.contacts[CROWD].range()];
        bytemuck::cast_slice_mut(blocks)[..crowd.len()].copy_from_slice(crowd);
        pad(blocks, crowd.len());
        Ok(())
    }

    pub(super) fn list_joints(
        &mut self,
        (graph, order): (&Graph, &RowOrder),
        kernel_of: impl Fn(u32) -> K,
        sorted: &mut Buffer<Listed<K>>,
    ) -> Result<()> {
        self.joints.clear();
        self.common_joints = 0;
        self.batches.iter_mut().for_each(|batch| batch.joints = [0; 2]);
        if graph.joints.len() > 0 {
            sort_joints((graph, order), gaps(self.rows.clone(), &self.batches).flatten(), &kernel_of, sorted);
            self.common_joints = self.add_joints(sorted)?[1];
            for index in 0..self.batches.len() {
                sort_joints((graph, order), self.batches[index].rows(), &kernel_of, sorted);
                self.batches[index].joints = self.add_joints(sorted)?;
            }
        }
        self.scratch[1] = self.groups().map(|group| group.scratch()[1]).sum();
        Ok(())
    }

    /// Appends the runs of one group, and returns where they start and end.
    fn add_joints(&mut self, sorted: &[Listed<K>]) -> Result<[usize; 2]> {
        let (start, mut first_scratch) = (self.joints.len(), 0);
        let together = |a: &Listed<K>, b: &Listed<K>| (a.color, a.kernel.rank()) == (b.color, b.kernel.rank());
        for joints in sorted.chunk_by(|a, b| together(a, b) && a.color != CROWDED) {
            let run = Run { first: self.joints.last().map_or(0, |last| last.run.range().end), len: joints.len() };
            let Listed { color, kernel, .. } = joints[0];
            self.joint_ids.extend_to(run.range().end, Ids::default())?;
            self.joints.try_push(JointRun { run, color, kernel, first_scratch })?;
            let blocks = &mut self.joint_ids[run.range()];
            bytemuck::cast_slice_mut::<_, u32>(blocks).iter_mut().zip(joints).for_each(|(id, joint)| *id = joint.slot);
            pad(blocks, run.len);
            first_scratch += run.blocks() * kernel.scratch_per_block();
        }
        Ok([start, self.joints.len()])
    }
}

/// Lists the swept joints of some rows by colour and kernel. The crowded ones go by slot alone.
fn sort_joints<K: Kernel>(
    (graph, order): (&Graph, &RowOrder),
    rows: impl Iterator<Item = usize>,
    kernel_of: impl Fn(u32) -> K,
    sorted: &mut Buffer<Listed<K>>,
) {
    sorted.clear();
    for row in rows {
        for slot in graph.joints_owned_by(order.slots[row]) {
            let JointEdge { color, is_direct, .. } = graph.joints.edges[slot as usize];
            if !is_direct {
                let order = if color == CROWDED { slot } else { row as u32 };
                sorted.push(Listed { color, kernel: kernel_of(slot), order, slot });
            }
        }
    }
    sorted.sort_unstable_by_key(|&Listed { color, kernel, order, .. }| {
        let rank = if color == CROWDED { 0 } else { kernel.rank() };
        u64::from(color) << 40 | u64::from(rank) << 32 | u64::from(order)
    });
}
