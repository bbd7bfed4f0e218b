//! Small scenes that many tests start from. Unless a test says otherwise, gravity is 10 m/s² and boxes weigh 1 kg.

use talux::{BodyDef, BodyId, Event, Geometry, Settings, ShapeDef, ShapeId, World};

pub const DT: f32 = 1.0 / 60.0;

/// Asserts that two numbers of any float type differ by no more than the third.
macro_rules! assert_near {
    ($actual:expr, $expected:expr, $tolerance:expr $(, $($context:tt)+)?) => {{
        let (actual, expected) = (f64::from($actual), f64::from($expected));
        let context = String::new() $(+ &format!($($context)+))?;
        assert!((actual - expected).abs() <= $tolerance, "{} is {actual}, not {expected}. {context}", stringify!($actual));
    }};
}
pub(crate) use assert_near;

pub fn weightless() -> World {
    World::builder().gravity([0.0, 0.0]).build().unwrap()
}

pub fn tune(world: &mut World, change: impl FnOnce(&mut Settings)) {
    let mut settings = world.settings();
    change(&mut settings);
    world.set_settings(settings).unwrap();
}

pub fn square() -> ShapeDef {
    Geometry::rectangle(0.5, 0.5).unwrap().into()
}

/// A disc of radius 0.5 and mass 1.
pub fn disc() -> ShapeDef {
    ShapeDef::new(Geometry::circle(0.5).unwrap()).density(4.0 / std::f32::consts::PI)
}

pub fn at(x: f64, y: f64) -> BodyDef {
    BodyDef::dynamic().position([x, y])
}

pub fn add(world: &mut World, body: BodyDef, shape: impl Into<ShapeDef>) -> BodyId {
    let id = world.create_body(body).unwrap();
    world.create_shape(id, shape).unwrap();
    id
}

pub fn shape_of(world: &World, body: BodyId) -> ShapeId {
    world.body(body).unwrap().shapes().next().unwrap()
}

/// A static slab whose top is at y = 0.
pub fn floor(world: &mut World) -> BodyId {
    add(world, BodyDef::fixed().position([0.0, -0.5]), Geometry::rectangle(50.0, 0.5).unwrap())
}

/// Boxes on top of each other, from y = 0 up.
pub fn column(world: &mut World, count: u32) -> Vec<BodyId> {
    (0..count).map(|level| add(world, at(0.0, 0.5 + f64::from(level)), square())).collect()
}

/// Takes some steps, and returns all their events.
pub fn run(world: &mut World, steps: usize) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..steps {
        world.step(DT, 4).unwrap();
        events.extend(world.events());
    }
    events
}

/// Steps until everything sleeps, and returns the events.
pub fn settle(world: &mut World) -> Vec<Event> {
    let events = run(world, 120);
    assert_eq!(world.counters().awake_bodies, 0, "two seconds are enough to fall asleep");
    events
}

pub fn x(world: &World, body: BodyId) -> f64 {
    world.body(body).unwrap().position().x
}

pub fn y(world: &World, body: BodyId) -> f64 {
    world.body(body).unwrap().position().y
}

pub fn vx(world: &World, body: BodyId) -> f32 {
    world.body(body).unwrap().velocity().x
}

pub fn vy(world: &World, body: BodyId) -> f32 {
    world.body(body).unwrap().velocity().y
}

pub fn spin(world: &World, body: BodyId) -> f32 {
    world.body(body).unwrap().angular_velocity()
}

pub fn is_awake(world: &World, body: BodyId) -> bool {
    world.body(body).unwrap().is_awake()
}
