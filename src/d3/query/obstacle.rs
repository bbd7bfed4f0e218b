//! One shape of the world under a query. It is one convex piece, or a mesh, whose pieces are its triangles.

use talux_kernels::d3::nearest::Gauge;
use talux_kernels::{Isa, prefetch};

use super::frame::Frame;
use super::pair::{Impact, Pair, Separation};
use super::ray::LocalRay;
use super::solid::{Core, Solid, Subject, widened};
use crate::base::float::max;
use crate::broad::Region;
use crate::broad::cast::STOP;
use crate::d3::def::Ray;
use crate::d3::geometry::{Form, Geometry, Precise};
use crate::d3::math::{Pose, Position, Vec3};

/// A triangle's box has no margin, so a query is grown by this share of the mesh's size. Else one that runs along the side of
/// a box would miss it.
const GRAZING: f64 = 1e-7;

/// Where a query comes nearest to a piece, or first touches it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    /// The share of a cast's translation that was done.
    pub fraction: f32,
    /// The gap, which is below zero for an overlap.
    pub distance: f32,
    /// On the piece's surface.
    pub point: Position,
    /// Out of the piece.
    pub normal: Vec3,
    /// Whether a cast overlapped or touched the piece before any motion.
    pub started_inside: bool,
    /// The piece's place among a mesh's triangles.
    pub piece: u32,
}

/// How far a cast goes, and whether it finds what it starts in.
#[derive(Clone, Copy)]
pub(crate) struct Range {
    pub limit: f32,
    pub initial_overlaps: bool,
}

impl Range {
    pub const WHOLE: Self = Self { limit: 1.0, initial_overlaps: true };
}

/// A convex part of an obstacle.
struct Piece<'a> {
    index: u32,
    solid: Solid<'a>,
    /// The normal of a triangle.
    face: Option<Precise>,
}

impl Piece<'_> {
    /// False for a point that is behind a triangle.
    #[inline]
    fn faces(&self, point: Precise) -> bool {
        match (self.face, self.solid.core) {
            (Some(normal), Core::Triangle([corner, ..])) => normal.dot(point - corner) >= -GRAZING * self.solid.size,
            _ => true,
        }
    }

    /// The separation from a subject that may leave a triangle only by its solid side.
    fn way_out(&self, subject: &Subject<'_>, limit: f32) -> Option<Separation> {
        let pair = Pair { obstacle: &self.solid, subject };
        let found = pair.separation(limit)?;
        let Some(normal) = self.face.filter(|_| found.distance + pair.radius() <= pair.tolerance()) else {
            return Some(found);
        };
        Some(Separation { distance: -normal.dot(pair.support(normal).point) - pair.radius(), normal, ..found })
    }
}

/// A shape's geometry, and where it is.
pub(crate) struct Obstacle<'a> {
    pub geometry: &'a Geometry,
    frame: Frame,
    isa: Isa,
}

impl<'a> Obstacle<'a> {
    /// A geometry whose own frame has this pose.
    #[inline]
    pub fn new(geometry: &'a Geometry, frame: Pose, isa: Isa) -> Self {
        Self { geometry, frame: frame.into(), isa }
    }

