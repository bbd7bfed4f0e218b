//! How well a scene was solved, judged from the poses alone and so in the same way for every engine.

use std::collections::HashSet;

use peers_protocol::scene::{BodyKind, Outline, Point, Pose, Scene, Shape};
use serde::Serialize;

type Vector = [f64; 2];

#[derive(Clone, Copy, Serialize)]
pub struct Accuracy {
    /// The summed depth of all overlaps for each dynamic body, plus the mean gap in the hinges, in metres.
    pub error: f64,
    /// The mean distance of the dynamic bodies from where they began, in metres. A frozen world has no error either.
    pub travel: f64,
    /// How many bodies have fallen through everything that could hold them.
    pub lost: usize,
}

/// The error is the mean over `moments`, and the rest are of the last one.
pub fn judge(scene: &Scene, moments: &[Vec<Pose>]) -> Accuracy {
    let error = mean(moments.iter().map(|poses| overlap(scene, poses) + gap(scene, poses)));
    let last = moments.last().map_or(&[][..], Vec::as_slice);
    let moving = scene.bodies.iter().zip(last).filter(|(body, _)| body.kind == BodyKind::Dynamic);
    let travel = mean(moving.map(|(body, pose)| length(minus(pose.position, body.pose.position))));
    Accuracy { error, travel, lost: lost(scene, last) }
}

/// Zero if there are no values.
pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (count, sum) = values.fold((0, 0.0), |(count, sum), value| (count + 1, sum + value));
    sum / f64::from(count.max(1))
}

fn minus(a: Vector, b: Vector) -> Vector {
    [a[0] - b[0], a[1] - b[1]]
}

fn length([x, y]: Vector) -> f64 {
    (x * x + y * y).sqrt()
}

/// A convex part of a shape, in the world.
struct Piece<'a> {
    body: usize,
    shape: &'a Shape,
    corners: Vec<Vector>,
    /// The least and the greatest x, and the same for y.
    bounds: [[f64; 2]; 2],
}

/// The least and the greatest reach of a rounded hull along a unit vector.
fn extent(corners: &[Vector], radius: f32, [x, y]: Vector) -> [f64; 2] {
    let along = || corners.iter().map(|corner| corner[0] * x + corner[1] * y);
    [along().fold(f64::MAX, f64::min) - f64::from(radius), along().fold(f64::MIN, f64::max) + f64::from(radius)]
}

fn hulls(outline: &Outline) -> Vec<Vec<Point>> {
    match *outline {
        Outline::Point(center) => vec![vec![center]],
        Outline::Segment(ends) => vec![ends.into()],
        Outline::Box { center: [x, y], half_extents: [w, h] } => {
            vec![vec![[x - w, y - h], [x + w, y - h], [x + w, y + h], [x - w, y + h]]]
        }
        Outline::Polygon(ref corners) => vec![corners.clone()],
        Outline::Loop(ref corners) => edges(corners).map(Vec::from).collect(),
    }
}

fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

fn pieces<'a>(scene: &'a Scene, poses: &[Pose]) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    for (body, pose) in poses.iter().enumerate() {
        for shape in &scene.bodies[body].shapes {
            for hull in hulls(&shape.outline) {
                let corners: Vec<_> = hull.into_iter().map(|corner| pose.to_world(corner)).collect();
                let bounds = [[1.0, 0.0], [0.0, 1.0]].map(|axis| extent(&corners, shape.radius, axis));
                pieces.push(Piece { body, shape, corners, bounds });
            }
        }
    }
    pieces
}

/// The shortest move that parts two pieces. It is along a side's normal, or along the line between two corners.
fn depth(a: &Piece, b: &Piece) -> f64 {
    let normals = edges(&a.corners).chain(edges(&b.corners)).map(|[from, to]| [to[1] - from[1], from[0] - to[0]]);
    let lines = a.corners.iter().flat_map(|&from| b.corners.iter().map(move |&to| minus(to, from)));
    // The last serves two circles on one point.
    let axes = normals.chain(lines).chain([[1.0, 0.0]]).filter(|&axis| length(axis) > 0.0);
    let overlaps = axes.map(|axis| axis.map(|value| value / length(axis))).map(|axis| {
        let [first, second] = [a, b].map(|piece| extent(&piece.corners, piece.shape.radius, axis));
        f64::min(first[1] - second[0], second[1] - first[0])
    });
    overlaps.fold(f64::MAX, f64::min).max(0.0)
}

