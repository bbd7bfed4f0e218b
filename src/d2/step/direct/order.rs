//! The greater and the lesser of two numbers. The standard ones leave the sign of a zero to the platform.

pub(super) trait Order {
    fn at_least(self, least: Self) -> Self;
    fn at_most(self, most: Self) -> Self;
}

impl Order for f64 {
    #[inline(always)]
    fn at_least(self, least: Self) -> Self {
        if self > least { self } else { least }
    }

    #[inline(always)]
    fn at_most(self, most: Self) -> Self {
        if self < most { self } else { most }
    }
}
