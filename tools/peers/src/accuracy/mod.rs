//! How well a scene was solved, judged from the poses alone and so in the same way for every engine.

mod d2;
mod d3;

use std::collections::{BTreeMap, HashSet};

use peers_protocol::race::Course;
use serde::Serialize;

type Vector<const N: usize> = [f64; N];

/// The axis along which the pieces are sorted, and the one that points up.
const X: usize = 0;
const Y: usize = 1;

#[derive(Clone, Copy, Serialize)]
pub struct Accuracy {
    /// The summed depth of all overlaps for each dynamic body, plus the mean gap in the joints, in metres.
    pub error: f64,
    /// The mean distance of the dynamic bodies from where they began, in metres. A frozen world has no error either.
    pub travel: f64,
    /// How many bodies have fallen through everything that could hold them.
    pub lost: usize,
}

/// A scene of `N` dimensions whose solution can be judged.
pub trait Judged<const N: usize>: Course {
    /// Where everything is when the bodies have these poses.
    fn moment(&self, poses: &[Self::Pose]) -> Moment<N>;

    /// Directions of any length, among which is that of the shortest move that parts two pieces.
    fn axes<'a>(a: &'a Piece<N>, b: &'a Piece<N>) -> impl Iterator<Item = Vector<N>>;
}

#[derive(Default)]
pub struct Moment<const N: usize> {
    bodies: Vec<Placed<N>>,
    /// The bodies of each joint, and the anchor on each.
    joints: Vec<([usize; 2], [Vector<N>; 2])>,
    pieces: Vec<Piece<N>>,
}

struct Placed<const N: usize> {
    is_dynamic: bool,
    start: Vector<N>,
    position: Vector<N>,
}

/// A convex part of a shape, in the world: all that is within `radius` of the hull of its corners.
#[derive(Default)]
pub struct Piece<const N: usize> {
    body: usize,
    /// Pieces that share this number count as one, by the deepest of their overlaps with another.
    whole: usize,
    /// The category and the mask.
    filter: [u64; 2],
    corners: Vec<Vector<N>>,
    radius: f64,
    /// The normals of the faces, and the ends of the edges. In two dimensions the corners imply both.
    normals: Vec<Vector<N>>,
    edges: Vec<[Vector<N>; 2]>,
}

/// The error is the mean over `moments`, and the rest are of the last one.
pub fn judge<S: Judged<N>, const N: usize>(scene: &S, moments: &[Vec<S::Pose>]) -> Accuracy {
    let moments: Vec<_> = moments.iter().map(|poses| scene.moment(poses)).collect();
    let error = mean(moments.iter().map(|moment| moment.overlap::<S>() + moment.gap()));
    let last = moments.last();
    Accuracy { error, travel: last.map_or(0.0, Moment::travel), lost: last.map_or(0, Moment::lost) }
}

/// Zero if there are no values.
pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (count, sum) = values.fold((0, 0.0), |(count, sum), value| (count + 1, sum + value));
    sum / f64::from(count.max(1))
}

fn minus<const N: usize>(a: Vector<N>, b: Vector<N>) -> Vector<N> {
    std::array::from_fn(|axis| a[axis] - b[axis])
}

fn dot<const N: usize>(a: Vector<N>, b: Vector<N>) -> f64 {
    (0..N).map(|axis| a[axis] * b[axis]).sum()
}

fn length<const N: usize>(vector: Vector<N>) -> f64 {
    dot(vector, vector).sqrt()
}

fn lines_between<const N: usize>(a: &Piece<N>, b: &Piece<N>) -> impl Iterator<Item = Vector<N>> {
    a.corners.iter().flat_map(|&from| b.corners.iter().map(move |&to| minus(to, from)))
}

impl<const N: usize> Piece<N> {
    /// Its least and its greatest reach along a unit vector.
    fn extent(&self, direction: Vector<N>) -> [f64; 2] {
        let along = || self.corners.iter().map(|&corner| dot(corner, direction));
        [along().fold(f64::MAX, f64::min) - self.radius, along().fold(f64::MIN, f64::max) + self.radius]
    }

    /// Its extent along each of the world's axes.
    fn bounds(&self) -> [[f64; 2]; N] {
        std::array::from_fn(|axis| self.extent(std::array::from_fn(|other| f64::from(other == axis))))
    }
}

/// The length of the shortest move that parts two pieces.
fn depth<S: Judged<N>, const N: usize>(a: &Piece<N>, b: &Piece<N>) -> f64 {
    let mut least = f64::MAX;
    for axis in S::axes(a, b).filter(|&axis| length(axis) > 0.0) {
        let direction = axis.map(|part| part / length(axis));
        let (first, second) = (a.extent(direction), b.extent(direction));
        least = least.min(first[1] - second[0]).min(second[1] - first[0]);
        if least <= 0.0 {
            return 0.0;
        }
    }
    least
}

impl<const N: usize> Moment<N> {
    fn dynamic(&self) -> impl Iterator<Item = &Placed<N>> {
        self.bodies.iter().filter(|body| body.is_dynamic)
    }

    fn overlap<S: Judged<N>>(&self) -> f64 {
        let joined: HashSet<_> = self.joints.iter().flat_map(|&([a, b], _)| [[a, b], [b, a]]).collect();
        let collide = |a: &Piece<N>, b: &Piece<N>| {
            a.body != b.body
                && (self.bodies[a.body].is_dynamic || self.bodies[b.body].is_dynamic)
                && a.filter[0] & b.filter[1] != 0
                && b.filter[0] & a.filter[1] != 0
                && !joined.contains(&[a.body, b.body])
        };
        let mut boxed: Vec<_> = self.pieces.iter().map(|piece| (piece, piece.bounds())).collect();
        boxed.sort_by(|(_, a), (_, b)| a[X][0].total_cmp(&b[X][0]));
        let mut depths = BTreeMap::new();
        for (index, &(a, own)) in boxed.iter().enumerate() {
            let abreast = boxed[index + 1..].iter().take_while(|(_, other)| other[X][0] < own[X][1]);
            let near = abreast.filter(|(_, other)| (Y..N).all(|i| other[i][0] < own[i][1] && own[i][0] < other[i][1]));
            for &(b, _) in near.filter(|(b, _)| collide(a, b)) {
                let deepest = depths.entry([a.whole.min(b.whole), a.whole.max(b.whole)]).or_insert(0.0);
                *deepest = depth::<S, N>(a, b).max(*deepest);
            }
        }
        depths.values().sum::<f64>() / self.dynamic().count().max(1) as f64
    }

    fn gap(&self) -> f64 {
        mean(self.joints.iter().map(|&(_, [a, b])| length(minus(a, b))))
    }

    fn travel(&self) -> f64 {
        mean(self.dynamic().map(|body| length(minus(body.position, body.start))))
    }

    /// Counts the loose bodies that are below every shape of a body that is static, kinematic or jointed.
    fn lost(&self) -> usize {
        let jointed: HashSet<_> = self.joints.iter().flat_map(|&(bodies, _)| bodies).collect();
        let is_loose = |body: usize| self.bodies[body].is_dynamic && !jointed.contains(&body);
        let supports = self.pieces.iter().filter(|piece| !is_loose(piece.body));
        let Some(bottom) = supports.map(|piece| piece.bounds()[Y][0]).reduce(f64::min) else { return 0 };
        (0..self.bodies.len()).filter(|&body| is_loose(body) && self.bodies[body].position[Y] < bottom).count()
    }
}
