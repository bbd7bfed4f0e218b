//! Frames in 64 bits.

use crate::d3::geometry::Precise;
use crate::d3::math::{Pose, Rotation};

/// Where one frame is in another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub origin: Precise,
    axes: [Precise; 3],
}

impl Frame {
    /// One that is not turned.
    #[inline]
    pub fn at(origin: Precise) -> Self {
        Self { origin, axes: [Precise([1.0, 0.0, 0.0]), Precise([0.0, 1.0, 0.0]), Precise([0.0, 0.0, 1.0])] }
    }

    /// A direction of this frame, in the outer one.
    #[inline]
    pub fn turn(&self, Precise([x, y, z]): Precise) -> Precise {
        self.axes[0] * x + self.axes[1] * y + self.axes[2] * z
    }

    /// A direction of the outer frame, in this one.
    #[inline]
    pub fn turn_back(&self, direction: Precise) -> Precise {
        Precise([self.axes[0].dot(direction), self.axes[1].dot(direction), self.axes[2].dot(direction)])
    }

    #[inline]
    pub fn to_outer(self, point: Precise) -> Precise {
        self.origin + self.turn(point)
    }

    #[inline]
    pub fn to_inner(self, point: Precise) -> Precise {
        self.turn_back(point - self.origin)
    }

    /// This frame as it lies in another, which has the same outer frame.
    #[inline]
    pub fn seen_from(&self, other: &Self) -> Self {
        let [x, y, z] = self.axes;
        Self { origin: other.to_inner(self.origin), axes: [other.turn_back(x), other.turn_back(y), other.turn_back(z)] }
    }
}

impl From<Pose> for Frame {
    /// The axes are square and of unit length to 64 bits, although the quaternion has unit length only to 32.
    #[inline]
    fn from(Pose { position, rotation: Rotation { x, y, z, w } }: Pose) -> Self {
        let (x, y, z, w) = (f64::from(x), f64::from(y), f64::from(z), f64::from(w));
        let two = 2.0 / ((x * x + y * y) + (z * z + w * w));
        let axes = [
            Precise([1.0 - two * (y * y + z * z), two * (x * y + z * w), two * (x * z - y * w)]),
            Precise([two * (x * y - z * w), 1.0 - two * (x * x + z * z), two * (y * z + x * w)]),
            Precise([two * (x * z + y * w), two * (y * z - x * w), 1.0 - two * (x * x + y * y)]),
        ];
        Self { origin: Precise(position.into()), axes }
    }
}
