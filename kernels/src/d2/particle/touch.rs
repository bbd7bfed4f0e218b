//! Particles against shapes: one shape at a time, against the sixteen particles of a block.
//!
//! The plane through the nearest point of a convex shape has all of the shape behind it. It is found afresh in each
//! substep, and no particle may cross it, so none passes through a wall however thin the wall or fast the particle.
//!
//! A dynamic body and the particles that lean on it collide as one inelastic whole, which is stable at any ratio of
//! masses. First each particle is stopped as if the body were immovable. Their [`Demand`]s add up to three equations
//! for the body's kick, and then each of them follows that kick.

#![allow(unsafe_code, reason = "a block borrows its own obstacles")]

use super::walls::{Footing, image};
use super::{Block, Params, Particles, Reach, splat};
use crate::d2::math::{Rotation, Vec2};
use crate::lanes::{Floats, Lanes, Mask, Quad, parts};

/// The least square of the sine of a wedge's angle. In a sharper one, a particle that is driven in gives way a little.
const SHARPEST_WEDGE: f32 = 0.03;
/// However it is squeezed, a particle's centre stays this many spacings clear of a static shape.
const CLEARANCE: f32 = 0.05;

/// A body as particles see it in one substep.
#[derive(Clone, Copy, Debug, Default)]
pub struct Carrier {
    /// Its centre of mass: a coarse x and y, and a fine x and y to add to them.
    pub place: Quad,
    /// The cosine and sine of its angle.
    pub rotation: [f32; 2],
    /// Along x, along y and counter-clockwise.
    pub velocity: [f32; 3],
    /// Added to that where it moves, but not where it pushes.
    pub slip: [f32; 3],
    /// How much of that velocity the particles have just given it.
    pub kick: [f32; 3],
    /// Whether particles can move it.
    pub dynamic: bool,
    /// Whether nothing can.
    pub fixed: bool,
}

/// A shape that is near a block.
#[derive(Clone, Copy, Debug, Default)]
pub struct Obstacle {
    /// The index of its body's [`Carrier`].
    pub carrier: u32,
    /// The index of its hull.
    pub hull: u32,
    /// How many vertices that has.
    pub vertices: u32,
    /// The origin of the hull, from the centre of mass and in the body's frame.
    pub center: [f32; 2],
    /// Its rounding.
    pub radius: f32,
    /// The square root of its coefficient of friction.
    pub grip: f32,
    /// The speed at which its surface runs clockwise.
    pub conveyor_speed: f32,
    /// It stops only particles whose direction from it, in the body's frame, is along this by more than `min_facing`.
    pub front: [f32; 2],
    /// Negative, with a zero `front`, for a shape that is solid from all sides.
    pub min_facing: f32,
    /// Out, if its body is dynamic: what the block asks of the body in this substep.
    pub demand: Demand,
    /// Out: how far each particle must follow the body's kick along the normal and along the surface. It is from 0 to
    /// 1, or more in a wedge.
    pub ties: [Floats; 2],
}

/// What particles that lean on a body ask of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demand {
    /// The linear and angular impulse that they would give it if it did not yield.
    pub impulse: [f32; 3],
    /// How much less that is for each unit of velocity by which it yields: xx, yy and θθ, then xy, yθ and θx.
    pub added_mass: [f32; 6],
}

/// How particles stand to an obstacle.
pub(super) struct Nearest<L: Lanes> {
    /// From the surface to the particle's centre.
    pub distance: L,
    pub normal: Vec2<L>,
    /// From the body's centre of mass to the particle's.
    arm: Vec2<L>,
    /// The velocity of the body there.
    pub velocity: Vec2<L>,
    pub solid: L::Mask,
}

impl<L: Lanes> Nearest<L> {
    /// The speed at which a particle would just reach the shape in this substep.
    #[inline(always)]
    fn closing(&self, params: &Params, block: &Block, at: usize) -> L {
        (self.distance - L::load(&block.footing.radius, at)) * L::splat(1.0 / params.h)
    }
}

/// The velocity of a body's point.
#[inline(always)]
fn at_arm<L: Lanes>([x, y, spin]: [f32; 3], arm: Vec2<L>) -> Vec2<L> {
    splat([x, y]) + arm.perp() * L::splat(spin)
}

impl Reach {
    #[inline(always)]
    pub(super) fn obstacles<'a>(&self, all: &Particles<'a>) -> &'a [Obstacle] {
        all.obstacles.read().slice(self.obstacles[0] as usize..self.obstacles[1] as usize)
    }

    /// # Safety
    /// The caller must have this block to itself, and hold no earlier borrow of its obstacles.
    #[inline(always)]
    pub(super) unsafe fn obstacles_mut<'a>(&self, all: &Particles<'a>) -> &'a mut [Obstacle] {
        // SAFETY: each block has a range of its own, and the caller promises the rest.
        unsafe { all.obstacles.slice_mut(self.obstacles[0] as usize..self.obstacles[1] as usize) }
    }
}

