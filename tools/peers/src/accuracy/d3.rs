//! Three-dimensional scenes, as the judge sees them.

use peers_protocol::scene3d::{BodyKind, Form, Point, Pose, Scene};

use super::{Judged, Moment, Piece, Placed, Vector, dot, lines_between, minus};

impl Judged<3> for Scene {
    fn moment(&self, poses: &[Pose]) -> Moment<3> {
        let mut moment = Moment::default();
        for (index, (body, pose)) in self.bodies.iter().zip(poses).enumerate() {
            let is_dynamic = body.kind == BodyKind::Dynamic;
            moment.bodies.push(Placed { is_dynamic, start: body.pose.position, position: pose.position });
            for shape in &body.shapes {
                // A body that sinks into a mesh does so once, however many triangles it covers.
                let (whole, filter) = (moment.pieces.len(), [shape.category, shape.mask]);
                let pieces = pieces(self, &shape.form, pose).into_iter();
                moment.pieces.extend(pieces.map(|piece| Piece { body: index, whole, filter, ..piece }));
            }
        }
        for joint in &self.joints {
            let anchor = |side: usize| to_world(&poses[joint.bodies[side]], joint.frames[side].narrow_position());
            moment.joints.push((joint.bodies, [anchor(0), anchor(1)]));
        }
        moment
    }

    /// The normal of each face, and of each pair of edges. A rounded piece may also be parted along the line from a
    /// corner to another corner, or to the nearest point of an edge.
    fn axes<'a>(a: &'a Piece<3>, b: &'a Piece<3>) -> impl Iterator<Item = Vector<3>> {
        let along = |&[from, to]: &[Vector<3>; 2]| minus(to, from);
        let across =
            a.edges.iter().flat_map(move |own| b.edges.iter().map(move |other| cross(along(own), along(other))));
        let to_edges = [(a, b), (b, a)].into_iter().flat_map(|(own, other)| {
            own.corners.iter().flat_map(|&corner| other.edges.iter().map(move |&edge| offset_from(edge, corner)))
        });
        // The last serves two spheres on one point.
        let rounded = (a.radius + b.radius > 0.0).then(|| lines_between(a, b).chain(to_edges).chain([[1.0, 0.0, 0.0]]));
        a.normals.iter().chain(&b.normals).copied().chain(across).chain(rounded.into_iter().flatten())
    }
}

