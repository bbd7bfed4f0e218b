//! How a call ends.

use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

use talux::Error;
use talux_scheduler::FloatMode;

/// How a call ended: zero or more if it did its work, and negative if it was refused. Later releases may add to both.
pub type tlx_status = i32;

/// Done.
pub const TLX_OK: tlx_status = 0;
/// Done, but there are more results than the arrays had room for.
pub const TLX_INCOMPLETE: tlx_status = 1;
/// The particle that was asked about is dead, so there is no result.
pub const TLX_GONE: tlx_status = 2;
/// Misuse: a pointer that is null or misaligned, or a handle that is not the world, pool or geometry needed.
pub const TLX_ERROR_NULL: tlx_status = -1;
/// Misuse: the handle of a thing in a world is null, or that thing has been destroyed.
pub const TLX_ERROR_STALE: tlx_status = -2;
/// Misuse: a number is NaN, infinite or out of range.
pub const TLX_ERROR_RANGE: tlx_status = -3;
/// Misuse: a key or an enum value that is unknown, or does not apply to this call.
pub const TLX_ERROR_UNKNOWN: tlx_status = -4;
/// Misuse: arguments that do not go together, or with the world's state or its number of dimensions.
pub const TLX_ERROR_INVALID: tlx_status = -5;
/// Misuse: points or sizes that do not make a shape.
pub const TLX_ERROR_DEGENERATE: tlx_status = -6;
/// Misuse: the call came from inside a hook, or while another thread had the world.
pub const TLX_ERROR_BUSY: tlx_status = -7;
/// The program was built against a newer ABI, or one of another major version.
pub const TLX_ERROR_VERSION: tlx_status = -8;
/// This CPU cannot run the back end.
pub const TLX_ERROR_UNSUPPORTED: tlx_status = -9;
/// The system would not start or pin a thread.
pub const TLX_ERROR_THREADS: tlx_status = -10;
/// The allocator refused. The world is still usable.
pub const TLX_ERROR_MEMORY: tlx_status = -11;
/// A fixed capacity is used up.
pub const TLX_ERROR_CAPACITY: tlx_status = -12;
/// Bytes that are of another kind, cut short, corrupt or of a newer format. `tlx_world_last_error` says which.
pub const TLX_ERROR_FORMAT: tlx_status = -13;
/// A fault in Talux. If a writer met it, the world gives this from then on, and can only be destroyed.
pub const TLX_ERROR_PANIC: tlx_status = -14;

/// The name of `status`, such as "TLX_ERROR_STALE", or "unknown". The string is static.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn tlx_status_name(status: tlx_status) -> *const c_char {
    macro_rules! names {
        ($($name:ident)+) => {
            match status {
                $($name => concat!(stringify!($name), "\0"),)+
                _ => "unknown\0",
            }
        };
    }
    let name = names!(
        TLX_OK TLX_INCOMPLETE TLX_GONE TLX_ERROR_NULL TLX_ERROR_STALE TLX_ERROR_RANGE TLX_ERROR_UNKNOWN
        TLX_ERROR_INVALID TLX_ERROR_DEGENERATE TLX_ERROR_BUSY TLX_ERROR_VERSION TLX_ERROR_UNSUPPORTED TLX_ERROR_THREADS
        TLX_ERROR_MEMORY TLX_ERROR_CAPACITY TLX_ERROR_FORMAT TLX_ERROR_PANIC
    );
    name.as_ptr().cast()
}

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

/// Every end of a call but `TLX_OK`.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("there are more results than room")]
    Incomplete,
    #[error("the particle is dead")]
    Gone,
    #[error(transparent)]
    Engine(#[from] Error),
    #[error("`{0}` is null or misaligned")]
    Null(&'static str),
    #[error("{1} is not a {0} that this call takes")]
    Unknown(&'static str, f64),
    #[error("the value of key {key} is {value:?}, but must be {accepted}")]
    Value { key: u32, value: f64, accepted: &'static str },
    #[error("{0}")]
    Range(&'static str),
    #[error("the world is in use, by a call that this hook is inside or by another thread")]
    Busy,
    #[error("the program was built against an ABI that this library does not have")]
    Version,
    #[error("Talux met a fault of its own")]
    Panic,
}

impl Failure {
    pub fn invalid(why: &'static str) -> Self {
        Self::Engine(Error::Invalid(why))
    }

    pub fn key(key: u32) -> Self {
        Self::Unknown("key", key.into())
    }

    pub fn status(&self) -> tlx_status {
        use talux_scheduler::Error::{Nested, ThreadCount, WorkerCount};
        match self {
            Self::Incomplete => TLX_INCOMPLETE,
            Self::Gone => TLX_GONE,
            Self::Null(_) => TLX_ERROR_NULL,
            Self::Unknown(..) => TLX_ERROR_UNKNOWN,
            Self::Value { .. } | Self::Range(_) => TLX_ERROR_RANGE,
            Self::Busy | Self::Engine(Error::Threads(Nested)) => TLX_ERROR_BUSY,
            Self::Version => TLX_ERROR_VERSION,
            Self::Panic => TLX_ERROR_PANIC,
            Self::Engine(Error::OutOfRange { .. } | Error::Threads(WorkerCount(_) | ThreadCount(_))) => TLX_ERROR_RANGE,
            Self::Engine(Error::Degenerate(_) | Error::BadTriangle { .. }) => TLX_ERROR_DEGENERATE,
            Self::Engine(Error::StaleId(_)) => TLX_ERROR_STALE,
            Self::Engine(Error::UnsupportedBackend(_)) => TLX_ERROR_UNSUPPORTED,
            Self::Engine(Error::Threads(_)) => TLX_ERROR_THREADS,
            Self::Engine(Error::File(_)) => TLX_ERROR_FORMAT,
            Self::Engine(Error::OutOfMemory) => TLX_ERROR_MEMORY,
            Self::Engine(Error::Full(_)) => TLX_ERROR_CAPACITY,
            Self::Engine(_) => TLX_ERROR_INVALID,
        }
    }

    /// Whether the calling program is at fault.
    pub fn is_misuse(&self) -> bool {
        (TLX_ERROR_BUSY..=TLX_ERROR_NULL).contains(&self.status())
    }
}

impl From<talux_scheduler::Error> for Failure {
    fn from(error: talux_scheduler::Error) -> Self {
        Self::Engine(error.into())
    }
}

/// Runs a call, and stops any panic. The float mode is set because arguments are rounded before the engine sees them.
#[inline]
pub(crate) fn contain(call: impl FnOnce() -> Outcome) -> Outcome {
    let _mode = FloatMode::standard();
    catch_unwind(AssertUnwindSafe(call)).unwrap_or(Err(Failure::Panic))
}

/// Runs a call that has no world to keep its failure.
pub(crate) fn alone(call: impl FnOnce() -> Outcome) -> tlx_status {
    contain(call).map_or_else(|failure| failure.status(), |()| TLX_OK)
}
