//! Finds the bouncy contacts that may be struck.

use crate::d3::body::{Poses, gather_twist};
use crate::d3::manifold::{Contact, FIRST_POINT, NORMAL, find_rows};
use crate::d3::math::Vec3;
use crate::dispatch::kernel;
use crate::lanes::{BodyRows, Ids, Mask, parts};
use crate::view::View;

kernel! {
    /// Sets a bit in `found` for each contact that has at least the `least` restitution, and may close at more than the
    /// `least` speed. Any point of B may be the one that does, so all of its spin counts.
    pub fn find_blows<L>(bodies: &'a Poses<'a>, contacts: View<'a, Contact>, blocks: &'a [Ids], least: [f32; 2], found: &'a mut [u16]) {
        let mut rows = [BodyRows::default(); 2];
        for (ids, found) in blocks.iter().zip(found) {
            find_rows(bodies, contacts, ids, &mut rows);
            *found = 0;
            for at in parts::<L>() {
                let is_bouncy = L::splat(least[0]).le(contacts.gather::<L>(ids, at)[3]);
                if !is_bouncy.any() {
                    continue;
                }
                let normal = bodies.rotation::<L>(&rows[0], at).rotate(Vec3::split(contacts.gather_field(NORMAL, ids, at)).0);
                let arm = bodies.rotation::<L>(&rows[1], at).rotate(Vec3::split(contacts.gather_field(FIRST_POINT, ids, at)).0);
                let (a, b) = (gather_twist::<L>(bodies.velocities, &rows[0], at), gather_twist::<L>(bodies.velocities, &rows[1], at));
                let speed = normal.dot(a.at(bodies.offsets(&rows, at) + arm) - b.linear) + (b.angular.square() * arm.square()).sqrt();
                *found |= ((is_bouncy & speed.gt(L::splat(least[1]))).bits() << at) as u16;
            }
        }
    }
}
