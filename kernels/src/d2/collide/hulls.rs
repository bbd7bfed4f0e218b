//! Pairs of polygons, capsules and segments: the separating-axis test, then clipping.

use super::{Edge, Hull, MAX_VERTICES, Tolerances, Touch, vertex};
use crate::d2::math::{Rotation, Vec2};
use crate::lanes::{Held, Ids, Lanes, Mask};
use crate::short::Short;
use crate::view::View;

/// How much better, in metres, another feature must be to replace the first shape's face. It stops a manifold from
/// flickering between features that are all but equally good.
const PREFERENCE: f32 = 5e-4;

/// Sharp faces that share less than this length, in metres, only graze. They make no contact, which would catch a
/// sliding box on the corner of the next.
const GRAZE: f32 = 2e-3;

/// Where to find both cores, and how the second lies in the first one's frame.
pub(super) struct Cores<'a, L> {
    pub table: View<'a, Hull>,
    pub ids: &'a [Ids; 2],
    pub at: usize,
    pub turn: Rotation<L>,
    pub center: Vec2<L>,
}

/// Vertices, each with the normal of the edge that starts at it.
type Outline<L> = [(Vec2<L>, Vec2<L>)];

#[inline(always)]
fn edge<L: Lanes>(outline: &Outline<L>, index: usize, score: L) -> Edge<L> {
    let (start, normal) = outline[index];
    Edge { score, start, end: outline[if index + 1 == outline.len() { 0 } else { index + 1 }].0, normal }
}

/// The face of `outline` that `other` stands highest above. Its score is that height.
#[inline(always)]
fn separating_face<L: Lanes>(outline: &Outline<L>, other: &Outline<L>) -> Edge<L> {
    let mut best = Edge::none();
    for (index, &(start, normal)) in outline.iter().enumerate() {
        let mut lowest = normal.dot(other[0].0);
        for &(point, _) in &other[1..] {
            lowest = lowest.min(normal.dot(point));
        }
        best.consider(edge(outline, index, lowest - normal.dot(start)));
    }
    best
}

/// The edge of `outline` that most nearly faces against `normal`.
#[inline(always)]
fn facing_edge<L: Lanes>(outline: &Outline<L>, normal: Vec2<L>) -> Edge<L> {
    let (mut best, against) = (Edge::none(), -normal);
    for (index, &(_, own)) in outline.iter().enumerate() {
        best.consider(edge(outline, index, own.dot(against)));
    }
    best
}

/// What the separating-axis test finds.
pub(super) struct Faces<L: Lanes> {
    /// Whether the shapes are within the margin along all its axes.
    pub near: L::Mask,
    /// Whether `reference` is a face of the second core.
    pub second: L::Mask,
    pub reference: Edge<L>,
    /// The edge of the other core that faces it.
    pub incident: Edge<L>,
    /// The best face of the core that could be a link, and the other's edge that faces it.
    pub of_link: [Edge<L>; 2],
}

/// Given the best score of each core's faces: [`Faces::near`] and [`Faces::second`], unless no pair is near.
#[inline(always)]
pub(super) fn judge<L: Lanes>([own, other]: [L; 2], radii: L, tolerances: &Tolerances) -> Option<[L::Mask; 2]> {
    let near = (own.max(other) - radii).le(L::splat(tolerances.margin));
    if near.any() { Some([near, other.gt(own + L::splat(PREFERENCE * tolerances.metre))]) } else { None }
}