    /// Visits the pieces that might be within `limit` by a gauge, on the whole near ones first. `visit` returns a new limit.
    /// The gauge is made with the margin that it needs.
    #[inline(always)]
    fn pieces(&self, gauge: impl FnOnce(f64) -> Gauge, limit: f32, mut visit: impl FnMut(&Piece<'_>, f32) -> f32) {
        if let Some(solid) = Solid::of(self.geometry) {
            visit(&Piece { index: 0, solid, face: None }, limit);
        } else if let Form::Mesh(mesh) = &self.geometry.form {
            let Vec3 { x, y, z } = self.geometry.half;
            let expect = |index| {
                prefetch(mesh.blocks.as_flattened().as_ptr().wrapping_add(index));
                prefetch(mesh.sources.as_ptr().wrapping_add(index));
            };
            mesh.index.nearest_first(
                self.isa,
                &gauge(GRAZING * f64::from(x + y + z)),
                limit,
                expect,
                |index, limit| {
                    let triangle = &mesh.triangles()[index as usize];
                    let ([a, b, c], face) = (triangle.corners, Some(Vec3::from(triangle.normal).into()));
                    let solid = Solid::triangle([widened(a), widened(b), widened(c)]);
                    visit(&Piece { index, solid, face }, limit)
                },
            );
        }
    }

    #[inline]
    fn touch(&self, piece: &Piece<'_>, fraction: f64, Separation { distance, point, normal }: Separation) -> Touch {
        let (point, normal) = (self.frame.to_outer(point).0.into(), self.frame.turn(normal).rounded() + Vec3::ZERO);
        let (fraction, distance) = (fraction as f32, distance as f32 + 0.0);
        Touch { fraction, distance, point, normal, started_inside: false, piece: piece.index }
    }

    /// Whether `one` comes before `other`: it is sooner, or else deeper, or else on the triangle of the lower number.
    #[inline]
    pub fn prefers(&self, one: &Touch, other: &Touch) -> bool {
        let rank = |touch: &Touch| (touch.fraction, touch.distance);
        let number = |touch: &Touch| (self.triangle(touch.piece), touch.piece);
        rank(one) < rank(other) || rank(one) == rank(other) && number(one) < number(other)
    }

    #[inline]
    fn keep_first(&self, first: &mut Option<Touch>, touch: Touch) {
        if first.as_ref().is_none_or(|first| self.prefers(&touch, first)) {
            *first = Some(touch);
        }
    }

    /// The number that the maker of a mesh gave a piece.
    #[inline]
    pub fn triangle(&self, piece: u32) -> Option<u32> {
        super::triangle_of(self.geometry, piece).0
    }

    /// Where a ray first meets it.
    #[inline]
    pub fn cast_ray(&self, ray: &Ray, range: Range) -> Option<Touch> {
        let from = self.frame.to_inner(Precise(ray.origin.into()));
        let (local, mut first) = (LocalRay { from, by: self.frame.turn_back(ray.translation.into()) }, None);
        let gauge = |margin| {
            let margin = Precise([margin; 3]);
            Gauge::along([(from - margin).0, (from + margin).0].rounded_out(), local.by.rounded().into())
        };
        self.pieces(
            gauge,
            range.limit,
            #[inline(always)]
            |piece, limit| {
                let touch = match local.cast(&piece.solid, limit) {
                    Some(Impact::After { fraction, point, normal }) => {
                        let normal = piece.face.unwrap_or(normal);
                        self.touch(piece, fraction, Separation { distance: 0.0, point, normal })
                    }
                    Some(Impact::AtStart) if range.initial_overlaps => {
                        Touch { point: ray.origin, ..self.start_inside(piece, &Subject::point(from.0.into())) }
                    }
                    _ => return limit,
                };
                self.keep_first(&mut first, touch);
                touch.fraction
            },
        );
        first
    }

    #[inline(never)]
    fn start_inside(&self, piece: &Piece<'_>, subject: &Subject<'_>) -> Touch {
        let found = piece.way_out(subject, f32::INFINITY).expect("nothing is beyond an infinite limit");
        Touch { started_inside: true, ..self.touch(piece, 0.0, found) }
    }

    /// Calls `visit` with where a moving subject meets each piece, in no fixed order. It returns the fraction past which it
    /// wants no more. A triangle is met only by a subject whose centre is then on its solid side.
    pub fn sweep(&self, subject: &Subject<'_>, by: Vec3, range: Range, mut visit: impl FnMut(Touch) -> f32) {
        let (subject, by) = (&subject.seen_from(&self.frame), self.frame.turn_back(by.into()));
        let gauge = |margin| Gauge::along(subject.bounds(margin).rounded_out(), by.rounded().into());
        self.pieces(gauge, range.limit, |piece, limit| {
            let faces = |fraction: f64| piece.faces(subject.frame.origin + by * fraction);
            match (Pair { obstacle: &piece.solid, subject }).cast(by, limit) {
                Some(Impact::After { fraction, point, normal }) if faces(fraction) => {
                    visit(self.touch(piece, fraction, Separation { distance: 0.0, point, normal }))
                }
                Some(Impact::AtStart) if range.initial_overlaps && faces(0.0) => {
                    visit(self.start_inside(piece, subject))
                }
                _ => limit,
            }
        });
    }

    /// Where a moving subject first meets it.
    pub fn cast_shape(&self, subject: &Subject<'_>, by: Vec3, range: Range) -> Option<Touch> {
        let mut first = None;
        self.sweep(subject, by, range, |touch| {
            self.keep_first(&mut first, touch);
            touch.fraction
        });
        first
    }

    #[inline]
    fn pieces_near(&self, subject: &Subject<'_>, limit: f32, visit: impl FnMut(&Piece<'_>, f32) -> f32) {
        self.pieces(|margin| Gauge::around(subject.bounds(margin).rounded_out()), limit, visit);
    }

    /// Whether it overlaps or touches a subject, from whichever side.
    pub fn overlaps(&self, subject: &Subject<'_>) -> bool {
        let (subject, mut found) = (&subject.seen_from(&self.frame), false);
        self.pieces_near(subject, 0.0, |piece, _| {
            found = Pair { obstacle: &piece.solid, subject }.overlaps();
            if found { STOP } else { 0.0 }
        });
        found
    }

    /// Where it is nearest to a subject, from whichever side, if that is within `limit`.
    pub fn nearest(&self, subject: &Subject<'_>, limit: f32) -> Option<Touch> {
        let (subject, mut first) = (&subject.seen_from(&self.frame), None);
        self.pieces_near(subject, limit, |piece, limit| {
            let pair = Pair { obstacle: &piece.solid, subject };
            let Some(mut found) = pair.separation(limit).filter(|found| found.distance as f32 <= limit) else {
                return limit;
            };
            if let (Core::Point, true) = (subject.solid.core, found.distance + pair.radius() <= 0.0) {
                found.normal = piece.face.unwrap_or(found.normal);
            }
            self.keep_first(&mut first, self.touch(piece, 0.0, found));
            max(found.distance as f32, 0.0)
        });
        first
    }

    /// Visits, in no fixed order, each piece within `margin` of a subject that is solid to it.
    pub fn planes(&self, subject: &Subject<'_>, margin: f32, mut visit: impl FnMut(Touch)) {
        let subject = &subject.seen_from(&self.frame);
        self.pieces_near(subject, margin, |piece, _| {
            let found = piece.faces(subject.frame.origin).then(|| piece.way_out(subject, margin)).flatten();
            if let Some(found) = found.filter(|found| found.distance as f32 <= margin) {
                visit(self.touch(piece, 0.0, found));
            }
            margin
        });
    }
}
