//! Lists the contacts and joints among a range of rows in blocks, by group and colour.

use std::ops::Range;

use talux_kernels::d2::joint::rows_per_block;
use talux_kernels::{BLOCK, Ids};
use talux_scheduler::Stage;

use super::batches::{Batch, most_batches};
use super::group::{CROWD, Group, JointRun, Run, gaps};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::d2::def::Capacities;
use crate::d2::step::Context;
use crate::d2::step::shared::divided;
use crate::d2::store::Store;
use crate::d2::store::colors::{CONTACT_COLORS, CROWDED, JOINT_COLORS, SHARED_COLORS};

/// Colour, kernel, order and slot of a joint that is being listed.
pub(super) type Listed = (u8, u8, u32, u32);

/// The blocks that a schedule can span: each colour may have a part-filled one in each group, and two to spare.
pub(in crate::d2::step) fn most_contact_blocks(capacities: &Capacities) -> usize {
    capacities.contacts as usize / BLOCK + (3 + most_batches(capacities.body_slots())) * (CONTACT_COLORS + 1)
}

/// Repeats the last of `len` ids to the end of its block.
fn pad(blocks: &mut [Ids], len: usize) {
    if let (Some(block), used @ 1..) = (blocks.get_mut(len / BLOCK), len % BLOCK) {
        let last = block[used - 1];
        block[used..].fill(last);
    }
}

/// The constraints among a range of rows.
pub(in crate::d2::step) struct Schedule {
    pub rows: Range<usize>,
    /// In the order of their rows.
    pub batches: Buffer<Batch>,
    pub contact_ids: Buffer<Ids>,
    pub joint_ids: Buffer<Ids>,
    /// Enough contact blocks and rows for joints to solve any one group, however the rows are batched.
    pub scratch: [usize; 2],
    /// The common group's, and each batch's.
    contacts: [Run; CROWD + 1],
    batch_contacts: Buffer<[Run; CROWD + 1]>,
    /// The common group's up to `common_joints`, and then each batch's.
    joints: Buffer<JointRun>,
    common_joints: usize,
}

impl Schedule {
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

    pub(super) fn take_memory(&mut self, capacities: &Capacities) -> Result<()> {
        self.reserve_batches(capacities.body_slots())?;
        self.contact_ids.reserve(most_contact_blocks(capacities))?;
        // Any joint may be crowded, and so have a block and a run to itself.
        self.joint_ids.reserve(capacities.joints as usize)?;
        self.joints.reserve(capacities.joints as usize)
    }

    pub(super) fn reserve_batches(&mut self, rows: usize) -> Result<()> {
        self.batch_contacts.extend_to(most_batches(rows), Default::default())?;
        self.batches.reserve(most_batches(rows))
    }

