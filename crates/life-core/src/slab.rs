//! Cutting very long lines into *slabs* of columns, so that the bounded boards step in the cache.
//!
//! A slab goes through several generations before the next slab starts. A cell needs its
//! neighbours of the generation before, so each generation trails the last by a vector. The two
//! ends of a line may be neighbours, and are filled in last:
//!
//! ```text
//! generation 3   E E 1 1 2 2 2 2 3 3 E E E
//! generation 2   E 1 1 1 1 2 2 2 2 3 3 E E
//! generation 1   1 1 1 1 1 1 2 2 2 2 3 3 E      slabs 1 to 3, and then the ends
//! ```

use core::ops::Range;

use crate::kernel::MAX_BYTES;

/// The columns at the end of a line that are always left until last. The edge lies among them.
pub(crate) const EDGE_COLUMNS: usize = 512;

#[derive(Clone, Copy)]
pub(crate) enum Slab {
    /// These columns in the first generation.
    Inner { start: usize, end: usize },
    /// What the inner slabs leave of so many columns. With no inner slab, that is all of them.
    Ends { inner_end: usize, columns: usize },
}

impl Slab {
    /// The slab that has every column.
    pub(crate) fn whole(columns: usize) -> Slab {
        Slab::Ends {
            inner_end: 0,
            columns,
        }
    }

    /// Slabs of about `width` columns for `depth` generations, in the order in which to step them.
    /// A line of no more than three slabs stays whole.
    pub(crate) fn cut(columns: usize, width: usize, depth: usize) -> impl Iterator<Item = Slab> {
        // The first slab narrows from both sides, and must not vanish.
        let width = width.max(2 * MAX_BYTES * depth) / MAX_BYTES * MAX_BYTES;
        let inner_end = if columns / 3 > width.max(EDGE_COLUMNS) {
            (columns - EDGE_COLUMNS) / MAX_BYTES * MAX_BYTES
        } else {
            0
        };
        let inner = (0..inner_end).step_by(width).map(move |start| Slab::Inner {
            start,
            end: inner_end.min(start + width),
        });
        inner.chain([Slab::Ends { inner_end, columns }])
    }

    /// Its columns in generation `t`, which counts from 1. Each range is at least a vector, and
    /// the one with the last column comes last.
    #[inline]
    pub(crate) fn columns(self, t: usize) -> impl Iterator<Item = Range<usize>> {
        let lag = (t - 1) * MAX_BYTES;
        let ranges = match self {
            Slab::Inner { start, end } => [0..0, start.saturating_sub(lag).max(lag)..end - lag],
            Slab::Ends {
                inner_end: 0,
                columns,
            } => [0..0, 0..columns],
            Slab::Ends { inner_end, columns } => [0..lag, inner_end - lag..columns],
        };
        ranges.into_iter().filter(|range| !range.is_empty())
    }
}
