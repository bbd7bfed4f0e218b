//! The sandbox's file: a scene for each layer.

use talux::{BodyId, World, WorldBuilder};

use crate::Scene;
use crate::error::{Error, Result};
use crate::file::{Keys, Node, Output, Record, Value, Version, parse};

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
        let MapOrScene(map) = parse(bytes)?;
        let (count, max) = (map.layers.len(), Self::MAX_LAYERS);
        if !(1..=max).contains(&count) {
            return Err(Error::new(format!("there are {count}, but a map has from 1 to {max}")).under("layers"));
        }
        Ok(map)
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

impl Record for Map {
    fn blank() -> Self {
        Self::default()
    }

    fn keys(&mut self, keys: &mut impl Keys) -> Result<()> {
        keys.optional("version", &mut Some(Version), None)?;
        keys.required("layers", &mut self.layers)
    }
}

#[derive(PartialEq)]
struct MapOrScene(Map);

impl Value for MapOrScene {
    fn read(node: Node<'_>) -> Result<Self> {
        let is_scene = node.has("bodies") && !node.has("layers");
        Ok(Self(if is_scene { Map { layers: vec![Scene::read(node)?] } } else { Map::read(node)? }))
    }

    fn write(&self, out: &mut Output) {
        self.0.write(out);
    }
}
