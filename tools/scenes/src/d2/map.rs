//! The sandbox's file: a scene for each layer.

use serde::Deserialize;
use serde::de::IgnoredAny;
use talux::{BodyId, World, WorldBuilder};

use crate::Scene;
use crate::error::{Error, Result};
use crate::file::{Key, Version, dimensions, read, require_dimensions};

/// Independent scenes that are shown one behind another.
///
/// ```
/// use talux_scenes::Map;
///
/// let map = Map::from_bytes(br#"{"version": 1, "layers": [{"bodies": []}, {"gravity": [0, -2], "bodies": []}]}"#)?;
/// assert_eq!(map.layers[1].gravity, [0.0, -2.0]);
/// # Ok::<(), talux_scenes::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// From the front to the back.
    pub layers: Vec<Scene>,
}

impl Map {
    /// The most layers that a map may have.
    pub const MAX_LAYERS: usize = 16;

    /// Reads the contents of a map file, by the rules of [`Scene::from_bytes`]. A scene file is a map of one layer.
    ///
    /// # Errors
    /// If they are neither, or there are no layers or more than [`MAX_LAYERS`](Self::MAX_LAYERS).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        require_dimensions(dimensions(bytes)?, 2)?;
        let layers = match read(bytes)? {
            Outline { bodies: Key::Given(_), layers: Key::Absent } => vec![read(bytes)?],
            _ => read::<MapKeys>(bytes)?.layers,
        };
        let (count, max) = (layers.len(), Self::MAX_LAYERS);
        if !(1..=max).contains(&count) {
            return Err(Error::new(format!("there are {count}, but a map has from 1 to {max}")).under("layers"));
        }
        Ok(Self { layers })
    }

    /// [Builds](Scene::build) each layer.
    ///
    /// # Errors
    /// If the engine refuses a value. The error has the path of that value.
    pub fn build(&self, builder: &WorldBuilder) -> Result<Vec<(World, Vec<BodyId>)>> {
        let build = |(index, layer): (usize, &Scene)| {
            layer.build(builder.clone()).map_err(|error| error.at_index(index).under("layers"))
        };
        self.layers.iter().enumerate().map(build).collect()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MapKeys {
    #[serde(rename = "version")]
    _version: Option<Version>,
    layers: Vec<Scene>,
}

/// The keys that tell a scene from a map.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Outline {
    bodies: Key<IgnoredAny>,
    layers: Key<IgnoredAny>,
}
