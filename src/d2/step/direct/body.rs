//! A body as the direct solver holds it.

use talux_kernels::d2::joint::Shift;

use super::factor::Triple;

/// A body of an assembly, or a static or kinematic one that it touches.
#[derive(Clone, Copy, Default)]
pub(in crate::d2::step) struct Body {
    pub(super) row: u32,
    /// Of its mass along each axis and of its inertia, as the solver takes them.
    pub(super) inverse: Triple,
    pub(super) velocity: Triple,
    pub(super) shift: Shift,
    /// The velocity at which the substep is expected to move it, and the shift that it would then end with.
    pub(super) pace: Triple,
    pub(super) ahead: Shift,
    /// Whether the sweeps have any of its contacts.
    pub(super) is_touched: bool,
    /// What `inverse` is for the body itself.
    pub(super) true_inverse: Triple,
    /// The inverse inertia that is put aside during a recovery.
    pub(super) saved: f64,
    /// Its velocity before a solve that may be taken back.
    pub(super) unsolved: Triple,
    /// The least inertia with which the tension in its joints does not shake it.
    pub(super) needed: f64,
    /// Its velocity at the end of the last substep, and then how much this one changes it apart from impacts.
    pub(super) trend: Triple,
    /// The part of its velocity that the assembly's impulses have given it in this substep.
    pub(super) kick: Triple,
    /// Where impacts and recovery have left it, beside where its last velocity would have taken it in the whole substep.
    pub(super) detour: Triple,
}

impl Body {
    pub fn new(row: usize, is_touched: bool) -> Self {
        Self { row: row as u32, is_touched, ..Self::default() }
    }

    pub fn row(&self) -> usize {
        self.row as usize
    }

    /// No point within `reach` of its centre is faster than this.
    pub(super) fn speed(&self, reach: f32) -> f64 {
        let [x, y, spin] = self.velocity.map(f64::abs);
        x + y + spin * f64::from(reach)
    }

    /// Its shift once it has gone on at `velocity` for some `time`.
    pub(super) fn shift_after(&self, velocity: Triple, time: f64) -> Shift {
        let (Shift { offset: [x, y], angle, .. }, way) = (self.shift, velocity.map(|speed| (speed * time) as f32));
        Shift::new([x + way[0], y + way[1], angle + way[2]])
    }

    /// Twice the kinetic energy that a velocity would give it.
    pub(super) fn energy(&self, velocity: Triple) -> f64 {
        (0..3)
            .filter(|&axis| self.inverse[axis] > 0.0)
            .map(|axis| velocity[axis] * velocity[axis] / self.inverse[axis])
            .sum()
    }
}
