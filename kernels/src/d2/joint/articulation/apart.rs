//! Keeps the kernel's parts in functions of their own.
//!
//! The time that the compiler takes grows with the square of a function's size. But a function that is not inlined must be given the
//! back end's features again.

#![allow(unsafe_code, reason = "enters the back end that is running already")]

use crate::dispatch::Backend;
use crate::lanes::Lanes;

/// Evaluates an expression on the lanes `L` in a function of its own.
macro_rules! apart {
    ($body:expr) => {
        $crate::d2::joint::articulation::apart::call::<L, _>(
            #[inline(always)]
            || $body,
        )
    };
}
pub(super) use apart;

#[inline(always)]
pub(super) fn call<L: Lanes, R>(body: impl FnOnce() -> R) -> R {
    debug_assert!(size_of::<L>() < 32 || Backend::Avx2.is_supported(), "wide lanes have come to the baseline");
    match const { size_of::<L>() } {
        // SAFETY: the kernel has lanes that fill so wide a register only on this back end.
        #[cfg(target_arch = "x86_64")]
        64 => unsafe { on_avx512(body) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        32 => unsafe { on_avx2(body) },
        _ => on_baseline(body),
    }
}

#[inline(never)]
fn on_baseline<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[cfg(target_arch = "x86_64")]
#[inline(never)]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn on_avx2<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[cfg(target_arch = "x86_64")]
#[inline(never)]
#[target_feature(enable = "avx512f,avx512dq,avx512bw,avx512vl,bmi1,bmi2,popcnt")]
fn on_avx512<R>(body: impl FnOnce() -> R) -> R {
    body()
}
