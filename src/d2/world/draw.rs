//! Showing a world to a debug renderer.

use talux_kernels::d2::manifold::{Contact, Manifold};
use talux_scheduler::FloatMode;

use super::{Joint, World};
use crate::base::id::{BodyId, CharacterId, ParticleId, ShapeId, WaterId};
use crate::d2::def::{BodyType, ParticleMaterial, setters};
use crate::d2::geometry::{Aabb, Geometry};
use crate::d2::math::{Pose, Position, Vec2};
use crate::d2::store::Store;
use crate::d2::store::characters::Ground;
use crate::graph::colors::{CROWDED, UNSOLVED, number_of_joint_color};

/// A renderer for [`World::draw`]. Only [`shape`](Self::shape) is required.
///
/// ```
/// use talux::{Draw, DrawLayers, DrawnShape, Geometry, Position, World};
///
/// struct Wireframe(Vec<Vec<Position>>);
///
/// impl Draw for Wireframe {
///     fn shape(&mut self, shape: &DrawnShape) {
///         self.0.push(shape.vertices().collect());
///     }
/// }
///
/// let mut world = World::new();
/// world.create_shape(world.ground(), Geometry::rectangle(10.0, 1.0)?)?;
/// let mut wireframe = Wireframe(Vec::new());
/// world.draw(DrawLayers::default(), &mut wireframe);
/// assert_eq!(wireframe.0[0][0], Position::new(-10.0, -1.0));
/// # Ok::<(), talux::Error>(())
/// ```
pub trait Draw {
    /// Draws a shape.
    fn shape(&mut self, shape: &DrawnShape);

    /// Draws a volume of water, which lies over the shapes and should let them show through.
    fn water(&mut self, _water: &DrawnWater) {}

    /// Marks a character, whose capsule has been drawn among the shapes.
    fn character(&mut self, _character: &DrawnCharacter) {}

    /// Draws the tight box around a shape.
    fn bounds(&mut self, _bounds: Aabb) {}

    /// Draws a joint.
    fn joint(&mut self, _joint: &DrawnJoint) {}

    /// Draws one point of a contact.
    fn contact(&mut self, _contact: &DrawnContact) {}

    /// Draws a particle.
    fn particle(&mut self, _particle: &DrawnParticle) {}
}

/// What [`World::draw`] shows. By default that is the things in the world, without bounds, joints or contacts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawLayers {
    shapes: bool,
    water: bool,
    characters: bool,
    particles: bool,
    bounds: bool,
    joints: bool,
    contacts: bool,
}

impl DrawLayers {
    setters! {
        /// Whether to call [`Draw::shape`].
        shapes: bool => shapes;
        /// Whether to call [`Draw::water`].
        water: bool => water;
        /// Whether to call [`Draw::character`].
        characters: bool => characters;
        /// Whether to call [`Draw::particle`].
        particles: bool => particles;
        /// Whether to call [`Draw::bounds`].
        bounds: bool => bounds;
        /// Whether to call [`Draw::joint`].
        joints: bool => joints;
        /// Whether to call [`Draw::contact`].
        contacts: bool => contacts;
    }
}

impl Default for DrawLayers {
    fn default() -> Self {
        Self {
            shapes: true,
            water: true,
            characters: true,
            particles: true,
            bounds: false,
            joints: false,
            contacts: false,
        }
    }
}

/// What a renderer would colour a body by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BodyState {
    /// A static body.
    Static,
    /// A kinematic body.
    Kinematic,
    /// A dynamic body that is awake.
    Awake,
    /// A dynamic body that is asleep.
    Asleep,
    /// A body of any type that is disabled.
    Disabled,
}

/// A shape to draw: everything within its geometry's radius of the convex hull of its [vertices](Self::vertices).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawnShape {
    /// The shape.
    pub id: ShapeId,
    /// Its body.
    pub body: BodyId,
    /// Its body's state.
    pub state: BodyState,
    /// Its body's pose.
    pub pose: Pose,
    /// Its form, in its body's frame.
    pub geometry: Geometry,
    /// Whether it only reports overlaps.
    pub sensor: bool,
}

impl DrawnShape {
    /// The core's vertices in the world, counter-clockwise: one for a circle, and two for a capsule or a segment.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Position> {
        let center = FloatMode::apply(|| self.pose.to_world(self.geometry.center()));
        self.geometry.vertices().iter().map(move |&vertex| FloatMode::apply(|| center + self.pose.rotation * vertex))
    }
}

/// A volume of water to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawnWater {
    /// The volume.
    pub id: WaterId,
    /// The box that it fills, whose top is its surface.
    pub region: Aabb,
    /// Its velocity.
    pub flow: Vec2,
}

/// A character to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawnCharacter {
    /// The character.
    pub id: CharacterId,
    /// The box around its shape.
    pub bounds: Aabb,
    /// The speed that it has been told to walk at, to the right.
    pub walk_speed: f32,
    /// What it stands on.
    pub ground: Option<Ground>,
}

/// A particle to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawnParticle {
    /// The particle.
    pub id: ParticleId,
    /// Where its centre is.
    pub position: Position,
    /// Its velocity.
    pub velocity: Vec2,
    /// Half the spacing. Discs of 1.5 times this leave no gaps in a pool.
    pub radius: f32,
    /// What it is made of.
    pub material: ParticleMaterial,
    /// The stiffness of its springs, if it was made as jelly.
    pub stiffness: Option<f32>,
    /// The number that you gave it.
    pub user_data: u64,
}

