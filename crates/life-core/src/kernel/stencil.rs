//! The circuit over a table of bytes, in which a bit's neighbours are the same bit of the
//! eight bytes around it.
//!
//! This is the bounded backends' inner loop. It is here because it checks its bounds once for
//! a whole table, and not for each strip.

use core::slice;

use super::{Circuit, Isa, RowSum, Vector};

/// Bytes to prefetch ahead in each line. The processor follows few streams by itself.
const AHEAD: usize = 128;

/// The sum of the cells that begin at `bytes[1]`.
#[inline(always)]
pub(crate) fn sum_at<I: Isa>(isa: I, bytes: &[u8]) -> RowSum<I::Vector> {
    RowSum::new(
        isa.load_bytes(bytes),
        isa.load_bytes(&bytes[1..]),
        isa.load_bytes(&bytes[2..]),
    )
}

/// Writes the next state of bytes `1..=columns` of each line of `target`. Lines are `stride`
/// bytes apart, `source` has one more at each end, and `columns` is at least a vector.
///
/// It walks down one vector-wide strip after another, with the sums of the last two lines
/// in registers. The last strip overlaps the one before, so that none needs a mask.
///
/// `PREFETCH` pays unless the table is in the first-level cache.
#[inline(always)]
pub(crate) fn step_strips<const PREFETCH: bool, I: Isa, C: Circuit>(
    isa: I,
    circuit: C,
    source: &[u8],
    target: &mut [u8],
    stride: usize,
    columns: usize,
) {
    let (span, lines) = (I::Vector::BYTES, target.len() / stride);
    assert!(span <= columns && columns < stride - 1 && lines + 2 <= source.len() / stride);
    for strip in 0..columns.div_ceil(span) {
        let x = (strip * span).min(columns - span);
        let (mut from, mut to) = (
            source.as_ptr().wrapping_add(x),
            target.as_mut_ptr().wrapping_add(x + 1),
        );
        macro_rules! read {
            () => {{
                // SAFETY: this reads `lines + 2` lines in all, each from `x` to at most
                // `columns + 2`, and the assertion puts those in `source`.
                let bytes = unsafe { slice::from_raw_parts(from, span + 2) };
                if PREFETCH {
                    super::prefetch(bytes, AHEAD);
                }
                from = from.wrapping_add(stride);
                sum_at(isa, bytes)
            }};
        }
        let mut above = read!();
        let mut row = read!();
        macro_rules! step {
            () => {{
                let below = read!();
                // SAFETY: this writes `lines` lines in all, each from `x + 1` to at most
                // `columns + 1`, and the assertion puts those in `target`.
                let bytes = unsafe { slice::from_raw_parts_mut(to, span) };
                circuit.next(above, row, below).store_bytes(bytes);
                (above, row, to) = (row, below, to.wrapping_add(stride));
            }};
        }
        // Unrolled, so that the sums change registers by name and not by being moved.
        let rounds = if C::IS_SHORT { lines / 4 } else { 0 };
        for _ in 0..rounds {
            step!();
            step!();
            step!();
            step!();
        }
        for _ in 4 * rounds..lines {
            step!();
        }
    }
}
