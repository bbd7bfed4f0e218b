//! Acts on what the solver marked: hits, strained constraints and broken joints.

use talux_kernels::Ids;
use talux_kernels::d2::joint::JointKernel;
use talux_scheduler::Team;

use super::assembly::{Assemblies, AssemblyScope};
use super::continuous::Foresight;
use super::solve::Solver;
use crate::base::bits::set_bits;
use crate::base::buffer::Buffer;
use crate::base::sort::SortShort;
use crate::d2::edit::joints::destroy_joint;
use crate::d2::math::max;
use crate::d2::store::Store;
use crate::d2::store::contacts::HitDetails;
use crate::d2::store::scope::scope;
use crate::d2::store::shapes::flags::HIT_EVENTS;
use crate::edit::identities::report_break;
use crate::graph::events::EventKind;
use crate::graph::pair_set::key;
use crate::schedule::{Run, Schedules};

scope! {
    /// What reporting hits may touch.
    HitScope {
        reads: settings, graph, bodies, shapes, contacts;
        writes: events;
    }
}

/// The place in its block, and the slot, of each constraint of `run` that has a bit in `marks`.
fn marked(run: Run, block: usize, ids: &Ids, marks: u16) -> impl Iterator<Item = (usize, u32)> {
    set_bits(u32::from(marks) & run.live(block - run.first)).map(|place| (place, ids[place]))
}

/// Reads the marks that the sweeps have left.
pub(super) fn swept(
    store: &mut AssemblyScope<'_>,
    (schedules, team): (&Schedules<JointKernel>, &mut Team<'_>),
    solver: &mut Solver,
    assemblies: &mut Assemblies,
) {
    if solver.marked.strained {
        assemblies.note_strained_contacts(store, (schedules, team), &solver.marks);
    }
    let schedule = &schedules.awake;
    if store.shapes.listening > 0 {
        for &run in schedule.groups().flat_map(|group| group.contacts) {
            for block in run.range() {
                for (place, slot) in marked(run, block, &schedule.contact_ids[block], solver.marks[block].hit) {
                    let [one, two] = &solver.impacts[block].approach;
                    note_hit(store, &mut solver.hits, slot, max(one[place], two[place]));
                }
            }
        }
    }
    if solver.marked.joints {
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
}

/// Reads what the direct solver has found, in substeps of `h` seconds.
pub(super) fn direct(store: &AssemblyScope<'_>, assemblies: &Assemblies, solver: &mut Solver, h: f32) {
    for touch in assemblies.touches().iter().filter(|touch| touch.hit_speed > store.settings.hit_speed) {
        note_hit(store, &mut solver.hits, touch.slot, touch.hit_speed);
    }
    for link in
        assemblies.links().iter().filter(|link| link.is_broken(&store.joints.records[link.slot as usize], h.into()))
    {
        solver.broken.push(link.slot);
    }
}

fn note_hit(store: &AssemblyScope<'_>, hits: &mut Buffer<(u64, u32, f32)>, slot: u32, speed: f32) {
    let shapes = store.graph.contacts.edges[slot as usize].shapes;
    // A solve that has run away is undone, and hits nothing.
    if speed.is_finite() && shapes.iter().any(|&shape| store.shapes.has(shape, HIT_EVENTS)) {
        hits.push((key(shapes), slot, speed));
    }
}

/// Turns the hits into events, in the order of their shapes.
pub(super) fn hits(store: &mut HitScope<'_>, hits: &mut Buffer<(u64, u32, f32)>, foresight: &Foresight) {
    hits.sort_short_by_key(|&(pair, ..)| pair);
    for &(_, slot, speed) in hits.iter() {
        let (point, normal) = match foresight.find(store.graph.contacts.edges[slot as usize].shapes) {
            Some((meeting, _)) => (meeting.point, meeting.normal),
            None => {
                let touch = store.contacts.touch(slot, store.bodies);
                (touch.deepest(store.settings.length_unit), touch.normal)
            }
        };
        store.events.hits.push(HitDetails {
            point,
            normal,
            speed,
            impulses: store.contacts.records[slot as usize].impulses,
        });
        let ids = store.graph.contacts.edges[slot as usize].shapes.map(|shape| store.shapes.slots.id(shape));
        store.events.push(EventKind::Hit, ids);
    }
    hits.clear();
}

/// Destroys the joints that broke in this step, with events.
pub(super) fn break_joints(store: &mut Store, broken: &mut Buffer<u32>) {
    broken.sort_unstable();
    for &slot in broken.iter() {
        report_break(store, store.joints.slots.id(slot), store.joints.user_data[slot as usize]);
        destroy_joint(store, slot);
    }
    broken.clear();
}
