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

use super::row::{Count, RowCells};
use super::{Row, RowSum, Vector};
use crate::rule::{Counts, Neighbours};

// Truth tables for `Vector::ternary`.
const EXACTLY_ONE: i32 = 0x16;
const XOR_WITH_AND: i32 = 0x78;

/// A rule as logic.
pub(crate) trait Circuit: Copy {
    /// Whether it is so short that a loop over it is worth unrolling, and no row worth skipping.
    const IS_SHORT: bool = true;

    /// What it keeps of each row.
    type Row<V: Vector>: Row<V>;

    /// The next state of `row`'s cells.
    fn next<V: Vector>(self, above: Self::Row<V>, row: Self::Row<V>, below: Self::Row<V>) -> V;

    /// The circuit for cells that are stored with `x` and `y` exchanged.
    #[inline(always)]
    fn transposed(self) -> Self {
        self
    }
}

/// B3/S23 in 14 two-input operations, or 7 three-input ones.
#[derive(Clone, Copy)]
pub(crate) struct Conway;

impl Circuit for Conway {
    type Row<V: Vector> = RowSum<V>;

    #[inline(always)]
    fn next<V: Vector>(self, above: RowSum<V>, row: RowSum<V>, below: RowSum<V>) -> V {
        let (above, below) = (above.all, below.all);
        if V::TERNARY {
            // All nine cells must sum to 3, or to 4 with the centre alive. The first
            // two tables tell those totals from the others of the same parity.
            let ones = Count::of_three(above.ones, row.all.ones, below.ones);
            let twos = Count::of_three(above.twos, row.all.twos, below.twos);
            let partial = ones.ones.ternary::<EXACTLY_ONE>(ones.twos, twos.twos);
            let three_or_four = twos.ones.ternary::<0x29>(twos.twos, partial);
            ones.ones.ternary::<0xa8>(row.centre, three_or_four)
        } else {
            // The eight neighbours make 2 or 3 when exactly one of four twos is set.
            let ones = Count::of_three(above.ones, below.ones, row.sides.ones);
            let outer = Count::of_two(above.twos, below.twos);
            let inner = Count::of_two(row.sides.twos, ones.twos);
            ((ones.ones | row.centre) & (outer.ones ^ inner.ones)).and_not(outer.twos | inner.twos)
        }
    }
}

/// Any B/S rule, as a polynomial over GF(2) in the binary digits of the neighbour count.
///
/// Term `i` is the product of the digits set in `i`. A count of 8 has no other digit set,
/// so nine terms are enough, and Horner's scheme takes two operations for each. A term's
/// coefficient is one of the four functions of the cell itself: bit 0 is its value for a
/// dead cell and bit 1 for a live one. Picking that from a table is a load, which costs less
/// than computing it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Polynomial([u8; 9]);

impl Polynomial {
    pub(super) fn new(counts: Counts) -> Self {
        let [birth, survival] = counts.masks;
        let outcomes = |count| (birth >> count & 1 | (survival >> count & 1) << 1) as u8;
        Polynomial::through(core::array::from_fn(outcomes))
    }

    /// The one that has these functions of the cell as its values, for each count.
    pub(super) fn through(values: [u8; 9]) -> Self {
        Polynomial(core::array::from_fn(|term| {
            let subsets = (0..=term).filter(|count| count & term == *count);
            subsets.fold(0, |sum, count| sum ^ values[count])
        }))
    }

    /// Its value at counts with these digits, given [`functions_of`] the cells.
    #[inline(always)]
    pub(super) fn at<V: Vector>(self, functions: &[V; 4], [one, two, four, eight]: [V; 4]) -> V {
        let term = |i: usize| &functions[usize::from(self.0[i] & 3)];
        let below_two = add_product(*term(0), *term(1), one);
        let below_four = add_product(below_two, add_product(*term(2), *term(3), one), two);
        let from_four = add_product(*term(4), *term(5), one);
        let from_four = add_product(from_four, add_product(*term(6), *term(7), one), two);
        add_product(add_product(below_four, from_four, four), *term(8), eight)
    }
}

/// The four functions of a cell, each at the index whose bits are its values.
#[inline(always)]
pub(super) fn functions_of<V: Vector>(cell: V) -> [V; 4] {
    let all = cell.filled(u64::MAX);
    [cell.filled(0), cell ^ all, cell, all]
}

/// The binary digits of the number of live neighbours, lowest first.
#[inline(always)]
pub(super) fn neighbour_count<V: Vector>(
    above: RowSum<V>,
    row: RowSum<V>,
    below: RowSum<V>,
) -> [V; 4] {
    let low = Count::of_three(above.all.ones, below.all.ones, row.sides.ones);
    let high = Count::of_three(above.all.twos, below.all.twos, row.sides.twos);
    let middle = Count::of_two(low.twos, high.ones);
    let top = Count::of_two(middle.twos, high.twos);
    [low.ones, middle.ones, top.ones, top.twos]
}

#[inline(always)]
fn add_product<V: Vector>(sum: V, a: V, b: V) -> V {
    if V::TERNARY {
        sum.ternary::<XOR_WITH_AND>(a, b)
    } else {
        sum ^ (a & b)
    }
}

impl Circuit for Polynomial {
    type Row<V: Vector> = RowSum<V>;

    #[inline(always)]
    fn next<V: Vector>(self, above: RowSum<V>, row: RowSum<V>, below: RowSum<V>) -> V {
        self.at(
            &functions_of(row.centre),
            neighbour_count(above, row, below),
        )
    }
}

/// An `H` rule, or a `V` rule, which is one that sees neither of its two corners.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hexagon {
    polynomial: Polynomial,
    /// All ones if the upper left and lower right neighbours count.
    corners: u64,
}

impl Hexagon {
    pub(super) fn new(counts: Counts) -> Self {
        Hexagon {
            polynomial: Polynomial::new(counts),
            corners: u64::MAX * u64::from(counts.neighbours == Neighbours::Hexagonal),
        }
    }
}

impl Circuit for Hexagon {
    type Row<V: Vector> = RowCells<V>;

    #[inline(always)]
    fn next<V: Vector>(self, above: RowCells<V>, row: RowCells<V>, below: RowCells<V>) -> V {
        let corners = row.centre.filled(self.corners);
        let upper = Count::of_three(above.left & corners, above.centre, row.left);
        let lower = Count::of_three(below.right & corners, below.centre, row.right);
        let low = Count::of_two(upper.ones, lower.ones);
        let high = Count::of_three(upper.twos, lower.twos, low.twos);
        let digits = [low.ones, high.ones, high.twos, corners.filled(0)];
        self.polynomial.at(&functions_of(row.centre), digits)
    }
}
