//! Debug geometry, as one kind of figure.

use talux::limits::MAX_POLYGON_VERTICES;
use talux::{Aabb, BodyState, Draw, DrawLayers, DrawnContact, DrawnJoint, DrawnShape, Position};
use talux::{DrawnCharacter, DrawnParticle, DrawnWater};

use crate::args::Records;
use crate::status::{Failure, tlx_status};
use crate::world::{read, tlx_world};

/// A layer: each shape. Its style is a TLX_STYLE_ value.
pub const TLX_DRAW_SHAPES: u32 = 1;
/// A layer: the tight box around each shape.
pub const TLX_DRAW_BOUNDS: u32 = 2;
/// A layer: segments from each joint's bodies to its anchors and between those, or over a pulley's wheels.
pub const TLX_DRAW_JOINTS: u32 = 4;
/// A layer: a segment of 0.1 m along the normal from each contact point. Its style is its graph colour plus one, or 0.
pub const TLX_DRAW_CONTACTS: u32 = 8;
/// A layer: the box of each volume of water, which should let the shapes show through.
pub const TLX_DRAW_WATER: u32 = 16;
/// A layer: a segment of 0.1 m along the normal of the ground, from where each character stands. Its capsule is a
/// shape.
pub const TLX_DRAW_CHARACTERS: u32 = 32;
/// A layer: each particle. Its style is 1 for jelly, and 0 otherwise.
pub const TLX_DRAW_PARTICLES: u32 = 64;

/// A shape of a static body.
pub const TLX_STYLE_STATIC: u32 = 0;
/// A shape of a kinematic body.
pub const TLX_STYLE_KINEMATIC: u32 = 1;
/// A shape of a dynamic body that is awake.
pub const TLX_STYLE_AWAKE: u32 = 2;
/// A shape of a dynamic body that is asleep.
pub const TLX_STYLE_ASLEEP: u32 = 3;
/// A shape of a disabled body.
pub const TLX_STYLE_DISABLED: u32 = 4;
/// A sensor on an enabled body.
pub const TLX_STYLE_SENSOR: u32 = 5;

/// The length at which a normal is drawn, in metres.
const NORMAL_LENGTH: f32 = 0.1;

struct Figures<'a>(Records<'a, [u64; 4], [f64; 1 + 2 * MAX_POLYGON_VERTICES]>);

impl Figures<'_> {
    fn add(&mut self, layer: u32, handle: u64, style: u32, radius: f32, points: impl IntoIterator<Item = Position>) {
        let (mut numbers, mut count) = ([0.0; _], 0);
        numbers[0] = radius.into();
        for (place, point) in numbers[1..].as_chunks_mut().0.iter_mut().zip(points) {
            (*place, count) = (point.into(), count + 1);
        }
        self.0.push([layer.into(), handle, style.into(), count], numbers);
    }
}

fn corners(Aabb { min, max }: Aabb) -> [Position; 4] {
    [min, Position::new(max.x, min.y), max, Position::new(min.x, max.y)]
}

impl Draw for Figures<'_> {
    fn shape(&mut self, shape: &DrawnShape) {
        let style = match shape.state {
            BodyState::Disabled => TLX_STYLE_DISABLED,
            _ if shape.sensor => TLX_STYLE_SENSOR,
            BodyState::Static => TLX_STYLE_STATIC,
            BodyState::Kinematic => TLX_STYLE_KINEMATIC,
            BodyState::Asleep => TLX_STYLE_ASLEEP,
            _ => TLX_STYLE_AWAKE,
        };
        self.add(TLX_DRAW_SHAPES, shape.id.to_bits(), style, shape.geometry.radius(), shape.vertices());
    }

    fn water(&mut self, water: &DrawnWater) {
        self.add(TLX_DRAW_WATER, water.id.to_bits(), 0, 0.0, corners(water.region));
    }

    fn character(&mut self, character: &DrawnCharacter) {
        if let Some(ground) = character.ground {
            let ends = [ground.point, ground.point + ground.normal * NORMAL_LENGTH];
            self.add(TLX_DRAW_CHARACTERS, character.id.to_bits(), 0, 0.0, ends);
        }
    }

    fn particle(&mut self, particle: &DrawnParticle) {
        let style = particle.stiffness.is_some().into();
        self.add(TLX_DRAW_PARTICLES, particle.id.to_bits(), style, particle.radius, [particle.position]);
    }

    fn bounds(&mut self, bounds: Aabb) {
        self.add(TLX_DRAW_BOUNDS, 0, 0, 0.0, corners(bounds));
    }

    fn joint(&mut self, &DrawnJoint { anchors, centers, wheels, .. }: &DrawnJoint) {
        let wheels = wheels.unwrap_or(anchors);
        let path = [centers[0], anchors[0], wheels[0], wheels[1], anchors[1], centers[1]];
        for ends in path.windows(2).filter(|ends| ends[0] != ends[1]) {
            self.add(TLX_DRAW_JOINTS, 0, 0, 0.0, ends.iter().copied());
        }
    }

    fn contact(&mut self, &DrawnContact { point, normal, color, .. }: &DrawnContact) {
        let style = color.map_or(0, |color| color as u32 + 1);
        self.add(TLX_DRAW_CONTACTS, 0, style, 0.0, [point, point + normal * NORMAL_LENGTH]);
    }
}

/// Writes the figures that show the `layers` of `world`, a sum of TLX_DRAW_ values, with `capacity` and `*total`.
///
/// A figure is all that lies within a radius of a convex polygon, a segment or a point. Its record is 4 `ids`: its
/// layer, the handle of what it shows or 0, its style, and its number of points, from 1 to 8. Its 17 `numbers` are the
/// radius and then the x and y of each point in the world, counter-clockwise.
///
/// Fails: UNKNOWN. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_draw(
    world: tlx_world,
    layers: u32,
    ids: *mut u64,
    numbers: *mut f64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read(world, |world| {
        let (mut figures, mut unknown) = (Figures(Records::new(ids, numbers, capacity, total)?), layers);
        let mut has = |layer: u32| {
            unknown &= !layer;
            layers & layer != 0
        };
        let shown = DrawLayers::default()
            .shapes(has(TLX_DRAW_SHAPES))
            .bounds(has(TLX_DRAW_BOUNDS))
            .joints(has(TLX_DRAW_JOINTS))
            .contacts(has(TLX_DRAW_CONTACTS))
            .water(has(TLX_DRAW_WATER))
            .characters(has(TLX_DRAW_CHARACTERS))
            .particles(has(TLX_DRAW_PARTICLES));
        if unknown != 0 {
            return Err(Failure::Unknown("layer", unknown.into()));
        }
        world.draw(shown, &mut figures);
        figures.0.finish()
    })
}
