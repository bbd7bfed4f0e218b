//! Lists the contacts with meshes by their number of manifolds.
//!
//! A vector solves as many layers of manifolds as any of its lanes has. On rough ground most contacts have one and a few have
//! four, so in the order of their rows, more than half of the lanes would be idle.

#![allow(unsafe_code, reason = "workers reorder the blocks that are theirs")]

use talux_kernels::d3::joint::JointKernel;
use talux_kernels::d3::manifold::PATCHES;
use talux_kernels::{BLOCK, Ids, ViewMut, prefetch};
use talux_scheduler::Stage;

use crate::d3::store::Store;
use crate::d3::store::contacts::Contacts;
use crate::graph::colors::SHARED_COLORS;
use crate::schedule::{CROWD, Schedule};
use crate::step::Context;

/// The blocks that are sorted together. They are few enough that each contact stays in its part of space.
const WINDOW: usize = 16;

/// Reorders the anchored colours. The contacts of a colour share no dynamic body, so that changes no result.
pub(super) fn sort(schedule: &mut Schedule<JointKernel>, store: &Store, step: &mut Context<'_, '_>) {
    if store.shapes.meshes == 0 {
        return;
    }
    let mut ids = schedule.contact_ids.take();
    let runs = || schedule.groups().flat_map(|group| &group.contacts[SHARED_COLORS..CROWD]).filter(|run| run.len > 1);
    let blocks = runs().map(|run| run.blocks().div_ceil(WINDOW)).sum();
    // SAFETY: it is used only through `slice_mut`, which checks its range.
    let view = unsafe { ViewMut::new(&mut ids) };
    step.team.for_each(Stage { blocks, grain: 2 }, |part, _| {
        let windows = runs().flat_map(|run| (0..run.blocks()).step_by(WINDOW).map(move |block| (run, block)));
        for (run, block) in windows.skip(part.start).take(part.len()) {
            let (first, len) = (run.first + block, (run.len - block * BLOCK).min(WINDOW * BLOCK));
            // SAFETY: no two windows overlap, and this one is in this worker's part.
            sort_window(unsafe { view.slice_mut(first..first + len.div_ceil(BLOCK)) }, len, &store.contacts);
        }
    });
    schedule.contact_ids = ids;
}

/// Sorts the first `len` slots, keeps the order of equals, and repeats the last to the end of its block.
fn sort_window(blocks: &mut [Ids], len: usize, contacts: &Contacts) {
    let (slots, padding) = bytemuck::cast_slice_mut::<_, u32>(blocks).split_at_mut(len);
    let (mut lists, mut lens) = ([[0; WINDOW * BLOCK]; PATCHES], [0; PATCHES]);
    slots.iter().for_each(|&slot| prefetch(contacts.further_of(slot).as_ptr()));
    for &slot in slots.iter() {
        let further = contacts.further_of(slot).iter().take_while(|patch| patch.manifold.count > 0.0).count();
        lists[further][lens[further]] = slot;
        lens[further] += 1;
    }
    // The most first, since the last vector of a run is only partly filled.
    let sorted = lists.iter().zip(lens).rev().flat_map(|(list, len)| &list[..len]);
    slots.iter_mut().zip(sorted).for_each(|(place, &slot)| *place = slot);
    padding.fill(slots[len - 1]);
}
