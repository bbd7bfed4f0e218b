//! The plain hinge, which nets, chains and bridges have by the thousand: two rigid rows, in 80 bytes a joint.

use bytemuck::{Pod, Zeroable};

use super::ends::{Pair, load, load_vectors, reduced_mass, store, store_vectors};
use super::kinds::revolute::Revolute;
use super::record::{HELD, REACTION};
use super::{Joint, Marks, Part, Solver, floats_in, split};
use crate::d2::math::{Rotation, Vec2};
use crate::lanes::{Floats, Lanes};
use crate::view::{View, ViewMut};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Hinge {
    /// From each centre of mass to its anchor.
    arms: [[Floats; 2]; 2],
    impulse: [Floats; 2],
    /// From A's anchor to B's.
    error: [Floats; 2],
    /// The angular impulse that each body is owed because its arm has turned.
    owed: [Floats; 2],
    // Only the relax sweep reads the rest.
    first_arms: [[Floats; 2]; 2],
    first_between: [Floats; 2],
}

/// The impulse that stops the anchors parting, and closes them at `closing` instead.
///
/// The effective mass is factored afresh, which is cheaper than three more cache lines.
#[inline(always)]
fn stopping_impulse<L: Lanes>(pair: &Pair<L>, [ra, rb]: [Vec2<L>; 2], closing: Option<Vec2<L>>) -> Vec2<L> {
    let ([a, b], [ia, ib]) = (pair.velocity, pair.inverse_inertia);
    let mut speed = (a.linear - b.linear) + (ra.perp() * a.angular - rb.perp() * b.angular);
    if let Some(closing) = closing {
        speed = speed - closing;
    }
    let (linear, turn_a, turn_b) = (pair.inverse_mass[0] + pair.inverse_mass[1], ra * ia, rb * ib);
    let xx = linear.x + turn_a.y * ra.y + turn_b.y * rb.y;
    let yy = linear.y + turn_a.x * ra.x + turn_b.x * rb.x;
    let xy = -(turn_a.x * ra.y + turn_b.x * rb.y);
    let mass_x = xx.inverse_or_zero();
    let share = xy * mass_x;
    let y = (speed.y - share * speed.x) * reduced_mass(yy - share * xy, yy);
    Vec2::new(speed.x * mass_x - share * y, y)
}

#[inline(always)]
fn apply<L: Lanes>(pair: &mut Pair<L>, arms: [Vec2<L>; 2], impulse: Vec2<L>) {
    pair.apply([impulse; 2], [arms[0].cross(impulse), arms[1].cross(impulse)]);
}

impl Solver for Hinge {
    type Kind = Revolute;
    const COORDINATES: usize = 2;
    const SCRATCH: usize = floats_in::<Self>();
    const RECORD_LINES: usize = 1;
    const IS_PAIRED: bool = true;

    #[inline(always)]
    fn prepare<L: Lanes>(mut part: Part<'_>, scratch: &mut [Floats], joints: View<'_, Joint>) {
        let ((hinge, _), at) = (split::<Self>(scratch), part.at);
        let placement = part.place::<L>(joints);
        let arms = placement.arms;
        store_vectors(arms, &mut hinge.arms, at);
        store_vectors(arms, &mut hinge.first_arms, at);
        placement.between.store(&mut hinge.first_between, at);
        (placement.between + (arms[1] - arms[0])).store(&mut hinge.error, at);
        store([L::zero(); 2], &mut hinge.owed, at);

        let [x, y, ..] = joints.gather_field::<L>(HELD, part.ids, at);
        let impulse = Vec2::new(x, y) * L::splat(part.params.warm_start);
        impulse.store(&mut hinge.impulse, at);
        let mut pair = part.gather();
        apply(&mut pair, arms, impulse);
        part.scatter(&pair);
    }

    #[inline(always)]
    fn push<L: Lanes>(part: Part<'_>, scratch: &mut [Floats]) {
        let ((hinge, _), at, softness) = (split::<Self>(scratch), part.at, part.params.softness);
        let mut pair = part.gather::<L>();
        let owed: [L; 2] = load(&hinge.owed, at);
        store([L::zero(); 2], &mut hinge.owed, at);
        pair.velocity[0].angular = pair.velocity[0].angular - owed[0] * pair.inverse_inertia[0];
        pair.velocity[1].angular = pair.velocity[1].angular + owed[1] * pair.inverse_inertia[1];

        let (arms, old) = (load_vectors(&hinge.arms, at), Vec2::load(&hinge.impulse, at));
        let closing = Vec2::load(&hinge.error, at) * L::splat(softness.rate);
        let new = (old + stopping_impulse(&pair, arms, Some(closing))) * L::splat(softness.scale);
        new.store(&mut hinge.impulse, at);
        apply(&mut pair, arms, new - old);
        part.scatter(&pair);
    }

    #[inline(always)]
    fn relax<L: Lanes>(part: Part<'_>, scratch: &mut [Floats]) {
        let ((hinge, _), at) = (split::<Self>(scratch), part.at);
        let ([a, b], first) = (part.displacements::<L>(), load_vectors(&hinge.first_arms, at));
        let arms = [Rotation::from_angle(a.angular).rotate(first[0]), Rotation::from_angle(b.angular).rotate(first[1])];
        let error = (Vec2::load(&hinge.first_between, at) + (arms[1] - arms[0])) + (b.linear - a.linear);
        error.store(&mut hinge.error, at);

        let (before, old) = (load_vectors::<L>(&hinge.arms, at), Vec2::load(&hinge.impulse, at));
        let owed: [L; 2] = load(&hinge.owed, at);
        let owed = [owed[0] + (arms[0] - before[0]).cross(old), owed[1] + (arms[1] - before[1]).cross(old)];
        store(owed, &mut hinge.owed, at);
        store_vectors(arms, &mut hinge.arms, at);

        let mut pair = part.gather();
        let change = stopping_impulse(&pair, arms, None);
        (old + change).store(&mut hinge.impulse, at);
        apply(&mut pair, arms, change);
        part.scatter(&pair);
    }

    #[inline(always)]
    fn store<L: Lanes>(part: Part<'_>, scratch: &mut [Floats], joints: ViewMut<'_, Joint>) -> Marks {
        let (hinge, _) = split::<Self>(scratch);
        let force = Vec2::<L>::load(&hinge.impulse, part.at) * L::splat(1.0 / part.params.h);
        let quad = [force.x, force.y, L::zero(), L::zero()];
        joints.scatter_field(HELD, part.ids, part.at, quad);
        joints.scatter_field(REACTION, part.ids, part.at, quad);
        Marks { strained: part.strained(force), broken: 0 }
    }
}
