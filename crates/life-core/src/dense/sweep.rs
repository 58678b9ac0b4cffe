//! The inner loops: the next generation of some lines.

use super::layout::Layout;
use crate::kernel::{Circuit, Isa, MAX_BYTES, RowSum, StepJob, Vector};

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
        if self.layout.is_narrow() {
            self.packed(isa, circuit)
        } else {
            self.strips(isa, circuit)
        }
    }
}

/// The sum of the cells that begin at `bytes[1]`.
#[inline(always)]
fn sum<I: Isa>(isa: I, bytes: &[u8]) -> RowSum<I::Vector> {
    RowSum::new(
        isa.load_bytes(bytes),
        isa.load_bytes(&bytes[1..]),
        isa.load_bytes(&bytes[2..]),
    )
}

impl Sweep<'_> {
    /// Walks down one vector-wide strip after another, with the sums of the last two lines
    /// in registers. The last strip overlaps the one before, so that none needs a mask.
    #[inline(always)]
    fn strips<I: Isa, C: Circuit>(self, isa: I, circuit: C) {
        let (stride, span) = (self.layout.stride, I::Vector::BYTES);
        let last = self.layout.columns - span;
        let (first_two, rest) = self.source.split_at(2 * stride);
        for strip in 0..self.layout.columns.div_ceil(span) {
            let x = (strip * span).min(last);
            let mut above = sum(isa, &first_two[x..]).all;
            let mut row = sum(isa, &first_two[stride + x..]);
            for (line, target) in rest
                .chunks_exact(stride)
                .zip(self.target.chunks_exact_mut(stride))
            {
                let below = sum(isa, &line[x..][..span + 2]);
                circuit
                    .next(above, row, below.all)
                    .store_bytes(&mut target[x..][1..]);
                (above, row) = (row.all, below);
            }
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
        sum(isa, bytes).all,
        sum(isa, &bytes[stride..]),
        sum(isa, &bytes[2 * stride..]).all,
    )
}