/// The lanes among the first `len` slots.
#[inline(always)]
fn live<L: Lanes>(len: u32, at: usize) -> L::Mask {
    const SLOTS: Floats = Floats([0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.]);
    L::load(&SLOTS, at).lt(L::splat(len as f32))
}

#[inline(always)]
pub(super) fn nearest<L: Lanes>(all: &Particles<'_>, obstacle: &Obstacle, block: &Block, at: usize) -> Nearest<L> {
    let (carrier, hull) = (all.carriers.read().get(obstacle.carrier), &all.hulls.get(obstacle.hull).0);
    let ([x, y, fine_x, fine_y], count) = (carrier.place, obstacle.vertices as usize);
    let arm = (Vec2::load(&block.coarse, at) - splat([x, y])) + (Vec2::load(&block.fine, at) - splat([fine_x, fine_y]));
    let rotation = Rotation { cos: L::splat(carrier.rotation[0]), sin: L::splat(carrier.rotation[1]) };
    let point = rotation.unrotate(arm) - splat(obstacle.center);

    // The nearest point is on the edge that the particle is farthest in front of. A circle has one edge of no length.
    let (mut height, mut beyond, mut face) = (L::splat(f32::MIN), L::zero(), Vec2::zero());
    for (index, &[x, y, normal_x, normal_y]) in hull[..count].iter().enumerate() {
        let [normal_x, normal_y] = if count == 1 { [0.0, 1.0] } else { [normal_x, normal_y] };
        let next = hull[if index + 1 < count { index + 1 } else { 0 }];
        let length = (next[1] - y) * normal_x - (next[0] - x) * normal_y;
        let (normal, from_vertex) = (splat::<L>([normal_x, normal_y]), point - splat([x, y]));
        let (above, along) = (from_vertex.dot(normal), from_vertex.dot(normal.perp()));
        let better = above.gt(height);
        height = L::select(better, above, height);
        beyond = L::select(better, along - along.clamp(L::zero(), L::splat(length)), beyond);
        face = Vec2::select(better, normal, face);
    }
    let (outward, distance) = (face * height + face.perp() * beyond).direction_or(face);
    let inside = height.lt(L::splat(if count > 2 { 0.0 } else { f32::MIN }));
    let normal = Vec2::select(inside, face, outward);
    Nearest {
        distance: L::select(inside, height, distance) - L::splat(obstacle.radius),
        normal: rotation.rotate(normal),
        arm,
        velocity: at_arm(carrier.velocity, arm),
        solid: normal.dot(splat(obstacle.front)).gt(L::splat(obstacle.min_facing)),
    }
}

/// The lanes in which `indices` holds `order`.
#[inline(always)]
fn names<L: Lanes>(indices: &Floats, order: usize, at: usize) -> L::Mask {
    let (index, order) = (L::load(indices, at), L::splat(order as f32));
    index.le(order) & order.le(index)
}

/// The speed that a shape adds along its normal to particles that `lack` some to stay clear, and the share of their
/// mass that the shape then feels.
///
/// In a wedge, the other side will take back a part of this push. Pushes in turn would let a particle creep in by that
/// part in each substep, so this one is solved together with the one to come.
#[inline(always)]
fn repel<L: Lanes>(block: &Block, order: usize, normal: Vec2<L>, lack: L, at: usize) -> (L, L) {
    let Footing { mirrors, cushions, wedged, brace, brace_speed, .. } = &block.footing;
    let second = L::load(&cushions[1], at).only(names::<L>(&mirrors[1], order, at));
    let alone = lack.max(L::select(names::<L>(&mirrors[0], order, at), L::load(&cushions[0], at), second));
    let (mut push, mut share, wedged) = (alone, L::one(), names::<L>(wedged, order, at));
    if wedged.any() {
        let brace = Vec2::<L>::load(brace, at);
        let (cos, other_lack) =
            (normal.dot(brace), L::load(brace_speed, at) - Vec2::load(&block.velocity, at).dot(brace));
        let leverage = -cos / (L::one() - cos * cos).max(L::splat(SHARPEST_WEDGE));
        let together = lack + (other_lack - cos * lack) * leverage;
        let both = wedged & together.gt(alone);
        (push, share) = (L::select(both, together, alone), L::select(both, L::one() - cos * leverage, share));
    }
    (push, share)
}

/// Changes the velocities so that no particle passes an obstacle that does not yield. There is no bounce. Returns the
/// change, and the [ties](Obstacle::ties).
#[inline(always)]
fn stop<L: Lanes>(
    params: &Params,
    obstacle: &Obstacle,
    order: usize,
    near: &Nearest<L>,
    block: &mut Block,
    at: usize,
) -> (Vec2<L>, Vec2<L>) {
    let (normal, tangent, velocity) = (near.normal, near.normal.perp(), Vec2::<L>::load(&block.velocity, at));
    let relative = velocity - near.velocity;
    let lack = -relative.dot(normal) - near.closing(params, block, at).max(L::zero());
    let (push, share) = repel(block, order, normal, lack, at);
    let push = push.only(near.solid);

    let (mirrors, (_, t)) = (&block.footing.mirrors, image(params, near.distance));
    let mirrored = names::<L>(&mirrors[0], order, at) | names::<L>(&mirrors[1], order, at);
    let sliding = relative.dot(tangent) + L::splat(obstacle.conveyor_speed);
    let wetting = (L::load(&block.viscosity, at) * t * L::splat(2.0 * params.full_viscosity)).only(mirrored);
    let friction = push * L::load(&block.grip, at) * L::splat(obstacle.grip);
    let hold = (friction / sliding.abs().max(L::splat(f32::MIN_POSITIVE)) + wetting).min(L::one());
    let change = normal * push - tangent * (sliding * hold);
    (velocity + change).store(&mut block.velocity, at);
    (change, Vec2::new(share.only(push.gt(L::zero())), hold))
}

