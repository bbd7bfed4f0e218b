//! Which shapes may answer a query.

use super::{Filter, setters};
use crate::base::error::{Result, check};
use crate::base::id::BodyId;
use crate::base::limits::MAX_EXCLUDED_BODIES;

/// Decides which shapes a query finds. By default that is every shape but the sensors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueryFilter {
    filter: Filter,
    sensors: bool,
    solids: bool,
    pub(crate) fixed: bool,
    pub(crate) kinematic: bool,
    pub(crate) dynamic: bool,
    pub(crate) initial_overlaps: bool,
    excluded: [BodyId; MAX_EXCLUDED_BODIES],
    /// How many bodies it was told to leave out, which may be more than it holds.
    exclusions: u32,
    /// Whether the shapes' masks are asked too.
    mutual: bool,
}

impl QueryFilter {
    /// Every shape but the sensors.
    pub const fn new() -> Self {
        Self {
            filter: Filter { category: 1, mask: u64::MAX, group: 0 },
            sensors: false,
            solids: true,
            fixed: true,
            kinematic: true,
            dynamic: true,
            initial_overlaps: true,
            excluded: [BodyId::NULL; MAX_EXCLUDED_BODIES],
            exclusions: 0,
            mutual: false,
        }
    }

    /// Finds only the shapes that one with this [`Filter`] would collide with. It replaces the [`mask`](Self::mask).
    #[must_use]
    pub fn colliding_with(self, filter: Filter) -> Self {
        Self { filter, mutual: true, ..self }
    }

    setters! {
        /// Finds only the shapes with a category bit in this mask. Default: all bits, which finds any category, even 0.
        mask: u64 => filter.mask;
        /// Whether to find sensors. Default: no.
        sensors: bool => sensors;
        /// Whether to find shapes that are not sensors. Default: yes.
        solids: bool => solids;
        /// Whether to find the shapes of static bodies. Default: yes.
        fixed: bool => fixed;
        /// Whether to find the shapes of kinematic bodies. Default: yes.
        kinematic: bool => kinematic;
        /// Whether to find the shapes of dynamic bodies. Default: yes.
        dynamic: bool => dynamic;
        /// Whether a cast finds the shapes that it starts in or on. Default: yes, at fraction 0.
        initial_overlaps: bool => initial_overlaps;
    }

    /// Leaves out the shapes of a body, besides those that are left out already. An id that names no body leaves out
    /// nothing. A query refuses a filter that leaves out more than [`MAX_EXCLUDED_BODIES`].
    #[must_use]
    pub fn exclude(mut self, body: BodyId) -> Self {
        if body != BodyId::NULL && !self.excluded().contains(&body) {
            if let Some(place) = self.excluded.get_mut(self.exclusions as usize) {
                *place = body;
            }
            self.exclusions = self.exclusions.saturating_add(1);
        }
        self
    }

    #[inline]
    fn excluded(&self) -> &[BodyId] {
        &self.excluded[..MAX_EXCLUDED_BODIES.min(self.exclusions as usize)]
    }

    /// Whether it finds a shape that the [right index](crate::broad::cast::Among) has proposed. What it seldom needs to
    /// know is asked for only then, so the default filter reads nothing but the shape's flags.
    #[inline(always)]
    pub(crate) fn finds(
        &self,
        [is_sensor, is_dynamic]: [bool; 2],
        is_static: impl FnOnce() -> bool,
        filter: impl FnOnce() -> Filter,
        is_on: impl FnMut(&BodyId) -> bool,
    ) -> bool {
        let role = if is_sensor { self.sensors } else { self.solids };
        let kind = if is_dynamic { self.dynamic } else { self.kinematic || is_static() };
        let bits = if self.mutual {
            self.filter.accepts(&filter())
        } else {
            self.filter.mask == u64::MAX || filter().category & self.filter.mask != 0
        };
        role && kind && bits && !self.excluded().iter().any(is_on)
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        check("the number of excluded bodies", self.exclusions, 0, MAX_EXCLUDED_BODIES as u32).map(drop)
    }
}

impl Default for QueryFilter {
    fn default() -> Self {
        Self::new()
    }
}
