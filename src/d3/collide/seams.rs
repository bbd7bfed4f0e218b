//! Keeps bodies from catching where two surfaces are flush.
//!
//! A body that slides over a floor of boxes is a hair's breadth inside it, so to the next box alone it is about to hit a
//! side. That side is hidden if the body barely reaches below a face, and the surface goes on there in another shape. The
//! shapes of a dynamic body hide each other's sides, and so do all the static and kinematic ones.
//!
//! A mesh knows its neighbours only where triangles meet corner to corner. Its other rims and ridges are tested in the same
//! way, against other shapes and against itself, which mends T-junctions, cracks, overlaps and buried faces.

use talux_kernels::boxes::Bounds;
use talux_kernels::d3::collide::{Found, Tolerances, Triangle};

use super::mesh::foreseen_move;
use super::rolling::turn_points;
use crate::base::float::{max, min};
use crate::broad::cast::Among;
use crate::d3::geometry::{Aabb, Form};
use crate::d3::math::{Pose, Rotation, Vec3};
use crate::d3::store::Space;
use crate::d3::store::shapes::{DYNAMIC, MAY_ABUT};

/// How far beyond an edge, and how far below the face, the next surface is looked for, in metres. A narrower gap or a
/// lower step is no edge.
const PROBE: f32 = 2e-3;
/// A probe finds a surface that it misses by this share of that, since it may have gone down such a gap.
const CRACK: f32 = 0.5;
/// A normal whose cosine with a face's is above this is that face's.
const SQUARE: f32 = 1.0 - 1e-6;
/// A hidden edge whose normal has a greater cosine than this with the face's is still under the body, and carries it.
const UNDER: f32 = 0.7;
/// One whose normal has less than this is met from the side.
const SIDELONG: f32 = 0.1;
/// A surface that falls away by less than this sine is level.
const LEVEL: f32 = 1e-3;

/// An outward normal, and a distance from the origin along it.
type Plane = (Vec3, f32);

/// Gives a manifold on a hidden edge the normal of the surface there. Returns false if it is on a hidden side.
pub(super) fn mend(space: &Space<'_>, shapes @ [a, b]: [u32; 2], found: &mut Found) -> bool {
    let hiding_face = |shapes @ [own, _]: [u32; 2], point, normal| {
        let touch = space.shapes.has(own, MAY_ABUT).then(|| Touch::new(space, shapes, point, normal))?;
        let planes = space.shapes.geometry(own).planes().filter_map(|face| touch.surface_beyond(face));
        Some(touch.in_body(planes.reduce(|one, other| touch.more_hiding(one, other))?))
    };
    let (manifold, normal) = (&found.manifold, Vec3::from(found.manifold.normal));
    if let Some(plane) = hiding_face(shapes, foot(found), normal) {
        return lay_on(space, b, plane, found);
    }
    let inwards = || Rotation::from(manifold.turn).inverse() * -normal;
    !space.shapes.has(b, MAY_ABUT)
        || hiding_face([b, a], Vec3::of(manifold.points[0]), inwards()).is_none_or(|it| it.0.dot(inwards()) > UNDER)
}

