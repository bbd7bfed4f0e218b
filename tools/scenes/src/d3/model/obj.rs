//! Wavefront OBJ files.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::io::Cursor;

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use tobj::{LoadError, LoadOptions, Material};

use super::{Model, check_triangles, cross, dot};
use crate::error::{Error, Result};
use crate::file::decode;

/// The most corners of a face. The time that cutting it into triangles takes can grow with their square.
const MOST_CORNERS: usize = 10_000;

pub(super) fn read(bytes: &[u8]) -> Result<Model> {
    // A backslash at the end of a line continues it, but not one that ends a folder's name in a comment.
    let text = decode(bytes).0.replace(" \\\r\n", " ").replace(" \\\n", " ");
    let (statements, names) = statements(&text)?;
    let names: Vec<_> = names.into_iter().map(str::to_owned).collect();
    // The reader knows only the materials of a library, so it is given one that has just the names.
    let materials = names.iter().map(|name| Material { name: name.clone(), ..Material::default() }).collect();
    let library = Cell::new((materials, names.iter().cloned().zip(0..).collect()));
    let options = LoadOptions { ignore_points: true, ignore_lines: true, ..LoadOptions::default() };
    let mut reader = Cursor::new(&statements);
    let (parts, _) = tobj::load_obj_buf(&mut reader, &options, |_| Ok(library.take())).map_err(|error| {
        let line = statements[..reader.position() as usize].lines().count() - 1;
        Error::new(match error {
            LoadError::PositionParseError => format!("line {line}: a vertex must be three numbers, such as v 1 0.5 -2"),
            LoadError::FaceParseError => format!("line {line}: a face must list vertices by number, such as f 1 2 3"),
            LoadError::FaceVertexOutOfBounds => "a face names a vertex that is not there; they count from 1".to_owned(),
            _ => format!("line {line}: {error}"),
        })
    })?;

    let (mut model, mut cutter) = (Model { names, ..Model::default() }, Cutter::default());
    for tobj::Model { mesh, .. } in parts {
        let (positions, mut indices) = (mesh.positions.as_chunks().0, &mesh.indices[..]);
        // No arities are listed if all the faces are triangles.
        let mut arities = mesh.face_arities.iter().map(|&arity| arity as usize);
        while let Some(face) = indices.split_off(..arities.next().unwrap_or(3)) {
            cutter.cut(face.iter().map(|&index| positions[index as usize]), &mut model.triangles)?;
        }
        model.materials.resize(model.triangles.len(), mesh.material_id);
    }
    Ok(model)
}

/// What the text says of vertices, faces and materials, line for line after one that names a library, and the materials' names.
///
/// Comments, colours, normals and texture coordinates are left out, since exporters differ most in those.
fn statements(text: &str) -> Result<(String, BTreeSet<&str>)> {
    let (mut kept, mut names, mut triangles) = (String::from("mtllib names\n"), BTreeSet::new(), 0);
    for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
        let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
        let push = |word| kept.extend([word, " "]);
        match words.clone().next() {
            Some("v") => words.take(4).for_each(push),
            Some("f") => {
                let corners = words.clone().count() - 1;
                if corners > MOST_CORNERS {
                    return Err(Error::new(format!("line {number}: a face has more than {MOST_CORNERS} corners")));
                }
                triangles += corners.max(3) - 2;
                check_triangles(triangles)?;
                words.for_each(push);
            }
            Some(keyword @ "usemtl") if words.nth(1).is_some() => {
                let name = line.trim()[keyword.len()..].trim();
                names.insert(name);
                kept.extend([keyword, " ", name]);
            }
            _ => {}
        }
        kept.push('\n');
    }
    Ok((kept, names))
}

/// Cuts faces into triangles. A fan would cover the notches of one that is not convex.
#[derive(Default)]
struct Cutter {
    earcut: Earcut<f64>,
    corners: Vec<[f64; 3]>,
    flat: Vec<[f64; 2]>,
    cut: Vec<u32>,
}

impl Cutter {
    fn cut(&mut self, face: impl Iterator<Item = [f32; 3]>, triangles: &mut Vec<[[f64; 3]; 3]>) -> Result<()> {
        let Self { earcut, corners, flat, cut } = self;
        corners.clear();
        corners.extend(face.map(|corner| corner.map(f64::from)));
        if let Some(number) = corners.as_flattened().iter().find(|number| !number.is_finite()) {
            return Err(Error::new(format!("a vertex has the coordinate {number}")));
        } else if let [a, b, c] = corners[..] {
            triangles.push([a, b, c]);
        } else if let [a, b, c, d] = corners[..]
            && face_alike([a, b, c], [a, c, d])
        {
            // A quad need not be flat, and this is the diagonal along which it is drawn.
            triangles.extend([[a, b, c], [a, c, d]]);
        } else if corners.len() > 3 && project3d_to_2d(corners, corners.len(), flat) {
            earcut.earcut(flat.iter().copied(), &[], cut);
            triangles.extend(cut.as_chunks().0.iter().map(|three: &[u32; 3]| three.map(|at| corners[at as usize])));
        }
        Ok(())
    }
}

/// Whether the normals of two triangles make an acute angle.
fn face_alike(one: [[f64; 3]; 3], other: [[f64; 3]; 3]) -> bool {
    let difference = |to: [f64; 3], from: [f64; 3]| [0, 1, 2].map(|axis| to[axis] - from[axis]);
    let [one, other] = [one, other].map(|[a, b, c]| cross(difference(b, a), difference(c, a)));
    dot(one, other) > 0.0
}
