//! Which shapes may answer a query.

use super::{Filter, Identity, setters};
use crate::base::error::{Result, check};
use crate::base::id::BodyId;
use crate::base::limits::MAX_EXCLUDED_BODIES;

/// A test of your own in a [`QueryFilter`]: a closure that is given to [`matching`](QueryFilter::matching), or `()` for none.
pub trait Predicate: Sync {
    /// Whether a query may find this shape.
    fn accepts(&self, shape: Identity) -> bool;
}

impl Predicate for () {
    fn accepts(&self, _: Identity) -> bool {
        true
    }
}

impl<F: Fn(Identity) -> bool + Sync> Predicate for F {
    fn accepts(&self, shape: Identity) -> bool {
        self(shape)
    }
}

impl<P: Predicate> Predicate for Option<P> {
    fn accepts(&self, shape: Identity) -> bool {
        self.as_ref().is_none_or(|predicate| predicate.accepts(shape))
    }
}

/// What any filter is borrowed as, so that each search is compiled once.
pub(crate) type AnyFilter<'a> = QueryFilter<dyn Predicate + 'a>;

/// Decides which shapes a query finds. By default that is every shape but the sensors.
///
/// `P` is the type of its [predicate](Self::matching), if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueryFilter<P: ?Sized = ()> {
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
    has_predicate: bool,
    predicate: P,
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
            has_predicate: false,
            predicate: (),
        }
    }

    /// Finds only the shapes that pass the rest of the filter, and for which `predicate` gives `true`.
    ///
    /// It may be asked about a shape that the query then misses, in any order, and in a batch on any worker. So that
    /// results stay the same everywhere, its answer should depend on the shape alone.
    ///
    /// ```
    /// use talux::{Geometry, QueryFilter, Ray, ShapeDef, World};
    ///
    /// const GLASS: u64 = 7;
    /// let mut world = World::new();
    /// world.create_shape(world.ground(), ShapeDef::new(Geometry::circle(1.0)?).user_data(GLASS))?;
    /// let opaque = QueryFilter::new().matching(|it| it.shape_user_data != GLASS);
    /// assert_eq!(world.cast_ray(Ray::new([-5.0, 0.0], [10.0, 0.0]), opaque)?, None);
    /// # Ok::<(), talux::Error>(())
    /// ```
    #[must_use]
    pub fn matching<P: Fn(Identity) -> bool + Sync>(self, predicate: P) -> QueryFilter<P> {
        self.with(predicate, true)
    }

    /// Like [`matching`](Self::matching), for any [`Predicate`], or for none. With none, a query is as quick as without this.
    #[must_use]
    pub fn maybe_matching<P: Predicate>(self, predicate: Option<P>) -> QueryFilter<Option<P>> {
        let has_predicate = predicate.is_some();
        self.with(predicate, has_predicate)
    }

    fn with<P>(self, predicate: P, has_predicate: bool) -> QueryFilter<P> {
        let Self {
            filter,
            sensors,
            solids,
            fixed,
            kinematic,
            dynamic,
            initial_overlaps,
            excluded,
            exclusions,
            mutual,
            ..
        } = self;
        QueryFilter {
            filter,
            sensors,
            solids,
            fixed,
            kinematic,
            dynamic,
            initial_overlaps,
            excluded,
            exclusions,
            mutual,
            has_predicate,
            predicate,
        }
    }
}

impl<P> QueryFilter<P> {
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
}

impl<P: ?Sized> QueryFilter<P> {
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
        identity: impl FnOnce() -> Identity,
    ) -> bool
    where
        P: Predicate,
    {
        let role = if is_sensor { self.sensors } else { self.solids };
        let kind = if is_dynamic { self.dynamic } else { self.kinematic || is_static() };
        let bits = if self.mutual {
            self.filter.accepts(&filter())
        } else {
            self.filter.mask == u64::MAX || filter().category & self.filter.mask != 0
        };
        role && kind
            && bits
            && !self.excluded().iter().any(is_on)
            && (!self.has_predicate || self.predicate.accepts(identity()))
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
