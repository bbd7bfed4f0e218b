//! Geometry that is built once and has a handle: meshes, height fields, and anything else that shapes are to share.

use std::iter::Copied;
use std::slice::Iter;

use talux::d3::{Geometry, SurfaceMaterial, Vec3};

use super::geometry;
use crate::args::{Kind, Out, input};
use crate::status::{Failure, Outcome, alone, tlx_status};
use crate::world::{enter, tlx_world};

/// The handle of a 3D geometry that belongs to no world. Any number of shapes, in any worlds, can share its data.
pub type tlx3_geometry = u64;

/// In place of the number of a triangle or of a material, where there is none.
pub const TLX3_NONE: u32 = 0xFFFF_FFFF;

/// What a `tlx3_geometry` points to.
#[repr(align(8))]
pub(crate) struct Stored(Geometry);

impl Stored {
    fn address(handle: tlx3_geometry) -> Outcome<*mut Self> {
        Kind::Geometry.address(handle, "geometry")
    }

    pub unsafe fn share(handle: tlx3_geometry) -> Outcome<Geometry> {
        Ok((*Self::address(handle)?).0.clone())
    }
}

/// Runs a call that needs no world. If it is given one, that keeps its failure, but is not locked.
unsafe fn report_to(world: tlx_world, call: impl FnOnce() -> Outcome) -> tlx_status {
    if world == 0 { alone(call) } else { enter(world, |_| call()) }
}

unsafe fn store(world: tlx_world, handle: *mut tlx3_geometry, build: impl FnOnce() -> Outcome<Geometry>) -> tlx_status {
    report_to(world, || {
        Out::new(handle, "handle")?.put(Kind::Geometry.handle(Box::into_raw(Box::new(Stored(build()?)))))
    })
}

unsafe fn items<'a, T: Copy>(
    items: *const T,
    count: impl Into<u64>,
    name: &'static str,
) -> Outcome<Copied<Iter<'a, T>>> {
    Ok(input(items, count, name)?.iter().copied())
}

/// Builds `geometry`, of `geometry_length` items, and writes its `*handle`. Use it for a hull that many shapes or
/// queries are to have. Its memory is the process's.
///
/// It touches no world, so it can run while one steps. `world` only keeps the cause of a refusal for
/// `tlx_world_last_error`, and may be 0.
///
/// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_geometry_create(
    world: tlx_world,
    geometry: *const f32,
    geometry_length: u32,
    handle: *mut tlx3_geometry,
) -> tlx_status {
    store(world, handle, || geometry::read(geometry, geometry_length))
}

/// Like `tlx3_geometry_create` of `world` and `handle`, for a mesh of `vertex_count` `vertices`, each an x, a y and a
/// z, and `triangle_count` `triangles`, each three indices. A triangle is solid on the side from which it runs
/// counter-clockwise. A static or a kinematic body can have a mesh.
///
/// Fails: RANGE, and DEGENERATE for a triangle that has no area or names no vertex. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_mesh_create(
    world: tlx_world,
    vertices: *const f32,
    vertex_count: u32,
    triangles: *const u32,
    triangle_count: u32,
    handle: *mut tlx3_geometry,
) -> tlx_status {
    store(world, handle, || {
        let vertices = items(vertices.cast::<Vec3>(), vertex_count, "vertices")?;
        Ok(Geometry::mesh(vertices, items(triangles.cast(), triangle_count, "triangles")?)?)
    })
}

/// Like `tlx3_mesh_create` of `world`, `vertices`, `vertex_count`, `triangles`, `triangle_count` and `handle`, for a
/// mesh as a modelling tool exports it. Vertices within `tolerance` of each other become one, for which 0.0005 m suits
/// most. Repeated triangles and those with no area are left out, and the others keep their numbers.
///
/// Fails: RANGE, DEGENERATE. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_mended_mesh_create(
    world: tlx_world,
    vertices: *const f32,
    vertex_count: u32,
    triangles: *const u32,
    triangle_count: u32,
    tolerance: f32,
    handle: *mut tlx3_geometry,
) -> tlx_status {
    store(world, handle, || {
        let vertices = items(vertices.cast::<Vec3>(), vertex_count, "vertices")?;
        Ok(Geometry::mended_mesh(vertices, items(triangles.cast(), triangle_count, "triangles")?, tolerance)?)
    })
}

/// Like `tlx3_geometry_create` of `world` and `handle`, for a mesh that faces up, over a grid of `samples_x` by
/// `samples_z` `heights` that are `spacing_x` and `spacing_z` apart. The first is over the origin, and each row runs
/// along x. The cells between them are numbered in the same order, and `hole_count` `holes` name those to leave out.
///
/// Fails: RANGE, DEGENERATE. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_height_field_create(
    world: tlx_world,
    samples_x: u32,
    samples_z: u32,
    spacing_x: f32,
    spacing_z: f32,
    heights: *const f32,
    holes: *const u32,
    hole_count: u32,
    handle: *mut tlx3_geometry,
) -> tlx_status {
    store(world, handle, || {
        let heights = items(heights, u64::from(samples_x) * u64::from(samples_z), "heights")?;
        Ok(Geometry::height_field(
            [samples_x, samples_z],
            [spacing_x, spacing_z],
            heights,
            items(holes, hole_count, "holes")?,
        )?)
    })
}

/// Makes the mesh or height field `handle` of `count` `materials`, each a friction and a restitution, in place of its
/// shape's own. `indices` has `index_count` indices into them: one for each triangle that the mesh was made from, or
/// for each cell. Shapes that have the geometry already do not change. `world` only keeps the cause of a refusal for
/// `tlx_world_last_error`, and may be 0.
///
/// Fails: RANGE, INVALID. Threads: any, while no other uses the handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_geometry_set_materials(
    world: tlx_world,
    handle: tlx3_geometry,
    materials: *const f32,
    count: u32,
    indices: *const u32,
    index_count: u32,
) -> tlx_status {
    report_to(world, || {
        let material = |[friction, restitution]: [f32; 2]| SurfaceMaterial::new(friction, restitution);
        let materials = items(materials.cast(), count, "materials")?.map(material);
        let indices: Result<Vec<_>, _> = items(indices, index_count, "indices")?.map(u16::try_from).collect();
        let indices = indices.map_err(|_| Failure::Range("an index names no material"))?;
        (*Stored::address(handle)?).0 = Stored::share(handle)?.with_materials(materials, indices)?;
        Ok(())
    })
}

/// Gives up the `handle` of a geometry. The shapes that have it keep it.
///
/// Fails: only as all do. Threads: any, while no other uses the handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_geometry_destroy(handle: tlx3_geometry) -> tlx_status {
    alone(|| Stored::address(handle).map(|address| drop(Box::from_raw(address))))
}
