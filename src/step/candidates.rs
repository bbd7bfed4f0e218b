//! The pairs that the search has proposed, kept in the order of the blocks in which it found them.
//!
//! A worker's share of them is then the part of space that it has in every other phase. If it read poses from all over the
//! world, each worker would have to take all its own back when it next wrote them.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use talux_scheduler::{HAS_THREADS, Stage, Team};

use super::pairs::{Admit, Search};
use crate::base::buffer::Memory;
use crate::base::error::Result;
use crate::schedule::share;
use crate::schedule::shared::{Apart, HELD, SharedList};

/// The fewest blocks of shapes worth a worker's while.
const GRAIN: usize = 4;

/// Pairs that one worker appended together.
#[derive(Clone, Copy, Default)]
struct Piece {
    /// The first block of the worker's claim. Once the pieces are in order, how many pairs come before this one's.
    place: usize,
    start: usize,
    len: usize,
}

/// Oriented pairs whose boxes overlap and that may touch. None was in contact when it was listed.
pub(crate) struct Candidates {
    pub(super) pairs: SharedList<[u32; 2]>,
    /// The order of the first pairs. Any others are in order as they are.
    pieces: SharedList<Piece>,
}

impl Candidates {
    pub(super) fn new(memory: &Memory) -> Self {
        Self { pairs: SharedList::new(memory), pieces: SharedList::new(memory) }
    }

    /// Makes room for so many pairs among so many blocks of shapes.
    pub(super) fn reserve(&mut self, pairs: usize, blocks: usize) -> Result<()> {
        self.pairs.reserve(pairs)?;
        // Each claim may end with a short piece.
        let is_shared = HAS_THREADS && Stage { blocks, grain: GRAIN }.is_shareable();
        self.pieces.reserve(if is_shared { self.pairs.room() / HELD + blocks } else { 0 })
    }

    pub fn len(&self) -> usize {
        self.pairs.offered()
    }

    pub(super) fn clear(&mut self) {
        self.pairs.truncate(0);
        self.pieces.truncate(0);
    }

    /// Replaces them with what a search proposes, as far as there is room. Returns a measure of its work.
    pub(super) fn list<const N: usize>(
        &mut self,
        search: &Search<'_, N, impl Admit<N> + Sync>,
        team: &mut Team<'_>,
    ) -> u64 {
        let stage = Stage { blocks: search.broad.awake.boxes.len(), grain: GRAIN };
        let is_shared = HAS_THREADS && team.concurrency() > 1 && stage.is_shareable();
        let (pairs, pieces, work) = (self.pairs.open(), self.pieces.open(), Apart(AtomicU64::new(0)));
        team.for_each(stage, |blocks, _| {
            let (place, mut pieces) = (blocks.start, pieces.writer());
            let mut note = |taken: Range<usize>| pieces.push(Piece { place, start: taken.start, len: taken.len() });
            let mut out = pairs.writer();
            out.tell = is_shared.then_some(&mut note);
            work.0.fetch_add(search.run(blocks, |pair| out.push(pair)), Relaxed);
        });
        drop((pairs, pieces));
        if is_shared {
            let pieces = self.pieces.items_mut();
            pieces.sort_unstable_by_key(|piece| (piece.place, piece.start));
            pieces.iter_mut().fold(0, |before, piece| {
                piece.place = before;
                before + piece.len
            });
        }
        work.0.into_inner()
    }

    /// The share of the pairs that `part` is of `0..whole`.
    #[inline]
    pub fn share(&self, part: &Range<usize>, whole: usize) -> impl Iterator<Item = &[[u32; 2]]> + Clone {
        let (pairs, pieces) = (self.pairs.items(), if HAS_THREADS { self.pieces.items() } else { &[] });
        let (Range { start, end }, ordered) =
            (share(pairs.len(), part, whole), pieces.last().map_or(0, |it| it.place + it.len));
        let first = pieces.partition_point(|piece| piece.place + piece.len <= start);
        let pieces = pieces[first..].iter().copied().take_while(move |piece| piece.place < end);
        pieces.chain([Piece { place: ordered, start: ordered, len: pairs.len() - ordered }]).map(move |piece| {
            let [from, to] = [start, end].map(|at| piece.start + at.saturating_sub(piece.place).min(piece.len));
            &pairs[from..to]
        })
    }
}
