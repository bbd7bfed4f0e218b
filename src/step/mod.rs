//! The phases of a step that are the same in every dimension.

pub(crate) mod advance;
pub(crate) mod candidates;
pub(crate) mod pairs;
mod phase;
pub(crate) mod shortlist;
pub(crate) mod sleep;
pub(crate) mod squeeze;
pub(crate) mod towers;
pub(crate) mod transitions;

use talux_kernels::Isa;
use talux_scheduler::Team;

pub use phase::Phase;

/// Time, as far as it affects later steps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Clock {
    /// Steps taken.
    pub steps: u64,
    /// The length of the last substep, or zero before the first.
    pub last_substep: f32,
    /// Seconds since islands were last checked for sleep.
    pub since_sleep_check: f32,
    /// The steps that had been taken when the world was last cleared. Work that is done every few steps counts from there.
    pub cleared_at: u64,
}

/// What every phase of one step is given.
pub(crate) struct Context<'a, 'team> {
    pub isa: Isa,
    pub team: &'a mut Team<'team>,
    pub dt: f32,
    pub substeps: u32,
    /// Solve velocities, and move nothing.
    pub frozen: bool,
}

impl Context<'_, '_> {
    /// Whether the step takes no time, and ends once its contacts are known. Such a step is frozen too.
    pub fn is_instant(&self) -> bool {
        self.dt == 0.0
    }

    /// The length of a substep in seconds.
    pub fn substep(&self) -> f32 {
        self.dt / self.substeps as f32
    }

    pub fn enter(&mut self, phase: Phase) {
        self.team.phase(phase as u8);
    }
}
