//! A scene in the form that each engine's runner takes.

mod d2;
mod d3;

use anyhow::Result;
use peers_protocol::race::{Course, Lap, Plan, Race};
use peers_protocol::scene::{BodyKind, Scene};

use crate::own::Setup;
use crate::runner::Engine;

pub struct Entry<S = Scene> {
    /// For Talux, which reads the scene file itself.
    own: Setup<S>,
    /// For the peers.
    pub common: S,
}

impl<S: Course + Clone> Entry<S> {
    pub fn race(&self, engine: Engine, plan: Plan) -> Result<Lap<S::Pose>> {
        match engine {
            Engine::Talux => engine.run(plan.workers, &Race { scene: self.own.clone(), plan }),
            _ => engine.run(plan.workers, &Race { scene: self.common.clone(), plan }),
        }
    }
}

fn body_kind(kind: talux_scenes::BodyKind) -> BodyKind {
    match kind {
        talux_scenes::BodyKind::Static => BodyKind::Static,
        talux_scenes::BodyKind::Kinematic => BodyKind::Kinematic,
        _ => BodyKind::Dynamic,
    }
}

/// A blank value with some of the fields of another.
macro_rules! with {
        ($blank:expr, $from:expr => $($field:ident),+) => {{
            let mut copy = $blank;
            $(copy.$field = $from.$field;)+
            copy
        }};
    }
use with;
