//! Acts on what the solver marked: hits, strained constraints and broken joints.

use talux_kernels::{BLOCK, Ids};

use super::effort::{note_joint_strain, note_strain};
use super::schedule::{Run, Schedule};
use super::solve::Solver;
use crate::broad::awake::set_bits;
use crate::buffer::Buffer;
use crate::math::{Vec2, max};
use crate::store::Store;
use crate::store::events::{EventKind, HitDetails};
use crate::store::pair_set::key;
use crate::store::shapes::flags::HIT_EVENTS;

/// The place in its block, and the slot, of each constraint of `run` that has a bit in `marks`.
fn marked(run: Run, block: usize, ids: &Ids, marks: u16) -> impl Iterator<Item = (usize, u32)> {
    let live = (1 << BLOCK.min(run.len - (block - run.first) * BLOCK)) - 1;
    set_bits(u32::from(marks) & live).map(|place| (place, ids[place]))
}

/// Reads the marks of the schedule that has just been solved.
pub(super) fn collect(store: &mut Store, schedule: &Schedule, solver: &mut Solver) {
    for run in schedule.groups().flat_map(|group| *group.contacts) {
        for block in run.range() {
            let (ids, marks) = (&schedule.contact_ids[block], solver.marks[block]);
            if marks.strained | marks.hit == 0 {
                continue;
            }
            for (_, slot) in marked(run, block, ids, marks.strained) {
                let contact = &store.contacts.records[slot as usize];
                note_strain(store, contact.bodies, contact.forces.normal[0] + contact.forces.normal[1]);
            }
            for (place, slot) in marked(run, block, ids, marks.hit) {
                let (shapes, [one, two]) =
                    (store.contacts.records[slot as usize].shapes, &solver.impacts[block].approach);
                if shapes.iter().any(|&shape| store.shapes.has(shape, HIT_EVENTS)) {
                    solver.hits.push((key(shapes), slot, max(one[place], two[place])));
                }
            }
        }
    }
    for run in schedule.groups().flat_map(|group| group.joints).map(|joints| joints.run) {
        for block in run.range() {
            let (ids, marks) = (&schedule.joint_ids[block], solver.joint_marks[block]);
            for (_, slot) in marked(run, block, ids, marks.strained) {
                let joint = &store.joints.records[slot as usize];
                note_joint_strain(store, joint.bodies, Vec2::from(joint.reaction.force).length());
            }
            marked(run, block, ids, marks.broken).for_each(|(_, slot)| solver.broken.push(slot));
        }
    }
}

/// Turns the hits of all schedules into events, in the order of their shapes.
pub(super) fn hits(store: &mut Store, hits: &mut Buffer<(u64, u32, f32)>) {
    hits.sort_unstable_by_key(|&(pair, ..)| pair);
    for &(_, slot, speed) in hits.iter() {
        let touch = store.touch(slot);
        store.events.hits.push(HitDetails {
            point: touch.deepest(store.settings.length_unit),
            normal: touch.normal,
            speed,
        });
        let ids = store.contacts.records[slot as usize].shapes.map(|shape| store.shapes.slots.id(shape));
        store.events.push(EventKind::Hit, ids);
    }
    hits.clear();
}
