//! Whether and when one shape gets dangerously deep into another.
//!
//! Touching is not the danger: a body that slides along a floor touches it all the way, and the solver deals with that
//! as with any overlap that a slow body could have made. So a sweep is cut short only if it would go deeper than that,
//! which also keeps it from snagging on the next tile or segment.

use super::ContinuousScope;
use crate::d2::def::Sides;
use crate::d2::geometry::Geometry;
use crate::d2::geometry::distance::separation;
use crate::d2::geometry::impact::{Sweep, time_of_impact};
use crate::d2::geometry::seam::SQUARE;
use crate::d2::math::{Vec2, max, min};
use crate::d2::store::shapes::flags::{DYNAMIC, SIDED};
use crate::graph::pair_set::key;

// All four are shares of a shape's inner radius.
/// How deep a shape may go unhindered, which is as far as a body that is not fast can move.
const FREE_DEPTH: f32 = 0.5;
/// How much deeper it may go than it is pressed in already.
const HEADROOM: f32 = 0.125;
/// How deep it may go at most.
const MOST_DEPTH: f32 = 0.9;
/// The radius of the disc at its centre that is swept in its place if it starts deeper still.
const PIT: f32 = 0.05;

/// A shape and the motion of its body.
#[derive(Clone, Copy)]
pub(super) struct Mover<'a> {
    pub shape: u32,
    pub geometry: &'a Geometry,
    pub sweep: &'a Sweep,
}

/// The moment at which a shape reaches the greatest depth that it is allowed.
#[derive(Clone, Copy)]
pub(super) struct Strike {
    /// As a share of the sweep.
    pub time: f32,
    /// The swept shape, and the one that it strikes.
    pub shapes: [u32; 2],
    /// Out of the struck shape.
    pub normal: Vec2,
    pub depth: f32,
}

impl Strike {
    /// The earlier of two, whichever was found first.
    pub fn first(one: Option<Self>, other: Option<Self>) -> Option<Self> {
        one.into_iter().chain(other).min_by(|a, b| a.time.total_cmp(&b.time).then(a.shapes.cmp(&b.shapes)))
    }
}

impl Mover<'_> {
    /// The depth at which this shape's centre would enter `other`. A bare segment has only the other's to go by.
    fn thickness(&self, store: &ContinuousScope<'_>, other: &Geometry) -> f32 {
        let own = self.geometry.inner_radius();
        if own > 0.0 { own } else { min(other.inner_radius(), store.settings.contact_margin()) }
    }

    /// How deep this shape may go into `other`, if it starts `pressed` into its supports.
    pub fn allowed_depth(&self, store: &ContinuousScope<'_>, other: &Geometry, pressed: f32) -> f32 {
        let thickness = self.thickness(store, other);
        min(max(pressed + HEADROOM * thickness, FREE_DEPTH * thickness), MOST_DEPTH * thickness)
    }

    /// Where this shape's centre starts, in the frame of `other`'s vertices.
    fn center_from(&self, other: &Self) -> Vec2 {
        other.sweep.pose_at(0.0).to_local(self.sweep.pose_at(0.0).to_world(self.geometry.center()))
            - other.geometry.center()
    }

    pub fn distance_at(&self, other: &Self, time: f32) -> f32 {
        separation(other.geometry, other.sweep.pose_at(time), self.geometry, self.sweep.pose_at(time)).distance
    }

    /// When this shape gets `depth` into `other`.
    pub fn strike(&self, store: &ContinuousScope<'_>, other: &Self, depth: f32) -> Option<Strike> {
        let mut hit = time_of_impact(other.geometry, other.sweep, self.geometry, self.sweep, -depth, 1.0)?;
        if hit.started_inside {
            let pit = Geometry::from_raw(
                self.geometry.center(),
                &[Vec2::ZERO],
                &[],
                PIT * self.thickness(store, other.geometry),
            );
            hit = time_of_impact(other.geometry, other.sweep, &pit, self.sweep, 0.0, 1.0)
                .filter(|hit| !hit.started_inside)?;
        }
        let solid = other.is_solid_for(store, self, hit.normal) && self.is_solid_for(store, other, -hit.normal);
        solid.then_some(Strike { time: hit.fraction, shapes: [self.shape, other.shape], normal: hit.normal, depth })
    }

    /// When to stop for a strike: on the surface, unless the two had their chance of a contact in this step. To stop
    /// those before they have moved could hold them up for ever.
    pub fn stopping_time(&self, store: &ContinuousScope<'_>, other: &Self, strike: &Strike) -> f32 {
        if self.distance_at(other, 0.0) <= store.settings.contact_margin() {
            return strike.time;
        }
        let touch = time_of_impact(other.geometry, other.sweep, self.geometry, self.sweep, 0.0, 1.0);
        touch.map_or(strike.time, |touch| min(touch.fraction, strike.time))
    }

    /// How deep this shape starts in `other`, or in anything else that does not yield.
    pub fn deepest_contact(&self, store: &ContinuousScope<'_>, other: u32) -> f32 {
        let counts = |&(slot, side): &(u32, usize)| {
            let shape = store.graph.contacts.edges[slot as usize].shapes[1 - side];
            store.graph.contacts.is_solved(slot) && (shape == other || !store.shapes.has(shape, DYNAMIC))
        };
        let touches = store
            .graph
            .contacts_of_shape(self.shape)
            .filter(counts)
            .map(|(slot, _)| store.contacts.touch(slot, store.bodies));
        touches.flat_map(|touch| touch.points.into_iter().take(touch.count)).fold(0.0, |most, (_, gap)| max(-gap, most))
    }

    /// Whether this shape stops `visitor`, which it would push along `normal`.
    fn is_solid_for(&self, store: &ContinuousScope<'_>, visitor: &Self, normal: Vec2) -> bool {
        if !store.shapes.has(self.shape, SIDED) {
            return true;
        }
        let local = |normal: Vec2| self.sweep.rotation.inverse() * normal;
        match store.shapes.info[self.shape as usize].sides {
            Sides::All => true,
            Sides::Link { .. } => {
                let front = self.geometry.edge(0);
                front.height(visitor.center_from(self)) >= 0.0 && front.normal.dot(local(normal)) > -SQUARE
            }
            Sides::OneWay(direction) => {
                let touch = time_of_impact(self.geometry, self.sweep, visitor.geometry, visitor.sweep, 0.0, 1.0);
                store.graph.contacts.pairs.contains(key([self.shape, visitor.shape]))
                    || touch.is_some_and(|touch| {
                        !touch.started_inside && direction.dot(local(touch.normal)) >= Sides::ONE_WAY_CONE
                    })
            }
        }
    }
}
