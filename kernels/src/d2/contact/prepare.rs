//! Turns contacts into solver blocks, and warm-starts the first substep.

use super::pipeline::pipeline;
use super::{
    Batch, Block, Extras, Impacts, Marks, Pair, Params, Sharing, gather_pair, load_pair, prefetch_ahead, store_pair,
};
use crate::d2::body::Bodies;
use crate::d2::manifold::{Contact, FORCES, HEADER, Manifold, PLANE, POINTS, SURFACE, Surface, find_rows};
use crate::d2::math::{Rotation, Vec2};
use crate::dispatch::kernel;
use crate::lanes::{Held, Ids, Lanes, Mask};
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
        let (bodies, params) = (&{ *bodies }, &{ *params });
        let (ids, marks) = (&batch.ids[..batch.blocks.len()], &mut batch.marks[..batch.blocks.len()]);
        let preparer = Preparer { bodies, contacts, params, sharing: batch.sharing };
        pipeline!(L, batch, |index, block, extras, at, relay| {
            if let Some(next) = batch.ids.get(index + 2) {
                contacts.prefetch(&next[at..at + L::WIDTH], 0);
                contacts.prefetch(&next[at..at + L::WIDTH], POINTS);
            }
            if at == 0 {
                marks[index] = Marks::default();
            }
            prefetch_ahead::<L>(block, size_of::<Block>(), at);
            preparer.place::<L>(&ids[index], block, at)
        }
        1 => { preparer.weigh(relay, &ids[index], block, extras, batch.impacts.get_mut(index), &mut marks[index], at) }
        2 => { warm_start::<L>(bodies, block, extras, batch.sharing, at) });
        !batch.impacts.is_empty() && marks.iter().any(|marks| marks.bouncing != 0)
    }
}

struct Preparer<'a> {
    bodies: &'a Bodies<'a>,
    contacts: View<'a, Contact>,
    params: &'a Params,
    sharing: Sharing,
}

/// What is known of a vector of contacts beside its block, once their manifolds are in place.
#[derive(Clone, Copy)]
struct Placed<L> {
    /// The manifolds' flags.
    flags: L,
    /// For a corner, the sum of the radii.
    radii: L,
    /// The size of the smaller shape.
    size: L,
    inverse_mass: [L; 2],
}

impl<L: Lanes> Placed<L> {
    /// Those that are not left to another solver.
    #[inline(always)]
    fn swept(&self) -> L::Mask {
        !self.flags.has(Manifold::DIRECT)
    }
}

/// How each body answers an impulse, as the solver is to assume.
struct Response<L> {
    along_normal: L,
    along_tangent: L,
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

impl Preparer<'_> {
    /// Evaluates the manifolds at the bodies' present poses.
    #[inline(always)]
    fn place<L: Lanes>(&self, ids: &Ids, block: &mut Block, at: usize) -> Placed<L> {
        let (contacts, poses) = (self.contacts, self.bodies.poses());
        let ids = &Held::new::<L>(ids, at);
        let first = find_rows::<L>(&poses, contacts, ids, 0);
        first.store::<L>(&mut block.rows[0], at);
        let a = poses.frames::<L>(&first, 0);
        let second = find_rows::<L>(&poses, contacts, ids, 1);
        second.store::<L>(&mut block.rows[1], at);
        let b = poses.frames::<L>(&second, 0);
        store_pair([a.inverse_inertia, b.inverse_inertia], &mut block.inverse_inertia, at);
        let between = poses.offsets::<L>(&[first, second], 0);
        let [flags, _, _, size] = contacts.gather_field::<L>(HEADER, ids, 0);
        let (flipped, corner) = (flags.has(Manifold::FLIPPED), flags.has(Manifold::CORNER));
        let reference = Rotation::select(flipped, b.rotation, a.rotation);
        let incident = Rotation::select(flipped, a.rotation, b.rotation);
        let to_incident = Vec2::select(flipped, -between, between);

        let [normal_x, normal_y, offset, radius] = contacts.gather_field::<L>(PLANE, ids, 0);
        let mut outwards = reference.rotate(Vec2::new(normal_x, normal_y));
        let [x1, y1, x2, y2] = contacts.gather_field::<L>(POINTS, ids, 0);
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
        store_pair(gap, &mut block.gap, at);
        store_pair(gap, &mut block.first_gap, at);

        // Arms about the incident body's centre of mass; those about the other's differ by the offset between them.
        let normal = Vec2::select(flipped, -outwards, outwards);
        normal.store(&mut block.normal, at);
        let (across, along) = (between.cross(normal), between.dot(normal));
        let across = [across.only(!flipped), (-across).only(flipped)];
        for (point, arms) in points.into_iter().zip(&mut block.arms) {
            store_pair([point.cross(normal) + across[0], point.cross(normal) + across[1]], arms, at);
        }
        // Friction acts midway between the surfaces at the deeper point.
        let depth = heights[0].min(heights[1]) - radius - gap[0].min(gap[1]) * L::splat(0.5);
        let depth = L::select(flipped, -depth, depth);
        store_pair([depth + along.only(!flipped), depth - along.only(flipped)], &mut block.friction_arms, at);
        Placed { flags, radii: offset, size, inverse_mass: [a.inverse_mass, b.inverse_mass] }
    }

