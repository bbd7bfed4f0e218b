//! Makes the hulls and the meshes of a scene. A file repeats their points or their model's name for every body, where a
//! program would build each once and let all those bodies share it.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use talux::d3::{Geometry, SurfaceMaterial};

use super::Shape;
#[cfg(feature = "models")]
use super::model::load;
use crate::error::{Error, Result, nearest, quoted};

/// The triangles of a model file.
#[derive(Default)]
pub(super) struct Model {
    pub triangles: Vec<[[f64; 3]; 3]>,
    /// For each triangle, the place of its material among the `names`, if it has one.
    pub materials: Vec<Option<usize>>,
    pub names: Vec<String>,
}

#[cfg(not(feature = "models"))]
fn load(_: &Path) -> Result<Model> {
    Err(Error::new("this program reads no model files; list the vertices and the triangles in the scene"))
}

/// All that a shape's geometry takes from the scene when its triangles come from a model. Floats are in bits.
#[derive(PartialEq, Eq, Hash)]
struct Usage {
    path: PathBuf,
    scale: [u32; 3],
    as_hull: bool,
    materials: Vec<(Option<String>, [u32; 2])>,
}

pub(super) struct Geometries<'a> {
    folder: &'a Path,
    /// How far a vertex of an untidy mesh may be off.
    tolerance: f32,
    /// By the bits of their points.
    hulls: HashMap<Vec<[u32; 3]>, Geometry>,
    models: HashMap<PathBuf, Model>,
    of_models: HashMap<Usage, Geometry>,
}

impl<'a> Geometries<'a> {
    pub fn new(folder: &'a Path, length_unit: f32) -> Self {
        let tolerance = Geometry::MESH_TOLERANCE * length_unit;
        let (hulls, models, of_models) = Default::default();
        Self { folder, tolerance, hulls, models, of_models }
    }

    pub fn hull(&mut self, points: &[[f32; 3]]) -> talux::Result<Geometry> {
        Ok(match self.hulls.entry(points.iter().map(|point| point.map(f32::to_bits)).collect()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(Geometry::hull(points.iter().copied())?).clone(),
        })
    }

    pub fn mesh(&self, shape: &Shape, vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<Geometry> {
        let (vertices, triangles) = (vertices.iter().copied(), triangles.iter().copied());
        let mesh = match shape.mend {
            true => Geometry::mended_mesh(vertices, triangles, self.tolerance),
            false => Geometry::mesh(vertices, triangles),
        };
        let mesh = mesh.map_err(|error| match error {
            talux::Error::BadTriangle { index, fault: "has no area", .. } => Error::new(error)
                .advising("to leave such triangles out, add \"mend\": true")
                .at_index(index)
                .under("triangles"),
            talux::Error::BadTriangle { index, .. } => Error::new(error).at_index(index).under("triangles"),
            talux::Error::OutOfRange { what, .. } if !what.contains("triangles") => Error::new(error).under("vertices"),
            _ => Error::new(error).under("triangles"),
        })?;
        with_listed_materials(mesh, shape)
    }

    pub fn model(&mut self, shape: &Shape, file: &Path, scale: [f32; 3], as_hull: bool) -> Result<Geometry> {
        if scale.contains(&0.0) {
            return Err(Error::new("a scale of 0 would leave the model flat").under("scale"));
        }
        let named = self.folder.join(file);
        let in_model = |error: Error| Error::new(format!("{}: {}", named.display(), error.cause())).under("file");
        // A file that has no canonical name cannot be read either, and reading it says why.
        let path = named.canonicalize().unwrap_or_else(|_| named.clone());
        let names = shape.materials.iter().map(|material| material.name.clone()).chain([None]);
        let bits = materials(shape).map(|material| [material.friction, material.restitution].map(f32::to_bits));
        let materials = if shape.materials.is_empty() { Vec::new() } else { names.zip(bits).collect() };
        let new = match self.of_models.entry(Usage { path, scale: scale.map(f32::to_bits), as_hull, materials }) {
            Entry::Occupied(known) => return Ok(known.get().clone()),
            Entry::Vacant(new) => new,
        };
        let model = match self.models.entry(new.key().path.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unread) => unread.insert(load(&named).map_err(in_model)?),
        };

        let scaled = |corner: &[f64; 3]| [0, 1, 2].map(|axis| (corner[axis] * f64::from(scale[axis])) as f32);
        let vertices = model.triangles.iter().flatten().map(scaled);
        // A mirror turns a triangle inside out.
        let order = if scale.iter().filter(|part| **part < 0.0).count() % 2 == 0 { [0, 1, 2] } else { [0, 2, 1] };
        let triangles = (0..model.triangles.len() as u32).map(|triangle| order.map(|corner| 3 * triangle + corner));
        let geometry =
            if as_hull { Geometry::hull(vertices) } else { Geometry::mended_mesh(vertices, triangles, self.tolerance) };
        let geometry = geometry.map_err(|error| in_model(Error::new(error)))?;
        Ok(new.insert(with_named_materials(geometry, shape, model)?).clone())
    }
}

