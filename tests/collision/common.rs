//! What the tests share.

use talux::{BodyDef, BodyId, Geometry, ShapeDef, Vec2, World};

pub const DT: f32 = 1.0 / 60.0;

pub fn world_with(gravity: impl Into<Vec2>) -> World {
    World::builder().gravity(gravity).build().unwrap()
}

pub fn weightless() -> World {
    world_with([0.0, 0.0])
}

pub fn run(world: &mut World, steps: usize) {
    (0..steps).for_each(|_| world.step(DT, 4).unwrap());
}

pub fn add(world: &mut World, body: BodyDef, shape: impl Into<ShapeDef>) -> BodyId {
    let id = world.create_body(body).unwrap();
    world.create_shape(id, shape).unwrap();
    id
}

pub fn fixed_at(x: f64, y: f64) -> BodyDef {
    BodyDef::fixed().position([x, y])
}

pub fn moving(position: [f64; 2], velocity: [f32; 2]) -> BodyDef {
    BodyDef::dynamic().position(position).velocity(velocity)
}

pub fn rectangle(half_width: f32, half_height: f32) -> Geometry {
    Geometry::rectangle(half_width, half_height).unwrap()
}

pub fn circle(radius: f32) -> Geometry {
    Geometry::circle(radius).unwrap()
}

pub fn slick(geometry: Geometry) -> ShapeDef {
    ShapeDef::new(geometry).friction(0.0)
}

/// Shapes that all reach `size` below their centres.
pub fn sliders(size: f32) -> [Geometry; 5] {
    let half = 0.5 * size;
    [
        rectangle(size, size),
        circle(size),
        Geometry::capsule([-size, 0.0], [size, 0.0], size).unwrap(),
        Geometry::capsule([0.0, -half], [0.0, half], half).unwrap(),
        rectangle(0.9 * size, 0.9 * size).rounded(0.1 * size).unwrap(),
    ]
}

/// Position and velocity, as x, y, vx and vy.
pub fn state(world: &World, body: BodyId) -> [f64; 4] {
    let body = world.body(body).unwrap();
    [body.position().x, body.position().y, body.velocity().x.into(), body.velocity().y.into()]
}

/// Takes `steps`, and returns the greatest speed that `body` had along `normal`.
pub fn worst_bump(world: &mut World, body: BodyId, normal: Vec2, steps: usize) -> f32 {
    (0..steps).fold(0.0, |worst, _| {
        run(world, 1);
        worst.max(world.body(body).unwrap().velocity().dot(normal).abs())
    })
}

/// Asserts that a value is within a tolerance of the one expected.
macro_rules! near {
    ($value:expr, $expected:expr, $tolerance:expr $(, $($context:tt)+)?) => {{
        let (value, expected) = (f64::from($value), f64::from($expected));
        assert!(
            (value - expected).abs() <= f64::from($tolerance),
            "{} is {value}, not {expected}. {}",
            stringify!($value),
            String::new() $(+ &format!($($context)+))?
        );
    }};
}
pub(crate) use near;
