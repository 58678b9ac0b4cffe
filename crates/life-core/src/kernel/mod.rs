//! The rules as circuits, written once over a vector trait, and the choice of instructions.
//!
//! A backend writes its loop as a [`StepJob`], in safe code that is generic over
//! [`Isa`] and [`Circuit`], and hands it to an [`Engine`]. The job's `run` and all
//! that it calls with a vector must be `#[inline(always)]`: only code inlined into
//! the entry point is compiled with that entry point's instructions. A closure is
//! a function of its own, so a rayon task enters the engine afresh.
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
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
mod neon;
mod portable;
mod select;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod stencil;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod tile;

pub(crate) use circuit::{Circuit, Conway, RowSum};
pub(crate) use portable::Portable;
pub(crate) use select::Kernel;
pub use select::kernel_name;
pub(crate) use stencil::{step_strips, sum_at};
pub(crate) use vector::{Isa, MAX_BYTES, Vector, every_byte};

use crate::Rule;
use crate::rule::{Counts, Neighbours};
use amended::Amended;
use circuit::{Hexagon, Polynomial};
use table::Tables;

/// Work to compile once for each instruction set.
pub(crate) trait Job {
    type Output;

    /// Implementations must be `#[inline(always)]`.
    fn run<I: Isa>(self, isa: I) -> Self::Output;
}

/// Work to compile once for each instruction set and circuit, so it should be small.
pub(crate) trait StepJob {
    type Output;

    /// Implementations must be `#[inline(always)]`.
    fn run<I: Isa, C: Circuit>(self, isa: I, circuit: C) -> Self::Output;
}

/// A rule, with the fastest circuit that runs it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Engine {
    rule: Rule,
    logic: Logic,
}

#[derive(Clone, Copy, Debug)]
enum Logic {
    Conway,
    Polynomial(Polynomial),
    Hexagon(Hexagon),
    Amended(Amended),
    Tables(Tables),
}

impl Engine {
    pub(crate) fn new(rule: Rule) -> Self {
        let logic = match (rule != Rule::LIFE).then(|| Counts::of(rule)) {
            None => Logic::Conway,
            Some(Some(counts)) if counts.neighbours == Neighbours::Moore => {
                Logic::Polynomial(Polynomial::new(counts))
            }
            Some(Some(counts)) => Logic::Hexagon(Hexagon::new(counts)),
            Some(None) => {
                Amended::new(rule).map_or_else(|| Logic::Tables(Tables::new(rule)), Logic::Amended)
            }
        };
        Engine { rule, logic }
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    /// Runs a job on the [chosen](Kernel::chosen) kernel, for a few predictable branches and a call.
    #[inline]
    pub(crate) fn run<J: StepJob>(&self, job: J) -> J::Output {
        let kernel = Kernel::chosen();
        match &self.logic {
            Logic::Conway => kernel.run(WithCircuit(job, Conway)),
            Logic::Polynomial(circuit) => kernel.run(WithCircuit(job, *circuit)),
            Logic::Hexagon(circuit) => kernel.run(WithCircuit(job, *circuit)),
            Logic::Amended(amended) => kernel.run(WithCircuit(job, amended.circuit())),
            Logic::Tables(tables) => kernel.run(WithCircuit(job, tables.circuit())),
        }
    }
}

struct WithCircuit<J, C>(J, C);

impl<J: StepJob, C: Circuit> Job for WithCircuit<J, C> {
    type Output = J::Output;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> J::Output {
        self.0.run(isa, self.1)
    }
}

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
