//! The inner loop: the next generation of a few rows of words.

use crate::kernel::{Circuit, Isa, RowSum, StepJob, Vector};

/// Steps whole slots. `source` has one slot more than `target` at each end.
///
/// A slot is `stride` words: one whose top bit is the cell left of the row, the row's own
/// `words`, and room for the last vector and a word more. Bits past the row get junk.
pub(super) struct Sweep<'a> {
    pub(super) words: usize,
    pub(super) stride: usize,
    pub(super) source: &'a [u64],
    pub(super) target: &'a mut [u64],
}

impl StepJob for Sweep<'_> {
    type Output = ();

    /// Walks down one vector-wide strip after another, with the last two sums in registers.
    #[inline(always)]
    fn run<I: Isa, C: Circuit>(self, isa: I, circuit: C) {
        let (stride, span) = (self.stride, I::Vector::WORDS);
        let (first_two, rest) = self.source.split_at(2 * stride);
        for x in (0..self.words).step_by(span) {
            let mut above = sum(isa, &first_two[x..]).all;
            let mut row = sum(isa, &first_two[stride + x..]);
            let targets = self.target.chunks_exact_mut(stride);
            for (slot, target) in rest.chunks_exact(stride).zip(targets) {
                let below = sum(isa, &slot[x..][..span + 2]);
                let next = circuit.next(above, row, below.all);
                next.store(&mut target[x..][1..]);
                (above, row) = (row.all, below);
            }
        }
    }
}

/// The sum of the cells that begin at `words[1]`.
#[inline(always)]
fn sum<I: Isa>(isa: I, words: &[u64]) -> RowSum<I::Vector> {
    let centre = isa.load(&words[1..]);
    let left = centre.shift_up(1) | isa.load(words).shift_down(63);
    let right = centre.shift_down(1) | isa.load(&words[2..]).shift_up(63);
    RowSum::new(left, centre, right)
}
