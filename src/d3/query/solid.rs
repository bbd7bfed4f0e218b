//! Convex shapes as queries see them: a core and a radius.

use talux_kernels::Quad;

use super::frame::Frame;
use crate::base::error::{Error, Result};
use crate::d3::geometry::{Aabb, Form, Geometry, Precise};
use crate::d3::math::{Pose, Position};

/// A convex set in its own frame.
#[derive(Clone, Copy, Debug)]
pub(super) enum Core<'a> {
    Point,
    /// Along x, with this half length.
    Segment(f64),
    /// With these half extents.
    Cuboid(Precise),
    Hull {
        vertices: &'a [Quad],
        planes: &'a [Quad],
    },
    /// A cylinder or a cone about x, from its base to its other end, whose heights are along that axis.
    Frustum([Disc; 2]),
    Triangle([Precise; 3]),
}

/// An end of a [`Core::Frustum`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Disc {
    pub height: f64,
    pub radius: f64,
}

/// All that is within `radius` of a core.
#[derive(Clone, Copy, Debug)]
pub(super) struct Solid<'a> {
    pub core: Core<'a>,
    pub radius: f64,
    /// About how far it reaches from its frame's origin, which is what rounding grows with.
    pub size: f64,
}

/// The first three of a quad.
#[inline]
pub(super) fn widened([x, y, z, _]: Quad) -> Precise {
    Precise([x.into(), y.into(), z.into()])
}

impl<'a> Solid<'a> {
    /// A geometry in its own frame, unless it is made of triangles.
    #[inline]
    pub fn of(geometry: &'a Geometry) -> Option<Self> {
        let (half, radius) = (Precise::from(geometry.half), f64::from(geometry.radius));
        let frustum = |radius| {
            Core::Frustum([Disc { height: -half.0[0], radius: half.0[1] }, Disc { height: half.0[0], radius }])
        };
        let core = match &geometry.form {
            Form::Sphere => Core::Point,
            Form::Capsule => Core::Segment(half.0[0]),
            Form::Cylinder => frustum(half.0[1]),
            Form::Cone => frustum(0.0),
            Form::Cuboid => Core::Cuboid(half),
            Form::Hull(polyhedron) => Core::Hull {
                vertices: &polyhedron.hull.vertices[..polyhedron.hull.vertex_count as usize],
                planes: polyhedron.planes(),
            },
            Form::Mesh(_) => return None,
        };
        Some(Self { core, radius, size: half.0[0] + half.0[1] + half.0[2] + radius })
    }

    #[inline]
    pub fn triangle(corners @ [a, b, c]: [Precise; 3]) -> Self {
        let span = |edge: Precise| edge.0[0].abs() + edge.0[1].abs() + edge.0[2].abs();
        Self { core: Core::Triangle(corners), radius: 0.0, size: span(b - a) + span(c - a) }
    }
}

impl Core<'_> {
    /// One of its points that are farthest in a direction.
    #[inline]
    pub fn support(&self, direction: Precise) -> Precise {
        let Precise([x, y, z]) = direction;
        let towards = |size: f64, part: f64| if part < 0.0 { -size } else { size };
        match *self {
            Self::Point => Precise::default(),
            Self::Segment(half) => Precise([towards(half, x), 0.0, 0.0]),
            Self::Cuboid(Precise(half)) => Precise([towards(half[0], x), towards(half[1], y), towards(half[2], z)]),
            Self::Hull { vertices, .. } => farthest(vertices.iter().copied().map(widened), direction),
            Self::Frustum([low, high]) => {
                let across = (y * y + z * z).sqrt();
                let reach = |end: Disc| end.radius * across + end.height * x;
                let end = if reach(high) > reach(low) { high } else { low };
                let scale = if across > 0.0 { end.radius / across } else { 0.0 };
                Precise([end.height, y * scale, z * scale])
            }
            Self::Triangle(corners) => farthest(corners.into_iter(), direction),
        }
    }

    /// A point well within it.
    #[inline]
    pub fn middle(&self) -> Precise {
        match *self {
            Self::Triangle([a, b, c]) => (a + b + c) * (1.0 / 3.0),
            _ => Precise::default(),
        }
    }
}

#[inline]
fn farthest(points: impl Iterator<Item = Precise>, direction: Precise) -> Precise {
    let reaches = points.map(|point| (point.dot(direction), point));
    reaches.reduce(|best, next| if next.0 > best.0 { next } else { best }).unwrap_or_default().1
}

/// The convex shape that a query is made with, and where it is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subject<'a> {
    pub(super) solid: Solid<'a>,
    pub(super) frame: Frame,
}

impl<'a> Subject<'a> {
    /// A geometry whose body would have this pose. It must be convex.
    pub fn new(geometry: &'a Geometry, pose: Pose) -> Result<Self> {
        let solid =
            Solid::of(geometry).ok_or(Error::Invalid("a query needs a convex geometry, not one of triangles"))?;
        Ok(Self { solid, frame: geometry.frame(pose).into() })
    }

    #[inline]
    pub fn point(at: Position) -> Self {
        Self { solid: Solid { core: Core::Point, radius: 0.0, size: 0.0 }, frame: Frame::at(Precise(at.into())) }
    }

    pub fn region(region: Aabb) -> Self {
        let (low, high) = (Precise(region.min.into()), Precise(region.max.into()));
        let half = (high - low) * 0.5;
        Self {
            solid: Solid { core: Core::Cuboid(half), radius: 0.0, size: half.length() },
            frame: Frame::at(low + half),
        }
    }

    /// The same, grown by `margin`.
    pub fn padded(mut self, margin: f32) -> Self {
        self.solid.radius += f64::from(margin);
        self
    }

    /// The same, with the world's origin carried to a place, and it along with that.
    pub fn carried_to(mut self, place: Position) -> Self {
        self.frame.origin = self.frame.origin + Precise(place.into());
        self
    }

    /// The same, as it lies in a frame.
    #[inline]
    pub(super) fn seen_from(&self, frame: &Frame) -> Self {
        Self { solid: self.solid, frame: self.frame.seen_from(frame) }
    }

    /// One of the points of its core that are farthest in a direction.
    #[inline]
    pub(super) fn support(&self, direction: Precise) -> Precise {
        match self.solid.core {
            Core::Point => self.frame.origin,
            core => self.frame.to_outer(core.support(self.frame.turn_back(direction))),
        }
    }

    /// The corners of the tight box around it, grown by `margin`.
    #[inline]
    pub fn bounds(&self, margin: f64) -> [[f64; 3]; 2] {
        let side = |sign: f64| {
            std::array::from_fn(|axis| {
                let mut direction = Precise::default();
                direction.0[axis] = sign;
                self.support(direction).0[axis] + sign * (self.solid.radius + margin)
            })
        };
        [side(-1.0), side(1.0)]
    }
}
