//! Filling the spare bytes and lines with the neighbours that they stand for.

use core::ops::Range;

use super::layout::Layout;
use crate::Edges;
use crate::kernel::{Isa, Job, Vector};

/// Sets the spare byte at each end of these whole lines.
#[inline]
pub(super) fn fill_sides(layout: &Layout, edges: Edges, lines: &mut [u8]) {
    for line in lines.chunks_exact_mut(layout.stride) {
        fill_sides_of(line, layout.columns, edges);
    }
}

/// Sets the spare byte at each end of so many cells, which begin at byte 1.
#[inline(always)]
fn fill_sides_of(line: &mut [u8], columns: usize, edges: Edges) {
    (line[0], line[columns + 1]) = edges.beyond(line[1], line[columns]);
}

/// Joins each band to the next, through the two spare lines and the last line's padding.
///
/// Above a band's first row is the last row of the band before: one bit lower in the last
/// line, or in the one before it for a short band. Below its last row is the next band's
/// first: one bit higher in line 1.
pub(super) struct JoinBands<'a> {
    pub(super) layout: &'a Layout,
    pub(super) edges: Edges,
    /// The start of a plane, or all of it.
    pub(super) head: &'a mut [u8],
    /// Its end, unless `head` is all.
    pub(super) tail: Option<&'a mut [u8]>,
    /// All, or a [slab](crate::slab)'s.
    pub(super) columns: Range<usize>,
}

impl Job for JoinBands<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, _: I) {
        let (layout, stride, span) = (self.layout, self.layout.stride, I::Vector::BYTES);
        let (tall, wrap) = (layout.last_line_mask(), u8::from(self.edges == Edges::Wrap));
        let alive = u8::from(self.edges == Edges::Alive);
        let (above, head) = self.head.split_at_mut(stride);
        let (head, tail) = match self.tail {
            Some(tail) => (Some(&*head), tail),
            None => (None, head),
        };
        let (before, end) = tail.split_at_mut(tail.len() - 2 * stride);
        let (last, below) = end.split_at_mut(stride);
        if layout.lines == 1 {
            // Each band is one row, and there may be fewer than eight.
            let last_band = layout.tall_bands - 1;
            for ((above, rows), below) in above.iter_mut().zip(last).zip(below) {
                let rows = *rows & tall;
                *above = rows << 1 | (rows >> last_band & wrap) | alive;
                *below = rows >> 1 | ((rows & wrap) | alive) << last_band;
            }
            return;
        }
        let (first, before_last) = (
            &head.unwrap_or(before)[..stride],
            &before[before.len() - stride..],
        );
        macro_rules! join {
            ($x:expr, $len:expr) => {
                join(
                    [&first[$x..][..$len], &before_last[$x..][..$len]],
                    &mut above[$x..][..$len],
                    &mut last[$x..][..$len],
                    &mut below[$x..][..$len],
                    tall,
                    [wrap, alive],
                )
            };
        }
        if layout.is_narrow() {
            return join!(0, stride);
        }
        // These are the vectors that a sweep stored, so none waits for two stores to be merged.
        let Range { start, end } = self.columns;
        for strip in 0..(end - start).div_ceil(span) {
            join!(1 + (start + strip * span).min(end - span), span);
        }
        if self.edges != Edges::Dead && end == layout.columns {
            for line in [above, last, below] {
                fill_sides_of(line, layout.columns, self.edges);
            }
        }
    }
}

/// `wrap` and `alive` are each 1 if the edges are of that kind, and else 0.
#[inline(always)]
fn join(
    [first, before_last]: [&[u8]; 2],
    above: &mut [u8],
    last: &mut [u8],
    below: &mut [u8],
    tall: u8,
    [wrap, alive]: [u8; 2],
) {
    for x in 0..first.len() {
        let last_rows = (last[x] & tall) | (before_last[x] & !tall);
        above[x] = last_rows << 1 | (last_rows >> 7 & wrap) | alive;
        below[x] = first[x] >> 1 | ((first[x] & wrap) | alive) << 7;
        last[x] = (last[x] & tall) | (below[x] & !tall);
    }
}

/// Clears the last line's padding, which [`JoinBands`] and stepping write to.
pub(super) fn clear_padding(layout: &Layout, plane: &mut [u8]) {
    let tall = layout.last_line_mask();
    if tall != u8::MAX {
        plane[layout.cells_of(layout.lines)]
            .iter_mut()
            .for_each(|byte| *byte &= tall);
    }
}
