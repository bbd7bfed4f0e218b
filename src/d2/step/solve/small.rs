//! Solves a small world, in which to find a colour's blocks anew for each sweep would take as long as to sweep them.

#![allow(unsafe_code, reason = "one thread holds all the batches of a group at once")]

use talux_kernels::d2::{contact, joint};
use talux_kernels::{Isa, Short};

use super::sweep::Sweeper;
use crate::schedule::plan::{self, GroupSolver, Move, Pass};
use crate::schedule::{CROWD, Kernel, Schedule};

/// The most runs of joints in a small world.
const MOST_JOINT_RUNS: usize = 16;

/// All the joints of one colour and kernel, or all its contacts.
enum Run<'a> {
    Joints(joint::Batch<'a>),
    Contacts(contact::Batch<'a>),
}

/// Whether a schedule is one group that this module can solve. WebAssembly has to be downloaded, and does without.
pub(super) fn is_small(schedule: &Schedule<impl Kernel>) -> bool {
    let group = schedule.common();
    cfg!(not(target_family = "wasm"))
        && plan::is_too_small_to_share(schedule)
        && schedule.groups().len() == 1
        && group.contacts[CROWD].len == 0
        && group.joints.len() <= MOST_JOINT_RUNS
}

/// Does what [`Plan::solve_groups`](plan::Plan::solve_groups) would, in the same order.
///
/// # Safety
/// Nothing else may touch the group's bodies and constraints meanwhile.
pub(super) unsafe fn solve(sweeper: &Sweeper<'_>) {
    let (group, mut runs) = (sweeper.group(), Short::<(Isa, Run<'_>), { MOST_JOINT_RUNS + CROWD }>::new());
    plan::for_each_color(group, |color| {
        for joints in &group.joints[color.joints[0]..color.joints[1]] {
            // SAFETY: each run is met once, and has scratch of its own.
            let batch = unsafe { sweeper.joints(joints, 0..joints.run.blocks()) };
            runs.push((sweeper.isa_for(joints.run), Run::Joints(batch)));
        }
        if let Some(index) = color.contacts {
            // SAFETY: as above.
            let batch = unsafe { sweeper.contacts(index, 0..group.contacts[index].blocks()) };
            runs.push((sweeper.isa_for(group.contacts[index]), Run::Contacts(batch)));
        }
    });
    let rows = group.rows().next().unwrap_or_default();
    plan::for_each_move_in_order(sweeper, |next, last_substep| match next {
        Move::Sweep { bodies, pass } => {
            bodies.into_iter().for_each(|task| sweeper.pass_over_rows(task, rows.clone()));
            pass.into_iter().for_each(|pass| sweep(sweeper, &mut runs, sweeper.fitted(pass, last_substep)));
        }
        // SAFETY: the moves come in order, and each is done whole. No batch that is held has any scratch of an assembly.
        Move::Direct(task, blocks) => unsafe { sweeper.perform(&task, 0..blocks, last_substep) },
    });
}

#[inline]
fn sweep(sweeper: &Sweeper<'_>, runs: &mut [(Isa, Run<'_>)], pass: Pass) {
    for (isa, run) in runs {
        match run {
            Run::Joints(batch) => sweeper.pass_over_joints(*isa, pass, batch),
            Run::Contacts(batch) => sweeper.pass_over_contacts(*isa, pass, batch),
        }
    }
}
