//! How rigid the rows of an assembly are, and how they take out errors of position.

use super::factor::Triple;
use super::order::Order;
use super::row::JacobianRow;

/// A joint's rows yield as if they were this many times as heavy as the whole assembly.
const JOINT_STIFFNESS: f64 = 1e5;
/// Contacts yield more, since bodies are often forced into each other, and would then be shot out.
const CONTACT_STIFFNESS: f64 = 1e3;
/// But not in an impact, where that would cost energy.
const IMPACT_STIFFNESS: f64 = 1e6;
/// While errors are recovered, joints and contacts are only this stiff.
const SOFT_STIFFNESS: [f64; 2] = [300.0, 3.0];
/// Rows do not yield at all to an impulse that would give the whole assembly less than this speed, in m/s.
const FIRM_SPEED: f64 = 1.0;
/// An error of less than this, in metres, may be rounding, and is left alone.
const NOISE: f64 = 2e-5;
/// An error of up to this many metres is taken out by the push, at once. It is what a substep's straight path leaves on a
/// curved one, and to take it out in any other way would cost energy.
const PROMPT: f64 = 2e-4;
/// The share of a greater error that a joint recovers in a substep.
const JOINT_RECOVERY: f64 = 0.5;
/// The same for an overlap.
const CONTACT_RECOVERY: f64 = 0.2;
/// A gap of more than this many metres is plainly open.
const OPEN: f64 = 1e-3;
/// An error of speed that is left alone, in m/s.
const TOLERANCE: f64 = 1e-5;
/// A speed of the whole assembly that nobody would see, in m/s.
const TRIFLING_SPEED: f64 = 2e-3;

/// The target of a row that is not to act.
pub(super) const ANY_SPEED: f64 = -1e30;

/// The settings of one step.
#[derive(Clone, Copy)]
pub(in crate::d2::step) struct Params {
    /// The substep's length in seconds.
    pub h: f64,
    /// Turns last step's force into this step's first impulse.
    pub warm_start: f64,
    /// The world's units of length in a metre.
    pub metre: f64,
    pub push_speed: f64,
    pub slop: f64,
    pub bounce_speed: f64,
}

/// The constants of one assembly in one step.
#[derive(Clone, Copy, Default)]
pub(in crate::d2::step) struct Scale {
    pub(super) mass: f64,
    /// No part is farther than this from the first body.
    pub(super) size: f64,
    /// No point of any of its bodies was faster than this when the step began.
    pub(super) speed: f64,
    /// Whether it has loops, and then moved or had a joint to close. Rows are so stiff that the least disagreement round a loop strains
    /// it far beyond any load. So no error of such a loop is left out as noise.
    pub(super) is_exacting: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Tuning {
    pub params: Params,
    pub scale: Scale,
}

/// What a row belongs to.
#[derive(Clone, Copy)]
pub(super) enum RowKind {
    Joint,
    Contact,
    Impact,
    SoftJoint,
    SoftContact,
}

impl Tuning {
    pub fn tolerance(&self) -> f64 {
        TOLERANCE * self.params.metre
    }

    /// So little energy is not worth another solve.
    pub fn trifling_energy(&self) -> f64 {
        let speed = TRIFLING_SPEED * self.params.metre;
        self.scale.mass * speed * speed
    }

    /// Whether a body's velocity is one that could be seen.
    pub fn is_seen(&self, [x, y, _]: Triple) -> bool {
        x.abs() + y.abs() > TRIFLING_SPEED * self.params.metre
    }

    /// A gap of less than this is closed.
    pub fn noise(&self) -> f64 {
        NOISE * self.params.metre
    }

    /// An error of more than this is recovered from, and not pushed away.
    pub fn prompt_limit(&self) -> f64 {
        PROMPT * self.params.metre
    }

    pub fn softness(&self, kind: RowKind, lever: f64) -> f64 {
        let stiffness = match kind {
            RowKind::Joint => JOINT_STIFFNESS,
            RowKind::Contact => CONTACT_STIFFNESS,
            RowKind::Impact => IMPACT_STIFFNESS,
            RowKind::SoftJoint => SOFT_STIFFNESS[0],
            RowKind::SoftContact => SOFT_STIFFNESS[1],
        };
        1.0 / (stiffness * self.scale.mass * lever * lever)
    }

    /// Has a row ask for `speed`. It yields only to the change of its impulse, and to what is far beyond any load.
    #[inline]
    pub fn aim(&self, row: &mut JacobianRow, speed: f64) {
        let firm = FIRM_SPEED * self.params.metre * self.scale.mass * row.lever;
        row.target = speed + row.softness * row.impulse.at_least(-firm).at_most(firm);
    }

    /// The speed at which the push takes out a small `error`, unless that is mere `noise`.
    #[inline]
    pub fn prompt(&self, error: f64, lever: f64, noise: f64) -> f64 {
        let size = error.abs() * lever;
        if noise < size && size <= self.prompt_limit() { -error / self.params.h } else { 0.0 }
    }

    /// The speed at which a joint recovers from a greater one.
    #[inline]
    pub fn recovery(&self, error: f64, lever: f64) -> f64 {
        // It takes the last of an error at once, since the push may not be trusted with that.
        let size = error.abs() * lever / self.prompt_limit();
        let share = if (1.0 - JOINT_RECOVERY) * size > 1.0 { JOINT_RECOVERY } else { 1.0 };
        if size > 1.0 { -share * error / self.params.h } else { 0.0 }
    }

    /// The speed at which a point of contact recovers from an overlap.
    #[inline]
    pub fn push_out(&self, gap: f64) -> f64 {
        let depth = -gap - self.params.slop;
        if depth > self.prompt_limit() {
            (CONTACT_RECOVERY * depth / self.params.h).at_most(self.params.push_speed)
        } else {
            0.0
        }
    }

    /// The least speed that a limit allows, at `gap` from it. Only while `pushing` is one heeded that is not reached yet:
    /// to brake for it while relaxing would undo what the push has done to others.
    #[inline]
    pub fn limit_speed(&self, gap: f64, lever: f64, pushing: bool) -> f64 {
        match gap * lever {
            open if open > OPEN * self.params.metre && !pushing => ANY_SPEED,
            open if open > self.noise() => -gap / self.params.h,
            _ if pushing => self.prompt(gap, lever, self.noise()),
            _ => 0.0,
        }
    }

    /// The same for a point of contact.
    #[inline]
    pub fn contact_speed(&self, gap: f64, pushing: bool) -> f64 {
        let gap = if gap > 0.0 { gap } else { (gap + self.params.slop).at_most(0.0) };
        self.limit_speed(gap, 1.0, pushing).at_most(self.params.push_speed)
    }
}
