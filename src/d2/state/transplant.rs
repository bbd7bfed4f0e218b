//! The store as a [transplant](crate::saving::transplant) sees it.

use super::{bodies, contacts, joints, shapes};
use crate::base::error::Result;

use crate::d2::edit::lifecycle::{destroy_body, remove_shape};
use crate::d2::store::{GROUND, Store};
use crate::edit::for_each_shape;
use crate::saving::transplant::{Features, Packable, Shift, heights};

impl Packable for Store {
    type Body = bodies::BodyRecord;
    type Shape = shapes::ShapeRecord;
    type Joint = joints::JointRecord;

    fn is_packable(&self) -> bool {
        self.memory.is_global()
            && self.capacities.is_none()
            && self.waters.is_empty()
            && !self.characters.need_a_step()
            && self.characters.is_empty()
            && self.particles.len() == 0
            && self.particles.pools.is_empty()
    }

    fn features(&self) -> Features {
        let Self { bodies, shapes, .. } = self;
        [bodies.special, shapes.special, shapes.bouncy, shapes.lively, shapes.listening]
    }

    fn heights(&self) -> [f64; 2] {
        heights(&self.broad)
    }

    fn copy_contact(&self, slot: u32, to: &mut Self, by: &Shift) -> Result<()> {
        contacts::copy(self, slot, to, by)
    }

    fn discard(&mut self, body: u32) {
        self.bodies.forced.retain(|&other| other != body);
        if body == GROUND { for_each_shape(self, GROUND, remove_shape) } else { destroy_body(self, body) }
    }
}
