//! The materials of a mesh or a height field.

use serde::{Deserialize, Serialize};

/// What some triangles or cells are made of. Whatever it does not give is the shape's own.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SurfaceMaterial {
    /// The name of the material of a model file that it stands for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The coefficient of friction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub friction: Option<f32>,
    /// The coefficient of restitution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restitution: Option<f32>,
}
