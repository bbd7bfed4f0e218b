//! How data crosses between JavaScript and the module.

use std::cell::{Cell, RefCell};
use std::mem::take;

use super::parts::{MAX_PARTS, Parts};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The most vectors that one call takes, which are those of a box that is cast.
const MAX_VECTORS: usize = 4;

/// Where the last call's [`Output`] is. It holds until the next call.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Reply {
    /// Whether the call was refused. The bytes are then the message.
    failed: usize,
    words: usize,
    word_count: usize,
    bytes: usize,
    byte_count: usize,
}

/// What a call gives back.
#[derive(Default)]
pub struct Output {
    /// Each is the bits of an `f64`, or an id.
    words: Vec<u64>,
    /// Text, or a file.
    bytes: Vec<u8>,
}

impl Output {
    pub fn number(&mut self, value: impl Into<f64>) -> &mut Self {
        self.id(value.into().to_bits())
    }

    pub fn count(&mut self, value: usize) -> &mut Self {
        self.number(value as f64)
    }

    pub fn vector(&mut self, vector: impl Parts) -> &mut Self {
        self.words.extend(vector.parts().map(f64::to_bits));
        self
    }

    pub fn id(&mut self, bits: u64) -> &mut Self {
        self.words.push(bits);
        self
    }

    /// Sets the record at `index` of a table, and fills any gap before it with zeros.
    pub fn record<const N: usize>(&mut self, index: u32, record: [f64; N]) {
        let start = N * index as usize;
        self.words.resize(self.words.len().max(start + N), 0);
        self.words[start..start + N].copy_from_slice(&record.map(f64::to_bits));
    }

    /// Appends to the bytes, and writes how many there were as a word.
    pub fn bytes(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.bytes.extend(bytes.as_ref());
        self.count(bytes.as_ref().len())
    }

    /// Hands `value` to the wrapper, as its address.
    pub fn boxed<T>(&mut self, value: T) -> &mut Self {
        self.count(Box::into_raw(Box::new(value)).expose_provenance())
    }
}

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static VECTORS: Cell<[[f64; MAX_PARTS]; MAX_VECTORS]> = Cell::default();
    static OUTPUT: RefCell<Output> = RefCell::default();
    static REPLY: Cell<Reply> = Cell::default();
}

/// Makes room for the next call's input, and returns where to write it, or null if there is no memory for it.
#[unsafe(no_mangle)]
pub extern "C" fn input(length: usize) -> *mut u8 {
    INPUT.with_borrow_mut(|input| {
        input.clear();
        if input.try_reserve_exact(length).is_err() {
            return std::ptr::null_mut();
        }
        input.resize(length, 0);
        input.as_mut_ptr()
    })
}

/// Where to write the next call's vectors. It never changes.
#[unsafe(no_mangle)]
pub extern "C" fn vectors() -> *mut f64 {
    VECTORS.with(Cell::as_ptr).cast()
}

/// Reads a call's vectors from first to last.
#[derive(Default)]
pub struct Vectors(usize);

impl Vectors {
    pub fn take<V: Parts>(&mut self) -> V {
        self.0 += 1;
        V::from_parts(VECTORS.get()[self.0 - 1])
    }
}

pub fn take_bytes() -> Vec<u8> {
    INPUT.with_borrow_mut(take)
}

pub fn take_text() -> Result<String> {
    Ok(String::from_utf8(take_bytes())?)
}

/// Runs the body of an export. It is not generic, so that the module has one copy of it.
pub fn reply(body: &mut dyn FnMut(&mut Output) -> Result) -> *const Reply {
    OUTPUT.with_borrow_mut(|out| {
        out.words.clear();
        out.bytes.clear();
        let failed = body(out).map_err(|error| out.bytes = error.to_string().into()).is_err();
        REPLY.set(Reply {
            failed: failed.into(),
            words: out.words.as_ptr().expose_provenance(),
            word_count: out.words.len(),
            bytes: out.bytes.as_ptr().expose_provenance(),
            byte_count: out.bytes.len(),
        });
    });
    REPLY.with(Cell::as_ptr)
}

/// Defines exports. The body of each writes to the [`Output`] that is named after the arrow, and may use `?`.
///
/// The parameters after a semicolon come through [`vectors`], so that one signature serves any number of axes.
macro_rules! exports {
    ($(
        $(#[$doc:meta])*
        fn $name:ident($($arg:ident: $type:ty),* $(; $($vector:ident: $kind:ty),+)?) -> $out:tt $body:block
    )+) => {$(
        $(#[$doc])*
        #[unsafe(no_mangle)]
        pub extern "C" fn $name($($arg: $type),*) -> *const $crate::common::call::Reply {
            $(
                let mut vectors = $crate::common::call::Vectors::default();
                $(let $vector: $kind = vectors.take();)+
            )?
            $crate::common::call::reply(&mut |$out| {
                $body;
                Ok(())
            })
        }
    )+};
}
pub(crate) use exports;
