//! Picks the triangles of a mesh that a convex shape may touch.

use talux_kernels::boxes::Bounds;
use talux_kernels::d3::collide::{Tolerances, Triangle};

use crate::base::float::min;
use crate::d3::geometry::Form;
use crate::d3::math::{Rotation, Vec3};
use crate::d3::store::Space;

/// Visits them in the mesh's own order.
///
/// A triangle acts only on a shape whose centre is on its solid side, unless the mesh `holds` the shape along that normal
/// already. So a thin plate that a load presses halfway into the floor is not let through.
#[inline]
pub(super) fn for_each_triangle<'a>(
    space: &Space<'a>,
    [mesh, convex]: [u32; 2],
    Tolerances { margin, foresight, .. }: &Tolerances,
    holds: impl Fn(Vec3) -> bool,
    mut visit: impl FnMut(&'a Triangle),
) {
    let (geometry, core) = (space.shapes.geometry(mesh), &space.shapes.cores[convex as usize]);
    let Form::Mesh(triangles) = &geometry.form else { return };
    let (frame, pose) = (space.frame_of(mesh), space.bodies.center_pose(core.body));
    let center = frame.to_local(pose.to_world(Vec3::from(core.center) - space.bodies.local_center(core.body)));
    let path = frame.rotation.inverse() * Vec3::from(foresight.move_of(space.bodies.velocity(core.body).0.into()));
    let rotation = frame.rotation.inverse() * pose.rotation * Rotation::from(core.rotation);
    let edges = [Vec3::X * core.half[0], Vec3::Y * core.half[1], Vec3::Z * core.half[2]].map(|edge| rotation * edge);
    let half = (edges[0].abs() + edges[1].abs() + edges[2].abs() + Vec3::all(core.radius)).min(Vec3::all(core.reach))
        + Vec3::all(*margin);
    let bounds = Bounds {
        low: (center - half + path.min(Vec3::ZERO)).into(),
        high: (center + half + path.max(Vec3::ZERO)).into(),
    };
    triangles.index.search(bounds, |index| {
        let triangle = &triangles.triangles[index];
        let normal = Vec3::from(triangle.normal);
        let height = normal.dot(center - Vec3::of(triangle.corners[0]));
        let reach = min(edges.iter().map(|edge| edge.dot(normal).abs()).sum::<f32>() + core.radius, core.reach);
        let is_near = height + min(normal.dot(path), 0.0) < reach + margin;
        if is_near && (height >= 0.0 || (height > -reach && holds(geometry.rotation * normal))) {
            visit(triangle);
        }
    });
}
