//! What a character's shape meets: the planes around it, and the first in its way.

use talux_kernels::Isa;

use super::planes::{Plane, Planes};
use super::shove::Shove;
use crate::base::float::min;
use crate::base::id::NONE;
use crate::d3::def::CharacterSettings;
use crate::d3::math::{Pose, Position, Rotation, Vec3};
use crate::d3::query::{Range, Search, Subject};
use crate::d3::store::characters::{Walker, level};
use crate::d3::store::shapes::DYNAMIC;
use crate::d3::store::{Store, space};
use crate::def::QueryFilter;
use crate::def::character::{SKIN, TOLERANCE};

/// A move goes into a surface if the sine of its angle to it is above this. Less is the rounding of a slide, or of the normal
/// of a curved shape.
const GRAZING: f32 = 1e-4;

/// The least upward part of the normal of ground.
pub(super) fn flattest_wall(settings: &CharacterSettings) -> f32 {
    /// Lets a slope that was built to be exactly at the limit count as ground.
    const LENIENCE: f32 = 1e-4;
    libm::cosf(settings.max_slope) - LENIENCE
}

/// The size of a character's shape with its skin.
#[derive(Clone, Copy)]
pub(super) struct Build {
    /// From the body's origin to the middle of its bottom.
    pub feet: Vec3,
    pub half_width: f32,
    pub height: f32,
}

impl Build {
    pub fn of(store: &Store, walker: &Walker) -> Self {
        let (body, frame) =
            (store.bodies.center_pose(store.shapes.body(walker.shape)), Rotation::between(Vec3::Y, walker.up()));
        let upright = Pose::new(Position::ORIGIN, frame.inverse() * body.rotation);
        let bounds = store.shapes.geometry(walker.shape).bounds(upright).inflated(SKIN * store.settings.length_unit);
        let (corner, size) = (bounds.min - Position::ORIGIN, bounds.max - bounds.min);
        Self {
            feet: frame * (corner + level(size, Vec3::Y) * 0.5),
            half_width: 0.5 * min(size.x, size.z),
            height: size.y,
        }
    }
}

/// One character's view of the world. Positions are those of its body.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub store: &'a Store,
    isa: Isa,
    pub settings: CharacterSettings,
    /// A metre, [`SKIN`] and [`TOLERANCE`], in the world's unit.
    pub unit: f32,
    pub skin: f32,
    pub tolerance: f32,
    pub filter: QueryFilter,
    /// The slot of its shape, and that shape with the body at the world's origin.
    pub shape: u32,
    subject: Subject<'a>,
    /// A body that casts pass through.
    pub ignored: u32,
    /// A shove, if casts are to pass through the bodies that it [brushes aside](Self::brushes_aside).
    pub brushing: Option<Shove>,
    pub up: Vec3,
    pub build: Build,
    flattest_wall: f32,
}

impl<'a> Probe<'a> {
    /// That of a character that is [walking](super::walking_body).
    pub fn new(store: &'a Store, isa: Isa, walker: &Walker) -> Self {
        let (unit, body) = (store.settings.length_unit, store.shapes.body(walker.shape));
        let turned = Pose { position: Position::ORIGIN, ..store.bodies.center_pose(body) };
        Self {
            store,
            isa,
            settings: walker.settings,
            unit,
            skin: SKIN * unit,
            tolerance: TOLERANCE * unit,
            filter: QueryFilter::new().colliding_with(store.shapes.filter(walker.shape)).exclude(store.bodies.id(body)),
            shape: walker.shape,
            subject: Subject::new(store.shapes.geometry(walker.shape), turned).expect("a mesh does not walk"),
            ignored: NONE,
            brushing: None,
            up: walker.up(),
            build: Build::of(store, walker),
            flattest_wall: flattest_wall(&walker.settings),
        }
    }

