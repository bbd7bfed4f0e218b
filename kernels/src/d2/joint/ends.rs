//! The two bodies of each joint in a block: what every kernel reads and writes.

use bytemuck::{Pod, Zeroable};

use super::record::ANCHORS;
use super::{Joint, Part};
use crate::d2::body::{Bodies, Motions};
use crate::d2::math::{Rotation, Vec2};
use crate::lanes::{BodyRows, Floats, Lanes, Mask};
use crate::view::View;

/// The greatest offset, in metres, that a joint sees between its bodies. Its square times any inverse inertia is finite.
const FARTHEST: f32 = 1e6;

/// The scratch with which every kernel's block starts.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Ends {
    rows: [BodyRows; 2],
    inverse_inertia: [Floats; 2],
}

impl Ends {
    #[inline(always)]
    pub fn find_rows(&mut self, bodies: &Bodies<'_>, joints: View<'_, Joint>, ids: &[u32]) {
        for (slot, &id) in ids.iter().enumerate() {
            let [a, b] = joints.get(id).bodies;
            self.rows[0].set(slot, bodies.poses().row(a));
            self.rows[1].set(slot, bodies.poses().row(b));
        }
    }
}

/// The bodies' poses at the start of the step.
#[derive(Clone, Copy)]
pub(super) struct Placement<L> {
    pub rotations: [Rotation<L>; 2],
    /// From each centre of mass to its anchor.
    pub arms: [Vec2<L>; 2],
    /// From A's centre of mass to B's.
    pub between: Vec2<L>,
}

/// The two bodies of each joint, while a sweep works on them.
#[derive(Clone, Copy)]
pub(super) struct Pair<L> {
    pub velocity: [Motions<L>; 2],
    /// By body and then by axis.
    pub inverse_mass: [Vec2<L>; 2],
    pub inverse_inertia: [L; 2],
}

impl<L: Lanes> Pair<L> {
    /// Gives B the second of each pair of impulses, and takes the first from A.
    #[inline(always)]
    pub fn apply(&mut self, linear: [Vec2<L>; 2], angular: [L; 2]) {
        let [a, b] = &mut self.velocity;
        a.linear = a.linear - linear[0].scale(self.inverse_mass[0]);
        a.angular = a.angular - angular[0] * self.inverse_inertia[0];
        b.linear = b.linear + linear[1].scale(self.inverse_mass[1]);
        b.angular = b.angular + angular[1] * self.inverse_inertia[1];
    }
}

