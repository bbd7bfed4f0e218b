//! Copies one store over another, memory for memory. It is all that a checkpoint does.

use crate::base::buffer::Buffer;
use crate::base::error::Result;

/// Something that can be made equal to another of its type, in two moves, of which only the first can fail.
pub(crate) trait Mirror {
    /// Takes all the room that `source` has, used or not, since whoever reserved that room counts on it.
    fn reserve_like(&mut self, source: &Self) -> Result<()>;

    /// Becomes equal to `source`, in that room.
    fn copy_from(&mut self, source: &Self);
}

impl<T: Copy> Mirror for Buffer<T> {
    #[inline(always)]
    fn reserve_like(&mut self, source: &Self) -> Result<()> {
        // Exactly, or a world and its checkpoint would outgrow each other for ever.
        self.reserve_exact(source.capacity())
    }

    fn copy_from(&mut self, source: &Self) {
        self.clear();
        self.extend_from_slice(source);
    }
}

/// For items that are not plain data. A clone must not allocate.
#[cfg(feature = "d3")]
impl<T: Clone> Mirror for allocator_api2::vec::Vec<T, crate::base::buffer::Memory> {
    fn reserve_like(&mut self, source: &Self) -> Result<()> {
        self.try_reserve_exact(source.capacity().saturating_sub(self.len())).map_err(|_| crate::Error::OutOfMemory)
    }

    fn copy_from(&mut self, source: &Self) {
        self.clear();
        self.extend_from_slice(source);
    }
}

impl<T: Mirror, const N: usize> Mirror for [T; N] {
    fn reserve_like(&mut self, source: &Self) -> Result<()> {
        self.iter_mut().zip(source).try_for_each(|(item, source)| item.reserve_like(source))
    }

    fn copy_from(&mut self, source: &Self) {
        self.iter_mut().zip(source).for_each(|(item, source)| item.copy_from(source));
    }
}

/// Implements [`Mirror`] for a struct, every field of which must be listed under one of these:
///
/// - `parts`: buffers, and structs that are mirrors themselves;
/// - `values`: plain data;
/// - `scratch`: buffers whose room and length matter, and whose items do not;
/// - `own`: what is not copied.
///
/// A generic struct has its parameters first, in square brackets.
macro_rules! mirror {
    ([$($generics:tt)*] $type:ty {
        parts: $($part:ident),+;
        $(values: $($value:ident),+;)?
        $(scratch: $($scratch:ident),+;)?
        $(own: $($own:ident),+;)?
    }) => {
        impl<$($generics)*> $crate::base::mirror::Mirror for $type {
            fn reserve_like(&mut self, source: &Self) -> $crate::base::error::Result<()> {
                $($crate::base::mirror::Mirror::reserve_like(&mut self.$part, &source.$part)?;)+
                $($($crate::base::mirror::Mirror::reserve_like(&mut self.$scratch, &source.$scratch)?;)+)?
                Ok(())
            }

            fn copy_from(&mut self, source: &Self) {
                let Self { $($part,)+ $($($value,)+)? $($($scratch,)+)? $($($own: _,)+)? } = self;
                $($crate::base::mirror::Mirror::copy_from($part, &source.$part);)+
                $($(*$value = source.$value;)+)?
                $($($scratch.extend_from_slice(source.$scratch.get($scratch.len()..).unwrap_or_default());)+)?
            }
        }
    };
    ($name:ident { $($fields:tt)+ }) => {
        mirror!([] $name { $($fields)+ });
    };
}
pub(crate) use mirror;