    /// Applies axis locks and dominance to the masses in `block` and `extras`, and returns them split among the
    /// crowded contacts.
    #[inline(always)]
    fn general_response<L: Lanes>(
        &self,
        inverse_mass @ [a, b]: [L; 2],
        block: &mut Block,
        extras: &mut Extras,
        at: usize,
    ) -> Response<L> {
        let mobility =
            [self.bodies.mobility.gather::<L>(&block.rows[0], at), self.bodies.mobility.gather(&block.rows[1], at)];
        let (squares, mut both, mut angular) = (block.normal::<L>(at).scale(block.normal(at)), Vec2::zero(), [a, b]);
        for side in 0..2 {
            let ([free_x, free_y, dominance, crowding], [way_x, way_y, rival, _]) =
                (mobility[side], mobility[1 - side]);
            // No dominance pushes a body along an axis that it is locked on.
            let has_way = squares.dot(Vec2::new(way_x, way_y)).gt(L::splat(LEAST_FREEDOM));
            let yields = !(dominance.gt(rival) & inverse_mass[1 - side].gt(L::zero()) & has_way);
            let linear = Vec2::new(free_x, free_y) * inverse_mass[side].only(yields);
            let inverse_inertia = L::load(&block.inverse_inertia[side], at).only(yields);
            linear.store(&mut extras.inverse_mass[side], at);
            inverse_inertia.store(&mut block.inverse_inertia[side], at);
            let shares = if self.sharing == Sharing::Crowded { crowding } else { L::one() };
            (both, angular[side]) = (both + linear * shares, inverse_inertia * shares);
        }
        let least = L::select(a.gt(L::zero()), a.min(b), b) * L::splat(LEAST_FREEDOM);
        Response {
            along_normal: both.dot(squares),
            along_tangent: both.dot(Vec2::new(squares.y, squares.x)),
            angular,
            least,
        }
    }

    /// Notes which contacts hit or will bounce, and lets corners pass that are going to miss.
    #[inline(always)]
    fn look_ahead<L: Lanes>(
        &self,
        placed: &Placed<L>,
        block: &mut Block,
        restitution: L,
        impacts: Option<&mut Impacts>,
        marks: &mut Marks,
        at: usize,
    ) {
        let (params, gap) = (self.params, load_pair::<L>(&block.gap, at));
        let open_corner = placed.flags.has(Manifold::CORNER) & gap[0].gt(L::zero());
        if !((restitution.gt(L::zero()) | open_corner).any() || params.hit_speed.is_finite()) {
            return;
        }
        let coasting = gather_pair::<L>(self.bodies.coasting, &block.rows, at);
        let opening = block.opening(&coasting, at);
        let approach = [-opening[0], -opening[1]];
        let fastest = approach[0].max(approach[1]);

        // A plane between two round corners would stop a body whose path clears the corner.
        let sideways = (coasting[1].linear - coasting[0].linear).cross(block.normal(at));
        let (distance, radii) = (gap[0] + placed.radii, placed.radii);
        let clears =
            (sideways * sideways * distance * distance).gt(radii * radii * (sideways * sideways + fastest * fastest));
        let misses = open_corner & clears;
        let widened = L::select(misses, gap[0].max(fastest * L::splat(2.0 * params.dt)), gap[0]);

        // Pushing a bouncing body out of its overlap as well would give it energy, unless its bounce loses nearly all.
        let meets = placed.swept() & !misses;
        let bouncing = restitution.gt(L::zero()) & fastest.gt(L::splat(params.bounce_speed)) & meets;
        let lift = (-widened.min(gap[1])).max(L::zero()).only(L::splat(Surface::LIVELY).le(restitution));
        let gap = [L::select(bouncing, widened + lift, widened), L::select(bouncing, gap[1] + lift, gap[1])];
        store_pair(gap, &mut block.gap, at);
        store_pair(gap, &mut block.first_gap, at);

        let Some(impacts) = impacts else { return };
        store_pair(approach, &mut impacts.approach, at);
        restitution.only(bouncing).store(&mut impacts.restitution, at);
        marks.bouncing |= (bouncing.bits() << at) as u16;
        marks.hit |= ((fastest.gt(L::splat(params.hit_speed)) & meets).bits() << at) as u16;
    }

