//! Reads a bundle from the columns and the joints' records at the start of a step, and writes its forces at the end.

use bytemuck::Zeroable;

use super::members::{Link, Twist, Whole};
use super::{Place, Trees, family, lanes};
use crate::d2::body::Bodies;
use crate::d2::joint::Joint;
use crate::d2::joint::record::{ANCHORS, HELD, REACTION};
use crate::d2::math::Vec2;
use crate::lanes::{Floats, Lanes, Mask};
use crate::view::{View, ViewMut};

/// A tree that is taut between two fixed ends would have any tension, so it yields as if each hinge were this many times as heavy
/// as all of it.
const STIFFNESS: f32 = 1e5;
/// Contacts yield more, since bodies are often forced into each other, and would then be shot out.
const TOUCH_STIFFNESS: f32 = 1e3;
/// Neither yields at all to an impulse that would give the whole tree less than this speed, in m/s.
const FIRM_SPEED: f32 = 1.0;
/// A gap of this many metres at the end of a step is left only where the fixed ends are too far apart, or by a great blow.
const TORN: f32 = 1e-3;
/// An overlap of this many metres is left only by contacts that work against each other, unless it is on its way out.
const SUNK: f32 = 2e-3;
/// It is so if the step has taken away this share of it, or this many times the most that a substep may.
const PROGRESS: [f32; 2] = [0.25, 0.75];
/// A speed of the whole tree that nobody would see, in m/s.
const TRIFLING_SPEED: f32 = 2e-3;
/// The least lever, in metres, which is the size of the smallest shape.
const LEAST_LEVER: f32 = 1e-3;

impl<L: Lanes> Trees<'_, L> {
    #[inline(always)]
    pub(super) fn load(&mut self, joints: View<'_, Joint>) {
        let (poses, params) = (self.bodies.poses(), self.params);
        let (mut mass, mut length, mut hinges) = (L::zero(), L::zero(), L::zero());
        let mut reach = L::splat(LEAST_LEVER * params.metre);
        for (index, place) in self.places.iter().enumerate() {
            let frame = poses.frames::<L>(&place.rows, 0);
            let [x, y, own_reach, _] = self.bodies.extents.gather::<L>(&place.rows, 0);
            let velocity = Twist::<L>::new(poses.velocities.gather(&place.rows, 0));
            let [_, _, gain, _] = self.bodies.accelerations.gather::<L>(&place.rows, 0);
            let link = &mut self.links[index];
            *link = Link::zeroed();
            (link.inverse_mass, link.mass) = (frame.inverse_mass, frame.inverse_mass.inverse_or_zero());
            (link.inverse_inertia, link.own_inverse_inertia) = (frame.inverse_inertia, frame.inverse_inertia);
            link.inertia = frame.inverse_inertia.inverse_or_zero();
            (link.velocity, link.pace) = (velocity, velocity.angular - gain * L::splat(0.5 * params.h));
            // Until all are read, these hold its rotation and its centre of mass, which its children need.
            (link.turn, link.goal) = (Vec2::new(frame.rotation.cos, frame.rotation.sin), Vec2::new(x, y));
            let is_of_tree = place.body as usize == index;
            if is_of_tree {
                (mass, reach) = (mass + link.mass, reach.max(own_reach.only(link.is_dynamic())));
            }
            if index > 0 {
                let places = [&self.places[place.parent as usize], place];
                let [parent, link] = family(self.links, self.places, index);
                link.load_hinge(parent, (self.bodies, joints), places, params.warm_start);
                if is_of_tree {
                    hinges = hinges + link.presence;
                    length = length + link.arms[0].length().only(parent.is_dynamic());
                    length = length + link.arms[1].length().only(link.is_dynamic());
                }
            }
        }

        if self.is_driven() {
            self.load_drives(joints);
        }

        let (immovable, lever) = (mass * L::splat(STIFFNESS) / hinges, length.max(reach));
        for link in self.links.iter_mut() {
            link.turn = Vec2::new(L::one(), L::zero());
            link.mass = L::select(link.is_dynamic(), link.mass, immovable * link.presence);
            link.inertia = L::select(link.inverse_inertia.gt(L::zero()), link.inertia, immovable * lever * lever);
        }
        let trifling_speed = TRIFLING_SPEED * params.metre;
        *self.whole = Whole {
            softness: L::one() / immovable,
            touch_softness: L::splat(1.0 / TOUCH_STIFFNESS) / mass,
            firm: mass * L::splat(FIRM_SPEED * params.metre),
            lever,
            hinges,
            trifle: mass * L::splat(trifling_speed * trifling_speed),
            staleness: L::one(),
            ..Whole::zeroed()
        };
    }

    #[inline(always)]
    pub(super) fn store(&self, joints: ViewMut<'_, Joint>) {
        // Backwards, since dead hinges name the last live one.
        for (index, (link, place)) in self.links.iter().zip(self.places).enumerate().rev() {
            link.show_inertia(self.bodies, place, link.own_inverse_inertia);
            if index == 0 {
                break;
            }
            let rate = place.sign::<L>(1.0 / self.params.h);
            let torque = if self.is_driven() { self.drives[index].earlier * rate } else { L::zero() };
            let held = Twist { linear: link.impulse * rate, angular: L::zero() };
            joints.scatter_field(HELD, &place.joints, 0, held.quad(L::zero()));
            let reaction = Twist { linear: link.earlier * rate, angular: torque };
            joints.scatter_field(REACTION, &place.joints, 0, reaction.quad(L::zero()));
        }
        if self.is_driven() {
            self.store_drives(joints);
        }
    }

    /// The trees that are [`TORN`], have [`SUNK`] or are in a deadlock. One that hangs free on plain hinges, with no loop, always closes by itself.
    #[inline(always)]
    pub(super) fn torn(&self) -> L::Mask {
        let (Whole { gap, depth, first_depth, touches, deadlock, .. }, metre) = (*self.whole, self.params.metre);
        let is_held = Whole::<L>::IS_PRECISE || self.is_driven() || !self.loops.pivots.is_empty();
        let is_held = if is_held { lanes::<L>(u32::MAX) } else { touches.gt(L::zero()) };
        let most_push = self.params.push_speed * self.params.h;
        let progress = (first_depth * L::splat(PROGRESS[0])).min(L::splat(PROGRESS[1] * most_push));
        let most_depth = (first_depth - progress).max(L::splat(SUNK * metre));
        (is_held & gap.gt(L::splat(TORN * metre))) | depth.gt(most_depth) | deadlock.gt(L::zero())
    }
}

