//! Which instructions to use.

#[cfg(test)]
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{Isa, Job, Portable};

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx512(super::avx512::Avx512),
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx2(super::avx2::Avx2),
    #[cfg(all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little"
    ))]
    Neon(super::neon::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(super::simd128::Simd128),
    Portable(Portable<2>),
}

/// Evaluates an expression with the kernel's [`Isa`], whose type differs from kernel to kernel.
macro_rules! with_isa {
    ($kernel:expr, |$isa:ident| $work:expr) => {
        match $kernel {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Kernel::Avx512($isa) => $work,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Kernel::Avx2($isa) => $work,
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Kernel::Neon($isa) => $work,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Kernel::Simd128($isa) => $work,
            Kernel::Portable($isa) => $work,
        }
    };
}
pub(super) use with_isa;

/// One more than the place among the available kernels of the one that a test has forced, or 0.
#[cfg(test)]
static FORCED: AtomicUsize = AtomicUsize::new(0);

impl Kernel {
    /// Fastest first.
    fn available() -> impl Iterator<Item = Kernel> {
        let found = [
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            super::avx512::Avx512::detect().map(Kernel::Avx512),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            super::avx2::Avx2::detect().map(Kernel::Avx2),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Some(Kernel::Neon(super::neon::Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Kernel::Simd128(super::simd128::Simd128)),
            Some(Kernel::Portable(Portable)),
        ];
        found.into_iter().flatten()
    }

    /// The one with this name if the processor has it, else the fastest.
    fn preferring(name: Option<&str>) -> Kernel {
        let is_named =
            |kernel: &Kernel| name.is_some_and(|name| name.eq_ignore_ascii_case(kernel.name()));
        let named = Kernel::available().find(is_named);
        named
            .or(Kernel::available().next())
            .unwrap_or(Kernel::Portable(Portable))
    }

    /// The one that every job runs on.
    #[inline]
    pub(crate) fn chosen() -> Kernel {
        #[cfg(test)]
        if let Some(forced) = FORCED.load(Relaxed).checked_sub(1) {
            return Kernel::available().nth(forced).unwrap();
        }
        Kernel::preferred()
    }

    /// The one that the processor and the environment ask for.
    #[inline]
    pub(super) fn preferred() -> Kernel {
        #[cfg(feature = "std")]
        {
            static CHOSEN: std::sync::OnceLock<Kernel> = std::sync::OnceLock::new();
            *CHOSEN.get_or_init(|| Kernel::preferring(std::env::var("LIFE_KERNEL").ok().as_deref()))
        }
        #[cfg(not(feature = "std"))]
        Kernel::preferring(None)
    }

    /// Runs `test` once for each available kernel, which every thread takes as the chosen one.
    ///
    /// Callers take turns, so `test` must not call this again. Other tests run on meanwhile,
    /// with the same results on any kernel.
    #[cfg(test)]
    pub(crate) fn each(mut test: impl FnMut()) {
        static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
        let _turn = TURN.lock();
        for (forced, kernel) in (1..).zip(Kernel::available()) {
            std::println!("kernel {}", kernel.name());
            FORCED.store(forced, Relaxed);
            test();
        }
        FORCED.store(0, Relaxed);
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Kernel::Avx512(_) => "avx512",
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Kernel::Avx2(_) => "avx2",
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Kernel::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Kernel::Simd128(_) => "simd128",
            Kernel::Portable(_) => "portable",
        }
    }

    #[inline]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        with_isa!(self, |isa| isa.enter(job))
    }
}

/// The instructions that every board steps with: `"avx512"`, `"avx2"`, `"neon"`,
/// `"simd128"` or `"portable"`.
///
/// The fastest that the processor has is picked once, with no compiler flag needed.
/// The environment variable `LIFE_KERNEL` picks a slower one by name; a name that the
/// processor lacks is ignored. All give the same results.
///
/// On WebAssembly, and without the `std` feature, the build's target features decide.
///
/// # Examples
///
/// ```
/// let name = life_core::kernel_name();
/// assert!(["avx512", "avx2", "neon", "simd128", "portable"].contains(&name));
/// ```
pub fn kernel_name() -> &'static str {
    Kernel::chosen().name()
}
