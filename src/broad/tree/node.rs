//! One node of the tree: a short array of entries, sorted by key.

use talux_kernels::boxes::Bounds;
use wide::f32x4;

/// No node or leaf.
pub(super) const NONE: u32 = u32::MAX;
/// The most entries in a node. A search tests them all, so more would save few levels and cost many tests.
pub(super) const FANOUT: usize = 8;
/// The fewest entries in a node other than the root.
pub(super) const MIN_FILL: usize = FANOUT / 2;

/// A leaf, or a node as its parent sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entry<const N: usize> {
    pub bounds: Bounds<N>,
    /// At most every key below this entry, and at least every key below the entries before it.
    pub key: u64,
    /// The leaf at height 0, else the node.
    pub child: u32,
    /// The caller's item, at height 0.
    pub item: u32,
}

impl<const N: usize> Entry<N> {
    /// Fills a node's unused places. It adds nothing to a union and sorts last, so loops need not stop at the length.
    const VACANT: Self = Self {
        bounds: Bounds { low: [f32::INFINITY; N], high: [f32::NEG_INFINITY; N] },
        key: u64::MAX,
        child: NONE,
        item: NONE,
    };
}

#[derive(Clone, Copy)]
pub(super) struct Node<const N: usize> {
    /// Meaningless in the root. In a free node, the next free one.
    pub parent: u32,
    pub len: u8,
    /// The levels below this node: 0 if its entries are leaves.
    pub height: u8,
    pub entries: [Entry<N>; FANOUT],
}

impl<const N: usize> Node<N> {
    pub fn new(height: u8) -> Self {
        Self { entries: [Entry::VACANT; FANOUT], parent: NONE, len: 0, height }
    }

    /// The entries in use.
    #[inline(always)]
    pub fn used(&self) -> &[Entry<N>] {
        &self.entries[..self.len.into()]
    }

    /// A bit for each entry whose box overlaps `bounds`.
    #[inline(always)]
    pub fn overlapping(&self, bounds: &Bounds<N>) -> u32 {
        let mut bits = 0;
        for (index, [a, b, c, d]) in self.entries.as_chunks().0.iter().enumerate() {
            let mut meets = !f32x4::ZERO;
            // Two axes at a time, since one transposition then serves four sides.
            for [x, y] in (0..N.div_ceil(2)).map(|pair| [2 * pair, (N - 1).min(2 * pair + 1)]) {
                let sides = |&Entry { bounds: Bounds { low, high }, .. }: &Entry<N>| {
                    f32x4::from_array([low[x], low[y], high[x], high[y]])
                };
                let [left, bottom, right, top] = f32x4::transpose([sides(a), sides(b), sides(c), sides(d)]);
                meets &= left.simd_le(f32x4::splat(bounds.high[x])) & f32x4::splat(bounds.low[x]).simd_le(right);
                meets &= bottom.simd_le(f32x4::splat(bounds.high[y])) & f32x4::splat(bounds.low[y]).simd_le(top);
            }
            bits |= meets.to_bitmask() << (4 * index);
        }
        bits & ((1 << self.len) - 1)
    }

    /// The box around all entries.
    #[inline]
    pub fn bounds(&self) -> Bounds<N> {
        self.entries[1..].iter().fold(self.entries[0].bounds, |bounds, entry| bounds.union(entry.bounds))
    }

    /// How many entries have a key of at most `key`.
    #[inline]
    pub fn rank(&self, key: u64) -> usize {
        self.entries.iter().filter(|entry| entry.key <= key).count()
    }

    /// Where `child`, which must be here, is among the entries.
    #[inline]
    pub fn slot_of(&self, child: u32) -> usize {
        debug_assert!(self.used().iter().any(|entry| entry.child == child), "not in this node");
        (1..FANOUT).map(|slot| slot * usize::from(self.entries[slot].child == child)).sum()
    }

    #[inline]
    pub fn insert(&mut self, slot: usize, entry: Entry<N>) {
        let len = usize::from(self.len);
        if slot < len {
            self.entries.copy_within(slot..len, slot + 1);
        }
        self.entries[slot] = entry;
        self.len += 1;
    }

    #[inline]
    pub fn remove(&mut self, slot: usize) -> Entry<N> {
        let entry = self.entries[slot];
        self.entries.copy_within(slot + 1.., slot);
        self.entries[FANOUT - 1] = Entry::VACANT;
        self.len -= 1;
        entry
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.entries[len..].fill(Entry::VACANT);
        self.len = len as u8;
    }
}
