//! Hulls. One is saved as the points that it was built from, and built again.

use crate::base::error::check;
use crate::base::limits::MAX_HULL_VERTICES;
use crate::d3::geometry::Polyhedron;
use crate::d3::math::Vec3;
use crate::state::field::{Field, Reader, Sink};
use crate::state::hash;
use crate::state::shared::Shared;

impl Shared for Polyhedron {
    fn fingerprint(&self) -> u64 {
        hash::records(*b"HULL", (0..).zip(self.cloud.iter().copied()))
    }
}

impl Field for Polyhedron {
    fn write(&self, sink: &mut impl Sink) {
        sink.list(&self.cloud);
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let cloud: Vec<Vec3> = reader.field()?;
        reader.accept(check("the number of vertices of a hull", cloud.len() as u32, 4, MAX_HULL_VERTICES as u32))?;
        reader.accept(Self::new(cloud.into_iter())).map(|(hull, _)| hull)
    }
}
