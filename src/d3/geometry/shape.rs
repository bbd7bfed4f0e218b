//! The form of a shape, in its body's frame.

use std::sync::Arc;

use talux_kernels::d3::collide::Class;
use talux_scheduler::FloatMode;

use super::Aabb;
use super::hull::Polyhedron;
use super::mesh::Mesh;
use crate::base::error::{Error, Result, check};
use crate::base::limits::{MAX_LENGTH, MIN_LENGTH};
use crate::d3::math::{Pose, Rotation, Vec3};
use crate::def::{Vector, check_vector};

/// The form of a shape, in its body's frame. It is checked when it is made.
///
/// A clone of a hull or a mesh shares its data, so it is cheap, and any number of shapes and worlds may use one.
#[derive(Clone, Debug, PartialEq)]
pub struct Geometry {
    /// From the geometry's own frame to its body's.
    pub(crate) center: Vec3,
    pub(crate) rotation: Rotation,
    /// The half extents of the box that its core is, or that holds it.
    pub(crate) half: Vec3,
    pub(crate) radius: f32,
    pub(crate) form: Form,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    Sphere,
    /// It lies along x.
    Capsule,
    /// It lies along x, and its half extents across that are its radius.
    Cylinder,
    /// The same, with its base at negative x and its apex at positive.
    Cone,
    Cuboid,
    Hull(Arc<Polyhedron>),
    Mesh(Arc<Mesh>),
}

/// Which constructor a [`Geometry`] came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GeometryKind {
    /// [`Geometry::sphere`].
    Sphere,
    /// [`Geometry::capsule`].
    Capsule,
    /// [`Geometry::cylinder`].
    Cylinder,
    /// [`Geometry::cone`].
    Cone,
    /// [`Geometry::cuboid`].
    Cuboid,
    /// [`Geometry::hull`].
    Hull,
    /// [`Geometry::mesh`], [`Geometry::mended_mesh`] or [`Geometry::height_field`].
    Mesh,
}

impl Vector for Vec3 {
    const DOWN: Self = Self::new(0.0, -1.0, 0.0);

    #[inline]
    fn components(self) -> impl IntoIterator<Item = f32> {
        [self.x, self.y, self.z]
    }
}

impl Geometry {
    pub(super) fn new(form: Form, center: Vec3, half: Vec3, radius: f32) -> Self {
        Self { center, rotation: Rotation::IDENTITY, half, radius, form }
    }

    /// A sphere about the origin.
    pub fn sphere(radius: f32) -> Result<Self> {
        Ok(Self::new(Form::Sphere, Vec3::ZERO, Vec3::ZERO, check("the radius", radius, MIN_LENGTH, MAX_LENGTH)?))
    }

    /// A box about the origin, from its half extents along x, y and z.
    pub fn cuboid(half_width: f32, half_height: f32, half_depth: f32) -> Result<Self> {
        let checked = |what, half| check(what, half, MIN_LENGTH, MAX_LENGTH);
        let half = Vec3::new(
            checked("the half width", half_width)?,
            checked("the half height", half_height)?,
            checked("the half depth", half_depth)?,
        );
        Ok(Self::new(Form::Cuboid, Vec3::ZERO, half, 0.0))
    }

    /// All that is within `radius` of the segment from `a` to `b`.
    pub fn capsule(a: impl Into<Vec3>, b: impl Into<Vec3>, radius: f32) -> Result<Self> {
        let short = "the ends of a capsule must be at least a millimetre apart; use a sphere";
        let axis = Self::along(Form::Capsule, [a.into(), b.into()], "an end of the capsule", short)?;
        Ok(Self { radius: check("the radius", radius, MIN_LENGTH, MAX_LENGTH)?, ..axis })
    }

    /// A cylinder whose flat ends have their centres at `a` and `b`.
    pub fn cylinder(a: impl Into<Vec3>, b: impl Into<Vec3>, radius: f32) -> Result<Self> {
        let short = "the ends of a cylinder must be at least a millimetre apart";
        Self::along(Form::Cylinder, [a.into(), b.into()], "an end of the cylinder", short)?.widened(radius)
    }

    /// A cone whose base, of this `radius`, has its centre at `base`.
    pub fn cone(base: impl Into<Vec3>, apex: impl Into<Vec3>, radius: f32) -> Result<Self> {
        let short = "the base and the apex of a cone must be at least a millimetre apart";
        Self::along(Form::Cone, [base.into(), apex.into()], "an end of the cone", short)?.widened(radius)
    }

    /// A form whose x axis runs from one end to the other, and that has no width yet.
    fn along(form: Form, [a, b]: [Vec3; 2], what: &'static str, short: &'static str) -> Result<Self> {
        let _mode = FloatMode::standard();
        let (a, b) = (check_vector(what, a, MAX_LENGTH)?, check_vector(what, b, MAX_LENGTH)?);
        let length = (b - a).length();
        let along = (b - a).normalized().filter(|_| length >= MIN_LENGTH).ok_or(Error::Degenerate(short))?;
        let axis = Self::new(form, (a + b) * 0.5, Vec3::X * (0.5 * length), 0.0);
        Ok(Self { rotation: Rotation::between(Vec3::X, along), ..axis })
    }

    fn widened(self, radius: f32) -> Result<Self> {
        let radius = check("the radius", radius, MIN_LENGTH, MAX_LENGTH)?;
        Ok(Self { half: Vec3::new(self.half.x, radius, radius), ..self })
    }

