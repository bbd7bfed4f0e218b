//! The floating-point mode, which hosts and audio libraries like to change.
#![allow(unsafe_code)]

use std::hint::black_box;
use std::marker::PhantomData;

/// While it lives, this thread rounds to nearest, keeps denormals and traps on nothing: the only mode that every
/// platform has. Dropping it restores the mode that it found.
///
/// It acts on x86's MXCSR and AArch64's FPCR, and does nothing elsewhere.
#[derive(Debug)]
#[must_use = "the mode is restored when the guard is dropped"]
pub struct FloatMode {
    /// The host's control word, if it had to be changed.
    saved: Option<register::Word>,
    /// The mode belongs to a thread, so the guard must stay on it.
    not_send: PhantomData<*const ()>,
}

impl FloatMode {
    /// Sets the standard mode. If that is already set, the cost is one register read.
    #[inline]
    pub fn standard() -> Self {
        let found = register::read();
        let saved = (found & register::CONTROL != register::STANDARD).then(|| {
            register::write(register::STANDARD);
            found
        });
        Self { saved, not_send: PhantomData }
    }

    /// Calls `work` in the standard mode. If that is already set, the cost is one register read.
    ///
    /// Use this for a few operations on values in registers, which the compiler is free to move past a guard.
    #[inline(always)]
    pub fn apply<R>(work: impl FnOnce() -> R) -> R {
        if register::read() & register::CONTROL == register::STANDARD { work() } else { Self::switch_for(work) }
    }

    #[cold]
    #[inline(never)]
    fn switch_for<R>(work: impl FnOnce() -> R) -> R {
        let _mode = Self::standard();
        // Passing the operands and the result through memory keeps the arithmetic between the two switches.
        black_box(black_box(work)())
    }
}

impl Drop for FloatMode {
    #[inline]
    fn drop(&mut self) {
        if let Some(saved) = self.saved {
            register::write(saved);
        }
    }
}

// The writes below are not marked `nomem`, so that the compiler keeps the guarded work's loads and stores between them.

#[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse", not(miri)))]
mod register {
    use std::arch::asm;

    pub type Word = u32;
    /// Everything but the six sticky exception flags.
    pub const CONTROL: Word = !0x3f;
    /// All exceptions masked, round to nearest, neither flush-to-zero nor denormals-are-zero.
    pub const STANDARD: Word = 0x1f80;

    #[inline]
    pub fn read() -> Word {
        let mut word = 0;
        // SAFETY: SSE is present, and the instruction writes four bytes to `word`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut word, options(nostack, preserves_flags)) };
        word
    }

    #[inline]
    pub fn write(word: Word) {
        // SAFETY: SSE is present, and `word` is the mode that Rust assumes or one that this thread had before.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const word, options(nostack)) };
    }
}

#[cfg(all(target_arch = "aarch64", not(miri)))]
mod register {
    use std::arch::asm;

    pub type Word = u64;
    /// The flags live in another register.
    pub const CONTROL: Word = !0;
    /// No traps, round to nearest, no flush-to-zero, no default NaN.
    pub const STANDARD: Word = 0;

    #[inline]
    pub fn read() -> Word {
        let word;
        // SAFETY: FPCR is readable from user code, and reading it has no effect.
        unsafe { asm!("mrs {}, fpcr", out(reg) word, options(nomem, nostack, preserves_flags)) };
        word
    }

    #[inline]
    pub fn write(word: Word) {
        // SAFETY: `word` is the mode that Rust assumes or one that this thread had before.
        unsafe { asm!("msr fpcr, {}", in(reg) word, options(nostack, preserves_flags)) };
    }
}

#[cfg(any(
    miri,
    not(any(all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse"), target_arch = "aarch64"))
))]
mod register {
    pub type Word = u8;
    pub const CONTROL: Word = !0;
    pub const STANDARD: Word = 0;

    pub fn read() -> Word {
        STANDARD
    }

    pub fn write(_: Word) {}
}