fn overlap(scene: &Scene, poses: &[Pose]) -> f64 {
    let is_dynamic = |body: usize| scene.bodies[body].kind == BodyKind::Dynamic;
    let hinged: HashSet<_> =
        scene.hinges.iter().map(|hinge| hinge.bodies).flat_map(|[a, b]| [[a, b], [b, a]]).collect();
    let collide = |a: &Piece, b: &Piece| {
        a.body != b.body
            && (is_dynamic(a.body) || is_dynamic(b.body))
            && a.shape.category & b.shape.mask != 0
            && b.shape.category & a.shape.mask != 0
            && !hinged.contains(&[a.body, b.body])
    };
    let mut pieces = pieces(scene, poses);
    pieces.sort_by(|a, b| a.bounds[0][0].total_cmp(&b.bounds[0][0]));
    let mut sum = 0.0;
    for (index, a) in pieces.iter().enumerate() {
        let abreast = pieces[index + 1..].iter().take_while(|b| b.bounds[0][0] < a.bounds[0][1]);
        let near = abreast.filter(|b| b.bounds[1][0] < a.bounds[1][1] && a.bounds[1][0] < b.bounds[1][1]);
        sum += near.filter(|b| collide(a, b)).map(|b| depth(a, b)).sum::<f64>();
    }
    sum / (0..poses.len()).filter(|&body| is_dynamic(body)).count().max(1) as f64
}

fn gap(scene: &Scene, poses: &[Pose]) -> f64 {
    mean(scene.hinges.iter().map(|hinge| {
        let [a, b] = [0, 1].map(|side| poses[hinge.bodies[side]].to_world(hinge.frames[side].narrow_position()));
        length(minus(a, b))
    }))
}

/// Counts the loose bodies that are below every shape of a body that is static, kinematic or hinged.
fn lost(scene: &Scene, poses: &[Pose]) -> usize {
    let hinged: HashSet<_> = scene.hinges.iter().flat_map(|hinge| hinge.bodies).collect();
    let is_loose = |body: usize| scene.bodies[body].kind == BodyKind::Dynamic && !hinged.contains(&body);
    let supports = pieces(scene, poses).into_iter().filter(|piece| !is_loose(piece.body));
    let Some(bottom) = supports.map(|piece| piece.bounds[1][0]).reduce(f64::min) else { return 0 };
    (0..poses.len()).filter(|&body| is_loose(body) && poses[body].position[1] < bottom).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::entry::Entry;

    /// Judges a scene after its last body has moved by `shift`.
    fn judged(file: &str, shift: Vector) -> Accuracy {
        let scene = Entry::new(&file.parse().unwrap(), talux::Backend::Auto).unwrap().common;
        let mut poses: Vec<_> = scene.bodies.iter().map(|body| body.pose).collect();
        let last = &mut poses.last_mut().unwrap().position;
        *last = [last[0] + shift[0], last[1] + shift[1]];
        judge(&scene, &[poses])
    }

    const BLOCK: &str = r#"{"type": "static", "shapes": [{"half_extents": [1, 1]}]}"#;

    #[test]
    fn the_error_is_the_depth_of_an_overlap() {
        for (shape, shift, depth) in [
            (r#""half_extents": [0.5, 0.5]"#, [0.3, 1.4], 0.1),
            (r#""radius": 0.6"#, [1.3, 1.4], 0.1),
            (r#""radius": 0.45"#, [1.3, 1.4], 0.0),
            (r#""a": [-3, 0], "b": [3, 0], "radius": 0.25"#, [0.0, -1.05], 0.2),
            (r#""radius": 1, "mask": 2"#, [0.0, 0.0], 0.0),
        ] {
            let found = judged(&format!(r#"{{"bodies": [{BLOCK}, {{"shapes": [{{{shape}}}]}}]}}"#), shift).error;
            assert!((found - depth).abs() < 1e-6, "{shape}: {found}");
        }
    }

    #[test]
    fn hinged_bodies_have_their_gap_and_no_overlap() {
        let hinge = r#"{"type": "revolute", "a": 0, "b": 1, "anchor": [1, 2]}"#;
        let file =
            format!(r#"{{"bodies": [{BLOCK}, {{"angle": 1, "shapes": [{{"radius": 1}}]}}], "joints": [{hinge}]}}"#);
        let Accuracy { error, travel, lost } = judged(&file, [0.3, -0.4]);
        assert!((error - 0.5).abs() < 1e-6 && (travel - 0.5).abs() < 1e-6 && lost == 0);
    }

    #[test]
    fn a_body_under_the_floor_is_lost() {
        let file = format!(r#"{{"bodies": [{BLOCK}, {{"shapes": [{{"radius": 1}}]}}]}}"#);
        assert_eq!([2.0, -3.0].map(|y| judged(&file, [0.0, y]).lost), [0, 1]);
    }
}
