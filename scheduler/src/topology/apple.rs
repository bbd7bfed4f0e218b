//! What `sysctl` says.
#![allow(unsafe_code)]

use super::{Cache, Survey};
use std::ffi::{CStr, c_char, c_int, c_void};

unsafe extern "C" {
    fn sysctlbyname(name: *const c_char, old: *mut c_void, old_len: *mut usize, new: *mut c_void, len: usize) -> c_int;
}

/// A value's bytes, followed by zeros.
fn read<const N: usize>(name: &CStr) -> Option<[u8; N]> {
    let (mut bytes, mut len) = ([0; N], N);
    // SAFETY: the name is terminated, at most `len` bytes are written to `bytes`, and no new value is given.
    let status = unsafe { sysctlbyname(name.as_ptr(), bytes.as_mut_ptr().cast(), &mut len, std::ptr::null_mut(), 0) };
    (status == 0).then_some(bytes)
}

/// A positive number of 32 or 64 bits, which on a little-endian machine read alike.
fn number(name: &CStr) -> Option<usize> {
    usize::try_from(u64::from_le_bytes(read(name)?)).ok().filter(|&number| number > 0)
}

pub(super) fn survey(survey: &mut Survey) {
    if let Some(bytes) = read::<128>(c"machdep.cpu.brand_string") {
        survey.name = CStr::from_bytes_until_nul(&bytes).ok().map(|name| name.to_string_lossy().into_owned());
    }
    let caches = [
        (1, c"hw.perflevel0.l1dcachesize", c"hw.l1dcachesize"),
        (2, c"hw.perflevel0.l2cachesize", c"hw.l2cachesize"),
        (3, c"hw.perflevel0.l3cachesize", c"hw.l3cachesize"),
    ];
    survey.caches = (caches.into_iter())
        .filter_map(|(level, fastest, any)| Some(Cache { level, bytes: number(fastest).or_else(|| number(any))? }))
        .collect();

    // Only counts are published, and a thread cannot be bound to a number, so any numbering with those counts serves.
    let Some(cores) = number(c"hw.physicalcpu") else { return };
    let fast = number(c"hw.perflevel0.physicalcpu").unwrap_or(cores);
    for cpu in &mut survey.cpus {
        cpu.core = cpu.id % cores;
        cpu.speed = (cpu.core < fast).into();
    }
}