    /// All that is in no batch.
    pub fn common(&self) -> Group<'_> {
        let joints = &self.joints[..self.common_joints];
        Group { span: self.rows.clone(), holes: &self.batches, contacts: &self.contacts, joints }
    }

    pub fn batch(&self, index: usize) -> Group<'_> {
        let (batch, contacts) = (&self.batches[index], &self.batch_contacts[index]);
        Group { span: batch.rows(), holes: &[], contacts, joints: &self.joints[batch.joints[0]..batch.joints[1]] }
    }

    pub fn groups(&self) -> impl Iterator<Item = Group<'_>> {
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

    pub(super) fn list_contacts(
        &mut self,
        store: &Store,
        step: &mut Context<'_, '_>,
        crowd: &mut Buffer<u32>,
    ) -> Result<()> {
        self.contacts = Default::default();
        if self.rows.is_empty() {
            return Ok(());
        }
        let (rows, isa, owned) = (&self.rows, step.isa, &store.bodies.rows.owned[..]);
        crowd.clear();
        crowd.reserve(store.contacts.uncolored.len())?;
        for &slot in store.contacts.uncolored.iter() {
            let owner = store.bodies.rows.row(store.contacts.records[slot as usize].bodies[1]);
            if store.contacts.colors[slot as usize] == CROWDED && rows.contains(&owner) {
                crowd.push(slot);
            }
        }

        // No colour has more contacts among these rows than it has in all, or than there are rows. Each batch may add a
        // part-filled block, and packing, which writes a whole block at a time, needs up to two to spare.
        let (mut first, spare) = (0, self.batches.len() + 2);
        let most = store.contacts.per_color.map(|count| count.min(rows.len()));
        for (run, most) in self.contacts.iter_mut().zip(most.into_iter().chain([crowd.len()])) {
            *run = Run { first, len: most };
            first += if most > 0 { run.blocks() + spare } else { 0 };
        }
        self.scratch[0] = self.contacts.iter().map(Run::blocks).sum();
        self.contact_ids.extend_to(first, Ids::default())?;

        let (batches, ids) = (&self.batches[..], divided(&mut self.contact_ids));
        let (runs, batch_runs) = (divided(&mut self.contacts), divided(self.batch_contacts.as_flattened_mut()));
        // Packing takes under a nanosecond a row, so a small world does not gain by sharing it.
        let grain = if rows.len() > 1 << 11 { 1 } else { CONTACT_COLORS };
        step.team.for_each(Stage { blocks: CONTACT_COLORS, grain }, |colors, _| {
            for color in colors {
                let room = *runs.get_mut(color as u32);
                let (mut first, end) = (room.first, room.range().end + spare);
                let mut pack = |rows: &mut dyn Iterator<Item = Range<usize>>| {
                    let mut run = Run { first, len: 0 };
                    if room.len > 0 {
                        let blocks = ids.slice_mut(first..end);
                        for rows in rows {
                            run.len +=
                                isa.pack_ids(owned, color, rows, &mut bytemuck::cast_slice_mut(blocks)[run.len..]);
                        }
                        pad(blocks, run.len);
                    }
                    first += run.blocks();
                    run
                };
                *runs.get_mut(color as u32) = pack(&mut gaps(rows.clone(), batches));
                for (index, batch) in batches.iter().enumerate() {
                    *batch_runs.get_mut((index * (CROWD + 1) + color) as u32) =
                        pack(&mut std::iter::once(batch.rows()));
                }
            }
        });
        let blocks = &mut self.contact_ids[self.contacts[CROWD].range()];
        bytemuck::cast_slice_mut(blocks)[..crowd.len()].copy_from_slice(crowd);
        pad(blocks, crowd.len());
        Ok(())
    }

    pub(super) fn list_joints(&mut self, store: &Store, sorted: &mut Buffer<Listed>) -> Result<()> {
        self.joints.clear();
        self.common_joints = 0;
        self.batches.iter_mut().for_each(|batch| batch.joints = [0; 2]);
        if store.joints.slots.live > 0 {
            sort_joints(store, gaps(self.rows.clone(), &self.batches).flatten(), sorted);
            self.common_joints = self.add_joints(store, sorted)?[1];
            for index in 0..self.batches.len() {
                sort_joints(store, self.batches[index].rows(), sorted);
                self.batches[index].joints = self.add_joints(store, sorted)?;
            }
        }
        self.scratch[1] = self.groups().map(|group| group.scratch()[1]).sum();
        Ok(())
    }

    /// Appends the runs of one group, and returns where they start and end.
    fn add_joints(&mut self, store: &Store, sorted: &[Listed]) -> Result<[usize; 2]> {
        let (start, mut first_row) = (self.joints.len(), 0);
        for joints in sorted.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1) && a.0 != CROWDED) {
            let run = Run { first: self.joints.last().map_or(0, |last| last.run.range().end), len: joints.len() };
            let kernel = store.joints.records[joints[0].3 as usize].kernel;
            self.joint_ids.extend_to(run.range().end, Ids::default())?;
            self.joints.try_push(JointRun { run, color: joints[0].0, kernel, first_row })?;
            let blocks = &mut self.joint_ids[run.range()];
            bytemuck::cast_slice_mut::<_, u32>(blocks).iter_mut().zip(joints).for_each(|(id, joint)| *id = joint.3);
            pad(blocks, run.len);
            first_row += run.blocks() * rows_per_block(kernel);
        }
        Ok([start, self.joints.len()])
    }

    /// Whether no two constraints of a colour share a dynamic body, and no constraint reaches another group's rows. The
    /// solver's soundness rests on both.
    pub fn is_disjoint(&self, store: &mut Store) -> bool {
        self.groups().all(|group| {
            let contacts = group.contacts.iter().flat_map(|run| run.slots(&self.contact_ids));
            let joints = group.joints.iter().flat_map(|joints| joints.run.slots(&self.joint_ids));
            let contacts = contacts.flat_map(|&slot| store.contacts.records[slot as usize].bodies);
            let joints = joints.flat_map(|&slot| store.joints.info[slot as usize].bodies);
            let mut rows = contacts.chain(joints).map(|body| store.bodies.rows.row(body));
            rows.all(|row| !self.rows.contains(&row) || group.rows().any(|rows| rows.contains(&row)))
                && self.colors_are_disjoint(&group, store)
        })
    }

    fn colors_are_disjoint(&self, group: &Group<'_>, store: &mut Store) -> bool {
        (0..JOINT_COLORS + CONTACT_COLORS - SHARED_COLORS).all(|color| {
            let walk = store.bodies.begin_walks();
            store.bodies.visit = walk;
            let contacts = match color.checked_sub(JOINT_COLORS) {
                Some(anchored) => group.contacts[SHARED_COLORS + anchored],
                None if color < SHARED_COLORS => group.contacts[color],
                None => Run::default(),
            };
            let contacts =
                contacts.slots(&self.contact_ids).iter().map(|&slot| store.contacts.records[slot as usize].bodies);
            let joints = group.joints.iter().filter(|joints| usize::from(joints.color) == color);
            let joints = joints
                .flat_map(|joints| joints.run.slots(&self.joint_ids))
                .map(|&slot| store.joints.info[slot as usize].bodies);
            let bodies = &mut store.bodies;
            contacts.chain(joints).flatten().all(|body| {
                !bodies.is_dynamic(body) || std::mem::replace(&mut bodies.links[body as usize].visit, walk) != walk
            })
        })
    }
}

/// Lists the swept joints of some rows by colour and kernel.
fn sort_joints(store: &Store, rows: impl Iterator<Item = usize>, sorted: &mut Buffer<Listed>) {
    sorted.clear();
    for row in rows {
        let owned = store.joints_owned_by(store.bodies.rows.slots[row]);
        for slot in owned.filter(|&slot| !store.joints.info[slot as usize].is_direct) {
            sorted.push(match store.joints.info[slot as usize].color {
                CROWDED => (CROWDED, 0, slot, slot),
                color => (color, store.joints.records[slot as usize].kernel as u8, row as u32, slot),
            });
        }
    }
    sorted.sort_unstable_by_key(|&(color, kernel, order, _)| {
        u64::from(color) << 40 | u64::from(kernel) << 32 | u64::from(order)
    });
}
