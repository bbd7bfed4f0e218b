//! A contact as it persists between steps, and the test of whether its manifold still holds.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use super::body::Poses;
use super::math::{Quat, Vec3};
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, BodyRows, Ids, Mask, Quad, parts};
use crate::view::View;

/// The most points in a manifold.
pub const POINTS: usize = 4;
/// The most manifolds in a contact. Only a contact with a mesh has more than one, since each has one normal.
pub const PATCHES: usize = 4;

/// Where two shapes touch, in terms that stay exact while their bodies move a little.
///
/// Body A carries the normal, and body B the points of its core. Each is in its own body's frame, about its centre of
/// mass. A point's separation is how far it lies along the normal from A's centre of mass, less its own offset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct Manifold {
    /// How many of the points count, from the first.
    pub count: f32,
    /// How far B's core reaches from its centre of mass. Infinite to forbid reuse.
    pub reach: f32,
    /// The least separation when the manifold was made.
    pub separation: f32,
    /// How far the smaller shape reaches from its centre.
    pub size: f32,
    /// B's centre of mass in A's frame, at the moment for which the manifold was made.
    pub offset: [f32; 3],
    /// That moment, as a share of the step. It is zero unless the shapes are apart and will meet then.
    ///
    /// A mesh's manifolds are all made for the start of the step. They keep their [material](Self::material) here as a
    /// number below zero, since a field of its own would cost every contact a fourth cache line.
    pub when: f32,
    /// B's rotation in A's frame.
    pub turn: Quad,
    /// From A to B.
    pub normal: [f32; 3],
    /// The rounding of B's shape.
    pub radius: f32,
    /// Each with its offset last.
    pub points: [Quad; POINTS],
}

/// The forces on body B in a manifold. Unlike impulses, they keep their meaning when the time step changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Forces {
    /// Along the normal, at each point.
    pub normal: [f32; POINTS],
    /// Across it, in the world's axes.
    pub friction: [f32; 3],
    /// The torque about it, over the mean distance of the load from its centre.
    pub twist: f32,
}

/// Two shapes that touch, or one patch of that. Its first cache line is all that the test for reuse reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Contact {
    /// The slots of bodies A and B. B is dynamic.
    pub bodies: [u32; 2],
    /// Coulomb's coefficient.
    pub friction: f32,
    /// The share of the approach speed that a bounce returns.
    pub restitution: f32,
    /// Where they touch.
    pub manifold: Manifold,
    /// What held them apart in the last substep, kept to warm-start the next step.
    pub forces: Forces,
    /// All that it gave body B in the last step that solved it, in the world's axes.
    pub impulse: [f32; 3],
    /// How fast the shapes were closing at the start of that step, if any shape listens for hits.
    pub approach: f32,
}

pub(super) const HEADER: usize = offset_of!(Contact, manifold);
pub(super) const OFFSET: usize = HEADER + offset_of!(Manifold, offset);
pub(super) const TURN: usize = HEADER + offset_of!(Manifold, turn);
pub(super) const NORMAL: usize = HEADER + offset_of!(Manifold, normal);
pub(super) const FIRST_POINT: usize = HEADER + offset_of!(Manifold, points);
pub(super) const FORCES: usize = offset_of!(Contact, forces);
pub(super) const FRICTION: usize = FORCES + offset_of!(Forces, friction);
pub(super) const IMPULSE: usize = offset_of!(Contact, impulse);

impl Manifold {
    /// The points that count.
    #[inline]
    pub fn points(&self) -> &[Quad] {
        &self.points[..POINTS.min(self.count as usize)]
    }

    /// The index of the material of the triangles that it was made with, or zero.
    #[inline]
    pub fn material(&self) -> u16 {
        -self.when as u16
    }

    /// Gives a manifold with a triangle the index of its material.
    #[inline]
    pub fn set_material(&mut self, index: u16) {
        self.when = 0.0 - f32::from(index);
    }

    /// Adds the `old` contact's forces to those of this manifold. Each goes to the nearest point, so they need no feature
    /// ids and their total carries over.
    #[inline]
    pub fn take_forces(&self, old: &Contact, forces: &mut Forces) {
        use wide::f32x4;
        let [x, y, z, _] = f32x4::transpose(self.points.map(f32x4::from_array));
        let absent = f32x4::from_array([0.0, 1.0, 2.0, 3.0]).simd_ge(f32x4::splat(self.count));
        for (point, force) in old.manifold.points.iter().zip(old.forces.normal) {
            let (x, y, z) = (x - point[0], y - point[1], z - point[2]);
            let [a, b, c, d] = absent.bitselect(f32x4::splat(f32::MAX), x * x + y * y + z * z).to_array();
            let (low, high) = (if b < a { (b, 1) } else { (a, 0) }, if d < c { (d, 3) } else { (c, 2) });
            forces.normal[std::hint::select_unpredictable(high.0 < low.0, high.1, low.1)] += force;
        }
        forces.friction = (Vec3::from(forces.friction) + old.forces.friction.into()).array();
        forces.twist += old.forces.twist;
    }
}

/// Looks up the rows of both bodies of each contact.
#[inline(always)]
pub(super) fn find_rows(bodies: &Poses<'_>, contacts: View<'_, Contact>, ids: &Ids, rows: &mut [BodyRows; 2]) {
    for slot in 0..BLOCK {
        let [a, b] = contacts.get(ids[slot]).bodies;
        rows[0].set(slot, bodies.row(a));
        rows[1].set(slot, bodies.row(b));
    }
}

kernel! {
    /// Sets a bit in `stale` for each contact whose points have drifted more than `tolerance`, or a tenth of its
    /// size, since its manifold was made. The others keep their manifolds.
    pub fn find_stale_3d<L>(bodies: &'a Poses<'a>, contacts: View<'a, Contact>, blocks: &'a [Ids], tolerance: f32, stale: &'a mut [u16]) {
        let mut rows = [BodyRows::default(); 2];
        for (index, (ids, stale)) in blocks.iter().zip(stale).enumerate() {
            find_rows(bodies, contacts, ids, &mut rows);
            if let Some(next) = blocks.get(index + 2) {
                contacts.prefetch(&next[..], 0);
            }
            let mut fresh = 0;
            for at in parts::<L>() {
                let [_, reach, _, size] = contacts.gather_field::<L>(HEADER, ids, at);
                let (offset, _) = Vec3::split(contacts.gather_field::<L>(OFFSET, ids, at));
                let (a, b) = (bodies.rotation::<L>(&rows[0], at), bodies.rotation::<L>(&rows[1], at));
                let slid = a.unrotate(bodies.offsets(&rows, at)) - offset;
                let half_turn = ((a * Quat::from(contacts.gather_field(TURN, ids, at))).inverse() * b).v;
                let (swung, tolerance) = (half_turn * (reach + reach), (size * L::splat(0.1)).min(L::splat(tolerance)));
                fresh |= (slid.square() + swung.square()).lt(tolerance * tolerance).bits() << at;
            }
            *stale = !fresh as u16;
        }
    }
}
