//! Height fields, materials, and the model files that shapes name.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};
use talux::d3::{Geometry, GeometryKind, SurfaceMaterial, Vec3, World};
use talux_scenes::d3::Scene;

/// An L of three squares that faces up, as one face, and a square of another material that fills its notch 1 m higher.
const OBJ: &str = "mtllib absent.mtl
v 2 0 1\nv 2 0 0\nv 0 0 0\nv 0 0 2\nv 1 0 2\nv 1 0 1
f 1 2 3 4 5 6
o Step
v 1 1 1\nv 1 1 2\nv 2 1 2\nv 2 1 1
usemtl Black ice
f -4 -3 -2 -1
";

/// The geometry of each of these shapes, in a scene that has these files beside it.
fn built(shapes: &str, files: &[(&str, &[u8])]) -> Result<Vec<Geometry>, String> {
    let folder = tempfile::tempdir().unwrap();
    let scene = format!(r#"{{"dimensions": 3, "bodies": [{{"type": "kinematic", "shapes": [{shapes}]}}]}}"#);
    fs::create_dir(folder.path().join("art")).unwrap();
    for (name, contents) in [("scene.json", scene.as_bytes())].iter().chain(files) {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    let scene = Scene::load(folder.path().join("scene.json")).map_err(|error| error.to_string())?;
    assert_eq!(scene.to_json().parse::<Scene>().unwrap().bodies, scene.bodies);
    let (world, _) = scene.build(World::builder()).map_err(|error| error.to_string())?;
    Ok(world.shapes().map(|shape| shape.geometry().clone()).collect())
}

/// The sum of a mesh's areas along their normals, the sum of their sizes, and its least and greatest corner.
fn measure(mesh: &Geometry) -> ([f32; 3], f32, [[f32; 3]; 2]) {
    let areas = || mesh.triangles().map(|[a, b, c]| (b - a).cross(c - a) * 0.5);
    let round = |vector: Vec3| <[f32; 3]>::from(vector).map(|part| (part * 1e3).round() / 1e3);
    let corners = [mesh.center() - mesh.half_extents(), mesh.center() + mesh.half_extents()];
    (round(areas().fold(Vec3::ZERO, |sum, it| sum + it)), areas().map(Vec3::length).sum(), corners.map(round))
}

#[test]
fn the_keys_of_height_fields_and_listed_meshes_reach_the_engine() {
    let shapes = r#"{"heights": [[0, 1, 2], [3, 4, 5]], "spacing": [2, 3], "holes": [1], "friction": 0.25,
                     "materials": [{"restitution": 0.5}, {"friction": 1}], "material_indices": [1, 0]},
                    {"vertices": [[0, 0, 0], [0, 0, 1], [1, 0, 0]], "triangles": [[0, 0, 1], [0, 1, 2]], "mend": true}"#;
    let field = Geometry::height_field([3, 2], [2.0, 3.0], [0.0, 1.0, 2.0, 3.0, 4.0, 5.0], [1]).unwrap();
    let materials = [SurfaceMaterial::new(0.25, 0.5), SurfaceMaterial::new(1.0, 0.0)];
    let made = built(shapes, &[]).unwrap();
    assert_eq!((&made[0], made[1].triangles().count()), (&field.with_materials(materials, [1, 0]).unwrap(), 1));
    for (right, wrong, words) in [
        ("[3, 4, 5]", "[3, 4]", "heights[1]: this row has 2"),
        ("[2, 3]", "[2, 0]", "shapes[0].spacing"),
        ("[1],", "[2],", "shapes[0].holes"),
        ("[1, 0]}", "[1]}", "shapes[0].material_indices"),
        ("\"friction\": 1}", "\"friction\": -1}", "shapes[0].materials: the friction"),
        (", \"mend\": true", "", "triangles[0]: triangle 0 has no area; to leave such triangles out"),
    ] {
        let message = built(&shapes.replace(right, wrong), &[]).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn an_obj_file_is_scaled_and_keeps_its_notches_and_its_outside() {
    let shapes = r#"{"file": "art/l.obj"}, {"file": "art/../art/l.obj", "scale": [-2, 1, 3]},
                    {"type": "hull", "file": "art/l.obj", "scale": 2}"#;
    let made = built(shapes, &[("art/l.obj", OBJ.as_bytes())]).unwrap();
    assert_eq!(measure(&made[0]), ([0.0, 4.0, 0.0], 4.0, [[0.0; 3], [2.0, 1.0, 2.0]]));
    assert_eq!(measure(&made[1]), ([0.0, 24.0, 0.0], 24.0, [[-4.0, 0.0, 0.0], [0.0, 1.0, 6.0]]));
    assert_eq!(made[2].kind(), GeometryKind::Hull);

    let upside_down = OBJ.replace("f 1 2 3 4 5 6", "f 6 5 4 3 2 1");
    assert_eq!(measure(&built(r#"{"file": "l.obj"}"#, &[("l.obj", upside_down.as_bytes())]).unwrap()[0]).0[1], -2.0);
}

#[test]
fn an_obj_file_is_the_same_however_it_was_saved() {
    let shape = r#"{"file": "L.OBJ", "friction": 1, "materials": [{"name": "Black ice", "friction": 0}]}"#;
    let read = |bytes: &[u8]| built(shape, &[("L.OBJ", bytes)]).unwrap().remove(0);
    let (clean, rich) = (read(OBJ.as_bytes()), "vt 0.5\nvn 0 1 0\nl 1 2\nf 1/1/1 2//1 3/1 4 5 6 # an L\n");
    let materials = [SurfaceMaterial::new(0.0, 0.0), SurfaceMaterial::new(1.0, 0.0)];
    assert_eq!(clean, clean.clone().with_materials(materials, [1, 1, 1, 1, 0, 0]).unwrap());
    let bare = OBJ.replace("mtllib absent.mtl\n", "");
    for text in [
        format!("\u{feff}{bare}"),
        OBJ.replace('\n', " \r\n"),
        OBJ.replace('\n', "\r"),
        OBJ.replace("f 1 2 3 4 5", "# C:\\art\\\nf 1 2 \\\n3 4 \\\r\n5"),
        OBJ.replace("v ", "  v\t").replace("usemtl ", "usemtl\t"),
        OBJ.replace("v 0 0 0", "v 0.0 -0e0 +0 1 0 0 1").replace("f 1 2 3 4 5 6\n", rich),
    ] {
        assert_eq!(read(text.as_bytes()), clean, "{text}");
    }
    assert_eq!(read(&OBJ.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), clean);
    assert_eq!(read(&[b"# caf\xe9\n", OBJ.as_bytes()].concat()), clean);
}

/// The corners of a unit square that faces up, in the order of a strip, and then the indices of its triangles.
fn buffer() -> Vec<u8> {
    let corners = [[0.0_f32, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [1.0, 0.0, 1.0]];
    let indices = [0_u16, 1, 2, 2, 1, 3].into_iter().flat_map(u16::to_le_bytes);
    corners.into_iter().flatten().flat_map(f32::to_le_bytes).chain(indices).collect()
}

/// That square as a strip that is mirrored and doubled, and as triangles that are stood up to face z, both 5 m up.
fn document(uri: Option<String>) -> Value {
    json!({
        "asset": {"version": "2.0"}, "extensionsRequired": ["EXT_texture_webp"], "textures": [{}],
        "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [0, 5, 0], "children": [1, 2]}, {"mesh": 0, "scale": [-2, 1, 1]},
                  {"mesh": 1, "rotation": [0.5_f32.sqrt(), 0, 0, 0.5_f32.sqrt()]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}, {"attributes": {"POSITION": 0}, "mode": 1}]},
                   {"primitives": [{"attributes": {"POSITION": 0, "_ID": 1}, "indices": 1, "material": 0}]}],
        "materials": [{"name": "Brick", "normalTexture": {"index": 0}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4, "min": [0, 0, 0], "max": [1, 0, 1]},
                      {"bufferView": 0, "byteOffset": 48, "componentType": 5123, "type": "SCALAR", "count": 6}],
        "bufferViews": [{"buffer": 0, "byteLength": 60}],
        "buffers": [{"byteLength": 60, "uri": uri}]
    })
}

fn glb(document: &Value) -> Vec<u8> {
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let [whole, json, binary] = [28 + text.len() + 60, text.len(), 60].map(|length| (length as u32).to_le_bytes());
    [&b"glTF\x02\0\0\0"[..], &whole, &json, b"JSON", &text, &binary, b"BIN\0", &buffer()].concat()
}

#[test]
fn a_gltf_file_of_any_form_is_placed_by_its_nodes() {
    let embedded = document(Some(format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(buffer()))));
    for (name, bytes) in [
        ("art/m.glb", glb(&document(None))),
        ("art/m.gltf", embedded.to_string().replace(r#"{"nodes":[0]}"#, r#"{"nodes":[0]},{}"#).into_bytes()),
        ("art/m.gltf", format!("\u{feff}{embedded:#}").replace('\n', "\r\n").into_bytes()),
        ("art/m.gltf", document(Some("my%20data.bin".into())).to_string().into_bytes()),
    ] {
        let shape = format!(r#"{{"file": "{name}", "materials": [{{"name": "Brick", "restitution": 1}}]}}"#);
        let mesh = built(&shape, &[(name, &bytes), ("art/my data.bin", &buffer())]).unwrap().remove(0);
        let (area, _, corners) = measure(&mesh);
        assert_eq!((area, corners), ([0.0, 2.0, 1.0], [[-2.0, 4.0, 0.0], [1.0, 5.0, 1.0]]));
        assert_eq!(mesh.materials(), [SurfaceMaterial::new(0.6, 1.0), SurfaceMaterial::new(0.6, 0.0)]);
    }
}

#[test]
fn a_model_that_cannot_be_used_is_refused_with_its_cause() {
    let refused = |name: &str, bytes: &[u8], words: &str| {
        let message = built(&format!(r#"{{"file": "{name}"}}"#), &[(name, bytes)]).unwrap_err();
        assert!([name, "shapes[0].file", words].iter().all(|part| message.contains(part)), "{message}");
    };
    refused("m.fbx", b"", "must end in .obj");
    for (right, wrong, words) in [
        ("v 2 0 0", "v 2,5 0 0", "line 3: a vertex must be three numbers"),
        ("v 2 0 0", "v 2 nan 0", "NaN"),
        ("v 2 0 0", "v 2e9 0 0", "must be from"),
        ("f 1 2 3", "f 1 b 3", "line 8: a face"),
        ("f 1 2 3", "f 0 2 3", "count from 1"),
        ("\nf", "\nl", "no faces"),
    ] {
        refused("m.obj", OBJ.replace(right, wrong).as_bytes(), words);
    }
    for (place, wrong, words) in [
        ("/extensionsRequired/0", json!("KHR_draco_mesh_compression"), "without compression"),
        ("/buffers/0/uri", json!("absent.bin"), "\"absent.bin\": cannot be read"),
        ("/nodes/0/children/0", json!(0), "its own ancestor"),
        ("/nodes/1/mesh", json!(9), "nodes[1].mesh"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "not there"),
        ("/accessors/0/type", json!("VEC2"), "three floats"),
        ("/accessors/0/count", json!(3), "names a vertex"),
        ("/accessors/1/count", json!(9), "past the end"),
        ("/accessors/1/count", json!(1_u64 << 40), "limit of 4194304 triangles"),
        ("/accessors/1/byteOffset", json!(u64::MAX), "past the end"),
    ] {
        let mut document = document(None);
        *document.pointer_mut(place).unwrap() = wrong;
        refused("m.glb", &glb(&document), words);
    }
    let whole = glb(&document(None));
    (0..whole.len()).step_by(97).for_each(|end| refused("m.glb", &whole[..end], "not sound glTF"));

    let named = r#"{"file": "l.obj", "materials": [{"name": "black ise"}]}"#;
    for (shape, words) in [(r#"{"file": "absent.obj"}"#, "absent.obj: cannot be read"), (named, "\"Black ice\"?")] {
        let message = built(shape, &[("l.obj", OBJ.as_bytes())]).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}
