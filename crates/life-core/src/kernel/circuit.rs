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
    /// Whether it is so short that it is worth stepping two rows at once, and no row worth skipping.
    const IS_SHORT: bool = true;

    /// What it keeps of each row.
    type Row<V: Vector>: Row<V>;

    /// The next state of `row`'s cells.
    fn next<V: Vector>(self, above: Self::Row<V>, row: Self::Row<V>, below: Self::Row<V>) -> V;

    /// The next states of the middle two of four rows. Both depend on the sum of those two rows,
    /// which a circuit can work out once.
    #[inline(always)]
    fn next_two<V: Vector>(self, [above, upper, lower, below]: [Self::Row<V>; 4]) -> [V; 2] {
        [
            self.next(above, upper, lower),
            self.next(upper, lower, below),
        ]
    }

    /// The circuit for cells that are stored with `x` and `y` exchanged.
    #[inline(always)]
    fn transposed(self) -> Self {
        self
    }
}
