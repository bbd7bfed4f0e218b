//! Recognising a key or a type that belongs to scenes of the other dimensions.

use super::names::Names;
use crate::error::quoted;

/// Words that mean something in one place of a file, but only if that file has the other dimensions.
struct Foreign {
    /// A name that is known in that place and in no other.
    place: &'static str,
    words: Names,
    /// What the file's own dimensions have instead.
    instead: Option<&'static str>,
}

const fn only(place: &'static str, words: Names) -> Foreign {
    Foreign { place, words, instead: None }
}

const fn like(place: &'static str, words: Names, instead: &'static str) -> Foreign {
    Foreign { place, words, instead: Some(instead) }
}

const OF_2D: &[Foreign] = &[
    only("dimensions", &["water", "particles", "particle_settings"]),
    like("rotation", &["angle"], "\"rotation\", a quaternion [x, y, z, w]"),
    only("rotation", &["dominance"]),
    like("sphere", &["circle"], "\"sphere\""),
    like("sphere", &["polygon"], "\"hull\""),
    like("sphere", &["segment", "chain"], "\"mesh\""),
    only("triangles", &["closed", "conveyor_speed", "rolling_resistance", "one_way"]),
    only("ball", &["pulley", "gear", "ratchet"]),
];

const OF_3D: &[Foreign] = &[
    like("angle", &["rotation"], "\"angle\""),
    like("fixed_rotation", &["rotation_locks"], "\"fixed_rotation\""),
    only("lock_y", &["lock_z"]),
    like("circle", &["sphere"], "\"circle\""),
    like("circle", &["hull"], "\"polygon\""),
    like("circle", &["mesh", "height_field"], "\"chain\""),
    only("closed", &["file", "heights", "materials"]),
    like("closed", &["vertices", "triangles"], "\"points\""),
    like("pulley", &["ball"], "\"revolute\""),
    only("pulley", &["six_axis"]),
];

/// Why `word`, a key or a type as `what` says, is not among the `known` ones, if the dimensions are the reason.
pub(super) fn explain(what: &str, word: &str, known: Names) -> Option<String> {
    let applies = |foreign: &&Foreign| {
        known.contains(&foreign.place) && foreign.words.iter().any(|other| other.eq_ignore_ascii_case(word))
    };
    let (foreign, scenes, own) = match OF_2D.iter().find(applies) {
        Some(foreign) => (foreign, "2D scenes", "3D"),
        None => (OF_3D.iter().find(applies)?, "scenes that say \"dimensions\": 3", "2D"),
    };
    let instead = foreign.instead.map(|instead| format!("; in {own}, use {instead}")).unwrap_or_default();
    Some(format!("the {what} {} is only for {scenes}{instead}", quoted(word)))
}
