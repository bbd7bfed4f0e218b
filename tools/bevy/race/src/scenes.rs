//! The scenes, as lists of things that any engine can spawn.

use bevy::math::Vec3;
use clap::ValueEnum;

/// The number of dynamic bodies in each scene.
pub const BODIES: usize = 5000;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Scene {
    /// Boxes and balls fall into a bin.
    Pile,
    /// Boxes stand in walls.
    Walls,
}

#[derive(Clone, Copy)]
pub enum Form {
    Ball { radius: f32 },
    Block { size: Vec3 },
}

#[derive(Clone, Copy)]
pub struct Thing {
    pub center: Vec3,
    pub form: Form,
    pub is_dynamic: bool,
}

const UNIT_BLOCK: Form = Form::Block { size: Vec3::ONE };

fn fixed(center: Vec3, size: Vec3) -> Thing {
    Thing { center, form: Form::Block { size }, is_dynamic: false }
}

impl Scene {
    pub fn things(self, is_3d: bool) -> Vec<Thing> {
        let mut things = match self {
            Self::Pile => pile(if is_3d { [25, 25] } else { [200, 1] }),
            Self::Walls => walls(is_3d),
        };
        things.push(fixed(Vec3::NEG_Y, Vec3::new(4000.0, 2.0, 200.0)));
        things
    }
}

/// Layers of so many bodies along x and z, each a little out of line so that they tumble.
fn pile([columns, rows]: [usize; 2]) -> Vec<Thing> {
    const PITCH: f32 = 1.3;
    const BIN_HEIGHT: f32 = 60.0;
    let is_3d = rows > 1;
    let body = |index: usize| {
        let cell =
            Vec3::new((index % columns) as f32, (index / (columns * rows)) as f32, (index / columns % rows) as f32);
        let nudge = |prime: usize| (index * prime % 97) as f32 / 97.0 * 0.25;
        let center = cell * PITCH + Vec3::new(nudge(31), 1.0, if is_3d { nudge(59) } else { 0.0 });
        Thing {
            center,
            form: if index.is_multiple_of(3) { Form::Ball { radius: 0.5 } } else { UNIT_BLOCK },
            is_dynamic: true,
        }
    };
    let mut things: Vec<_> = (0..BODIES).map(body).collect();
    let span = columns as f32 * PITCH;
    for side in [-1.5, span + 0.5] {
        let middle = if is_3d { span / 2.0 } else { 0.0 };
        things.push(fixed(Vec3::new(side, BIN_HEIGHT / 2.0, middle), Vec3::new(1.0, BIN_HEIGHT, span + 4.0)));
        if is_3d {
            things.push(fixed(Vec3::new(middle, BIN_HEIGHT / 2.0, side), Vec3::new(span + 4.0, BIN_HEIGHT, 1.0)));
        }
    }
    things
}

/// Triangular walls with ten boxes in the bottom row.
fn walls(is_3d: bool) -> Vec<Thing> {
    const BASE: usize = 10;
    let wall = move |wall: usize| {
        let [column, row] = if is_3d { [wall % 10, wall / 10] } else { [wall, 0] };
        let corner = Vec3::new(column as f32 * (BASE + 2) as f32, 0.5, row as f32 * 3.0);
        (0..BASE).flat_map(move |level| {
            (0..BASE - level)
                .map(move |at| corner + Vec3::new((at as f32 + level as f32 / 2.0) * 1.05, level as f32, 0.0))
        })
    };
    (0..).flat_map(wall).take(BODIES).map(|center| Thing { center, form: UNIT_BLOCK, is_dynamic: true }).collect()
}
