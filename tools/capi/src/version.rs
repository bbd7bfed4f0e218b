//! What a program can ask before it creates a world.

use std::ffi::c_char;

use talux::Backend;

use crate::status::{Failure, Outcome};

/// The ABI that this header describes: 65536 times the major version, plus the minor. Pass it to `tlx_world_create`.
pub const TLX_ABI_VERSION: u32 = 0x0001_0003;

/// The fastest back end that this CPU has. All back ends give the same bits.
pub const TLX_BACKEND_AUTO: u32 = 0;
/// One lane: the reference for the others.
pub const TLX_BACKEND_SCALAR: u32 = 1;
/// Four lanes of SSE2 or NEON. It runs everywhere.
pub const TLX_BACKEND_PORTABLE: u32 = 2;
/// Eight lanes, on x86-64 with AVX2.
pub const TLX_BACKEND_AVX2: u32 = 3;
/// Sixteen lanes, on x86-64 with AVX-512.
pub const TLX_BACKEND_AVX512: u32 = 4;

pub(crate) static BACKENDS: [Backend; 5] =
    [Backend::Auto, Backend::Scalar, Backend::Portable, Backend::Avx2, Backend::Avx512];

/// The `TLX_ABI_VERSION` of the library.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn tlx_abi_version() -> u32 {
    TLX_ABI_VERSION
}

/// The library's release, such as "0.1.0". The string is static.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn tlx_release() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// 1 if this CPU and its system can run `backend`, and 0 if they cannot or it is unknown.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn tlx_backend_supported(backend: u32) -> u32 {
    BACKENDS.get(backend as usize).is_some_and(|backend| backend.is_supported()).into()
}

/// The name of `backend`, such as "avx2", or NULL past the last. The string is static.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn tlx_backend_name(backend: u32) -> *const c_char {
    let names = [c"auto", c"scalar", c"portable", c"avx2", c"avx512"];
    names.get(backend as usize).map_or(std::ptr::null(), |name| name.as_ptr())
}

/// Accepts a program that was built against this ABI, or an earlier one of the same major version.
pub(crate) fn check(version: u32) -> Outcome {
    if version >> 16 == TLX_ABI_VERSION >> 16 && version <= TLX_ABI_VERSION { Ok(()) } else { Err(Failure::Version) }
}
