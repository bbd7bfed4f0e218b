//! Columns as kernels see them: indexed without checks, and shared between threads.
//!
//! Whoever creates a view promises that the kernels which get it follow only good indices, and do not race. Whoever
//! borrows an item mutably promises that nobody else has it. Both are `unsafe`, and debug builds check every index.

#![allow(unsafe_code, reason = "gather and scatter")]

use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::Pod;

use crate::lanes::{Consecutive, Index, Lanes, Mask, Quad};

/// Starts to bring what is at `address`, if anything, into the cache.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing, and every x86-64 CPU has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Starts to bring what is at `address`, if anything, into the cache, and to take it from those of other cores.
///
/// A store to a line that another core has read waits until that core has given it up, and stores finish in order, so
/// those waits add up. Asked for ahead, they overlap.
#[inline(always)]
pub fn prefetch_to_write<T>(address: *const T) {
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    // SAFETY: a prefetch reads nothing. The few x86-64 CPUs that lack this one pass over it.
    unsafe {
        std::arch::asm!("prefetchw [{}]", in(reg) address, options(readonly, nostack, preserves_flags));
    }
    #[cfg(not(all(target_arch = "x86_64", not(miri))))]
    let _ = address;
}

/// [`prefetch_to_write`] for all the cache lines of some items.
#[inline]
pub fn prefetch_all_to_write<T>(items: *const [T]) {
    const LINE: usize = 64;
    let (start, bytes) = (items.cast::<u8>(), items.len() * size_of::<T>());
    let lines = if bytes == 0 { 0 } else { (start.addr() % LINE + bytes).div_ceil(LINE) };
    (0..lines).for_each(|line| prefetch_to_write(start.wrapping_add(line * LINE)));
}

/// Out of line, or a debug build would take twice as long to compile.
#[inline(never)]
fn in_range(ids: &impl Index, mut slots: Range<usize>, len: usize) -> bool {
    slots.all(|slot| (ids.index(slot) as usize) < len)
}

/// A column that kernels read by index.
pub struct View<'a, T> {
    items: *const T,
    len: usize,
    borrow: PhantomData<&'a [T]>,
}

/// A column that kernels on several threads read and write by index.
///
/// It holds a raw pointer, since two `&mut` over one array are undefined behaviour even at disjoint indices.
pub struct ViewMut<'a, T>(View<'a, T>, PhantomData<&'a mut [T]>);

impl<T> Clone for View<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Copy for View<'_, T> {}

impl<T> Clone for ViewMut<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Copy for ViewMut<'_, T> {}

// SAFETY: the items are plain data, and the view's creator rules out races on them.
unsafe impl<T: Send + Sync> Send for View<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Send + Sync> Sync for View<'_, T> {}

impl<'a, T: Copy> View<'a, T> {
    /// # Safety
    /// Every index with which the view is used, directly or by a kernel, must be in range.
    pub unsafe fn new(items: &'a [T]) -> Self {
        Self { items: items.as_ptr(), len: items.len(), borrow: PhantomData }
    }

    /// The item at `index`.
    #[inline(always)]
    pub fn get(self, index: u32) -> &'a T {
        debug_assert!((index as usize) < self.len);
        // SAFETY: promised by the view's creator.
        unsafe { &*self.items.add(index as usize) }
    }

    /// The item that `slot` of `ids` names.
    #[inline(always)]
    pub(crate) fn at(self, ids: &impl Index, slot: usize) -> &'a T {
        debug_assert!((ids.index(slot) as usize) < self.len);
        // SAFETY: promised by the view's creator.
        unsafe { &*self.items.byte_add(ids.offset(slot, size_of::<T>())) }
    }

    /// The item at `index`, by a load that the compiler may not merge with others into a slow hardware gather.
    #[inline(always)]
    pub(crate) fn read_alone(self, index: u32) -> T {
        // SAFETY: the pointer comes from a reference.
        unsafe { std::ptr::read_volatile(self.get(index)) }
    }

    /// The items in `range`.
    #[inline(always)]
    pub fn slice(self, range: Range<usize>) -> &'a [T] {
        assert!(range.start <= range.end && range.end <= self.len);
        // SAFETY: in range, and the view's creator rules out a writer.
        unsafe { std::slice::from_raw_parts(self.items.add(range.start), range.len()) }
    }

    /// Starts to bring the byte at `offset` in each indexed item into the cache.
    #[inline(always)]
    pub fn prefetch(self, ids: &[u32], offset: usize) {
        ids.iter().for_each(|&id| prefetch(self.items.wrapping_add(id as usize).wrapping_byte_add(offset)));
    }

    #[inline(always)]
    fn check<L: Lanes>(self, ids: &impl Index, at: usize, offset: usize) {
        assert!(offset.is_multiple_of(4) && offset + size_of::<Quad>() <= size_of::<T>() && align_of::<T>() >= 4);
        debug_assert!(in_range(ids, at..at + L::WIDTH, self.len));
    }
}

