//! The part of a point, a segment, a triangle or a tetrahedron that is nearest to a point.

use crate::d3::geometry::Precise;

/// A triangle or a tetrahedron whose sides meet at less than this sine is flat, and is taken for its sides.
const FLAT: f64 = 1e-11;

/// A point of one core less a point of another.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vertex {
    pub point: Precise,
    /// The first of those two.
    pub first: Precise,
}

/// Up to four vertices, and the weight of each in its nearest point.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Simplex {
    vertices: [Vertex; 4],
    weights: [f64; 4],
    len: usize,
}

/// A point of a simplex, and the weight in it of each vertex.
#[derive(Clone, Copy)]
struct Nearest {
    point: Precise,
    weights: [f64; 4],
}

impl Simplex {
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices[..self.len]
    }

    /// Adds a vertex to at most three, keeps those that the point nearest to `target` needs, and returns the way from that
    /// point to the target. It keeps four only if the target is within them.
    pub fn add(&mut self, vertex: Vertex, target: Precise) -> Precise {
        self.vertices[self.len] = vertex;
        let mut points = [Precise::default(); 4];
        points.iter_mut().zip(&self.vertices).for_each(|(point, vertex)| *point = vertex.point - target);
        let Nearest { point, weights } = match self.len {
            0 => Nearest { point: points[0], weights: [1.0, 0.0, 0.0, 0.0] },
            1 => on_segment(&points, [0, 1]),
            2 => on_triangle(&points, [0, 1, 2]),
            _ => on_tetrahedron(&points),
        };
        self.len = 0;
        for (index, weight) in weights.into_iter().enumerate().filter(|&(_, weight)| weight > 0.0) {
            (self.vertices[self.len], self.weights[self.len]) = (self.vertices[index], weight);
            self.len += 1;
        }
        point * -1.0
    }

    /// Like [`add`](Self::add), for a whole triangle in place of what it had.
    pub fn replace(&mut self, [a, b, c]: [Vertex; 3], target: Precise) -> Precise {
        (self.vertices[0], self.vertices[1], self.len) = (a, b, 2);
        self.add(c, target)
    }

    /// The point of the first core that belongs to the nearest point.
    pub fn witness(&self) -> Precise {
        let parts = self.vertices().iter().zip(self.weights);
        parts.fold(Precise::default(), |sum, (vertex, weight)| sum + vertex.first * weight)
    }
}

fn nearer(one: Nearest, other: Nearest) -> Nearest {
    if other.point.dot(other.point) < one.point.dot(one.point) { other } else { one }
}

fn on_segment(points: &[Precise; 4], [from, to]: [usize; 2]) -> Nearest {
    let (edge, mut weights) = (points[to] - points[from], [0.0; 4]);
    let (along, square) = (-points[from].dot(edge), edge.dot(edge));
    let share = if along <= 0.0 {
        0.0
    } else if along >= square {
        1.0
    } else {
        along / square
    };
    (weights[from], weights[to]) = (1.0 - share, share);
    Nearest { point: if share == 1.0 { points[to] } else { points[from] + edge * share }, weights }
}

fn on_triangle(points: &[Precise; 4], corners @ [i, j, k]: [usize; 3]) -> Nearest {
    let (a, ab, ac) = (points[i], points[j] - points[i], points[k] - points[i]);
    let normal = ab.cross(ac);
    let square = normal.dot(normal);
    let is_flat = square <= FLAT * FLAT * ab.dot(ab) * ac.dot(ac);
    let (second, third) = (normal.dot(ac.cross(a)), normal.dot(a.cross(ab)));
    let shares = [square - second - third, second, third];
    // The nearest point is on an edge that the origin is beyond, if there is one.
    let beyond = (0..3).filter(|&corner| is_flat || shares[corner] <= 0.0);
    let edges = beyond.map(|corner| on_segment(points, [corners[(corner + 1) % 3], corners[(corner + 2) % 3]]));
    edges.reduce(nearer).unwrap_or_else(|| {
        let (mut weights, scale) = ([0.0; 4], 1.0 / square);
        (weights[i], weights[j], weights[k]) = (shares[0] * scale, shares[1] * scale, shares[2] * scale);
        // Along the normal, which keeps its direction however near the origin is.
        Nearest { point: normal * (normal.dot(a) * scale), weights }
    })
}

fn on_tetrahedron(points @ &[a, b, c, d]: &[Precise; 4]) -> Nearest {
    let (ab, ac, ad) = (b - a, c - a, d - a);
    let volume = ab.dot(ac.cross(ad));
    let is_flat = volume * volume <= FLAT * FLAT * ab.dot(ab) * ac.dot(ac) * ad.dot(ad);
    let share = |one: Precise, other: Precise| if is_flat { 0.0 } else { -a.dot(one.cross(other)) / volume };
    let (second, third, fourth) = (share(ac, ad), share(ad, ab), share(ab, ac));
    let weights = [1.0 - second - third - fourth, second, third, fourth];
    let beyond = (0..4).filter(|&corner| is_flat || weights[corner] <= 0.0);
    let faces = beyond.map(|corner| on_triangle(points, [(corner + 1) % 4, (corner + 2) % 4, (corner + 3) % 4]));
    faces.reduce(nearer).unwrap_or(Nearest { point: Precise::default(), weights })
}
