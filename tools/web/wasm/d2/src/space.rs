//! What the types of the common exports are in two dimensions.

pub use talux as engine;
use talux::{MassData, Position, Rotation, Vec2};
pub use talux_scenes as scenes;

use crate::common::input::gets;
use crate::common::output::puts;
use crate::common::rows::{Row, Table, vectors};

pub type Vector = Vec2;
/// An angular velocity or a torque.
pub type Spin = f32;
/// A character's speed to its right.
pub type Walk = f32;

/// The key of a pose's rotation.
pub const TURN: &str = "angle";

vectors!(Position: [f64; 2], Vec2: [f32; 2]);

gets! {
    Rotation: |value| Rotation::from_angle(value.get()?);
    MassData: |value| {
        let center = value.entry::<Option<Vec2>>("center")?.unwrap_or_default();
        MassData::new(value.entry("mass")?, center, value.entry("inertia")?)
    };
}

puts! {
    Rotation: |rotation, out| out.put(rotation.angle());
}

/// A row has the cosine and the sine, so that a pose which is read and written back keeps its bits.
impl Row for Rotation {
    const WIDTH: usize = 2;

    fn from_row(row: &[f64]) -> Self {
        Self { cos: row[0] as f32, sin: row[1] as f32 }
    }

    fn add_to(self, table: &mut Table) {
        table.number(self.cos).number(self.sin);
    }
}
