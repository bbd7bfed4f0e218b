//! Changing a shape that exists. It keeps its id, and whichever contacts still make sense.

use super::compound::{part_of, replace_part};
use super::lifecycle::{check_carrier, check_sensor};
use super::placement::{place_shape, unplace_shape};
use crate::base::error::Result;
use crate::d3::def::Material;
use crate::d3::geometry::{Geometry, GeometryKind};
use crate::d3::store::Store;
use crate::d3::store::shapes::{DETECTS_SENSORS, SENSOR};
use crate::def::Filter;
use crate::edit::contacts::{
    change_detection, end_contacts_where, end_forbidden_contacts, for_each_contact, wake_contact,
};
use crate::edit::disturb::{seek_contacts, wake_supported, wake_touching};

pub(crate) fn set_geometry(store: &mut Store, shape: u32, geometry: Geometry) -> Result<()> {
    let body = store.shapes.body(shape);
    check_carrier(&geometry, store.bodies.info[body as usize].traits.kind)?;
    check_sensor(&geometry, store.shapes.has(shape, SENSOR))?;
    if *store.shapes.geometry(shape) != geometry {
        wake_touching(store, shape);
        // A contact with a mesh has more to it than any other.
        if store.shapes.is_mesh(shape) != (geometry.kind() == GeometryKind::Mesh) {
            end_contacts_where(store, shape, |_, _| true);
        }
        let part = part_of(store, shape);
        store.shapes.write_geometry(shape, geometry);
        store.contacts.outdate(&store.graph, shape);
        for_each_contact(store, shape, resurface);
        replace_part(store, body, &part, Some(shape));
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
    let old = store.shapes.info[shape as usize].material;
    let part = (old.density != material.density).then(|| part_of(store, shape));
    store.shapes.write_material(shape, material);
    if let Some(part) = part {
        store.shapes.info[shape as usize].density_given = true;
        replace_part(store, store.shapes.body(shape), &part, Some(shape));
    }
    if (Material { density: material.density, ..old }) != material {
        wake_supported(store, shape);
        for_each_contact(store, shape, resurface);
        for_each_contact(store, shape, wake_contact);
    }
}

fn resurface(store: &mut Store, contact: u32) {
    if store.graph.contacts.is_solved(contact) {
        store.contacts.resurface(contact, &store.shapes, store.graph.contacts.edges[contact as usize].shapes);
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

pub(crate) fn set_sensor(store: &mut Store, shape: u32, sensor: bool) -> Result<()> {
    check_sensor(store.shapes.geometry(shape), sensor)?;
    if store.shapes.has(shape, SENSOR) != sensor {
        wake_supported(store, shape);
        end_contacts_where(store, shape, |_, _| true);
        store.shapes.write_flag(shape, SENSOR, sensor);
        if !store.shapes.info[shape as usize].density_given {
            set_density(store, shape, Material::usual_density(sensor), false);
        }
        seek_contacts(store, shape);
    }
    Ok(())
}

pub(crate) fn set_detects_sensors(store: &mut Store, shape: u32, detects: bool) {
    if store.shapes.has(shape, DETECTS_SENSORS) != detects {
        change_detection(store, shape, |store| store.shapes.write_flag(shape, DETECTS_SENSORS, detects));
    }
}
