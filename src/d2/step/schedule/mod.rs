//! Divides the awake rows into batches, and keeps their lists of constraints up to date.

mod batches;
mod group;
mod lists;
mod partition;

use std::ops::Range;

use talux_kernels::Ids;

use super::Context;
use super::assembly::Assemblies;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::d2::def::Capacities;
use crate::d2::store::Store;
use crate::d2::store::colors::UNSOLVED;
use batches::Batcher;
pub(super) use group::{CROWD, Group, JointRun, Run};
pub(super) use lists::{Schedule, most_contact_blocks};

/// The part of `0..len` that `part` is of `0..whole`.
#[inline]
pub(super) fn share(len: usize, part: &Range<usize>, whole: usize) -> Range<usize> {
    let scale = |at: usize| if len == whole { at } else { (at as u64 * len as u64 / whole as u64) as usize };
    scale(part.start)..scale(part.end)
}

/// What is awake: the constraints to solve, and the overlaps to check.
pub(super) struct Schedules {
    pub awake: Schedule,
    /// Sensor overlaps in which something is awake.
    pub sensed: Buffer<u32>,
    batcher: Batcher,
    sorted: Buffer<lists::Listed>,
    spare: Buffer<u32>,
}

impl Schedules {
    pub fn new(memory: &Memory) -> Self {
        Self {
            awake: Schedule::new(memory),
            sensed: Buffer::new(memory),
            batcher: Batcher::default(),
            sorted: Buffer::new(memory),
            spare: Buffer::new(memory),
        }
    }

    pub fn take_memory(&mut self, capacities: &Capacities) -> Result<()> {
        self.awake.take_memory(capacities)?;
        self.sensed.reserve(capacities.contacts as usize)?;
        self.sorted.reserve(capacities.joints as usize)?;
        self.spare.reserve(capacities.contacts as usize)
    }

    /// How many blocks of contacts are listed.
    pub fn contact_blocks(&self) -> usize {
        let runs = self.awake.groups().flat_map(|group| group.contacts);
        runs.map(Run::blocks).sum()
    }

    /// Visits the share of the contacts that `part` is of `0..whole`, which is much the region that the same share of a
    /// solve is. `visit` gets a colour's blocks of slots, how many contacts they hold, and which blocks to take.
    #[inline]
    pub fn for_each_contact_share(
        &self,
        part: &Range<usize>,
        whole: usize,
        mut visit: impl FnMut(&[Ids], usize, Range<usize>),
    ) {
        // The batches lie end to end, each taking an equal length of the whole.
        let (schedule, count) = (&self.awake, self.awake.batches.len());
        let within = |batch: usize, at: usize| (at * count).saturating_sub(batch * whole).min(whole);
        let batches = (part.start * count / whole..(part.end * count).div_ceil(whole))
            .map(|batch| (schedule.batch(batch), within(batch, part.start)..within(batch, part.end)));
        for (group, part) in batches.chain([(schedule.common(), part.clone())]) {
            for run in group.contacts.iter().filter(|run| run.len > 0) {
                visit(&schedule.contact_ids[run.range()], run.len, share(run.blocks(), &part, whole));
            }
        }
    }

    /// Whether the lists and the assemblies hold every contact and joint that has an awake dynamic body, and each just once.
    pub fn are_complete(&self, store: &Store, assemblies: &Assemblies) -> bool {
        let is_due = |color: u8, bodies: [u32; 2]| {
            color < UNSOLVED
                && bodies.iter().any(|&body| store.bodies.is_dynamic(body) && store.bodies.rows.is_awake(body))
        };
        let contact_is_due =
            |&slot: &u32| is_due(store.contacts.colors[slot as usize], store.contacts.records[slot as usize].bodies);
        let joint_is_due =
            |&slot: &u32| is_due(store.joints.info[slot as usize].color, store.joints.info[slot as usize].bodies);
        // A sum of squares, so that one constraint which is listed twice cannot make up for another that is missing.
        let tally = |slots: &mut dyn Iterator<Item = u32>| {
            slots.fold((0, 0_u64), |(count, sum), slot| (count + 1, sum.wrapping_add(u64::from(slot).pow(2))))
        };
        let it = &self.awake;
        let contacts = it.groups().flat_map(|group| group.contacts.iter().flat_map(|run| run.slots(&it.contact_ids)));
        let joints = it.groups().flat_map(|group| group.joints.iter().flat_map(|kind| kind.run.slots(&it.joint_ids)));
        let joints = joints.chain(assemblies.links().iter().map(|link| &link.slot));
        tally(&mut contacts.copied()) == tally(&mut store.contacts.iter().filter(contact_is_due))
            && tally(&mut joints.copied()) == tally(&mut store.joints.slots.iter().filter(joint_is_due))
    }

    /// Has the schedule span the rows that are awake now.
    fn span_awake_rows(&mut self, store: &mut Store) {
        let (awake, batches) = (store.bodies.rows.awake, &mut self.awake.batches);
        let kept = batches.partition_point(|batch| batch.rows().end <= awake);
        if kept < batches.len() {
            batches.truncate(kept);
            (store.outdated.contacts, store.outdated.joints) = (true, true);
        }
        self.awake.rows = 0..awake;
    }

    /// Gives up the batches, since the rows have been sorted, and has them made again in this step.
    pub fn note_sort(&mut self) {
        self.batcher.restart(&mut self.awake);
    }

    /// Leaves only batches that nothing ties to other rows, and makes new ones if that is due. `begun` are the contacts
    /// that have begun since the last call.
    pub fn batch(&mut self, store: &mut Store, begun: &[u32], workers: usize) -> Result<()> {
        self.span_awake_rows(store);
        self.batcher.update(store, &mut self.awake, begun, workers)
    }

    /// Rebuilds the lists of contacts if they are outdated.
    pub fn refresh_contacts(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        if !store.outdated.contacts {
            return Ok(());
        }
        self.span_awake_rows(store);
        store.contacts.tidy();
        self.awake.list_contacts(store, step, &mut self.spare)?;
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
            self.awake.list_joints(store, &mut self.sorted)?;
            store.outdated.joints = false;
        }
        Ok(())
    }
}
