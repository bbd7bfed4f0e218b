//! Two-dimensional scenes, as the judge sees them.

use peers_protocol::scene::{BodyKind, Outline, Point, Pose, Scene};

use super::{Judged, Moment, Piece, Placed, Vector, lines_between};

impl Judged<2> for Scene {
    fn moment(&self, poses: &[Pose]) -> Moment<2> {
        let mut moment = Moment::default();
        for (index, (body, pose)) in self.bodies.iter().zip(poses).enumerate() {
            let is_dynamic = body.kind == BodyKind::Dynamic;
            moment.bodies.push(Placed { is_dynamic, start: body.pose.position, position: pose.position });
            for shape in &body.shapes {
                for hull in hulls(&shape.outline) {
                    moment.pieces.push(Piece {
                        body: index,
                        whole: moment.pieces.len(),
                        filter: [shape.category, shape.mask],
                        corners: hull.into_iter().map(|corner| pose.to_world(corner)).collect(),
                        radius: shape.radius.into(),
                        ..Piece::default()
                    });
                }
            }
        }
        for hinge in &self.hinges {
            let anchor = |side: usize| poses[hinge.bodies[side]].to_world(hinge.frames[side].narrow_position());
            moment.joints.push((hinge.bodies, [anchor(0), anchor(1)]));
        }
        moment
    }

    /// The normal of each side, and the line between any two corners.
    fn axes<'a>(a: &'a Piece<2>, b: &'a Piece<2>) -> impl Iterator<Item = Vector<2>> {
        let normals = edges(&a.corners).chain(edges(&b.corners)).map(|[from, to]| [to[1] - from[1], from[0] - to[0]]);
        // The last serves two circles on one point.
        normals.chain(lines_between(a, b)).chain([[1.0, 0.0]])
    }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::accuracy::{Accuracy, judge};
    use crate::entry::Entry;

    /// Judges a scene after its last body has moved by `shift`.
    fn judged(file: &str, shift: Vector<2>) -> Accuracy {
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
