//! Meshes. One is saved as it was built, since its triangles' order and their edges' bends reach results.

use talux_kernels::d3::collide::Triangle;

use crate::d3::geometry::{Mesh, SurfaceMaterial};
use crate::state::field::{Field, Reader, Sink, fields};
use crate::state::shared::Shared;

fields! {
    Triangle { corners, normal, sharp, material }
    SurfaceMaterial { friction, restitution }
}

impl Shared for Mesh {
    fn fingerprint(&self) -> u64 {
        self.fingerprint
    }
}

impl Field for Mesh {
    fn write(&self, sink: &mut impl Sink) {
        let Self { sources, source_count, materials, blocks: _, index: _, fingerprint: _ } = self;
        sink.list(self.triangles());
        sink.field("sources", sources);
        sink.field("source_count", source_count);
        sink.field("materials", materials);
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let mesh = Self::restore(reader.field()?, reader.field()?, reader.field()?, reader.field()?);
        reader.accept(mesh)
    }
}
