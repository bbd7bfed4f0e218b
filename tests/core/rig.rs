//! Short ways to set up a small world.

use talux::{BodyDef, BodyId, Geometry, ShapeDef, World};

pub const DT: f32 = 1.0 / 60.0;

pub fn square() -> ShapeDef {
    slab(0.5, 0.5)
}

pub fn slab(half_width: f32, half_height: f32) -> ShapeDef {
    Geometry::rectangle(half_width, half_height).unwrap().into()
}

pub fn disc(radius: f32) -> ShapeDef {
    Geometry::circle(radius).unwrap().into()
}

pub fn at(x: f64, y: f64) -> BodyDef {
    BodyDef::dynamic().position([x, y])
}

pub fn add(world: &mut World, body: BodyDef, shape: ShapeDef) -> BodyId {
    let id = world.create_body(body).unwrap();
    world.create_shape(id, shape).unwrap();
    id
}

pub fn under_gravity(x: f32, y: f32) -> World {
    World::builder().gravity([x, y]).build().unwrap()
}

/// Adds a floor whose top is at height zero.
pub fn floored(mut world: World, friction: f32) -> World {
    add(&mut world, BodyDef::fixed().position([0.0, -0.5]), slab(600.0, 0.5).friction(friction));
    world
}

pub fn run(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| world.step(DT, 4).unwrap());
}

#[track_caller]
pub fn assert_near(value: impl Into<f64>, expected: f64, tolerance: f64) {
    let value = value.into();
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}
