//! The caller's pointers, checked as far as they can be. No other file reads or writes through one.
//!
//! A function makes all its outputs before it changes anything, so that a null one is refused in time. Outputs are
//! written and never read, since C may leave them uninitialised.
//!
//! A number of eight bytes need only be aligned to four, because 32-bit Windows aligns its stack no further.

use std::borrow::Cow;
use std::mem::MaybeUninit;
use std::slice;

use crate::status::{Failure, Outcome};

/// An item of the caller's, which may be aligned to only four bytes.
#[repr(C, packed(4))]
pub(crate) struct Loose<T>(T);

impl<T: Copy> Loose<T> {
    #[inline]
    pub fn get(&self) -> T {
        self.0
    }
}

/// Room for such an item.
#[repr(transparent)]
pub(crate) struct Place<T>(MaybeUninit<Loose<T>>);

impl<T> Place<T> {
    #[inline]
    pub fn write(&mut self, item: T) {
        self.0.write(Loose(item));
    }
}

fn check<T>(pointer: *const T, name: &'static str) -> Outcome {
    if pointer.is_null() || !pointer.is_aligned() { Err(Failure::Null(name)) } else { Ok(()) }
}

/// A count of items that can be in memory together.
fn length<T>(count: u64) -> Outcome<usize> {
    let fits = |&count: &usize| count <= isize::MAX as usize / size_of::<T>();
    usize::try_from(count).ok().filter(fits).ok_or(Failure::Range("an array is longer than memory"))
}

/// An array to read, of items that need at most four bytes of alignment. It may be null if it is empty.
pub(crate) unsafe fn input<'a, T>(pointer: *const T, count: impl Into<u64>, name: &'static str) -> Outcome<&'a [T]> {
    const { assert!(align_of::<T>() <= 4, "use `loose_input`") };
    match length::<T>(count.into())? {
        0 => Ok(&[]),
        count => check(pointer, name).map(|()| slice::from_raw_parts(pointer, count)),
    }
}

/// An array of any items to read. It may be null if it is empty.
pub(crate) unsafe fn loose_input<'a, T>(
    pointer: *const T,
    count: impl Into<u64>,
    name: &'static str,
) -> Outcome<&'a [Loose<T>]> {
    input(pointer.cast(), count, name)
}

/// An array to hand to the engine. It is copied only if it is aligned less strictly than its items need.
pub(crate) unsafe fn aligned_input<'a, T: Copy>(
    pointer: *const T,
    count: u32,
    name: &'static str,
) -> Outcome<Cow<'a, [T]>> {
    Ok(match loose_input(pointer, count, name)? {
        items @ [_, ..] if pointer.is_aligned() => Cow::Borrowed(slice::from_raw_parts(pointer, items.len())),
        items => items.iter().map(Loose::get).collect(),
    })
}

/// An array to write. It may be null if it is empty.
pub(crate) unsafe fn output<'a, T>(
    pointer: *mut T,
    count: impl Into<u64>,
    name: &'static str,
) -> Outcome<&'a mut [Place<T>]> {
    match length::<T>(count.into())? {
        0 => Ok(&mut []),
        count => check(pointer.cast::<Place<T>>(), name).map(|()| slice::from_raw_parts_mut(pointer.cast(), count)),
    }
}

/// One value to write.
pub(crate) struct Out<'a, T>(Option<&'a mut Place<T>>);

impl<T> Out<'_, T> {
    pub unsafe fn new(pointer: *mut T, name: &'static str) -> Outcome<Self> {
        let place = pointer.cast::<Place<T>>();
        check(place, name).map(|()| Self(place.as_mut()))
    }

    /// A value that the caller may decline, with null.
    pub unsafe fn optional(pointer: *mut T, name: &'static str) -> Outcome<Self> {
        if pointer.is_null() { Ok(Self(None)) } else { Self::new(pointer, name) }
    }

    /// Writes the value, as the successful end of a call.
    pub fn put(self, value: T) -> Outcome {
        if let Some(place) = self.0 {
            place.write(value);
        }
        Ok(())
    }
}

/// The end of a call that had `count` results, and room for `capacity`.
fn completeness(count: usize, capacity: usize) -> Outcome {
    if capacity == 0 || count <= capacity { Ok(()) } else { Err(Failure::Incomplete) }
}

/// Room for a list of results, each of which has a part in two arrays, and for their true number.
pub(crate) struct Records<'a, A, B> {
    first: &'a mut [Place<A>],
    second: &'a mut [Place<B>],
    count: usize,
    total: Out<'a, u32>,
}