pub(super) fn height_field(shape: &Shape, heights: &[Vec<f32>], spacing: [f32; 2], holes: &[u32]) -> Result<Geometry> {
    let columns = heights.first().map_or(0, Vec::len);
    if let Some(row) = heights.iter().position(|row| row.len() != columns) {
        let fault = format!("this row has {} heights, and the first has {columns}", heights[row].len());
        return Err(Error::new(fault).at_index(row).under("heights"));
    }
    let samples = [columns, heights.len()].map(|count| u32::try_from(count).unwrap_or(u32::MAX));
    let field = Geometry::height_field(samples, spacing, heights.iter().flatten().copied(), holes.iter().copied());
    let field = field.map_err(|error| {
        let words = error.to_string();
        let key = [("spacing", "spacing"), ("hole", "holes")].into_iter().find(|(word, _)| words.contains(word));
        Error::new(error).under(key.map_or("heights", |(_, key)| key))
    })?;
    with_listed_materials(field, shape)
}

/// Those that a shape lists, and then its own.
fn materials(shape: &Shape) -> impl Iterator<Item = SurfaceMaterial> {
    let given = shape.materials.iter().map(|material| (material.friction, material.restitution)).chain([(None, None)]);
    given.map(|(friction, restitution)| {
        SurfaceMaterial::new(friction.unwrap_or(shape.friction), restitution.unwrap_or(shape.restitution))
    })
}

fn with_listed_materials(mesh: Geometry, shape: &Shape) -> Result<Geometry> {
    if shape.materials.is_empty() && shape.material_indices.is_empty() {
        return Ok(mesh);
    }
    let listed = materials(shape).take(shape.materials.len());
    mesh.with_materials(listed, shape.material_indices.iter().copied()).map_err(|error| match error {
        talux::Error::OutOfRange { what, .. } if what.contains("ind") => Error::new(error).under("material_indices"),
        _ => Error::new(error).under("materials"),
    })
}

/// Gives each triangle the listed material that has the name of its own. The rest get the shape's, as the last index.
fn with_named_materials(mesh: Geometry, shape: &Shape, model: &Model) -> Result<Geometry> {
    if shape.materials.is_empty() {
        return Ok(mesh);
    }
    let known: HashSet<_> = model.names.iter().map(String::as_str).filter(|name| !name.is_empty()).collect();
    let mut places = HashMap::new();
    for (index, material) in shape.materials.iter().enumerate() {
        let fault = match material.name.as_deref() {
            None => "the key \"name\" is missing; it says which of the model's materials this is".to_owned(),
            Some(_) if known.is_empty() => "the model names no materials".to_owned(),
            Some(name) if !known.contains(name) => {
                let like = nearest(name, model.names.iter().map(String::as_str));
                let advice = like.map(|like| format!("; did you mean {}?", quoted(like))).unwrap_or_default();
                format!("the model has no material {}{advice}", quoted(name))
            }
            Some(name) if places.insert(name, index).is_some() => format!("{} is listed twice", quoted(name)),
            Some(_) => continue,
        };
        return Err(Error::new(fault).at_index(index).under("materials"));
    }
    let places: Vec<_> = model.names.iter().map(|name| places.get(name.as_str()).copied()).collect();
    let index = |own: &Option<usize>| own.and_then(|own| places[own]).unwrap_or(shape.materials.len()) as u16;
    let indices = model.materials.iter().map(index);
    mesh.with_materials(materials(shape), indices).map_err(|error| Error::new(error).under("materials"))
}
