//! Writing results. A value is a tag and its bytes. A list or a record runs up to a tag that ends it.

use super::call::tag;

#[derive(Default)]
pub struct Output(Vec<u8>);

impl Output {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn address(&self) -> *const u8 {
        self.0.as_ptr()
    }

    pub fn put(&mut self, value: impl Put) {
        value.put(self);
    }

    pub fn list(&mut self, items: impl IntoIterator<Item: Put>) {
        self.tag(tag::LIST);
        items.into_iter().for_each(|item| item.put(self));
        self.tag(tag::END);
    }

    /// Writes a record of the [`fields!`] that `fill` writes.
    pub fn object(&mut self, fill: impl FnOnce(&mut Self)) {
        self.tag(tag::RECORD);
        fill(self);
        self.tag(tag::END);
    }

    pub fn tag(&mut self, tag: u8) {
        self.0.push(tag);
    }

    pub fn sized(&mut self, tag: u8, bytes: &[u8]) {
        self.tag(tag);
        self.0.extend_from_slice(&(bytes.len() as u32).to_le_bytes());
        self.0.extend_from_slice(bytes);
    }

    /// Names the values that follow, with a space between names.
    pub fn keys(&mut self, names: &'static str) {
        self.word(tag::KEYS, (names.len() as u64) << 32 | names.as_ptr().expose_provenance() as u64);
    }

    fn word(&mut self, tag: u8, word: u64) {
        self.tag(tag);
        self.0.extend_from_slice(&word.to_le_bytes());
    }
}

/// What can be a result.
pub trait Put {
    fn put(self, out: &mut Output);
}

/// Implements [`Put`] by a body for each type.
macro_rules! puts {
    ($($type:ty: |$value:pat_param, $out:ident| $body:expr;)+) => {$(
        impl $crate::common::output::Put for $type {
            fn put(self, $out: &mut $crate::common::output::Output) {
                let $value = self;
                $body;
            }
        }
    )+};
}
pub(crate) use puts;

/// Writes keys and their values into the record that is being written.
macro_rules! fields {
    ($out:ident, { $($key:ident: $value:expr),+ $(,)? }) => {{
        $out.keys(const { concat!($(stringify!($key), " "),+).trim_ascii_end() });
        $($out.put($value);)+
    }};
}
pub(crate) use fields;

/// Writes a record. The last argument may add [`fields!`] to it, such as those that only one dimension has.
macro_rules! record {
    ($out:ident, $fields:tt $(, $more:expr)?) => {
        $out.object(|$out| {
            $crate::common::output::fields!($out, $fields);
            $($more;)?
        })
    };
}
pub(crate) use record;

puts! {
    bool: |flag, out| out.tag(if flag { tag::TRUE } else { tag::FALSE });
    f64: |number, out| out.word(tag::NUMBER, number.to_bits());
    usize: |count, out| out.put(count as f64);
    u32: |count, out| out.put(f64::from(count));
    u16: |count, out| out.put(f64::from(count));
    i32: |number, out| out.put(f64::from(number));
    u64: |bits, out| out.word(tag::BITS, bits);
    &str: |text, out| out.sized(tag::TEXT, text.as_bytes());
    &[u8]: |bytes, out| out.sized(tag::BYTES, bytes);
}

impl<T: Put> Put for Option<T> {
    fn put(self, out: &mut Output) {
        match self {
            Some(value) => value.put(out),
            None => out.tag(tag::NOTHING),
        }
    }
}

impl<T: Put, const N: usize> Put for [T; N] {
    fn put(self, out: &mut Output) {
        out.list(self);
    }
}
