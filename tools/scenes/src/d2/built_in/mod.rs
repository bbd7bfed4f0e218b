//! The scenes that come with Talux.

mod churn;
mod fluids;
mod jointed;
mod machines;
mod parts;
mod piles;
mod play;
mod varied;

use crate::Scene;
use crate::common::Maker::{Fixed, Scalable};
use crate::common::{BuiltInOf, Catalog, entry};

/// A two-dimensional scene that comes with Talux.
pub type BuiltIn = BuiltInOf<Scene>;

impl Catalog for Scene {
    fn built_in() -> &'static [BuiltIn] {
        ALL
    }
}

#[rustfmt::skip]
static ALL: &[BuiltIn] = &[
    entry("stack", &Scalable(piles::stack, 5000), 120, 120, "Columns of boxes drop onto a floor"),
    entry("pyramid", &Scalable(piles::pyramid, 5050), 0, 500, "One large island of boxes at rest"),
    entry("pyramids", &Scalable(piles::pyramids, 22_000), 0, 200, "Many small pyramids on segments"),
    entry("tumbler", &Fixed(churn::tumbler), 0, 750, "Small boxes in a turning drum: contacts begin and end all the time"),
    entry("smash", &Fixed(churn::smash), 0, 300, "A heavy block wakes and scatters a wall of sleeping boxes"),
    entry("spinner", &Fixed(churn::spinner), 0, 500, "A paddle stirs capsules, circles and boxes inside a chain loop"),
    entry("joint-grid", &Scalable(jointed::joint_grid, 10_000), 0, 500, "A net of hinges hangs from seven points"),
    entry("shuffled", &Scalable(varied::shuffled, 5000), 60, 240, "A pile of boxes that were created in random order"),
    entry("mixed", &Scalable(varied::mixed, 4000), 60, 240, "Circles, capsules and polygons of 3 to 8 sides, in sizes 100 to 1"),
    entry("islands", &Scalable(varied::islands, 5000), 30, 240, "Heaps that lie kilometres apart"),
    entry("ragdolls", &Scalable(jointed::ragdolls, 3000), 30, 240, "Figures with limited hinges fall in a heap"),
    entry("small", &Fixed(varied::small), 0, 600, "200 bodies in a bin: what a step costs when there is little to do"),
    entry("tiles", &Scalable(varied::tiles, 100_000), 60, 300, "A large tile map on which nearly everything sleeps"),
    entry("dominoes", &Fixed(piles::dominoes), 0, 600, "Rows of dominoes topple one by one"),
    entry("bridge", &Fixed(jointed::bridge), 0, 400, "Crates and balls fall on a bridge of hinged planks"),
    entry("car", &Fixed(machines::car), 0, 420, "A car on sprung wheels takes bumps, a ramp and a pile of crates"),
    entry("machinery", &Fixed(machines::machinery), 0, 600, "Gears, a piston, a ratchet, a pulley, and welds that break"),
    entry("boats", &Fixed(play::boats), 0, 480, "Boats, cargo and flotsam in a harbour with two currents"),
    entry("platformer", &Fixed(play::platformer), 0, 900, "A character among stairs, hills, crates, a pool, lifts and one-way ledges"),
    entry("water", &Fixed(fluids::water), 0, 480, "A wall of water breaks over a ramp and carries things off"),
    entry("jelly", &Fixed(fluids::jelly), 0, 360, "Lumps of jelly tumble, wobble and catch a crate"),
    entry("dam-break", &Scalable(fluids::dam_break, 20_000), 0, 120, "A column of water collapses. It scales by particles"),
];
