//! Parts that the tests share. Gravity is 10 m/s², and a cube has sides of 1 m and weighs 1 kg.

use talux::d3::*;

pub const DT: f32 = 1.0 / 60.0;

pub fn slab(x: f32, y: f32, z: f32) -> ShapeDef {
    Geometry::cuboid(x, y, z).unwrap().into()
}

pub fn cube() -> ShapeDef {
    slab(0.5, 0.5, 0.5)
}

pub fn ball(radius: f32) -> ShapeDef {
    Geometry::sphere(radius).unwrap().into()
}

pub fn at(x: f64, y: f64, z: f64) -> BodyDef {
    BodyDef::dynamic().position([x, y, z])
}

pub fn add(world: &mut World, body: BodyDef, shape: impl Into<ShapeDef>) -> BodyId {
    let body = world.create_body(body).unwrap();
    world.create_shape(body, shape).unwrap();
    body
}

pub fn under_gravity(gravity: impl Into<Vec3>) -> World {
    World::builder().gravity(gravity).build().unwrap()
}

pub fn weightless() -> World {
    under_gravity(Vec3::ZERO)
}

/// Adds a floor whose top is at zero, and returns its body.
pub fn add_floor(world: &mut World, friction: f32) -> BodyId {
    add(world, BodyDef::fixed().position([0.0, -1.0, 0.0]), slab(100.0, 1.0, 100.0).friction(friction))
}

pub fn floored(friction: f32) -> World {
    let mut world = World::new();
    add_floor(&mut world, friction);
    world
}

/// A mesh of square cells of 1 m, from `-half` to `half` along x and z.
pub fn terrain(half: u32, height: impl Fn(f32, f32) -> f32) -> Geometry {
    let side = 2 * half + 1;
    let vertices = (0..side * side).map(|index| {
        let [x, z] = [index / side, index % side].map(|at| at as f32 - half as f32);
        [x, height(x, z), z]
    });
    let cells = (0..side * (side - 1)).filter(|index| index % side != side - 1);
    Geometry::mesh(vertices, cells.flat_map(|at| [[at, at + 1, at + side], [at + 1, at + side + 1, at + side]]))
        .unwrap()
}

pub fn run(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| world.step(DT, 4).unwrap());
}

pub fn position(world: &World, body: BodyId) -> Vec3 {
    world.body(body).unwrap().position() - Position::ORIGIN
}

pub fn velocity(world: &World, body: BodyId) -> Vec3 {
    world.body(body).unwrap().velocity()
}

/// A body's angular momentum about its centre of mass.
pub fn spin(body: Body<'_>) -> Vec3 {
    let local = body.rotation().inverse() * body.angular_velocity();
    body.rotation() * Vec3::from(body.mass_data().inertia.map(|row| Vec3::from(row).dot(local)))
}

/// Kinetic and potential.
pub fn energy(world: &World) -> f32 {
    let of = |body: Body<'_>| {
        let fall = world.settings().gravity.dot(body.center_of_mass() - Position::ORIGIN);
        body.mass_data().mass * (0.5 * body.velocity().dot(body.velocity()) - fall)
            + 0.5 * spin(body).dot(body.angular_velocity())
    };
    world.bodies().filter(|body| body.body_type() == BodyType::Dynamic).map(of).sum()
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}

#[track_caller]
pub fn assert_close(value: Vec3, expected: impl Into<Vec3>, tolerance: f32) {
    let expected = expected.into();
    assert!((value - expected).length() <= tolerance, "{value:?} is not {expected:?} ± {tolerance}");
}
