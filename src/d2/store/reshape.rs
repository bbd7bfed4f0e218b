//! Changing a shape that exists. It keeps its id, and whichever contacts still make sense.

use super::Store;
use super::colors::UNSOLVED;
use super::shapes::flags::{HIT_EVENTS, SENSOR};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::d2::def::{Filter, Material, Sides};
use crate::d2::geometry::Geometry;

impl Store {
    /// Calls `visit` with each contact of a shape. It must not begin or end any.
    pub fn for_each_contact(&mut self, shape: u32, mut visit: impl FnMut(&mut Self, u32)) {
        let mut link = self.shapes.contacts[shape as usize];
        while link != NONE {
            visit(self, link / 2);
            link = self.contacts.records[link as usize / 2].links[link as usize % 2][1];
        }
    }

    /// Wakes all that touches a shape or leans on it, so that the next step looks at those pairs again.
    pub fn wake_touching(&mut self, shape: u32) {
        self.wake_supported(shape);
        self.for_each_contact(shape, |store, contact| {
            store.contacts.records[contact as usize].bodies.into_iter().for_each(|body| store.rouse(body));
        });
    }

    /// Wakes whoever must be awake for the next step to find a shape's new contacts.
    fn seek_contacts(&mut self, shape: u32) {
        self.rouse(self.shapes.body(shape));
        self.wake_overlapped(shape);
        self.outdated.pairs = true;
    }

    pub fn set_geometry(&mut self, shape: u32, geometry: &Geometry) -> Result<()> {
        if self.shapes.geometry(shape) != *geometry {
            self.shapes.hulls.reserve(1)?;
            self.wake_touching(shape);
            self.unlink(shape);
            self.shapes.write_geometry(shape, geometry);
            self.outdate_manifolds(shape);
            self.recompute_mass(self.shapes.body(shape));
            // An awake shape's box is fitted from a copy of its size, which only a new entry takes again.
            self.unplace_shape(shape);
            self.place_shape(shape);
            self.seek_contacts(shape);
        }
        Ok(())
    }

    /// Sets a density, and whether it stays when the shape becomes a sensor or solid.
    pub fn set_density(&mut self, shape: u32, density: f32, given: bool) {
        self.set_material(shape, Material { density, ..self.shapes.info[shape as usize].material });
        self.shapes.info[shape as usize].density_given = given;
    }

    pub fn set_material(&mut self, shape: u32, material: Material) {
        let old = std::mem::replace(&mut self.shapes.info[shape as usize].material, material);
        self.shapes.count_material(&old, -1);
        self.shapes.count_material(&material, 1);
        if old.density != material.density {
            self.shapes.info[shape as usize].density_given = true;
            self.recompute_mass(self.shapes.body(shape));
        }
        if (Material { density: material.density, ..old }) != material {
            self.wake_supported(shape);
            self.for_each_contact(shape, |store, slot| {
                let contact = store.contacts.records[slot as usize];
                store.contacts.records[slot as usize].surface = store.surface(contact.shapes);
                if store.contacts.colors[slot as usize] != UNSOLVED {
                    contact.bodies.into_iter().for_each(|body| store.rouse(body));
                }
            });
        }
    }

    pub fn set_filter(&mut self, shape: u32, filter: Filter) {
        if self.shapes.filter(shape) != filter {
            self.wake_supported(shape);
            self.shapes.write_filter(shape, filter);
            self.end_contacts_where(shape, |store, contact| {
                !store.may_touch(store.contacts.records[contact as usize].shapes)
            });
            self.seek_contacts(shape);
        }
    }

    pub fn set_sides(&mut self, shape: u32, sides: Sides) {
        if self.shapes.info[shape as usize].sides != sides {
            self.wake_touching(shape);
            self.unlink(shape);
            self.write_sides(shape, sides);
            self.outdate_manifolds(shape);
            self.seek_contacts(shape);
        }
    }

    pub fn set_sensor(&mut self, shape: u32, sensor: bool) {
        if self.shapes.has(shape, SENSOR) != sensor {
            self.wake_supported(shape);
            self.end_contacts_where(shape, |_, _| true);
            self.shapes.write_flag(shape, SENSOR, sensor);
            if !self.shapes.info[shape as usize].density_given {
                self.set_density(shape, Material::usual_density(sensor), false);
            }
            self.seek_contacts(shape);
        }
    }

    pub fn set_hit_events(&mut self, shape: u32, report: bool) {
        let shapes = &mut self.shapes;
        shapes.listening = shapes.listening + usize::from(report) - usize::from(shapes.has(shape, HIT_EVENTS));
        shapes.write_flag(shape, HIT_EVENTS, report);
    }
}