impl<T: Pod> View<'_, T> {
    /// The quad that starts `offset` bytes into each indexed item.
    #[inline(always)]
    pub(crate) fn gather_field<L: Lanes>(self, offset: usize, ids: &impl Index, at: usize) -> [L; 4] {
        self.check::<L>(ids, at, offset);
        // SAFETY: the quad lies inside an item, and the view's creator vouches for the indices.
        unsafe { L::gather(self.items.cast::<u8>().add(offset), size_of::<T>(), ids, at) }
    }

    /// The first quad of each indexed item.
    #[inline(always)]
    pub(crate) fn gather<L: Lanes>(self, ids: &impl Index, at: usize) -> [L; 4] {
        self.gather_field(0, ids, at)
    }
}

impl View<'_, [f64; 2]> {
    /// The offset from one indexed point, or from the origin, to another.
    #[inline(always)]
    pub(crate) fn offsets<L: Lanes, I: Index>(self, from: Option<&I>, to: &I, at: usize) -> [L; 2] {
        self.check::<L>(from.unwrap_or(to), at, 0);
        self.check::<L>(to, at, 0);
        // SAFETY: the view's creator vouches for the indices.
        unsafe { L::offsets(self.items, from, to, at) }
    }
}

impl<'a, T: Copy> ViewMut<'a, T> {
    /// # Safety
    /// Every index with which the view is used, directly or by a kernel, must be in range. While an item is being
    /// written or is borrowed mutably, nothing else may touch it, on this thread or another.
    pub unsafe fn new(items: &'a mut [T]) -> Self {
        Self(View { len: items.len(), items: items.as_mut_ptr().cast_const(), borrow: PhantomData }, PhantomData)
    }

    /// The same column, to read.
    #[inline(always)]
    pub fn read(self) -> View<'a, T> {
        self.0
    }

    /// Starts to [take](prefetch_to_write) the items in `range` from other cores.
    #[inline(always)]
    pub fn prefetch_to_write(self, range: Range<usize>) {
        prefetch_all_to_write(std::ptr::slice_from_raw_parts(self.0.items.wrapping_add(range.start), range.len()));
    }

    /// The same for the item in each slot of a block.
    #[inline(always)]
    pub fn prefetch_rows_to_write(self, rows: &crate::lanes::BodyRows) {
        (0..crate::BLOCK).for_each(|slot| prefetch_to_write(self.0.items.wrapping_add(rows.get(slot) as usize)));
    }

    /// The item at `index`, to write.
    ///
    /// # Safety
    /// Until the borrow ends, nothing else may touch the item, through this view or any copy of it.
    #[inline(always)]
    pub unsafe fn get_mut(self, index: u32) -> &'a mut T {
        debug_assert!((index as usize) < self.0.len);
        // SAFETY: the view's creator vouches for the index, and the caller rules out any other use.
        unsafe { &mut *self.0.items.cast_mut().add(index as usize) }
    }

    /// The items in `range`, to write.
    ///
    /// # Safety
    /// Until the borrow ends, nothing else may touch the items, through this view or any copy of it.
    #[inline(always)]
    pub unsafe fn slice_mut(self, range: Range<usize>) -> &'a mut [T] {
        assert!(range.start <= range.end && range.end <= self.0.len);
        // SAFETY: in range, and the caller rules out any other use.
        unsafe { std::slice::from_raw_parts_mut(self.0.items.cast_mut().add(range.start), range.len()) }
    }
}

