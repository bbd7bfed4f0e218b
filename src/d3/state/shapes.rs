//! Shapes.

use talux_kernels::d3::collide::Core;

use crate::base::error::Result;
use crate::base::slots::Slots;
use crate::d3::def::ShapeDef;
use crate::d3::edit::lifecycle::attach_shape;
use crate::d3::edit::placement::place_shape;
use crate::d3::store::Store;
use crate::d3::store::shapes::{DETECTS_SENSORS, HIT_EVENTS, SENSOR, Shape};
use crate::saving::graph::thread_shapes;
use crate::saving::transplant::{Movable, Shift};
use crate::state::Part;
use crate::state::field::fields;
use crate::state::frame::Tag;
use crate::state::slots::{Slotted, require_live};

pub(crate) struct ShapeRecord {
    body: u32,
    /// The body's next older shape. Masses are summed in this order.
    older: u32,
    shape: ShapeDef,
}

fields! {
    ShapeRecord { body, older, shape }
}

impl Movable for ShapeRecord {
    fn shift(&mut self, by: &Shift) {
        (self.body, self.older) = (by.body(self.body), by.shape(self.older));
    }
}

impl Slotted<Store> for ShapeRecord {
    const TAGS: [Tag; 2] = [*b"SHAP", *b"shap"];
    const PART: Part = Part::Shapes;
    const NOUN: &str = "shape";

    fn slots(store: &Store) -> &Slots {
        &store.shapes.slots
    }

    fn slots_mut(store: &mut Store) -> &mut Slots {
        &mut store.shapes.slots
    }

    fn reserve(store: &mut Store) -> Result<()> {
        let slots = store.shapes.reserve(1)?;
        store.graph.reserve_shapes(slots)
    }

    fn of(Store { shapes, graph, .. }: &Store, slot: u32) -> Self {
        let Core { body, .. } = shapes.cores[slot as usize];
        let Shape { material, density_given, user_data, place: _ } = shapes.info[slot as usize];
        let shape = ShapeDef {
            geometry: shapes.geometry(slot).clone(),
            material,
            density_given,
            filter: shapes.filter(slot),
            sensor: shapes.has(slot, SENSOR),
            detects_sensors: shapes.has(slot, DETECTS_SENSORS),
            hit_events: shapes.has(slot, HIT_EVENTS),
            user_data,
        };
        Self { body, older: graph.shapes[slot as usize].siblings[1], shape }
    }

    fn restore(self, store: &mut Store, slot: u32) -> Result<()> {
        let Self { body, older, shape } = self;
        shape.material.check()?;
        require_live(&store.bodies.slots, body, "its body does not exist")?;
        attach_shape(store, body, shape)?;
        place_shape(store, slot);
        store.graph.shapes[slot as usize].siblings[1] = older;
        Ok(())
    }

    fn finish(store: &mut Store) -> Result<()> {
        thread_shapes(store)
    }
}
