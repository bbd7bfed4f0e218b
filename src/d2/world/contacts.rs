//! Reading contacts and sensor overlaps.

use talux_scheduler::FloatMode;

use super::{Body, Shape, World};
use crate::base::id::{BodyId, ShapeId};
use crate::d2::math::{Position, Vec2};
use crate::d2::store::Store;

/// Two solid shapes that the last step found within the [contact margin](crate::Settings::CONTACT_MARGIN), or saw meet.
#[derive(Clone, Copy)]
pub struct Contact<'a> {
    store: &'a Store,
    slot: u32,
}

/// One of the one or two points of a [`Contact`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// Midway between the two surfaces.
    pub position: Position,
    /// The gap between them in metres, which is negative where they overlap.
    pub separation: f32,
    /// The force along the normal in the last substep, in newtons.
    pub normal_force: f32,
}

impl<'a> Contact<'a> {
    /// The contact in `slot`, unless that is a sensor's overlap.
    fn solid(store: &'a Store, slot: u32) -> Option<Self> {
        (store.graph.contacts.is_solved(slot)).then_some(Self { store, slot })
    }

    fn record(&self) -> &'a talux_kernels::d2::manifold::Contact {
        &self.store.contacts.records[self.slot as usize]
    }

    /// Shapes A and B, in the order that its events have.
    pub fn shapes(&self) -> [ShapeId; 2] {
        self.record().shapes.map(|shape| self.store.shapes.id(shape))
    }

    /// The bodies of A and B.
    pub fn bodies(&self) -> [BodyId; 2] {
        self.record().bodies.map(|body| self.store.bodies.id(body))
    }

    /// The unit direction from A to B.
    pub fn normal(&self) -> Vec2 {
        FloatMode::apply(|| self.store.contacts.touch(self.slot, &self.store.bodies).normal)
    }

    /// Its points, carried along by the bodies to where they are now.
    pub fn points(&self) -> impl ExactSizeIterator<Item = ContactPoint> + use<> {
        let touch = FloatMode::apply(|| self.store.contacts.touch(self.slot, &self.store.bodies));
        let points = touch.points.into_iter().zip(self.record().forces.normal).take(touch.count);
        points.map(|((position, separation), normal_force)| ContactPoint { position, separation, normal_force })
    }

    /// The whole impulse on B along the normal in the last step that had it awake, in N·s. A blow lasts less than a
    /// step, so this tells how hard it was where [`force`](Self::force) does not.
    pub fn normal_impulse(&self) -> f32 {
        self.store.contacts.records[self.slot as usize].impulses[0]
    }

    /// The same along the normal's [perpendicular](Vec2::perp).
    pub fn friction_impulse(&self) -> f32 {
        self.store.contacts.records[self.slot as usize].impulses[1]
    }

    /// The force on B in the last substep, friction included. A feels the opposite.
    pub fn force(&self) -> Vec2 {
        FloatMode::apply(|| {
            let (normal, forces) = (self.normal(), self.record().forces);
            normal * (forces.normal[0] + forces.normal[1]) + normal.perp() * forces.friction
        })
    }
}

impl World {
    /// Every contact, awake or asleep, in no particular order.
    pub fn contacts(&self) -> impl Iterator<Item = Contact<'_>> {
        self.store.graph.contacts.iter().filter_map(|slot| Contact::solid(&self.store, slot))
    }
}

impl<'a> Body<'a> {
    /// Its contacts, in no particular order. It may be either A or B.
    pub fn contacts(&self) -> impl Iterator<Item = Contact<'a>> + use<'a> {
        let store = self.store;
        store.graph.contacts_of(self.slot).filter_map(|(slot, _)| Contact::solid(store, slot))
    }
}

impl<'a> Shape<'a> {
    /// Its contacts, in no particular order. It may be either A or B.
    pub fn contacts(&self) -> impl Iterator<Item = Contact<'a>> + use<'a> {
        let store = self.store;
        store.graph.contacts_of_shape(self.slot).filter_map(|(slot, _)| Contact::solid(store, slot))
    }

    /// The shapes inside this sensor, and the sensors that this shape is inside, in no particular order.
    pub fn sensor_overlaps(&self) -> impl Iterator<Item = ShapeId> + use<'a> {
        let store = self.store;
        let sensed =
            store.graph.contacts_of_shape(self.slot).filter(|&(slot, _)| Contact::solid(store, slot).is_none());
        sensed.map(|(slot, side)| store.shapes.id(store.graph.contacts.edges[slot as usize].shapes[1 - side]))
    }
}
