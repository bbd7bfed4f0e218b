//! The store as [towers](crate::step::towers) see it.

use talux_kernels::d2::body::{Extent, Frame, Motion};
use talux_kernels::d2::contact::TILT_STIFFNESS;
use talux_kernels::d2::joint::JointKernel;
use talux_kernels::d2::manifold::Manifold;
use talux_kernels::steadying::Build;
use talux_kernels::{BLOCK, prefetch};

use super::{AssemblyScope, ballast};
use crate::base::parts::for_each_part_of_two;
use crate::d2::math::{Vec2, max};
use crate::d2::step::Context;
use crate::d2::step::solve::{MET, Solver};
use crate::d2::store::bodies::{Bodies, Body};
use crate::d2::store::rows::Rows;
use crate::schedule::Schedules;
use crate::step::towers::{Bearing, Block, FittedRows, Fitting, Site, UPRIGHT, accessors, hear_faces};

/// Fits the steadiness to the solve that has ended.
pub(in crate::d2::step) fn fit_steadiness(
    store: &mut AssemblyScope<'_>,
    step: &mut Context<'_, '_>,
    schedules: &Schedules<JointKernel>,
    solver: &Solver,
) {
    let has_heard = solver.marked.towering && hear_faces(store, step, schedules, |block| solver.marks[block].towering);
    let Bodies { info, rows: Rows { order, frames, extents, velocities, steadiness, has_steadied, .. }, .. } =
        store.bodies;
    if !(has_heard || *has_steadied) {
        return;
    }
    let fitting = Fitting::new((store.graph, order), store.clock, store.settings.length_unit, step.dt);
    let (stage, columns) = (fitting.stage(), (&mut steadiness[..], BLOCK));
    for_each_part_of_two(step.team, stage, columns, (velocities, BLOCK), |blocks, column, velocities| {
        let (frames, extents) = (&frames[blocks.start * BLOCK..], &extents[blocks.start * BLOCK..]);
        fitting.fit(blocks, column, &mut Part { info, frames, extents, velocities });
    });
    *has_steadied = fitting.finish();
}

struct Part<'a> {
    /// By slot.
    info: &'a [Body],
    frames: &'a [Frame],
    extents: &'a [Extent],
    velocities: &'a mut [Motion],
}

impl FittedRows for Part<'_> {
    #[inline]
    fn expect(&self, body: u32) {
        prefetch(&self.info[body as usize].ballast);
    }

    #[inline]
    fn describe(&self, at: usize, body: u32) -> (Block, f32) {
        (block(&self.info[body as usize], self.frames[at], self.extents[at]), self.velocities[at].angular.abs())
    }

    #[inline]
    fn set(&mut self, at: usize, _: u32, [steadiness, spin_share]: [f32; 2]) -> f32 {
        self.velocities[at].angular *= spin_share;
        // A snapshot has a byte for it.
        f32::from(steadiness as u8)
    }
}

#[inline]
fn block(info: &Body, Frame { inverse_mass, inverse_inertia, .. }: Frame, Extent { reach, .. }: Extent) -> Block {
    let build = Build { inverse_mass, inverse_inertia, reach };
    Block { build, gravity_scale: info.traits.gravity_scale, ballast: max(info.ballast, 1.0) }
}

impl Site for AssemblyScope<'_> {
    type Vector = Vec2;

    accessors!();

    #[inline]
    fn block(&self, body: u32) -> Block {
        let (rows, row) = (&self.bodies.rows, self.bodies.rows.row(body));
        block(&self.bodies.info[body as usize], rows.frames[row], rows.extents[row])
    }

    fn is_still(&self, body: u32) -> bool {
        ballast::can_take(self, body)
    }

    fn is_placed(&self, body: u32) -> bool {
        self.bodies.velocity(body).0 == Vec2::ZERO
    }

    fn release(&mut self, body: u32) {
        let row = self.bodies.rows.row(body);
        self.bodies.rows.steadiness[row].amount = 0.0;
    }

    #[inline]
    fn load(&self, contact: u32) -> f32 {
        let [one, two] = self.contacts.records[contact as usize].forces.normal;
        one + two
    }

    fn spread(&self, contact: u32) -> f32 {
        let [one, two] = self.contacts.records[contact as usize].manifold.points.map(Vec2::from);
        0.25 * (two - one).dot(two - one)
    }

    #[inline]
    fn is_face(&self, contact: u32) -> bool {
        self.contacts.records[contact as usize].manifold.has(Manifold::TWO_POINTS)
    }

    fn bearing(&self, contact: u32, side: usize) -> Bearing {
        let (touch, met) = (self.contacts.touch(contact, self.bodies), MET * self.settings.length_unit);
        let ([(one, first), (two, second)], rows) = (touch.points, &self.bodies.rows);
        let frame = rows.frames[rows.row(self.contacts.records[contact as usize].bodies[side])];
        let (square, turns) = ((two - one).dot(two - one), frame.inverse_inertia > 0.0);
        let compliance = (4.0 * frame.inverse_mass / square + frame.inverse_inertia) / TILT_STIFFNESS;
        let is_face = touch.count == 2 && max(first, second) < met && square > met * met;
        Bearing {
            lift: touch.normal.dot(self.settings.gravity) / if side == 0 { self.gravity() } else { -self.gravity() },
            has_met: self.load(contact) > 0.0 || first < met,
            compliance: is_face.then_some(if turns { compliance } else { 0.0 }),
        }
    }

    fn is_side_blow(&self, contact: u32) -> bool {
        let (normal, approach) = self.contacts.approach(contact, self.bodies);
        approach > ballast::STILL * self.settings.length_unit
            && normal.dot(self.settings.gravity).abs() <= UPRIGHT * self.gravity()
    }
}
