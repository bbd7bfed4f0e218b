//! Geometries. One is always valid, so unlike other fields it is checked as it is read.

use crate::base::error::{Result, check};
use crate::base::limits::{MAX_LENGTH, MIN_LENGTH};
use crate::d3::geometry::{Form, Geometry, check_rotation};
use crate::d3::math::Vec3;
use crate::def::check_vector;
use crate::state::field::{Field, Reader, Sink, variants};
use crate::state::section::require;

/// No point of a geometry is farther than this from its centre along an axis, in the world's unit.
pub(super) const WIDEST: f32 = 2.0 * MAX_LENGTH;

variants! {
    Form {
        0 => Sphere,
        1 => Capsule,
        2 => Cuboid,
        3 => Hull(hull),
        4 => Mesh(mesh),
        5 => Cylinder,
        6 => Cone,
    }
}

impl Field for Geometry {
    fn write(&self, sink: &mut impl Sink) {
        let Self { form, center, rotation, half, radius } = self;
        sink.field("form", form);
        sink.field("center", center);
        sink.field("rotation", rotation);
        sink.field("half", half);
        sink.field("radius", radius);
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let (form, center, rotation) = (reader.field()?, reader.field()?, reader.field()?);
        let geometry = Self { form, center, rotation, half: reader.field()?, radius: reader.field()? };
        reader.accept(check_geometry(&geometry).map(|()| geometry))
    }
}

pub(super) fn check_geometry(&Geometry { ref form, center, rotation, half, radius }: &Geometry) -> Result<()> {
    check_vector("the center", center, MAX_LENGTH)?;
    check_rotation(rotation)?;
    check("the radius", radius, 0.0, MAX_LENGTH)?;
    for extent in [half.x, half.y, half.z] {
        check("the half extent", extent, 0.0, WIDEST)?;
    }
    let suits = match form {
        Form::Sphere => half == Vec3::ZERO && radius >= MIN_LENGTH,
        Form::Capsule => half.x >= 0.5 * MIN_LENGTH && [half.y, half.z] == [0.0; 2] && radius >= MIN_LENGTH,
        Form::Cuboid => [half.x, half.y, half.z].iter().all(|&extent| extent >= MIN_LENGTH),
        Form::Cylinder | Form::Cone => half.x >= 0.5 * MIN_LENGTH && half.y >= MIN_LENGTH && half.z == half.y,
        Form::Hull(hull) => half == hull.vertices().map(Vec3::abs).fold(Vec3::ZERO, Vec3::max),
        Form::Mesh(_) => radius == 0.0,
    };
    require(suits, "its size does not suit its form")
}
