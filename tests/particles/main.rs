//! Particles and jelly, against values from mechanics.

mod api;
mod bodies;
mod extremes;
mod jelly;
mod liquid;
mod same_bits;
mod sleep;
mod units;
mod walls;

use std::ops::RangeInclusive;

use talux::{BodyDef, BodyId, Geometry, ParticleDef, ParticleId, Pose, Position, ShapeDef, World};

const DT: f32 = 1.0 / 60.0;
/// The default.
const SPACING: f64 = 0.1;

fn run(world: &mut World, seconds: f32) {
    for _ in 0..(seconds / DT).round() as u32 {
        world.step(DT, 4).unwrap();
    }
}

fn weightless() -> World {
    World::builder().gravity([0.0, 0.0]).build().unwrap()
}

fn wall(world: &mut World, from: [f32; 2], to: [f32; 2]) {
    world.create_shape(world.ground(), Geometry::segment(from, to).unwrap()).unwrap();
}

/// A world with a floor from `x` = 0 to `width` and two tall walls, all of no thickness.
fn tank(width: f32) -> World {
    let mut world = World::new();
    wall(&mut world, [0.0, 0.0], [width, 0.0]);
    wall(&mut world, [0.0, 0.0], [0.0, 50.0]);
    wall(&mut world, [width, 0.0], [width, 50.0]);
    world
}

/// The rectangle between two corners.
fn block(low: [f64; 2], high: [f64; 2]) -> (Geometry, Pose) {
    let [half_width, half_height] = [0, 1].map(|axis| 0.5 * (high[axis] - low[axis]) as f32);
    let middle = [0, 1].map(|axis| 0.5 * (low[axis] + high[axis]));
    (Geometry::rectangle(half_width, half_height).unwrap(), Pose::new(middle, 0.0))
}

fn pour(world: &mut World, low: [f64; 2], high: [f64; 2], def: ParticleDef) -> Vec<ParticleId> {
    let (geometry, pose) = block(low, high);
    world.fill_particles(geometry, pose, def).unwrap().to_vec()
}

fn add_box(world: &mut World, def: BodyDef, half_extents: [f32; 2], density: f32) -> BodyId {
    let body = world.create_body(def).unwrap();
    let geometry = Geometry::rectangle(half_extents[0], half_extents[1]).unwrap();
    world.create_shape(body, ShapeDef::new(geometry).density(density)).unwrap();
    body
}

fn add_ball(world: &mut World, position: [f64; 2], radius: f64, density: f32) -> BodyId {
    let body = world.create_body(BodyDef::dynamic().position(position)).unwrap();
    let ball = ShapeDef::new(Geometry::circle(radius as f32).unwrap()).density(density).friction(0.0);
    world.create_shape(body, ball).unwrap();
    body
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn centroid(world: &World, ids: &[ParticleId]) -> Position {
    let points = || ids.iter().map(|&id| world.particle(id).unwrap().position());
    Position::new(mean(points().map(|point| point.x)), mean(points().map(|point| point.y)))
}

/// The height of the surface between `left` and `right`, from the top layer of particles.
fn surface(world: &World, left: f64, right: f64) -> f64 {
    let between = world.particle_positions().iter().filter(|point| (left..right).contains(&point.x));
    let mut heights: Vec<_> = between.map(|point| point.y).collect();
    heights.sort_by(|a, b| b.total_cmp(a));
    mean(heights.into_iter().take(((right - left) / SPACING).round() as usize)) + 0.5 * SPACING
}

fn top_speed(world: &World) -> f64 {
    world.particle_velocities().iter().map(|velocity| f64::from(velocity.length())).fold(0.0, f64::max)
}

/// Of the particles and the bodies together.
fn momentum(world: &World) -> [f64; 2] {
    let particles = world.particles().map(|particle| particle.velocity() * particle.mass());
    let parts = particles.chain(world.bodies().map(|body| body.velocity() * body.mass_data().mass));
    parts.fold([0.0; 2], |[x, y], part| [x + f64::from(part.x), y + f64::from(part.y)])
}

#[track_caller]
fn assert_within(what: &str, value: impl Into<f64>, range: RangeInclusive<f64>) {
    let value = value.into();
    println!("{what}: {value:.4}");
    assert!(range.contains(&value), "{what} is {value}, outside {range:?}");
}

#[track_caller]
fn assert_near(what: &str, value: impl Into<f64>, expected: f64, tolerance: f64) {
    assert_within(what, value, expected - tolerance..=expected + tolerance);
}
