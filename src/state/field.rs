//! Values as named numbers, in a fixed order.

use std::borrow::Cow;
use std::fmt::Debug;
use std::sync::Arc;

use super::shared::{Shared, Shelf};
use crate::base::error::{Error, Result};

/// A value that can be saved. [`fields`] and [`variants`] implement it for structs and enums.
pub(crate) trait Field: Sized {
    /// Hands each of its numbers to `sink`.
    fn write(&self, sink: &mut impl Sink);

    /// Reads what [`write`](Self::write) gave to a vector of bytes. Ranges are for its user to check.
    /// On failure, the reader knows why.
    fn read(reader: &mut Reader<'_>) -> Option<Self>;
}

/// An integer or a float.
pub(crate) trait Number: Copy + Debug {
    /// Its bits, of which the lowest `size_of::<Self>()` bytes are saved.
    fn bits(self) -> u64;

    /// Its value, perhaps rounded.
    fn approximate(self) -> f64;
}

/// What is done with the numbers of a [`Field`].
pub(crate) trait Sink: Sized {
    fn number<N: Number>(&mut self, number: N);

    /// A field of a struct.
    #[inline(always)]
    fn field(&mut self, _name: &'static str, value: &impl Field) {
        value.write(self);
    }

    /// A field that earlier formats lack, and whose default is what they mean.
    #[inline(always)]
    fn added<T: Field + Default + PartialEq>(&mut self, name: &'static str, value: &T) {
        self.field(name, value);
    }

    /// An item of an array or a list.
    #[inline(always)]
    fn item(&mut self, _index: usize, value: &impl Field) {
        value.write(self);
    }

    /// Which variant an enum is.
    #[inline(always)]
    fn variant(&mut self, tag: u8, _name: &'static str) {
        self.number(tag);
    }

    /// A length, and as many items.
    fn list(&mut self, items: &[impl Field]) {
        self.field("length", &(items.len() as u32));
        items.iter().enumerate().for_each(|(index, item)| self.item(index, item));
    }

    /// Data that many records may have. Only a file needs more of it than its fingerprint.
    #[inline]
    fn shared<T: Shared>(&mut self, data: &Arc<T>) {
        self.field("fingerprint", &data.fingerprint());
    }
}

impl Sink for Vec<u8> {
    #[inline]
    fn number<N: Number>(&mut self, number: N) {
        self.extend_from_slice(&number.bits().to_le_bytes()[..size_of::<N>()]);
    }
}

const CUT: Error = Error::Invalid("it ends in the middle of a field");

/// The bytes that are still to be read.
pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    /// The format of the file that they are from.
    pub format: u32,
    /// The shared data that they may refer to.
    pub(super) shelf: Shelf<'a>,
    /// Why the first field to fail did. Passing an error up from every field would take far more code.
    fault: Option<Error>,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], format: u32) -> Self {
        Self { rest: bytes, format, shelf: Shelf::default(), fault: None }
    }

    pub fn with_shelf(self, shelf: Shelf<'a>) -> Self {
        Self { shelf, ..self }
    }

    /// Reads a whole value.
    #[inline]
    pub fn read<T: Field>(&mut self) -> Result<T> {
        let value = self.field();
        self.fault.take().map_or(value.ok_or(CUT), Err)
    }

    /// Reads part of a value.
    #[inline(always)]
    pub fn field<T: Field>(&mut self) -> Option<T> {
        T::read(self)
    }

    /// Gives up on a field.
    pub fn fail<T>(&mut self, error: Error) -> Option<T> {
        self.fault.get_or_insert(error);
        None
    }

    /// Gives up on a field unless it has passed its checks.
    pub fn accept<T>(&mut self, checked: Result<T>) -> Option<T> {
        checked.map_or_else(|error| self.fail(error), Some)
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// Past the end it gives zeros, which [`read`](Self::read) then refuses. That saves a branch for each of hundreds of fields.
    #[inline]
    fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let Some((bytes, rest)) = self.rest.split_first_chunk() else {
            self.fail::<()>(CUT);
            return [0; N];
        };
        self.rest = rest;
        *bytes
    }
}

macro_rules! numbers {
    ($($type:ty: $bits:expr;)+) => {$(
        impl Number for $type {
            #[inline(always)]
            fn bits(self) -> u64 {
                $bits(self).into()
            }

            #[inline(always)]
            fn approximate(self) -> f64 {
                self as f64
            }
        }

        impl Field for $type {
            #[inline(always)]
            fn write(&self, sink: &mut impl Sink) {
                sink.number(*self);
            }

            #[inline(always)]
            fn read(reader: &mut Reader<'_>) -> Option<Self> {
                Some(Self::from_le_bytes(reader.bytes()))
            }
        }
    )+};
}

numbers! {
    u8: u8::from;
    u16: u16::from;
    u32: u32::from;
    u64: u64::from;
    i8: i8::cast_unsigned;
    i32: i32::cast_unsigned;
    f32: f32::to_bits;
    f64: f64::to_bits;
}

