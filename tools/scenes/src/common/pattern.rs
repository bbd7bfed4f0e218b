//! Grids and random numbers, by which the built-in scenes lay out their bodies.

/// The column and row of the `index`th cell of a grid that fills row by row.
pub(crate) fn cell(index: usize, columns: usize) -> (f64, f64) {
    ((index % columns) as f64, (index / columns) as f64)
}

/// The whole number nearest to the square root, and at least 1.
pub(crate) fn side_of_square(area: f64) -> usize {
    (area.sqrt().round() as usize).max(1)
}

/// Steele, Lea and Flood's SplitMix64. It is spelt out here because a scene must never change with a dependency.
pub(crate) struct Random(pub(crate) u64);

impl Random {
    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    pub(crate) fn below(&mut self, end: usize) -> usize {
        (self.bits() % end as u64) as usize
    }

    pub(crate) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * ((self.bits() >> 11) as f64 / (1u64 << 53) as f64)
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for end in (1..items.len()).rev() {
            items.swap(end, self.below(end + 1));
        }
    }
}
