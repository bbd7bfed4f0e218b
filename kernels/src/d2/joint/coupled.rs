//! The solver for every [`Kind`] of joint: up to three coordinates, solved together.
//!
//! The rigid rows are eliminated from the inverse mass matrix `J M⁻¹ Jᵀ`, as in an LDLᵀ factorisation. What remains
//! of each later row is a motion that leaves the earlier ones alone, with the mass that the mechanism really has in
//! that motion: for a hinged arm, its inertia about the hinge. So one pass solves a lone joint exactly, limit and motor
//! included, whatever its levers and masses, and a spring rings at the frequency that was asked for.

use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use super::axis::{AxisScratch, Coordinate, Plane};
use super::ends::{Pair, load, load_vectors, reduced_mass, store, store_vectors};
use super::jacobian::JacobianRow;
use super::kinds::{Kind, Levers, Moved, Start};
use super::record::{HELD, REACTION, THRESHOLDS, WINDING, lines_through_axes};
use super::{Joint, Marks, Part, Solver, floats_in, split};
use crate::d2::math::Vec2;
use crate::lanes::{Floats, Lanes, Mask};
use crate::view::{View, ViewMut};

/// Runs `$body` for each index in a constant range within `0..3`. Left as a loop, a long body is not always unrolled,
/// and then every small array that it indexes goes through memory.
macro_rules! unrolled {
    ($index:ident in $range:expr => $body:block) => {
        unrolled!($index in $range => $body for 0, 1, 2)
    };
    ($index:ident in $range:expr => $body:block for $($value:literal),+) => {$({
        let ($index, range): (usize, std::ops::Range<usize>) = ($value, $range);
        if range.start <= $index && $index < range.end $body
    })+};
}

/// A block's scratch, followed by one [`AxisScratch`] for each axis.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Block {
    arms: [[Floats; 2]; 2],
    directions: [[Floats; 2]; 2],
    /// The impulses of the rigid rows.
    held: [Floats; 2],
    positions: [Floats; 3],
    /// The factors: each row's effective mass, the inverse of that for an axis, and the triangle below the diagonal.
    masses: [Floats; 3],
    responses: [Floats; 3],
    couplings: [Floats; 3],
    /// The impulse that the bodies are owed because the Jacobian has turned.
    owed_linear: [[Floats; 2]; 2],
    owed_angular: [Floats; 2],
    // The push sweep reads none of the rest.
    /// The greatest squared linear impulse, and the greatest angular one, in any substep.
    peaks: [Floats; 2],
    first_arms: [[Floats; 2]; 2],
    first_offsets: [[Floats; 2]; 2],
    first_angle: Floats,
    ratio: Floats,
    first_winding: [Floats; 3],
}

/// The place of an entry among the three below the diagonal.
#[inline(always)]
const fn below_diagonal(row: usize, column: usize) -> usize {
    row + column - 1
}

impl Block {
    /// The speed that an impulse along an `earlier` row gives a `later` one. For a rigid row, times that row's mass.
    #[inline(always)]
    fn coupling<L: Lanes>(&self, later: usize, earlier: usize, at: usize) -> L {
        L::load(&self.couplings[below_diagonal(later, earlier)], at)
    }

    #[inline(always)]
    fn start<L: Lanes>(&self, at: usize) -> Start<L> {
        let (arms, offsets) = (load_vectors(&self.first_arms, at), load_vectors(&self.first_offsets, at));
        Start { arms, offsets, angle: L::load(&self.first_angle, at), ratio: L::load(&self.ratio, at) }
    }

    #[inline(always)]
    fn levers<L: Lanes>(&self, at: usize) -> Levers<L> {
        Levers { arms: load_vectors(&self.arms, at), directions: load_vectors(&self.directions, at) }
    }
}

/// The solver of the kind `K`.
pub(super) struct Coupled<K>(PhantomData<K>);

impl<K: Kind> Coupled<K> {
    const AXES: usize = K::COORDINATES - K::RIGID;

    #[inline(always)]
    fn split(scratch: &mut [Floats]) -> (&mut Block, &mut [AxisScratch]) {
        let (block, rest) = split::<Block>(scratch);
        (block, bytemuck::cast_slice_mut(&mut rest[..Self::AXES * floats_in::<AxisScratch>()]))
    }

