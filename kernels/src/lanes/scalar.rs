//! One lane of plain Rust: the oracle that the other back ends must match.

use super::{Floats, Index, Lanes, Locate, Mask, Quad};

impl Mask for bool {
    #[inline(always)]
    fn bits(self) -> u32 {
        u32::from(self)
    }
}

impl Lanes for f32 {
    const WIDTH: usize = 1;
    type Mask = bool;
    type Paired = Self;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn load(row: &Floats, at: usize) -> Self {
        row[at]
    }

    #[inline(always)]
    fn store(self, row: &mut Floats, at: usize) {
        row[at] = self;
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        f32::sqrt(self)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        f32::abs(self)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline(always)]
    fn lt(self, other: Self) -> bool {
        self < other
    }

    #[inline(always)]
    fn le(self, other: Self) -> bool {
        self <= other
    }

    #[inline(always)]
    fn has(self, bits: u32) -> bool {
        self.to_bits() & bits != 0
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        if mask { yes } else { no }
    }

    #[inline(always)]
    unsafe fn gather(base: *const u8, stride: usize, ids: &impl Locate, at: usize) -> [Self; 4] {
        // SAFETY: the caller vouches for the index.
        unsafe { ids.address(base, at, stride).cast::<Quad>().read() }
    }

    #[inline(always)]
    unsafe fn scatter(base: *mut u8, stride: usize, ids: &impl Index, at: usize, values: [Self; 4]) {
        // SAFETY: the caller vouches for the index.
        unsafe { base.add(ids.offset(at, stride)).cast::<Quad>().write(values) }
    }

    #[inline(always)]
    unsafe fn offsets<I: Index>(points: *const [f64; 2], from: Option<&I>, to: &I, at: usize) -> [Self; 2] {
        // SAFETY: the caller vouches for the indices.
        let read = |ids: &I| unsafe { points.byte_add(ids.offset(at, size_of::<[f64; 2]>())).read() };
        let (from, to) = (from.map_or([0.0; 2], read), read(to));
        [(to[0] - from[0]) as f32, (to[1] - from[1]) as f32]
    }
}
