//! How much ballast keeps a tall column from buckling.
//!
//! A face is a spring against tilting, and the sweeps can make it only as stiff as its bodies' inertia allows. Under their own
//! weight, 25 boxes on such springs buckle as a mast does (Greenhill 1881). Ballast stiffens their faces in proportion.
//!
//! If the face under body i has the stiffness kᵢ, and tilting it by a radian puts the moment Bᵢ of the weight above on it, the
//! column stands while Σ Bᵢ / kᵢ < 1 (Dunkerley's bound). The least stiffness in all that does so goes with √Bᵢ.

use crate::base::float::{max, min};

/// A column is helped once the sum above is more than this, which it is from about twenty unit boxes on.
pub(crate) const TALL: f32 = 0.68;
/// Its ballast then brings the sum down to this.
const SAFE: f32 = 0.4;
/// No body gets more than this many times its own mass, which is what the lowest of 400 boxes needs.
const MOST_BALLAST: f32 = 2e4;
/// Fewer bodies than this are a load, and no column.
pub(crate) const FEWEST: usize = 4;
/// A contact is above or below a body if its normal has a greater cosine than this with the vertical.
pub(crate) const UPRIGHT: f32 = 0.9;
/// One of several there joins the body to a column if it has this many times the force of any other.
const DOMINANT: f32 = 4.0;

/// The contacts above a body, or those below it.
#[derive(Clone, Copy)]
pub(crate) struct Bearing<T> {
    /// The two greatest forces, which are negative while there are fewer contacts.
    forces: [f32; 2],
    strongest: Option<T>,
}

impl<T> Bearing<T> {
    pub const NONE: Self = Self { forces: [-1.0; 2], strongest: None };

    pub fn add(&mut self, force: f32, contact: T) {
        let [greatest, next] = self.forces;
        if force > greatest {
            self.strongest = Some(contact);
        }
        self.forces = [max(greatest, force), max(next, min(greatest, force))];
    }

    pub fn is_empty(&self) -> bool {
        self.strongest.is_none()
    }

    /// The contact that has nearly all the force, if one has.
    pub fn dominant(self) -> Option<T> {
        self.strongest.filter(|_| self.forces[0] > DOMINANT * self.forces[1])
    }
}

/// The sums over a column, from the top down. A compliance is 1 / k without ballast.
#[derive(Default)]
pub(crate) struct Buckling {
    /// Each body counts as much as gravity pulls on it.
    pub mass: f32,
    moment: f32,
    sum: f32,
    roots: f32,
}

impl Buckling {
    /// Adds the next body and returns its √B. `fall` is gravity times the height of the last body over this one.
    pub fn add(&mut self, mass: f32, fall: f32, compliance: f32) -> f32 {
        self.moment += self.mass * max(fall, 0.0);
        let root = self.moment.sqrt();
        (self.mass, self.sum, self.roots) = (self.mass + mass, self.sum + self.moment * compliance, self.roots + root);
        root
    }

    pub fn is_tall(&self) -> bool {
        self.sum > TALL
    }

    /// How many times its own mass the body with this √B is to have.
    pub fn ballast(&self, root: f32, compliance: f32) -> f32 {
        min(root * self.roots * compliance / SAFE, MOST_BALLAST)
    }
}
