//! The store as [towers](crate::step::towers) see it.

use talux_kernels::d3::body::{Extent, Mass, Motion};
use talux_kernels::d3::joint::JointKernel;
use talux_kernels::steadying::Build;
use talux_kernels::{BLOCK, prefetch};

use super::ballast::{STILL, can_take, normal_of};
use super::solve::Solver;
use crate::base::float::max;
use crate::base::parts::for_each_part_of_three;
use crate::d3::collide::MET;
use crate::d3::math::Vec3;
use crate::d3::store::Store;
use crate::d3::store::bodies::{Bodies, Body};
use crate::d3::store::rows::Rows;
use crate::schedule::Schedules;
use crate::step::Context;
use crate::step::towers::{Bearing, Block, FittedRows, Fitting, Site, UPRIGHT, accessors, hear_faces};

/// A face's stiffness against tilting, in units of its body's least moment of inertia times the square of the contacts' rate.
const TILT_STIFFNESS: f32 = 2.5;

/// Fits the steadiness to the solve that has ended.
pub(super) fn fit_steadiness(
    store: &mut Store,
    step: &mut Context<'_, '_>,
    schedules: &Schedules<JointKernel>,
    solver: &Solver,
) {
    let has_heard = hear_faces(store, step, schedules, |block| solver.marks[block].towering);
    let Bodies { info, rows: Rows { order, masses, extents, velocities, steadiness, has_steadied, .. }, .. } =
        &mut store.bodies;
    if !(has_heard || *has_steadied) {
        return;
    }
    let fitting = Fitting::new((&store.graph, order), &store.clock, store.settings.length_unit, step.dt);
    let columns = ((&mut steadiness[..], BLOCK), (&mut velocities[..], BLOCK), (&mut masses[..], BLOCK));
    for_each_part_of_three(step.team, fitting.stage(), columns, |blocks, column, velocities, masses| {
        let extents = &extents[blocks.start * BLOCK..];
        fitting.fit(blocks, column, &mut Part { info, extents, velocities, masses });
    });
    *has_steadied = fitting.finish();
    // Any other step is about to clear the torques.
    for index in 0..if step.frozen { store.bodies.forced.len() } else { 0 } {
        let body = store.bodies.forced[index];
        if store.bodies.slots.is_live(body) {
            store.bodies.derive_acceleration(body, store.settings.gravity);
        }
    }
}

struct Part<'a> {
    /// By slot.
    info: &'a [Body],
    extents: &'a [Extent],
    velocities: &'a mut [Motion],
    masses: &'a mut [Mass],
}

impl FittedRows for Part<'_> {
    #[inline]
    fn expect(&self, body: u32) {
        let info = &self.info[body as usize];
        prefetch(&info.ballast);
        prefetch(&info.own);
    }

    #[inline]
    fn describe(&self, at: usize, body: u32) -> (Block, f32) {
        (block(&self.info[body as usize], self.extents[at].reach), Vec3::from(self.velocities[at].angular).length())
    }

    #[inline]
    fn set(&mut self, at: usize, body: u32, [steadiness, spin_share]: [f32; 2]) -> f32 {
        self.velocities[at].angular = self.velocities[at].angular.map(|part| part * spin_share);
        self.masses[at].inverse_moments =
            self.info[body as usize].swept_mass(steadiness, self.extents[at].reach).inverse_moments;
        steadiness
    }
}

#[inline]
fn block(info: &Body, reach: f32) -> Block {
    let [first, _, last] = info.own.inverse_moments;
    let build = Build { inverse_mass: info.own.inverse_mass, inverse_inertia: max(first, last), reach };
    Block { build, gravity_scale: info.traits.gravity_scale, ballast: info.ballast }
}

impl Site for Store {
    type Vector = Vec3;

    accessors!();

    #[inline]
    fn block(&self, body: u32) -> Block {
        block(&self.bodies.info[body as usize], self.bodies.rows.extents[self.bodies.rows.row(body)].reach)
    }

    fn is_still(&self, body: u32) -> bool {
        can_take(self, body, Vec3::ZERO)
    }

    fn is_placed(&self, body: u32) -> bool {
        self.bodies.velocity(body).0 == Vec3::ZERO
    }

    fn release(&mut self, body: u32) {
        let row = self.bodies.rows.row(body);
        if std::mem::take(&mut self.bodies.rows.steadiness[row].amount) > 0.0 {
            self.bodies.set_ballast(body, self.bodies.info[body as usize].ballast, self.settings.gravity);
        }
    }

    #[inline]
    fn load(&self, contact: u32) -> f32 {
        self.contacts.records[contact as usize].forces.normal.iter().sum()
    }

    fn spread(&self, contact: u32) -> f32 {
        let [first, rest @ ..] = self.contacts.records[contact as usize].manifold.points.map(Vec3::of);
        let [a, b, c] = rest.map(|point| point - first);
        let middle = (a + b + c) * 0.25;
        0.25 * (a.dot(a) + b.dot(b) + c.dot(c)) - middle.dot(middle)
    }

    #[inline]
    fn is_face(&self, contact: u32) -> bool {
        self.contacts.records[contact as usize].manifold.count >= 3.0
    }

    fn bearing(&self, contact: u32, side: usize) -> Bearing {
        let record = &self.contacts.records[contact as usize];
        let has_met = self.load(contact) > 0.0 || record.manifold.separation < MET * self.settings.length_unit;
        let (down, is_face) = (normal_of(self, contact).dot(self.settings.gravity), self.is_face(contact));
        Bearing {
            lift: down / if side == 0 { self.gravity() } else { -self.gravity() },
            has_met,
            compliance: is_face.then(|| self.block(record.bodies[side]).build.inverse_inertia / TILT_STIFFNESS),
        }
    }

    fn is_side_blow(&self, contact: u32) -> bool {
        let normal = normal_of(self, contact);
        let [a, b] = self.contacts.records[contact as usize].bodies.map(|body| self.bodies.velocity(body).0);
        normal.dot(a - b) > STILL * self.settings.length_unit
            && normal.dot(self.settings.gravity).abs() <= UPRIGHT * self.gravity()
    }
}