/// The same for a manifold with a triangle that has a corner on a rim or a sharp ridge.
#[inline(never)]
pub(super) fn mend_triangle(
    space: &Space<'_>,
    shapes @ [own, other]: [u32; 2],
    triangle: &Triangle,
    Tolerances { met, foresight, .. }: &Tolerances,
    found: &mut Found,
) -> bool {
    let Form::Mesh(mesh) = &space.shapes.geometry(own).form else { return true };
    let mut touch = Touch::new(space, shapes, foot(found), found.manifold.normal.into());
    let (corners, face, gap) = (triangle.corners.map(Vec3::of), Vec3::from(triangle.normal), found.places[0][3]);
    // The manifold is for the start of the step, and what counts is where the shapes will meet.
    if gap > *met {
        let path = foreseen_move(space, shapes, space.frame_of(other).position, foresight);
        let path = space.frame_of(own).rotation.inverse() * path;
        let closing = -touch.normal.dot(path);
        if gap < closing {
            touch.point += path * (gap / closing) + touch.normal * gap;
        }
    }
    let edges = [0, 1, 2].map(|edge| {
        let along = corners[(edge + 1) % 3] - corners[edge];
        (corners[edge], along, along.cross(face).normalized().unwrap_or_default())
    });
    let bounds = |points: [Vec3; 3]| [Vec3::min, Vec3::max].map(|pick| pick(pick(points[0], points[1]), points[2]));
    if face.dot(touch.normal) > SQUARE {
        // A face can be hidden only if no more than a strip along one of its edges is touched.
        let (count, inverse) = (found.manifold.points().len(), space.shapes.geometry(own).rotation.inverse());
        let points = found.places.map(|place| touch.point + inverse * (Vec3::of(place) - Vec3::of(found.places[0])));
        let is_strip = |&(from, _, outwards): &(Vec3, Vec3, Vec3)| {
            points[..count].iter().all(|&point| outwards.dot(from - point) < touch.near)
        };
        if !edges.iter().any(is_strip) {
            return true;
        }
        let [low, high] = bounds(corners);
        touch.point = touch.point.max(low).min(high);
    } else {
        let lean = |edge: &(Vec3, Vec3, Vec3)| edge.2.dot(touch.normal);
        let (from, along, _) = edges.into_iter().fold(edges[0], |a, b| if lean(&b) > lean(&a) { b } else { a });
        touch.point = from + along * min(max(along.dot(touch.point - from) / along.dot(along), 0.0), 1.0);
    }

    // The faces that may hide the triangle are those around the point that it lies wholly under, its own among them.
    let reach = Vec3::all(touch.near);
    let (mut hiding, mut tried) = (None, Vec3::ZERO);
    mesh.index.search(Bounds { low: (touch.point - reach).into(), high: (touch.point + reach).into() }, |index| {
        let nearby = &mesh.triangles()[index];
        let (normal, anchor) = (Vec3::from(nearby.normal), Vec3::of(nearby.corners[0]));
        let is_under = |corner: Vec3| normal.dot(corner - anchor) < touch.probe + LEVEL * (corner - anchor).length();
        if normal.dot(tried) < SQUARE && corners.into_iter().all(is_under) {
            let plane = touch.surface_beyond((normal, normal.dot(anchor)));
            tried = plane.map_or(tried, |_| normal);
            hiding = hiding.into_iter().chain(plane).reduce(|one, other| touch.more_hiding(one, other));
        }
    });
    hiding.is_none_or(|plane| lay_on(space, other, touch.in_body(plane), found))
}

/// The deepest point of contact, on the surface of A.
fn foot(Found { manifold, places }: &Found) -> Vec3 {
    Vec3::of(places[0]) - Vec3::from(manifold.normal) * (places[0][3] + manifold.radius)
}

/// Makes a manifold one with a plane of A's body. Returns whether its points are on top of that plane, and so count.
fn lay_on(space: &Space<'_>, b: u32, (normal, distance): Plane, found: &mut Found) -> bool {
    turn_points(space, b, normal, found);
    let Found { manifold, places } = found;
    let (old, offset) = (Vec3::from(manifold.normal), distance + manifold.radius);
    manifold.points.iter_mut().for_each(|point| point[3] = offset);
    places.iter_mut().for_each(|place| place[3] = normal.dot(Vec3::of(*place)) - offset);
    (manifold.normal, manifold.separation) = (normal.into(), places.iter().map(|place| place[3]).fold(f32::MAX, min));
    normal.dot(old) > UNDER
}

/// Where one shape is touched by another, in the frame of the first.
struct Touch<'a> {
    space: &'a Space<'a>,
    own: u32,
    other: u32,
    /// The origin of that frame, in its body's frame and about the centre of mass.
    center: Vec3,
    point: Vec3,
    /// Out of the first shape.
    normal: Vec3,
    /// A shape that reaches less than this below a surface slides over it.
    near: f32,
    probe: f32,
}

impl<'a> Touch<'a> {
    /// Takes a point and a normal of the body's frame.
    #[inline]
    fn new(space: &'a Space<'a>, [own, other]: [u32; 2], point: Vec3, normal: Vec3) -> Self {
        let geometry = space.shapes.geometry(own);
        let (center, inverse) =
            (geometry.center - space.bodies.local_center(space.shapes.body(own)), geometry.rotation.inverse());
        let (near, probe) = (space.settings.contact_margin(), PROBE * space.settings.length_unit);
        Self { space, own, other, center, point: inverse * (point - center), normal: inverse * normal, near, probe }
    }

