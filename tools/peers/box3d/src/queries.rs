//! Box3D's queries.

use std::ffi::{c_int, c_void};

use boxddd_sys::ffi::*;
use peers_protocol::Result;
use peers_protocol::queries::{CAST_RADIUS, OVERLAP_REACH, Probe, Searchable};
use peers_protocol::scene3d::Point;

use crate::{Box3d, vector};

const EVERYTHING: b3QueryFilter =
    b3QueryFilter { categoryBits: u64::MAX, maskBits: u64::MAX, id: 0, name: std::ptr::null() };

impl Searchable<Point> for Box3d {
    fn cast_ray(&self, Probe { origin, translation }: Probe<Point>) -> Result<Option<f32>> {
        // SAFETY: the world is alive.
        let result = unsafe { b3World_CastRayClosest(self.world, vector(origin), vector(translation), EVERYTHING) };
        Ok(result.hit.then_some(result.fraction))
    }

    fn cast_ball(&self, Probe { origin, translation }: Probe<Point>) -> Result<Option<f32>> {
        /// Returns how far the cast goes on.
        unsafe extern "C" fn keep(
            _: b3ShapeId,
            _: b3Pos,
            _: b3Vec3,
            fraction: f32,
            _: u64,
            _: c_int,
            _: c_int,
            first: *mut c_void,
        ) -> f32 {
            // SAFETY: the pointer is the one passed below.
            unsafe { *first.cast() = Some(fraction) };
            fraction
        }
        let (center, mut first) = (vector([0.0; 3]), None::<f32>);
        let sphere = b3ShapeProxy { points: &center, count: 1, radius: CAST_RADIUS };
        let (from, by, context) = (vector(origin), vector(translation), (&raw mut first).cast());
        // SAFETY: the world is alive, and the pointers outlive the call.
        unsafe { b3World_CastShape(self.world, from, &sphere, by, EVERYTHING, Some(keep), context) };
        Ok(first)
    }

    fn overlap_box(&mut self, center: Point) -> Result<usize> {
        unsafe extern "C" fn keep(shape: b3ShapeId, found: *mut c_void) -> bool {
            // SAFETY: the pointer is the one passed below.
            unsafe { (*found.cast::<Vec<b3ShapeId>>()).push(shape) };
            true
        }
        let corner = |bits: usize| [1, 2, 4].map(|bit| if bits & bit == 0 { -OVERLAP_REACH } else { OVERLAP_REACH });
        let corners: [b3Vec3; 8] = std::array::from_fn(|bits| vector(corner(bits)));
        let cube = b3ShapeProxy { points: corners.as_ptr(), count: 8, radius: 0.0 };
        self.found.clear();
        let context = (&raw mut self.found).cast();
        // SAFETY: the world is alive, and the pointers outlive the call.
        unsafe { b3World_OverlapShape(self.world, vector(center), &cube, EVERYTHING, Some(keep), context) };
        Ok(self.found.len())
    }
}
