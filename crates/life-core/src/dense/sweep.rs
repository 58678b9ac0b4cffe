//! The inner loops: the next generation of some lines.

use super::layout::Layout;
use crate::kernel::{Circuit, Isa, MAX_BYTES, StepJob, Vector, step_strips, sum_at};

/// Steps whole lines. `source` has one line more than `target` at each end.
///
/// Spare bytes of a narrow board are left with junk; those of a wide one are not touched.
pub(super) struct Sweep<'a> {
    pub(super) layout: &'a Layout,
    pub(super) source: &'a [u8],
    pub(super) target: &'a mut [u8],
}

impl StepJob for Sweep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, C: Circuit>(self, isa: I, circuit: C) {
        self.step::<true, I, C>(isa, circuit)
    }
}

impl Sweep<'_> {
    #[inline(always)]
    pub(super) fn step<const PREFETCH: bool, I: Isa, C: Circuit>(self, isa: I, circuit: C) {
        if self.layout.is_narrow() {
            // A board on its side is always narrow.
            let turned = self.layout.turned;
            self.packed(
                isa,
                if turned {
                    circuit.transposed()
                } else {
                    circuit
                },
            )
        } else {
            step_strips::<PREFETCH, I, C>(
                isa,
                circuit,
                self.source,
                self.target,
                self.layout.stride,
                self.layout.columns,
            )
        }
    }

    /// Treats lines that are packed end to end as one long line, so that vectors are full.
    #[inline(always)]
    fn packed<I: Isa, C: Circuit>(self, isa: I, circuit: C) {
        let (stride, span) = (self.layout.stride, I::Vector::BYTES);
        let length = self.target.len() - 2;
        let target = &mut self.target[1..=length];
        let Some(last) = length.checked_sub(span) else {
            let (mut padded, mut next) = ([0; 3 * (MAX_BYTES + 2)], [0; MAX_BYTES]);
            padded[..self.source.len()].copy_from_slice(self.source);
            next_of(isa, circuit, &padded, stride).store_bytes(&mut next);
            return target.copy_from_slice(&next[..length]);
        };
        for vector in 0..length.div_ceil(span) {
            let at = (vector * span).min(last);
            next_of(isa, circuit, &self.source[at..], stride).store_bytes(&mut target[at..]);
        }
    }
}

/// The next state of the cells whose top-left neighbours begin at `bytes[0]`.
#[inline(always)]
fn next_of<I: Isa, C: Circuit>(isa: I, circuit: C, bytes: &[u8], stride: usize) -> I::Vector {
    circuit.next(
        sum_at(isa, bytes),
        sum_at(isa, &bytes[stride..]),
        sum_at(isa, &bytes[2 * stride..]),
    )
}
