//! The rules as circuits, written once over a vector trait, and the choice of instructions.
//!
//! A backend writes its loop as a [`StepJob`], in safe code that is generic over
//! [`Isa`] and [`Circuit`], and hands it to an [`Engine`]. The job's `run` and all
//! that it calls with a vector must be `#[inline(always)]`: only code inlined into
//! the entry point is compiled with that entry point's instructions. A closure is
//! a function of its own, so a rayon task enters the engine afresh.
//!
//! # Compile time
//!
//! A job is compiled for each circuit on each instruction set, and that is much of the crate's
//! build. The cost follows the code as written, before the compiler drops what is unused. So:
//!
//! - A job calls its circuit in as few places as it can. To unroll, it loops a fixed number of times.
//! - Code for only some circuits stands under an `if` on a constant, and is then never generated.
//! - Each circuit has its own [`Row`], with only what it reads.
//! - Work that needs no circuit stays out of a [`StepJob`].
#![allow(unsafe_code)]

/// Whether the processor has every one of these features. Without `std`, whether the build has.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
macro_rules! x86_has {
    ($($feature:tt),*) => {{
        #[cfg(feature = "std")]
        let present = $(std::arch::is_x86_feature_detected!($feature))&&*;
        #[cfg(not(feature = "std"))]
        let present = cfg!(all($(target_feature = $feature),*));
        present
    }};
}

#[macro_use]
mod vector;

mod amended;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx512;
mod circuit;
mod conway;
mod engine;
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
mod neon;
mod polynomial;
mod portable;
mod row;
mod select;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod stencil;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod tile;

pub(crate) use circuit::Circuit;
pub(crate) use conway::Conway;
pub(crate) use engine::{Engine, StepJob};
pub(crate) use portable::Portable;
pub(crate) use row::{Row, RowSum};
pub(crate) use select::Kernel;
pub use select::kernel_name;
pub(crate) use stencil::{ShortLines, Strips, row_at};
pub(crate) use vector::{Isa, Job, MAX_BYTES, Vector, every_byte};

/// Hints that `items[index]` will be read soon. The index may be out of range.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: the target has SSE, and a prefetch never faults, whatever the address.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}
