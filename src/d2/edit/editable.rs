//! The store as the [edits that all dimensions share](crate::edit) see it.

use talux_scheduler::Team;

use super::contacts::count_crowding;
use super::disturb::wake_pools;
use super::placement;
use crate::base::error::Result;
use crate::base::slots::Slots;
use crate::broad::Place;
use crate::d2::geometry::distance::separation;
use crate::d2::store::Store;
use crate::d2::store::bodies::Bodies;
use crate::d2::store::contacts::HitDetails;
use crate::d2::store::shapes::Shapes;
use crate::d2::store::shapes::flags::{DETECTS_SENSORS, SENSOR};
use crate::edit::{self, Editable, accessors};
use crate::graph::transitions::Transition;

impl Editable for Store {
    type Bodies = Bodies;
    type Shapes = Shapes;
    type Hit = HitDetails;

    accessors!();

    fn may_touch(&self, pair: [u32; 2]) -> bool {
        self.space().may_touch(pair)
    }

    fn separation(&self, pair: [u32; 2]) -> f32 {
        let [(a, pose_a), (b, pose_b)] = pair.map(|shape| self.space().placed(shape));
        separation(&a, pose_a, &b, pose_b).distance
    }

    fn sleepers_near(&self, shape: u32, mut visit: impl FnMut(u32)) {
        let bounds = self.space().bounds(shape).inflated(self.contact_margin());
        self.broad.sleepers.query(self.space().lifted(shape, bounds), |other| {
            visit(other);
            true
        });
    }

    fn place_shape(&mut self, shape: u32) {
        placement::place_shape(self, shape);
    }

    fn reserve_sleep(&mut self) -> Result<()> {
        placement::reserve_sleep(self)
    }

    fn reserve_records(&mut self, total: usize, _: &[u64], team: Option<&mut Team<'_>>) -> Result<()> {
        self.contacts.reserve(total, team)
    }

    #[inline]
    fn note_transition(&mut self, transition: &Transition) {
        count_crowding(&mut self.bodies, transition);
    }

    #[inline]
    fn wake_others_around(&mut self, shape: u32) {
        wake_pools(self, shape);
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
