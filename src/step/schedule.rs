//! Lists the awake contacts and joints in blocks, by colour.

use std::ops::Range;

use talux_kernels::joint::rows_per_block;
use talux_kernels::{BLOCK, Ids};
use talux_scheduler::Stage;

use super::Context;
use super::shared::divided;
use crate::buffer::{Buffer, Memory};
use crate::def::Capacities;
use crate::error::Result;
use crate::store::Store;
use crate::store::colors::{CONTACT_COLORS, CROWDED, JOINT_COLORS, SHARED_COLORS, UNSOLVED};

/// The levels of effort: plain substeps, four times as many, and sixteen times.
pub(crate) const EFFORTS: usize = 3;
/// The index, after the colours, of the crowded contacts.
pub(super) const CROWD: usize = CONTACT_COLORS;

/// The part of `0..len` that `part` is of `0..whole`.
#[inline]
pub(super) fn share(len: usize, part: &Range<usize>, whole: usize) -> Range<usize> {
    let scale = |at: usize| if len == whole { at } else { (at as u64 * len as u64 / whole as u64) as usize };
    scale(part.start)..scale(part.end)
}

/// The blocks that a schedule of this many contacts can span: each colour may have a part-filled one and one to spare.
pub(super) fn most_contact_blocks(contacts: usize) -> usize {
    contacts / BLOCK + 2 * (CONTACT_COLORS + 1)
}

/// Repeats the last of `len` ids to the end of its block.
fn pad(blocks: &mut [Ids], len: usize) {
    if let (Some(block), used @ 1..) = (blocks.get_mut(len / BLOCK), len % BLOCK) {
        let last = block[used - 1];
        block[used..].fill(last);
    }
}

/// Consecutive blocks of one colour.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Run {
    /// Its first block among the ids, and among the solver's blocks.
    pub first: usize,
    /// How many constraints it has.
    pub len: usize,
}

impl Run {
    pub fn blocks(&self) -> usize {
        self.len.div_ceil(BLOCK)
    }

    /// Its constraints' slots, without the padding.
    pub fn slots<'a>(&self, ids: &'a [Ids]) -> &'a [u32] {
        &bytemuck::cast_slice(&ids[self.range()])[..self.len]
    }

    pub fn range(&self) -> Range<usize> {
        self.first..self.first + self.blocks()
    }
}

/// Joints of one colour that one kernel solves. A crowded joint has a run, and so a stage, to itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct JointRun {
    pub run: Run,
    pub color: u8,
    pub kernel: u32,
    /// Its first row of the solver's scratch.
    pub first_row: usize,
}

/// The constraints among a range of rows.
pub(super) struct Schedule {
    pub rows: Range<usize>,
    pub contact_ids: Buffer<Ids>,
    pub contacts: [Run; CONTACT_COLORS + 1],
    pub joint_ids: Buffer<Ids>,
    pub joints: Buffer<JointRun>,
    pub joint_rows: usize,
}

/// A [`Schedule`] for each level of effort.
pub(super) struct Schedules {
    pub by_effort: [Schedule; EFFORTS],
    /// Sensor overlaps in which something is awake.
    pub sensed: Buffer<u32>,
    /// Colour, kernel, order and slot of each joint that is being listed.
    sorted: Buffer<(u8, u8, u32, u32)>,
    spare: Buffer<u32>,
}

impl Schedules {
    pub fn new(memory: &Memory) -> Self {
        let by_effort = std::array::from_fn(|_| Schedule {
            rows: 0..0,
            contact_ids: Buffer::new(memory),
            contacts: Default::default(),
            joint_ids: Buffer::new(memory),
            joints: Buffer::new(memory),
            joint_rows: 0,
        });
        Self { by_effort, sensed: Buffer::new(memory), sorted: Buffer::new(memory), spare: Buffer::new(memory) }
    }

    pub fn take_memory(&mut self, capacities: &Capacities) -> Result<()> {
        let (contacts, joints) = (capacities.contacts as usize, capacities.joints as usize);
        for schedule in &mut self.by_effort {
            schedule.contact_ids.reserve(most_contact_blocks(contacts))?;
            // Any joint may be crowded, and so have a block and a run to itself.
            schedule.joint_ids.reserve(joints)?;
            schedule.joints.reserve(joints)?;
        }
        self.sensed.reserve(contacts)?;
        self.sorted.reserve(joints)?;
        self.spare.reserve(contacts)
    }

    /// Each colour's blocks of contact slots, and how many contacts they hold.
    pub fn contact_lists(&self) -> impl Iterator<Item = (&[Ids], usize)> {
        let lists = self.by_effort.iter().flat_map(|schedule| schedule.contacts.iter().map(move |run| (schedule, run)));
        lists.filter(|(_, run)| run.len > 0).map(|(schedule, run)| (&schedule.contact_ids[run.range()], run.len))
    }

    pub fn contact_blocks(&self) -> usize {
        self.contact_lists().map(|(ids, _)| ids.len()).sum()
    }

    /// Says at which row each level of effort above the first starts.
    pub fn divide(&mut self, store: &mut Store, starts: [usize; EFFORTS]) {
        let awake = store.bodies.rows.awake;
        if starts[1] < awake || !self.by_effort[1].rows.is_empty() || !self.by_effort[2].rows.is_empty() {
            store.outdated.contacts = true;
            store.outdated.joints = true;
        }
        for (schedule, rows) in self.by_effort.iter_mut().zip([0..starts[1], starts[1]..starts[2], starts[2]..awake]) {
            schedule.rows = rows;
        }
    }

