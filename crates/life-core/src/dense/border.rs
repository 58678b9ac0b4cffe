//! Filling the spare bytes and lines with the neighbours that they stand for.

use super::layout::Layout;
use crate::Edges;
use crate::kernel::{Isa, Job};

/// Sets the spare byte at each end of these whole lines.
#[inline]
pub(super) fn fill_sides(layout: &Layout, edges: Edges, lines: &mut [u8]) {
    let columns = layout.columns;
    for line in lines.chunks_exact_mut(layout.stride) {
        (line[0], line[columns + 1]) = match edges {
            Edges::Dead => (0, 0),
            Edges::Wrap => (line[columns], line[1]),
        };
    }
}

/// Joins each band to the next, through the two spare lines and the last line's padding.
///
/// Above a band's first row is the last row of the band before: one bit lower in the last
/// line, or in the one before it for a short band. Below its last row is the next band's
/// first: one bit higher in line 1.
pub(super) struct JoinBands<'a> {
    pub(super) layout: &'a Layout,
    pub(super) edges: Edges,
    /// Spare line 0.
    pub(super) above: &'a mut [u8],
    /// Line 1, unless that is the last.
    pub(super) first: Option<&'a [u8]>,
    /// The line before the last, unless there is only one.
    pub(super) before_last: Option<&'a [u8]>,
    /// The last line and the spare one after it.
    pub(super) end: &'a mut [u8],
}

impl Job for JoinBands<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, _: I) {
        let (stride, tall) = (self.layout.stride, self.layout.last_line_mask());
        let wrap = u8::from(self.edges == Edges::Wrap);
        let (last, below) = self.end.split_at_mut(stride);
        if let (Some(first), Some(before_last)) = (self.first, self.before_last) {
            let (above, below) = (&mut self.above[..stride], &mut below[..stride]);
            let (first, before_last) = (&first[..stride], &before_last[..stride]);
            for x in 0..stride {
                let last_rows = (last[x] & tall) | (before_last[x] & !tall);
                above[x] = last_rows << 1 | (last_rows >> 7 & wrap);
                below[x] = first[x] >> 1 | (first[x] & wrap) << 7;
                last[x] = (last[x] & tall) | (below[x] & !tall);
            }
        } else {
            // Each band is one row, and there may be fewer than eight.
            let last_band = self.layout.tall_bands - 1;
            for ((above, rows), below) in self.above.iter_mut().zip(last).zip(below) {
                let rows = *rows & tall;
                *above = rows << 1 | (rows >> last_band & wrap);
                *below = rows >> 1 | (rows & wrap) << last_band;
            }
        }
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
