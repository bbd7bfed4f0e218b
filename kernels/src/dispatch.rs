//! Picks an instruction set at run time, and runs kernels on it.

#![allow(unsafe_code, reason = "calls into functions that need CPU features")]

use std::fmt;

use crate::lanes::Lanes;

/// The instruction set that a world's kernels run on. All give the same bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// The fastest that this CPU supports.
    #[default]
    Auto,
    /// One lane of plain Rust: the reference for the others. WebAssembly leaves it out, to keep modules small.
    Scalar,
    /// Four lanes of SSE2, NEON or WebAssembly SIMD. Runs everywhere.
    Portable,
    /// Eight lanes, on x86-64 with AVX2.
    Avx2,
    /// Sixteen lanes, on x86-64 with AVX-512 F, DQ, BW and VL.
    Avx512,
}

impl Backend {
    /// Every back end but [`Auto`](Self::Auto), slowest first.
    pub const ALL: &'static [Self] = &[Self::Scalar, Self::Portable, Self::Avx2, Self::Avx512];

    /// Whether this CPU and its operating system can run the back end.
    pub fn is_supported(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        macro_rules! has {
            ($($feature:tt),+) => { $(std::arch::is_x86_feature_detected!($feature))&&+ };
        }
        #[cfg(not(target_arch = "x86_64"))]
        macro_rules! has {
            ($($feature:tt),+) => {
                cfg!(all($(target_feature = $feature),+))
            };
        }
        match self {
            Self::Auto | Self::Portable => true,
            Self::Scalar => cfg!(not(target_family = "wasm")),
            Self::Avx2 => cfg!(target_arch = "x86_64") && has!("avx2", "bmi1", "bmi2", "popcnt"),
            Self::Avx512 => Self::Avx2.is_supported() && has!("avx512f", "avx512dq", "avx512bw", "avx512vl"),
        }
    }

    /// The back end's name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Scalar => "scalar",
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A back end that this CPU is known to support. Its methods are the kernels.
#[derive(Clone, Copy, Debug)]
pub struct Isa(Backend);

/// A call to be compiled once for each back end.
///
/// Its entries are methods, since the compiler then puts them with their kernel's module. Free functions would all land in one
/// unit of code generation, which only one core can compile.
pub(crate) trait Kernel: Sized {
    type Output;

    /// Must be `#[inline(always)]`, like all that it calls, to be compiled with the back end's features.
    fn run<L: Lanes>(self) -> Self::Output;

    #[inline(never)]
    fn on_baseline<L: Lanes>(self) -> Self::Output {
        self.run::<L>()
    }

    /// # Safety
    /// The CPU must have these features.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    unsafe fn on_avx2(self) -> Self::Output {
        align_stack();
        self.run::<crate::lanes::avx2::Avx2>()
    }

    /// # Safety
    /// The CPU must have these features.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512f,avx512dq,avx512bw,avx512vl,bmi1,bmi2,popcnt")]
    unsafe fn on_avx512(self) -> Self::Output {
        align_stack();
        self.run::<crate::lanes::avx512::Avx512>()
    }
}

/// Has the caller's frame start on a cache line. The compiler would not align it for spilled registers alone, and a
/// sweep whose spills straddle lines takes up to a third longer.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn align_stack() {
    std::hint::black_box(&mut std::mem::MaybeUninit::<crate::Floats>::uninit());
}

impl Isa {
    /// The back end that every CPU supports.
    pub const PORTABLE: Self = Self(Backend::Portable);

    /// The kernels of `backend`, if this CPU supports it.
    pub fn new(backend: Backend) -> Option<Self> {
        let choices = if backend == Backend::Auto { Backend::ALL } else { &[backend] };
        choices.iter().copied().rfind(|choice| choice.is_supported()).map(Self)
    }

    /// The back end that runs, which is never [`Backend::Auto`].
    pub fn backend(self) -> Backend {
        self.0
    }

    /// The back end that suits so few items. It gives the same bits, and in a small world, where each kernel waits for
    /// the one before, its shorter gathers save a tenth of the step.
    #[inline]
    #[must_use]
    pub fn narrowed_to(self, items: usize) -> Self {
        match (self.0, items) {
            (_, ..=2) if cfg!(not(target_family = "wasm")) => Self(Backend::Scalar),
            (Backend::Avx2 | Backend::Avx512, ..=4) => Self::PORTABLE,
            (Backend::Avx512, ..=8) => Self(Backend::Avx2),
            _ => self,
        }
    }

    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // An unoptimised build gives each inlined value stack of its own. On wide lanes that comes to 3 MB for one kernel,
        // and a thread has 2.
        match self.0 {
            // SAFETY: `new` checked the features that the function enables.
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 if cfg!(not(unoptimised)) => unsafe { kernel.on_avx512() },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 if cfg!(not(unoptimised)) => unsafe { kernel.on_avx2() },
            #[cfg(not(target_family = "wasm"))]
            Backend::Scalar => kernel.on_baseline::<f32>(),
            _ => kernel.on_baseline::<wide::f32x4>(),
        }
    }
}

/// Defines a method of [`Isa`] whose body is generic over the lanes `L`. Every borrow in its signature is `'a`.
///
/// `<L = Paired>` runs it on [`Lanes::Paired`]. Kernels that hand blocks to each other must agree on this, since each
/// fills only the vectors that have live lanes.
///
/// `<L, const N>` makes it generic in the number of axes.
///
/// Use no closure that touches lanes in the body: a closure does not inherit the back end's features.
macro_rules! kernel {
    ($(#[$doc:meta])* pub fn $name:ident<$lanes:ident $(= $variant:ident)? $(, const $axes:ident)?>($($arg:ident: $type:ty),* $(,)?) $(-> $output:ty)? $body:block) => {
        impl $crate::Isa {
            $(#[$doc])*
            #[allow(clippy::needless_lifetimes, clippy::too_many_arguments)]
            pub fn $name<'a $(, const $axes: usize)?>(self, $($arg: $type),*) $(-> $output)? {
                struct Call<'a $(, const $axes: usize)?> { $($arg: $type),* }
                impl<'a $(, const $axes: usize)?> Call<'a $(, $axes)?> {
                    #[inline(always)]
                    #[allow(clippy::extra_unused_type_parameters)]
                    fn body<$lanes: $crate::lanes::Lanes>(self) $(-> $output)? {
                        let Self { $($arg),* } = self;
                        $body
                    }
                }
                impl<'a $(, const $axes: usize)?> $crate::dispatch::Kernel for Call<'a $(, $axes)?> {
                    type Output = $crate::dispatch::kernel!(@output $($output)?);
                    #[inline(always)]
                    fn run<L: $crate::lanes::Lanes>(self) -> Self::Output {
                        self.body::<L $(::$variant)?>()
                    }
                }
                self.run(Call { $($arg),* })
            }
        }
    };
    (@output) => { () };
    (@output $output:ty) => { $output };
}
pub(crate) use kernel;
