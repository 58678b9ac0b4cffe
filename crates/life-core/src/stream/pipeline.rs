//! Many generations in one pass over the rows.
//!
//! Generation `t` of a row needs generation `t - 1` of the row below it, so each generation
//! trails the one before by a row. Rows are read a block at a time, and the block goes through
//! every generation while it is in the cache.
//!
//! The stencil steps eight layers of cells at once. [`Wide`] cuts each row into eight for it, and
//! [`Narrow`] each block.

use alloc::vec::Vec;
use core::ops::Range;

use super::line::Shape;
use super::narrow::Narrow;
use super::pins::{self, Pin};
use super::wide::Wide;
use crate::geometry::PLANE;
use crate::kernel::MAX_BYTES;
use crate::{Edges, Error, Rule};

/// The memory for rows that [`advance`](super::advance) has, and a board on disk by default.
pub(super) const MEMORY_LIMIT: u64 = 256 << 20;

/// Two blocks of this size fit a first-level cache.
pub(super) const BLOCK_BYTES: usize = 12 << 10;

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

/// What the rows are part of.
#[derive(Clone, Copy)]
pub(super) struct Board<'a> {
    pub(super) width: usize,
    /// `None` if only the end of the rows tells. There are no pins then.
    pub(super) height: Option<u64>,
    pub(super) edges: Edges,
    pub(super) rule: Rule,
    pub(super) pins: &'a [Pin],
}

impl Board<'_> {
    /// The rows that exist. Any other always has the edges' state. A torus repeats without end.
    pub(super) fn extent(&self) -> Range<i64> {
        match self.edges {
            Edges::Dead | Edges::Alive => 0..self.height.map_or(PLANE, |height| height as i64),
            Edges::Wrap => -PLANE..PLANE,
        }
    }

    /// Eight cells past an edge that does not wrap.
    pub(super) fn outside(&self) -> u8 {
        u8::MAX * u8::from(self.edges == Edges::Alive)
    }

    /// Gives `hold` the column, the row and the state of each pinned cell of these rows.
    pub(super) fn pins_in(&self, rows: Range<i64>, mut hold: impl FnMut(usize, i64, bool)) {
        let Some(height) = self.height.filter(|_| !self.pins.is_empty()) else {
            return;
        };
        let (mut y, end) = (rows.start, rows.end.min(self.extent().end));
        y = y.max(self.extent().start);
        while y < end {
            let top = y - y.rem_euclid(height as i64);
            for pin in pins::within(self.pins, (y - top) as u64..(end - top) as u64) {
                hold(pin.x as usize, top + pin.y as i64, pin.alive);
            }
            y = top + height as i64;
        }
    }

    /// Two dead planes of so many lines, and the byte at which they start. That puts the cells of
    /// every line on a vector's boundary.
    pub(super) fn planes(&self, lines: u64, stride: usize) -> Result<(Vec<u8>, usize), Error> {
        let memory: Vec<u8> =
            self.zeros(2 * lines * stride as u64 + MAX_BYTES as u64, 2 * lines)?;
        let start = MAX_BYTES - 1 - memory.as_ptr().addr() % MAX_BYTES;
        Ok((memory, start))
    }

    /// This many zeros, to hold `height` rows.
    pub(super) fn zeros<T: Clone + Default>(&self, len: u64, height: u64) -> Result<Vec<T>, Error> {
        crate::rows::zeros(len, self.width as u64, height)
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
