//! What a character stands on.

use super::Plane;
use super::probe::Probe;
use crate::base::id::ShapeId;
use crate::broad::cast::STOP;
use crate::d2::def::Ray;
use crate::d2::geometry::Aabb;
use crate::d2::math::{Position, Vec2, max, min};
use crate::d2::store::characters::{Ground, rightward};

/// A surface whose normal rises less than this is sheer, and does not hinder a fall.
const SHEER: f32 = 1e-3;
/// Heights are corrected as if no normal rose less than this, since a steeper one is on a curve.
const STEEPEST_CORRECTION: f32 = 0.2;
/// A contact is on a face if the cosine between their normals is above this.
const ON_FACE: f32 = 1.0 - 1e-6;

/// What is under a character.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Footing {
    /// The ground, and how far it must sink to stand on that.
    pub ground: Option<(f32, Ground)>,
    /// The normal of the nearest surface that is too steep to stand on.
    pub steep: Option<Vec2>,
}

impl Probe<'_> {
    /// Looks down as far as `reach`, and a little more.
    pub fn footing(&self, at: Position, reach: f32) -> Footing {
        let reach = reach + self.skin;
        // The nearest ground, and the nearest steep surfaces that face left and right.
        let mut nearest: [Option<(f32, Plane)>; 3] = [None; 3];
        self.sweep(at, self.up * -reach, |share, plane| {
            if self.rise(plane.normal) > SHEER {
                let drop = share * reach + (plane.gap - self.skin) / max(self.rise(plane.normal), STEEPEST_CORRECTION);
                let drop = max(drop, -2.0 * self.skin);
                let (kind, plane) = match self.tread(at - self.up * drop, &plane) {
                    Some(tread) => (0, tread),
                    None => (1 + usize::from(self.run(plane.normal) > 0.0), plane),
                };
                if nearest[kind].is_none_or(|(least, other)| (drop, plane.shape) < (least, other.shape)) {
                    nearest[kind] = Some((drop, plane));
                }
            }
            1.0
        });

        let [tread, left, right] = nearest;
        let steep = left.into_iter().chain(right).reduce(|a, b| if b.0 < a.0 { b } else { a });
        let room = steep.map_or(f32::INFINITY, |(drop, _)| max(drop, 0.0) + self.tolerance);
        // Two steep sides make a crevice, which holds a character up as well as any floor.
        let crevice = left.zip(right).filter(|(a, b)| max(a.0, b.0) <= min(room, 0.0) + self.skin);
        let crevice = crevice.map(|((_, plane), _)| (0.0, Plane { normal: self.up, ..plane }));
        let ground = tread.filter(|&(drop, _)| drop <= room).or(crevice);
        Footing {
            ground: ground.map(|(drop, plane)| (drop, self.ground(&plane))),
            steep: steep.map(|(_, it)| it.normal),
        }
    }

    pub fn ground(&self, plane: &Plane) -> Ground {
        let (bodies, body) = (&self.store.bodies, self.body(plane));
        // A body that is about to sleep counts as still, or the character would keep it awake.
        let resting = self.is_dynamic(plane) && bodies.rows.rest[bodies.rows.row(body)].time > 0.0;
        let moving = if resting { Vec2::ZERO } else { bodies.movement(body).at(plane.point) };
        let velocity = moving + rightward(plane.normal) * self.belt_speed(plane.shape);
        Ground { shape: plane.shape, body: bodies.id(body), point: plane.point, normal: plane.normal, velocity }
    }

    pub fn belt_speed(&self, shape: ShapeId) -> f32 {
        self.store.shapes.info[shape.slot() as usize].material.conveyor_speed
    }

    /// The surface that a character at `at` stands on by touching `plane`, if it can stand there.
    ///
    /// A round foot meets the edge of a step at a steep angle. That still counts as ground, provided that the step is
    /// low and there is a floor below: so it climbs and descends stairs, but does not hang from a cliff.
    fn tread(&self, at: Position, plane: &Plane) -> Option<Plane> {
        let (top, rounded) = self.top_of_corner(plane);
        if self.is_walkable(plane.normal) {
            return Some(if rounded { *plane } else { top });
        }
        let feet = at + self.feet;
        let low = self.rise(top.point - feet) <= self.settings.step_height + self.tolerance;
        (self.is_walkable(top.normal) && low && self.has_floor(feet)).then_some(top)
    }

    /// The most level plane of the corner that `plane` touches, or itself if it touches a face. Also says whether the
    /// shape is rounded.
    fn top_of_corner(&self, plane: &Plane) -> (Plane, bool) {
        let (geometry, pose) = self.store.space().placed(plane.shape.slot());
        let (vertices, normals, radius) = (geometry.vertices(), geometry.normals(), geometry.radius());
        let (outward, up) = (pose.rotation.inverse() * plane.normal, pose.rotation.inverse() * self.up);
        let normal = if let Some(&face) = normals.iter().find(|face| face.dot(outward) > ON_FACE) {
            pose.rotation * face
        } else {
            let count = vertices.len();
            let farther =
                |best: usize, i: usize| if (vertices[i] - vertices[best]).dot(outward) > 0.0 { i } else { best };
            let corner = (1..count).fold(0, farther);
            let (before, after) = ((corner + count - 1) % count, (corner + 1) % count);
            if [before, after].iter().all(|&other| (vertices[other] - vertices[corner]).dot(up) <= 0.0) {
                self.up
            } else {
                pose.rotation * normals[if normals[before].dot(up) > normals[corner].dot(up) { before } else { corner }]
            }
        };
        (Plane { normal, point: plane.point + (normal - plane.normal) * radius, ..*plane }, radius > 0.0)
    }

    fn has_floor(&self, feet: Position) -> bool {
        // On narrow stairs, its middle is over the second tread down.
        let depth = self.settings.step_height + max(self.settings.step_height, self.settings.snap_distance);
        let (ray, mut found) = (Ray::new(feet + self.up * self.skin, self.up * -(depth + 2.0 * self.skin)), false);
        self.store.space().shapes_along(Aabb::new(ray.origin, ray.origin), ray.translation, &self.filter, |shape| {
            found |= self.store.space().cast_ray_at(shape, &ray).is_some_and(|hit| self.is_walkable(hit.normal));
            if found { STOP } else { 1.0 }
        });
        found
    }
}
