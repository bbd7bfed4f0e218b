//! Runs the examples in the guide as doctests. A page with an example in 3D needs the feature `d3`.

#[cfg(doctest)]
#[doc = include_str!("../docs/queries.md")]
mod queries {}

#[cfg(all(doctest, feature = "d3"))]
#[doc = include_str!("../docs/3d-queries.md")]
mod queries_3d {}

#[cfg(all(doctest, feature = "d3"))]
#[doc = include_str!("../docs/3d-character.md")]
mod character_3d {}

#[cfg(doctest)]
#[doc = include_str!("../docs/batch.md")]
mod batch {}

#[cfg(doctest)]
#[doc = include_str!("../docs/water.md")]
mod water {}

#[cfg(doctest)]
#[doc = include_str!("../docs/character.md")]
mod character {}

#[cfg(doctest)]
#[doc = include_str!("../docs/collision.md")]
mod collision {}

#[cfg(doctest)]
#[doc = include_str!("../docs/bodies.md")]
mod bodies {}

#[cfg(doctest)]
#[doc = include_str!("../docs/events.md")]
mod events {}

#[cfg(doctest)]
#[doc = include_str!("../docs/world.md")]
mod world {}

#[cfg(doctest)]
#[doc = include_str!("../docs/guide.md")]
mod guide {}

#[cfg(all(doctest, feature = "d3"))]
#[doc = include_str!("../docs/rollback.md")]
mod rollback {}

#[cfg(doctest)]
#[doc = include_str!("../docs/particles.md")]
mod particles {}

#[cfg(doctest)]
#[doc = include_str!("../docs/hosting.md")]
mod hosting {}

#[cfg(all(doctest, feature = "d3"))]
#[doc = include_str!("../docs/3d-joints.md")]
mod joints_3d {}

#[cfg(all(doctest, feature = "d3"))]
#[doc = include_str!("../docs/3d.md")]
mod three_dimensions {}

#[cfg(all(doctest, feature = "d3"))]
#[doc = include_str!("../docs/3d-shapes.md")]
mod shapes_3d {}

#[cfg(all(doctest, feature = "d3"))]
#[doc = include_str!("../docs/3d-meshes.md")]
mod meshes {}

#[cfg(all(doctest, feature = "d3"))]
#[doc = include_str!("../README.md")]
mod readme {}

#[cfg(all(doctest, feature = "serde"))]
#[doc = include_str!("../docs/serde.md")]
mod serde {}
