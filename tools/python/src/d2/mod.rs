//! Two dimensions.

#[path = "../common/mod.rs"]
mod common;
mod fluid;
mod own;

pub(crate) use common::{World, register};
pub(crate) use talux as engine;
use talux::{CastHit, MassData, Pose, Position, Ray, Rotation, Vec2, Velocity};

use crate::argument::{Argument, arguments};
use crate::value::{Row, record, rows, values};

const DIMENSIONS: u8 = 2;

type Vector = Vec2;
/// An angular velocity or a torque.
type Turn = f32;

rows! {
    Vec2 { x: f32, y: f32 }
    Position { x: f64, y: f64 }
    Pose { position: Position, rotation: Rotation }
    Velocity { linear: Vec2, angular: f32 }
    Ray { origin: Position, translation: Vec2 }
}

/// A rotation is its angle. The engine sees to it that writing back the angle that was read changes no bit.
impl Row for Rotation {
    const WIDTH: usize = 1;

    fn read(row: &[f64]) -> Self {
        Self::from_angle(row[0] as f32)
    }

    fn write(self, row: &mut [f64]) {
        self.angle().write(row);
    }
}

arguments! {
    Rotation => |object| Argument::read(object).map(Self::from_angle);
    MassData => |object| <(_, Vec2, _)>::read(object).map(|(mass, center, inertia)| Self::new(mass, center, inertia));
}

values! {
    Rotation => |rotation| rotation.angle().into();
    MassData => |it| record![it.mass, it.center, it.inertia];
    CastHit => |hit| record![hit.shape, hit.body, hit.point, hit.normal, hit.fraction, hit.started_inside];
}
