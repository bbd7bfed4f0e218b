//! What characters touch, and its events.
//!
//! The solver has contacts only where a dynamic body takes part. A character's others are found here, after every
//! character has moved, and are reported as if they were contacts too.

use super::Plane;
use super::plan::Plan;
use super::probe::{MAX_PLANES, Probe};
use crate::base::id::{BodyId, ShapeId};
use crate::d2::def::BodyType;
use crate::d2::math::{Position, Vec2};
use crate::d2::store::Store;
use crate::d2::store::events::EventKind;
use crate::d2::store::shapes::flags::{DYNAMIC, SENSOR};

/// The most contacts that a character has.
pub(crate) const MAX_CONTACTS: usize = MAX_PLANES;

/// What a surface is to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Surface {
    /// It stands on it, or could.
    Ground,
    /// It is neither ground nor a ceiling.
    Wall,
    /// It would be ground if the character were upside down.
    Ceiling,
}

/// A shape that a character touched in the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterContact {
    /// The shape.
    pub shape: ShapeId,
    /// Its body.
    pub body: BodyId,
    /// The point on the shape.
    pub point: Position,
    /// The unit direction from the shape to the character.
    pub normal: Vec2,
    /// Whether it is ground, a wall or a ceiling.
    pub surface: Surface,
}

/// A contact and its character's shape. Any of the ids may have gone stale since the step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Touching {
    pub character: ShapeId,
    pub contact: CharacterContact,
}

/// Two shapes whose begin has been reported. The second is a character's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Begun {
    pub shapes: [ShapeId; 2],
}

impl Store {
    /// Ends the reported contacts that edits have parted, or have handed over to the solver. Needs room for their
    /// events.
    pub fn end_edited_character_contacts(&mut self) {
        let mut begun = self.characters.begun.take();
        begun.retain(|&Begun { shapes }| {
            let slots = shapes.map(|id| {
                self.shapes.slots.find(id.to_bits()).filter(|&shape| {
                    let traits = &self.bodies.info[self.shapes.body(shape) as usize].traits;
                    traits.enabled && traits.kind != BodyType::Dynamic && !self.shapes.has(shape, SENSOR)
                })
            });
            let lasts = !slots.contains(&None);
            if !lasts {
                self.events.push(EventKind::ContactEnd, shapes.map(ShapeId::to_bits));
            }
            lasts
        });
        self.characters.begun = begun;
    }

    /// Lists what each character touches now, and what it met on its way. Needs room for [`MAX_CONTACTS`] each.
    pub fn list_character_contacts(&mut self, plans: &[Plan]) {
        let mut touching = self.characters.touching.take();
        touching.clear();
        for plan in plans {
            let walker = &self.characters.walkers[plan.index];
            let (probe, character) = (Probe::new(self, walker, 0.0), self.shapes.id(walker.shape));
            let mut planes = probe.planes(plan.route.at, probe.skin + 2.0 * probe.tolerance);
            plan.route.met.iter().for_each(|&plane| planes.insert_once(plane));
            if let Some(ground) = walker.ground {
                planes.insert_once(Plane { shape: ground.shape, ..Plane::default() });
            }
            planes.sort_unstable_by_key(|plane| plane.shape.slot());
            for plane in planes.iter() {
                let (point, normal, surface) = match walker.ground {
                    Some(ground) if ground.shape == plane.shape => (ground.point, ground.normal, Surface::Ground),
                    _ if probe.is_walkable(plane.normal) => (plane.point, plane.normal, Surface::Ground),
                    _ if probe.is_walkable(-plane.normal) => (plane.point, plane.normal, Surface::Ceiling),
                    _ => (plane.point, plane.normal, Surface::Wall),
                };
                let (shape, body) = (plane.shape, self.bodies.id(probe.body(plane)));
                touching
                    .push(Touching { character, contact: CharacterContact { shape, body, point, normal, surface } });
            }
        }
        self.characters.touching = touching;
    }

    /// Reports how the listed contacts differ from those that have begun. Needs room for an event for each of both.
    pub fn report_character_contacts(&mut self) {
        let mut now = self.characters.beginning.take();
        now.clear();
        for &Touching { character, contact: CharacterContact { shape, .. } } in self.characters.touching.iter() {
            if !self.shapes.has(shape.slot(), DYNAMIC) {
                // Two characters have one contact, whichever of them found it.
                let swapped = shape > character && self.characters.find(shape.slot()).is_some();
                now.push(Begun { shapes: if swapped { [character, shape] } else { [shape, character] } });
            }
        }
        now.sort_unstable();
        now.dedup();
        let (before, events) = (&mut self.characters.begun, &mut self.events);
        for (kind, these, those) in [(EventKind::ContactEnd, &*before, &now), (EventKind::ContactBegin, &now, &*before)]
        {
            for pair in these.iter().filter(|pair| those.binary_search(pair).is_err()) {
                events.push(kind, pair.shapes.map(ShapeId::to_bits));
            }
        }
        before.clear();
        before.extend_from_slice(&now);
        self.characters.beginning = now;
    }

    /// The contacts of the character whose shape is in a slot.
    pub fn character_contacts(&self, shape: u32) -> impl Iterator<Item = CharacterContact> {
        let (touching, id) = (&self.characters.touching, self.shapes.id(shape));
        let own = touching[touching.partition_point(|entry| entry.character.slot() < shape)..].iter();
        own.take_while(move |entry| entry.character == id)
            .map(|entry| entry.contact)
            .filter(|contact| self.shapes.slots.find(contact.shape.to_bits()).is_some())
    }
}
