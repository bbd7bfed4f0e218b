//! Picks the triangles of a mesh that a convex shape may touch.

use talux_kernels::Isa;
use talux_kernels::boxes::Bounds;
use talux_kernels::d3::collide::{Class, Probe, Tolerances, Triangle};

use crate::base::bits::set_bits;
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
    isa: Isa,
    [mesh, convex]: [u32; 2],
    Tolerances { margin, foresight, .. }: &Tolerances,
    holds: impl Fn(Vec3) -> bool,
    mut visit: impl FnMut(&'a Triangle),
) {
    let (geometry, core) = (space.shapes.geometry(mesh), &space.shapes.cores[convex as usize]);
    let Form::Mesh(surface) = &geometry.form else { return };
    let (frame, pose) = (space.frame_of(mesh), space.bodies.center_pose(core.body));
    let center = frame.to_local(pose.to_world(Vec3::from(core.center) - space.bodies.local_center(core.body)));
    let path = frame.rotation.inverse() * Vec3::from(foresight.move_of(space.bodies.velocity(core.body).0.into()));
    let rotation = frame.rotation.inverse() * pose.rotation * Rotation::from(core.rotation);
    let half =
        (rotation.spread(core.half.into()) + Vec3::all(core.radius)).min(Vec3::all(core.reach)) + Vec3::all(*margin);
    let bounds = Bounds {
        low: (center - half + path.min(Vec3::ZERO)).into(),
        high: (center + half + path.max(Vec3::ZERO)).into(),
    };
    let vertices = match (core.class == Class::Hull as u32).then(|| &space.shapes.geometry(convex).form) {
        Some(Form::Hull(polyhedron)) => &polyhedron.hull.vertices[..polyhedron.hull.vertex_count as usize],
        _ => &[],
    };
    let (center, rotation, path) = (center.into(), rotation.into(), path.into());
    let probe =
        Probe { bounds, center, rotation, path, vertices, half: core.half, radius: core.radius, margin: *margin };
    surface.index.search_blocks(bounds, |block, boxes| {
        let triangles = &surface.blocks[block];
        let [before, behind] = isa.sift_triangles(boxes, triangles, &probe);
        for slot in set_bits(before | behind) {
            if before >> slot & 1 != 0 || holds(geometry.rotation * Vec3::from(triangles[slot].normal)) {
                visit(&triangles[slot]);
            }
        }
    });
}
