//! Keeps the [schedule](crate::schedule) up to date with the store.

use talux_kernels::d3::joint::JointKernel;

use crate::base::error::Result;
use crate::d3::math::{Rotation, Vec3};
use crate::d3::store::Store;
use crate::d3::store::rows::Rows;
use crate::graph::caches::Caches;
use crate::graph::rows::RowOrder;
use crate::schedule::{Kernel, Layout, Schedules};
use crate::step::Context;

impl Kernel for JointKernel {
    #[inline]
    fn rank(self) -> u8 {
        self as u8
    }

    #[inline]
    fn scratch_per_block(self) -> usize {
        self.scratch_per_block()
    }
}

/// The rows, as slabs along gravity.
struct Slabs<'a> {
    rows: &'a mut Rows,
    across: [f64; 3],
}

impl Layout for Slabs<'_> {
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
        (0..3).map(|axis| (self.rows.centers[row][axis] - self.rows.centers[0][axis]) * self.across[axis]).sum::<f64>()
            as f32
    }

    fn reach(&self, row: usize) -> f32 {
        self.rows.extents[row].reach
    }
}

pub(super) fn batch(
    schedules: &mut Schedules<JointKernel>,
    store: &mut Store,
    begun: &[u32],
    workers: usize,
) -> Result<()> {
    let across =
        store.settings.gravity.normalized().map_or(Vec3::X, |down| Rotation::between(-Vec3::Y, down) * Vec3::X);
    let slabs = &mut Slabs { rows: &mut store.bodies.rows, across: across.wide() };
    schedules.batch(&store.graph, slabs, &mut store.caches, begun, workers)
}

pub(super) fn refresh_contacts(
    schedules: &mut Schedules<JointKernel>,
    store: &mut Store,
    step: &mut Context<'_, '_>,
) -> Result<()> {
    schedules.refresh_contacts((&mut store.graph, &store.bodies.rows.order), &mut store.caches, (step.isa, step.team))
}

pub(super) fn refresh_joints(schedules: &mut Schedules<JointKernel>, store: &mut Store) -> Result<()> {
    let kernel_of = |slot: u32| store.joints.info[slot as usize].kernel;
    schedules.refresh_joints((&store.graph, &store.bodies.rows.order), &mut store.caches, kernel_of)
}
