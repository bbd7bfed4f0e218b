//! Scenes of either two or three dimensions, for a program that takes whichever it is given.

use std::path::Path;
use std::sync::LazyLock;

use crate::common::{BuiltInOf, Catalog, Make, entry};
use crate::error::Result;
use crate::file::{dimensions, load, read};
use crate::{Scene, d3};

/// A scene of the dimensions that its file says.
#[derive(Clone, Debug, PartialEq)]
pub enum AnyScene {
    /// One of two dimensions.
    D2(Box<Scene>),
    /// One of three.
    D3(Box<d3::Scene>),
}

impl AnyScene {
    /// Reads a scene file.
    ///
    /// # Errors
    /// As for [`Scene::load`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let mut any = load(path.as_ref(), Self::from_bytes)?;
        if let Self::D3(scene) = &mut any {
            scene.folder = path.as_ref().with_file_name("");
        }
        Ok(any)
    }

    /// Reads the contents of a scene file.
    ///
    /// # Errors
    /// As for [`Scene::from_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if dimensions(bytes)? == 3 {
            return d3::Scene::from_bytes(bytes).map(Self::from);
        }
        Scene::from_bytes(bytes).map(Self::from).map_err(|error| {
            // Without the key, the first thing to go wrong is usually a vector, whose message does not tell why.
            if error.cause().contains("list") && read::<d3::Scene>(bytes).is_ok() {
                error.advising("if this scene is 3D, add \"dimensions\": 3")
            } else {
                error
            }
        })
    }

    /// This scene as a scene file. See [`Scene::to_json`].
    pub fn to_json(&self) -> String {
        match self {
            Self::D2(scene) => scene.to_json(),
            Self::D3(scene) => scene.to_json(),
        }
    }

    /// 2 or 3.
    pub fn dimensions(&self) -> u32 {
        match self {
            Self::D2(_) => 2,
            Self::D3(_) => 3,
        }
    }

    /// How many bodies it has.
    pub fn body_count(&self) -> usize {
        match self {
            Self::D2(scene) => scene.bodies.len(),
            Self::D3(scene) => scene.bodies.len(),
        }
    }

    /// How many joints it has.
    pub fn joint_count(&self) -> usize {
        match self {
            Self::D2(scene) => scene.joints.len(),
            Self::D3(scene) => scene.joints.len(),
        }
    }
}

impl From<Scene> for AnyScene {
    fn from(scene: Scene) -> Self {
        Self::D2(Box::new(scene))
    }
}

impl From<d3::Scene> for AnyScene {
    fn from(scene: d3::Scene) -> Self {
        Self::D3(Box::new(scene))
    }
}

/// A scene that comes with Talux, of either dimensions. The two-dimensional ones are listed first.
pub type AnyBuiltIn = BuiltInOf<AnyScene>;

impl Catalog for AnyScene {
    fn built_in() -> &'static [AnyBuiltIn] {
        static ALL: LazyLock<Vec<AnyBuiltIn>> =
            LazyLock::new(|| listed::<Scene>().chain(listed::<d3::Scene>()).collect());
        &ALL
    }
}

fn listed<S: Catalog + Into<AnyScene>>() -> impl Iterator<Item = AnyBuiltIn> {
    S::built_in().iter().map(|own| entry(own.name, own, own.warmup, own.steps, own.description))
}

impl<S: Into<AnyScene>> Make<AnyScene> for BuiltInOf<S> {
    fn make(&self, bodies: Option<usize>) -> AnyScene {
        self.maker.make(bodies).into()
    }

    fn is_scalable(&self) -> bool {
        self.maker.is_scalable()
    }
}
