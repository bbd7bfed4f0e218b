//! Changing a shape that exists. It keeps its id, and whichever contacts still make sense.

use crate::base::error::Result;
use crate::d2::def::{Filter, Material, Sides};
use crate::d2::edit::contacts::outdate_manifolds;
use crate::d2::edit::lifecycle::recompute_mass;
use crate::d2::edit::placement::{place_shape, unplace_shape};
use crate::d2::edit::seams::{unlink, write_sides};
use crate::d2::geometry::Geometry;
use crate::d2::store::Store;
use crate::d2::store::shapes::flags::{DETECTS_SENSORS, HIT_EVENTS, SENSOR};
use crate::edit::contacts::{change_detection, end_contacts_where, end_forbidden_contacts, for_each_contact};
use crate::edit::disturb::wake_supported;
use crate::edit::disturb::{seek_contacts, wake_touching};
use crate::edit::wake::keep_awake;

pub(crate) fn set_geometry(store: &mut Store, shape: u32, geometry: &Geometry) -> Result<()> {
    if store.shapes.geometry(shape) != *geometry {
        store.shapes.hulls.reserve(1)?;
        wake_touching(store, shape);
        unlink(store, shape);
        store.shapes.write_geometry(shape, geometry);
        outdate_manifolds(store, shape);
        recompute_mass(store, store.shapes.body(shape));
        // An awake shape's box is fitted from a copy of its size, which only a new entry takes again.
        unplace_shape(store, shape);
        place_shape(store, shape);
        seek_contacts(store, shape);
    }
    Ok(())
}

/// Sets a density, and whether it stays when the shape becomes a sensor or solid.
pub(crate) fn set_density(store: &mut Store, shape: u32, density: f32, given: bool) {
    set_material(store, shape, Material { density, ..store.shapes.info[shape as usize].material });
    store.shapes.info[shape as usize].density_given = given;
}

pub(crate) fn set_material(store: &mut Store, shape: u32, material: Material) {
    let old = std::mem::replace(&mut store.shapes.info[shape as usize].material, material);
    store.shapes.count_material(&old, -1);
    store.shapes.count_material(&material, 1);
    if old.density != material.density {
        store.shapes.info[shape as usize].density_given = true;
        recompute_mass(store, store.shapes.body(shape));
    }
    if (Material { density: material.density, ..old }) != material {
        wake_supported(store, shape);
        for_each_contact(store, shape, |store, slot| {
            let contact = store.contacts.records[slot as usize];
            store.contacts.records[slot as usize].surface = store.shapes.surface(contact.shapes);
            if store.graph.contacts.is_solved(slot) {
                contact.bodies.into_iter().for_each(|body| keep_awake(store, body));
            }
        });
    }
}

pub(crate) fn set_filter(store: &mut Store, shape: u32, filter: Filter) {
    if store.shapes.filter(shape) != filter {
        wake_supported(store, shape);
        store.shapes.write_filter(shape, filter);
        end_forbidden_contacts(store, shape);
        seek_contacts(store, shape);
    }
}

pub(crate) fn set_sides(store: &mut Store, shape: u32, sides: Sides) {
    if store.shapes.info[shape as usize].sides != sides {
        wake_touching(store, shape);
        unlink(store, shape);
        write_sides(store, shape, sides);
        outdate_manifolds(store, shape);
        seek_contacts(store, shape);
    }
}

pub(crate) fn set_sensor(store: &mut Store, shape: u32, sensor: bool) {
    if store.shapes.has(shape, SENSOR) != sensor {
        wake_supported(store, shape);
        end_contacts_where(store, shape, |_, _| true);
        store.shapes.write_flag(shape, SENSOR, sensor);
        if !store.shapes.info[shape as usize].density_given {
            set_density(store, shape, Material::usual_density(sensor), false);
        }
        seek_contacts(store, shape);
    }
}

pub(crate) fn set_detects_sensors(store: &mut Store, shape: u32, detects: bool) {
    if store.shapes.has(shape, DETECTS_SENSORS) != detects {
        change_detection(store, shape, |store| store.shapes.write_flag(shape, DETECTS_SENSORS, detects));
    }
}

pub(crate) fn set_hit_events(store: &mut Store, shape: u32, report: bool) {
    let shapes = &mut store.shapes;
    shapes.listening = shapes.listening + usize::from(report) - usize::from(shapes.has(shape, HIT_EVENTS));
    shapes.write_flag(shape, HIT_EVENTS, report);
}