/// A joint to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawnJoint {
    /// Where it is attached to each body.
    pub anchors: [Position; 2],
    /// Each body's centre of mass. For a static body, whose centre means nothing, it is the anchor again.
    pub centers: [Position; 2],
    /// The two wheels over which a pulley's rope runs from one anchor to the other.
    pub wheels: Option<[Position; 2]>,
    /// Its colour in the constraint graph, numbered as those of [contacts](DrawnContact::color) are. It has none if it
    /// is suspended, or if a body had too many joints to leave it one.
    pub color: Option<usize>,
}

/// A contact point to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawnContact {
    /// Where it is, on the surface of one of the two shapes.
    pub point: Position,
    /// The direction in which it pushes the second body, which is a dynamic one.
    pub normal: Vec2,
    /// How hard it pushed in the last substep, in newtons.
    pub force: f32,
    /// Its colour in the constraint graph, unless a body had too many contacts to leave it one.
    pub color: Option<usize>,
}

impl World {
    /// Shows the world to `renderer`: the particles, shapes, characters, water, bounds, joints and contacts, in
    /// that order.
    ///
    /// The order within a layer is not fixed. This walks the whole world, sleepers included.
    pub fn draw(&self, layers: DrawLayers, renderer: &mut (impl Draw + ?Sized)) {
        let _mode = FloatMode::standard();
        let store = &self.store;
        if layers.particles {
            for particle in self.particles() {
                renderer.particle(&DrawnParticle {
                    id: particle.id(),
                    position: particle.position(),
                    velocity: particle.velocity(),
                    radius: particle.radius(),
                    material: particle.material(),
                    stiffness: particle.stiffness(),
                    user_data: particle.user_data(),
                });
            }
        }
        if layers.shapes {
            for shape in self.shapes() {
                let slot = store.shapes.body(shape.slot);
                renderer.shape(&DrawnShape {
                    id: shape.id(),
                    body: shape.body(),
                    state: state(store, slot),
                    pose: store.bodies.pose(slot),
                    geometry: shape.geometry(),
                    sensor: shape.is_sensor(),
                });
            }
        }
        if layers.characters {
            for character in self.characters() {
                let (id, walk_speed, ground) = (character.id(), character.walk_speed(), character.ground());
                renderer.character(&DrawnCharacter { id, bounds: store.space().bounds(id.slot()), walk_speed, ground });
            }
        }
        if layers.water {
            for water in self.waters() {
                renderer.water(&DrawnWater { id: water.id(), region: water.region(), flow: water.flow() });
            }
        }
        if layers.bounds {
            self.shapes().for_each(|shape| renderer.bounds(shape.bounds()));
        }
        if layers.joints {
            store.joints.slots.iter().for_each(|slot| renderer.joint(&joint(store, slot)));
        }
        if layers.contacts {
            for slot in store.graph.contacts.iter() {
                let color = store.graph.contacts.colors[slot as usize];
                if color != UNSOLVED {
                    points(store, &store.contacts.records[slot as usize], color)
                        .for_each(|point| renderer.contact(&point));
                }
            }
        }
    }
}

fn state(store: &Store, body: u32) -> BodyState {
    let traits = &store.bodies.info[body as usize].traits;
    match traits.kind {
        _ if !traits.enabled => BodyState::Disabled,
        BodyType::Static => BodyState::Static,
        BodyType::Kinematic => BodyState::Kinematic,
        BodyType::Dynamic if store.bodies.is_asleep(body) => BodyState::Asleep,
        BodyType::Dynamic => BodyState::Awake,
    }
}

fn joint(store: &Store, slot: u32) -> DrawnJoint {
    let (joint, bodies) = (Joint { store, slot }, store.graph.joints.edges[slot as usize].bodies);
    let (mut anchors, is_static) = (joint.anchors(), bodies.map(|body| state(store, body) == BodyState::Static));
    if !joint.kind().rules().has_anchors {
        // These act at no point, and a static body's origin may be anywhere.
        anchors = [0, 1].map(|side| anchors[if is_static[side] { 1 - side } else { side }]);
    }
    let centers = [0, 1]
        .map(|side| if is_static[side] { anchors[side] } else { store.bodies.center_pose(bodies[side]).position });
    let color = number_of_joint_color(store.graph.joints.edges[slot as usize].color);
    DrawnJoint { anchors, centers, wheels: joint.wheels(), color }
}

/// A contact's points at its bodies' present poses.
fn points(store: &Store, contact: &Contact, color: u8) -> impl Iterator<Item = DrawnContact> {
    let manifold = &contact.manifold;
    let flipped = manifold.has(Manifold::FLIPPED);
    let [a, b] = contact.bodies.map(|body| store.bodies.center_pose(body));
    let (reference, incident) = if flipped { (b, a) } else { (a, b) };
    let [first, second] = manifold.points;
    let joining = manifold.has(Manifold::CORNER).then(|| incident.to_world(first) - reference.to_world(second));
    let outward = joining.and_then(Vec2::normalized).unwrap_or(reference.rotation * Vec2::from(manifold.normal));
    (0..1 + usize::from(manifold.has(Manifold::TWO_POINTS))).map(move |index| DrawnContact {
        point: incident.to_world(manifold.points[index]) - outward * manifold.radius,
        normal: if flipped { -outward } else { outward },
        force: contact.forces.normal[index],
        color: (color != CROWDED).then_some(color.into()),
    })
}
