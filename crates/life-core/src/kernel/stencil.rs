//! The circuit over a table of bytes, in which a bit's neighbours are the same bit of the
//! eight bytes around it.
//!
//! These are the bounded backends' inner loops. They are here because they check their bounds
//! once for a whole table, and not for each vector.

use core::ops::Range;
use core::slice;

use super::{Circuit, Isa, MAX_BYTES, Row, StepJob, Vector};

/// Bytes to prefetch ahead in each line. The processor follows few streams by itself.
const AHEAD: usize = 128;

/// The row whose first cell is `bytes[1]`.
#[inline(always)]
pub(crate) fn row_at<I: Isa, R: Row<I::Vector>>(isa: I, bytes: &[u8]) -> R {
    R::new(
        isa.load_bytes(bytes),
        isa.load_bytes(&bytes[1..]),
        isa.load_bytes(&bytes[2..]),
    )
}

/// Writes the next state of some columns of each line of `target`. Column 0 is a line's byte 1.
///
/// It walks down one vector-wide strip after another, with the sums of the last two lines
/// in registers. The last strip overlaps the one before, so that none needs a mask.
pub(crate) struct Strips<'a> {
    /// Has one line more than `target` at each end.
    pub(crate) source: &'a [u8],
    pub(crate) target: &'a mut [u8],
    /// Bytes from one line to the next.
    pub(crate) stride: usize,
    /// At least a vector.
    pub(crate) columns: Range<usize>,
}

impl StepJob for Strips<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, C: Circuit>(self, isa: I, circuit: C) {
        self.step::<true, I, C>(isa, circuit)
    }
}

impl Strips<'_> {
    /// `PREFETCH` pays unless the table is in the first-level cache.
    #[inline(always)]
    pub(crate) fn step<const PREFETCH: bool, I: Isa, C: Circuit>(self, isa: I, circuit: C) {
        let Strips {
            source,
            target,
            stride,
            columns: Range { start, end },
        } = self;
        let span = I::Vector::BYTES;
        let lines = target.len() / stride;
        assert!(start < end && span <= end - start && end < stride - 1);
        assert!(stride <= source.len().saturating_sub(target.len()) / 2);
        for strip in 0..(end - start).div_ceil(span) {
            let x = (start + strip * span).min(end - span);
            let mut from = source.as_ptr().wrapping_add(x);
            let mut to = target.as_mut_ptr().wrapping_add(x + 1);
            macro_rules! read {
                () => {{
                    // SAFETY: this reads `lines + 2` lines in all, each from `x` to at most
                    // `end + 2`, and the assertions put those in `source`.
                    let bytes = unsafe { slice::from_raw_parts(from, span + 2) };
                    if PREFETCH {
                        super::prefetch(bytes, AHEAD);
                    }
                    from = from.wrapping_add(stride);
                    row_at(isa, bytes)
                }};
            }
            macro_rules! write {
                ($next:expr) => {{
                    // SAFETY: this writes `lines` lines in all, each from `x + 1` to at most
                    // `end + 1`, and the assertions put those in `target`.
                    $next.store_bytes(unsafe { slice::from_raw_parts_mut(to, span) });
                    to = to.wrapping_add(stride);
                }};
            }
            let mut above = read!();
            let mut row = read!();
            let mut left = lines;
            if C::IS_SHORT {
                // With narrow vectors, the loop's own instructions are worth spreading over more rows.
                let pairs = if span <= 16 { 2 } else { 1 };
                for _ in 0..lines / (2 * pairs) {
                    for _ in 0..pairs {
                        let lower = read!();
                        let next = circuit.next_upper(above, row, lower);
                        write!(next);
                        let below = read!();
                        let next = circuit.next_lower(row, lower, below);
                        write!(next);
                        (above, row) = (lower, below);
                    }
                }
                left = lines % (2 * pairs);
            }
            for _ in 0..left {
                if !C::IS_SHORT {
                    // A long circuit needs every register, so a row is cheaper to read again than
                    // to keep.
                    let line_above = from.wrapping_sub(2 * stride);
                    // SAFETY: these are the bytes that the last `read!` but one has read.
                    above = row_at(isa, unsafe { slice::from_raw_parts(line_above, span + 2) });
                }
                let below = read!();
                let next = circuit.next(above, row, below);
                write!(next);
                (above, row) = (row, below);
            }
        }
    }
}

/// Writes the next state of lines that are shorter than a vector.
///
/// They lie end to end, and are stepped as one long line, so that vectors are full. The first and
/// last byte of each line are left with junk.
pub(crate) struct ShortLines<'a> {
    /// Has one line more than `target` at each end.
    pub(crate) source: &'a [u8],
    pub(crate) target: &'a mut [u8],
    /// Bytes from one line to the next. At most one more than [`MAX_BYTES`].
    pub(crate) stride: usize,
    /// Whether the lines are the board's columns.
    pub(crate) is_transposed: bool,
}

impl StepJob for ShortLines<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, C: Circuit>(self, isa: I, circuit: C) {
        let circuit = if self.is_transposed {
            circuit.transposed()
        } else {
            circuit
        };
        let stride = self.stride;
        let span = I::Vector::BYTES;
        let length = self.target.len() - 2;
        let cells = &mut self.target[1..=length];

        // Less than a vector is stepped in a copy that is long enough.
        let mut padded_source;
        let mut padded_target = None;
        let (source, target) = if length < span {
            padded_source = [0; 3 * (MAX_BYTES + 2)];
            padded_source[..self.source.len()].copy_from_slice(self.source);
            let target = padded_target.insert([0; MAX_BYTES]);
            (&padded_source[..], &mut target[..span])
        } else {
            (self.source, &mut *cells)
        };
        assert!(stride <= MAX_BYTES + 1 && target.len() + 2 * stride + 2 <= source.len());
        let last = target.len() - span;
        let mut at = 0;
        loop {
            // SAFETY: `at` is at most `last`, and `line` at most 2, so the assertion puts these
            // bytes in `source`.
            let around = |line: usize| unsafe {
                slice::from_raw_parts(source.as_ptr().add(at + line * stride), span + 2)
            };
            let next = circuit.next(
                row_at(isa, around(0)),
                row_at(isa, around(1)),
                row_at(isa, around(2)),
            );
            // SAFETY: `at` is at most `last`, which is a vector before the end of `target`.
            next.store_bytes(unsafe { target.get_unchecked_mut(at..at + span) });
            if at == last {
                break;
            }
            at = last.min(at + span);
        }
        if let Some(padded) = &padded_target {
            cells.copy_from_slice(&padded[..length]);
        }
    }
}
