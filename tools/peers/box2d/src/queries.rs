//! Box2D's queries.

use std::ffi::c_void;

use boxdd_sys::ffi::*;
use peers_protocol::Result;
use peers_protocol::queries::{CAST_RADIUS, OVERLAP_REACH, Probe, Searchable};
use peers_protocol::scene::Point;

use crate::{Box2d, vector};

const EVERYTHING: b2QueryFilter = b2QueryFilter { categoryBits: u64::MAX, maskBits: u64::MAX };

fn proxy<const N: usize>(points: [Point; N], radius: f32) -> b2ShapeProxy {
    // SAFETY: it copies `N` points.
    unsafe { b2MakeProxy(points.map(vector).as_ptr(), N as i32, radius) }
}

impl Searchable for Box2d {
    fn upkeep(&self) -> f64 {
        // SAFETY: the world is alive.
        let profile = unsafe { b2World_GetProfile(self.world) };
        1e-3 * f64::from(profile.transforms + profile.refit + profile.pairs)
    }

    fn cast_ray(&self, Probe { origin, translation }: Probe) -> Result<Option<f32>> {
        // SAFETY: the world is alive.
        let result = unsafe { b2World_CastRayClosest(self.world, vector(origin), vector(translation), EVERYTHING) };
        Ok(result.hit.then_some(result.fraction))
    }

    fn cast_ball(&self, Probe { origin, translation }: Probe) -> Result<Option<f32>> {
        /// Returns how far the cast goes on, or -1 to leave a shape out.
        unsafe extern "C" fn keep(_: b2ShapeId, _: b2Pos, _: b2Vec2, fraction: f32, first: *mut c_void) -> f32 {
            if fraction == 0.0 {
                return -1.0;
            }
            // SAFETY: the pointer is the one passed below.
            unsafe { *first.cast() = Some(fraction) };
            fraction
        }
        let (circle, mut first) = (proxy([[0.0; 2]], CAST_RADIUS), None::<f32>);
        let (from, by, context) = (vector(origin), vector(translation), (&raw mut first).cast());
        // SAFETY: the world is alive, and the pointers outlive the call.
        unsafe { b2World_CastShape(self.world, from, &circle, by, EVERYTHING, Some(keep), context) };
        Ok(first)
    }

    fn overlap_box(&mut self, center: Point) -> Result<usize> {
        unsafe extern "C" fn keep(shape: b2ShapeId, found: *mut c_void) -> bool {
            // SAFETY: the pointer is the one passed below.
            unsafe { (*found.cast::<Vec<b2ShapeId>>()).push(shape) };
            true
        }
        let r = OVERLAP_REACH;
        let square = proxy([[-r, -r], [r, -r], [r, r], [-r, r]], 0.0);
        self.found.clear();
        let context = (&raw mut self.found).cast();
        // SAFETY: the world is alive, and the pointers outlive the call.
        unsafe { b2World_OverlapShape(self.world, vector(center), &square, EVERYTHING, Some(keep), context) };
        Ok(self.found.len())
    }
}