    /// Adds the masses, the surfaces and the last step's forces to contacts that are in place.
    #[inline(always)]
    #[allow(clippy::too_many_arguments, reason = "one for each array that a block has a part in")]
    fn weigh<L: Lanes>(
        &self,
        placed: &Placed<L>,
        ids: &Ids,
        block: &mut Block,
        mut extras: Option<&mut Extras>,
        impacts: Option<&mut Impacts>,
        marks: &mut Marks,
        at: usize,
    ) {
        let Self { contacts, params, .. } = *self;
        let ([a, b], swept) = (placed.inverse_mass, placed.swept());
        let response = match &mut extras {
            Some(extras) => self.general_response([a, b], block, extras, at),
            None => {
                let (angular, least) = (load_pair(&block.inverse_inertia, at), L::splat(f32::MIN_POSITIVE));
                Response { along_normal: a + b, along_tangent: a + b, angular, least }
            }
        };
        let ([first, second], two_points) = (block.arms::<L>(at), placed.flags.has(Manifold::TWO_POINTS));
        let mass = [
            response.mass(response.along_normal, first).only(swept),
            response.mass(response.along_normal, second).only(two_points & swept),
        ];
        let coupling = response.between(response.along_normal, first, second).only(two_points);
        store_pair(mass, &mut block.mass, at);
        coupling.store(&mut block.coupling, at);
        response.mass(response.along_tangent, load_pair(&block.friction_arms, at)).store(&mut block.friction_mass, at);
        store_pair([L::zero(); 2], &mut block.totals, at);

        let (ids, warm) = (&Held::new::<L>(ids, at), L::splat(params.warm_start).only(swept));
        let [one, two, sliding, rolling] = contacts.gather_field::<L>(FORCES, ids, 0);
        store_pair([one * warm, two * warm], &mut block.impulse, at);
        (sliding * warm).store(&mut block.friction_impulse, at);
        let [friction, restitution, conveyor_speed, rolling_arm] = contacts.gather_field::<L>(SURFACE, ids, 0);
        friction.store(&mut block.friction, at);
        if let Some(extras) = extras {
            conveyor_speed.store(&mut extras.conveyor_speed, at);
            rolling_arm.store(&mut extras.rolling_arm, at);
            (response.angular[0] + response.angular[1]).inverse_or_zero().store(&mut extras.rolling_mass, at);
            (rolling * warm).store(&mut extras.rolling_impulse, at);
        }

        if self.sharing != Sharing::Anchored {
            marks.strained |= ((params.strain.is_lopsided(a, b) & swept).bits() << at) as u16;
            marks.small |= ((placed.size.lt(L::splat(params.strain.small)) & swept).bits() << at) as u16;
        }
        marks.swept |= (swept.bits() << at) as u16;
        marks.steadied |= super::towers::steadied(self.bodies, block, [a, b], placed.size, at);
        self.look_ahead(placed, block, restitution, impacts, marks, at);
    }
}

/// Applies the impulses that a block starts with.
#[inline(always)]
fn warm_start<L: Lanes>(bodies: &Bodies<'_>, block: &Block, extras: Option<&mut Extras>, sharing: Sharing, at: usize) {
    let mut pair = Pair::<L>::gather(bodies, block, extras.as_deref(), at);
    let ([one, two], sliding) = (load_pair::<L>(&block.impulse, at), L::load(&block.friction_impulse, at));
    let (normal, arms, mut angular) =
        (block.normal::<L>(at), block.arms::<L>(at), load_pair::<L>(&block.friction_arms, at));
    for (side, moment) in angular.iter_mut().enumerate() {
        *moment = arms[0][side] * one + arms[1][side] * two + *moment * sliding;
        if let Some(extras) = &extras {
            *moment = *moment + L::load(&extras.rolling_impulse, at);
        }
    }
    pair.apply(normal * (one + two) + normal.perp() * sliding, angular);
    pair.scatter(bodies, &block.rows, extras, sharing, at);
}
