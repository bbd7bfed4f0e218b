//! Keeps the [schedule](crate::schedule) up to date with the store.

use talux_kernels::d3::joint::JointKernel;
use talux_scheduler::Team;

use crate::base::error::Result;
use crate::d3::math::{Rotation, Vec3};
use crate::d3::store::Store;
use crate::d3::store::rows::Rows;
use crate::graph::caches::Caches;
use crate::graph::rows::RowOrder;
use crate::schedule::{Kernel, Layout, Schedules};
use crate::step::Context;

impl Kernel for JointKernel {
    const COST: usize = 4;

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

impl<'a> Slabs<'a> {
    fn new(rows: &'a mut Rows, gravity: Vec3) -> Self {
        let across = gravity.normalized().map_or(Vec3::X, |down| Rotation::between(-Vec3::Y, down) * Vec3::X);
        Self { rows, across: across.wide() }
    }
}

impl Layout for Slabs<'_> {
    const AXES: usize = 3;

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
        (0..3).map(|axis| (self.rows.centers[row][axis] - self.rows.centers[0][axis]) * self.across[axis]).sum::<f64>()
            as f32
    }

    fn slanted(&self, row: usize, axis: usize) -> f64 {
        const SLANTS: [[f64; 3]; 6] =
            [[2.0, 2.0, 1.0], [2.0, -1.0, -2.0], [1.0, -2.0, 2.0], [-2.0, 2.0, 1.0], [2.0, 1.0, 2.0], [1.0, 2.0, -2.0]];
        self.rows.centers[row].iter().zip(SLANTS[axis]).map(|(at, slant)| at * slant).sum()
    }

    fn reach(&self, row: usize) -> f32 {
        self.rows.extents[row].reach
    }
}

pub(super) fn batch(
    schedules: &mut Schedules<JointKernel>,
    store: &mut Store,
    begun: &[u32],
    team: &mut Team<'_>,
) -> Result<()> {
    let slabs = &mut Slabs::new(&mut store.bodies.rows, store.settings.gravity);
    schedules.batch(&store.graph, slabs, &mut store.caches, begun, team)
}

pub(super) fn refresh_contacts(
    schedules: &mut Schedules<JointKernel>,
    store: &mut Store,
    step: &mut Context<'_, '_>,
) -> Result<()> {
    schedules.refresh_contacts((&mut store.graph, &store.bodies.rows.order), &mut store.caches, (step.isa, step.team))
}

pub(super) fn refresh(
    schedules: &mut Schedules<JointKernel>,
    store: &mut Store,
    step: &mut Context<'_, '_>,
) -> Result<()> {
    let kernel_of = |slot: u32| store.joints.info[slot as usize].kernel;
    let slabs = Slabs::new(&mut store.bodies.rows, store.settings.gravity);
    schedules.refresh((&mut store.graph, &slabs), &mut store.caches, (step.isa, step.team), kernel_of)
}
