//! Particles: weakly compressible smoothed-particle hydrodynamics, with shear strength and springs.
//!
//! Each lane holds one particle and sums over its own list of neighbours, so no pass scatters to another particle and
//! any worker can take any block. A substep is two passes: [`press`](crate::Isa::press) turns crowding into stress, and
//! [`propel`](crate::Isa::propel) turns stress into motion. Every force between two particles is equal and opposite.
//!
//! Gathers are the cost, so plain water gets by with one for each neighbour in each pass. For that, a position has to
//! fit two floats anywhere in the world: it is taken modulo a period that is much longer than any list reaches.
//!
//! The smoothing function is Wendland's C², `W = t⁴(5 − 4t)` with `t = 1 − r / support`, under which particles do not
//! pair up. Its gradient with respect to a particle's own position is `20 t³ / support²` times the offset to the other.

mod fabric;
mod force;
mod load;
mod search;
mod stress;
mod touch;
mod walls;

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use crate::d2::collide::Hull;
use crate::d2::math::Vec2;
use crate::lanes::{Floats, Ids, Lanes, Quad};
use crate::view::{View, ViewMut};
pub use load::Record;
pub use search::{Grid, cell};
pub use touch::{Carrier, Demand, Obstacle};
use walls::Footing;

/// How far particles feel each other, in spacings.
pub const SUPPORT: f32 = 2.0;
/// The most neighbours that a particle has: nearly three times as many as at rest.
pub const MAX_NEIGHBORS: usize = 32;
/// The springs of a particle of jelly: four along the lattice that it was made on, then four across.
pub const LINKS: usize = 8;
/// The period of positions is a power of two, and at least this many spacings.
pub const MIN_PERIOD: f32 = 64.0;

/// The sum of the smoothing function over a square lattice at rest: the particle itself, four at 1 and four at √2. It
/// is rounded up, so that such a lattice has no pressure.
const REST_SUM: f32 = 1.8635;

/// What only its own lanes read of sixteen particles. See [`Record`] for the fields that it has too.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Block {
    /// The part of each position that moves.
    pub fine: [Floats; 2],
    /// In m/s.
    pub velocity: [Floats; 2],
    squeeze: Floats,
    mass: Floats,
    /// What to start the sum of the smoothing function at. A list is padded with the particle itself, which adds one
    /// to that sum and nothing to any other.
    solitude: Floats,
    /// Pressure times area.
    pressure: Floats,
    /// See [`fabric`].
    relief: Floats,
    /// The part of each position that is a multiple of the period.
    pub coarse: [Floats; 2],
    grip: Floats,
    shear: [Floats; 2],
    strength: Floats,
    viscosity: Floats,
    tension: Floats,
    stiffness: Floats,
    /// Each particle's [`Record::row`].
    pub rows: Ids,
    /// Valid only if the block has obstacles.
    footing: Footing,
}

/// What a block has to look at until the next search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reach {
    /// How many of its slots hold a particle.
    pub len: u32,
    /// The length of its longest list of neighbours.
    pub neighbors: u32,
    /// Whether any of its particles has a spring.
    pub linked: bool,
    /// The range of its [`Obstacle`]s.
    pub obstacles: [u32; 2],
    /// Whether any of those is on a dynamic body.
    pub coupled: bool,
    /// The speed that its obstacles were found for. No particle moves faster, so none can pass through another shape.
    pub pace: f32,
}

/// The working columns, in the order of the cells. Quads are indexed by particle, and the rest by block.
#[derive(Clone, Copy)]
pub struct Particles<'a> {
    /// See [`Block`].
    pub blocks: ViewMut<'a, Block>,
    /// See [`Reach`].
    pub reach: ViewMut<'a, Reach>,
    /// Entry `k` holds each particle's `k`th neighbour.
    pub neighbors: ViewMut<'a, [Ids; MAX_NEIGHBORS]>,
    /// The other end of each spring, or the particle itself.
    pub links: ViewMut<'a, [Ids; LINKS]>,
    /// Position and velocity.
    pub motions: ViewMut<'a, Quad>,
    /// Position, pressure times area, and the relief of the fabric, packed.
    pub pushes: ViewMut<'a, Quad>,
    /// Mass, viscosity and tension. Used only if [`Params::general`].
    pub traits: ViewMut<'a, Quad>,
    /// Deviatoric stress times area. Used only if [`Params::sheared`].
    pub shears: ViewMut<'a, Quad>,
    /// The shapes near each block.
    pub obstacles: ViewMut<'a, Obstacle>,
    /// Their bodies.
    pub carriers: ViewMut<'a, Carrier>,
    /// Their outlines.
    pub hulls: View<'a, Hull>,
}

