//! Keeps the [schedule](crate::schedule) up to date with the store.

use talux_kernels::d2::joint::JointKernel;

use super::Context;
use crate::base::error::Result;
use crate::d2::math::{Position, Vec2};
use crate::d2::store::rows::Rows;
use crate::d2::store::scope::scope;
use crate::graph::caches::Caches;
use crate::graph::rows::RowOrder;
use crate::schedule::{Layout, Schedules};

scope! {
    /// What scheduling may touch. Of the bodies it changes only the order of their rows.
    ScheduleScope {
        reads: settings, joints;
        writes: graph, bodies, caches;
    }
}

/// The rows, as strips along gravity.
struct Strips<'a> {
    rows: &'a mut Rows,
    across: Vec2,
}

impl Layout for Strips<'_> {
    fn order(&self) -> &RowOrder {
        &self.rows.order
    }

    fn order_mut(&mut self) -> &mut RowOrder {
        &mut self.rows.order
    }

    fn permute(&mut self, order: &[u32], caches: &mut Caches) {
        self.rows.permute(order, caches);
    }

    fn place(&self, row: usize) -> f32 {
        (Position::from(self.rows.centers[row]) - Position::from(self.rows.centers[0])).dot(self.across)
    }

    fn reach(&self, row: usize) -> f32 {
        self.rows.extents[row].reach
    }
}

pub(super) fn batch(
    schedules: &mut Schedules<JointKernel>,
    store: &mut ScheduleScope<'_>,
    begun: &[u32],
    workers: usize,
) -> Result<()> {
    let across = store.settings.gravity.perp().normalized().unwrap_or(Vec2::new(1.0, 0.0));
    schedules.batch(store.graph, &mut Strips { rows: &mut store.bodies.rows, across }, store.caches, begun, workers)
}

pub(super) fn refresh_contacts(
    schedules: &mut Schedules<JointKernel>,
    store: &mut ScheduleScope<'_>,
    step: &mut Context<'_, '_>,
) -> Result<()> {
    schedules.refresh_contacts((store.graph, &store.bodies.rows.order), store.caches, (step.isa, step.team))
}

pub(super) fn refresh_joints(schedules: &mut Schedules<JointKernel>, store: &mut ScheduleScope<'_>) -> Result<()> {
    let kernel_of = |slot: u32| store.joints.records[slot as usize].solved_by();
    schedules.refresh_joints((store.graph, &store.bodies.rows.order), store.caches, kernel_of)
}
