//! How the shapes around a particle stand in for the fluid that is missing behind them.
//!
//! A particle feels its own mirror image in the nearest shape, and in the nearest of those that face another way.
//! Without that, particles would pack tightly along walls, and a body would displace too little. Shapes that face the
//! same way count once, so the seams of a tiled floor are not felt.
//!
//! Under pressure it is the image that holds a particle off, and softly. Hard walls would stack the particles in layers
//! that bear a load as a solid does, and a sinking body would come to rest on those.

use super::stress::Surroundings;
use super::touch::nearest;
use super::{Block, Params, Particles, Reach, doubled, smoothing};
use crate::d2::math::Vec2;
use crate::lanes::{Floats, Lanes};

/// A lone particle's centre rests this many spacings from a shape.
const RADIUS: f32 = 0.5;
/// Pressure can drive it in to this many.
const PRESSED_RADIUS: f32 = 0.4;
/// Its radius goes from the one to the other over this much compression, and gets there as pressure begins.
const PRESSING: f32 = 0.1;
/// The mirror is this many spacings in front of the shape, so that one image weighs as much as a row at rest would.
const STANDOFF: f32 = 0.0375;
/// An overlap brings an image no nearer than this many spacings.
const NEAREST_IMAGE: f32 = 0.6;
/// Two shapes face different ways if the cosine between their normals is below this.
const ASKEW: f32 = 0.5;

/// What the first pass of a substep tells the second about the shapes around the particles of a block.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Footing {
    /// How near each centre may come to a shape.
    pub radius: Floats,
    /// Among the block's obstacles, the indices of the two that mirror each particle, or −1.
    pub mirrors: [Floats; 2],
    /// The speed that pressure against each of those adds in the substep.
    pub cushions: [Floats; 2],
    /// If those two form a wedge, and particles cannot move the later one: the index of the earlier one. Otherwise −1.
    pub wedged: Floats,
    /// The normal of that later one.
    pub brace: [Floats; 2],
    /// The least velocity along that normal at which the particle stays clear.
    pub brace_speed: Floats,
}

/// A shape as each particle sees it.
#[derive(Clone, Copy)]
struct Wall<L> {
    order: L,
    distance: L,
    normal: Vec2<L>,
    /// Its own velocity along the normal.
    speed: L,
}

impl<L: Lanes> Wall<L> {
    /// One that is too far away to be felt, and faces no way.
    #[inline(always)]
    fn none(params: &Params) -> Self {
        let distance = L::splat((1.0 + STANDOFF) * params.spacing);
        Self { order: -L::one(), distance, normal: Vec2::zero(), speed: L::zero() }
    }

    #[inline(always)]
    fn select(mask: L::Mask, a: Self, b: Self) -> Self {
        Self {
            order: L::select(mask, a.order, b.order),
            distance: L::select(mask, a.distance, b.distance),
            normal: Vec2::select(mask, a.normal, b.normal),
            speed: L::select(mask, a.speed, b.speed),
        }
    }

    #[inline(always)]
    fn is_askew_to(&self, other: &Self) -> L::Mask {
        self.normal.dot(other.normal).lt(L::splat(ASKEW))
    }
}

/// The distance to a particle's mirror image in a shape, and its nearness.
#[inline(always)]
pub(super) fn image<L: Lanes>(params: &Params, distance: L) -> (L, L) {
    let apart = (distance - L::splat(STANDOFF * params.spacing)) * L::splat(2.0);
    let apart = apart.max(L::splat(NEAREST_IMAGE * params.spacing));
    (apart, params.nearness(apart))
}

/// The two shapes that mirror each particle.
pub(super) struct Walls<L> {
    pair: [Wall<L>; 2],
    /// How many of the block's obstacles are on dynamic bodies. Those come first.
    yielding: f32,
}

impl<L: Lanes> Walls<L> {
    #[inline(always)]
    pub fn find(all: &Particles<'_>, params: &Params, reach: &Reach, block: &Block, at: usize) -> Self {
        let none = Wall::<L>::none(params);
        let (mut first, mut second, mut yielding) = (none, none, 0.0);
        for (order, obstacle) in reach.obstacles(all).iter().enumerate() {
            let near = nearest::<L>(all, obstacle, block, at);
            let (distance, normal) = (L::select(near.solid, near.distance, none.distance), near.normal);
            let wall = Wall { order: L::splat(order as f32), distance, normal, speed: near.velocity.dot(normal) };
            let nearer = wall.distance.lt(first.distance);
            let other = Wall::select(nearer, first, wall);
            second = Wall::select(wall.is_askew_to(&first) & other.distance.lt(second.distance), other, second);
            first = Wall::select(nearer, wall, first);
            yielding += f32::from(all.carriers.read().get(obstacle.carrier).dynamic);
        }
        Self { pair: [first, Wall::select(second.is_askew_to(&first), second, none)], yielding }
    }

    /// Adds the images to the sums over each particle's neighbours.
    #[inline(always)]
    pub fn reflect(&self, params: &Params, velocity: Vec2<L>, around: &mut Surroundings<L>) {
        for wall in &self.pair {
            let (apart, t) = image(params, wall.distance);
            let (gradient, parting) = (apart * (t * t * t), velocity.dot(wall.normal) - wall.speed);
            around.crowding = around.crowding + smoothing(t);
            around.spreading = around.spreading + (parting + parting) * gradient;
            around.inward = around.inward - wall.normal * gradient;
            let lever = wall.distance.max(L::zero()) * L::splat(2.0);
            around.fabric = around.fabric + doubled(wall.normal) * (lever * gradient);
        }
    }

    /// Writes the block's [`Footing`], from a pressure and a deviatoric stress, both times area.
    #[inline(always)]
    pub fn bear(&self, params: &Params, block: &mut Block, compression: L, (push, shear): (L, Vec2<L>), at: usize) {
        let (gain, footing) =
            (L::splat(2.0 * params.slope() * params.h) / L::load(&block.mass, at), &mut block.footing);
        for (index, wall) in self.pair.iter().enumerate() {
            let ((apart, t), load) = (image(params, wall.distance), push - shear.dot(doubled(wall.normal)));
            wall.order.store(&mut footing.mirrors[index], at);
            (load.max(L::zero()) * gain * apart * (t * t * t)).store(&mut footing.cushions[index], at);
        }
        let loose = (compression * L::splat(-1.0 / PRESSING)).clamp(L::zero(), L::one());
        let radius = (L::splat(PRESSED_RADIUS) + loose * L::splat(RADIUS - PRESSED_RADIUS)) * L::splat(params.spacing);
        radius.store(&mut footing.radius, at);

        let [first, second] = self.pair;
        let later = Wall::select(first.order.gt(second.order), first, second);
        let wedge = first.normal.dot(second.normal).lt(L::zero()) & L::splat(self.yielding).le(later.order);
        L::select(wedge, first.order.min(second.order), -L::one()).store(&mut footing.wedged, at);
        later.normal.store(&mut footing.brace, at);
        let closing = (later.distance - radius).max(L::zero()) * L::splat(1.0 / params.h);
        (later.speed - closing).store(&mut footing.brace_speed, at);
    }
}
