//! The store as [towers](crate::step::towers) see it, and the inertia that steadied bodies have for the solve.

use talux_kernels::d2::contact::TILT_STIFFNESS;
use talux_kernels::d2::manifold::Manifold;
use talux_kernels::steadying::Build;

use super::{AssemblyScope, ballast};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::d2::math::{Vec2, max};
use crate::d2::step::solve::MET;
use crate::d2::store::bodies::Bodies;
use crate::def::Settings;
use crate::graph::Graph;
use crate::graph::islands::Marks;
use crate::graph::rows::Spare;
use crate::step::towers::{Bearing, Block, Site, UPRIGHT};

pub(in crate::d2::step) struct Towers {
    /// The row of each body that is steadied for this solve, and its inverse inertia and angular acceleration before that.
    originals: Buffer<(u32, [f32; 2])>,
}

impl Towers {
    pub fn new(memory: &Memory) -> Self {
        Self { originals: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, steadied: usize) -> Result<()> {
        self.originals.reserve(steadied)
    }

    /// Puts the steadiness into the columns, which must have their ballast.
    pub fn apply(&mut self, bodies: &mut Bodies) {
        let Bodies { steadied, info, rows, .. } = bodies;
        for &body in steadied.iter() {
            let info = &info[body as usize];
            if info.steadiness > 0 && info.refined == 0 && rows.is_awake(body) {
                let row = rows.row(body);
                let (frame, reach, angular) =
                    (&mut rows.frames[row], rows.extents[row].reach, &mut rows.accelerations[row].angular);
                let most = frame.inverse_mass / (f32::from(info.steadiness) * reach * reach);
                if most < frame.inverse_inertia {
                    self.originals.push((row as u32, [frame.inverse_inertia, *angular]));
                    (*angular, frame.inverse_inertia) = (*angular * (most / frame.inverse_inertia), most);
                }
            }
        }
    }

    pub fn remove(&mut self, Bodies { rows, .. }: &mut Bodies) {
        while let Some((row, original)) = self.originals.pop() {
            [rows.frames[row as usize].inverse_inertia, rows.accelerations[row as usize].angular] = original;
        }
    }
}

impl Site for AssemblyScope<'_> {
    type Vector = Vec2;

    fn settings(&self) -> &Settings<Vec2> {
        self.settings
    }

    fn gravity(&self) -> f32 {
        self.settings.gravity.length()
    }

    fn steps(&self) -> [u64; 2] {
        [self.clock.steps, self.clock.cleared_at]
    }

    fn graph(&self) -> &Graph {
        self.graph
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
        let (info, rows, row) = (&self.bodies.info[body as usize], &self.bodies.rows, self.bodies.rows.row(body));
        let (frame, reach) = (rows.frames[row], rows.extents[row].reach);
        Block {
            build: Build { inverse_mass: frame.inverse_mass, inverse_inertia: frame.inverse_inertia, reach },
            gravity_scale: info.traits.gravity_scale,
            ballast: max(info.ballast, 1.0),
            steadiness: info.steadiness.into(),
            spin: rows.velocities[row].angular.abs(),
        }
    }

    fn is_awake(&self, body: u32) -> bool {
        self.bodies.rows.is_awake(body)
    }

    fn is_still(&self, body: u32) -> bool {
        ballast::can_take(self, body)
    }

    fn is_placed(&self, body: u32) -> bool {
        self.bodies.velocity(body).0 == Vec2::ZERO
    }

    fn fall(&self, from: u32, to: u32) -> f32 {
        self.settings.gravity.dot(self.bodies.center_pose(to).position - self.bodies.center_pose(from).position)
    }

    fn set_steadiness(&mut self, body: u32, steadiness: f32, spin_share: f32) {
        let row = self.bodies.rows.row(body);
        self.bodies.info[body as usize].steadiness = steadiness as u8;
        self.bodies.rows.velocities[row].angular *= spin_share;
    }

    fn load(&self, contact: u32) -> f32 {
        let [one, two] = self.contacts.records[contact as usize].forces.normal;
        one + two
    }

    fn spread(&self, contact: u32) -> f32 {
        let [one, two] = self.contacts.records[contact as usize].manifold.points.map(Vec2::from);
        0.25 * (two - one).dot(two - one)
    }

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
