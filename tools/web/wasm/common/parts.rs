//! Vectors as the numbers that cross between JavaScript and the module.

/// A quaternion has the most.
pub const MAX_PARTS: usize = 4;

/// A point, a vector or a rotation. Some of those are a single number in two dimensions.
pub trait Parts {
    /// Ignores the parts that it has no use for.
    fn from_parts(parts: [f64; MAX_PARTS]) -> Self;

    fn parts(self) -> impl Iterator<Item = f64>;
}

impl Parts for f32 {
    fn from_parts([first, ..]: [f64; MAX_PARTS]) -> Self {
        first as Self
    }

    fn parts(self) -> impl Iterator<Item = f64> {
        [self.into()].into_iter()
    }
}

/// Implements [`Parts`] for types that convert to and from arrays.
macro_rules! parts {
    ($($type:ty: [$scalar:ty; $count:literal]),+) => {$(
        impl $crate::common::parts::Parts for $type {
            fn from_parts(parts: [f64; $crate::common::parts::MAX_PARTS]) -> Self {
                std::array::from_fn::<_, $count, _>(|index| parts[index] as $scalar).into()
            }

            fn parts(self) -> impl Iterator<Item = f64> {
                <[$scalar; $count]>::from(self).into_iter().map(f64::from)
            }
        }
    )+};
}
pub(crate) use parts;
