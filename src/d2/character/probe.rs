//! What a character's shape meets: the planes around it, and the first in its way.

use std::ops::{Deref, DerefMut};

use super::Plane;
use super::shove::Shove;
use crate::base::id::NONE;
use crate::d2::def::{CharacterSettings, QueryFilter, Sides};
use crate::d2::geometry::Geometry;
use crate::d2::geometry::distance::separation;
use crate::d2::math::{Pose, Position, Rotation, Vec2, max};
use crate::d2::store::Store;
use crate::d2::store::characters::Walker;
use crate::d2::store::shapes::flags::DYNAMIC;
use crate::d2::store::space::Space;
use crate::def::AnyFilter;
use crate::def::character::{SKIN, TOLERANCE};
use crate::graph::characters::MAX_CONTACTS;

/// A move goes into a surface if the sine of its angle to it is above this. Less is the rounding of a slide.
const GRAZING: f32 = 1e-5;
/// The most planes that a character heeds at once. It keeps the nearest.
pub(super) const MAX_PLANES: usize = MAX_CONTACTS;

/// Visits, in no fixed order, the plane of each shape within `margin` of `geometry` that is solid to it. `recent`
/// says how much wider a plane's gap was a moment ago.
pub(crate) fn planes_near(
    space: &Space<'_>,
    (geometry, pose): (&Geometry, Pose),
    margin: f32,
    filter: &AnyFilter<'_>,
    recent: impl Fn(&Plane) -> f32,
    mut visit: impl FnMut(Plane),
) {
    space.shapes_within(geometry.bounds(pose).inflated(margin), filter, |shape| {
        let plane = plane(space, shape, geometry, pose);
        if plane.gap <= margin && space.faces(shape, pose.to_world(geometry.center())) && holds(space, &plane, &recent)
        {
            visit(plane);
        }
    });
}

/// The direction of a one-way shape, in the world.
pub(super) fn one_way(space: &Space<'_>, shape: u32) -> Option<Vec2> {
    let Sides::OneWay(direction) = space.shapes.info[shape as usize].sides else { return None };
    Some(space.bodies.center_pose(space.shapes.body(shape)).rotation * direction)
}

/// False for a one-way shape that is met from the wrong side, or that the mover is on its way through.
fn holds(space: &Space<'_>, plane: &Plane, recent: impl Fn(&Plane) -> f32) -> bool {
    one_way(space, plane.shape.slot()).is_none_or(|direction| {
        plane.normal.dot(direction) >= Sides::ONE_WAY_CONE
            && plane.gap + max(recent(plane), 0.0) >= -space.settings.contact_margin()
    })
}

fn plane(space: &Space<'_>, shape: u32, geometry: &Geometry, pose: Pose) -> Plane {
    let (obstacle, place) = space.placed(shape);
    let found = separation(&obstacle, place, geometry, pose);
    Plane { point: found.point_a, shape: space.shapes.id(shape), ..Plane::new(found.normal, found.distance) }
}

/// A few planes, on the stack.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Planes {
    items: [Plane; MAX_PLANES],
    len: usize,
}

impl Planes {
    /// Inserts in order of gap and then of shape. If there is no room, the farthest is left out.
    pub fn insert(&mut self, plane: Plane) {
        let index = self.partition_point(|other| (other.gap, other.shape) < (plane.gap, plane.shape));
        if index < MAX_PLANES {
            self.len = MAX_PLANES.min(self.len + 1);
            self[index..].rotate_right(1);
            self[index] = plane;
        }
    }

    /// Inserts unless the shape has a plane already.
    pub fn insert_once(&mut self, plane: Plane) {
        if self.iter().all(|other| other.shape != plane.shape) {
            self.insert(plane);
        }
    }
}

impl Deref for Planes {
    type Target = [Plane];
    fn deref(&self) -> &[Plane] {
        &self.items[..self.len]
    }
}

impl DerefMut for Planes {
    fn deref_mut(&mut self) -> &mut [Plane] {
        &mut self.items[..self.len]
    }
}

