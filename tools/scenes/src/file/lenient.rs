//! A layer between the JSON reader and serde's derived code, with the rules in which scene files differ from serde.
//!
//! Keys and types are matched in any letter case, and a misspelt one is answered with the nearest. A whole number may
//! be written as `4.0`. An object cannot be written as a list, a point has exactly its coordinates, and the items of
//! all lists are counted.

use std::cell::Cell;
use std::fmt::{self, Formatter};

use serde::de::value::StrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};

use super::MAX_FILE_ITEMS;
use super::census::too_many_items;
use super::names::Names;
use super::whole::Whole;
use crate::error::{advice, quoted};

/// Wraps a deserializer, or a seed that is about to be given one.
pub(super) struct Lenient<'a, T> {
    pub(super) inner: T,
    /// The items of lists that have been read so far.
    pub(super) items: &'a Cell<usize>,
}

impl<'a, T> Lenient<'a, T> {
    fn around<U>(&self, inner: U) -> Lenient<'a, U> {
        Lenient { inner, items: self.items }
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Lenient<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        let lenient = self.around(deserializer);
        self.inner.deserialize(lenient)
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty,)+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
            visitor.$visit(self.inner.deserialize_i64(Whole(<$type>::MIN.into()..=<$type>::MAX.into()))? as $type)
        }
    )+};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Lenient<'_, D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(IgnoredAny).and_then(|_| visitor.visit_unit())
    }

    whole_numbers! {
        deserialize_i8 visit_i8 i8,
        deserialize_i32 visit_i32 i32,
        deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64,
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        visitor.visit_f64(self.inner.deserialize_f64(Number)?)
    }

    /// Rounds by way of 64 bits, as a program does that works out a scene in 64 bits and hands it to the engine.
    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        match self.inner.deserialize_f64(Number)? as f32 {
            number if number.is_finite() => visitor.visit_f32(number),
            _ => Err(Error::invalid_value(Unexpected::Unit, &"a number that fits in 32 bits")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        let optional = Optional(self.around(visitor));
        self.inner.deserialize_option(optional)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        let list = List(self.around(visitor), None);
        self.inner.deserialize_seq(list)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, D::Error> {
        let list = List(self.around(visitor), Some(length));
        self.inner.deserialize_seq(list)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, keys: Names, visitor: V) -> Result<V::Value, D::Error> {
        let object = Object(self.around(visitor), keys);
        self.inner.deserialize_map(object)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, types: Names, visitor: V) -> Result<V::Value, D::Error> {
        let name = Name(types).deserialize(self.inner)?.map_err(|name| unknown("type", &name, types))?;
        visitor.visit_enum(StrDeserializer::new(name))
    }

    serde::forward_to_deserialize_any! {
        bool i16 i64 u8 u16 char str string bytes byte_buf unit unit_struct newtype_struct tuple_struct map identifier
    }
}

fn unknown<E: Error>(what: &str, name: &str, known: Names) -> E {
    #[cfg(feature = "d3")]
    if let Some(cause) = super::foreign::explain(what, name, known) {
        return E::custom(cause);
    }
    E::custom(format_args!("unknown {what} {}; {}", quoted(name), advice(name, known)))
}

struct Number;

impl Visitor<'_> for Number {
    type Value = f64;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("a number")
    }

    fn visit_u64<E>(self, number: u64) -> Result<f64, E> {
        Ok(number as f64)
    }

    fn visit_i64<E>(self, number: i64) -> Result<f64, E> {
        Ok(number as f64)
    }

    fn visit_f64<E>(self, number: f64) -> Result<f64, E> {
        Ok(number)
    }
}

/// Reads one of these names in any letter case, or else gives the text that stands there.
struct Name(Names);

impl<'de> DeserializeSeed<'de> for Name {
    type Value = Result<&'static str, String>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Name {
    type Value = Result<&'static str, String>;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "a name in quotes ({})", self.0.join(", "))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(self.0.iter().copied().find(|name| name.eq_ignore_ascii_case(text)).ok_or_else(|| text.to_owned()))
    }
}

struct Optional<'a, V>(Lenient<'a, V>);

impl<'de, V: Visitor<'de>> Visitor<'de> for Optional<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.inner.expecting(f)
    }

    fn visit_none<E: Error>(self) -> Result<V::Value, E> {
        self.0.inner.visit_none()
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<V::Value, D::Error> {
        let lenient = self.0.around(deserializer);
        self.0.inner.visit_some(lenient)
    }
}

/// The visitor of a list, or its items, with its length if that is fixed.
struct List<'a, T>(Lenient<'a, T>, Option<usize>);

fn wrong_length<E: Error>(length: usize) -> E {
    E::custom(format_args!("expected a list of exactly {length} items"))
}

impl<'de, V: Visitor<'de>> Visitor<'de> for List<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.1 {
            Some(length) => write!(f, "a list of {length} items in square brackets"),
            None => f.write_str("a list in square brackets"),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<V::Value, A::Error> {
        let mut list = List(self.0.around(list), self.1);
        let value = self.0.inner.visit_seq(&mut list)?;
        // The JSON reader would skip what is left over, and so take `[0, 9,8]` for `[0, 9]`.
        match self.1 {
            Some(length) if list.0.inner.next_element::<IgnoredAny>()?.is_some() => Err(wrong_length(length)),
            _ => Ok(value),
        }
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for List<'_, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        let item = self.0.inner.next_element_seed(self.0.around(seed))?;
        match (&item, self.1) {
            (None, Some(length)) => return Err(wrong_length(length)),
            (Some(_), None) => count(self.0.items)?,
            _ => {}
        }
        Ok(item)
    }

    /// Most bodies have one shape, and a `Vec` would otherwise make room for four.
    fn size_hint(&self) -> Option<usize> {
        Some(1)
    }
}

fn count<E: Error>(items: &Cell<usize>) -> Result<(), E> {
    items.set(items.get() + 1);
    if items.get() <= MAX_FILE_ITEMS { Ok(()) } else { Err(E::custom(too_many_items())) }
}

/// The visitor of an object, or its entries, with the keys that it knows.
struct Object<'a, T>(Lenient<'a, T>, Names);

impl<'de, V: Visitor<'de>> Visitor<'de> for Object<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("an object in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<V::Value, A::Error> {
        let entries = Object(self.0.around(entries), self.1);
        self.0.inner.visit_map(entries)
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Object<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        let Some(name) = self.0.inner.next_key_seed(Name(self.1))? else { return Ok(None) };
        // The struct decides whether to skip an unknown key. It is shown an empty one, which adds nothing to the path.
        let key = seed.deserialize(StrDeserializer::<A::Error>::new(name.as_ref().unwrap_or(&"")));
        key.map(Some).map_err(|_| unknown("key", &name.err().unwrap_or_default(), self.1))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.0.inner.next_value_seed(self.0.around(seed))
    }
}
