//! The store as the [edits that all dimensions share](crate::edit) see it.

use talux_scheduler::Team;

use super::placement;
use crate::base::error::Result;
use crate::base::slots::Slots;
use crate::broad::Place;
use crate::d3::collide::separation;
use crate::d3::store::bodies::Bodies;
use crate::d3::store::contacts::HitDetails;
use crate::d3::store::shapes::{DETECTS_SENSORS, SENSOR, Shapes};
use crate::d3::store::{Store, space};
use crate::edit::{self, Editable, accessors};
use crate::graph::colors::CROWDED;
use crate::graph::pair_set::pair;
use crate::graph::transitions::Transition;

impl Editable for Store {
    type Bodies = Bodies;
    type Shapes = Shapes;
    type Hit = HitDetails;

    accessors!();

    fn may_touch(&self, pair: [u32; 2]) -> bool {
        space!(self).may_touch(pair)
    }

    fn separation(&self, pair: [u32; 2]) -> f32 {
        separation(space!(self), self.shapes.orient(pair)).unwrap_or(f32::INFINITY)
    }

    fn sleepers_near(&self, shape: u32, mut visit: impl FnMut(u32)) {
        let bounds = self.shapes.geometry(shape).bounds(self.bodies.pose(self.shapes.body(shape)));
        self.broad.sleepers.query(space!(self).lifted(shape, bounds.inflated(self.contact_margin())), |other| {
            visit(other);
            true
        });
    }

    fn place_shape(&mut self, shape: u32) {
        placement::place_shape(self, shape);
    }

    fn reserve_sleep(&mut self) -> Result<()> {
        self.broad.sleepers.reserve(self.shapes.slots.live - self.shapes.fixed)
    }

    fn reserve_records(&mut self, total: usize, beginning: &[u64], team: Option<&mut Team<'_>>) -> Result<()> {
        let is_with_mesh = |&&key: &&u64| pair(key).into_iter().any(|shape| self.shapes.is_mesh(shape));
        let with_meshes = if self.shapes.meshes > 0 { beginning.iter().filter(is_with_mesh).count() } else { 0 };
        self.contacts.reserve(total, with_meshes, team)
    }

    #[inline]
    fn note_transition(&mut self, &Transition { shapes, bodies, slot, color, begins }: &Transition) {
        if color == CROWDED {
            for row in bodies.map(|body| self.bodies.rows.row(body)) {
                self.bodies.rows.thresholds[row].crowding += if begins { 1.0 } else { -1.0 };
            }
        }
        if self.shapes.meshes > 0 && self.shapes.is_mesh(shapes[0]) {
            if begins { self.contacts.begin_with_mesh(slot) } else { self.contacts.end(slot) }
        }
    }
}

impl edit::Bodies for Bodies {
    edit::body_accessors!();
}

impl edit::Shapes for Shapes {
    #[inline]
    fn slots(&self) -> &Slots {
        &self.slots
    }

    #[inline]
    fn body(&self, shape: u32) -> u32 {
        self.body(shape)
    }

    fn place(&self, shape: u32) -> Place {
        self.info[shape as usize].place
    }

    #[inline]
    fn is_sensor(&self, shape: u32) -> bool {
        self.has(shape, SENSOR)
    }

    #[inline]
    fn detects_sensors(&self, shape: u32) -> bool {
        self.has(shape, DETECTS_SENSORS)
    }

    #[inline]
    fn user_data(&self, shape: u32) -> u64 {
        self.info[shape as usize].user_data
    }

    #[inline]
    fn orient(&self, pair: [u32; 2]) -> [u32; 2] {
        self.orient(pair)
    }
}
