//! Particles against shapes: one shape at a time, against the sixteen particles of a block.
//!
//! The plane through the nearest point of a convex shape has all of the shape behind it. It is found afresh in each
//! substep, and no particle may cross it, so none passes through a wall however thin the wall or fast the particle.
//!
//! A wall also stands in for the fluid that is missing behind it: a particle feels its own mirror image in the nearest
//! shape. Without that, particles would pack tightly along walls, and a body would displace too little.

use super::stress::Surroundings;
use super::{Block, Params, Particles, Reach, smoothing, splat};
use crate::lanes::{Lanes, Mask, Quad, Row};
use crate::math::{Rotation, Vec2};

/// A particle's centre rests this many spacings from a shape.
const RADIUS: f32 = 0.5;
/// How many particles a mirror image counts as: itself, and the weight of its two neighbours along the wall.
const IMAGE: f32 = 1.3;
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
    /// The change of each velocity for a unit impulse.
    pub mobility: [f32; 3],
    /// How many particles are about to push it. Each sees that share of its mass, so together they cannot overshoot.
    pub crowd: u32,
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
    /// Out: the block's part of [`Carrier::crowd`].
    pub crowd: u32,
    /// Out: the linear and angular impulse that the block gave the body in the last substep.
    pub impulse: [f32; 3],
}

/// How particles stand to an obstacle.
struct Nearest<L: Lanes> {
    /// From the surface to the particle's centre.
    distance: L,
    normal: Vec2<L>,
    /// From the body's centre of mass to the particle's.
    arm: Vec2<L>,
    /// The velocity of the body there.
    velocity: Vec2<L>,
    /// Its slip there.
    slip: Vec2<L>,
    solid: L::Mask,
}

impl Reach {
    #[inline(always)]
    pub(super) fn obstacles<'a>(&self, all: &Particles<'a>) -> &'a mut [Obstacle] {
        all.obstacles.slice_mut(self.obstacles[0] as usize..self.obstacles[1] as usize)
    }
}

/// The lanes among the first `len` slots.
#[inline(always)]
fn live<L: Lanes>(len: u32, at: usize) -> L::Mask {
    const SLOTS: Row = Row([0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.]);
    L::load(&SLOTS, at).lt(L::splat(len as f32))
}

#[inline(always)]
fn nearest<L: Lanes>(all: &Particles<'_>, obstacle: &Obstacle, block: &Block, at: usize) -> Nearest<L> {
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
    let ([velocity_x, velocity_y, spin], [slip_x, slip_y, turn]) = (carrier.velocity, carrier.slip);
    Nearest {
        distance: L::select(inside, height, distance) - L::splat(obstacle.radius),
        normal: rotation.rotate(normal),
        arm,
        velocity: splat([velocity_x, velocity_y]) + arm.perp() * L::splat(spin),
        slip: splat([slip_x, slip_y]) + arm.perp() * L::splat(turn),
        solid: normal.dot(splat(obstacle.front)).gt(L::splat(obstacle.min_facing)),
    }
}

/// The distance to a particle's mirror image in a shape, and its nearness. An overlap brings it no nearer.
#[inline(always)]
fn image<L: Lanes>(params: &Params, distance: L) -> (L, L) {
    let apart = distance.max(L::splat(RADIUS * params.spacing)) * L::splat(2.0);
    (apart, params.nearness(apart))
}

/// Adds each particle's mirror image to its surroundings, and counts those that may push each body in this substep.
#[inline(always)]
pub(super) fn survey<L: Lanes>(
    all: &Particles<'_>,
    params: &Params,
    reach: &Reach,
    block: &mut Block,
    around: &mut Surroundings<L>,
    at: usize,
) {
    let (mut distance, mut parting, mut wall) = (L::splat(params.spacing), L::zero(), -L::one());
    for (order, obstacle) in reach.obstacles(all).iter_mut().enumerate() {
        let near = nearest::<L>(all, obstacle, block, at);
        let leaving = (Vec2::load(&block.velocity, at) - near.velocity).dot(near.normal);
        let nearer = near.distance.lt(distance) & near.solid;
        distance = L::select(nearer, near.distance, distance);
        parting = L::select(nearer, leaving, parting);
        wall = L::select(nearer, L::splat(order as f32), wall);

        let ahead = near.distance + leaving.min(L::zero()) * L::splat(params.h);
        let pushing = ahead.lt(L::splat(params.spacing)) & near.solid & live::<L>(reach.len, at);
        obstacle.crowd = if at == 0 { 0 } else { obstacle.crowd } + pushing.bits().count_ones();
    }
    wall.store(&mut block.wall, at);
    let (apart, t) = image(params, distance);
    around.crowding = around.crowding + smoothing(t) * L::splat(IMAGE);
    around.spreading = around.spreading + parting * apart * (t * t * t) * L::splat(2.0 * IMAGE);
}

