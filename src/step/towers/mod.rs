//! Keeps tall towers standing, which the springs of their contacts alone would not.
//!
//! Any tower is [steadied](steadier) against buckling. A single [column](columns) that is laid with care also gets ballast, so
//! that it does not sag.

mod columns;
mod steadier;

pub(crate) use columns::Columns;
pub(crate) use steadier::{fit_steadiness, release_struck};
use talux_kernels::steadying::Build;

use crate::base::buffer::Buffer;
use crate::def::Settings;
use crate::graph::Graph;
use crate::graph::islands::Marks;
use crate::graph::rows::Spare;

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
    /// The least inertia that they give it, in units of m r² for that mass and its reach, or zero.
    pub steadiness: f32,
    /// The size of its angular velocity.
    pub spin: f32,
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

/// A store, as far as towers need it. Bodies and contacts are named by their slots.
pub(crate) trait Site {
    type Vector: crate::def::Vector;

    fn settings(&self) -> &Settings<Self::Vector>;
    /// The strength of gravity.
    fn gravity(&self) -> f32;
    /// The steps that the store has taken, and had when it was last cleared.
    fn steps(&self) -> [u64; 2];
    fn graph(&self) -> &Graph;
    fn marks(&mut self) -> &mut Marks;
    /// The bodies that may have a steadiness. It has room for all.
    fn steadied(&mut self) -> &mut Buffer<u32>;
    /// Scratch, with a quad for each row.
    fn spare(&mut self) -> &mut Buffer<Spare>;

    fn row(&self, body: u32) -> usize;
    fn exists(&self, body: u32) -> bool;
    fn block(&self, body: u32) -> Block;
    fn is_awake(&self, body: u32) -> bool;
    /// Whether a body is loose and stands still.
    fn is_still(&self, body: u32) -> bool;
    /// Whether it has no linear velocity at all, as one that has just been placed.
    fn is_placed(&self, body: u32) -> bool;
    /// Gravity times the height of one body's centre of mass over another's.
    fn fall(&self, from: u32, to: u32) -> f32;
    /// Sets a body's steadiness, and leaves it `spin_share` of its angular velocity.
    fn set_steadiness(&mut self, body: u32, steadiness: f32, spin_share: f32);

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