// WebAssembly has one back end and has to be downloaded, so there the kernels share one copy of each of these.
impl Part<'_> {
    /// Reads the poses, and notes the inverse inertias for the sweeps.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn place<L: Lanes>(&mut self, joints: View<'_, Joint>) -> Placement<L> {
        let (bodies, rows, at) = (self.bodies, &self.ends.rows, self.at);
        let (a, b) = (bodies.poses().frames::<L>(&rows[0], at), bodies.poses().frames::<L>(&rows[1], at));
        a.inverse_inertia.store(&mut self.ends.inverse_inertia[0], at);
        b.inverse_inertia.store(&mut self.ends.inverse_inertia[1], at);
        let [ax, ay, bx, by] = joints.gather_field::<L>(ANCHORS, self.ids, at);
        let arms = [
            a.rotation.rotate(Vec2::new(ax, ay) - bodies.poses().local_centers(&rows[0], at)),
            b.rotation.rotate(Vec2::new(bx, by) - bodies.poses().local_centers(&rows[1], at)),
        ];
        let mut between = bodies.poses().offsets::<L>(rows, at);
        if a.inverse_mass.min(b.inverse_mass).le(L::zero()).any() {
            let mut patched = [Floats::default(); 2];
            between.store(&mut patched, at);
            self.count_from_fixed_points(joints, L::WIDTH, &mut patched);
            between = Vec2::load(&patched, at);
        }
        Placement { rotations: [a.rotation, b.rotation], arms, between: within_reach(between) }
    }

    /// Lets a point of the world stand in for the ground's centre, which may be too far away for 32 bits.
    fn count_from_fixed_points(&self, joints: View<'_, Joint>, width: usize, [x, y]: &mut [Floats; 2]) {
        for slot in self.at..self.at + width {
            let joint = joints.get(self.ids[slot]);
            if joint.grounded != 0 {
                let [a, b] = [0, 1].map(|side| match joint.grounded >> side & 1 {
                    0 => self.center(side, slot),
                    _ => joint.fixed[side],
                });
                (x[slot], y[slot]) = ((b[0] - a[0]) as f32, (b[1] - a[1]) as f32);
            }
        }
    }

    /// From one of the joint's fixed points to that side's centre of mass.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn offset_from_fixed_point<L: Lanes>(&self, joints: View<'_, Joint>, side: usize) -> Vec2<L> {
        let [mut x, mut y] = [Floats::default(); 2];
        for slot in self.at..self.at + L::WIDTH {
            let (from, to) = (joints.get(self.ids[slot]).fixed[side], self.center(side, slot));
            (x[slot], y[slot]) = ((to[0] - from[0]) as f32, (to[1] - from[1]) as f32);
        }
        within_reach(Vec2::load(&[x, y], self.at))
    }

    #[inline(always)]
    fn center(&self, side: usize, slot: usize) -> [f64; 2] {
        *self.bodies.centers.read().get(self.ends.rows[side].get(slot))
    }

    /// How far each body has moved and turned in this step.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn displacements<L: Lanes>(&self) -> [Motions<L>; 2] {
        let (column, rows) = (self.bodies.displacements, &self.ends.rows);
        [Motions::gather(column.read(), &rows[0], self.at), Motions::gather(column.read(), &rows[1], self.at)]
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn gather<L: Lanes>(&self) -> Pair<L> {
        let (bodies, rows, at) = (self.bodies, &self.ends.rows, self.at);
        let a = Motions::<L>::gather(bodies.velocities.read(), &rows[0], at);
        let b = Motions::<L>::gather(bodies.velocities.read(), &rows[1], at);
        let mut inverse_mass = [Vec2::new(a.inverse_mass, a.inverse_mass), Vec2::new(b.inverse_mass, b.inverse_mass)];
        if self.params.general {
            for side in 0..2 {
                let [free_x, free_y, ..] = bodies.mobility.gather::<L>(&rows[side], at);
                inverse_mass[side] = inverse_mass[side].scale(Vec2::new(free_x, free_y));
            }
        }
        Pair { velocity: [a, b], inverse_mass, inverse_inertia: load(&self.ends.inverse_inertia, at) }
    }

    /// Writes the velocities of the dynamic bodies. Another worker may be reading the others.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn scatter<L: Lanes>(&self, pair: &Pair<L>) {
        let ([a, b], rows) = (pair.velocity, &self.ends.rows);
        self.bodies.velocities.scatter_where(a.inverse_mass.gt(L::zero()), &rows[0], self.at, a.quad());
        self.bodies.velocities.scatter_where(b.inverse_mass.gt(L::zero()), &rows[1], self.at, b.quad());
    }

    /// A bit for each lane in which `force` is a strain.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn strained<L: Lanes>(&self, force: Vec2<L>) -> u16 {
        if !self.params.strain.ratio.is_finite() {
            return 0;
        }
        let rows = &self.ends.rows;
        let (a, b) =
            (self.bodies.poses().frames::<L>(&rows[0], self.at), self.bodies.poses().frames::<L>(&rows[1], self.at));
        self.params.strain.test(force.length(), a.inverse_mass, b.inverse_mass).bits() as u16
    }
}

#[inline(always)]
fn within_reach<L: Lanes>(offset: Vec2<L>) -> Vec2<L> {
    let far = L::splat(FARTHEST);
    Vec2::new(offset.x.clamp(-far, far), offset.y.clamp(-far, far))
}

#[inline(always)]
pub(super) fn load<L: Lanes, const N: usize>(rows: &[Floats; N], at: usize) -> [L; N] {
    let mut values = [L::zero(); N];
    for index in 0..N {
        values[index] = L::load(&rows[index], at);
    }
    values
}

#[inline(always)]
pub(super) fn store<L: Lanes, const N: usize>(values: [L; N], rows: &mut [Floats; N], at: usize) {
    for index in 0..N {
        values[index].store(&mut rows[index], at);
    }
}

#[inline(always)]
pub(super) fn load_vectors<L: Lanes>(rows: &[[Floats; 2]; 2], at: usize) -> [Vec2<L>; 2] {
    [Vec2::load(&rows[0], at), Vec2::load(&rows[1], at)]
}

#[inline(always)]
pub(super) fn store_vectors<L: Lanes>(vectors: [Vec2<L>; 2], rows: &mut [[Floats; 2]; 2], at: usize) {
    vectors[0].store(&mut rows[0], at);
    vectors[1].store(&mut rows[1], at);
}

/// The effective mass of a row, from what is left of its inverse mass `whole` once other rows are eliminated.
#[inline(always)]
pub(super) fn reduced_mass<L: Lanes>(left: L, whole: L) -> L {
    /// Less than this share is rounding noise. Too small a mass only converges slowly; too great a one explodes.
    const LEAST_SHARE: f32 = 2e-6;
    left.max(whole * L::splat(LEAST_SHARE)).inverse_or_zero()
}
