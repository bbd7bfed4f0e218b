//! Reading contacts and sensor overlaps.

use talux_scheduler::FloatMode;

use super::{Body, Shape, World};
use crate::base::id::{BodyId, ShapeId};
use crate::d3::math::{Position, Vec3};
use crate::d3::store::Store;

/// Two solid shapes that the last step found within the [contact margin](crate::d3::Settings::CONTACT_MARGIN), or saw meet.
#[derive(Clone, Copy)]
pub struct Contact<'a> {
    store: &'a Store,
    slot: u32,
}

/// A point of a [`Contact`], at the bodies' present poses.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// Midway between the two surfaces.
    pub position: Position,
    /// From the first shape to the second. Only a contact with a mesh can have more than one.
    pub normal: Vec3,
    /// The distance between the surfaces, which is below zero where they overlap. The far corners of a tilted face are
    /// points too, so it may be well above the margin.
    pub separation: f32,
    /// The force along the normal in the last substep, in newtons.
    pub normal_force: f32,
    /// The index of the first shape's material there, if it is a mesh that [has several](crate::d3::Geometry::with_materials).
    pub material: Option<u16>,
}

impl<'a> Contact<'a> {
    /// The contact in `slot`, unless that is a sensor's overlap.
    fn solid(store: &'a Store, slot: u32) -> Option<Self> {
        store.graph.contacts.is_solved(slot).then_some(Self { store, slot })
    }

    /// Its two shapes. If only one is on a dynamic body, that is the second.
    pub fn shapes(&self) -> [ShapeId; 2] {
        self.store.graph.contacts.edges[self.slot as usize].shapes.map(|shape| self.store.shapes.id(shape))
    }

    /// Their bodies.
    pub fn bodies(&self) -> [BodyId; 2] {
        self.store.graph.contacts.edges[self.slot as usize].bodies.map(|body| self.store.bodies.id(body))
    }

    /// From the first shape to the second, at the deepest point.
    pub fn normal(&self) -> Vec3 {
        self.points().min_by(|a, b| a.separation.total_cmp(&b.separation)).map_or(Vec3::ZERO, |point| point.normal)
    }

    /// Up to four points, or with a mesh, up to four for each of four normals.
    pub fn points(&self) -> impl Iterator<Item = ContactPoint> + use<'a> {
        let mut points = FloatMode::apply(|| self.store.contacts.points(self.slot, &self.store.bodies));
        // Each point is worked out when it is asked for.
        let points = std::iter::from_fn(move || FloatMode::apply(|| points.next()));
        let mesh = self.store.graph.contacts.edges[self.slot as usize].shapes[0];
        let known = self.store.shapes.materials(mesh).len();
        let materials = self.store.contacts.patches(self.slot).flat_map(move |patch| {
            let material = Some(patch.manifold.material()).filter(|&index| usize::from(index) < known);
            std::iter::repeat_n(material, patch.manifold.points().len())
        });
        points.zip(materials).map(|((position, normal, separation, normal_force), material)| ContactPoint {
            position,
            normal,
            separation,
            normal_force,
            material,
        })
    }

    /// The index of the first shape's [material](ContactPoint::material) at the deepest point.
    pub fn material(&self) -> Option<u16> {
        self.points().min_by(|a, b| a.separation.total_cmp(&b.separation))?.material
    }

    /// The whole impulse on the second shape along the [normal](Self::normal), in the last step that solved it, in N·s.
    pub fn normal_impulse(&self) -> f32 {
        FloatMode::apply(|| self.impulse().dot(self.normal()))
    }

    /// The rest of that step's impulse, which is across the normal.
    pub fn friction_impulse(&self) -> Vec3 {
        FloatMode::apply(|| self.impulse() - self.normal() * self.normal_impulse())
    }

    fn impulse(&self) -> Vec3 {
        self.store.contacts.patches(self.slot).fold(Vec3::ZERO, |sum, patch| sum + patch.impulse.into())
    }

    /// The whole force on the second shape in the last substep, in newtons.
    pub fn force(&self) -> Vec3 {
        FloatMode::apply(|| {
            let friction = self
                .store
                .contacts
                .patches(self.slot)
                .fold(Vec3::ZERO, |sum, patch| sum + patch.forces.friction.into());
            self.points().fold(friction, |sum, point| sum + point.normal * point.normal_force)
        })
    }
}

impl World {
    /// Every contact, awake or asleep, in no fixed order.
    pub fn contacts(&self) -> impl Iterator<Item = Contact<'_>> {
        self.store.graph.contacts.iter().filter_map(|slot| Contact::solid(&self.store, slot))
    }
}

impl<'a> Body<'a> {
    /// The contacts of its shapes, in no fixed order.
    pub fn contacts(&self) -> impl Iterator<Item = Contact<'a>> + use<'a> {
        let store = self.store;
        store.graph.contacts_of(self.slot).filter_map(|(slot, _)| Contact::solid(store, slot))
    }
}

impl<'a> Shape<'a> {
    /// Its contacts, in no fixed order.
    pub fn contacts(&self) -> impl Iterator<Item = Contact<'a>> + use<'a> {
        let store = self.store;
        store.graph.contacts_of_shape(self.slot).filter_map(|(slot, _)| Contact::solid(store, slot))
    }

    /// The shapes inside this sensor, and the sensors that this shape is inside, in no fixed order.
    pub fn sensor_overlaps(&self) -> impl Iterator<Item = ShapeId> + use<'a> {
        let Store { graph, shapes, .. } = self.store;
        let sensed = graph.contacts_of_shape(self.slot).filter(|&(slot, _)| !graph.contacts.is_solved(slot));
        sensed.map(|(slot, side)| shapes.id(graph.contacts.edges[slot as usize].shapes[1 - side]))
    }
}
