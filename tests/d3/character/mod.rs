//! Characters and the pieces of a mover.

mod bodies;
mod contacts;
mod planes;
mod rough;
mod rules;
mod walking;

use talux::d3::*;

use crate::rig::*;

/// A world and one character in it.
struct Level {
    world: World,
    id: CharacterId,
}

/// How the static shapes of a level are made.
#[derive(Clone, Copy, Debug)]
enum Made {
    OfSolids,
    AsOneMesh,
}

const BOTH_WAYS: [Made; 2] = [Made::OfSolids, Made::AsOneMesh];

impl Level {
    fn new(def: CharacterDef) -> Self {
        let mut world = World::new();
        let id = world.create_character(def).unwrap();
        Self { world, id }
    }

    fn empty() -> Self {
        Self::new(CharacterDef::new(Position::ORIGIN))
    }

    /// A default character at the origin, on a wide floor.
    fn flat() -> Self {
        Self::with(Made::OfSolids, [])
    }

    /// The same, with these hulls.
    fn with(made: Made, hulls: impl IntoIterator<Item = Geometry>) -> Self {
        let (mut level, hulls) =
            (Self::empty(), [block([-200.0, -1.0, -200.0], [200.0, 0.0, 200.0])].into_iter().chain(hulls));
        match made {
            Made::OfSolids => hulls.for_each(|hull| _ = level.fixed(hull)),
            Made::AsOneMesh => _ = level.fixed(mesh_of(hulls)),
        }
        level
    }

    fn fixed(&mut self, shape: impl Into<ShapeDef>) -> ShapeId {
        self.world.create_shape(self.world.ground(), shape).unwrap()
    }

    fn hero(&self) -> Character<'_> {
        self.world.character(self.id).unwrap()
    }

    fn steer(&mut self) -> CharacterMut<'_> {
        self.world.character_mut(self.id).unwrap()
    }

    fn at(&self) -> Vec3 {
        self.hero().position() - Position::ORIGIN
    }

    fn teleport(&mut self, to: [f64; 3]) {
        self.world.body_mut(self.hero().body()).unwrap().set_position(to).unwrap();
    }

    /// Shows the level to `check` after each step.
    fn watch(&mut self, steps: u32, mut check: impl FnMut(&Self)) {
        for _ in 0..steps {
            run(&mut self.world, 1);
            check(self);
        }
    }

    /// Takes some steps, and returns all their events.
    fn run(&mut self, steps: u32) -> Vec<Event> {
        let mut events = Vec::new();
        self.watch(steps, |level| events.extend(level.world.events()));
        events
    }

    fn walk(&mut self, velocity: impl Into<Vec3>, steps: u32) -> Vec<Event> {
        self.steer().walk(velocity).unwrap();
        self.run(steps)
    }

    #[track_caller]
    fn walk_on_the_ground(&mut self, velocity: impl Into<Vec3>, steps: u32) {
        self.steer().walk(velocity).unwrap();
        for _ in 0..steps {
            run(&mut self.world, 1);
            assert!(self.hero().ground().is_some(), "in the air at {:?}", self.at());
        }
    }
}

/// An outline in x and y, drawn out along z.
fn prism(outline: &[[f32; 2]], depth: [f32; 2]) -> Geometry {
    Geometry::hull(outline.iter().flat_map(|&[x, y]| depth.map(|z| [x, y, z]))).unwrap()
}

fn block([left, bottom, back]: [f32; 3], [right, top, front]: [f32; 3]) -> Geometry {
    prism(&[[left, bottom], [right, bottom], [right, top], [left, top]], [back, front])
}

/// It rises from `x` = 2.
fn ramp(degrees: f32) -> Geometry {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    prism(&[[2.0, 0.0], [2.0 + 40.0 * cos, 0.0], [2.0 + 40.0 * cos, 40.0 * sin]], [-30.0, 30.0])
}

fn mesh_of(hulls: impl IntoIterator<Item = Geometry>) -> Geometry {
    let mut corners = Vec::new();
    for hull in hulls {
        corners.extend(hull.triangles().flatten().map(|corner| hull.center() + hull.rotation() * corner));
    }
    let triangles = (0..corners.len() as u32 / 3).map(|index| [3 * index, 3 * index + 1, 3 * index + 2]);
    Geometry::mesh(corners, triangles).unwrap()
}
