//! Keeps tall towers standing, which the springs of their contacts alone would not.
//!
//! Any tower is [steadied](steadier) against buckling. A single [column](columns) that is laid with care also gets ballast, so
//! that it does not sag.

mod columns;
mod steadier;

pub(crate) use columns::Columns;
pub(crate) use steadier::{FittedRows, Fitting, hear_faces, release_struck};
use talux_kernels::steadying::Build;

use crate::base::buffer::Buffer;
use crate::graph::Graph;
use crate::graph::islands::Marks;
use crate::graph::rows::RowOrder;
use crate::graph::steadiness::Steadiness;

/// A contact is above or below a body if its normal has a greater cosine than this with the vertical.
pub(crate) const UPRIGHT: f32 = 0.9;

/// A body, as a part of a tower.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    /// Its own, with no ballast and no steadiness.
    pub build: Build<f32>,
    pub gravity_scale: f32,
    /// How many times its own mass the sweeps give it: one or more.
    pub ballast: f32,
}

/// A contact, as one of its bodies feels it.
#[derive(Clone, Copy)]
pub(crate) struct Bearing {
    /// The cosine between the vertical and the direction in which it pushes the body.
    pub lift: f32,
    /// Whether its shapes have met.
    pub has_met: bool,
    /// If they have met on a face, how far a unit of moment tilts that, times the square of the contacts' rate.
    pub compliance: Option<f32>,
}

/// The parts of a store that are the same in every dimension.
pub(crate) struct Parts<'a> {
    pub graph: &'a Graph,
    pub order: &'a RowOrder,
    pub steadiness: &'a [Steadiness],
    /// Whether an awake body may have any.
    pub has_steadied: bool,
}

/// Defines the accessors of [`Site`], for a store whose fields have the usual names.
macro_rules! accessors {
    () => {
        #[inline(always)]
        fn parts(&self) -> $crate::step::towers::Parts<'_> {
            let rows = &self.bodies.rows;
            let (order, steadiness, has_steadied) = (&rows.order, &rows.steadiness[..], rows.has_steadied);
            $crate::step::towers::Parts { graph: &self.graph, order, steadiness, has_steadied }
        }

        fn settings(&self) -> &$crate::def::Settings<Self::Vector> {
            &self.settings
        }

        fn gravity(&self) -> f32 {
            self.settings.gravity.length()
        }

        fn marks(&mut self) -> &mut $crate::graph::islands::Marks {
            &mut self.walks.marks
        }

        fn steadiness_mut(&mut self) -> &mut $crate::base::buffer::Buffer<$crate::graph::steadiness::Steadiness> {
            &mut self.bodies.rows.steadiness
        }

        #[inline(always)]
        fn expect_body(&self, body: u32) {
            talux_kernels::prefetch(&self.bodies.info[body as usize].ballast);
        }

        #[inline(always)]
        fn expect_contact(&self, contact: u32) {
            let record = &self.contacts.records[contact as usize];
            talux_kernels::prefetch(&record.manifold);
            talux_kernels::prefetch(&record.forces);
        }

        fn fall(&self, from: u32, to: u32) -> f32 {
            self.settings.gravity.dot(self.bodies.center_pose(to).position - self.bodies.center_pose(from).position)
        }
    };
}
pub(crate) use accessors;

/// A store, as far as towers need it. Bodies and contacts are named by their slots.
pub(crate) trait Site: Sync {
    type Vector: crate::def::Vector;

    fn parts(&self) -> Parts<'_>;
    fn settings(&self) -> &crate::def::Settings<Self::Vector>;
    /// The strength of gravity.
    fn gravity(&self) -> f32;
    fn marks(&mut self) -> &mut Marks;
    fn steadiness_mut(&mut self) -> &mut Buffer<Steadiness>;
    /// These start to bring a record into the cache.
    fn expect_body(&self, body: u32);
    fn expect_contact(&self, contact: u32);

    fn block(&self, body: u32) -> Block;
    /// Whether a body is loose and stands still.
    fn is_still(&self, body: u32) -> bool;
    /// Whether it has no linear velocity at all, as one that has just been placed.
    fn is_placed(&self, body: u32) -> bool;
    /// Gravity times the height of one body's centre of mass over another's.
    fn fall(&self, from: u32, to: u32) -> f32;
    /// Takes away a body's steadiness.
    fn release(&mut self, body: u32);

    /// The normal force in the last substep.
    fn load(&self, contact: u32) -> f32;
    /// The mean square of the distances of its points from their middle.
    fn spread(&self, contact: u32) -> f32;
    /// Whether its manifold has the points of a face.
    fn is_face(&self, contact: u32) -> bool;
    /// It is asked only under gravity.
    fn bearing(&self, contact: u32, side: usize) -> Bearing;
    /// Whether the bodies of a contact are running into each other across gravity.
    fn is_side_blow(&self, contact: u32) -> bool;
}

/// Whether a contact that has just begun may change a tower: [`release_struck`] and [`Columns::note_begun`] do nothing for any other.
#[inline]
pub(crate) fn is_touched_by(site: &impl Site, contact: u32) -> bool {
    steadier::strikes(site, contact) || columns::carrier(site, contact).is_some()
}
