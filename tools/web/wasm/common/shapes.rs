//! Adding, reading and changing shapes.

use talux::{BodyId, Identity, ShapeId};

use super::call::exports;
use super::input::Value;
use super::output::{puts, record};
use super::simulation::Simulation;
use super::values::{set_filter, write_filter};
use crate::own;
use crate::space::engine::Shape;
use crate::space::scenes;

puts! {
    Shape<'_>: |shape, out| record!(out, {
        body: shape.body(), bounds: shape.bounds(), sensor: shape.is_sensor(), detectsSensors: shape.detects_sensors(),
        hitEvents: shape.has_hit_events(), userData: shape.user_data(),
    }, {
        write_filter(&shape.filter(), out);
        own::write_material(&shape.material(), out);
        own::write_shape(&shape, out);
    });
}

exports! {
    /// The text is a shape, as in a scene file.
    fn add_shape(sim: &mut Simulation; text: &str, body: BodyId) -> out {
        out.list(text.parse::<scenes::Shape>()?.add_to(&mut sim.world, body)?);
    }

    fn remove_shape(sim: &mut Simulation; shape: ShapeId) -> _ {
        sim.world.destroy_shape(shape)?;
    }

    fn has_shape(sim: &Simulation; shape: ShapeId) -> out {
        out.put(sim.world.contains_shape(shape));
    }

    fn shapes(sim: &Simulation) -> out {
        out.list(sim.world.shapes().map(|shape| shape.id()));
    }

    /// The newest is first.
    fn shapes_of(sim: &Simulation; body: BodyId) -> out {
        out.list(sim.world.body(body)?.shapes());
    }

    fn shape(sim: &Simulation; shape: ShapeId) -> out {
        out.put(sim.world.shape(shape)?);
    }

    fn identify(sim: &Simulation; shape: ShapeId) -> out {
        let (shape, mut it) = (sim.world.shape(shape)?, Identity::default());
        (it.shape, it.shape_user_data) = (shape.id(), shape.user_data());
        (it.body, it.body_user_data) = (shape.body(), sim.world.body(shape.body())?.user_data());
        out.put(it);
    }

    fn set_geometry(sim: &mut Simulation; text: &str, shape: ShapeId) -> _ {
        let geometry = sim.geometry(text)?;
        sim.world.shape_mut(shape)?.set_geometry(geometry)?;
    }

    fn set_shape(sim: &mut Simulation; shape: ShapeId, change: Value<'_>) -> _ {
        let mut shape = sim.world.shape_mut(shape)?;
        for it in change.entries()? {
            let (mut filter, mut material) = (shape.get().filter(), shape.get().material());
            match it.key {
                "sensor" => shape.set_sensor(it.get()?),
                "detectsSensors" => shape.set_detects_sensors(it.get()?),
                "hitEvents" => shape.set_hit_events(it.get()?),
                "userData" => shape.set_user_data(it.get()?),
                "density" => shape.set_density(it.get()?),
                "friction" => shape.set_friction(it.get()?),
                "restitution" => shape.set_restitution(it.get()?),
                "category" | "mask" | "group" => set_filter(&mut filter, it).map(|()| shape.set_filter(filter))?,
                "oneWay" => own::set_one_way(&mut shape, it).map(|()| Ok(&mut shape))?,
                _ => own::set_material(&mut material, it).map(|()| shape.set_material(material))?,
            }?;
        }
    }

    fn sensor_overlaps(sim: &Simulation; shape: ShapeId) -> out {
        out.list(sim.world.shape(shape)?.sensor_overlaps());
    }
}
