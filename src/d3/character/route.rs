//! The way that a character has come in a step, and what it met on the way.

use super::planes::{Plane, Planes};
use crate::d3::math::Position;

/// More than a ride, a flight and a stride with all their casts need. Past it, the last leg is straightened.
const MAX_CORNERS: usize = 48;

#[derive(Clone, Copy, Debug)]
pub(super) struct Route {
    /// Where its body is now.
    pub at: Position,
    /// The planes that stopped it or turned it aside.
    pub met: Planes,
    corners: [Position; MAX_CORNERS],
    len: usize,
}

impl Route {
    pub fn new(start: Position) -> Self {
        Self { at: start, met: Planes::default(), corners: [start; MAX_CORNERS], len: 1 }
    }

    /// Ends a straight leg where the character is now.
    pub fn mark(&mut self) {
        if self.corners[self.len - 1] != self.at {
            self.len = MAX_CORNERS.min(self.len + 1);
            self.corners[self.len - 1] = self.at;
        }
    }

    /// Ends a leg against `plane`.
    pub fn meet(&mut self, plane: Plane) {
        self.mark();
        if self.met.iter().all(|other| (other.shape, other.piece) != (plane.shape, plane.piece)) {
            self.met.insert(plane);
        }
    }

    /// The start, and the end of each leg.
    pub fn corners(&self) -> &[Position] {
        &self.corners[..self.len]
    }
}
