//! The triangles of a convex hull, by Quickhull (Barber and others 1996).
//!
//! Which side of a triangle a point is on is decided exactly, on a grid of whole numbers. So however untidy the points are,
//! the triangles always close up into one convex surface.

use super::precise::{Precise, area};

/// The cells of the grid along the cloud's longest side. Products of three differences then fit 128 bits with ease.
const CELLS: f64 = (1_u64 << 30) as f64;

struct Face {
    corners: [usize; 3],
    normal: [i128; 3],
    /// The points that are outside it and have been given to no other face, each with its distance.
    outside: Vec<(usize, f64)>,
}

struct Cloud<'a> {
    points: &'a [Precise],
    cells: Vec<[i64; 3]>,
    /// A point that is less than this outside adds nothing.
    tolerance: f64,
}

impl Cloud<'_> {
    fn between(&self, from: usize, to: usize) -> [i128; 3] {
        [0, 1, 2].map(|axis| i128::from(self.cells[to][axis] - self.cells[from][axis]))
    }

    fn sees(&self, face: &Face, point: usize) -> bool {
        self.between(face.corners[0], point).into_iter().zip(face.normal).map(|(a, b)| a * b).sum::<i128>() > 0
    }

    /// Makes a face, and moves the points that are outside it from `loose` to it.
    fn face(&self, corners @ [a, b, c]: [usize; 3], loose: &mut Vec<usize>) -> Face {
        let ([x, y, z], [u, v, w]) = (self.between(a, b), self.between(a, c));
        let mut face = Face { corners, normal: [y * w - z * v, z * u - x * w, x * v - y * u], outside: Vec::new() };
        let normal = Precise(face.normal.map(|part| part as f64)).direction();
        loose.retain(|&point| {
            let distance = normal.dot(self.points[point] - self.points[a]);
            let is_outside = distance > self.tolerance && self.sees(&face, point);
            face.outside.extend(is_outside.then_some((point, distance)));
            !is_outside
        });
        face
    }
}

/// The index of the point that has the highest score, and that score. Of equals it is the first.
fn farthest(points: &[Precise], score: impl Fn(Precise) -> f64) -> (usize, f64) {
    points
        .iter()
        .map(|&point| score(point))
        .enumerate()
        .fold((0, f64::MIN), |best, it| if it.1 > best.1 { it } else { best })
}

/// The triangles of the hull of at most `most` of the points, counter-clockwise from outside. There are none if the points
/// are within `thinnest` of a plane.
pub(super) fn triangles(points: &[Precise], most: usize, tolerance: f64, thinnest: f64) -> Vec<[usize; 3]> {
    let Some(&origin) = points.first() else { return Vec::new() };
    let (a, _) = farthest(points, |point| (point - origin).length());
    let (b, size) = farthest(points, |point| (point - points[a]).length());
    let (c, _) = farthest(points, |point| area([points[a], points[b], point]).length());
    let normal = area([points[a], points[b], points[c]]).direction();
    let ((above, up), (below, down)) = (
        farthest(points, |point| normal.dot(point - points[a])),
        farthest(points, |point| normal.dot(points[a] - point)),
    );
    if up + down < thinnest.max(4.0 * tolerance) {
        return Vec::new();
    }
    let [b, c, d] = if up > down { [c, b, above] } else { [b, c, below] };

    let cells =
        points.iter().map(|&point| ((point - points[a]) * (CELLS / size)).0.map(|part| part.round() as i64)).collect();
    let (cloud, mut loose) = (Cloud { points, cells, tolerance }, (0..points.len()).collect());
    let mut faces =
        Vec::from([[a, b, c], [b, a, d], [c, b, d], [a, c, d]].map(|corners| cloud.face(corners, &mut loose)));
    // A closed surface of triangles has this many for so many vertices.
    while faces.len() < 2 * most - 4 {
        let outside = faces.iter().flat_map(|face| &face.outside);
        let Some(&(eye, _)) = outside.reduce(|best, it| if it.1 > best.1 { it } else { best }) else { break };
        let seen: Vec<_> = faces.extract_if(.., |face| cloud.sees(face, eye)).collect();
        let edges: Vec<_> = seen.iter().flat_map(|&Face { corners: [a, b, c], .. }| [[a, b], [b, c], [c, a]]).collect();
        loose = seen.iter().flat_map(|face| &face.outside).map(|&(point, _)| point).collect();
        let horizon = edges.iter().filter(|&&[from, to]| !edges.contains(&[to, from]));
        faces.extend(horizon.map(|&[from, to]| cloud.face([from, to, eye], &mut loose)));
    }
    faces.iter().map(|face| face.corners).collect()
}
