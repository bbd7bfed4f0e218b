//! Shapes.

use talux_kernels::d2::collide::Core;

use crate::base::error::Result;
use crate::base::slots::Slots;
use crate::d2::def::{BodyType, ShapeDef};
use crate::d2::edit::lifecycle::{attach_shape, reserve_shape_slots};
use crate::d2::edit::placement::{place_box, place_shape, reserve_places};
use crate::d2::store::Store;
use crate::d2::store::shapes::{Seams, Shape, Shapes, flags};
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
    /// Only a record that comes straight from a store has these, which are dear to find again. It needs no check either.
    seams: Option<Seams>,
}

fields! {
    ShapeRecord { body, older, shape; seams }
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
        reserve_shape_slots(store, 1)
    }

    fn of(store: &Store, slot: u32) -> Self {
        // What is not named is in the geometry or the filter, or follows from the rest.
        let shapes @ Shapes {
            cores,
            info,
            slots: _,
            masks: _,
            hulls: _,
            fixed: _,
            special: _,
            bouncy: _,
            lively: _,
            listening: _,
        } = &store.shapes;
        let Core { body, center: _, radius: _, hull: _, class: _, rectangle: _, flags: _, group: _, reach: _ } =
            cores[slot as usize];
        let Shape { material, density_given, sides, user_data, seams, place: _ } = info[slot as usize];
        let [_, older] = store.graph.shapes[slot as usize].siblings;
        let shape = ShapeDef {
            geometry: shapes.geometry(slot),
            material,
            density_given,
            filter: shapes.filter(slot),
            sides,
            sensor: shapes.has(slot, flags::SENSOR),
            detects_sensors: shapes.has(slot, flags::DETECTS_SENSORS),
            hit_events: shapes.has(slot, flags::HIT_EVENTS),
            user_data,
        };
        Self { body, older, shape, seams: Some(seams) }
    }

    fn restore(self, store: &mut Store, slot: u32) -> Result<()> {
        let Self { body, older, ref shape, seams } = self;
        if seams.is_none() {
            shape.check()?;
        }
        require_live(&store.bodies.slots, body, "its body does not exist")?;
        let fixed = store.bodies.info[body as usize].traits.kind == BodyType::Static;
        reserve_places(store, usize::from(fixed), usize::from(!fixed))?;
        store.shapes.hulls.reserve_for(&shape.geometry)?;
        store.shapes.slots.take();
        attach_shape(store, slot, body, shape);
        match seams {
            Some(seams) => {
                place_box(store, slot);
                store.shapes.info[slot as usize].seams = seams;
            }
            None => place_shape(store, slot),
        }
        store.graph.shapes[slot as usize].siblings[1] = older;
        Ok(())
    }

    fn finish(store: &mut Store) -> Result<()> {
        thread_shapes(store)
    }
}
