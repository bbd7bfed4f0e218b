//! Finds the shapes that each block of particles could meet before the next search.

use talux_kernels::BLOCK;
use talux_kernels::d2::particle::{Block, Obstacle, Reach};

use super::carriers::Carriers;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::broad::cast::Among;
use crate::d2::def::Sides;
use crate::d2::geometry::Aabb;
use crate::d2::math::{Position, Vec2, max, min};
use crate::d2::store::Store;
use crate::d2::store::particles::pools::is_near_particles;
use crate::d2::store::shapes::flags::DYNAMIC;
use crate::schedule::shared::{SharedList, Writer};

/// A block whose particles lie more spacings apart than this, as spray does, is looked at in parts.
const MAX_SPAN: f32 = 32.0;
/// A one-way shape stops the particles that are within 60° of its direction.
const ONE_WAY_FACING: f32 = 0.5;
/// A key is a block's index, two bits, and a shape's slot, which has 31. The bits put the shapes of dynamic bodies first
/// and static shapes last, so that what cannot yield has the last word.
const BLOCK_SHIFT: u32 = 33;
const KINEMATIC: u64 = 1 << 31;
const STATIC: u64 = 1 << 32;

/// Looks for the shapes near blocks.
pub(super) struct Scout<'a> {
    pub store: &'a Store,
    pub carriers: &'a Carriers,
    /// The seconds until the next search.
    pub duration: f32,
    /// The speed that any particle could gain in that time.
    pub gain: f32,
    /// See [`Carriers::longest_sweep`].
    pub longest_sweep: f32,
}

impl Scout<'_> {
    /// Lists the shapes near a block, and returns the speed up to which the list is complete.
    pub fn visit(&self, index: usize, block: &Block, len: usize, out: &mut Writer<'_, u64>) -> f32 {
        let [x, y] = &block.velocity;
        let fastest = x.iter().zip(y.iter()).fold(0.0, |most, (x, y)| max(most, x * x + y * y)).sqrt();
        let (spacing, base) = (self.store.particles.settings.spacing, (index as u64) << BLOCK_SHIFT);
        let mut parts = [Aabb::default(); BLOCK];
        let count = enclose(block, len, MAX_SPAN * spacing, &mut parts);

        let (mut pace, mut shove) = (min(fastest, self.store.settings.max_speed) + self.gain, 0.0);
        for &part in &parts[..count] {
            let reach = spacing + pace * self.duration;
            let among = Among { fixed: false, moving: true };
            self.store.broad.within(among, part.inflated(reach + self.longest_sweep), |shape| {
                let (sweep, speed) = self.carriers.sweep(self.store, self.store.shapes.body(shape), self.duration);
                if is_near_particles(
                    &self.store.space(),
                    self.store.particles.settings.filter,
                    shape,
                    part,
                    reach + min(sweep, self.longest_sweep),
                ) {
                    shove = max(shove, speed);
                    let rank = if self.store.shapes.has(shape, DYNAMIC) { 0 } else { KINEMATIC };
                    out.push(base | rank | u64::from(shape));
                }
            });
        }
        pace = max(pace, min(shove, self.store.settings.max_speed) + self.gain);
        for &part in &parts[..count] {
            let reach = spacing + pace * self.duration;
            self.store.broad.within(Among { fixed: true, moving: false }, part.inflated(reach), |shape| {
                if is_near_particles(&self.store.space(), self.store.particles.settings.filter, shape, part, reach) {
                    out.push(base | STATIC | u64::from(shape));
                }
            });
        }
        pace
    }
}