    fn in_body(&self, (normal, distance): Plane) -> Plane {
        let normal = self.space.shapes.geometry(self.own).rotation * normal;
        (normal, distance + normal.dot(self.center))
    }

    /// At a corner several surfaces may hide the point, and the one that hides it most counts.
    fn more_hiding(&self, one: Plane, other: Plane) -> Plane {
        if other.0.dot(self.normal) < one.0.dot(self.normal) { other } else { one }
    }

    /// The plane that the other shape truly touches, if the point is at an edge of this face that is hidden.
    #[inline]
    fn surface_beyond(&self, face @ (normal, distance): Plane) -> Option<Plane> {
        let is_beside = distance - normal.dot(self.point) < self.near && normal.dot(self.normal).abs() < SQUARE;
        is_beside.then(|| self.look_beyond(face))?
    }

    fn look_beyond(&self, face @ (up, distance): Plane) -> Option<Plane> {
        let (space, frame, other) = (self.space, self.space.frame_of(self.own), self.space.frame_of(self.other));
        let slides_over = |&(normal, distance): &Plane| {
            let downwards = other.rotation.inverse() * (frame.rotation * -normal);
            // A coin on a thin floor is as near to its underside, but on the wrong side of that.
            let sunk = distance - normal.dot(frame.to_local(other.position));
            sunk < CRACK * self.probe && sunk + space.shapes.geometry(self.other).extent(downwards) < self.near
        };
        let (cos, depth) = (self.normal.dot(up), distance - up.dot(self.point));
        // What is on top of the edge may yet be on the far slope of a ridge, and so well below this face.
        if cos < SIDELONG && !slides_over(&face) {
            return None;
        }
        let onwards = (self.normal - up * cos).normalized().unwrap_or_default();
        let beyond = self.point + onwards * self.probe + up * min(depth - self.probe, 0.0);
        if space.shapes.geometry(self.own).depth_of(beyond) >= 0.0 {
            return None;
        }
        let next = self.surface_over(frame, beyond, up)?;
        if next.dot(onwards) < LEVEL {
            return Some(face).filter(slides_over);
        }
        // The surface falls away, so the edge is a ridge, which may push in any direction between its two faces.
        let overhangs = self.normal.dot(onwards) * next.dot(up) > next.dot(onwards) * cos;
        overhangs.then(|| (next, next.dot(self.point + up * depth))).filter(slides_over)
    }

    /// The normal of the surface that a point lies just under, if that can be flush with the first shape and would stop the other.
    fn surface_over(&self, frame: Pose, point: Vec3, up: Vec3) -> Option<Vec3> {
        let (&Self { space, own, other, .. }, slack) = (self, CRACK * self.probe);
        let is_scenery = |shape| !space.shapes.has(shape, DYNAMIC);
        let (point, rise) = (frame.to_world(point), frame.rotation * up * (self.near + self.probe));
        let (among, mut first) = (Among { fixed: is_scenery(own), moving: true }, None::<(u32, Vec3)>);
        space.broad.within(among, space.lifted(own, Aabb::new(point, point).swept(rise)), |shape| {
            let may_abut = (is_scenery(own) && is_scenery(shape)) || space.shapes.body(shape) == space.shapes.body(own);
            // The broad phase visits in no order, so of several shapes it is the one in the lowest slot that counts.
            if !may_abut || first.is_some_and(|(first, _)| first < shape) {
                return;
            }
            let (geometry, its) = (space.shapes.geometry(shape), space.frame_of(shape));
            let (point, rise) = (its.to_local(point), its.rotation.inverse() * rise);
            let in_own_frame = |normal| frame.rotation.inverse() * (its.rotation * normal);
            let normal = match &geometry.form {
                Form::Mesh(mesh) => mesh.normal_entered(point + rise, -rise, slack).map(in_own_frame),
                _ => (shape != own && geometry.depth_of(point) > -slack)
                    .then(|| geometry.entry(point + rise, -rise).map_or(up, |entry| in_own_frame(entry.normal))),
            };
            first = normal.filter(|_| space.may_collide([shape, other])).map(|normal| (shape, normal)).or(first);
        });
        first.map(|(_, normal)| normal)
    }
}