    pub fn search(&self) -> Search<'_> {
        Search { space: *space!(self.store), isa: self.isa, filter: &self.filter }
    }

    /// The same, but blind to all except dynamic bodies.
    pub fn among_dynamic(&self) -> Self {
        Self { filter: self.filter.fixed(false).kinematic(false), ..*self }
    }

    pub fn is_walkable(&self, normal: Vec3) -> bool {
        self.rise(normal) >= self.flattest_wall
    }

    /// The upward part of a vector.
    pub fn rise(&self, vector: Vec3) -> f32 {
        vector.dot(self.up)
    }

    /// The rest of it.
    pub fn level(&self, vector: Vec3) -> Vec3 {
        level(vector, self.up)
    }

    /// How far a point is above the feet of a character that is `at` a place.
    pub fn height_of(&self, point: Position, at: Position) -> f32 {
        self.rise(point - at) - self.rise(self.build.feet)
    }

    pub fn inverse_mass(&self, body: u32) -> f32 {
        self.store.bodies.info[body as usize].own.inverse_mass
    }

    pub fn body(&self, plane: &Plane) -> u32 {
        self.store.shapes.body(plane.shape.slot())
    }

    pub fn is_dynamic(&self, plane: &Plane) -> bool {
        self.store.shapes.has(plane.shape.slot(), DYNAMIC)
    }

    /// From an obstacle's centre of mass to a plane's point.
    pub fn arm(&self, plane: &Plane) -> Vec3 {
        plane.point - self.store.bodies.center_pose(self.body(plane)).position
    }

    /// How hard an obstacle pressed on the character in the last substep.
    pub fn force_of(&self, plane: &Plane) -> f32 {
        let (graph, contacts) = (&self.store.graph, &self.store.contacts);
        let is_with_it =
            |&(slot, side): &(u32, usize)| graph.contacts.edges[slot as usize].shapes[1 - side] == plane.shape.slot();
        let contact = graph.contacts_of_shape(self.shape).find(is_with_it);
        contact.map_or(0.0, |(slot, _)| contacts.records[slot as usize].forces.normal.iter().sum())
    }

    /// Whether that was harder than the character can push.
    pub fn overpowers(&self, plane: &Plane) -> bool {
        self.force_of(plane) > self.settings.push_force
    }

    /// How fast an obstacle comes on along its plane's normal.
    pub fn approach(&self, plane: &Plane) -> f32 {
        self.store.bodies.velocity_at(self.body(plane), plane.point).dot(plane.normal)
    }

    /// The nearest planes within `margin` of the shape.
    pub fn planes(&self, at: Position, margin: f32) -> Planes {
        self.planes_where(at, margin, &|_| true)
    }

    /// The same, of the shapes whose slots are `wanted`.
    pub fn planes_where(&self, at: Position, margin: f32, wanted: &dyn Fn(u32) -> bool) -> Planes {
        let (subject, mut planes) = (self.subject.carried_to(at), Planes::default());
        self.search().within(subject.bounds(margin.into()), |shape, obstacle| {
            if wanted(shape) {
                obstacle.planes(&subject, margin, |touch| planes.insert(Plane::of(self.store.shapes.id(shape), touch)));
            }
        });
        planes
    }

    /// Calls `visit` with the share of a move at which a subject goes into each obstacle, and the plane there, in no fixed
    /// order. `visit` returns the share past which it wants no more.
    fn cast(&self, subject: &Subject<'_>, by: Vec3, visit: &mut dyn FnMut(f32, Plane) -> f32) {
        let (shapes, grazing) = (&self.store.shapes, GRAZING * by.length());
        self.search().along(subject.bounds(0.0), by, |shape, obstacle, mut limit| {
            if shapes.body(shape) != self.ignored {
                obstacle.sweep(subject, by, Range { limit, ..Range::WHOLE }, |touch| {
                    let plane = Plane::of(shapes.id(shape), touch);
                    // A move that does not go into a convex piece at its start never does.
                    if touch.normal.dot(by) < -grazing && !self.brushes_aside(&plane) {
                        limit = min(visit(touch.fraction, plane), limit);
                    }
                    limit
                });
            }
            limit
        });
    }

    /// The first thing that a subject goes into, and the share of its move that it makes.
    pub fn first_in_the_way(&self, subject: &Subject<'_>, by: Vec3) -> Option<(f32, Plane)> {
        let mut first: Option<(f32, Plane)> = None;
        self.cast(subject, by, &mut |share, plane| {
            if first.is_none_or(|(least, other)| (share, plane.rank()) < (least, other.rank())) {
                first = Some((share, plane));
            }
            share
        });
        first
    }

    /// How much of its skin a cast keeps.
    fn padding(&self) -> f32 {
        self.skin - self.tolerance
    }

    /// Its shape with that much of the skin.
    pub fn padded_at(&self, at: Position) -> Subject<'a> {
        self.subject.carried_to(at).padded(self.padding())
    }

    /// [Casts](Self::cast) the character's own shape.
    pub fn sweep(&self, from: Position, by: Vec3, mut visit: impl FnMut(f32, Plane) -> f32) {
        let subject = self.padded_at(from);
        self.cast(&subject, by, &mut |share, plane| visit(share, Plane { gap: plane.gap + self.padding(), ..plane }));
    }

    /// Moves as far as it can. Returns the share of the move that is left, and what stopped it.
    pub fn advance(&self, position: &mut Position, by: Vec3) -> Option<(f32, Plane)> {
        if by == Vec3::ZERO {
            return None;
        }
        let first = self.first_in_the_way(&self.padded_at(*position), by);
        *position = *position + by * first.map_or(1.0, |(share, _)| share);
        first.map(|(share, plane)| (1.0 - share, Plane { gap: plane.gap + self.padding(), ..plane }))
    }
}
