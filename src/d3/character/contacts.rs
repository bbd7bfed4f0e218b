//! What a character touches, and the sensors that it goes right through.

use talux_kernels::Isa;

use super::plan::Plan;
use super::planes::Plane;
use super::probe::Probe;
use crate::base::id::ShapeId;
use crate::d3::math::{Pose, Position};
use crate::d3::query::{Range, Search, Subject, triangle_of};
use crate::d3::store::characters::{CharacterContact, Ground};
use crate::d3::store::shapes::{DYNAMIC, SENSOR};
use crate::d3::store::{Store, space};
use crate::def::{BodyType, QueryFilter};
use crate::edit::contacts::sensor_first;
use crate::graph::characters::{MAX_CONTACTS, Surface, Touching};
use crate::graph::pair_set::key;

/// Two triangles are one surface to a character if the cosine between their normals is above this.
const ALIKE: f32 = 0.9;
/// Or if it touches them less than this share of its half width apart, as it does the two sides of an edge.
const TOGETHER: f32 = 0.25;

/// Ends the reported contacts that edits have parted, or have handed over to the solver. Needs room for their events.
pub(crate) fn end_edited_character_contacts(Store { characters, events, shapes, bodies, .. }: &mut Store) {
    characters.end_edited(events, |id| {
        shapes.slots.find(id.to_bits()).is_some_and(|shape| {
            let traits = &bodies.info[shapes.body(shape) as usize].traits;
            traits.enabled && traits.kind != BodyType::Dynamic && !shapes.has(shape, SENSOR)
        })
    });
}

/// Reports how the listed contacts differ from those that have begun. Needs room for an event for each of both.
pub(crate) fn report_character_contacts(Store { characters, events, shapes, .. }: &mut Store) {
    characters.report(events, |contact| Some(contact.shape).filter(|shape| !shapes.has(shape.slot(), DYNAMIC)));
}

/// Lists what each character touches now, and what it met on its way. Needs room for [`MAX_CONTACTS`] each.
pub(crate) fn list_character_contacts(store: &mut Store, isa: Isa, plans: &[Plan]) {
    let mut touching = store.characters.touching.take();
    touching.clear();
    for plan in plans {
        let (walker, first) = (&store.characters.walkers[plan.index], touching.len());
        let (probe, character) = (Probe::new(store, isa, walker), store.shapes.id(walker.shape));
        let near = probe.planes(plan.route.at, probe.skin + 2.0 * probe.tolerance);
        let others = near.iter().chain(plan.route.met.iter()).map(|plane| probe.contact(plane));
        for contact in walker.ground.map(CharacterContact::from).into_iter().chain(others) {
            let own = &touching[first..];
            if own.len() < MAX_CONTACTS && !own.iter().any(|listed| probe.is_one_surface(&listed.contact, &contact)) {
                let index = first + own.partition_point(|listed| listed.contact.shape.slot() <= contact.shape.slot());
                touching.push(Touching { character, contact });
                touching[index..].rotate_right(1);
            }
        }
    }
    store.characters.touching = touching;
}

impl From<Ground> for CharacterContact {
    fn from(Ground { shape, body, point, normal, triangle, material, .. }: Ground) -> Self {
        Self { shape, body, point, normal, surface: Surface::Ground, triangle, material }
    }
}

impl Probe<'_> {
    fn contact(&self, plane @ &Plane { shape, point, normal, piece, .. }: &Plane) -> CharacterContact {
        let surface = match (self.is_walkable(normal), self.is_walkable(-normal)) {
            (true, _) => Surface::Ground,
            (_, true) => Surface::Ceiling,
            _ => Surface::Wall,
        };
        let (triangle, material) = triangle_of(self.store.shapes.geometry(shape.slot()), piece);
        CharacterContact {
            shape,
            body: self.store.bodies.id(self.body(plane)),
            point,
            normal,
            surface,
            triangle,
            material,
        }
    }

    /// A convex shape has one contact. A mesh can be the floor, the walls and the ceiling at once.
    fn is_one_surface(&self, one: &CharacterContact, other: &CharacterContact) -> bool {
        let is_alike = one.surface == other.surface && one.normal.dot(other.normal) > ALIKE;
        let is_together = (one.point - other.point).length() < TOGETHER * self.build.half_width;
        one.shape == other.shape && (one.triangle.is_none() || is_alike || is_together)
    }
}

/// Reports, in no fixed order, each sensor and shape that overlap on a character's way but at neither end of it. One of
/// the two is on the character's body.
pub(crate) fn find_character_crossings(
    store: &Store,
    isa: Isa,
    plan: &Plan,
    dt: f32,
    mut report: impl FnMut([ShapeId; 2]),
) {
    let (space, corners, end) = (space!(store), plan.route.corners(), store.bodies.pose(plan.body));
    let legs = || corners.windows(2).map(|leg| (leg[0], leg[1] - leg[0]));
    let length: f32 = legs().map(|(_, leg)| leg.length()).sum();
    for own in store.graph.shapes_of(plan.body) {
        let (geometry, is_sensor) = (store.shapes.geometry(own), store.shapes.has(own, SENSOR));
        // As for any body, a shorter move can miss no more than a graze.
        let subject = Subject::new(geometry, Pose { position: Position::ORIGIN, ..end });
        let Some(subject) = subject.ok().filter(|_| length > 0.5 * geometry.inner_radius()) else { continue };
        let bounds = corners.iter().map(|&position| geometry.bounds(Pose { position, ..end }));
        let bounds = bounds.fold(geometry.bounds(end), |all, one| all.union(one));
        let filter = &QueryFilter::new().sensors(true).solids(is_sensor);
        Search { space: *space, isa, filter }.within(bounds, |other, obstacle| {
            if !space.may_touch([own, other]) || store.graph.contacts.pairs.contains(key([own, other])) {
                return;
            }
            // The other shape is where the step ends, so the way is taken relative to it.
            let body = store.shapes.body(other);
            let (drift, mut left) = (store.bodies.velocity_at(body, end.position) * (dt / length), length);
            let crosses = legs().any(|(from, leg)| {
                let start = subject.carried_to(from + drift * left);
                left -= leg.length();
                obstacle.cast_shape(&start, leg - drift * leg.length(), Range::WHOLE).is_some()
            });
            // The boxes only propose, so what counts is a test that they are sure to have passed.
            let is_near = || obstacle.overlaps(&Subject::region(bounds));
            if crosses && is_near() && !obstacle.overlaps(&subject.carried_to(end.position)) {
                report(sensor_first(&store.shapes, [own, other]).map(|shape| store.shapes.id(shape)));
            }
        });
    }
}
