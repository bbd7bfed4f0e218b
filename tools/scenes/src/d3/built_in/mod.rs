//! The three-dimensional scenes that come with Talux.

mod cars;
mod jointed;
mod parts;
mod piles;
mod rubble;
mod walker;

use super::Scene;
use crate::common::Maker::Scalable;
use crate::common::{BuiltInOf, Catalog, entry};

/// A three-dimensional scene that comes with Talux.
pub type BuiltIn = BuiltInOf<Scene>;

impl Catalog for Scene {
    fn built_in() -> &'static [BuiltIn] {
        ALL
    }
}

#[rustfmt::skip]
static ALL: &[BuiltIn] = &[
    entry("stack-3d", &Scalable(piles::stack, 5000), 120, 120, "Columns of tilted boxes drop onto a floor and lean on each other"),
    entry("pyramid-3d", &Scalable(piles::pyramid, 4900), 0, 150, "One large island of boxes at rest, each on four others"),
    entry("drum-3d", &Scalable(rubble::drum, 2000), 60, 300, "Spheres, capsules, boxes and hulls in a turning box"),
    entry("terrain-3d", &Scalable(rubble::terrain, 2025), 30, 300, "The same shapes tumble down a bumpy bowl of triangles"),
    entry("ragdolls-3d", &Scalable(jointed::ragdolls, 3300), 60, 240, "Figures with ball joints and limited hinges fall in a heap"),
    entry("joint-grid-3d", &Scalable(jointed::joint_grid, 10_000), 0, 210, "A level net of ball joints, held along one edge, swings down"),
    entry("walker-3d", &Scalable(walker::walkers, 180), 0, 600, "Characters cross hills, stairs and turntables, and push crates"),
    entry("car-3d", &Scalable(cars::cars, 5), 60, 600, "A car on sprung wheels cruises at 50 m/s over a road of triangles"),
];
