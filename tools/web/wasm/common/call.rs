//! How a call crosses from JavaScript and back. `../../package/common/wire.ts` is the other half of the convention.

use std::cell::RefCell;
use std::fmt::Display;

use super::input::Items;
use super::output::Output;

/// Why a call is refused.
#[expect(clippy::box_collection, reason = "a result of one word takes the least code at each of hundreds of `?`")]
pub struct Error(Box<String>);

pub type Result<T = ()> = std::result::Result<T, Error>;

impl<T: Display> From<T> for Error {
    #[cold]
    #[inline(never)]
    fn from(cause: T) -> Self {
        Self(Box::new(cause.to_string()))
    }
}

/// The byte that starts a value, and says what it is.
pub mod tag {
    pub const NOTHING: u8 = 0;
    pub const FALSE: u8 = 1;
    pub const TRUE: u8 = 2;
    pub const NUMBER: u8 = 3;
    /// An id, a mask or user data.
    pub const BITS: u8 = 4;
    pub const TEXT: u8 = 5;
    pub const BYTES: u8 = 6;
    /// A run of `f64`.
    pub const NUMBERS: u8 = 7;
    /// A run of `u64`, in input only.
    pub const IDS: u8 = 8;
    pub const LIST: u8 = 9;
    pub const RECORD: u8 = 10;
    /// Closes a list or a record of the output.
    pub const END: u8 = 11;
    /// The address and length of the names of a record's next values, so that the wrapper decodes each set only once.
    pub const KEYS: u8 = 12;
    /// Text, in place of the whole output.
    pub const REFUSAL: u8 = 13;
}

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static OUTPUT: RefCell<Output> = RefCell::default();
}

/// Makes room for the next call's arguments, and returns where to write them, or null if there is no memory for them.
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

/// Runs the body of an export, and returns where its output is until the next call. It is not generic, so that the module
/// has one copy of it.
pub fn reply(body: &mut dyn FnMut(&mut Items<'_>, &mut Output) -> Result) -> *const u8 {
    let input = INPUT.take();
    OUTPUT.with_borrow_mut(|out| {
        out.clear();
        if let Err(error) = body(&mut Items(&input), out) {
            out.clear();
            out.sized(tag::REFUSAL, error.0.as_bytes());
        }
        // It is the result of a call that has no other.
        out.tag(tag::NOTHING);
        out.address()
    })
}

/// Hands `value` to the wrapper.
pub fn address_of<T>(value: T) -> usize {
    Box::into_raw(Box::new(value)).expose_provenance()
}

/// Defines exports. The body of each writes one value at most to the [`Output`] that is named after the arrow, and may use
/// `?`. The parameters after a semicolon are read from the [`input`].
macro_rules! exports {
    ($(
        $(#[$doc:meta])*
        fn $name:ident($($handle:ident: $type:ty),* $(; $($argument:ident: $kind:ty),+)?) -> $out:tt $body:block
    )+) => {$(
        $(#[$doc])*
        #[unsafe(no_mangle)]
        pub extern "C" fn $name($($handle: $type),*) -> *const u8 {
            $crate::common::call::reply(&mut |_arguments, $out| {
                $($(let $argument: $kind = _arguments.named(stringify!($argument)).get()?;)+)?
                $body;
                Ok(())
            })
        }
    )+};
}
pub(crate) use exports;
