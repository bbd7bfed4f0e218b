//! What a scene says and a world does not know. It is attached to snapshots and journals, as JSON.

use serde::{Deserialize, Serialize};
use talux::{BodyId, Snapshot};
use talux_scenes::Scene;

use crate::simulation::Simulation;

/// How to step a world, and how to report its bodies.
#[derive(Clone, Deserialize, Serialize)]
pub struct Label {
    pub dt: f32,
    pub substeps: u32,
    /// The bits of each body's id, and its name, in the order of the scene.
    bodies: Vec<(u64, Option<String>)>,
}

impl Label {
    /// The label of a scene whose bodies have these `names`, and have been given these `ids`.
    pub fn new(dt: f32, substeps: u32, ids: &[BodyId], names: impl Iterator<Item = Option<String>>) -> Self {
        Self { dt, substeps, bodies: ids.iter().map(|id| id.to_bits()).zip(names).collect() }
    }

    /// The label of `snapshot`. If another program saved it, that is a scene's default step and the bodies of `world`.
    pub fn of_snapshot(snapshot: &Snapshot, world: &dyn Simulation) -> Self {
        serde_json::from_slice(snapshot.attachment()).unwrap_or_else(|_| {
            let Scene { dt, substeps, .. } = Scene::default();
            Self { dt, substeps, bodies: world.body_ids().into_iter().map(|id| (id.to_bits(), None)).collect() }
        })
    }

    pub fn to_attachment(&self) -> serde_json::Result<Vec<u8>> {
        serde_json::to_vec(self)
    }

    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, Option<&str>)> {
        self.bodies.iter().map(|(bits, name)| (BodyId::from_bits(*bits), name.as_deref()))
    }
}
