//! Acts on what the solver marked: hits, strained constraints and broken joints.

use talux_kernels::{BLOCK, Ids};

use super::assembly::Assemblies;
use super::continuous::Foresight;
use super::schedule::{Run, Schedule};
use super::solve::Solver;
use crate::base::bits::set_bits;
use crate::base::buffer::Buffer;
use crate::d2::math::max;
use crate::d2::store::Store;
use crate::d2::store::events::{EventKind, HitDetails};
use crate::d2::store::pair_set::key;
use crate::d2::store::shapes::flags::HIT_EVENTS;

/// The place in its block, and the slot, of each constraint of `run` that has a bit in `marks`.
fn marked(run: Run, block: usize, ids: &Ids, marks: u16) -> impl Iterator<Item = (usize, u32)> {
    let live = (1 << BLOCK.min(run.len - (block - run.first) * BLOCK)) - 1;
    set_bits(u32::from(marks) & live).map(|place| (place, ids[place]))
}

/// Reads the marks that the sweeps have left.
pub(super) fn swept(store: &mut Store, schedule: &Schedule, solver: &mut Solver, assemblies: &mut Assemblies) {
    for run in schedule.groups().flat_map(|group| *group.contacts) {
        for block in run.range() {
            let (ids, marks) = (&schedule.contact_ids[block], solver.marks[block]);
            if marks.strained | marks.small | marks.hit == 0 {
                continue;
            }
            for (place, slot) in marked(run, block, ids, marks.strained | marks.small) {
                assemblies.note_strained_contact(store, slot, marks.strained >> place & 1 != 0);
            }
            for (place, slot) in marked(run, block, ids, marks.hit) {
                let [one, two] = &solver.impacts[block].approach;
                note_hit(store, &mut solver.hits, slot, max(one[place], two[place]));
            }
        }
    }
    for run in schedule.groups().flat_map(|group| group.joints).map(|joints| joints.run) {
        for block in run.range() {
            let (ids, marks) = (&schedule.joint_ids[block], solver.joint_marks[block]);
            for (_, slot) in marked(run, block, ids, marks.strained) {
                assemblies.note_strained_joint(store, slot);
            }
            marked(run, block, ids, marks.broken).for_each(|(_, slot)| solver.broken.push(slot));
        }
    }
}

/// Reads what the direct solver has found, in substeps of `h` seconds.
pub(super) fn direct(store: &Store, assemblies: &Assemblies, solver: &mut Solver, h: f32) {
    for touch in assemblies.touches().iter().filter(|touch| touch.hit_speed > store.settings.hit_speed) {
        note_hit(store, &mut solver.hits, touch.slot, touch.hit_speed);
    }
    for link in
        assemblies.links().iter().filter(|link| link.is_broken(&store.joints.records[link.slot as usize], h.into()))
    {
        solver.broken.push(link.slot);
    }
}

fn note_hit(store: &Store, hits: &mut Buffer<(u64, u32, f32)>, slot: u32, speed: f32) {
    let shapes = store.contacts.records[slot as usize].shapes;
    // A solve that has run away is undone, and hits nothing.
    if speed.is_finite() && shapes.iter().any(|&shape| store.shapes.has(shape, HIT_EVENTS)) {
        hits.push((key(shapes), slot, speed));
    }
}

/// Turns the hits into events, in the order of their shapes.
pub(super) fn hits(store: &mut Store, hits: &mut Buffer<(u64, u32, f32)>, foresight: &Foresight) {
    hits.sort_unstable_by_key(|&(pair, ..)| pair);
    for &(_, slot, speed) in hits.iter() {
        let (point, normal) = match foresight.find(store.contacts.records[slot as usize].shapes) {
            Some((meeting, _)) => (meeting.point, meeting.normal),
            None => {
                let touch = store.touch(slot);
                (touch.deepest(store.settings.length_unit), touch.normal)
            }
        };
        store.events.hits.push(HitDetails { point, normal, speed, impulses: store.contacts.impulses[slot as usize] });
        let ids = store.contacts.records[slot as usize].shapes.map(|shape| store.shapes.slots.id(shape));
        store.events.push(EventKind::Hit, ids);
    }
    hits.clear();
}
