//! One worker's turn at a group.

#![allow(unsafe_code, reason = "workers write the same columns, and the order of the stages keeps them apart")]

use std::ops::Range;

use talux_scheduler::HAS_THREADS;

use super::order::{Contents, GroupSolver, Move, Pass, Task, for_each_move, for_each_part};
use crate::schedule::shared::with_prefetch;

/// The blocks whose memory is asked for at a time: about as many as are integrated while a line comes from another core.
const CHUNK: usize = 16;

/// What other workers have had of a group's bodies since its last turn.
#[derive(Clone, Copy)]
pub(super) enum Company {
    /// There are no others.
    None,
    /// They have read some before the solve.
    Batch,
    /// They have had some between one sweep and the next.
    Inner,
    /// They have had any between one stage and the next.
    Common,
}

/// A turn in one of so many rounds of a part.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub index: usize,
    pub rounds: usize,
    pub company: Company,
}

impl Turn {
    /// Whether a task writes lines that another core is likely to have.
    #[inline]
    fn meets_others(self, task: &Task) -> bool {
        match (self.company, task) {
            (Company::None, _) | (_, Task::Kicks | Task::Impacts | Task::Assemblies(_)) => false,
            (_, Task::FirstVelocities | Task::Sweep(Pass::Prepare, _)) | (Company::Common, _) => true,
            (Company::Inner, task) => !matches!(task, Task::Sweep(..)),
            (Company::Batch, _) => false,
        }
    }

    /// Does some blocks of a task, if it is due in this round.
    ///
    /// # Safety
    /// As for [`GroupSolver::perform`].
    #[inline]
    pub unsafe fn perform(self, solver: &impl GroupSolver, task: &Task, blocks: Range<usize>) {
        if self.index == 0 && matches!(task, Task::NextVelocities) {
            return;
        }
        // SAFETY: the caller's promise holds for each chunk of its blocks.
        let perform = |blocks| unsafe { solver.perform(task, blocks, self.index + 1 == self.rounds) };
        if HAS_THREADS && self.meets_others(task) {
            let len = if matches!(task, Task::Sweep(Pass::Prepare, _)) { blocks.len().max(1) } else { CHUNK };
            // SAFETY: each chunk is about to be done.
            with_prefetch(blocks, len, |blocks| unsafe { solver.prefetch(task, blocks) }, perform);
        } else {
            perform(blocks);
        }
    }

    /// Takes a group through a move.
    ///
    /// # Safety
    /// The moves must come in order, and nothing else may have the bodies that this one has in the group.
    pub unsafe fn perform_move(self, solver: &impl GroupSolver, contents: Contents, next: Move) {
        // SAFETY: the tasks come in order, and each is done whole.
        contents
            .for_each_task(solver.group(), next, &mut |task, blocks| unsafe { self.perform(solver, &task, 0..blocks) });
    }
}

/// Solves a group that has no regions on this thread.
pub(super) fn run_alone(solver: &impl GroupSolver, company: Company) {
    let contents = Contents::of(solver.group());
    for_each_part(solver, |part, rounds| {
        for turn in (0..rounds).map(|index| Turn { index, rounds, company }) {
            // SAFETY: the moves come in order, and no other group has any of this one's bodies.
            for_each_move(solver, part, solver.bounces(), &mut |next| unsafe {
                turn.perform_move(solver, contents, next)
            });
        }
    });
}