/// One character's view of the world. Positions are those of its body.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub store: &'a Store,
    pub settings: CharacterSettings,
    /// A metre, [`SKIN`] and [`TOLERANCE`], in the world's unit.
    pub unit: f32,
    pub skin: f32,
    pub tolerance: f32,
    pub filter: QueryFilter,
    shape: u32,
    /// A body that casts pass through.
    pub ignored: u32,
    /// A shove, if casts are to pass through the bodies that it [brushes aside](Self::brushes_aside).
    pub brushing: Option<Shove>,
    /// Whether casts pass through every one-way shape.
    pub dropping: bool,
    /// Where the character was, and how many seconds ago the other bodies were where they were then.
    past: (Position, f32),
    geometry: Geometry,
    /// The shape with as much of its skin as a cast keeps.
    padded: Geometry,
    rotation: Rotation,
    pub up: Vec2,
    /// From the body's origin to the middle of the bottom of the skin.
    pub feet: Vec2,
    pub half_width: f32,
    pub height: f32,
    /// The least upward part of the normal of ground.
    pub flattest_wall: f32,
}

impl<'a> Probe<'a> {
    /// `elapsed` is the time by which the other bodies have moved ahead of the character.
    pub fn new(store: &'a Store, walker: &Walker, elapsed: f32) -> Self {
        /// Lets a slope that was built to be exactly at the limit count as ground.
        const LENIENCE: f32 = 1e-4;
        let (geometry, Pose { position, rotation }) = store.space().placed(walker.shape);
        let unit = store.settings.length_unit;
        let (skin, tolerance) = (SKIN * unit, TOLERANCE * unit);
        let frame = walker.frame();
        let bounds = geometry.bounds(Pose::new(Position::ORIGIN, frame.inverse() * rotation)).inflated(skin);
        let (corner, size) = (bounds.min - Position::ORIGIN, bounds.max - bounds.min);
        let own = store.bodies.id(store.shapes.body(walker.shape));
        Self {
            store,
            settings: walker.settings,
            unit,
            skin,
            tolerance,
            filter: QueryFilter::new().colliding_with(store.shapes.filter(walker.shape)).exclude(own),
            shape: walker.shape,
            ignored: NONE,
            brushing: None,
            dropping: false,
            past: (position, elapsed),
            geometry,
            padded: geometry.rounded(skin - tolerance).unwrap_or(geometry),
            rotation,
            up: walker.up(),
            feet: frame * (corner + Vec2::new(0.5 * size.x, 0.0)),
            half_width: 0.5 * size.x,
            height: size.y,
            flattest_wall: Rotation::from_angle(walker.settings.max_slope).cos - LENIENCE,
        }
    }

    pub fn is_walkable(&self, normal: Vec2) -> bool {
        self.rise(normal) >= self.flattest_wall
    }

    /// The upward part of a vector.
    pub fn rise(&self, vector: Vec2) -> f32 {
        vector.dot(self.up)
    }

    /// The part of a vector that is to the character's right.
    pub fn run(&self, vector: Vec2) -> f32 {
        vector.cross(self.up)
    }

    pub fn inverse_mass(&self, body: u32) -> f32 {
        self.store.bodies.rows.frames[self.store.bodies.rows.row(body)].inverse_mass
    }

    pub fn body(&self, plane: &Plane) -> u32 {
        self.store.shapes.body(plane.shape.slot())
    }

    pub fn is_dynamic(&self, plane: &Plane) -> bool {
        self.store.shapes.has(plane.shape.slot(), DYNAMIC)
    }

    /// How hard an obstacle pressed on the character in the last substep.
    pub fn force_of(&self, plane: &Plane) -> f32 {
        let contacts = self.store.graph.contacts_of_shape(self.shape);
        let mut contacts = contacts.map(|(slot, side)| (&self.store.contacts.records[slot as usize], side));
        let contact = contacts.find(|(contact, side)| contact.shapes[1 - side] == plane.shape.slot());
        contact.map_or(0.0, |(contact, _)| contact.forces.normal[0] + contact.forces.normal[1])
    }