impl<L: Lanes> Link<L> {
    /// Reads its hinge. `places` are its parent's and its own.
    #[inline(always)]
    fn load_hinge(
        &mut self,
        parent: &Self,
        (bodies, joints): (&Bodies<'_>, View<'_, Joint>),
        places @ [_, place]: [&Place; 2],
        warm_start: f32,
    ) {
        let (is_live, is_reversed) = (lanes::<L>(place.live), lanes::<L>(place.reversed));
        let [ax, ay, bx, by] = joints.gather_field::<L>(ANCHORS, &place.joints, 0);
        let (a, b) = (Vec2::new(ax, ay), Vec2::new(bx, by));
        self.arms = [
            Vec2::select(
                is_live,
                parent.rotation().rotate(Vec2::select(is_reversed, b, a) - parent.goal),
                Vec2::zero(),
            ),
            Vec2::select(is_live, self.rotation().rotate(Vec2::select(is_reversed, a, b) - self.goal), Vec2::zero()),
        ];
        let mut between = Vec2::from(bodies.centers.read().offsets(Some(&places[0].rows), &place.rows, 0));
        let on_fixed = is_live & !(parent.is_dynamic() & self.is_dynamic());
        if on_fixed.any() {
            let mut patched = [Floats::default(); 2];
            between.store(&mut patched, 0);
            count_from_fixed_points(bodies, joints, places, on_fixed.bits(), &mut patched);
            between = Vec2::load(&patched, 0);
        }
        let [x, y, ..] = joints.gather_field::<L>(HELD, &place.joints, 0);
        self.impulse = Vec2::new(x, y) * place.sign::<L>(warm_start);
        (self.presence, self.first_arms) = (L::one().only(is_live), self.arms);
        self.between = Vec2::select(is_live, between, Vec2::zero());
        self.error = self.between + (self.arms[1] - self.arms[0]);
    }

    /// Writes an inverse inertia for the sweeps, if they touch the body and it has been stiffened.
    #[inline(always)]
    pub(super) fn show_inertia(&self, bodies: &Bodies<'_>, place: &Place, inverse: L) {
        let is_due = self.inverse_inertia.lt(self.own_inverse_inertia) & lanes::<L>(place.swept);
        if is_due.any() {
            let [cos, sin, inverse_mass, _] = bodies.frames.gather::<L>(&place.rows, 0);
            bodies.frames.scatter_where(is_due, &place.rows, 0, [cos, sin, inverse_mass, inverse]);
        }
    }
}

impl Place {
    /// A `factor` that also turns the impulse on a hinge's body B into that on this place's body, and back. Zero if it is dead.
    #[inline(always)]
    pub(super) fn sign<L: Lanes>(&self, factor: f32) -> L {
        L::select(lanes::<L>(self.reversed), L::splat(-factor), L::splat(factor)).only(lanes::<L>(self.live))
    }
}

/// In these `lanes`, lets a point of the world stand in for the ground's centre, which may be too far away for 32 bits.
fn count_from_fixed_points(
    bodies: &Bodies<'_>,
    joints: View<'_, Joint>,
    places: [&Place; 2],
    mut lanes: u32,
    [x, y]: &mut [Floats; 2],
) {
    while lanes != 0 {
        let lane = lanes.trailing_zeros() as usize;
        let (joint, is_reversed) = (joints.get(places[1].joints[lane]), places[1].reversed >> lane & 1 != 0);
        let point = |end: usize| {
            let side = end ^ usize::from(is_reversed);
            if joint.grounded >> side & 1 != 0 {
                joint.fixed[side]
            } else {
                *bodies.centers.read().get(places[end].rows[lane])
            }
        };
        let (from, to) = (point(0), point(1));
        (x[lane], y[lane]) = ((to[0] - from[0]) as f32, (to[1] - from[1]) as f32);
        lanes &= lanes - 1;
    }
}
