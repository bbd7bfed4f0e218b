//! Volumes of water, through the public API.

mod floating;
mod rules;

use talux::{Aabb, BodyDef, BodyId, Geometry, Result, ShapeDef, WaterDef, WaterId, World};

/// Water of density 2, 200 m wide and deep, whose surface is at zero.
fn sea() -> WaterDef {
    WaterDef::new(Aabb::new([-100.0, -200.0], [100.0, 0.0]))
}

fn world_with(def: WaterDef) -> Result<(World, WaterId)> {
    let mut world = World::new();
    let water = world.create_water(def)?;
    Ok((world, water))
}

fn add(world: &mut World, def: BodyDef, geometry: Geometry, density: f32) -> Result<BodyId> {
    let body = world.create_body(def)?;
    world.create_shape(body, ShapeDef::new(geometry).density(density))?;
    Ok(body)
}

fn unit_box(world: &mut World, position: [f64; 2], density: f32) -> Result<BodyId> {
    add(world, BodyDef::dynamic().position(position).fixed_rotation(true), Geometry::rectangle(0.5, 0.5)?, density)
}

fn run(world: &mut World, steps: usize) -> Result<()> {
    (0..steps).try_for_each(|_| world.step(1.0 / 60.0, 4))
}

#[track_caller]
fn assert_near(value: impl Into<f64>, expected: f64, tolerance: f64) {
    let value = value.into();
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}
