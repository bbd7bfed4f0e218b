//! The forms of 3D colliders, and what a transform makes of them.

use bevy_math::{DAffine3, DMat3, DQuat, DVec3, Vec3};
use talux::d3::{Error, Geometry, GeometryKind, Result};

use super::outline::surface_points;
use super::{Collider, dim};
use crate::base::frame::{ROUNDING, is_alike};

impl Collider {
    /// A sphere.
    pub fn sphere(radius: f32) -> Self {
        Geometry::sphere(radius).into()
    }

    /// A box of these whole lengths along x, y and z.
    pub fn cuboid(x_length: f32, y_length: f32, z_length: f32) -> Self {
        Geometry::cuboid(x_length / 2.0, y_length / 2.0, z_length / 2.0).into()
    }

    /// A cylinder along y, about the origin.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Geometry::cylinder([0.0, -height / 2.0, 0.0], [0.0, height / 2.0, 0.0], radius).into()
    }

    /// A cone that points up y, with the origin halfway up it.
    pub fn cone(radius: f32, height: f32) -> Self {
        Geometry::cone([0.0, -height / 2.0, 0.0], [0.0, height / 2.0, 0.0], radius).into()
    }

    /// The convex hull of these points.
    pub fn convex_hull(points: &[Vec3]) -> Self {
        Geometry::hull(points.iter().map(Vec3::to_array)).into()
    }

    /// A surface for a static or kinematic body. Each triangle is solid on the side from which it runs counter-clockwise.
    /// Vertices that repeat are merged, and triangles with no area are left out.
    pub fn trimesh(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        let (vertices, triangles) = (vertices.iter().map(Vec3::to_array), triangles.iter().copied());
        Geometry::mended_mesh(vertices, triangles, Geometry::MESH_TOLERANCE).into()
    }
}

fn precise(vector: talux::d3::Vec3) -> DVec3 {
    Vec3::from_array(vector.into()).as_dvec3()
}

fn rough(vector: DVec3) -> [f32; 3] {
    vector.as_vec3().to_array()
}

/// The scale along each axis and the rotation that follows it, unless the map shears or flattens. A mirror turns z round.
fn decompose(matrix: DMat3) -> Option<(DVec3, talux::d3::Rotation)> {
    let (x, y, z) = (matrix.x_axis.try_normalize()?, matrix.y_axis.try_normalize()?, matrix.z_axis.try_normalize()?);
    let is_square = [x.dot(y), y.dot(z), z.dot(x)].iter().all(|cosine| cosine.abs() <= ROUNDING);
    let scale = DVec3::new(matrix.x_axis.length(), matrix.y_axis.length(), matrix.z_axis.length());
    is_square.then(|| (scale, dim::rotation_of(DQuat::from_rotation_axes(x, y, x.cross(y)))))
}

/// Adds to `parts` what `placement` makes of a geometry.
pub fn place(geometry: &Geometry, placement: &DAffine3, parts: &mut Vec<Geometry>) -> Result<()> {
    let is_rigid = |scale: DVec3| scale.abs_diff_eq(DVec3::ONE, ROUNDING) && placement.matrix3.determinant() > 0.0;
    parts.push(match decompose(placement.matrix3) {
        // This shares the data of a hull or a mesh.
        Some((scale, rotation)) if is_rigid(scale) => {
            geometry.clone().rotated(rotation)?.translated(rough(placement.translation))?
        }
        _ => {
            let rotation = dim::rotation_out(geometry.rotation()).as_dquat().normalize();
            let map = *placement * DAffine3::from_rotation_translation(rotation, precise(geometry.center()));
            stretch(geometry, map.matrix3)?.translated(rough(map.translation))?
        }
    });
    Ok(())
}

/// What `matrix` makes of a geometry in its own frame. It keeps its kind where that can stand for the result.
fn stretch(geometry: &Geometry, matrix: DMat3) -> Result<Geometry> {
    let moved = |point| rough(matrix * precise(point));
    let Some((scale, rotation)) = decompose(matrix).filter(|_| geometry.kind() != GeometryKind::Mesh) else {
        return remake(geometry, matrix);
    };
    let (is_round, [x, y, z]) = (is_alike(scale.y, scale.z), rough(precise(geometry.half_extents()) * scale));
    let radius = geometry.radius() * scale.x as f32;
    if radius > 0.0 && !(is_round && is_alike(scale.x, scale.y)) {
        return remake(geometry, matrix);
    }
    let [tail, tip] = [-1.0, 1.0].map(|end| moved(talux::d3::Vec3::X * (end * geometry.half_extents().x)));
    let core = match geometry.kind() {
        GeometryKind::Sphere => return Geometry::sphere(radius),
        GeometryKind::Capsule => return Geometry::capsule(tail, tip, radius),
        GeometryKind::Cuboid => Geometry::cuboid(x, y, z)?.rotated(rotation)?,
        GeometryKind::Cylinder if is_round => Geometry::cylinder(tail, tip, y)?,
        GeometryKind::Cone if is_round => Geometry::cone(tail, tip, y)?,
        GeometryKind::Hull => Geometry::hull(geometry.vertices().map(moved))?,
        _ => return remake(geometry, matrix),
    };
    if radius > 0.0 { core.rounded(radius) } else { Ok(core) }
}

/// Moves each vertex of a mesh, or makes a hull of any other kind.
fn remake(geometry: &Geometry, matrix: DMat3) -> Result<Geometry> {
    let moved = |point| rough(matrix * precise(point));
    if geometry.kind() != GeometryKind::Mesh {
        return Geometry::hull(surface_points(geometry).into_iter().map(moved));
    }
    if !geometry.materials().is_empty() {
        return Err(Error::Invalid("a mesh that has materials cannot be scaled; build it at its full size"));
    }
    // A mirror would turn each triangle's solid side inwards.
    let winding = if matrix.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
    let vertices: Vec<_> = geometry.triangles().flatten().map(moved).collect();
    let triangles = (0..vertices.len() as u32).step_by(3).map(|first| winding.map(|corner| first + corner));
    Geometry::mended_mesh(vertices, triangles, Geometry::MESH_TOLERANCE)
}
