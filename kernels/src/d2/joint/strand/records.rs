//! Reads a bundle from the columns and the joints' records at the start of a step, and writes its forces at the end.

use bytemuck::Zeroable;

use super::members::{Hinge, Node, Twist, Whole};
use super::{Joint, Place, Strands};
use crate::d2::body::Bodies;
use crate::d2::joint::record::{ANCHORS, HELD, REACTION};
use crate::d2::math::Vec2;
use crate::lanes::{Floats, Lanes, Mask};
use crate::view::{View, ViewMut};

/// A strand that is taut between two fixed ends would have any tension, so its hinges yield as if they were this many times as
/// heavy as all of it.
const STIFFNESS: f32 = 1e5;
/// They do not yield at all to an impulse that would give the whole strand less than this speed, in m/s.
const FIRM_SPEED: f32 = 1.0;
/// A gap of this many metres at the end of a step is left only where the fixed ends are too far apart, or by a great blow.
const TORN: f32 = 1e-3;
/// A speed of the whole strand that nobody would see, in m/s.
const TRIFLING_SPEED: f32 = 2e-3;

impl<L: Lanes> Strands<'_, L> {
    #[inline(always)]
    pub(super) fn load(&mut self, joints: View<'_, Joint>) {
        let (poses, params) = (self.bodies.poses(), self.params);
        let (mut near, mut is_held) = (Vec2::zero(), L::zero().lt(L::zero()));
        let (mut mass, mut fixed_ends) = (L::zero(), L::zero());
        for (node, place) in self.nodes.iter_mut().zip(self.places) {
            let (frame, center) = (poses.frames::<L>(&place.rows, 0), poses.local_centers::<L>(&place.rows, 0));
            let (is_live, is_reversed) = (place.has::<L>(Place::LIVE), place.has::<L>(Place::REVERSED));
            let [ax, ay, bx, by] = joints.gather_field::<L>(ANCHORS, &place.joints, 0);
            let (a, b) = (Vec2::new(ax, ay), Vec2::new(bx, by));
            let arms = [
                Vec2::select(is_held, frame.rotation.rotate(near - center), Vec2::zero()),
                Vec2::select(is_live, frame.rotation.rotate(Vec2::select(is_reversed, b, a) - center), Vec2::zero()),
            ];
            let velocity = Twist::<L>::new(poses.velocities.gather(&place.rows, 0));
            let [_, _, gain, _] = self.bodies.accelerations.gather::<L>(&place.rows, 0);
            let still = Twist::zeroed();
            *node = Node {
                inverse_mass: frame.inverse_mass,
                inverse_inertia: frame.inverse_inertia,
                own_inverse_inertia: frame.inverse_inertia,
                inertia: frame.inverse_inertia.inverse_or_zero(),
                velocity,
                arms,
                first_arms: arms,
                next_arms: arms,
                shift: still,
                pace: velocity.angular - gain * L::splat(0.5 * params.h),
                kick: still,
            };
            mass = mass + frame.inverse_mass.inverse_or_zero();
            fixed_ends = fixed_ends + L::one().only((is_held | is_live) & !node.is_dynamic());
            (near, is_held) = (Vec2::select(is_reversed, a, b), is_live);
        }

        let mut load = L::zero();
        for ((hinge, pair), places) in self.hinges.iter_mut().zip(self.nodes.windows(2)).zip(self.places.windows(2)) {
            let is_live = places[0].has::<L>(Place::LIVE);
            let mut between = Vec2::from(poses.centers.offsets(Some(&places[0].rows), &places[1].rows, 0));
            let on_fixed = is_live & !(pair[0].is_dynamic() & pair[1].is_dynamic());
            if on_fixed.any() {
                let mut patched = [Floats::default(); 2];
                between.store(&mut patched, 0);
                count_from_fixed_points(self.bodies, joints, places, on_fixed.bits(), &mut patched);
                between = Vec2::load(&patched, 0);
            }
            let [x, y, ..] = joints.gather_field::<L>(HELD, &places[0].joints, 0);
            let impulse = Vec2::new(x, y) * places[0].sign::<L>(params.warm_start);
            *hinge = Hinge {
                presence: L::one().only(is_live),
                between: Vec2::select(is_live, between, Vec2::zero()),
                impulse,
                earlier: impulse,
                ..Hinge::zeroed()
            };
            hinge.measure([&pair[0], &pair[1]], [Vec2::zero(); 2]);
            load = load + (impulse.x.abs() + impulse.y.abs());
        }
        let (trifling_speed, softness) = (TRIFLING_SPEED * params.metre, L::splat(1.0 / STIFFNESS) / mass);
        *self.whole = Whole {
            softness: softness.only(fixed_ends.gt(L::one())),
            firm: mass * L::splat(FIRM_SPEED * params.metre),
            trifle: mass * L::splat(trifling_speed * trifling_speed),
            loads: [load; 2],
            staleness: L::one(),
            ..Whole::zeroed()
        };
        if self.is_driven() {
            self.load_drives(joints, softness);
        }
    }

    /// Returns a bit for each strand that is [`TORN`].
    #[inline(always)]
    pub(super) fn store(&self, joints: ViewMut<'_, Joint>) -> u32 {
        // Backwards, since dead hinges name the last live one.
        for (index, (hinge, place)) in self.hinges.iter().zip(self.places).enumerate().rev() {
            let rate = place.sign::<L>(1.0 / self.params.h);
            let torque = if self.is_driven() { self.drives[index].earlier * rate } else { L::zero() };
            let held = Twist { linear: hinge.impulse * rate, angular: L::zero() };
            joints.scatter_field(HELD, &place.joints, 0, held.quad(L::zero()));
            let reaction = Twist { linear: hinge.earlier * rate, angular: torque };
            joints.scatter_field(REACTION, &place.joints, 0, reaction.quad(L::zero()));
        }
        for (node, place) in self.nodes.iter().zip(self.places) {
            show_inertia(self.bodies, place, node, node.own_inverse_inertia);
        }
        if self.is_driven() {
            self.store_drives(joints);
        }
        self.whole.gap.gt(L::splat(TORN * self.params.metre)).bits()
    }
}