impl Field for bool {
    #[inline(always)]
    fn write(&self, sink: &mut impl Sink) {
        sink.variant(u8::from(*self), if *self { "true" } else { "false" });
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        match reader.field::<u8>()? {
            byte @ 0..=1 => Some(byte == 1),
            _ => reader.fail(Error::Invalid("a flag is neither 0 nor 1")),
        }
    }
}

impl<T: Field> Field for Option<T> {
    #[inline]
    fn write(&self, sink: &mut impl Sink) {
        sink.variant(u8::from(self.is_some()), if self.is_some() { "set" } else { "not set" });
        self.iter().for_each(|value| value.write(sink));
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        if reader.field()? { reader.field().map(Some) } else { Some(None) }
    }
}

impl<T: Field + Copy + Default, const N: usize> Field for [T; N] {
    #[inline(always)]
    fn write(&self, sink: &mut impl Sink) {
        for (index, item) in self.iter().enumerate() {
            sink.item(index, item);
        }
    }

    #[inline]
    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = reader.field()?;
        }
        Some(items)
    }
}

impl<T: Field> Field for Vec<T> {
    fn write(&self, sink: &mut impl Sink) {
        sink.list(self);
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        // It grows as items are found, so a false length takes no memory.
        (0..reader.field::<u32>()?).map(|_| reader.field().filter(|_| reader.fault.is_none())).collect()
    }
}

impl<T: Field + Clone> Field for Cow<'_, [T]> {
    fn write(&self, sink: &mut impl Sink) {
        sink.list(self);
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        reader.field().map(Cow::Owned)
    }
}

/// Implements [`Field`] for structs. Every field must be listed: in the order of the file, or after a semicolon if it
/// is padding. The order in the struct does not matter.
///
/// A field that a later format added is listed as `name added 3` if older files mean its default. It then changes no hash while
/// it has that value. Otherwise it is listed as `name since 2 or value`.
///
/// A struct that is generic in one field's type stands alone, after that parameter in angle brackets.
macro_rules! fields {
    (@write $sink:ident $field:ident) => {
        $sink.field(stringify!($field), $field)
    };
    (@write $sink:ident $field:ident $added:literal) => {
        $sink.added(stringify!($field), $field)
    };
    (@one [$($parameter:ident)?] $type:ty {
        $($field:ident $(added $added:literal)? $(since $format:literal or $older:expr)?),+ $(,)?
        $(; $($padding:ident),+)?
    }) => {
        impl$(<$parameter: $crate::state::field::Field>)? $crate::state::field::Field for $type {
            #[inline]
            fn write(&self, sink: &mut impl $crate::state::field::Sink) {
                let Self { $($field,)+ $($($padding: _,)+)? } = self;
                $($crate::state::field::fields!(@write sink $field $($added)?);)+
            }

            fn read(reader: &mut $crate::state::field::Reader<'_>) -> Option<Self> {
                Some(Self {
                    $($field: $(if reader.format < $added { Default::default() } else)?
                        $(if reader.format < $format { $older } else)? { reader.field()? },)+
                    $($($padding: Default::default(),)+)?
                })
            }
        }
    };
    (<$parameter:ident> $type:ty { $($fields:tt)+ }) => {
        $crate::state::field::fields!(@one [$parameter] $type { $($fields)+ });
    };
    ($($type:ty { $($fields:tt)+ })+) => {
        $($crate::state::field::fields!(@one [] $type { $($fields)+ });)+
    };
}
pub(crate) use fields;

/// Implements [`Field`] for enums. Every variant must be listed, with a tag that is its own for ever and a name for
/// each of its fields.
macro_rules! variants {
    ($($type:ty {
        $($tag:literal => $variant:ident $(($($item:ident),+))? $({ $($field:ident),+ })?,)+
    })+) => {$(
        impl $crate::state::field::Field for $type {
            fn write(&self, sink: &mut impl $crate::state::field::Sink) {
                match self {$(
                    Self::$variant $(($($item),+))? $({ $($field),+ })? => {
                        sink.variant($tag, stringify!($variant));
                        $($(sink.field(stringify!($item), $item);)+)?
                        $($(sink.field(stringify!($field), $field);)+)?
                    }
                )+}
            }

            #[deny(unreachable_patterns, reason = "two variants have one tag")]
            fn read(reader: &mut $crate::state::field::Reader<'_>) -> Option<Self> {
                match reader.field::<u8>()? {
                    $($tag => {
                        $($(let $item = reader.field()?;)+)?
                        $($(let $field = reader.field()?;)+)?
                        Some(Self::$variant $(($($item),+))? $({ $($field),+ })?)
                    })+
                    _ => reader.fail($crate::base::error::Error::Invalid(concat!("no ", stringify!($type), " has this tag"))),
                }
            }
        }
    )+};
}
pub(crate) use variants;
