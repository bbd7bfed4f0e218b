//! Reading the triangles of a model file. Nothing else in the file matters, so textures and the like need not exist.

mod gltf;
mod obj;

use std::fs;
use std::path::Path;

use talux::limits::MAX_MESH_TRIANGLES;

use super::geometries::Model;
use crate::error::{Error, Result};
use crate::file::MAX_MODEL_BYTES;

/// Reads a file of the kind that its name ends in.
pub(super) fn load(path: &Path) -> Result<Model> {
    let (extension, mut files) = (path.extension().unwrap_or_default().to_ascii_lowercase(), Files::default());
    let model = match extension.to_str() {
        Some("obj") => obj::read(&files.read(path)?),
        Some("gltf" | "glb") => gltf::read(&files.read(path)?, |name| files.read(&path.with_file_name("").join(name))),
        _ => Err(Error::new("a model's name must end in .obj, .gltf or .glb")),
    }?;
    if model.triangles.is_empty() { Err(Error::new("it has no faces")) } else { Ok(model) }
}

/// Reads the files of one model, which share a limit.
#[derive(Default)]
struct Files {
    bytes: u64,
}

impl Files {
    fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        let unreadable = |error| Error::new(format!("cannot be read: {error}"));
        let metadata = fs::metadata(path).map_err(unreadable)?;
        self.bytes = self.bytes.saturating_add(metadata.len());
        // A pipe or a device has no size to check, and may never end.
        if !metadata.is_file() {
            return Err(Error::new("cannot be read: it is not an ordinary file"));
        } else if self.bytes > MAX_MODEL_BYTES as u64 {
            return Err(Error::new(format!("larger than the limit of {} MiB for a model", MAX_MODEL_BYTES >> 20)));
        }
        fs::read(path).map_err(unreadable)
    }
}

/// Refuses a model as soon as it is known to be too much for a mesh, before memory is spent on it.
fn check_triangles(count: usize) -> Result<()> {
    if count > MAX_MESH_TRIANGLES {
        return Err(Error::new(format!("it has more than the limit of {MAX_MESH_TRIANGLES} triangles")));
    }
    Ok(())
}

fn cross([a, b, c]: [f64; 3], [x, y, z]: [f64; 3]) -> [f64; 3] {
    [b * z - c * y, c * x - a * z, a * y - b * x]
}

fn dot([a, b, c]: [f64; 3], [x, y, z]: [f64; 3]) -> f64 {
    a * x + b * y + c * z
}