impl<const IDS: usize, const NUMBERS: usize> Records<'_, [u64; IDS], [f64; NUMBERS]> {
    /// Records of some integers and some numbers.
    pub unsafe fn new(ids: *mut u64, numbers: *mut f64, capacity: u32, total: *mut u32) -> Outcome<Self> {
        let (first, second) = (output(ids.cast(), capacity, "ids")?, output(numbers.cast(), capacity, "numbers")?);
        Ok(Self { first, second, count: 0, total: Out::new(total, "total")? })
    }
}

impl<A> Records<'_, A, ()> {
    /// Results that are in one array.
    pub unsafe fn list(items: *mut A, capacity: u32, total: *mut u32) -> Outcome<Self> {
        let first = output(items, capacity, "the array for the results")?;
        Ok(Self { first, second: &mut [], count: 0, total: Out::new(total, "total")? })
    }

    pub fn fill_list(self, items: impl IntoIterator<Item = A>) -> Outcome {
        self.fill(items.into_iter().map(|item| (item, ())))
    }
}

impl<A, B> Records<'_, A, B> {
    #[inline]
    pub fn push(&mut self, first: A, second: B) {
        if let Some(place) = self.first.get_mut(self.count) {
            place.write(first);
        }
        if let Some(place) = self.second.get_mut(self.count) {
            place.write(second);
        }
        self.count += 1;
    }

    pub fn finish(self) -> Outcome {
        self.total.put(self.count.try_into().unwrap_or(u32::MAX))?;
        completeness(self.count, self.first.len())
    }

    pub fn fill(mut self, records: impl IntoIterator<Item = (A, B)>) -> Outcome {
        records.into_iter().for_each(|(first, second)| self.push(first, second));
        self.finish()
    }
}

/// Room for bytes, and for their true number.
pub(crate) struct Bytes<'a> {
    room: &'a mut [Place<u8>],
    total: Out<'a, u64>,
}

impl Bytes<'_> {
    pub unsafe fn new(bytes: *mut u8, capacity: u64, total: *mut u64) -> Outcome<Self> {
        Ok(Self { room: output(bytes, capacity, "the array for the bytes")?, total: Out::new(total, "total")? })
    }

    pub fn capacity(&self) -> usize {
        self.room.len()
    }

    pub fn fill(self, bytes: &[u8]) -> Outcome {
        for (place, &byte) in self.room.iter_mut().zip(bytes) {
            place.write(byte);
        }
        self.total.put(bytes.len() as u64)?;
        completeness(bytes.len(), self.room.len())
    }

    /// Writes a C string, which ends in a zero and on a whole character even if it is cut. The total counts the zero.
    pub fn fill_text(self, text: &str) -> Outcome {
        let kept = &text[..text.floor_char_boundary(self.room.len().saturating_sub(1))];
        for (place, byte) in self.room.iter_mut().zip(kept.bytes().chain([0])) {
            place.write(byte);
        }
        self.total.put(text.len() as u64 + 1)?;
        completeness(text.len() + 1, self.room.len())
    }
}

/// A flag that came as an integer.
pub(crate) fn flag(flag: u32) -> Outcome<bool> {
    if flag <= 1 { Ok(flag == 1) } else { Err(Failure::Unknown("flag", flag.into())) }
}

/// The meaning of an enum value, which is an index into `choices`.
pub(crate) fn choice<T: Copy>(choices: &[T], index: u32, what: &'static str) -> Outcome<T> {
    choices.get(index as usize).copied().ok_or(Failure::Unknown(what, index.into()))
}

/// The enum value that means `item`.
pub(crate) fn index_of<T: PartialEq>(choices: &[T], item: T) -> u32 {
    choices.iter().position(|choice| *choice == item).map_or(u32::MAX, |index| index as u32)
}

/// The objects whose handles are their addresses. The kind is in the low bits, so one is never taken for another.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    World = 5,
    Pool = 6,
    Geometry = 7,
}

impl Kind {
    const MASK: u64 = 7;

    pub fn handle<T>(self, object: *mut T) -> u64 {
        const { assert!(align_of::<T>() as u64 > Self::MASK) };
        object.expose_provenance() as u64 | self as u64
    }

    pub fn address<T>(self, handle: u64, name: &'static str) -> Outcome<*mut T> {
        let address = usize::try_from(handle & !Self::MASK).ok().filter(|_| handle & Self::MASK == self as u64);
        let pointer = std::ptr::with_exposed_provenance_mut(address.unwrap_or(0));
        check(pointer, name).map(|()| pointer)
    }
}
