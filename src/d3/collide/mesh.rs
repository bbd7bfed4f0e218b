//! Picks the triangles of a mesh that a convex shape may touch, and foresees how the mesh moves.

use talux_kernels::Isa;
use talux_kernels::boxes::Bounds;
use talux_kernels::d3::body::Foresight;
use talux_kernels::d3::collide::{Class, Probe, Tolerances, Triangle};

use crate::base::bits::set_bits;
use crate::d3::geometry::Form;
use crate::d3::math::{Position, Rotation, Vec3};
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
    let center = pose.to_world(Vec3::from(core.center) - space.bodies.local_center(core.body));
    let (center, path) =
        (frame.to_local(center), frame.rotation.inverse() * foreseen_move(space, [mesh, convex], center, foresight));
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

/// The move that is foreseen for a convex shape whose centre is at `center`, less that of the mesh there.
#[inline]
pub(super) fn foreseen_move(space: &Space<'_>, shapes: [u32; 2], center: Position, foresight: &Foresight) -> Vec3 {
    let [mesh, convex] = shapes.map(|shape| space.shapes.body(shape));
    let move_at = |velocity: Vec3| Vec3::from(foresight.move_of(velocity.into()));
    let own = move_at(space.bodies.velocity(convex).0);
    if space.bodies.rows.is_awake(mesh) { own - move_at(space.bodies.velocity_at(mesh, center)) } else { own }
}

/// For a mesh that is turning, the radius about its body's centre of mass within which it does.
///
/// Boxes hold only the straight move of other shapes, since one that turns into a body pushes it back out. A mesh has no
/// inside to do that with.
pub(crate) fn orbit(space: &Space<'_>, shape: u32) -> Option<f32> {
    let (body, core) = (space.shapes.body(shape), &space.shapes.cores[shape as usize]);
    (space.shapes.is_mesh(shape) && space.bodies.velocity(body).1 != Vec3::ZERO)
        .then(|| (Vec3::from(core.center) - space.bodies.local_center(body)).length() + core.reach)
}
