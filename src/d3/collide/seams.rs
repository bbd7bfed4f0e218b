//! Keeps bodies from catching where two shapes are flush.
//!
//! A body that slides over a floor of boxes is a hair's breadth inside it, so to the next box alone it is about to hit a
//! side. That side is hidden if the body barely reaches below a face, and the surface goes on there in another shape. The
//! shapes of a moving body hide each other's sides, and so do all static ones.

use talux_kernels::d3::collide::Found;

use crate::broad::Place;
use crate::broad::cast::Among;
use crate::d3::geometry::Aabb;
use crate::d3::math::{Pose, Rotation, Vec3};
use crate::d3::store::Space;
use crate::d3::store::shapes::MAY_ABUT;

/// How far beyond an edge, and how far below the face, the next shape is looked for, in metres. A narrower gap or a
/// lower step is no edge.
const PROBE: f32 = 2e-3;
/// A normal whose cosine with a face's is above this is that face's.
const SQUARE: f32 = 1.0 - 1e-6;
/// A hidden edge whose normal has a greater cosine than this with the face's is still under the body, and carries it.
const UNDER: f32 = 0.7;

/// Gives a manifold on a hidden edge the normal of the face beside it. Returns false if it is on a hidden side.
pub(super) fn mend(space: &Space<'_>, shapes @ [a, b]: [u32; 2], Found { manifold, places }: &mut Found) -> bool {
    let (normal, [.., gap]) = (Vec3::from(manifold.normal), places[0]);
    if let Some((face, distance)) =
        hiding_face(space, shapes, Vec3::of(places[0]) - normal * (gap + manifold.radius), normal)
    {
        manifold.normal = face.into();
        manifold.points.iter_mut().for_each(|point| point[3] = distance + manifold.radius);
        return face.dot(normal) > UNDER;
    }
    let inwards = || Rotation::from(manifold.turn).inverse() * -normal;
    !space.shapes.has(b, MAY_ABUT)
        || hiding_face(space, [b, a], Vec3::of(manifold.points[0]), inwards())
            .is_none_or(|(face, _)| face.dot(inwards()) > UNDER)
}

/// The plane of the face of `own` beyond whose edge the surface goes on, if `other` touches it only there.
///
/// The plane, the `point` of contact and the `normal` out of it are in the frame of its body, about the centre of mass.
#[inline]
fn hiding_face(space: &Space<'_>, [own, other]: [u32; 2], point: Vec3, normal: Vec3) -> Option<(Vec3, f32)> {
    if !space.shapes.has(own, MAY_ABUT) {
        return None;
    }
    let (geometry, near, probe) =
        (space.shapes.geometry(own), space.settings.contact_margin(), PROBE * space.settings.length_unit);
    let (center, inverse) =
        (geometry.center - space.bodies.local_center(space.shapes.body(own)), geometry.rotation.inverse());
    let (point, normal) = (inverse * (point - center), inverse * normal);
    let beside = geometry
        .planes()
        .filter(|&(face, distance)| distance - face.dot(point) < near && face.dot(normal).abs() < SQUARE);
    let hiding = beside.filter(|&(face, distance)| {
        let (frame, other_frame) = (space.frame_of(own), space.frame_of(other));
        let downwards = other_frame.rotation.inverse() * (frame.rotation * -face);
        let lowest = face.dot(frame.to_local(other_frame.position)) - space.shapes.geometry(other).extent(downwards);
        let onwards = (normal - face * normal.dot(face)).normalized().unwrap_or_default();
        let beyond = point + onwards * probe + face * (distance - face.dot(point) - probe).min(0.0);
        distance - lowest < near
            && geometry.depth_of(beyond) < 0.0
            && is_filled(space, [own, other], frame, beyond, 0.25 * probe)
    });
    // At a corner there may be several, and the one that hides it most counts.
    let (face, distance) = hiding.min_by(|a, b| a.0.dot(normal).total_cmp(&b.0.dot(normal)))?;
    let face = geometry.rotation * face;
    Some((face, distance + face.dot(center)))
}

/// Whether a `point` of the `frame` of `own` is in another shape that moves with it, and that would stop `other` too.
fn is_filled(space: &Space<'_>, [own, other]: [u32; 2], frame: Pose, point: Vec3, tolerance: f32) -> bool {
    let (point, is_fixed) = (frame.to_world(point), matches!(space.shapes.info[own as usize].place, Place::Static(_)));
    let mut is_filled = false;
    space.broad.within(Among { fixed: is_fixed, moving: !is_fixed }, Aabb::new(point, point), |shape| {
        is_filled = is_filled
            || (shape != own
                && (is_fixed || space.shapes.body(shape) == space.shapes.body(own))
                && space.shapes.geometry(shape).depth_of(space.frame_of(shape).to_local(point)) > -tolerance
                && space.may_collide([shape, other]));
    });
    is_filled
}
