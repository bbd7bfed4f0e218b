//! The engine's folders import one way.

use std::fs;
use std::path::Path;

/// Each may import only those before it.
const LAYERS: &[&str] = &[
    "base",
    "def",
    "broad",
    "graph",
    "schedule",
    "state",
    "edit",
    "step",
    "counters",
    "host",
    "saving",
    "world",
    "batch",
    "d2::math",
    "d2::geometry",
    "d2::def",
    "d2::store",
    "d2::joint",
    "d2::edit",
    "d2::fluid",
    "d2::character",
    "d2::state",
    "d2::step",
    "d2::world",
    "d3::math",
    "d3::geometry",
    "d3::def",
    "d3::store",
    "d3::collide",
    "d3::query",
    "d3::edit",
    "d3::character",
    "d3::state",
    "d3::step",
    "d3::world",
];

/// The code of a file, or of all the files in a folder, without its comments.
fn code_in(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code_in(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn no_folder_imports_a_later_one() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer.replace("::", "/"));
        let code = code_in(&if folder.is_dir() { folder } else { folder.with_extension("rs") });
        for later in &LAYERS[index + 1..] {
            assert!(!code.contains(&format!("crate::{later}::")), "{layer} imports {later}");
        }
    }
}