    /// Whether that was harder than the character can push.
    pub fn overpowers(&self, plane: &Plane) -> bool {
        self.force_of(plane) > self.settings.push_force
    }

    /// How fast an obstacle comes on along its plane's normal.
    pub fn approach(&self, plane: &Plane) -> f32 {
        self.store.bodies.movement(self.body(plane)).at(plane.point).dot(plane.normal)
    }

    /// How much wider a plane's gap was before the step than it is with the character at `at`.
    fn recent(&self, at: Position, plane: &Plane) -> f32 {
        (self.past.0 - at).dot(plane.normal) + self.past.1 * self.approach(plane)
    }

    fn pose(&self, position: Position) -> Pose {
        Pose { position, rotation: self.rotation }
    }

    /// The nearest planes within `margin` of the shape.
    pub fn planes(&self, at: Position, margin: f32) -> Planes {
        let (mut planes, recent) = (Planes::default(), |plane: &Plane| self.recent(at, plane));
        planes_near(&self.store.space(), (&self.geometry, self.pose(at)), margin, &self.filter, recent, |plane| {
            planes.insert(plane)
        });
        planes
    }

    /// The planes of the bodies within the character's height that are heavier than it, and awake.
    pub fn heavier_planes(&self, at: Position) -> Planes {
        let (store, pose, mut planes) = (self.store, self.pose(at), Planes::default());
        let filter = self.filter.fixed(false).kinematic(false);
        store.space().shapes_within(self.geometry.bounds(pose).inflated(self.height), &filter, |shape| {
            let body = store.shapes.body(shape);
            if store.bodies.rows.is_awake(body) && self.settings.mass * self.inverse_mass(body) < 1.0 {
                let plane = plane(&store.space(), shape, &self.geometry, pose);
                let is_solid = store.space().faces(shape, pose.to_world(self.geometry.center()))
                    && holds(&store.space(), &plane, |_| 0.0);
                if plane.gap <= self.height && is_solid && store.space().may_touch([self.shape, shape]) {
                    planes.insert(plane);
                }
            }
        });
        planes
    }

    /// Calls `visit` with the share of a move at which it goes into each obstacle, and the plane there, in no fixed
    /// order. `visit` returns the share past which it wants no more.
    pub fn sweep(&self, from: Position, by: Vec2, mut visit: impl FnMut(f32, Plane) -> f32) {
        let (store, start, grazing) = (self.store, self.pose(from), GRAZING * by.length());
        store.space().shapes_along(self.padded.bounds(start), by, &self.filter, |shape| {
            if store.shapes.body(shape) == self.ignored || self.dropping && one_way(&store.space(), shape).is_some() {
                return 1.0;
            }
            // A move that does not go into a convex shape at its start never does.
            let hit = store.space().cast_shape_at(shape, &self.padded, start, by);
            let Some(hit) = hit.filter(|hit| hit.normal.dot(by) < -grazing) else { return 1.0 };
            let plane = if hit.started_inside {
                plane(&store.space(), shape, &self.geometry, start)
            } else {
                Plane {
                    point: hit.point,
                    shape: store.shapes.id(shape),
                    ..Plane::new(hit.normal, self.skin - self.tolerance)
                }
            };
            let is_solid =
                holds(&store.space(), &plane, |plane| self.recent(from, plane)) && !self.brushes_aside(&plane);
            if is_solid { visit(hit.fraction, plane) } else { 1.0 }
        });
    }

    /// Moves as far as it can. Returns the share of the move that is left, and what stopped it.
    pub fn advance(&self, position: &mut Position, by: Vec2) -> Option<(f32, Plane)> {
        if by == Vec2::ZERO {
            return None;
        }
        let mut first: Option<(f32, Plane)> = None;
        self.sweep(*position, by, |share, plane| {
            if first.is_none_or(|(least, other)| (share, plane.shape) < (least, other.shape)) {
                first = Some((share, plane));
            }
            share
        });
        *position = *position + by * first.map_or(1.0, |(share, _)| share);
        first.map(|(share, plane)| (1.0 - share, plane))
    }
}
