//! Keeps the [schedule](crate::schedule) up to date with the store.

use talux_kernels::d2::joint::JointKernel;
use talux_scheduler::Team;

use super::Context;
use crate::base::error::Result;
use crate::d2::math::{Position, Vec2};
use crate::d2::store::rows::Rows;
use crate::d2::store::scope::scope;
use crate::graph::caches::Caches;
use crate::graph::rows::RowOrder;
use crate::schedule::{Kernel, Layout, Schedules};

scope! {
    /// What scheduling may touch. Of the bodies it changes only the order of their rows.
    ScheduleScope {
        reads: settings, joints;
        writes: graph, bodies, caches;
    }
}

impl Kernel for JointKernel {
    const COST: usize = 1;

    #[inline]
    fn rank(self) -> u8 {
        self as u8
    }

    #[inline]
    fn scratch_per_block(self) -> usize {
        self.scratch_per_block()
    }
}

/// The rows, as strips along gravity.
struct Strips<'a> {
    rows: &'a mut Rows,
    across: Vec2,
}

impl<'a> Strips<'a> {
    fn new(rows: &'a mut Rows, gravity: Vec2) -> Self {
        Self { rows, across: gravity.perp().normalized().unwrap_or(Vec2::new(1.0, 0.0)) }
    }
}

impl Layout for Strips<'_> {
    const AXES: usize = 2;

    fn order(&self) -> &RowOrder {
        &self.rows.order
    }

    fn order_mut(&mut self) -> &mut RowOrder {
        &mut self.rows.order
    }

    fn permute(&mut self, order: &[u32], caches: &mut Caches, team: &mut Team<'_>) {
        self.rows.permute(order, caches, team);
    }

    fn place(&self, row: usize) -> f32 {
        (Position::from(self.rows.centers[row]) - Position::from(self.rows.centers[0])).dot(self.across)
    }

    fn slanted(&self, row: usize, axis: usize) -> f64 {
        const SLANTS: [[f64; 2]; 4] = [[1.0, 1.0], [1.0, -1.0], [2.0, 1.0], [1.0, -2.0]];
        self.rows.centers[row].iter().zip(SLANTS[axis]).map(|(at, slant)| at * slant).sum()
    }

    fn reach(&self, row: usize) -> f32 {
        self.rows.extents[row].reach
    }
}

pub(super) fn batch(
    schedules: &mut Schedules<JointKernel>,
    store: &mut ScheduleScope<'_>,
    begun: &[u32],
    team: &mut Team<'_>,
) -> Result<()> {
    let strips = &mut Strips::new(&mut store.bodies.rows, store.settings.gravity);
    schedules.batch(store.graph, strips, store.caches, begun, team)
}

pub(super) fn refresh_contacts(
    schedules: &mut Schedules<JointKernel>,
    store: &mut ScheduleScope<'_>,
    step: &mut Context<'_, '_>,
) -> Result<()> {
    schedules.refresh_contacts((store.graph, &store.bodies.rows.order), store.caches, (step.isa, step.team))
}

pub(super) fn refresh(
    schedules: &mut Schedules<JointKernel>,
    store: &mut ScheduleScope<'_>,
    step: &mut Context<'_, '_>,
) -> Result<()> {
    let kernel_of = |slot: u32| store.joints.records[slot as usize].solved_by();
    let strips = Strips::new(&mut store.bodies.rows, store.settings.gravity);
    schedules.refresh((store.graph, &strips), store.caches, (step.isa, step.team), kernel_of)
}
