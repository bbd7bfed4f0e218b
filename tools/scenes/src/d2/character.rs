//! A scene's characters.

use talux::{CharacterDef, CharacterSettings, World};

crate::common::declare_character! {
    axes: 2,
    /// The speed at which it sets out, to the right.
    walk: f32,
}