impl<T: Pod> ViewMut<'_, T> {
    #[inline(always)]
    pub(crate) fn gather<L: Lanes>(self, ids: &impl Index, at: usize) -> [L; 4] {
        self.0.gather(ids, at)
    }

    #[inline(always)]
    pub(crate) fn scatter_field<L: Lanes>(self, offset: usize, ids: &impl Index, at: usize, values: [L; 4]) {
        self.0.check::<L>(ids, at, offset);
        // SAFETY: the quad lies inside an item of plain data, and the view's creator vouches for the indices.
        unsafe { L::scatter(self.0.items.cast_mut().cast::<u8>().add(offset), size_of::<T>(), ids, at, values) }
    }

    #[inline(always)]
    pub(crate) fn scatter<L: Lanes>(self, ids: &impl Index, at: usize, values: [L; 4]) {
        self.scatter_field(0, ids, at, values);
    }

    /// Writes `N` quads from `offset` on in each indexed item, but leaves those of the lanes outside `mask` untouched.
    #[cfg(feature = "d3")]
    #[inline(always)]
    pub(crate) fn scatter_fields_where<L: Lanes, const N: usize>(
        self,
        mask: L::Mask,
        offset: usize,
        ids: &impl Index,
        at: usize,
        quads: [[L; 4]; N],
    ) {
        assert!(offset + N * size_of::<Quad>() <= size_of::<T>());
        let mut lanes = mask.bits();
        if lanes == (1 << L::WIDTH) - 1 {
            for (field, quad) in quads.into_iter().enumerate() {
                self.scatter_field(offset + field * size_of::<Quad>(), ids, at, quad);
            }
        } else if lanes != 0 {
            let mut fields = [[[0.0_f32; 4]; N]; crate::BLOCK];
            for (field, quad) in quads.into_iter().enumerate() {
                store_quads(&mut fields, field * size_of::<Quad>(), 0, quad);
            }
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % crate::BLOCK;
                // SAFETY: the borrow ends with this write, and the view's creator rules out a race on it.
                let item = bytemuck::bytes_of_mut(unsafe { self.get_mut(ids.index(at + lane)) });
                item[offset..][..N * size_of::<Quad>()].copy_from_slice(bytemuck::bytes_of(&fields[lane]));
                lanes &= lanes - 1;
            }
        }
    }

    /// Like [`scatter`](Self::scatter) for items of one quad, but leaves those of the lanes outside `mask` untouched.
    #[inline(always)]
    pub(crate) fn scatter_where<L: Lanes>(self, mask: L::Mask, ids: &impl Index, at: usize, values: [L; 4]) {
        let mut lanes = mask.bits();
        if lanes == (1 << L::WIDTH) - 1 {
            self.scatter(ids, at, values);
        } else if lanes != 0 {
            let mut items = [T::zeroed(); crate::BLOCK];
            store_quads(&mut items, 0, 0, values);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                // SAFETY: the borrow ends with this write, and the view's creator rules out a race on it.
                *unsafe { self.get_mut(ids.index(at + lane)) } = items[lane];
                lanes &= lanes - 1;
            }
        }
    }
}

#[cfg(feature = "d3")]
impl View<'_, [f64; 4]> {
    /// The offset from one indexed point of three coordinates, or from the origin, to another.
    #[inline(always)]
    pub(crate) fn offsets<L: Lanes, I: Index>(self, from: Option<&I>, to: &I, at: usize) -> [L; 3] {
        /// Every other pair of coordinates.
        struct Alternate<'a, I>(&'a I);

        impl<I: Index> Index for Alternate<'_, I> {
            #[inline(always)]
            fn offset(&self, slot: usize, stride: usize) -> usize {
                self.0.offset(slot, 2 * stride)
            }
        }
        self.check::<L>(from.unwrap_or(to), at, 0);
        self.check::<L>(to, at, 0);
        let (pairs, from, to) = (self.items.cast::<[f64; 2]>(), from.map(Alternate), Alternate(to));
        // SAFETY: each item is two pairs, and the view's creator vouches for the indices.
        let ([x, y], [z, _]) =
            unsafe { (L::offsets(pairs, from.as_ref(), &to, at), L::offsets(pairs.add(1), from.as_ref(), &to, at)) };
        [x, y, z]
    }
}

/// The quad that starts `offset` bytes into each of a block's items, wherever they are.
#[cfg(feature = "d3")]
#[inline(always)]
pub(crate) fn gather_each<T: Pod, L: Lanes>(items: &[&T; crate::BLOCK], offset: usize, at: usize) -> [L; 4] {
    struct Each<'a, T>(&'a [&'a T; crate::BLOCK], usize);

    impl<T> crate::lanes::Locate for Each<'_, T> {
        #[inline(always)]
        unsafe fn address(&self, _: *const u8, slot: usize, _: usize) -> *const u8 {
            // Volatile for the same reason as an index's.
            // SAFETY: the pointer comes from a reference.
            std::ptr::from_ref(unsafe { std::ptr::read_volatile(&self.0[slot % crate::BLOCK]) })
                .cast::<u8>()
                .wrapping_add(self.1)
        }
    }
    assert!(offset.is_multiple_of(4) && offset + size_of::<Quad>() <= size_of::<T>() && align_of::<T>() >= 4);
    // SAFETY: each quad lies inside an item of plain data that is borrowed.
    unsafe { L::gather(std::ptr::null(), 0, &Each(items, offset), at) }
}

/// Reads a block's own quads.
#[inline(always)]
pub(crate) fn load_quads<L: Lanes>(quads: &[Quad; crate::BLOCK], at: usize) -> [L; 4] {
    // SAFETY: the indices are the array's own.
    unsafe { View::new(quads) }.gather(&Consecutive(0), at)
}

/// Writes the quad `offset` bytes into each of a block's own items.
#[inline(always)]
pub(crate) fn store_quads<T: Pod, L: Lanes>(items: &mut [T; crate::BLOCK], offset: usize, at: usize, values: [L; 4]) {
    // SAFETY: the indices are the array's own, and it is borrowed exclusively.
    unsafe { ViewMut::new(items) }.scatter_field(offset, &Consecutive(0), at, values);
}
