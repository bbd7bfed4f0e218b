//! Turns the engine's events into messages and triggers.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use talux::{Identity, ShapeId};

use super::engine::{Event, World};
use super::link::Links;
use super::{Vector, dim, vector_out};
use crate::base::collisions::{CollisionOutput, Party};
use crate::base::components::JointBroken;
use crate::base::{JointBreak, entity_of};

/// Two colliders have met at speed, and one of them has [`HitEventsEnabled`](crate::d2::HitEventsEnabled). This is the
/// message for a sound or for damage.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CollisionHit {
    /// One collider.
    pub collider1: Entity,
    /// The other.
    pub collider2: Entity,
    /// Where they met, in the world.
    pub point: Vector,
    /// The unit direction from the first to the second.
    pub normal: Vector,
    /// How fast they were closing along it.
    pub speed: f32,
    /// The step's whole impulse along it.
    pub impulse: f32,
}

#[derive(SystemParam)]
pub struct EventOutput<'w, 's> {
    collisions: CollisionOutput<'w, 's>,
    hits: MessageWriter<'w, CollisionHit>,
    breaks: MessageWriter<'w, JointBreak>,
}

impl EventOutput<'_, '_> {
    /// Publishes the last step's events. Adds to `stopped` the slots of the bodies that have fallen asleep.
    pub fn publish(&mut self, world: &World, links: &mut Links, stopped: &mut Vec<u32>, commands: &mut Commands) {
        for (event, identities) in world.events_with_identities() {
            match event {
                Event::ContactBegin(..) | Event::SensorBegin(..) => begin(identities, links),
                Event::ContactEnd(a, b) | Event::SensorEnd(a, b) => links.collisions.end([a, b]),
                Event::Hit(hit) => {
                    let [Some(collider1), Some(collider2)] = identities.map(|it| entity_of(it.shape_user_data)) else {
                        continue;
                    };
                    let (point, normal) = (dim::point_out(hit.point), vector_out(hit.normal));
                    let (speed, impulse) = (hit.speed, hit.normal_impulse);
                    self.hits.write(CollisionHit { collider1, collider2, point, normal, speed, impulse });
                }
                Event::JointBreak(_, user_data) => {
                    let Some(entity) = entity_of(user_data) else { continue };
                    links.joints.forget(entity);
                    self.breaks.write(JointBreak { entity });
                    commands.entity(entity).try_insert(JointBroken);
                    commands.trigger(JointBreak { entity });
                }
                Event::Sleep(body) => stopped.push(body.slot()),
                _ => {}
            }
        }
        for listener in std::mem::take(&mut links.colliders.new_listeners) {
            catch_up(listener, world, links);
        }
        links.collisions.publish(&mut self.collisions, commands);
    }
}

fn begin(identities: [Identity; 2], Links { bodies, collisions, .. }: &mut Links) {
    let [Some(a), Some(b)] = identities.map(|it| entity_of(it.shape_user_data)) else { return };
    if collisions.listeners.contains(&a) || collisions.listeners.contains(&b) {
        let is_rigid_body = |&entity: &Entity| bodies.get(entity).is_some_and(|link| link.kind.is_some());
        let party =
            |collider, it: Identity| Party { collider, body: entity_of(it.body_user_data).filter(is_rigid_body) };
        collisions.begin(identities.map(|it| it.shape), [party(a, identities[0]), party(b, identities[1])]);
    }
}

/// Begins the collisions that a collider was in before it listened.
fn catch_up(listener: Entity, world: &World, links: &mut Links) {
    let identify = |id: ShapeId| {
        let (shape, mut it) = (world.shape(id).ok()?, Identity::default());
        (it.shape, it.shape_user_data) = (id, shape.user_data());
        it.body_user_data = world.body(shape.body()).ok()?.user_data();
        Some(it)
    };
    let shapes: Vec<_> = links.colliders.shapes(listener).iter().filter_map(|&id| world.shape(id).ok()).collect();
    for shape in shapes {
        let sensor_first = |other| if shape.is_sensor() { [shape.id(), other] } else { [other, shape.id()] };
        let mut pairs: Vec<_> = shape.contacts().map(|it| it.shapes()).collect();
        pairs.extend(shape.sensor_overlaps().map(sensor_first));
        pairs.sort_unstable_by_key(|pair| pair.map(ShapeId::slot));
        for pair in pairs {
            if let [Some(a), Some(b)] = pair.map(identify) {
                begin([a, b], links);
            }
        }
    }
}
