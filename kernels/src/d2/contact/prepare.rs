//! Turns contacts into solver blocks, and warm-starts the first substep.

use super::pipeline::pipeline;
use super::{
    Batch, Block, Extras, Impacts, Marks, Pair, Params, Sharing, gather_pair, load_pair, prefetch_ahead, relative,
    store_pair,
};
use crate::d2::body::{Bodies, Frames};
use crate::d2::manifold::{Contact, FORCES, HEADER, Manifold, PLANE, POINTS, SURFACE, Surface, find_rows};
use crate::d2::math::{Rotation, Vec2};
use crate::dispatch::kernel;
use crate::lanes::{BodyRows, Held, Lanes, Mask};
use crate::view::View;

/// A push within 0.6° of a direction in which locks hold the bodies builds up over several sweeps. Yielding to it at
/// once would take a hundred times its speed.
const LEAST_FREEDOM: f32 = 1e-4;
/// Where this share of that is left, only rounding errors are free, and the push is given up.
const ROUNDING_FREEDOM: f32 = 1e-4;

kernel! {
    /// Fills the batch's blocks from the bodies' present poses, and applies the forces of the last step.
    /// Returns whether any contact may bounce.
    pub fn prepare_contacts<L>(
        bodies: &'a Bodies<'a>,
        contacts: View<'a, Contact>,
        params: &'a Params,
        batch: Batch<'a>,
    ) -> bool {
        let mut bouncing = 0;
        let (bodies, params) = (&{ *bodies }, &{ *params });
        pipeline!(L, batch, |index, block, extras, at, relay| {
            find_rows::<L>(&bodies.poses(), contacts, &batch.ids[index], &mut block.rows, at);
            if let Some(next) = batch.ids.get(index + 2) {
                contacts.prefetch(&next[at..at + L::WIDTH], 0);
                contacts.prefetch(&next[at..at + L::WIDTH], POINTS);
            }
            if at == 0 {
                batch.marks[index] = Marks::default();
            }
            prefetch_ahead::<L>(block, size_of::<Block>(), at);
        }
        1 => {
            let part = Part { bodies, contacts, params, ids: Held::new::<L>(&batch.ids[index], at), sharing: batch.sharing, at };
            part.prepare::<L>(block, extras, batch.impacts.get_mut(index), &mut batch.marks[index]);
            bouncing |= batch.marks[index].bouncing;
        }
        2 => { warm_start::<L>(bodies, block, extras, batch.sharing, at) });
        bouncing != 0
    }
}

struct Part<'a> {
    bodies: &'a Bodies<'a>,
    contacts: View<'a, Contact>,
    params: &'a Params,
    ids: Held,
    sharing: Sharing,
    at: usize,
}

/// A manifold at the bodies' present poses.
struct Jacobian<L: Lanes> {
    /// From A to B.
    normal: Vec2<L>,
    gap: [L; 2],
    arms: [[L; 2]; 2],
    friction_arms: [L; 2],
    two_points: L::Mask,
    /// Round corners that have not met yet.
    open_corner: L::Mask,
    /// For a corner, the sum of the radii.
    radii: L,
    /// The size of the smaller shape.
    size: L,
    /// Those that are not left to another solver.
    swept: L::Mask,
}

/// How each body answers an impulse, as the solver is to assume.
struct Response<L> {
    linear: [Vec2<L>; 2],
    angular: [L; 2],
    /// A Jacobian row that answers with less than this is held by axis locks.
    least: L,
}

impl<L: Lanes> Response<L> {
    /// The effective mass at an anchor, or zero if the bodies cannot give way there.
    #[inline(always)]
    fn mass(&self, linear: L, arms: [L; 2]) -> L {
        let inverse = self.between(linear, arms, arms);
        (L::one() / inverse.max(self.least)).only(inverse.gt(self.least * L::splat(ROUNDING_FREEDOM)))
    }

    /// The speed at one anchor for a unit impulse at another, given the linear part of it.
    #[inline(always)]
    fn between(&self, linear: L, one: [L; 2], two: [L; 2]) -> L {
        linear + self.angular[0] * one[0] * two[0] + self.angular[1] * one[1] * two[1]
    }
}