impl Place {
    /// A `factor` that also turns the impulse on a hinge's body B into that on its later body, and back. Zero if it is dead.
    #[inline(always)]
    pub(super) fn sign<L: Lanes>(&self, factor: f32) -> L {
        L::select(self.has::<L>(Self::REVERSED), L::splat(-factor), L::splat(factor)).only(self.has::<L>(Self::LIVE))
    }
}

/// Writes an inverse inertia for the sweeps, if they touch the body and it has been stiffened.
#[inline(always)]
pub(super) fn show_inertia<L: Lanes>(bodies: &Bodies<'_>, place: &Place, node: &Node<L>, inverse: L) {
    let is_due = node.inverse_inertia.lt(node.own_inverse_inertia) & place.has::<L>(Place::TOUCHED);
    if is_due.any() {
        let [cos, sin, inverse_mass, _] = bodies.frames.gather::<L>(&place.rows, 0);
        bodies.frames.scatter_where(is_due, &place.rows, 0, [cos, sin, inverse_mass, inverse]);
    }
}

/// In these `lanes`, lets a point of the world stand in for the ground's centre, which may be too far away for 32 bits.
fn count_from_fixed_points(
    bodies: &Bodies<'_>,
    joints: View<'_, Joint>,
    places: &[Place],
    mut lanes: u32,
    [x, y]: &mut [Floats; 2],
) {
    while lanes != 0 {
        let lane = lanes.trailing_zeros() as usize;
        let (joint, is_reversed) = (joints.get(places[0].joints[lane]), places[0].flags[lane] & Place::REVERSED != 0);
        let [from, to] = [0, 1].map(|end| {
            let side = end ^ usize::from(is_reversed);
            if joint.grounded >> side & 1 != 0 {
                joint.fixed[side]
            } else {
                *bodies.centers.read().get(places[end].rows[lane])
            }
        });
        (x[lane], y[lane]) = ((to[0] - from[0]) as f32, (to[1] - from[1]) as f32);
        lanes &= lanes - 1;
    }
}
