//! Creating chains.

use talux_scheduler::FloatMode;

use super::World;
use super::edit::find_body;
use crate::base::error::Result;
use crate::base::id::{BodyId, ShapeId};
use crate::d2::def::ChainDef;
use crate::d2::edit::lifecycle::reserve_shapes;

impl World {
    /// Adds a chain to a body, and returns its segments in order. Each is a shape of its own, with no mass; destroying
    /// one leaves a gap.
    ///
    /// # Errors
    /// If there are too few points, or two that follow each other differ by less than 1 mm. Then nothing is added.
    pub fn create_chain(&mut self, body: BodyId, def: &ChainDef) -> Result<Vec<ShapeId>> {
        let _mode = FloatMode::standard();
        def.check()?;
        let (store, count) = (&mut self.store, def.len());
        let kind = store.bodies.info[find_body(store, body)? as usize].traits.kind;
        store.reserve_edit_series(0)?;
        reserve_shapes(store, count, kind)?;
        store.shapes.hulls.reserve(count)?;
        (0..count).map(|index| self.create_shape(body, def.link(index)?)).collect()
    }
}