/// Two cores of at most `sizes` vertices, whose radii add up to `radii`. None if no pair is within the margin.
#[inline(always)]
pub(super) fn find_faces<L: Lanes>(
    cores: &Cores<'_, L>,
    sizes: [usize; 2],
    radii: L,
    tolerances: &Tolerances,
) -> Option<Faces<L>> {
    let (mut first, mut second) = (Short::<_, MAX_VERTICES>::new(), Short::<_, MAX_VERTICES>::new());
    let ids = Held::new::<L>(&cores.ids[0], cores.at);
    for index in 0..sizes[0] {
        first.push(vertex(cores.table, &ids, index));
    }
    let ids = Held::new::<L>(&cores.ids[1], cores.at);
    for index in 0..sizes[1] {
        let (point, normal) = vertex(cores.table, &ids, index);
        second.push((cores.turn.rotate(point) + cores.center, cores.turn.rotate(normal)));
    }
    let (first, second) = (&first[..], &second[..]);

    let (own, other) = (separating_face(first, second), separating_face(second, first));
    let [near, flip] = judge([own.score, other.score], radii, tolerances)?;
    let facing = [facing_edge(first, other.normal), facing_edge(second, own.normal)];
    Some(Faces {
        near,
        second: flip,
        reference: Edge::select(flip, other, own),
        incident: Edge::select(flip, facing[0], facing[1]),
        of_link: if sizes[0] > 2 { [other, facing[0]] } else { [own, facing[1]] },
    })
}

impl<L: Lanes> Faces<L> {
    #[inline(always)]
    pub fn touch(&self, radii: L, metre: f32) -> Touch<L> {
        let (Self { near, second, reference, incident, .. }, rounded) = (self, radii.gt(L::zero()));
        let mut touch = clip(reference, incident, *second, L::splat(GRAZE * metre).only(!rounded));
        if rounded.any() {
            meet_at_corners(&mut touch, reference, incident, rounded, L::splat(PREFERENCE * metre));
        }
        // Rounding could let a pair through here that `judge` would have turned away, had its neighbours been apart.
        touch.heights[0] = L::select(*near, touch.heights[0], L::splat(f32::INFINITY));
        touch.heights[1] = L::select(*near, touch.heights[1], L::splat(f32::INFINITY));
        touch
    }
}

/// The part of `incident` that lies over `face`. The two run in opposite directions.
#[inline(always)]
pub(super) fn clip<L: Lanes>(face: &Edge<L>, incident: &Edge<L>, second: L::Mask, graze: L) -> Touch<L> {
    let along = face.normal.perp();
    let length = along.dot(face.end - face.start);
    let (low, high) = (along.dot(incident.end - face.start), along.dot(incident.start - face.start));
    let span = high - low;
    let graze = (length.min(span) * L::splat(0.1)).min(graze).only(graze.gt(L::zero()));
    let over = graze.le(high) & low.le(length - graze);

    let slope = (incident.start - incident.end) * span.inverse_or_zero();
    let points = [
        incident.end + slope * (-low).max(L::zero()).only(over),
        incident.start - slope * (high - length).max(L::zero()).only(over),
    ];
    let apart = L::splat(f32::INFINITY);
    let heights = [
        L::select(over, face.normal.dot(points[0] - face.start), apart),
        L::select(over, face.normal.dot(points[1] - face.start), apart),
    ];
    Touch { second, corner: over & !over, two_points: over, normal: face.normal, base: face.start, points, heights }
}

/// Switches to a single point between two vertices, where those are nearer than anything over the face.
#[inline(always)]
fn meet_at_corners<L: Lanes>(
    touch: &mut Touch<L>,
    face: &Edge<L>,
    incident: &Edge<L>,
    rounded: L::Mask,
    preference: L,
) {
    let (mut base, mut point, mut least) = (face.start, incident.start, L::splat(f32::INFINITY));
    for own in [face.start, face.end] {
        for other in [incident.start, incident.end] {
            let squared = (other - own).dot(other - own);
            let nearer = squared.lt(least);
            (base, point) = (Vec2::select(nearer, own, base), Vec2::select(nearer, other, point));
            least = squared.min(least);
        }
    }
    let (normal, distance) = (point - base).direction_or(face.normal);
    let corner = rounded & (distance + preference).lt(touch.heights[0].min(touch.heights[1]));
    touch.corner = corner;
    touch.two_points = touch.two_points & !corner;
    touch.normal = Vec2::select(corner, normal, touch.normal);
    touch.base = Vec2::select(corner, base, touch.base);
    for index in 0..2 {
        touch.points[index] = Vec2::select(corner, point, touch.points[index]);
        touch.heights[index] = L::select(corner, distance, touch.heights[index]);
    }
}
