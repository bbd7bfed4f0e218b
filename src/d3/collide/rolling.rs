//! Keeps a cylinder or a cone rolling true where a seam has changed the normal of its contact.

use talux_kernels::d3::collide::Found;

use crate::d3::math::{Rotation, Vec3};
use crate::d3::store::Space;

/// A normal that has less than this sine with the axis is that of a flat end, all of which is as low.
const END_ON: f32 = 0.1;

/// If `shape`, which is B, is a cylinder or a cone, turns its points about its axis to where it is lowest along `normal`.
///
/// Left where it touched the edge, a point would be ahead of the axle, and would seem to strike the floor as the wheel turns.
pub(super) fn turn_points(space: &Space<'_>, shape: u32, normal: Vec3, Found { manifold, places }: &mut Found) {
    let geometry = space.shapes.geometry(shape);
    if geometry.revolved().is_none() {
        return;
    }
    let (turn, offset) = (Rotation::from(manifold.turn), Vec3::from(manifold.offset));
    let center = offset + turn * (geometry.center - space.bodies.local_center(space.shapes.body(shape)));
    let axis = turn * (geometry.rotation * Vec3::X);
    let [old, new] = [manifold.normal.into(), normal].map(|normal| axis.cross(normal));
    if old.length() > END_ON && new.length() > END_ON {
        let roll = Rotation::from_axis_angle(axis, libm::atan2f(old.cross(new).dot(axis), old.dot(new)));
        for (place, point) in places.iter_mut().zip(&mut manifold.points) {
            let turned = center + roll * (Vec3::of(*place) - center);
            (*place, *point) = (turned.quad(place[3]), (turn.inverse() * (turned - offset)).quad(point[3]));
        }
    }
}