    #[inline(always)]
    fn keep<L: Lanes>(block: &mut Block, levers: &Levers<L>, positions: [L; 3], at: usize) {
        store_vectors(levers.arms, &mut block.arms, at);
        unrolled!(index in 0..K::DIRECTIONS => {
            levers.directions[index].store(&mut block.directions[index], at);
        } for 0, 1);
        unrolled!(row in 0..K::COORDINATES => { positions[row].store(&mut block.positions[row], at); });
    }

    /// A kind with no direction of its own has linear parts that never turn, and so owes nothing along them.
    #[inline(always)]
    fn owed<L: Lanes>(block: &Block, at: usize) -> JacobianRow<L> {
        let angular = load(&block.owed_angular, at);
        if K::DIRECTIONS == 0 {
            JacobianRow::angular(angular)
        } else {
            JacobianRow::new(load_vectors(&block.owed_linear, at), angular)
        }
    }

    #[inline(always)]
    fn set_owed<L: Lanes>(block: &mut Block, owed: JacobianRow<L>, at: usize) {
        if K::DIRECTIONS > 0 {
            store_vectors(owed.linear, &mut block.owed_linear, at);
        }
        store(owed.angular, &mut block.owed_angular, at);
    }

    /// The whole impulse along each row.
    #[inline(always)]
    fn impulses<L: Lanes>(block: &Block, axes: &[AxisScratch], at: usize) -> [L; 3] {
        let mut impulses = [L::zero(); 3];
        unrolled!(row in 0..K::RIGID => { impulses[row] = L::load(&block.held[row], at); } for 0, 1);
        unrolled!(row in K::RIGID..K::COORDINATES => { impulses[row] = axes[row.saturating_sub(K::RIGID)].impulse(at); });
        impulses
    }

    /// `Jᵀ λ`
    #[inline(always)]
    fn combine<L: Lanes>(jacobians: &[JacobianRow<L>; 3], impulses: [L; 3]) -> JacobianRow<L> {
        let mut sum = jacobians[0].times(impulses[0]);
        unrolled!(row in 1..K::COORDINATES => { sum = sum.plus(jacobians[row].times(impulses[row])); } for 1, 2);
        sum
    }

    /// The linear impulse at B's anchor, and the angular impulse beside it.
    #[inline(always)]
    fn reaction<L: Lanes>(jacobians: &[JacobianRow<L>; 3], impulses: [L; 3]) -> (Vec2<L>, L) {
        (Self::combine(jacobians, impulses).linear[1], if let Some(row) = K::TURN { impulses[row] } else { L::zero() })
    }

    /// Eliminates the rigid rows. The result holds until the Jacobian is measured again, and so for the next push too.
    #[inline(always)]
    #[allow(unused_assignments, reason = "in copies of the unrolled body that never run")]
    fn factor<L: Lanes>(block: &mut Block, pair: &Pair<L>, jacobians: &[JacobianRow<L>; 3], at: usize) {
        // The lower triangle of the inverse mass matrix, and its diagonal before elimination.
        let (mut matrix, mut whole) = ([[L::zero(); 3]; 3], [L::zero(); 3]);
        unrolled!(row in 0..K::COORDINATES => {
            unrolled!(column in 0..row + 1 => { matrix[row][column] = jacobians[column].response(&jacobians[row], pair); });
            whole[row] = matrix[row][row];
        });
        unrolled!(pivot in 0..K::COORDINATES => {
            let mass = reduced_mass(matrix[pivot][pivot], whole[pivot]);
            mass.store(&mut block.masses[pivot], at);
            if pivot >= K::RIGID {
                matrix[pivot][pivot].store(&mut block.responses[pivot], at);
            }
            unrolled!(row in pivot + 1..K::COORDINATES => {
                let mut coupling = matrix[row][pivot];
                if pivot < K::RIGID {
                    coupling = coupling * mass;
                    unrolled!(column in pivot + 1..row + 1 => {
                        matrix[row][column] = matrix[row][column] - coupling * matrix[column][pivot];
                    } for 1, 2);
                }
                coupling.store(&mut block.couplings[below_diagonal(row, pivot)], at);
            } for 1, 2);
        });
    }

