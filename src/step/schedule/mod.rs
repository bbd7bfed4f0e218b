//! Divides the awake rows by effort and into batches, and keeps their lists of constraints up to date.

mod batches;
mod group;
mod lists;
mod partition;

use std::ops::Range;

use talux_kernels::Ids;

use super::Context;
use crate::buffer::{Buffer, Memory};
use crate::def::Capacities;
use crate::error::Result;
use crate::store::Store;
use crate::store::colors::UNSOLVED;
use batches::Batcher;
pub(super) use group::{CROWD, Group, JointRun, Run};
pub(super) use lists::{Schedule, most_contact_blocks};

/// The levels of effort: plain substeps, four times as many, and sixteen times.
pub(crate) const EFFORTS: usize = 3;

/// The part of `0..len` that `part` is of `0..whole`.
#[inline]
pub(super) fn share(len: usize, part: &Range<usize>, whole: usize) -> Range<usize> {
    let scale = |at: usize| if len == whole { at } else { (at as u64 * len as u64 / whole as u64) as usize };
    scale(part.start)..scale(part.end)
}

/// A [`Schedule`] for each level of effort. Only the first has batches.
pub(super) struct Schedules {
    pub by_effort: [Schedule; EFFORTS],
    /// Sensor overlaps in which something is awake.
    pub sensed: Buffer<u32>,
    batcher: Batcher,
    sorted: Buffer<lists::Listed>,
    spare: Buffer<u32>,
}

impl Schedules {
    pub fn new(memory: &Memory) -> Self {
        Self {
            by_effort: std::array::from_fn(|_| Schedule::new(memory)),
            sensed: Buffer::new(memory),
            batcher: Batcher::default(),
            sorted: Buffer::new(memory),
            spare: Buffer::new(memory),
        }
    }

    pub fn take_memory(&mut self, capacities: &Capacities) -> Result<()> {
        self.by_effort.iter_mut().try_for_each(|schedule| schedule.take_memory(capacities))?;
        self.sensed.reserve(capacities.contacts as usize)?;
        self.sorted.reserve(capacities.joints as usize)?;
        self.spare.reserve(capacities.contacts as usize)
    }

    /// How many blocks of contacts are listed.
    pub fn contact_blocks(&self) -> usize {
        let runs = self.by_effort.iter().flat_map(Schedule::groups).flat_map(|group| group.contacts);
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
        for schedule in self.by_effort.iter().filter(|schedule| !schedule.rows.is_empty()) {
            // The batches lie end to end, each taking an equal length of the whole.
            let count = schedule.batches.len();
            let within = |batch: usize, at: usize| (at * count).saturating_sub(batch * whole).min(whole);
            let batches = (part.start * count / whole..(part.end * count).div_ceil(whole))
                .map(|batch| (schedule.batch(batch), within(batch, part.start)..within(batch, part.end)));
            for (group, part) in batches.chain([(schedule.common(), part.clone())]) {
                for run in group.contacts.iter().filter(|run| run.len > 0) {
                    visit(&schedule.contact_ids[run.range()], run.len, share(run.blocks(), &part, whole));
                }
            }
        }
    }

    /// Whether the lists hold every contact and joint that has an awake dynamic body, and each just once.
    pub fn are_complete(&self, store: &Store) -> bool {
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
        let groups = || {
            let schedules = self.by_effort.iter().filter(|schedule| !schedule.rows.is_empty());
            schedules.flat_map(|schedule| schedule.groups().map(move |group| (schedule, group)))
        };
        let contacts =
            groups().flat_map(|(it, group)| group.contacts.iter().flat_map(|run| run.slots(&it.contact_ids)));
        let joints =
            groups().flat_map(|(it, group)| group.joints.iter().flat_map(|kind| kind.run.slots(&it.joint_ids)));
        tally(&mut contacts.copied()) == tally(&mut store.contacts.iter().filter(contact_is_due))
            && tally(&mut joints.copied()) == tally(&mut store.joints.slots.iter().filter(joint_is_due))
    }

    /// Says at which row each level of effort above the first starts.
    pub fn divide(&mut self, store: &mut Store, starts: [usize; EFFORTS]) {
        let (awake, batches) = (store.bodies.rows.awake, &mut self.by_effort[0].batches);
        let kept = batches.partition_point(|batch| batch.rows().end <= starts[1]);
        let lost_batches = kept < batches.len();
        batches.truncate(kept);
        if lost_batches || starts[1] < awake || self.by_effort[1..].iter().any(|schedule| !schedule.rows.is_empty()) {
            store.outdated.contacts = true;
            store.outdated.joints = true;
        }
        for (schedule, rows) in self.by_effort.iter_mut().zip([0..starts[1], starts[1]..starts[2], starts[2]..awake]) {
            schedule.rows = rows;
        }
    }

    /// Gives up the batches, since the rows have been sorted, and has them made again in this step.
    pub fn note_sort(&mut self) {
        self.batcher.restart(&mut self.by_effort[0]);
    }

    /// Leaves only batches that nothing ties to other rows, and makes new ones if that is due. `begun` are the contacts
    /// that have begun since the last call.
    pub fn batch(&mut self, store: &mut Store, begun: &[u32], workers: usize) -> Result<()> {
        self.batcher.update(store, &mut self.by_effort[0], begun, workers)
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
