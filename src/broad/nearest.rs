//! Searches of all three indexes that take near shapes first, and narrow as they find answers.

use talux_kernels::d3::nearest::Gauge;
use talux_kernels::{BLOCK, Isa};

use super::Broad;
use super::cast::Among;

impl Broad<3> {
    /// Visits the shapes that might be within `limit` by a gauge that counts from the [origin](Self::origin), on the whole
    /// near ones first.
    ///
    /// `visit` is also given the limit so far. It returns the measure past which nothing more is wanted, or
    /// [`STOP`](super::cast::STOP). The least so far holds, and shapes at exactly that measure are still visited.
    #[inline]
    pub fn nearest_first(
        &self,
        isa: Isa,
        among: Among,
        gauge: &Gauge,
        mut limit: f32,
        mut visit: impl FnMut(u32, f32) -> f32,
    ) {
        // What moves mostly lies on top of what does not, so it goes first, and often spares the search of a mesh.
        if among.moving && self.awake.len() > 0 {
            let ([low, middle, top], proxies) = (&self.awake.levels, &self.awake.proxies);
            let levels = [&self.awake.boxes[..], low, middle, top];
            let height = levels.iter().position(|level| level.len() == 1).map_or(levels.len(), |root| root + 1);
            limit = isa.nearest_first(&levels[..height], gauge, limit, &mut |index, limit| {
                visit(proxies[index / BLOCK].shapes[index % BLOCK], limit)
            });
        }
        for (wanted, tree) in [(among.moving, &self.sleepers), (among.fixed, &self.statics)] {
            if wanted {
                limit = tree.nearest_first(gauge, limit, &mut visit);
            }
        }
    }
}
