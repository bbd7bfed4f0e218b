//! Worlds that make a careless engine quadratic, or make it pay for what stands still.

use talux::{BodyDef, BodyId, Geometry, World};

fn add(world: &mut World, body: BodyDef, geometry: Geometry) -> BodyId {
    let id = world.create_body(body).unwrap();
    world.create_shape(id, geometry).unwrap();
    id
}

fn with_floor(half_width: f32) -> World {
    let mut world = World::builder().sleep(false).build().unwrap();
    add(&mut world, BodyDef::fixed().position([0.0, -0.5]), Geometry::rectangle(half_width, 0.5).unwrap());
    world
}

/// Circles on one point.
pub fn coincident(circles: usize) -> World {
    let mut world = World::new();
    for _ in 0..circles {
        add(&mut world, BodyDef::dynamic(), Geometry::circle(0.5).unwrap());
    }
    world
}

/// One body that is a row of overlapping circles on a floor.
pub fn many_parts(parts: usize) -> (World, BodyId) {
    let mut world = with_floor(0.2 * parts as f32);
    let body = world.create_body(BodyDef::dynamic()).unwrap();
    for part in 0..parts {
        let circle = Geometry::circle(0.1).unwrap().translated([0.15 * part as f32, 0.1]).unwrap();
        world.create_shape(body, circle).unwrap();
    }
    (world, body)
}

/// One body whose circles all lie on one point, and which spins, so that each step searches for pairs.
pub fn coincident_parts(parts: usize) -> World {
    let mut world = World::builder().gravity([0.0, 0.0]).build().unwrap();
    let body = world.create_body(BodyDef::dynamic().angular_velocity(10.0)).unwrap();
    for _ in 0..parts {
        world.create_shape(body, Geometry::circle(0.5).unwrap()).unwrap();
    }
    world
}

/// One dynamic plank under a row of balls.
pub fn plank(riders: usize) -> (World, BodyId) {
    let half = 0.125 * riders as f32;
    let mut world = with_floor(2.0 * half);
    let plank = add(&mut world, BodyDef::dynamic().position([0.0, 0.25]), Geometry::rectangle(half, 0.25).unwrap());
    for rider in 0..riders {
        let x = 0.25 * (rider as f64 + 0.5) - f64::from(half);
        add(&mut world, BodyDef::dynamic().position([x, 0.6]), Geometry::circle(0.1).unwrap());
    }
    (world, plank)
}

/// A square of static tiles, made row by row from the bottom, with one ball on top.
pub struct TileMap {
    pub world: World,
    tiles: Vec<BodyId>,
    next: usize,
}

impl TileMap {
    pub fn new(side: usize) -> Self {
        let mut world = World::builder().sleep(false).build().unwrap();
        let tiles =
            (0..side * side).map(|index| Self::tile(&mut world, [index % side, index / side].map(|n| n as f64)));
        let tiles = tiles.collect();
        add(&mut world, BodyDef::dynamic().position([1.0, side as f64 - 0.25]), Geometry::circle(0.25).unwrap());
        Self { world, tiles, next: 0 }
    }

    fn tile(world: &mut World, place: impl Into<talux::Position>) -> BodyId {
        add(world, BodyDef::fixed().position(place), Geometry::rectangle(0.5, 0.5).unwrap())
    }

    /// Destroys the next `count` tiles and makes them again.
    pub fn replace(&mut self, count: usize) {
        for _ in 0..count {
            let tile = &mut self.tiles[self.next];
            let place = self.world.body(*tile).unwrap().position();
            self.world.destroy_body(*tile).unwrap();
            *tile = Self::tile(&mut self.world, place);
            self.next = (self.next + 1) % self.tiles.len();
        }
    }
}
