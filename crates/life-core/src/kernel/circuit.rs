//! The logic of one generation, for as many cells as a vector has bits.
//!
//! Each bit position is its own cell, and a number is spread over several
//! vectors, one a binary digit. A backend supplies each row as three vectors
//! that line a cell up with its two neighbours in that row:
//!
//! ```text
//! row[y]  = Row::new(left, centre, right)       once a row, used three times
//! next[y] = circuit.next(row[y - 1], row[y], row[y + 1])
//! ```
//!
//! Rows must come from the top down, and `left` must be the neighbour at the lower `x`: a rule
//! need not be symmetric. A backend whose "rows" are columns uses [`Circuit::transposed`].

use super::{Row, Vector};

/// A rule as logic.
pub(crate) trait Circuit: Copy {
    /// Whether it has so few operations that the loop around it matters. Such a loop steps two rows
    /// at once and keeps the rows above in registers. Around a long circuit, it reads them again.
    const IS_SHORT: bool = true;

    /// What it keeps of each row.
    type Row<V: Vector>: Row<V>;

    /// The next state of `row`'s cells.
    fn next<V: Vector>(self, above: Self::Row<V>, row: Self::Row<V>, below: Self::Row<V>) -> V;

    /// [`next`](Self::next), for the upper of two rows that are stepped together.
    ///
    /// Both rows depend on the sum of the two. If this and [`next_lower`](Self::next_lower) work that
    /// out in the same way, the compiler does it only once.
    #[inline(always)]
    fn next_upper<V: Vector>(
        self,
        above: Self::Row<V>,
        row: Self::Row<V>,
        below: Self::Row<V>,
    ) -> V {
        self.next(above, row, below)
    }

    /// [`next`](Self::next), for the lower of those two rows.
    #[inline(always)]
    fn next_lower<V: Vector>(
        self,
        above: Self::Row<V>,
        row: Self::Row<V>,
        below: Self::Row<V>,
    ) -> V {
        self.next(above, row, below)
    }

    /// The circuit for cells that are stored with `x` and `y` exchanged.
    #[inline(always)]
    fn transposed(self) -> Self {
        self
    }
}