fn cross(a: Vector<3>, b: Vector<3>) -> Vector<3> {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// From the nearest point of a line to `point`.
fn offset_from([from, to]: [Vector<3>; 2], point: Vector<3>) -> Vector<3> {
    let (line, offset) = (minus(to, from), minus(point, from));
    minus(offset, line.map(|part| part * dot(offset, line) / dot(line, line)))
}

fn to_world(pose: &Pose, local: Point) -> Vector<3> {
    // A unit quaternion (u, w) turns v into v + 2w (u × v) + 2u × (u × v).
    let ([x, y, z, w], local) = (pose.rotation.map(f64::from), local.map(f64::from));
    let once = cross([x, y, z], local);
    let twice = cross([x, y, z], once);
    [0, 1, 2].map(|axis| pose.position[axis] + local[axis] + 2.0 * (w * once[axis] + twice[axis]))
}

fn pieces(scene: &Scene, form: &Form, pose: &Pose) -> Vec<Piece<3>> {
    let placed = |points: &[Point]| Vec::from_iter(points.iter().map(|&point| to_world(pose, point)));
    match *form {
        Form::Sphere { center, radius } => {
            vec![Piece { corners: placed(&[center]), radius: radius.into(), ..Piece::default() }]
        }
        Form::Capsule { ends, radius } => {
            let edges = vec![ends.map(|end| to_world(pose, end))];
            vec![Piece { corners: placed(&ends), radius: radius.into(), edges, ..Piece::default() }]
        }
        Form::Box { center, half_extents } => {
            // Bit `axis` of a corner's index says on which side of that axis it is.
            let side = |index: usize, axis: usize| if index >> axis & 1 == 0 { -1.0 } else { 1.0 };
            let corner = |index| [0, 1, 2].map(|axis| center[axis] + side(index, axis) * half_extents[axis]);
            let corners = placed(&std::array::from_fn::<_, 8, _>(corner));
            let ends = (0..8).flat_map(|from| [1, 2, 4].map(|bit| [from, from | bit])).filter(|[from, to]| from != to);
            let edges = ends.map(|ends| ends.map(|end| corners[end])).collect();
            let normals = [1, 2, 4].map(|neighbor| minus(corners[neighbor], corners[0])).into();
            vec![Piece { corners, normals, edges, ..Piece::default() }]
        }
        Form::Hull(index) => vec![faceted(placed(&scene.hulls[index].vertices), &scene.hulls[index].triangles)],
        Form::Mesh(ref mesh) => {
            // A lone triangle is a closed surface of two faces.
            let triangle = |corners: &[u32; 3]| {
                faceted(placed(&corners.map(|corner| mesh.vertices[corner as usize])), &[[0, 1, 2], [2, 1, 0]])
            };
            mesh.triangles.iter().map(triangle).collect()
        }
    }
}

/// The piece within a closed surface, in which each edge is run along once in either direction.
fn faceted(corners: Vec<Vector<3>>, triangles: &[[u32; 3]]) -> Piece<3> {
    let at = |index: u32| corners[index as usize];
    let normals = triangles.iter().map(|&[a, b, c]| cross(minus(at(b), at(a)), minus(at(c), at(a)))).collect();
    let ends = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).filter(|[from, to]| from < to);
    let edges = ends.map(|ends| ends.map(at)).collect();
    Piece { corners, normals, edges, ..Piece::default() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::accuracy::{Accuracy, judge};
    use crate::entry::Entry;

    /// Judges a static shape, and a dynamic body that has moved from the origin to `place`.
    fn judged(fixed: &str, body: &str, joints: &str, place: Vector<3>) -> Accuracy {
        let bodies = format!(r#"[{{"type": "static", "shapes": [{fixed}]}}, {{{body}}}]"#);
        let file = format!(r#"{{"dimensions": 3, "bodies": {bodies}, "joints": [{joints}]}}"#);
        let scene = Entry::new_3d(&file.parse().unwrap(), talux::Backend::Auto).unwrap().common;
        let mut poses: Vec<_> = scene.bodies.iter().map(|body| body.pose).collect();
        poses[1].position = place;
        judge(&scene, &[poses])
    }

    const BLOCK: &str = r#"{"half_extents": [1, 1, 1]}"#;

    #[test]
    fn the_error_is_the_depth_of_an_overlap() {
        let wedge = r#""points": [[-1, 0, 1], [1, 0, -1], [1, 2, 1], [-1, 2, -1]]"#;
        let sheet =
            r#"{"vertices": [[-5, 0, -5], [-5, 0, 5], [5, 0, 5], [5, 0, -5]], "triangles": [[0, 1, 2], [0, 2, 3]]}"#;
        for (fixed, shape, place, depth) in [
            (BLOCK, r#""half_extents": [0.5, 0.5, 0.5]"#, [0.3, 1.4, 0.0], 0.1),
            // A corner, an edge, and a near miss of that edge.
            (BLOCK, r#""radius": 0.4"#, [1.1, 1.2, 1.2], 0.1),
            (BLOCK, r#""radius": 0.6"#, [0.2, 1.3, 1.4], 0.1),
            (BLOCK, r#""radius": 0.45"#, [0.2, 1.3, 1.4], 0.0),
            // A capsule that lies across an edge, at 0.1 √2 from it.
            (BLOCK, r#""a": [0, -3, 3], "b": [0, 3, -3], "radius": 0.2"#, [0.0, 1.1, 1.1], 0.2 - 0.1 * 2_f64.sqrt()),
            (BLOCK, wedge, [0.0, 0.9, 0.0], 0.1),
            (sheet, r#""radius": 0.5"#, [0.0, 0.4, 0.0], 0.1),
        ] {
            let found = judged(fixed, &format!(r#""shapes": [{{{shape}}}]"#), "", place).error;
            assert!((found - depth).abs() < 1e-6, "{shape}: {found}");
        }
    }

    #[test]
    fn jointed_bodies_have_their_gap_and_no_overlap() {
        let hinge = r#"{"type": "revolute", "a": 0, "b": 1, "anchor": [1, 2, 3], "axis": [1, 1, 0]}"#;
        let body = r#""rotation": [1, 2, 3, 4], "shapes": [{"radius": 1}]"#;
        let Accuracy { error, travel, lost } = judged(BLOCK, body, hinge, [0.1, -0.2, 0.2]);
        assert!((error - 0.3).abs() < 1e-5 && (travel - 0.3).abs() < 1e-6 && lost == 0);
    }
}
