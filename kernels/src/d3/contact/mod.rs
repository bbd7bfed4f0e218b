//! The contact solver: soft constraints over blocks of contacts that share no dynamic body.
//!
//! A manifold has seven rows: one along the normal at each of four points, and at its centre of pressure two of sliding
//! friction and one of twist. The four normal rows have only three freedoms between them, which are to press and to tilt
//! either way, so they are solved among themselves and reach the bodies as one wrench.
//!
//! The Jacobian is fixed for the step, so a separation is linear in the bodies' displacements. A step runs
//! [`prepare_contacts_3d`](crate::Isa::prepare_contacts_3d) once; then each substep runs
//! [`push_contacts_3d`](crate::Isa::push_contacts_3d) before positions move and
//! [`relax_contacts_3d`](crate::Isa::relax_contacts_3d) after.

mod blows;
mod prepare;
mod store;
mod sweep;
mod towers;

use bytemuck::{Pod, Zeroable};

use super::body::{Bodies, Motion, Motions, SECOND, gather_twist};
use super::lanewise::{lanewise, lines_of, part_of};
use super::manifold::{Contact, PATCHES, POINTS};
use super::math::{Sym3, Twist, Vec3};
use super::pair::{Pair, moments, relative};
use crate::lanes::{BLOCK, BodyRows, Floats, Ids, Lanes};
pub use crate::sharing::Sharing;
use crate::softness::Softness;
use crate::steadying::Steadying;
use crate::view::{View, ViewMut, store_quads};

lanewise! {
    /// A manifold as the sweeps use it. Pairs are for bodies A and B, or for the two tangents.
    struct Patch<L> {
        normal: Vec3<L>,
        tangents: [Vec3<L>; 2],
        /// From each centre of mass to the centre of pressure.
        arms: [Vec3<L>; 2],
        inertia: [Sym3<L>; 2],
        /// The moment about each tangent of a unit impulse at each point.
        levers: [[L; 2]; POINTS],
        /// The effective mass at each point, or zero for a missing one.
        mass: [L; POINTS],
        /// The speed that a unit impulse at one point gives another, for the [`PAIRS`] of points.
        coupling: [L; 6],
        /// How many times stiffer it is against tilting than its springs would make it.
        tilt_stiffness: L,
        impulse: [L; POINTS],
        /// The separation now.
        gap: [L; POINTS],
        // Only the relax sweep reads the rest.
        /// The separation at the start of the step.
        first_gap: [L; POINTS],
        friction: L,
        /// The mean distance of the load from the centre of pressure.
        twist_arm: L,
        /// One for all three rows, or friction would not be against the slip.
        friction_mass: L,
        /// That of the twist alone, for while the contact sticks.
        twist_mass: L,
        /// Along the tangents, and about the normal at the end of the twist arm.
        friction_impulse: Vec3<L>,
        /// The impulses of the substeps so far, along the tangents and the normal.
        totals: Vec3<L>,
        // Only a world in which something bounces or is heard has the rest.
        /// The speed at which each point is to leave once it has met, or zero.
        rebound: [L; POINTS],
        approach: L,
    }
}

/// The place in [`Patch::coupling`] of each two different points.
const PAIRS: [[usize; POINTS]; POINTS] = [[0, 0, 1, 2], [0, 0, 3, 4], [1, 3, 0, 5], [2, 4, 5, 0]];

/// What the sweeps read and write of one manifold of each of a block's contacts.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Block {
    /// The rows of bodies A and B. Only the block of the contacts' first manifolds has them.
    pub rows: [BodyRows; 2],
    patches: [Floats; lines_of::<Patch<f32>>()],
}

/// For [`Sharing::Crowded`], the change of velocity that the last sweep asks for, by body and then by slot.
pub type Kicks = [[Motion; BLOCK]; 2];

/// A bit for each contact of a block.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Marks {
    /// For each manifold after the first, those that have it.
    further: [u16; PATCHES - 1],
    /// Those that may still bounce.
    bouncing: u16,
    /// After the step, those that met at more than [`Params::hit_speed`].
    pub hit: u16,
    /// After the step, those whose force would give the lighter body more than [`Params::strain`].
    pub strained: u16,
    /// Those with a [steadied](crate::steadying) body.
    steadied: u16,
    /// After the step, the faces of towers whose bodies need more steadying.
    pub towering: u16,
}

/// Consecutive blocks of one colour.
pub struct Batch<'a> {
    /// The contacts' slots.
    pub ids: &'a [Ids],
    /// How many contacts there are from the first block on, which may be more than the batch holds.
    pub len: usize,
    /// Which bodies they may write to.
    pub sharing: Sharing,
    /// One for each block of `ids`.
    pub blocks: &'a mut [Block],
    /// For each block, those of its further manifolds, or none at all if no contact is with a mesh.
    pub further: &'a mut [[Block; PATCHES - 1]],
    /// One for each block if the contacts are crowded.
    pub kicks: &'a mut [Kicks],
    /// One for each block.
    pub marks: &'a mut [Marks],
}

/// The contacts' records.
#[derive(Clone, Copy)]
pub struct Records<'a> {
    /// By slot.
    pub first: ViewMut<'a, Contact>,
    /// The further manifolds of contacts with meshes. The first few have no points, and are never written.
    pub further: ViewMut<'a, Contact>,
    /// By slot, where a contact's further manifolds start, or zero.
    pub starts: View<'a, u32>,
}