/// The impulses of a block's particles on one body.
#[derive(Default)]
pub(super) struct Reactions {
    /// The obstacle's index among the block's.
    pub order: usize,
    /// How many particles the block has.
    pub len: u32,
    pub rows: [Row; 3],
    pub any: bool,
}

impl Reactions {
    /// Adds them slot by slot, which is the same order on every back end.
    #[inline(always)]
    pub fn total(&self) -> [f32; 3] {
        if self.any { self.rows.map(|row| row.iter().fold(0.0, |sum, part| sum + part)) } else { [0.0; 3] }
    }
}

/// The change in relative velocity along `direction` for a unit impulse, as far as the body's share causes it.
#[inline(always)]
fn compliance<L: Lanes>(carrier: &Carrier, arm: Vec2<L>, direction: Vec2<L>) -> L {
    let ([along_x, along_y, turning], lever) = (carrier.mobility, arm.cross(direction));
    let whole = direction.scale(direction).dot(splat([along_x, along_y])) + lever * lever * L::splat(turning);
    whole * L::splat(carrier.crowd.max(1) as f32)
}

/// Stops particles at an obstacle, without a bounce.
#[inline(always)]
pub(super) fn collide<L: Lanes>(
    all: &Particles<'_>,
    params: &Params,
    obstacle: &Obstacle,
    block: &mut Block,
    drifts: &mut [Row; 2],
    reactions: &mut Reactions,
    at: usize,
) {
    let (near, carrier) = (nearest::<L>(all, obstacle, block, at), all.carriers.read().get(obstacle.carrier));
    let solid = near.solid & live::<L>(reactions.len, at);
    let (normal, tangent) = (near.normal, near.normal.perp());
    let closing = (near.distance - L::splat(RADIUS * params.spacing)) * L::splat(1.0 / params.h);
    let (velocity, inverse_mass) = (Vec2::<L>::load(&block.velocity, at), L::one() / L::load(&block.mass, at));
    let relative = velocity - near.velocity;

    let yielding = compliance(carrier, near.arm, normal);

    let (wall, order) = (L::load(&block.wall, at), L::splat(reactions.order as f32));
    let (mirrored, (apart, t)) = (wall.le(order) & order.le(wall), image(params, near.distance));
    let pressure =
        L::load(&block.pressure, at) * apart * (t * t * t) * L::splat(2.0 * IMAGE * params.slope() * params.h);
    // At full strength it would be too stiff for a body whose share is lighter than the particle.
    let pressure = (pressure * (inverse_mass / yielding.max(inverse_mass))).only(mirrored);
    let stop = (-relative.dot(normal) - closing.max(L::zero())) / (inverse_mass + yielding);
    let push = stop.max(pressure).only(solid);

    let sliding = relative.dot(tangent) + L::splat(obstacle.conveyor_speed);
    let sticking = -sliding / (inverse_mass + compliance(carrier, near.arm, tangent));
    let wetting = (L::load(&block.viscosity, at) * t * L::splat(2.0 * params.full_viscosity)).only(mirrored & solid);
    let limit = push * L::load(&block.grip, at) * L::splat(obstacle.grip) + sticking.abs() * wetting;
    let impulse = normal * push + tangent * sticking.clamp(-limit, limit);
    (velocity + impulse * inverse_mass).store(&mut block.velocity, at);
    if carrier.dynamic {
        (-impulse.x).store(&mut reactions.rows[0], at);
        (-impulse.y).store(&mut reactions.rows[1], at);
        impulse.cross(near.arm).store(&mut reactions.rows[2], at);
        reactions.any |= (push + limit).gt(L::zero()).any();
    }

    // A light body takes several substeps to stop a particle, and must not let it in meanwhile. Nor may undoing an
    // overlap leave any speed behind. So both change only where the particle goes.
    let drift = Vec2::load(drifts, at) + impulse * inverse_mass;
    let pressed =
        (near.velocity + near.slip).dot(normal) + (-closing).min(L::splat(params.push_speed)) - drift.dot(normal);
    (drift + normal * pressed.max(L::zero()).only(solid)).store(drifts, at);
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