/// Writes boxes no larger than `span` that hold a block's particles, and returns how many there are.
fn enclose(block: &Block, len: usize, span: f32, parts: &mut [Aabb; BLOCK]) -> usize {
    let point = |slot: usize| -> Position {
        [0, 1].map(|axis| f64::from(block.coarse[axis][slot]) + f64::from(block.fine[axis][slot])).into()
    };
    // The usual case, in which one box does, needs no 64-bit arithmetic. Unused slots repeat the last particle.
    let [(left, right), (bottom, top)] = [0, 1].map(|axis| {
        let (coarse, fine) = (&block.coarse[axis], &block.fine[axis]);
        let offsets = coarse.iter().zip(fine.iter()).map(|(one, other)| (one - coarse[0]) + (other - fine[0]));
        offsets.fold((0.0, 0.0), |(low, high), offset| (min(low, offset), max(high, offset)))
    });
    if max(right - left, top - bottom) <= span {
        parts[0] = Aabb::new(point(0) + Vec2::new(left, bottom), point(0) + Vec2::new(right, top));
        return 1;
    }
    let mut count = 1;
    parts[0] = Aabb::new(point(0), point(0));
    for point in (1..len).map(point).map(|point| Aabb::new(point, point)) {
        let grown = parts[count - 1].union(point);
        let size = grown.max - grown.min;
        let apart = max(size.x, size.y) > span;
        count += usize::from(apart);
        parts[count - 1] = if apart { point } else { grown };
    }
    count
}

pub(super) struct Obstacles {
    /// A block's index and a shape's slot, for each shape that is near a block.
    pub found: SharedList<u64>,
    pub all: Buffer<Obstacle>,
    /// The indices of those on dynamic bodies.
    pub dynamic: Buffer<u32>,
    /// The blocks that have any of those.
    pub coupled: Buffer<u32>,
}

impl Obstacles {
    pub fn new(memory: &Memory) -> Self {
        Self {
            found: SharedList::new(memory),
            all: Buffer::new(memory),
            dynamic: Buffer::new(memory),
            coupled: Buffer::new(memory),
        }
    }

    /// Turns what was found into obstacles, in the order of their blocks and slots.
    pub fn list(&mut self, store: &Store, carriers: &mut Carriers, reach: &mut [Reach]) -> Result<()> {
        let found = self.found.items_mut();
        self.all.clear();
        self.all.reserve_amply(found.len())?;
        self.dynamic.clear();
        self.dynamic.reserve_amply(found.len())?;
        self.coupled.clear();
        self.coupled.reserve_amply(found.len())?;
        found.sort_unstable();
        for keys in found.chunk_by(|a, b| a >> BLOCK_SHIFT == b >> BLOCK_SHIFT) {
            let (block, first, first_dynamic) =
                ((keys[0] >> BLOCK_SHIFT) as u32, self.all.len() as u32, self.dynamic.len());
            for shape in keys.chunk_by(|a, b| a == b).map(|repeats| (repeats[0] % KINEMATIC) as u32) {
                let carrier = carriers.acquire(store, store.shapes.body(shape))?;
                if carriers.carriers[carrier as usize].dynamic {
                    self.dynamic.push(self.all.len() as u32);
                }
                self.all.push(obstacle(store, shape, carrier));
            }
            let reach = &mut reach[block as usize];
            (reach.obstacles, reach.coupled) = ([first, self.all.len() as u32], self.dynamic.len() > first_dynamic);
            if reach.coupled {
                self.coupled.push(block);
            }
        }
        Ok(())
    }
}

fn obstacle(store: &Store, shape: u32, carrier: u32) -> Obstacle {
    let (core, info) = (&store.shapes.cores[shape as usize], &store.shapes.info[shape as usize]);
    let (geometry, material) = (store.shapes.geometry(shape), &info.material);
    let (front, min_facing) = match info.sides {
        Sides::All => (Vec2::ZERO, -1.0),
        Sides::OneWay(direction) => (direction, ONE_WAY_FACING),
        Sides::Link { .. } => (geometry.normals()[0], 0.0),
    };
    Obstacle {
        carrier,
        hull: core.hull,
        vertices: geometry.vertices().len() as u32,
        center: (Vec2::from(core.center) - store.bodies.local_center(core.body)).into(),
        radius: core.radius,
        grip: material.friction.sqrt(),
        conveyor_speed: material.conveyor_speed,
        front: front.into(),
        min_facing,
        ..Obstacle::default()
    }
}
