//! The materials of a mesh's triangles.

use std::sync::Arc;

use crate::base::error::{Error, Result, check};
use crate::base::limits::MAX_MESH_MATERIALS;
use crate::d3::geometry::{Form, Geometry};
use crate::def::check_substance;

/// What some triangles of a mesh, or some cells of a height field, are made of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfaceMaterial {
    /// Takes the place of the shape's [friction](crate::d3::Material::friction).
    pub friction: f32,
    /// Takes the place of the shape's [restitution](crate::d3::Material::restitution).
    pub restitution: f32,
}

impl SurfaceMaterial {
    /// A material of this friction and restitution.
    pub const fn new(friction: f32, restitution: f32) -> Self {
        Self { friction, restitution }
    }

    pub(super) fn check(&self) -> Result<()> {
        check_substance(0.0, self.friction, self.restitution)
    }
}

impl Geometry {
    /// The same mesh, made of `materials` in place of its shape's own.
    ///
    /// `indices` has an index into them for each triangle that the mesh was made from, or for each cell of a height field.
    /// Contacts and queries report it. If the mesh is shared, this copies it.
    ///
    /// # Errors
    /// If this is not a mesh, if an index is missing, left over or names no material, or if there are no materials or more
    /// than [`MAX_MESH_MATERIALS`].
    pub fn with_materials(
        self,
        materials: impl IntoIterator<Item = SurfaceMaterial>,
        indices: impl IntoIterator<Item = u16>,
    ) -> Result<Self> {
        let Form::Mesh(mesh) = self.form else {
            return Err(Error::Invalid("only a mesh or a height field can have several materials"));
        };
        let materials: Vec<_> = materials.into_iter().take(MAX_MESH_MATERIALS + 1).collect();
        check("the number of materials of a mesh", materials.len() as u32, 1, MAX_MESH_MATERIALS as u32)?;
        materials.iter().try_for_each(SurfaceMaterial::check)?;
        let checked = |index| check("a material index", index, 0, (materials.len() - 1) as u16);
        let indices = indices.into_iter().take(mesh.source_count as usize + 1).map(checked);
        let indices = indices.collect::<Result<Vec<_>>>()?;
        check("the number of material indices", indices.len() as u32, mesh.source_count, mesh.source_count)?;

        let mut mesh = Arc::unwrap_or_clone(mesh);
        for (triangle, &source) in mesh.blocks.as_flattened_mut().iter_mut().zip(&mesh.sources) {
            triangle.material = indices[source as usize];
        }
        mesh.materials = materials;
        Ok(Self { form: Form::Mesh(Arc::new(mesh.fingerprinted())), ..self })
    }

    /// Those that a mesh was [given](Self::with_materials). Any other geometry has none.
    #[inline]
    pub fn materials(&self) -> &[SurfaceMaterial] {
        match &self.form {
            Form::Mesh(mesh) => &mesh.materials,
            _ => &[],
        }
    }
}
