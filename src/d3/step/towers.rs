//! The store as [towers](crate::step::towers) see it.

use talux_kernels::steadying::Build;

use super::ballast::{STILL, can_take, normal_of};
use crate::base::buffer::Buffer;
use crate::base::float::max;
use crate::d3::collide::MET;
use crate::d3::math::Vec3;
use crate::d3::store::Store;
use crate::def::Settings;
use crate::graph::Graph;
use crate::graph::islands::Marks;
use crate::graph::rows::Spare;
use crate::step::towers::{Bearing, Block, Site, UPRIGHT};

/// A face's stiffness against tilting, in units of its body's least moment of inertia times the square of the contacts' rate.
const TILT_STIFFNESS: f32 = 2.5;

impl Site for Store {
    type Vector = Vec3;

    fn settings(&self) -> &Settings<Vec3> {
        &self.settings
    }

    fn gravity(&self) -> f32 {
        self.settings.gravity.length()
    }

    fn steps(&self) -> [u64; 2] {
        [self.clock.steps, self.clock.cleared_at]
    }

    fn graph(&self) -> &Graph {
        &self.graph
    }

    fn marks(&mut self) -> &mut Marks {
        &mut self.walks.marks
    }

    fn steadied(&mut self) -> &mut Buffer<u32> {
        &mut self.bodies.steadied
    }

    fn spare(&mut self) -> &mut Buffer<Spare> {
        &mut self.bodies.rows.spare
    }

    fn row(&self, body: u32) -> usize {
        self.bodies.rows.row(body)
    }

    fn exists(&self, body: u32) -> bool {
        self.bodies.slots.is_live(body)
    }

    #[inline]
    fn block(&self, body: u32) -> Block {
        let (info, rows) = (&self.bodies.info[body as usize], &self.bodies.rows);
        let ([first, _, last], reach) = (info.own.inverse_moments, rows.extents[rows.row(body)].reach);
        Block {
            build: Build { inverse_mass: info.own.inverse_mass, inverse_inertia: max(first, last), reach },
            gravity_scale: info.traits.gravity_scale,
            ballast: info.ballast,
            steadiness: info.steadiness,
            spin: self.bodies.velocity(body).1.length(),
        }
    }

    fn is_awake(&self, body: u32) -> bool {
        self.bodies.rows.is_awake(body)
    }

    fn is_still(&self, body: u32) -> bool {
        can_take(self, body, Vec3::ZERO)
    }

    fn is_placed(&self, body: u32) -> bool {
        self.bodies.velocity(body).0 == Vec3::ZERO
    }

    fn fall(&self, from: u32, to: u32) -> f32 {
        self.settings.gravity.dot(self.bodies.center_pose(to).position - self.bodies.center_pose(from).position)
    }

    fn set_steadiness(&mut self, body: u32, steadiness: f32, spin_share: f32) {
        let (bodies, row) = (&mut self.bodies.info, self.bodies.rows.row(body));
        bodies[body as usize].steadiness = steadiness;
        let (ballast, spin) = (bodies[body as usize].ballast, &mut self.bodies.rows.velocities[row].angular);
        *spin = spin.map(|part| part * spin_share);
        self.bodies.set_ballast(body, ballast, self.settings.gravity);
    }

    fn load(&self, contact: u32) -> f32 {
        self.contacts.records[contact as usize].forces.normal.iter().sum()
    }

    fn spread(&self, contact: u32) -> f32 {
        let [first, rest @ ..] = self.contacts.records[contact as usize].manifold.points.map(Vec3::of);
        let [a, b, c] = rest.map(|point| point - first);
        let middle = (a + b + c) * 0.25;
        0.25 * (a.dot(a) + b.dot(b) + c.dot(c)) - middle.dot(middle)
    }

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
