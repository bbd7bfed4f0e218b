//! A one-sided path of segments.

use super::{Filter, Material, ShapeDef, Sides, setters};
use crate::base::error::{Error, Result};
use crate::d2::geometry::Geometry;
use crate::d2::math::Vec2;
use crate::def::CombineRule;

/// Describes a chain for [`World::create_chain`](crate::World::create_chain): a path that bodies slide and roll along
/// without catching on its vertices.
///
/// It collides on the right of its direction of travel, so a counter-clockwise loop faces outwards and a floor runs
/// from right to left. A point that repeats the one before it is ignored.
#[derive(Clone, Debug, PartialEq)]
pub struct ChainDef {
    pub(crate) points: Vec<Vec2>,
    pub(crate) closed: bool,
    pub(crate) material: Material,
    pub(crate) filter: Filter,
    pub(crate) sensor: bool,
    pub(crate) hit_events: bool,
    pub(crate) user_data: u64,
}

impl ChainDef {
    /// A path through two or more points of a body's frame.
    pub fn open(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        let mut points: Vec<Vec2> = points.into_iter().map(Into::into).collect();
        points.dedup();
        let (material, filter) = Default::default();
        Self { points, closed: false, material, filter, sensor: false, hit_events: false, user_data: 0 }
    }

    /// A loop through three or more points. The first need not be given again at the end.
    pub fn closed(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        let mut chain = Self { closed: true, ..Self::open(points) };
        if chain.points.first() == chain.points.last() {
            chain.points.pop();
        }
        chain
    }

    setters! {
        /// Sets the whole material. A chain has no area, so its density has no effect.
        material: Material => material;
        /// Sets [`Material::friction`].
        friction: f32 => material.friction;
        /// Sets [`Material::restitution`].
        restitution: f32 => material.restitution;
        /// Sets [`Material::friction_combine`].
        friction_combine: CombineRule => material.friction_combine;
        /// Sets [`Material::restitution_combine`].
        restitution_combine: CombineRule => material.restitution_combine;
        /// Sets what the chain collides with.
        filter: Filter => filter;
        /// Makes each segment a [sensor](ShapeDef::sensor), on both of its sides.
        sensor: bool => sensor;
        /// Makes each segment [report hits](ShapeDef::hit_events).
        hit_events: bool => hit_events;
        /// Any number of your own, which each segment gets.
        user_data: u64 => user_data;
    }

    /// The number of segments.
    pub(crate) fn len(&self) -> usize {
        self.points.len().saturating_sub(usize::from(!self.closed))
    }

    pub(crate) fn check(&self) -> Result<()> {
        match (self.closed, self.points.len()) {
            (false, ..2) => Err(Error::Degenerate("an open chain needs at least two different points")),
            (true, ..3) => Err(Error::Degenerate("a closed chain needs at least three different points")),
            _ => self.material.check().and_then(|()| (0..self.len()).try_for_each(|index| self.link(index).map(drop))),
        }
    }

    /// The shape of one segment.
    pub(crate) fn link(&self, index: usize) -> Result<ShapeDef> {
        let Self { ref points, closed, material, filter, sensor, hit_events, user_data } = *self;
        let [before, start, end, after] =
            [0, 1, 2, 3].map(|step| points[(index + points.len() + step - 1) % points.len()]);
        let direction = |goes_on: bool, way: Vec2| way.normalized().filter(|_| goes_on).unwrap_or_default();
        let onward =
            [direction(closed || index > 0, before - start), direction(closed || index + 1 < self.len(), after - end)];
        let (geometry, sides) = (Geometry::segment(start, end)?, Sides::Link { onward });
        Ok(ShapeDef { filter, sides, sensor, hit_events, user_data, ..ShapeDef::new(geometry).material(material) })
    }
}
