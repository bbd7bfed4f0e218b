//! Meshes.

use crate::d3::geometry::Mesh;
use crate::d3::math::Vec3;
use crate::state::field::{Field, Reader, Sink};
use crate::state::shared::Shared;

impl Shared for Mesh {
    fn fingerprint(&self) -> u64 {
        self.fingerprint
    }
}

impl Field for Mesh {
    fn write(&self, sink: &mut impl Sink) {
        let corners = self.triangles().iter().flat_map(|triangle| triangle.corners.map(Vec3::of));
        corners.collect::<Vec<_>>().write(sink);
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let corners: Vec<Vec3> = reader.field()?;
        let triangles = (0..corners.len() as u32 / 3).map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner));
        reader.accept(Self::new(corners.into_iter(), triangles)).map(|(mesh, ..)| mesh)
    }
}
