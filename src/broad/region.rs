//! Boxes in the world's 64 bits, and how they are rounded to the 32 of the indexes.

use talux_kernels::boxes::Bounds;

/// A box of the world with `N` axes.
pub(crate) trait Region<const N: usize>: Copy {
    /// Its least coordinates and its greatest.
    fn corners(self) -> [[f64; N]; 2];

    /// The smallest 32-bit box that holds it.
    #[inline]
    fn rounded_out(self) -> Bounds<N> {
        let ([low, high], mut bounds) = (self.corners(), Bounds::EMPTY);
        for axis in 0..N {
            (bounds.low[axis], bounds.high[axis]) = (-round_up(-low[axis]), round_up(high[axis]));
        }
        bounds
    }

    /// The same, counted from `origin`.
    #[inline]
    fn seen_from(self, origin: [f64; N]) -> Bounds<N> {
        let mut corners = self.corners();
        for axis in 0..N {
            (corners[0][axis], corners[1][axis]) = (corners[0][axis] - origin[axis], corners[1][axis] - origin[axis]);
        }
        corners.rounded_out()
    }
}

impl<const N: usize> Region<N> for [[f64; N]; 2] {
    #[inline]
    fn corners(self) -> Self {
        self
    }
}

/// The least 32-bit float that is not below `value`. Unlike [`f32::next_up`] it has no branch to mispredict.
#[inline]
fn round_up(value: f64) -> f32 {
    let nearest = value as f32;
    let bits = nearest.to_bits() as i32;
    let upwards = (bits >> 31) | 1;
    f32::from_bits(bits.wrapping_add(upwards * i32::from(f64::from(nearest) < value)) as u32)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn rounding_up_gives_the_least_float_not_below(value in prop::num::f64::ANY, near in -1e9..1e9) {
            for value in [value, near, 0.0, -0.0, 1e-60, -1e-60].into_iter().filter(|value| value.is_finite()) {
                let rounded = round_up(value);
                prop_assert!(f64::from(rounded) >= value && f64::from(rounded.next_down()) < value);
            }
        }
    }
}