    /// Rebuilds the lists of contacts if they are outdated. Before [`divide`](Self::divide), all rows are in the first.
    pub fn refresh_contacts(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        if !store.outdated.contacts {
            return Ok(());
        }
        if self.by_effort[EFFORTS - 1].rows.end != store.bodies.rows.awake {
            self.divide(store, [store.bodies.rows.awake; EFFORTS]);
        }
        store.contacts.tidy();
        for schedule in &mut self.by_effort {
            schedule.list_contacts(store, step, &mut self.spare)?;
        }
        self.sensed.clear();
        self.sensed.reserve(store.contacts.sensed)?;
        for &slot in store.contacts.uncolored.iter().filter(|&&slot| store.contacts.colors[slot as usize] == UNSOLVED) {
            if store.contacts.records[slot as usize].bodies.iter().any(|&body| store.bodies.rows.is_awake(body)) {
                self.sensed.push(slot);
            }
        }
        store.outdated.contacts = false;
        Ok(())
    }

    /// Rebuilds the lists of joints if they are outdated.
    pub fn refresh_joints(&mut self, store: &mut Store) -> Result<()> {
        if store.outdated.joints {
            self.sorted.reserve(store.joints.slots.live)?;
            for schedule in &mut self.by_effort {
                schedule.list_joints(store, &mut self.sorted)?;
            }
            store.outdated.joints = false;
        }
        Ok(())
    }
}

impl Schedule {
    fn list_contacts(&mut self, store: &Store, step: &mut Context<'_, '_>, crowd: &mut Buffer<u32>) -> Result<()> {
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

        // No colour has more contacts among these rows than it has in all, or than there are rows. Packing writes a
        // whole block at a time, so each needs one to spare.
        let mut first = 0;
        let most = store.contacts.per_color.map(|count| count.min(rows.len()));
        for (run, most) in self.contacts.iter_mut().zip(most.into_iter().chain([crowd.len()])) {
            *run = Run { first, len: most };
            first += run.blocks() + 1;
        }
        self.contact_ids.extend_to(first, Ids::default())?;
        let (runs, ids) = (divided(&mut self.contacts), divided(&mut self.contact_ids));
        // Packing takes under a nanosecond a row, so a small world does not gain by sharing it.
        let grain = if rows.len() > 1 << 11 { 1 } else { CONTACT_COLORS };
        step.team.for_each(Stage { blocks: CONTACT_COLORS, grain }, |colors, _| {
            for color in colors {
                let run = runs.get_mut(color as u32);
                if run.len > 0 {
                    let blocks = ids.slice_mut(run.first..run.range().end + 1);
                    run.len = isa.pack_ids(owned, color, rows.clone(), bytemuck::cast_slice_mut(blocks));
                    pad(blocks, run.len);
                }
            }
        });
        let blocks = &mut self.contact_ids[self.contacts[CROWD].range()];
        bytemuck::cast_slice_mut(blocks)[..crowd.len()].copy_from_slice(crowd);
        pad(blocks, crowd.len());
        Ok(())
    }

    fn list_joints(&mut self, store: &Store, sorted: &mut Buffer<(u8, u8, u32, u32)>) -> Result<()> {
        sorted.clear();
        for row in self.rows.clone().take_while(|_| store.joints.slots.live > 0) {
            let body = store.bodies.rows.slots[row];
            for (slot, side) in store.joints_of(body).take_while(|_| store.bodies.is_dynamic(body)) {
                let info = &store.joints.info[slot as usize];
                // A joint is listed by B, or by A if B is not dynamic.
                if info.color != UNSOLVED && (side == 1 || !store.bodies.is_dynamic(info.bodies[1])) {
                    let kernel = store.joints.records[slot as usize].kernel as u8;
                    sorted.push(if info.color == CROWDED {
                        (CROWDED, 0, slot, slot)
                    } else {
                        (info.color, kernel, row as u32, slot)
                    });
                }
            }
        }
        sorted.sort_unstable_by_key(|&(color, kernel, order, _)| {
            u64::from(color) << 40 | u64::from(kernel) << 32 | u64::from(order)
        });

        self.joints.clear();
        self.joint_rows = 0;
        let mut first = 0;
        for joints in sorted.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1) && a.0 != CROWDED) {
            let (run, kernel) = (Run { first, len: joints.len() }, store.joints.records[joints[0].3 as usize].kernel);
            self.joint_ids.extend_to(run.range().end, Ids::default())?;
            self.joints.try_push(JointRun { run, color: joints[0].0, kernel, first_row: self.joint_rows })?;
            let blocks = &mut self.joint_ids[run.range()];
            bytemuck::cast_slice_mut::<_, u32>(blocks).iter_mut().zip(joints).for_each(|(id, joint)| *id = joint.3);
            pad(blocks, run.len);
            first += run.blocks();
            self.joint_rows += run.blocks() * rows_per_block(kernel);
        }
        Ok(())
    }
}

impl Schedule {
    /// Whether no two constraints of a colour share a dynamic body, on which the solver's soundness rests.
    pub fn colors_are_disjoint(&self, store: &mut Store) -> bool {
        (0..JOINT_COLORS + CONTACT_COLORS - SHARED_COLORS).all(|color| {
            let walk = store.bodies.begin_walks();
            store.bodies.visit = walk;
            let contacts = match color.checked_sub(JOINT_COLORS) {
                Some(anchored) => self.contacts[SHARED_COLORS + anchored],
                None if color < SHARED_COLORS => self.contacts[color],
                None => Run::default(),
            };
            let contacts =
                contacts.slots(&self.contact_ids).iter().map(|&slot| store.contacts.records[slot as usize].bodies);
            let joints = self.joints.iter().filter(|joints| usize::from(joints.color) == color);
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