impl Part<'_> {
    #[inline(always)]
    fn jacobian<L: Lanes>(&self, rows: &[BodyRows; 2], [a, b]: &[Frames<L>; 2]) -> Jacobian<L> {
        let Self { contacts, ref ids, at, .. } = *self;
        let [flags, _, _, size] = contacts.gather_field::<L>(HEADER, ids, 0);
        let [normal_x, normal_y, offset, radius] = contacts.gather_field::<L>(PLANE, ids, 0);
        let [x1, y1, x2, y2] = contacts.gather_field::<L>(POINTS, ids, 0);
        let (flipped, corner) = (flags.has(Manifold::FLIPPED), flags.has(Manifold::CORNER));
        let reference = Rotation::select(flipped, b.rotation, a.rotation);
        let incident = Rotation::select(flipped, a.rotation, b.rotation);
        let between = self.bodies.poses().offsets::<L>(rows, at);
        let to_incident = Vec2::select(flipped, -between, between);

        let mut outwards = reference.rotate(Vec2::new(normal_x, normal_y));
        let mut points = [incident.rotate(Vec2::new(x1, y1)), incident.rotate(Vec2::new(x2, y2))];
        let mut base = outwards.dot(to_incident) - offset;
        if corner.any() {
            let to_incident = to_incident - reference.rotate(Vec2::new(x2, y2));
            let (direction, _) = (to_incident + points[0]).direction_or(outwards);
            outwards = Vec2::select(corner, direction, outwards);
            base = L::select(corner, direction.dot(to_incident) - offset, base);
            points[1] = Vec2::select(corner, points[0], points[1]);
        }
        let heights = [outwards.dot(points[0]), outwards.dot(points[1])];
        let gap = [heights[0] + base, heights[1] + base];

        // Arms about the incident body's centre of mass; those about the other's differ by the offset between them.
        let normal = Vec2::select(flipped, -outwards, outwards);
        let (across, along) = (between.cross(normal), between.dot(normal));
        let across = [across.only(!flipped), (-across).only(flipped)];
        let own = [points[0].cross(normal), points[1].cross(normal)];
        // Friction acts midway between the surfaces at the deeper point.
        let depth = heights[0].min(heights[1]) - radius - gap[0].min(gap[1]) * L::splat(0.5);
        Jacobian {
            normal,
            gap,
            arms: [[own[0] + across[0], own[0] + across[1]], [own[1] + across[0], own[1] + across[1]]],
            friction_arms: [L::select(flipped, -depth, depth + along), L::select(flipped, -depth - along, depth)],
            two_points: flags.has(Manifold::TWO_POINTS),
            open_corner: corner & gap[0].gt(L::zero()),
            radii: offset,
            size,
            swept: !flags.has(Manifold::DIRECT),
        }
    }

    /// Applies axis locks and dominance to the masses in `block` and `extras`, and returns them split among the
    /// crowded contacts.
    #[inline(always)]
    fn general_response<L: Lanes>(
        &self,
        frames: &[Frames<L>; 2],
        normal: Vec2<L>,
        block: &mut Block,
        extras: &mut Extras,
    ) -> Response<L> {
        let at = self.at;
        let mobility =
            [self.bodies.mobility.gather::<L>(&block.rows[0], at), self.bodies.mobility.gather(&block.rows[1], at)];
        let [a, b] = [frames[0].inverse_mass, frames[1].inverse_mass];
        let least = L::select(a.gt(L::zero()), a.min(b), b) * L::splat(LEAST_FREEDOM);
        let mut response = Response { linear: [Vec2::zero(); 2], angular: [L::zero(); 2], least };
        for side in 0..2 {
            let ([free_x, free_y, dominance, crowding], [way_x, way_y, rival, _]) =
                (mobility[side], mobility[1 - side]);
            // No dominance pushes a body along an axis that it is locked on.
            let has_way = normal.scale(normal).dot(Vec2::new(way_x, way_y)).gt(L::splat(LEAST_FREEDOM));
            let yields = !(dominance.gt(rival) & frames[1 - side].inverse_mass.gt(L::zero()) & has_way);
            let linear = Vec2::new(free_x, free_y) * frames[side].inverse_mass.only(yields);
            let angular = frames[side].inverse_inertia.only(yields);
            linear.store(&mut extras.inverse_mass[side], at);
            angular.store(&mut block.inverse_inertia[side], at);
            let shares = if self.sharing == Sharing::Crowded { crowding } else { L::one() };
            (response.linear[side], response.angular[side]) = (linear * shares, angular * shares);
        }
        response
    }

    /// Notes which contacts hit or will bounce, and lets corners pass that are going to miss.
    #[inline(always)]
    fn look_ahead<L: Lanes>(
        &self,
        rows: &[BodyRows; 2],
        jacobian: &mut Jacobian<L>,
        restitution: L,
        impacts: Option<&mut Impacts>,
        marks: &mut Marks,
    ) {
        let Self { params, at, .. } = *self;
        let Jacobian { normal, arms, gap, swept, .. } = *jacobian;
        let coasting = gather_pair::<L>(self.bodies.coasting, rows, at);
        let approach = [-relative(&coasting, normal, arms[0]), -relative(&coasting, normal, arms[1])];
        let fastest = approach[0].max(approach[1]);

        // A plane between two round corners would stop a body whose path clears the corner.
        let sideways = (coasting[1].linear - coasting[0].linear).cross(normal);
        let (distance, radii) = (gap[0] + jacobian.radii, jacobian.radii);
        let clears =
            (sideways * sideways * distance * distance).gt(radii * radii * (sideways * sideways + fastest * fastest));
        let misses = jacobian.open_corner & clears;
        let widened = L::select(misses, gap[0].max(fastest * L::splat(2.0 * params.dt)), gap[0]);

        // Pushing a bouncing body out of its overlap as well would give it energy, unless its bounce loses nearly all.
        let bouncing = restitution.gt(L::zero()) & fastest.gt(L::splat(params.bounce_speed)) & !misses & swept;
        let lift = (-widened.min(gap[1])).max(L::zero()).only(L::splat(Surface::LIVELY).le(restitution));
        jacobian.gap = [L::select(bouncing, widened + lift, widened), L::select(bouncing, gap[1] + lift, gap[1])];

        let Some(impacts) = impacts else { return };
        store_pair(approach, &mut impacts.approach, at);
        restitution.only(bouncing).store(&mut impacts.restitution, at);
        marks.bouncing |= (bouncing.bits() << at) as u16;
        marks.hit |= ((fastest.gt(L::splat(params.hit_speed)) & !misses & swept).bits() << at) as u16;
    }

    #[inline(always)]
    fn prepare<L: Lanes>(
        &self,
        block: &mut Block,
        mut extras: Option<&mut Extras>,
        impacts: Option<&mut Impacts>,
        marks: &mut Marks,
    ) {
        let Self { bodies, contacts, params, ref ids, at, .. } = *self;
        let frames = [bodies.poses().frames::<L>(&block.rows[0], at), bodies.poses().frames::<L>(&block.rows[1], at)];
        let mut jacobian = self.jacobian(&block.rows, &frames);
        let swept = jacobian.swept;
        if self.sharing != Sharing::Anchored {
            let lopsided = params.strain.is_lopsided(frames[0].inverse_mass, frames[1].inverse_mass);
            marks.strained |= ((lopsided & swept).bits() << at) as u16;
            marks.small |= ((jacobian.size.lt(L::splat(params.strain.small)) & swept).bits() << at) as u16;
        }
        let [friction, restitution, conveyor_speed, rolling_arm] = contacts.gather_field::<L>(SURFACE, ids, 0);
        if (restitution.gt(L::zero()) | jacobian.open_corner).any() || params.hit_speed.is_finite() {
            self.look_ahead(&block.rows, &mut jacobian, restitution, impacts, marks);
        }
        let Jacobian { normal, gap, arms, friction_arms, two_points, .. } = jacobian;

        let (response, along_normal, along_tangent) = if let Some(extras) = &mut extras {
            let response = self.general_response(&frames, normal, block, extras);
            let (both, squares) = (response.linear[0] + response.linear[1], normal.scale(normal));
            conveyor_speed.store(&mut extras.conveyor_speed, at);
            rolling_arm.store(&mut extras.rolling_arm, at);
            (response.angular[0] + response.angular[1]).inverse_or_zero().store(&mut extras.rolling_mass, at);
            (response, both.dot(squares), both.dot(Vec2::new(squares.y, squares.x)))
        } else {
            let angular = [frames[0].inverse_inertia, frames[1].inverse_inertia];
            store_pair(angular, &mut block.inverse_inertia, at);
            let both = frames[0].inverse_mass + frames[1].inverse_mass;
            (Response { linear: [Vec2::zero(); 2], angular, least: L::splat(f32::MIN_POSITIVE) }, both, both)
        };
        let mass = [
            response.mass(along_normal, arms[0]).only(swept),
            response.mass(along_normal, arms[1]).only(two_points & swept),
        ];
        normal.store(&mut block.normal, at);
        store_pair(arms[0], &mut block.arms[0], at);
        store_pair(arms[1], &mut block.arms[1], at);
        store_pair(mass, &mut block.mass, at);
        response.between(along_normal, arms[0], arms[1]).only(two_points).store(&mut block.coupling, at);
        store_pair(gap, &mut block.gap, at);
        store_pair(gap, &mut block.first_gap, at);
        store_pair(friction_arms, &mut block.friction_arms, at);
        response.mass(along_tangent, friction_arms).store(&mut block.friction_mass, at);
        friction.store(&mut block.friction, at);
        store_pair([L::zero(); 2], &mut block.totals, at);

        let [one, two, sliding, rolling] = contacts.gather_field::<L>(FORCES, ids, 0);
        let warm = L::splat(params.warm_start).only(swept);
        store_pair([one * warm, two * warm], &mut block.impulse, at);
        (sliding * warm).store(&mut block.friction_impulse, at);
        if let Some(extras) = extras {
            (rolling * warm).store(&mut extras.rolling_impulse, at);
        }
    }
}

/// Applies the impulses that a block starts with.
#[inline(always)]
fn warm_start<L: Lanes>(bodies: &Bodies<'_>, block: &Block, extras: Option<&mut Extras>, sharing: Sharing, at: usize) {
    let mut pair = Pair::<L>::gather(bodies, block, extras.as_deref(), at);
    let ([one, two], sliding) = (load_pair::<L>(&block.impulse, at), L::load(&block.friction_impulse, at));
    let (normal, arms, friction_arms) =
        (block.normal::<L>(at), block.arms::<L>(at), load_pair::<L>(&block.friction_arms, at));
    let mut angular = [L::zero(); 2];
    for side in 0..2 {
        angular[side] = arms[0][side] * one + arms[1][side] * two + friction_arms[side] * sliding;
        if let Some(extras) = &extras {
            angular[side] = angular[side] + L::load(&extras.rolling_impulse, at);
        }
    }
    pair.apply(normal * (one + two) + normal.perp() * sliding, angular);
    pair.scatter(bodies, &block.rows, extras, sharing, at);
}
