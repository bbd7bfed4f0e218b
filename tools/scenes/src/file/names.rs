//! Asking serde's derived code which names a type has in a file.

use serde::de::{self, DeserializeOwned, Deserializer, Visitor};

pub(super) type Names = &'static [&'static str];

/// The keys of a struct, or the names of an enum's variants, as a file has them.
pub(crate) fn keys_of<T: DeserializeOwned>() -> Names {
    let mut names = &[][..];
    // The probe has no value to give, so this always fails.
    let _ = T::deserialize(Probe(&mut names));
    names
}

/// Notes the names that a type asks for.
struct Probe<'a>(&'a mut Names);

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = de::value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(de::Error::custom("only names are looked for"))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, names: Names, visitor: V) -> Result<V::Value, Self::Error> {
        *self.0 = names;
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, names: Names, visitor: V) -> Result<V::Value, Self::Error> {
        self.deserialize_struct("", names, visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map identifier ignored_any
    }
}
