//! Many generations in one pass over the rows.
//!
//! Generation `t` of a row needs generation `t - 1` of the row below it, so each generation
//! trails the one before by a row. Rows are read a block at a time, and the block goes through
//! every generation while it is in the cache.
//!
//! The stencil steps eight layers of cells at once. [`Wide`] cuts each row into eight for it, and
//! [`Narrow`] each block.

use core::ops::Range;

use super::board::Board;
use super::line::Shape;
use super::narrow::Narrow;
use super::wide::Wide;
use crate::Error;

/// The memory for rows that [`advance`](super::advance) has, and a board on disk by default.
pub(super) const MEMORY_LIMIT: u64 = 256 << 20;

/// The most generations whose rows fit in `limit` bytes, unless not even a plain copy fits.
///
/// A shallow pipeline takes up to half a mebibyte more, to step whole blocks.
pub(super) fn depth_within(width: u64, limit: u64) -> Option<u64> {
    Some((limit / Shape::stride_for(width)).checked_sub(7)? / 3)
}

/// The error for a pipeline that [`depth_within`] does not allow.
pub(super) fn too_deep(width: u64, depth: u64, limit: u64) -> Error {
    let plural = if depth == 1 { "" } else { "s" };
    Error::MemoryLimit {
        what: alloc::format!("a pass of {depth} generation{plural} over rows of {width} cells"),
        limit,
    }
}

pub(super) enum Pipeline<'a> {
    Narrow(Narrow<'a>),
    Wide(Wide<'a>),
}

impl<'a> Pipeline<'a> {
    /// A pipeline of `depth` generations, which the caller has held to its limit.
    pub(super) fn new(board: Board<'a>, depth: u64) -> Result<Self, Error> {
        if Narrow::suits(board.width) {
            Narrow::new(board, depth).map(Pipeline::Narrow)
        } else {
            Wide::new(board, depth).map(Pipeline::Wide)
        }
    }

    /// Gives `write` the last generation of the `wanted` rows, in order, some at a time.
    ///
    /// `read` is asked for those rows and for `depth` more at each end, in order, as far as
    /// they exist. It returns the row after the last that it had, and is not asked again once it
    /// has fallen short. Both have their rows end to end in one slice.
    pub(super) fn run<E>(
        self,
        wanted: Range<i64>,
        read: impl FnMut(Range<i64>, &mut [u64]) -> Result<i64, E>,
        write: impl FnMut(Range<i64>, &[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Pipeline::Narrow(narrow) => narrow.run(wanted, read, write),
            Pipeline::Wide(wide) => wide.run(wanted, read, write),
        }
    }
}
