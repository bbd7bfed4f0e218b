//! Turns the begins and ends of pairs of shapes into those of pairs of colliders, which may have many shapes each.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_platform::collections::HashMap;
use bevy_reflect::Reflect;
use talux::ShapeId;

/// Makes a collider report [`CollisionStart`] and [`CollisionEnd`]. One of the two colliders must have it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component)]
pub struct CollisionEventsEnabled;

/// Add this to a collider, and the plugin keeps in it the colliders that it touches or overlaps, in no fixed order.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[require(CollisionEventsEnabled)]
pub struct CollidingEntities(EntityHashSet);

impl std::ops::Deref for CollidingEntities {
    type Target = EntityHashSet;

    fn deref(&self) -> &EntityHashSet {
        &self.0
    }
}

macro_rules! collision_events {
    ($($(#[$doc:meta])* $name:ident;)+) => {$(
        $(#[$doc])*
        ///
        /// It is written once as a message. It is also triggered on each of the two that has [`CollisionEventsEnabled`],
        /// which is then `collider1`.
        #[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name {
            /// One collider. In the message, it is the sensor if there is one.
            #[event_target]
            pub collider1: Entity,
            /// The other.
            pub collider2: Entity,
            /// The entity with the `RigidBody` that the first is on, if any.
            pub body1: Option<Entity>,
            /// The same for the second.
            pub body2: Option<Entity>,
        }

        impl From<[Party; 2]> for $name {
            fn from([a, b]: [Party; 2]) -> Self {
                Self { collider1: a.collider, collider2: b.collider, body1: a.body, body2: b.body }
            }
        }
    )+};
}

collision_events! {
    /// Two colliders have come within 2 cm of each other, or one has entered a sensor.
    CollisionStart;
    /// Two colliders have parted, or one is gone. Each start has exactly one end, and falling asleep ends nothing.
    CollisionEnd;
}

/// One side of a collision.
#[derive(Clone, Copy)]
pub struct Party {
    pub collider: Entity,
    pub body: Option<Entity>,
}

#[derive(Clone, Copy)]
struct Collision {
    parties: [Party; 2],
    /// Which of them has asked for events.
    listens: [bool; 2],
    /// How many pairs of their shapes touch.
    touches: u32,
    has_started: bool,
}

/// The collisions that somebody listens to.
#[derive(Clone, Default)]
pub struct Collisions {
    pub listeners: EntityHashSet,
    /// Each pair of shapes that is counted, with the key of its collision.
    shapes: HashMap<[u64; 2], [Entity; 2]>,
    collisions: HashMap<[Entity; 2], Collision>,
    /// The collisions whose counts have changed since they were published, in order.
    changed: Vec<[Entity; 2]>,
}

#[derive(SystemParam)]
pub struct CollisionOutput<'w, 's> {
    starts: MessageWriter<'w, CollisionStart>,
    ends: MessageWriter<'w, CollisionEnd>,
    sets: Query<'w, 's, &'static mut CollidingEntities>,
}

fn sorted<T: Ord>([a, b]: [T; 2]) -> [T; 2] {
    if a <= b { [a, b] } else { [b, a] }
}

impl Collisions {
    /// Counts a pair of shapes that touch, unless it is counted already.
    pub fn begin(&mut self, shapes: [ShapeId; 2], parties: [Party; 2]) {
        let key = sorted(parties.map(|party| party.collider));
        let new = Collision { parties, listens: [false; 2], touches: 0, has_started: false };
        let collision = self.collisions.entry(key).or_insert(new);
        for (listens, party) in collision.listens.iter_mut().zip(collision.parties) {
            *listens |= self.listeners.contains(&party.collider);
        }
        collision.touches += u32::from(self.shapes.insert(sorted(shapes.map(ShapeId::to_bits)), key).is_none());
        self.changed.push(key);
    }

    pub fn end(&mut self, shapes: [ShapeId; 2]) {
        if let Some(key) = self.shapes.remove(&sorted(shapes.map(ShapeId::to_bits))) {
            self.collisions.entry(key).and_modify(|collision| collision.touches -= 1);
            self.changed.push(key);
        }
    }

    /// Reports what a whole step has changed. So a ball that rolls from one part of a collider to the next ends nothing.
    pub fn publish(&mut self, output: &mut CollisionOutput, commands: &mut Commands) {
        for key in self.changed.drain(..) {
            let Some(collision) = self.collisions.get_mut(&key) else { continue };
            let (Collision { parties: [a, b], listens, touches, .. }, sets) = (*collision, &mut output.sets);
            let views = [[a, b], [b, a]].into_iter().zip(listens).filter_map(|(view, listens)| listens.then_some(view));
            if !std::mem::replace(&mut collision.has_started, true) {
                output.starts.write([a, b].into());
                views.clone().for_each(|view| commands.trigger(CollisionStart::from(view)));
            }
            if touches == 0 {
                self.collisions.remove(&key);
                output.ends.write([a, b].into());
                views.for_each(|view| commands.trigger(CollisionEnd::from(view)));
            }
            for [own, other] in [key, [key[1], key[0]]] {
                match sets.get_mut(own) {
                    Ok(mut set) if touches > 0 && !set.contains(&other) => _ = set.0.insert(other),
                    Ok(mut set) if touches == 0 => _ = set.0.remove(&other),
                    _ => {}
                }
            }
        }
    }

    /// Fills the sets of these collisions' listeners afresh, and empties those of the `former` listeners.
    pub fn refill(&self, former: &Self, sets: &mut Query<&mut CollidingEntities>) {
        for &listener in former.listeners.iter().chain(&self.listeners) {
            if let Ok(mut set) = sets.get_mut(listener) {
                set.0.clear();
            }
        }
        for &[a, b] in self.collisions.keys() {
            for (own, other) in [(a, b), (b, a)] {
                if let Ok(mut set) = sets.get_mut(own) {
                    set.0.insert(other);
                }
            }
        }
    }
}
