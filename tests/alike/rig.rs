//! Parts that the tests share. Gravity is 10 m/s², and a cube has sides of 1 m and weighs 1 kg.

pub(super) use super::*;

pub const DT: f32 = 1.0 / 60.0;

pub fn place(x: f32, y: f32) -> Position {
    Position::ORIGIN + v(x, y)
}

pub fn at(x: f32, y: f32) -> BodyDef {
    BodyDef::dynamic().position(place(x, y))
}

pub fn fixed_at(x: f32, y: f32) -> BodyDef {
    BodyDef::fixed().position(place(x, y))
}

pub fn cube() -> ShapeDef {
    block(0.5, 0.5)
}

pub fn weightless() -> World {
    World::builder().gravity(Vector::ZERO).build().unwrap()
}

pub fn add(world: &mut World, body: BodyDef, shape: ShapeDef) -> (BodyId, ShapeId) {
    let body = world.create_body(body).unwrap();
    (body, world.create_shape(body, shape).unwrap())
}

/// A slab whose top is at y = 0.
pub fn add_floor(world: &mut World, finish: impl FnOnce(ShapeDef) -> ShapeDef) -> (BodyId, ShapeId) {
    add(world, fixed_at(0.0, -1.0), finish(block(50.0, 1.0)))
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

pub fn velocity(world: &World, body: BodyId) -> Vector {
    world.body(body).unwrap().velocity()
}

/// A world that has loaded a snapshot of this one.
pub fn reloaded(world: &World) -> World {
    let mut other = World::new();
    other.load(&world.snapshot()).unwrap();
    assert_eq!(other.snapshot(), world.snapshot());
    other
}

/// Does `work` to a world that records, and checks that a replay comes to the same state.
pub fn assert_replays(world: &mut World, work: impl FnOnce(&mut World)) {
    world.start_recording(talux::Recording::default().hash_interval(1)).unwrap();
    work(world);
    let journal = Journal::from_bytes(world.stop_recording().unwrap()).unwrap();
    let mut replay = Replay::new(journal, World::new()).unwrap();
    while replay.step().unwrap() {}
    assert_eq!((replay.divergence(), replay.world().diff(world)), (None, Vec::new()));
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}