    /// Solves every row once and applies the change.
    #[inline(always)]
    fn solve<L: Lanes>(
        part: &Part<'_>,
        (block, axes): (&mut Block, &mut [AxisScratch]),
        pair: &mut Pair<L>,
        jacobians: &[JacobianRow<L>; 3],
        pushing: bool,
    ) {
        let (at, params, zero) = (part.at, part.params, L::zero());
        let (old, mut position) = (Self::impulses::<L>(block, axes, at), load::<L, 3>(&block.positions, at));
        let (mut speed, mut change) = ([zero; 3], [zero; 3]);
        unrolled!(row in 0..K::COORDINATES => { speed[row] = jacobians[row].speed(pair); });

        unrolled!(pivot in 0..K::RIGID => {
            let (mass, mut impulse) = (L::load(&block.masses[pivot], at), old[pivot]);
            unrolled!(row in pivot + 1..K::COORDINATES => {
                let share = block.coupling::<L>(row, pivot, at);
                speed[row] = speed[row] - share * speed[pivot];
                position[row] = position[row] - share * position[pivot];
                impulse = impulse + share * old[row];
            } for 1, 2);
            change[pivot] = if pushing {
                let bias = position[pivot] * L::splat(params.softness.rate);
                (impulse - mass * (speed[pivot] + bias)) * L::splat(params.softness.scale) - impulse
            } else {
                -(mass * speed[pivot])
            };
        } for 0, 1);

        let scalar_rows = if K::PLANAR { K::COORDINATES - 2 } else { K::COORDINATES };
        unrolled!(row in K::RIGID..scalar_rows => {
            let (response, mass) = (L::load(&block.responses[row], at), L::load(&block.masses[row], at));
            let axis = Coordinate { position: position[row], speed: speed[row], mass, response };
            change[row] = axes[row.saturating_sub(K::RIGID)].solve(axis, params, pushing, at);
            unrolled!(later in row + 1..K::COORDINATES => {
                speed[later] = speed[later] + block.coupling::<L>(later, row, at) * change[row];
            } for 1, 2);
        });
        if let (true, [.., x_rows, y_rows]) = (K::PLANAR, axes) {
            let ([_, xx, yy], coupling) = (load::<L, 3>(&block.responses, at), block.coupling::<L>(2, 1, at));
            let x = Coordinate { position: position[1], speed: speed[1], mass: xx.inverse_or_zero(), response: xx };
            let mass = reduced_mass(yy - coupling * coupling * x.mass, yy);
            let y = Coordinate { position: position[2], speed: speed[2], mass, response: yy };
            Vec2 { x: change[1], y: change[2] } = Plane { x, y, coupling }.solve(x_rows, y_rows, pushing, at);
        }

        // Each rigid row takes back what the later rows' changes would do to it.
        unrolled!(pivot in 0..K::RIGID => {
            unrolled!(row in pivot + 1..K::COORDINATES => {
                change[pivot] = change[pivot] - block.coupling::<L>(row, pivot, at) * change[row];
            } for 1, 2);
            (old[pivot] + change[pivot]).store(&mut block.held[pivot], at);
        } for 1, 0);
        Self::combine(jacobians, change).apply_to(pair);
    }
}

impl<K: Kind> Solver for Coupled<K> {
    type Kind = K;
    const SCRATCH: usize = floats_in::<Block>() + Self::AXES * floats_in::<AxisScratch>();
    const RECORD_LINES: usize = lines_through_axes(Self::AXES);
    const IS_PAIRED: bool = K::IS_COMMON;

