//! The load that water puts on a shape.

use std::ops::Range;

use crate::d2::def::WaterDef;
use crate::d2::geometry::submerged::Submerged;
use crate::d2::math::Vec2;
use crate::d2::store::load::{Load, Movement};
use crate::d2::store::shapes::flags::SENSOR;
use crate::d2::store::space::Space;
use crate::d2::store::waters::Waters;

/// The least depth of a centroid, in metres. It keeps the stiffness of a sliver finite.
const MIN_DEPTH: f64 = 1e-4;
/// How many times more damping a spring gets if it swings its body within a step. That makes it overdamped, so that a
/// body whose whole draught is less than a step's fall is never thrown clear of the water.
const OVERDAMPING: f64 = 8.0;

/// What water needs to know of a body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bather {
    pub movement: Movement,
    /// Gravity as it acts on this body, so that density alone decides whether it floats.
    pub gravity: Vec2,
    pub inverse_mass: f64,
}

impl WaterDef {
    pub(crate) fn affects(&self, space: &Space<'_>, shape: u32) -> bool {
        let selected = self.mask == u64::MAX || space.shapes.masks[shape as usize][0] & self.mask != 0;
        selected && !space.shapes.has(shape, SENSOR)
    }

    /// Adds the buoyancy and drag of one shape's wet part.
    ///
    /// Buoyancy is a spring: it is gone once the shape has risen by about twice its centroid's depth. An implicit step
    /// damps a spring of stiffness k by dt·k, and that is added to the drag. Without it a very light body would hop on
    /// the surface for ever.
    fn bear(&self, wet: &Submerged, bather: &Bather, dt: f64, unit: f64, load: &mut Load) {
        let (density, arm) = (f64::from(self.density), wet.centroid - bather.movement.center);
        let (mass, inertia) = (density * wet.area, density * wet.polar);
        let wide = |vector: Vec2| [f64::from(vector.x), f64::from(vector.y)];
        let (gravity, velocity, flow) = (wide(bather.gravity), wide(bather.movement.at(wet.centroid)), wide(self.flow));
        let [centroid, low, high] = [wet.centroid, self.region.min, self.region.max].map(<[f64; 2]>::from);
        let spring = [0, 1].map(|axis| {
            let depth = if gravity[axis] < 0.0 { high[axis] - centroid[axis] } else { centroid[axis] - low[axis] };
            let rate = dt * gravity[axis].abs() / (2.0 * depth.max(MIN_DEPTH * unit));
            let swing = dt * rate * mass * bather.inverse_mass;
            rate * (1.0 + OVERDAMPING * swing / (1.0 + swing))
        });
        let drag = f64::from(self.drag);
        let force = |axis: usize| drag * (flow[axis] - velocity[axis]) - spring[axis] * velocity[axis] - gravity[axis];
        load.push([mass * force(0), mass * force(1)], arm);

        let spring = spring[0] + spring[1];
        let (sliding, turning) = (mass * (drag + spring), inertia * (f64::from(self.angular_drag) + spring));
        load.torque -= turning * f64::from(bather.movement.angular);
        load.steady(dt * sliding, dt * (turning + sliding * f64::from(arm.dot(arm))));
    }
}

/// Adds what the volumes in the slots `waters` do to a body in a step of `dt`.
pub(crate) fn immerse_body(space: &Space<'_>, all: &Waters, body: u32, waters: Range<u32>, dt: f32, load: &mut Load) {
    let gravity = space.settings.gravity * space.bodies.info[body as usize].traits.gravity_scale;
    let inverse_mass = space.bodies.rows.frames[space.bodies.rows.row(body)].inverse_mass.into();
    let bather = Bather { movement: space.bodies.movement(body), gravity, inverse_mass };
    space.graph.shapes_of(body).for_each(|shape| immerse_shape(space, all, shape, &bather, waters.clone(), dt, load));
}

/// The same for one shape.
pub(crate) fn immerse_shape(
    space: &Space<'_>,
    all: &Waters,
    shape: u32,
    bather: &Bather,
    waters: Range<u32>,
    dt: f32,
    load: &mut Load,
) {
    if waters.is_empty() {
        return;
    }
    let (geometry, pose) = space.placed(shape);
    let bounds = geometry.bounds(pose);
    for slot in waters.filter(|&slot| all.slots.is_live(slot)) {
        let water = &all.defs[slot as usize];
        if bounds.overlaps(water.region)
            && water.affects(space, shape)
            && let Some(wet) = geometry.submerged(pose, water.region)
        {
            water.bear(&wet, bather, dt.into(), space.settings.length_unit.into(), load);
        }
    }
}