    /// The convex hull of any points, in any order. Repeats, and points inside it or on its faces, do no harm.
    ///
    /// If it would have more than [`MAX_HULL_VERTICES`](crate::limits::MAX_HULL_VERTICES), it is the hull of that many,
    /// chosen one at a time as the point that sticks out farthest.
    ///
    /// # Errors
    /// If the points are all within a millimetre of one plane, or there are more than
    /// [`MAX_HULL_POINTS`](crate::limits::MAX_HULL_POINTS).
    pub fn hull(points: impl IntoIterator<Item: Into<Vec3>>) -> Result<Self> {
        let _mode = FloatMode::standard();
        let (hull, center) = Polyhedron::new(points.into_iter().map(Into::into))?;
        let half = hull.vertices().fold(Vec3::ZERO, |half, vertex| half.max(vertex.abs()));
        Ok(Self::new(Form::Hull(Arc::new(hull)), center, half, 0.0))
    }

    /// The same, grown outwards by `radius`, which rounds its edges and corners. A mesh cannot be rounded.
    pub fn rounded(self, radius: f32) -> Result<Self> {
        let _mode = FloatMode::standard();
        if check("the radius", radius, 0.0, MAX_LENGTH)? > 0.0 && matches!(self.form, Form::Mesh(_)) {
            return Err(Error::Invalid("a mesh cannot be rounded"));
        }
        Ok(Self { radius: check("the radius", self.radius + radius, 0.0, MAX_LENGTH)?, ..self })
    }

    /// The same, moved in its body's frame.
    pub fn translated(self, offset: impl Into<Vec3>) -> Result<Self> {
        let _mode = FloatMode::standard();
        Ok(Self { center: check_vector("the center", self.center + offset.into(), MAX_LENGTH)?, ..self })
    }

    /// The same, turned about its body's origin.
    pub fn rotated(self, rotation: impl Into<Rotation>) -> Result<Self> {
        let _mode = FloatMode::standard();
        let rotation = check_rotation(rotation.into())?;
        let center = check_vector("the center", rotation * self.center, MAX_LENGTH)?;
        Ok(Self { center, rotation: check_rotation(rotation * self.rotation)?, ..self })
    }

    /// Which constructor it came from.
    pub fn kind(&self) -> GeometryKind {
        match self.form {
            Form::Sphere => GeometryKind::Sphere,
            Form::Capsule => GeometryKind::Capsule,
            Form::Cylinder => GeometryKind::Cylinder,
            Form::Cone => GeometryKind::Cone,
            Form::Cuboid => GeometryKind::Cuboid,
            Form::Hull(_) => GeometryKind::Hull,
            Form::Mesh(_) => GeometryKind::Mesh,
        }
    }

    /// The origin of its own frame, in its body's. It is the centroid before any rounding, but for a cone the middle of
    /// its axis, and for a mesh the middle of its bounds.
    pub fn center(&self) -> Vec3 {
        self.center
    }

    /// From its own frame to its body's. A capsule, a cylinder and a cone lie along the x of their own, and a cone points
    /// that way.
    pub fn rotation(&self) -> Rotation {
        self.rotation
    }

    /// The radius of a sphere or a capsule, or that by which another kind is [`rounded`](Self::rounded).
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Those of the box about its centre that holds it before it is rounded, in its own frame. So a capsule's are half its
    /// segment and two zeros, and those of a cylinder or a cone are half its length and twice over its radius.
    pub fn half_extents(&self) -> Vec3 {
        self.half
    }

    /// The surface of a mesh, or of a hull before it is rounded, in its own frame and counter-clockwise from outside. Other
    /// kinds have none.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let (hull, mesh) = match &self.form {
            Form::Hull(hull) => (&hull.triangles[..], &[][..]),
            Form::Mesh(mesh) => (&[][..], mesh.triangles()),
            _ => (&[][..], &[][..]),
        };
        hull.iter().copied().chain(mesh.iter().map(|triangle| triangle.corners.map(Vec3::of)))
    }

    /// The vertices of a hull before it is rounded, in its own frame. Other kinds have none.
    pub fn vertices(&self) -> impl Iterator<Item = Vec3> {
        self.polyhedron().into_iter().flat_map(Polyhedron::vertices)
    }

    /// A box around it, when its body has this pose. It is tight for all but a hull and a mesh.
    pub fn bounds(&self, pose: Pose) -> Aabb {
        FloatMode::apply(|| {
            let Pose { position, rotation } = self.frame(pose);
            let [low, high] = match self.revolved() {
                Some(revolved) => revolved.corners(rotation),
                None => [-rotation.spread(self.half), rotation.spread(self.half)],
            };
            Aabb::new(position + low, position + high).inflated(self.radius)
        })
    }

    /// Its own frame, when its body has this pose.
    #[inline]
    pub(crate) fn frame(&self, pose: Pose) -> Pose {
        Pose { position: pose.to_world(self.center), rotation: pose.rotation * self.rotation }
    }

    pub(crate) fn class(&self) -> Class {
        match &self.form {
            Form::Sphere => Class::Sphere,
            Form::Capsule => Class::Capsule,
            Form::Cylinder => Class::Cylinder,
            Form::Cone => Class::Cone,
            Form::Cuboid if self.is_round() => Class::RoundedCuboid,
            Form::Cuboid => Class::Cuboid,
            Form::Hull(polyhedron) if polyhedron.hull.is_large() => Class::LargeHull,
            Form::Hull(_) => Class::Hull,
            Form::Mesh(_) => Class::Triangle,
        }
    }
}

/// Accepts a quaternion of about unit length. One that is further from it than rounding leaves it is normalised.
pub(crate) fn check_rotation(rotation: Rotation) -> Result<Rotation> {
    let square = <[f32; 4]>::from(rotation).iter().map(|part| part * part).sum();
    check("the rotation's x² + y² + z² + w²", square, 0.999, 1.001)?;
    Ok(rotation.normalized().filter(|_| (square - 1.0_f32).abs() > 4.0 * f32::EPSILON).unwrap_or(rotation))
}
