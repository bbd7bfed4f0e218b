//! A scene's characters.

use talux::d3::{CharacterDef, CharacterSettings, World};

crate::common::declare_character! {
    axes: 3,
    /// The velocity at which it sets out.
    walk: [f32; 3],
}
