//! glTF 2.0 files, as text or as GLB. The model is the file's default scene, at rest.

use std::borrow::Cow;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use gltf::accessor::util::ItemIter;
use gltf::accessor::{DataType, Dimensions, Item, Iter};
use gltf::json::Root;
use gltf::json::validation::Checked;
use gltf::mesh::Mode;
use gltf::{Accessor, Document, Glb, Primitive, Semantic, buffer};
use percent_encoding::percent_decode_str;

use super::{Model, check_triangles, cross, dot};
use crate::error::{Error, Result, quoted};
use crate::file::{MAX_MODEL_BYTES, decode};

/// The extensions that store positions in another form.
const PACKINGS: [&str; 4] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_mesh_quantization"];

/// The columns of an affine map. The last is its translation.
type Transform = [[f64; 3]; 4];

/// Bytes that are a part of the file, or had to be read or decoded.
type Bytes<'a> = Cow<'a, [u8]>;

/// `beside` reads a file that is named relative to this one.
pub(super) fn read(bytes: &[u8], mut beside: impl FnMut(&Path) -> Result<Vec<u8>>) -> Result<Model> {
    let (json, mut chunk) = split(bytes)?;
    let (text, _) = decode(&json);
    let document =
        geometry_of(Root::from_str(&text).or_else(|error| with_empty_scenes(&text).ok_or(malformed(error)))?)?;
    let contents = |buffer: buffer::Buffer<'_>| match buffer.source() {
        buffer::Source::Bin => chunk.take().ok_or_else(|| malformed("a buffer has no contents")),
        buffer::Source::Uri(uri) => fetch(uri, &mut beside)
            .map(Cow::Owned)
            .map_err(|error| Error::new(format!("its buffer {}: {}", quoted(uri), error.cause()))),
    };
    let buffers = document.buffers().map(contents).collect::<Result<Vec<_>>>()?;

    let names = document.materials().map(|material| material.name().unwrap_or_default().to_owned()).collect();
    let (mut model, mut is_placed) = (Model { names, ..Model::default() }, vec![false; document.nodes().len()]);
    let identity = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]];
    let roots = document.default_scene().or_else(|| document.scenes().next()).into_iter().flat_map(|it| it.nodes());
    let (mut waiting, mut placed, mut count): (Vec<_>, _, usize) =
        (roots.map(|it| (it, identity)).collect(), vec![], 0);
    while let Some((node, parent)) = waiting.pop() {
        if std::mem::replace(&mut is_placed[node.index()], true) {
            return Err(malformed(format!("node {} has two parents, or is its own ancestor", node.index())));
        }
        let transform = compose(&parent, node.transform().matrix());
        waiting.extend(node.children().map(|child| (child, transform)));
        for primitive in node.mesh().into_iter().flat_map(|mesh| mesh.primitives()) {
            count = count.saturating_add(triangle_count(&primitive).max(1));
            check_triangles(count)?;
            placed.push((primitive, transform));
        }
    }
    placed.iter().try_for_each(|(primitive, transform)| add(&mut model, primitive, transform, &buffers))?;
    Ok(model)
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("not sound glTF 2.0: {cause}"))
}

/// Reads a file in which a scene has no `nodes`, which glTF allows and the reader does not.
fn with_empty_scenes(text: &str) -> Option<Root> {
    let mut root: serde_json::Value = text.parse().ok()?;
    for scene in root.get_mut("scenes")?.as_array_mut()? {
        scene.as_object_mut()?.entry("nodes").or_insert(serde_json::json!([]));
    }
    serde_json::from_value(root).ok()
}

/// The JSON, and the binary chunk if it is a GLB file that has one.
fn split(bytes: &[u8]) -> Result<(Bytes<'_>, Option<Bytes<'_>>)> {
    match *bytes {
        [b'g', b'l', b'T', b'F', _, _, _, _, 0..12, 0, 0, 0, ..] => {
            Err(malformed("its length is less than its header"))
        }
        [b'g', b'l', b'T', b'F', ..] => Glb::from_slice(bytes).map(|glb| (glb.json, glb.bin)).map_err(malformed),
        _ => Ok((bytes.into(), None)),
    }
}

/// Checks the parts of a file that say where its triangles are. Faults and extensions in the others do not count.
fn geometry_of(mut root: Root) -> Result<Document> {
    if let Some(packing) = root.extensions_required.drain(..).find(|name| PACKINGS.contains(&&name[..])) {
        return Err(Error::new(format!("it needs the extension {packing}; export it without compression")));
    }
    (root.animations, root.cameras, root.images, root.samplers, root.skins, root.textures) = Default::default();
    root.nodes.iter_mut().for_each(|node| (node.camera, node.skin) = (None, None));
    root.materials.iter_mut().for_each(|it| *it = gltf::json::Material { name: it.name.take(), ..Default::default() });
    for primitive in root.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        primitive.attributes.retain(|semantic, _| *semantic == Checked::Valid(Semantic::Positions));
        primitive.targets = None;
        if primitive.attributes.values().any(|accessor| accessor.value() >= root.accessors.len()) {
            return Err(malformed("a mesh's positions name an accessor that is not there"));
        }
    }
    Document::from_json(root).map_err(|error| match error {
        gltf::Error::Validation(faults) => malformed(format!("{}: {}", faults[0].0, faults[0].1)),
        _ => malformed(error),
    })
}

