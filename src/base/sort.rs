//! Sorting for lists that are usually short.
//!
//! The standard sort is 4 KB of code for each type and order, which a page that uses the WebAssembly module has to download.
//! There these methods are a Shell sort of a few hundred bytes, and elsewhere they are the standard sort. Lists that are long
//! in every step call that directly.

use std::cmp::Ordering;

/// Whether the size of the code counts for more than the speed of a long sort.
const IS_DOWNLOADED: bool = cfg!(target_family = "wasm");
/// The gaps of Sedgewick (1986), 4ᵏ + 3 · 2ᵏ⁻¹ + 1, with which no input takes more than O(n^(4/3)) comparisons.
const GAPS: [usize; 11] = [1, 8, 23, 77, 281, 1073, 4193, 16577, 65921, 262_913, 1_050_113];
/// A list of up to this many items is sorted by insertion alone, as the standard sort does it.
const SHORT: usize = 20;

/// The methods of `sort_unstable`. Items that compare equal may end in any order, so no result may depend on theirs.
pub(crate) trait SortShort<T> {
    fn sort_short_by(&mut self, order: impl FnMut(&T, &T) -> Ordering);

    fn sort_short_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.sort_short_by(|a, b| key(a).cmp(&key(b)));
    }

    fn sort_short(&mut self)
    where
        T: Ord,
    {
        self.sort_short_by(T::cmp);
    }
}

impl<T> SortShort<T> for [T] {
    #[inline]
    fn sort_short_by(&mut self, order: impl FnMut(&T, &T) -> Ordering) {
        if IS_DOWNLOADED { shell_sort(self, order) } else { self.sort_unstable_by(order) }
    }
}

fn shell_sort<T>(items: &mut [T], mut order: impl FnMut(&T, &T) -> Ordering) {
    for &gap in gaps(items.len()).iter().rev() {
        for mut at in gap..items.len() {
            while at >= gap && order(&items[at], &items[at - gap]).is_lt() {
                items.swap(at, at - gap);
                at -= gap;
            }
        }
    }
}

fn gaps(len: usize) -> &'static [usize] {
    &GAPS[..if len <= SHORT { 1 } else { GAPS.partition_point(|&gap| gap < len) }]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::shell_sort;

    proptest! {
        #![proptest_config(crate::base::seeded(64))]

        #[test]
        fn the_shell_sort_agrees_with_the_standard_one(mut items in prop::collection::vec(0..500u32, 0..1500)) {
            let mut expected = items.clone();
            expected.sort_unstable();
            shell_sort(&mut items, u32::cmp);
            prop_assert_eq!(items, expected);
        }
    }
}
