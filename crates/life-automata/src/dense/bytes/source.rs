//! The generation that a step reads.

use crate::Automaton;
use crate::frame::Frame;

pub(super) type Row = Vec<u8>;

/// All that any thread needs to work out some rows of the next generation.
#[derive(Clone)]
pub(super) struct Source {
    pub(super) frame: Frame,
    pub(super) automaton: Automaton,
    pub(super) rows: Vec<Row>,
    /// The state past the edges that are joined to none.
    pub(super) outside: u8,
    /// Whether `x + y` is odd at the top-left cell, as the surface counts.
    pub(super) is_odd: bool,
}

impl Source {
    /// The row that `y` stands for, or `None` past an edge that is joined to none. The joins are straight.
    #[inline]
    pub(super) fn row(&self, y: i64) -> Option<&Row> {
        let inside = usize::try_from(y).ok().and_then(|y| self.rows.get(y));
        inside.or_else(|| Some(&self.rows[self.frame.locate(0, y)?.1]))
    }

    /// Copies a row, which may lie outside, with as many cells past each end as `line` has room for.
    pub(super) fn read(&self, y: i64, line: &mut [u8]) {
        self.frame.pad_row(|y| &self.rows[y], self.outside, y, line);
    }
}
