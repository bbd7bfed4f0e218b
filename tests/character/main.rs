//! Characters and the pieces of a mover, through the public API.

mod bodies;
mod contacts;
mod planes;
mod rules;
mod shoves;
mod sides;
mod up;
mod walking;

use talux::{
    BodyDef, BodyId, Character, CharacterDef, CharacterId, CharacterMut, Event, Geometry, Result, ShapeDef, ShapeId,
    World,
};

const DT: f32 = 1.0 / 60.0;

/// A world and one character in it.
struct Level {
    world: World,
    id: CharacterId,
}

impl Level {
    fn new(def: CharacterDef) -> Result<Self> {
        let mut world = World::new();
        let id = world.create_character(def)?;
        Ok(Self { world, id })
    }

    /// A default character at the origin, on a long floor.
    fn flat() -> Result<Self> {
        let mut level = Self::new(CharacterDef::new([0.0, 0.0]))?;
        level.fixed(block([-500.0, -1.0], [500.0, 0.0])?)?;
        Ok(level)
    }

    fn fixed(&mut self, shape: impl Into<ShapeDef>) -> Result<ShapeId> {
        self.world.create_shape(self.world.ground(), shape)
    }

    fn body(&mut self, def: BodyDef, shape: impl Into<ShapeDef>) -> Result<BodyId> {
        let body = self.world.create_body(def)?;
        self.world.create_shape(body, shape)?;
        Ok(body)
    }

    fn hero(&self) -> Character<'_> {
        self.world.character(self.id).unwrap()
    }

    fn steer(&mut self) -> CharacterMut<'_> {
        self.world.character_mut(self.id).unwrap()
    }

    fn run(&mut self, steps: usize) -> Result<()> {
        self.watch(steps, |_| {})
    }

    /// Shows the character to `check` after each step.
    fn watch(&mut self, steps: usize, mut check: impl FnMut(Character<'_>)) -> Result<()> {
        (0..steps).try_for_each(|_| self.world.step(DT, 4).map(|()| check(self.hero())))
    }

    /// Takes some steps, and returns all their events.
    fn events(&mut self, steps: usize) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        (0..steps).try_for_each(|_| self.world.step(DT, 4).map(|()| events.extend(self.world.events())))?;
        Ok(events)
    }

    fn walk(&mut self, speed: f32, steps: usize) -> Result<()> {
        self.steer().walk(speed)?;
        self.run(steps)
    }

    fn walk_on_the_ground(&mut self, speed: f32, steps: usize) -> Result<()> {
        self.steer().walk(speed)?;
        self.watch(steps, |hero| assert!(hero.ground().is_some(), "in the air at {:?}", hero.position()))
    }

    #[track_caller]
    fn assert_at(&self, [x, y]: [f64; 2], tolerance: f64) {
        let at = self.hero().position();
        assert!((at.x - x).abs() <= tolerance && (at.y - y).abs() <= tolerance, "{at:?} is not ({x}, {y})");
    }
}

fn block([left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> Result<Geometry> {
    Geometry::rectangle(0.5 * (right - left), 0.5 * (top - bottom))?
        .translated([0.5 * (left + right), 0.5 * (bottom + top)])
}

#[track_caller]
fn assert_near(value: impl Into<f64>, expected: f64, tolerance: f64) {
    let value = value.into();
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}