/// The constants of a substep. A "share" is the part of a relative velocity that one substep removes.
#[derive(Clone, Copy, Debug)]
pub struct Params {
    /// Its length in seconds.
    pub h: f32,
    /// The distance between particles at rest.
    pub spacing: f32,
    /// See [`MIN_PERIOD`].
    pub period: f32,
    /// In m/s².
    pub gravity: [f32; 2],
    /// The cap on speed.
    pub max_speed: f32,
    /// The square of the speed of sound.
    pub bulk_modulus: f32,
    /// The square of the speed of shear waves in powder.
    pub shear_modulus: f32,
    /// Pressure answers the compression that is expected this many seconds ahead, which damps sound.
    pub lookahead: f32,
    /// The compression that may appear in a substep without the particles having moved together.
    pub creep: f32,
    /// Pressure rises no further beyond this compression.
    pub max_squeeze: f32,
    /// The share for water.
    pub base_viscosity: f32,
    /// The share for the slowest motion, which makes ripples and sloshing come to an end.
    pub calming: f32,
    /// The most speed that this share takes from a pair.
    pub max_calming: f32,
    /// The share for a viscosity of 1, and the greatest.
    pub full_viscosity: f32,
    /// The share for each m/s at which two particles approach.
    pub shock_viscosity: f32,
    /// The speed that a tension of 1 adds in a substep, towards a neighbour.
    pub cohesion: f32,
    /// The stress along a surface with a tension of 1, over density.
    pub surface_stress: f32,
    /// Particles nearer than this push each other apart whatever their pressure.
    pub core: f32,
    /// The share with which they do.
    pub core_share: f32,
    /// The speed at which overlaps are undone.
    pub push_speed: f32,
    /// The speed that a spring of stiffness 1 adds in a substep, for each metre that it is stretched.
    pub spring: f32,
    /// The share for such a spring.
    pub spring_damping: f32,
    /// Whether masses differ, or any particle has viscosity, tension or strength.
    pub general: bool,
    /// Whether any particle has tension or strength.
    pub sheared: bool,
}

/// The multiple of `period`, a power of two, that is nearest to `value`.
#[inline(always)]
fn whole_periods<L: Lanes>(value: L, period: f32) -> L {
    // A float of this size has no bits left for less than a period.
    let shift = L::splat(12_582_912.0 * period);
    value + shift - shift
}

/// The shortest offset from one position to another, modulo `period`.
#[inline(always)]
fn offset<L: Lanes>(from: Vec2<L>, x: L, y: L, period: f32) -> Vec2<L> {
    let apart = Vec2 { x, y } - from;
    apart - Vec2::new(whole_periods(apart.x, period), whole_periods(apart.y, period))
}

#[inline(always)]
fn splat<L: Lanes>([x, y]: [f32; 2]) -> Vec2<L> {
    Vec2::new(L::splat(x), L::splat(y))
}

/// The xx and xy parts of twice the deviator of `vector ⊗ vector`: the vector at twice its angle, squared in length.
#[inline(always)]
fn doubled<L: Lanes>(vector: Vec2<L>) -> Vec2<L> {
    let product = vector.x * vector.y;
    Vec2::new(vector.x * vector.x - vector.y * vector.y, product + product)
}

impl Particles<'_> {
    /// A block, its reach and its lists of neighbours, for a pass that goes on to the blocks before `end`.
    ///
    /// # Safety
    /// Nothing else may touch the block while it is borrowed.
    #[inline(always)]
    #[allow(unsafe_code, clippy::mut_from_ref, reason = "the block is the caller's alone")]
    unsafe fn open(&self, index: usize, end: usize) -> (&mut Block, &Reach, &[Ids]) {
        self.prefetch(index + 1, end);
        // SAFETY: promised by the caller.
        let (block, reach) = (unsafe { self.blocks.get_mut(index as u32) }, self.reach.read().get(index as u32));
        (block, reach, &self.neighbors.read().get(index as u32)[..reach.neighbors as usize])
    }

    /// Starts to bring a block and its lists into the cache, if there is such a block before `end`. The CPU does not see
    /// this coming, since a pass uses only the front of each.
    #[inline(always)]
    fn prefetch(&self, index: usize, end: usize) {
        if index < end {
            let ids = &[index as u32];
            for row in 0..offset_of!(Block, coarse) / size_of::<Floats>() {
                self.blocks.read().prefetch(ids, row * size_of::<Floats>());
            }
            for list in 0..self.reach.read().get(index as u32).neighbors as usize {
                self.neighbors.read().prefetch(ids, list * size_of::<Ids>());
            }
        }
    }
}

impl Block {
    /// The positions that neighbours see. Each slot adds its own hair's breadth, so that particles on one point have a
    /// direction to part in.
    #[inline(always)]
    fn seen<L: Lanes>(&self, params: &Params, at: usize) -> Vec2<L> {
        const SCATTER: [Floats; 2] = [
            Floats([-7., 5., 1., -3., 7., -5., -1., 3., -6., 4., 0., -4., 6., -2., 2., 8.]),
            Floats([2., -6., 7., -1., 4., -7., -4., 1., 6., -2., 3., 8., 0., -5., -3., 5.]),
        ];
        Vec2::load(&self.fine, at) + Vec2::load(&SCATTER, at) * L::splat(8e-6 * params.spacing)
    }
}

impl Params {
    /// One where two particles coincide, falling to zero at the edge of the support.
    #[inline(always)]
    fn nearness<L: Lanes>(&self, distance: L) -> L {
        (L::one() - distance * L::splat(1.0 / (SUPPORT * self.spacing))).max(L::zero())
    }

    /// Times nearness cubed and an offset, this is the gradient of the compression.
    #[inline(always)]
    fn slope(&self) -> f32 {
        20.0 / (REST_SUM * SUPPORT * SUPPORT * self.spacing * self.spacing)
    }
}

/// The smoothing function at nearness `t`.
#[inline(always)]
fn smoothing<L: Lanes>(t: L) -> L {
    t * t * t * t * (L::splat(5.0) - L::splat(4.0) * t)
}
