//! A contact as it persists between steps, and the test of whether its manifold still holds.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use crate::d2::body::Poses;
use crate::d2::math::{Rotation, Vec2};
use crate::dispatch::kernel;
use crate::lanes::{Held, Ids, Lanes, Mask, parts};
use crate::view::View;

/// Where two shapes touch, in terms that stay exact while their bodies move a little.
///
/// One body is the *reference* and carries a plane; the other is *incident* and carries one or two points of its
/// core. Both are in their own body's frame, about its centre of mass. A point's separation is its height above the
/// plane. In a [`CORNER`](Self::CORNER) manifold the reference carries a point too, and the normal joins the two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Manifold {
    /// [`FLIPPED`](Self::FLIPPED), [`TWO_POINTS`](Self::TWO_POINTS) and [`CORNER`](Self::CORNER).
    pub flags: u32,
    /// The distance from the incident centre of mass to the farthest point. Infinite to forbid reuse.
    pub reach: f32,
    /// The least separation when the manifold was made.
    pub separation: f32,
    /// How far the smaller shape reaches from its centre.
    pub size: f32,
    /// The incident body's offset, cosine and sine in the reference frame when the manifold was made.
    pub pose: [f32; 4],
    /// The plane's normal, which points away from the reference body.
    pub normal: [f32; 2],
    /// The plane's distance from the centre of mass, plus both shapes' radii. For a corner, the radii alone.
    pub offset: f32,
    /// The incident shape's radius.
    pub radius: f32,
    /// The incident points, in order along the left-hand perpendicular of the normal from A to B. A corner has the
    /// reference body's point in second place.
    pub points: [[f32; 2]; 2],
}

impl Manifold {
    /// Body B is the reference.
    pub const FLIPPED: u32 = 1;
    /// Both points count.
    pub const TWO_POINTS: u32 = 2;
    /// Two round corners meet.
    pub const CORNER: u32 = 4;
    /// Another solver has the contact, and the sweeps leave it alone. It is set only during a solve.
    pub const DIRECT: u32 = 8;

    /// Whether the manifold has any of `flags`.
    #[inline]
    pub fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }
}

/// Two shapes that touch. Its first cache line is all that the test for reuse reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Contact {
    /// The slots of shapes A and B.
    pub shapes: [u32; 2],
    /// The slots of bodies A and B. B is dynamic.
    pub bodies: [u32; 2],
    /// Where they touch.
    pub manifold: Manifold,
    /// What held them apart in the last substep, kept to warm-start the next step.
    pub forces: Forces,
    /// The two materials, mixed.
    pub surface: Surface,
    /// What it did in the last step in which it was solved.
    pub impulses: Impulses,
    /// Fills the second cache line.
    pub unused: [u32; 2],
}

/// The forces on body B in a contact. Unlike impulses, they keep their meaning when the time step changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Forces {
    /// Along the normal from A to B, at each point.
    pub normal: [f32; 2],
    /// Along the normal's left-hand perpendicular.
    pub friction: f32,
    /// The torque against rolling.
    pub rolling: f32,
}

/// All that a contact gave body B in the last step that solved it: along the normal, and along its perpendicular.
pub type Impulses = [f32; 2];

/// How two shapes' surfaces act on each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Surface {
    /// Coulomb's coefficient.
    pub friction: f32,
    /// The share of the approach speed that a bounce returns.
    pub restitution: f32,
    /// The speed at which friction drags B clockwise around A.
    pub conveyor_speed: f32,
    /// The greatest torque against rolling per unit of normal force, in metres.
    pub rolling_arm: f32,
}

impl Surface {
    /// With less restitution than this, the time and the order of bounces hardly matter.
    pub const LIVELY: f32 = 0.15;
}

pub(crate) const HEADER: usize = offset_of!(Contact, manifold);
pub(crate) const POSE: usize = HEADER + offset_of!(Manifold, pose);
pub(crate) const PLANE: usize = HEADER + offset_of!(Manifold, normal);
pub(crate) const POINTS: usize = HEADER + offset_of!(Manifold, points);
pub(crate) const FORCES: usize = offset_of!(Contact, forces);
pub(crate) const IMPULSES: usize = offset_of!(Contact, impulses);
pub(crate) const SURFACE: usize = offset_of!(Contact, surface);

/// Looks up the rows of the bodies on one `side` of a vector of contacts.
#[inline(always)]
pub(crate) fn find_rows<L: Lanes>(bodies: &Poses<'_>, contacts: View<'_, Contact>, ids: &Held, side: usize) -> Held {
    let mut rows = Held::default();
    for lane in 0..L::WIDTH {
        rows.set(lane, bodies.row(contacts.at(ids, lane).bodies[side]));
    }
    rows
}

kernel! {
    /// Sets a bit in `stale` for each contact whose points have drifted more than `tolerance`, or a tenth of its
    /// size, since its manifold was made. The others keep their manifolds, which is Erin Catto's contact recycling.
    pub fn find_stale<L>(
        bodies: &'a Poses<'a>,
        contacts: View<'a, Contact>,
        blocks: &'a [Ids],
        tolerance: f32,
        stale: &'a mut [u16],
    ) {
        let bodies = &{ *bodies };
        for (index, (ids, stale)) in blocks.iter().zip(stale).enumerate() {
            let mut fresh = 0;
            for at in parts::<L>() {
                if let Some(next) = blocks.get(index + 2) {
                    contacts.prefetch(&next[at..at + L::WIDTH], 0);
                }
                let ids = &Held::new::<L>(ids, at);
                let first = find_rows::<L>(bodies, contacts, ids, 0);
                let a = bodies.frames::<L>(&first, 0).rotation;
                let second = find_rows::<L>(bodies, contacts, ids, 1);
                let b = bodies.frames::<L>(&second, 0).rotation;
                let offset = bodies.offsets::<L>(&[first, second], 0);
                let [flags, reach, _, size] = contacts.gather_field::<L>(HEADER, ids, 0);
                let [x, y, cos, sin] = contacts.gather_field::<L>(POSE, ids, 0);

                let flipped = flags.has(Manifold::FLIPPED);
                let reference = Rotation::select(flipped, b, a);
                let turn = reference.to(Rotation::select(flipped, a, b));
                let slid = reference.unrotate(Vec2::select(flipped, -offset, offset)) - Vec2 { x, y };
                let swung = Vec2::new(turn.cos - cos, turn.sin - sin) * reach;
                let tolerance = (size * L::splat(0.1)).min(L::splat(tolerance));
                fresh |= (slid.dot(slid) + swung.dot(swung)).lt(tolerance * tolerance).bits() << at;
            }
            *stale = !fresh as u16;
        }
    }
}