    #[inline(always)]
    fn prepare<L: Lanes>(mut part: Part<'_>, scratch: &mut [Floats], joints: View<'_, Joint>) {
        let ((block, axes), at) = (Self::split(scratch), part.at);
        let placement = part.place::<L>(joints);
        let (start, winding) = K::start(&part, joints, placement);
        store_vectors(start.arms, &mut block.first_arms, at);
        store_vectors(start.offsets, &mut block.first_offsets, at);
        start.angle.store(&mut block.first_angle, at);
        start.ratio.store(&mut block.ratio, at);
        store(winding, &mut block.first_winding, at);
        let (levers, positions) = K::measure(&start, &[Moved::nowhere(); 2]);
        Self::keep(block, &levers, positions, at);
        Self::set_owed(block, JacobianRow::angular([L::zero(); 2]), at);
        store([L::zero(); 2], &mut block.peaks, at);

        if K::RIGID > 0 {
            let ([one, two, ..], warm) = (joints.gather_field::<L>(HELD, part.ids, at), part.params.warm_start);
            store([one * L::splat(warm), two * L::splat(warm)], &mut block.held, at);
        }
        for (index, axis) in axes.iter_mut().enumerate() {
            axis.prepare::<L>(&part, joints, index);
        }
        let (jacobians, mut pair) = (K::jacobians(&levers), part.gather());
        Self::factor(block, &pair, &jacobians, at);
        Self::combine(&jacobians, Self::impulses(block, axes, at)).apply_to(&mut pair);
        part.scatter(&pair);
    }

    #[inline(always)]
    fn push<L: Lanes>(part: Part<'_>, scratch: &mut [Floats]) {
        let ((block, axes), at) = (Self::split(scratch), part.at);
        let mut pair = part.gather::<L>();
        Self::owed(block, at).apply_to(&mut pair);
        Self::set_owed(block, JacobianRow::angular([L::zero(); 2]), at);
        let jacobians = K::jacobians(&block.levers(at));
        Self::solve(&part, (block, axes), &mut pair, &jacobians, true);
        part.scatter(&pair);
    }

    #[inline(always)]
    fn relax<L: Lanes>(part: Part<'_>, scratch: &mut [Floats]) {
        let ((block, axes), at) = (Self::split(scratch), part.at);
        let [a, b] = part.displacements::<L>();
        let (levers, positions) = K::measure(&block.start(at), &[Moved::by(a), Moved::by(b)]);
        let (jacobians, impulses) = (K::jacobians(&levers), Self::impulses(block, axes, at));
        let given = Self::combine(&K::jacobians(&block.levers(at)), impulses);
        let missing = Self::combine(&jacobians, impulses).plus(given.times(-L::one()));
        Self::set_owed(block, Self::owed(block, at).plus(missing), at);
        Self::keep(block, &levers, positions, at);

        let mut pair = part.gather();
        Self::factor(block, &pair, &jacobians, at);
        Self::solve(&part, (block, axes), &mut pair, &jacobians, false);
        part.scatter(&pair);

        let (linear, angular) = Self::reaction(&jacobians, Self::impulses(block, axes, at));
        let peaks: [L; 2] = load(&block.peaks, at);
        store([peaks[0].max(linear.dot(linear)), peaks[1].max(angular.abs())], &mut block.peaks, at);
    }

    #[inline(always)]
    fn store<L: Lanes>(part: Part<'_>, scratch: &mut [Floats], joints: ViewMut<'_, Joint>) -> Marks {
        let ((block, axes), at, ids) = (Self::split(scratch), part.at, part.ids);
        let (impulses, rate, zero) = (Self::impulses::<L>(block, axes, at), L::splat(1.0 / part.params.h), L::zero());
        if K::RIGID > 0 {
            let second = if K::RIGID > 1 { impulses[1] * rate } else { zero };
            joints.scatter_field(HELD, ids, at, [impulses[0] * rate, second, zero, zero]);
        }
        for (index, axis) in axes.iter().enumerate() {
            axis.store::<L>(&part, joints, index);
        }
        if K::TURN.is_some() {
            let [a, b] = part.displacements::<L>();
            let [one, two, count] = K::wind(&block.start(at), load(&block.first_winding, at), [a.angular, b.angular]);
            joints.scatter_field(WINDING, ids, at, [one, two, count, zero]);
        }
        let (linear, angular) = Self::reaction(&K::jacobians(&block.levers(at)), impulses);
        let force = linear * rate;
        joints.scatter_field(REACTION, ids, at, [force.x, force.y, angular * rate, zero]);

        let [most_force, most_torque, ..] = joints.read().gather_field::<L>(THRESHOLDS, ids, at);
        let peaks: [L; 2] = load(&block.peaks, at);
        let broken = (peaks[0].sqrt() * rate).gt(most_force) | (peaks[1] * rate).gt(most_torque);
        Marks { strained: part.strained(force), broken: broken.bits() as u16 }
    }
}
