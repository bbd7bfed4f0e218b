//! The store as a [transplant](crate::saving::transplant) sees it.

use super::{bodies, contacts, joints, shapes};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::d3::edit::lifecycle::{destroy_body, remove_shape};
use crate::d3::store::{GROUND, Store};
use crate::edit::for_each_shape;
use crate::saving::transplant::{Features, Packable, Shift, heights};

impl Packable for Store {
    type Body = bodies::BodyRecord;
    type Shape = shapes::ShapeRecord;
    type Joint = joints::JointRecord;

    fn is_packable(&self) -> bool {
        self.memory.is_global() && self.characters.is_empty() && !self.characters.need_a_step()
    }

    fn features(&self) -> Features {
        [self.shapes.meshes, self.shapes.listening, 0, 0, 0]
    }

    fn heights(&self) -> [f64; 2] {
        heights(&self.broad)
    }

    fn copy_contact(&self, slot: u32, to: &mut Self, by: &Shift) -> Result<()> {
        contacts::copy(self, slot, to, by)
    }

    fn discard(&mut self, body: u32) {
        self.bodies.forced.retain(|&other| other != body);
        self.bodies.ballasted.retain(|&other| other != body);
        self.outdated = NONE;
        if body == GROUND { for_each_shape(self, GROUND, remove_shape) } else { destroy_body(self, body) }
    }
}