/// The settings of one step.
#[derive(Clone, Copy, Debug)]
pub struct Params {
    /// The step's length in seconds.
    pub dt: f32,
    /// The substep's length in seconds.
    pub h: f32,
    /// Turns last step's force into this step's first impulse: `h`, or less when that force is suspect.
    pub warm_start: f32,
    /// Between dynamic bodies, and against static and kinematic ones.
    pub softness: [Softness; 2],
    /// The greatest speed at which an overlap is pushed out.
    pub push_speed: f32,
    /// The overlap that is left alone.
    pub slop: f32,
    /// The share of a gap that may close in a substep.
    pub gap_share: f32,
    /// Slower contacts do not bounce.
    pub bounce_speed: f32,
    /// Slower contacts are not hits. Infinite when nobody listens.
    pub hit_speed: f32,
    /// A point nearer than this has met the other shape.
    pub met: f32,
    /// The acceleration beyond which a body is strained by one of [`LOPSIDED`] times its mass.
    pub strain: f32,
    /// The unit vector against gravity, or zero.
    pub up: [f32; 3],
    /// Which contacts to mark as towering.
    pub steadying: Steadying,
}

impl Params {
    #[inline(always)]
    fn softness_for(&self, sharing: Sharing) -> Softness {
        self.softness[usize::from(sharing == Sharing::Anchored)]
    }
}

/// The least ratio of two masses at which the sweeps no longer hold the heavier well.
pub const LOPSIDED: f32 = 4.0;

impl<L: Lanes> Patch<L> {
    #[inline(always)]
    fn of(block: &mut Block, at: usize) -> &mut Self {
        part_of(&mut block.patches, at / L::WIDTH)
    }

    /// How fast each point of B moves away from A. With displacements, how far it has.
    #[inline(always)]
    fn parting(&self, motions: &[Twist<L>; 2]) -> [L; POINTS] {
        let (Twist { linear, angular }, [one, two]) = (relative(motions, &self.arms), self.tangents);
        let (tilt, mut speeds) = ([one.dot(angular), two.dot(angular)], [self.normal.dot(linear); POINTS]);
        for (speed, lever) in speeds.iter_mut().zip(&self.levers) {
            *speed = *speed + (lever[0] * tilt[0] + lever[1] * tilt[1]);
        }
        speeds
    }

    /// The wrench at the centre of an impulse along the normal at each point.
    #[inline(always)]
    fn pressing(&self, [a, b, c, d]: [L; POINTS]) -> Twist<L> {
        let ([one, two], [p, q, r, s]) = (self.tangents, self.levers);
        let tilt = [(p[0] * a + q[0] * b) + (r[0] * c + s[0] * d), (p[1] * a + q[1] * b) + (r[1] * c + s[1] * d)];
        Twist { linear: self.normal * ((a + b) + (c + d)), angular: one * tilt[0] + two * tilt[1] }
    }

    /// The wrench at the centre of an impulse of friction.
    #[inline(always)]
    fn rubbing(&self, impulse: Vec3<L>) -> Twist<L> {
        let [one, two] = self.tangents;
        Twist { linear: one * impulse.x + two * impulse.y, angular: self.normal * (impulse.z * self.twist_arm) }
    }

    #[inline(always)]
    fn apply(&self, pair: &mut Pair<L>, wrench: Twist<L>) {
        pair.apply(&self.inertia, wrench.linear, moments(wrench, &self.arms));
    }
}

/// The bits of the lanes of one vector.
#[inline(always)]
fn lanes_of<L: Lanes>(marks: u16, at: usize) -> u32 {
    (u32::from(marks) >> at) & ((1 << L::WIDTH) - 1)
}

impl Batch<'_> {
    /// How many manifolds the contacts of one vector have, at most.
    #[inline(always)]
    fn patches<L: Lanes>(&self, index: usize, at: usize) -> usize {
        if self.further.is_empty() {
            return 1;
        }
        1 + self.marks[index].further.iter().filter(|&&marks| lanes_of::<L>(marks, at) != 0).count()
    }

    #[inline(always)]
    fn patch<L: Lanes>(&mut self, index: usize, layer: usize, at: usize) -> &mut Patch<L> {
        Patch::of(if layer == 0 { &mut self.blocks[index] } else { &mut self.further[index][layer - 1] }, at)
    }

    #[inline(always)]
    fn gather<L: Lanes>(&self, bodies: &Bodies<'_>, index: usize, at: usize) -> Pair<L> {
        Pair { is_anchored: self.sharing == Sharing::Anchored, ..Pair::gather(bodies, &self.blocks[index].rows, at) }
    }

    #[inline(always)]
    fn scatter<L: Lanes>(
        &mut self,
        bodies: &Bodies<'_>,
        Pair { motion: [a, b], .. }: Pair<L>,
        index: usize,
        at: usize,
    ) {
        let rows = &self.blocks[index].rows;
        match self.sharing {
            Sharing::Exclusive => {
                a.scatter(bodies.velocities, &rows[0], at);
                b.scatter(bodies.velocities, &rows[1], at);
            }
            Sharing::Anchored => {
                let twist = Twist { linear: b.twist.linear.settled(), angular: b.twist.angular.settled() };
                Motions { twist, ..b }.scatter(bodies.velocities, &rows[1], at);
            }
            Sharing::Crowded => {
                for ((after, rows), kicks) in [a, b].iter().zip(rows).zip(&mut self.kicks[index]) {
                    let kick = after.twist - gather_twist(bodies.velocities.read(), rows, at);
                    store_quads(kicks, 0, at, kick.linear.settled().quad(L::zero()));
                    store_quads(kicks, SECOND, at, kick.angular.settled().quad(L::zero()));
                }
            }
        }
    }
}

impl Records<'_> {
    /// Where a further manifold of each of a block's contacts is.
    #[inline(always)]
    fn further_ids(&self, ids: &Ids, layer: usize) -> Ids {
        Ids(ids.map(|slot| self.starts.read_alone(slot) + layer as u32 - 1))
    }
}