/// The contents of a buffer that is embedded as text, or is a file.
fn fetch(uri: &str, beside: impl FnOnce(&Path) -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    match uri.split_once(':') {
        None => beside(Path::new(&*percent_decode_str(uri).decode_utf8_lossy())),
        Some(("data", rest)) => {
            BASE64_STANDARD.decode(rest.split_once(";base64,").map_or(rest, |parts| parts.1)).map_err(Error::new)
        }
        Some(_) => Err(Error::new("only an embedded buffer, or a file named relative to the model, is read")),
    }
}

fn compose(parent: &Transform, own: [[f32; 4]; 4]) -> Transform {
    own.map(|column| apply(parent, column))
}

fn apply(transform: &Transform, vector: [f32; 4]) -> [f64; 3] {
    [0, 1, 2].map(|axis| transform.iter().zip(vector).map(|(column, part)| column[axis] * f64::from(part)).sum())
}

fn triangle_count(primitive: &Primitive<'_>) -> usize {
    let corners = primitive.indices().or_else(|| primitive.get(&Semantic::Positions)).map_or(0, |it| it.count());
    match primitive.mode() {
        Mode::Triangles => corners / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => 0,
    }
}

fn add(model: &mut Model, primitive: &Primitive<'_>, transform: &Transform, buffers: &[Bytes<'_>]) -> Result<()> {
    let (count @ 1.., Some(positions)) = (triangle_count(primitive), primitive.get(&Semantic::Positions)) else {
        return Ok(());
    };
    let positions = items::<[f32; 3]>(positions, (DataType::F32, Dimensions::Vec3), buffers)?;
    let indices: Vec<u32> = match primitive.indices().map(|it| (it.data_type(), it)) {
        None => (0..positions.len() as u32).collect(),
        Some((kind @ DataType::U8, it)) => {
            items::<u8>(it, (kind, Dimensions::Scalar), buffers)?.map(u32::from).collect()
        }
        Some((kind @ DataType::U16, it)) => {
            items::<u16>(it, (kind, Dimensions::Scalar), buffers)?.map(u32::from).collect()
        }
        Some((_, it)) => items(it, (DataType::U32, Dimensions::Scalar), buffers)?.collect(),
    };
    // A mirror turns a triangle inside out.
    let is_mirrored = dot(cross(transform[0], transform[1]), transform[2]) < 0.0;
    for triangle in 0..count {
        let corners = match primitive.mode() {
            Mode::TriangleStrip => [triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2],
            Mode::TriangleFan => [0, triangle + 1, triangle + 2],
            _ => [0, 1, 2].map(|corner| 3 * triangle + corner),
        };
        let place = |corner: usize| {
            let [x, y, z] = positions.clone().nth(indices[corner] as usize)?;
            Some(apply(transform, [x, y, z, 1.0]))
        };
        let [Some(a), Some(b), Some(c)] = corners.map(place) else {
            return Err(malformed("a triangle names a vertex that is not there"));
        };
        model.triangles.push(if is_mirrored { [a, c, b] } else { [a, b, c] });
    }
    model.materials.resize(model.triangles.len(), primitive.material().index());
    Ok(())
}

/// The items of an accessor that has this `form`. The reader takes its sizes on trust, so they are checked first.
fn items<'a, T: Item>(
    accessor: Accessor<'_>,
    form: (DataType, Dimensions),
    buffers: &'a [Bytes<'_>],
) -> Result<ItemIter<'a, T>> {
    let fault = |what| Error::new(format!("accessor {} {what}", accessor.index()));
    let (Some(view), None) = (accessor.view(), accessor.sparse()) else {
        return Err(fault("is sparse; export positions and indices in full"));
    };
    if (accessor.data_type(), accessor.dimensions()) != form || view.stride().is_some_and(|it| it < size_of::<T>()) {
        return Err(fault("does not hold positions of three floats, or indices"));
    }
    let sizes = [accessor.count(), accessor.offset(), view.offset(), view.length()];
    let is_sane = accessor.count() > 0 && sizes.into_iter().all(|size| size <= MAX_MODEL_BYTES);
    match is_sane.then(|| Iter::new(accessor.clone(), |buffer| Some(&buffers[buffer.index()]))) {
        Some(Some(Iter::Standard(items))) => Ok(items),
        _ => Err(fault("reaches past the end of its buffer, which may have been cut short")),
    }
}
