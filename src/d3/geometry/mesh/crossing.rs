//! Finds the surface that a short segment goes into, even if it goes down a crack.

use talux_kernels::boxes::Bounds;

use super::Mesh;
use crate::base::float::{max, min};
use crate::d3::math::Vec3;

impl Mesh {
    /// The normal of the triangle that a segment enters from its solid side, or else of the one that it misses by least, if
    /// that is less than `slack`.
    pub fn normal_entered(&self, from: Vec3, by: Vec3, slack: f32) -> Option<Vec3> {
        let (low, high) = (from.min(from + by) - Vec3::all(slack), from.max(from + by) + Vec3::all(slack));
        let (mut best, mut least) = (None, (slack, 0.0));
        self.index.search(Bounds { low: low.into(), high: high.into() }, |index| {
            let triangle = &self.triangles()[index];
            let (corners, normal) = (triangle.corners.map(|at| Vec3::of(at) - from), Vec3::from(triangle.normal));
            let (gap, closing) = (-normal.dot(corners[0]), -normal.dot(by));
            if 0.0 <= gap && gap < closing {
                let rank = (distance_within_plane(corners, normal, by * (gap / closing)), gap / closing);
                if rank < least {
                    (best, least) = (Some(normal), rank);
                }
            }
        });
        best
    }
}

/// From a triangle to a point of its plane.
fn distance_within_plane([a, b, c]: [Vec3; 3], normal: Vec3, point: Vec3) -> f32 {
    let edges = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from, point - from));
    let outside = edges.into_iter().filter(|&(edge, to_point)| normal.dot(edge.cross(to_point)) < 0.0);
    let distance = |(edge, to_point): (Vec3, Vec3)| {
        (to_point - edge * min(max(edge.dot(to_point) / edge.dot(edge), 0.0), 1.0)).length()
    };
    outside.map(distance).reduce(min).unwrap_or(0.0)
}
