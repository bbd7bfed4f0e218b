//! Reading arguments. Each value is a tag, a length of four bytes, and that many bytes. A list holds values, and a record
//! holds its keys and values by turns.

use super::call::{Error, Result, tag};

/// A value, and the name of the argument or key that has it.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub key: &'a str,
    tag: u8,
    data: &'a [u8],
}

/// Values that follow one another.
pub struct Items<'a>(pub &'a [u8]);

impl<'a> Items<'a> {
    /// The next value. Past the last there is nothing, as for an argument that JavaScript leaves out.
    pub fn named(&mut self, key: &'a str) -> Value<'a> {
        let Some((&[tag, ref length @ ..], rest)) = self.0.split_first_chunk::<5>() else {
            return Value { key, tag: tag::NOTHING, data: &[] };
        };
        let (data, rest) = rest.split_at(u32::from_le_bytes(*length) as usize);
        self.0 = rest;
        Value { key, tag, data }
    }
}

/// The values of a record, each with its key.
pub struct Entries<'a>(Items<'a>);

impl<'a> Iterator for Entries<'a> {
    type Item = Value<'a>;

    fn next(&mut self) -> Option<Value<'a>> {
        let key = Some(self.0.named("")).filter(|key| key.tag == tag::TEXT)?;
        Some(self.0.named(str::from_utf8(key.data).ok()?))
    }
}

impl<'a> Value<'a> {
    pub fn get<T: Get<'a>>(self) -> Result<T> {
        T::get(self)
    }

    pub fn expected(self, what: &str) -> Error {
        format_args!("{} must be {what}", self.key).into()
    }

    pub fn unknown(self) -> Error {
        format_args!("unknown key \"{}\"", self.key).into()
    }

    /// A record that is left out has no keys.
    pub fn entries(self) -> Result<Entries<'a>> {
        let is_record = self.tag == tag::RECORD || self.tag == tag::NOTHING;
        if is_record { Ok(Entries(Items(self.data))) } else { Err(self.expected("an object")) }
    }

    /// One key of a record.
    pub fn entry<T: Get<'a>>(self, key: &'a str) -> Result<T> {
        self.entries()?.find(|entry| entry.key == key).unwrap_or(Items(&[]).named(key)).get()
    }

    pub fn pair<T: Get<'a>>(self) -> Result<[T; 2]> {
        self.get::<Vec<T>>()?.try_into().map_err(|_| self.expected("a list of two"))
    }

    /// The place of its text among `names`, which have a comma and a space between them.
    pub fn among(self, names: &str) -> Result<usize> {
        let place = names.split(',').position(|name| name.trim_ascii().as_bytes() == self.data);
        place.ok_or_else(|| self.expected(&format!("one of: {names}")))
    }

    /// A number, or a list of them.
    pub fn numbers(self) -> Option<Vec<f64>> {
        let words = self.data.as_chunks().0.iter();
        matches!(self.tag, tag::NUMBER | tag::NUMBERS).then(|| words.map(|&word| f64::from_le_bytes(word)).collect())
    }

    pub fn ids(self) -> Result<impl Iterator<Item = u64>> {
        // An empty array does not say what it is of.
        let data = self.data(if self.data.is_empty() { tag::NUMBERS } else { tag::IDS }, "a list of ids")?;
        Ok(data.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)))
    }

    pub fn bits(self, what: &str) -> Result<u64> {
        Ok(u64::from_le_bytes(self.data(tag::BITS, what)?.as_chunks().0[0]))
    }

    fn data(self, tag: u8, what: &str) -> Result<&'a [u8]> {
        if self.tag == tag { Ok(self.data) } else { Err(self.expected(what)) }
    }

    fn whole(self, min: f64, max: f64) -> Result<f64> {
        match self.get()? {
            number if (min..=max).contains(&number) && f64::trunc(number) == number => Ok(number),
            _ => Err(self.expected(&format!("a whole number from {min} to {max}"))),
        }
    }
}

/// What an argument can be read as. Ranges are the engine's to check.
pub trait Get<'a>: Sized {
    fn get(value: Value<'a>) -> Result<Self>;
}

/// Implements [`Get`] by a body for each type.
macro_rules! gets {
    ($($type:ty: |$value:ident| $body:expr;)+) => {$(
        impl<'a> $crate::common::input::Get<'a> for $type {
            fn get($value: $crate::common::input::Value<'a>) -> $crate::common::call::Result<Self> {
                Ok($body)
            }
        }
    )+};
}
pub(crate) use gets;

gets! {
    Value<'a>: |value| value;
    bool: |value| match value.tag {
        tag::FALSE | tag::TRUE => value.tag == tag::TRUE,
        _ => return Err(value.expected("true or false")),
    };
    f64: |value| f64::from_le_bytes(value.data(tag::NUMBER, "a number")?.as_chunks().0[0]);
    u32: |value| value.whole(0.0, u32::MAX.into())? as u32;
    i32: |value| value.whole(i32::MIN.into(), i32::MAX.into())? as i32;
    i8: |value| value.whole(i8::MIN.into(), i8::MAX.into())? as i8;
    u64: |value| value.bits("a whole number")?;
    &'a str: |value| str::from_utf8(value.data(tag::TEXT, "a string")?)?;
    &'a [u8]: |value| value.data(if value.tag == tag::TEXT { tag::TEXT } else { tag::BYTES }, "a Uint8Array")?;
}

impl<'a, T: Get<'a>> Get<'a> for Option<T> {
    fn get(value: Value<'a>) -> Result<Self> {
        (value.tag != tag::NOTHING).then(|| value.get()).transpose()
    }
}

impl<'a, T: Get<'a>> Get<'a> for Vec<T> {
    fn get(value: Value<'a>) -> Result<Self> {
        let mut items = Items(value.data(if value.data.is_empty() { tag::NUMBERS } else { tag::LIST }, "a list")?);
        let mut list = Vec::new();
        while !items.0.is_empty() {
            list.push(items.named(value.key).get()?);
        }
        Ok(list)
    }
}