/// Stops a block's particles at a shape of a dynamic body, and works out their [`Demand`].
#[inline(always)]
pub(super) fn lean<L: Lanes>(
    all: &Particles<'_>,
    params: &Params,
    obstacle: &mut Obstacle,
    order: usize,
    block: &mut Block,
    len: u32,
) {
    let (mut terms, mut any) = ([Floats::default(); 9], false);
    for at in parts::<L>() {
        let near = nearest::<L>(all, obstacle, block, at);
        let (change, ties) = stop(params, obstacle, order, &near, block, at);
        ties.store(&mut obstacle.ties, at);
        any |= (ties.x + ties.y).gt(L::zero()).any();

        let (mass, n) = (L::load(&block.mass, at).only(live::<L>(len, at)), near.normal);
        let (impulse, masses) = (change * -mass, ties * mass);
        // The body's speed along the normal and along the surface, for a unit of each of its velocities.
        let (x, y, angle) = (Vec2::new(n.x, -n.y), Vec2::new(n.y, n.x), Vec2::new(near.arm.cross(n), near.arm.dot(n)));
        let (by_x, by_y, by_angle) = (x.scale(masses), y.scale(masses), angle.scale(masses));
        let values = [
            impulse.x,
            impulse.y,
            near.arm.cross(impulse),
            by_x.dot(x),
            by_y.dot(y),
            by_angle.dot(angle),
            by_x.dot(y),
            by_y.dot(angle),
            by_angle.dot(x),
        ];
        for (row, value) in terms.iter_mut().zip(values) {
            value.store(row, at);
        }
    }
    obstacle.demand = Demand::default();
    if any {
        let Demand { impulse, added_mass } = &mut obstacle.demand;
        for (sum, row) in impulse.iter_mut().chain(added_mass).zip(&terms) {
            *sum = total(row);
        }
    }
}

/// The sum of sixteen floats, in an order that is the same on every back end.
#[inline(always)]
fn total(row: &Floats) -> f32 {
    let [a, b, c, d] = bytemuck::cast::<Floats, [wide::f32x4; 4]>(*row);
    let [a, b, c, d] = ((a + b) + (c + d)).to_array();
    (a + b) + (c + d)
}

/// Ends the collision with an obstacle: particles follow a dynamic body's kick, and stop at any other.
#[inline(always)]
pub(super) fn collide<L: Lanes>(
    all: &Particles<'_>,
    params: &Params,
    obstacle: &Obstacle,
    order: usize,
    block: &mut Block,
    drift: Vec2<L>,
    at: usize,
) -> Vec2<L> {
    let (near, carrier) = (nearest::<L>(all, obstacle, block, at), all.carriers.read().get(obstacle.carrier));
    let (normal, tangent) = (near.normal, near.normal.perp());
    let change = if carrier.dynamic {
        let (kick, ties) = (at_arm(carrier.kick, near.arm), Vec2::<L>::load(&obstacle.ties, at));
        let change = normal * (kick.dot(normal) * ties.x) + tangent * (kick.dot(tangent) * ties.y);
        (Vec2::load(&block.velocity, at) + change).store(&mut block.velocity, at);
        change
    } else {
        stop(params, obstacle, order, &near, block, at).0
    };
    // Undoing an overlap must leave no speed behind, so it changes only where the particle goes.
    let (drift, out) = (drift + change, (-near.closing(params, block, at)).min(L::splat(params.push_speed)));
    let pressed = (near.velocity + at_arm(carrier.slip, near.arm) - drift).dot(normal) + out;
    drift + normal * pressed.max(L::zero()).only(near.solid)
}

/// Shortens a drift so that it crosses no static shape, which a push from one shape towards another could make it do.
#[inline(always)]
pub(super) fn confine<L: Lanes>(
    all: &Particles<'_>,
    params: &Params,
    obstacles: &[Obstacle],
    block: &Block,
    mut drift: Vec2<L>,
    at: usize,
) -> Vec2<L> {
    for obstacle in obstacles {
        if all.carriers.read().get(obstacle.carrier).fixed {
            let near = nearest::<L>(all, obstacle, block, at);
            let room = (near.distance - L::splat(CLEARANCE * params.spacing)).max(L::zero());
            let approach = drift.dot(near.normal) * L::splat(-params.h);
            let crossing = approach.gt(room) & near.distance.gt(L::zero()) & near.solid;
            drift = drift * L::select(crossing, room / approach, L::one());
        }
    }
    drift
}
