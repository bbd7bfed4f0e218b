//! Finding the key behind a value that the engine refused.

use serde::de::{self, DeserializeOwned, Deserializer, Visitor};

use crate::error::Error;

/// The engine's refusal, under the one of `keys` that it speaks of, if it speaks of one.
pub(crate) fn blame(keys: &[&str], refusal: talux::Error) -> Error {
    let talux::Error::OutOfRange { what, .. } = refusal else { return Error::new(refusal) };
    // "The angular velocity" also mentions `velocity`, so the longest match is the right one. Keys of one letter would
    // match the article.
    let words = format!(" {} ", what.replace('_', " "));
    let is_mentioned = |key: &&&str| key.len() > 1 && words.contains(&format!(" {} ", key.replace('_', " ")));
    match keys.iter().filter(is_mentioned).max_by_key(|key| key.len()) {
        Some(key) => Error::new(refusal).under(key),
        None => Error::new(refusal),
    }
}

/// The keys of a struct, or the names of an enum's variants, as a file has them.
pub(crate) fn keys_of<T: DeserializeOwned>() -> &'static [&'static str] {
    let mut names = &[][..];
    // The probe has no value to give, so this always fails.
    let _ = T::deserialize(Probe(&mut names));
    names
}

/// Notes the names that a type asks for.
struct Probe<'a>(&'a mut &'static [&'static str]);

type Names = &'static [&'static str];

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
