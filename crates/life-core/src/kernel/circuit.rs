//! The logic of one generation, for as many cells as a vector has bits.
//!
//! Each bit position is its own cell, and a number is spread over several
//! vectors, one a binary digit. A backend supplies each row as three vectors
//! that line a cell up with its two neighbours in that row:
//!
//! ```text
//! sum[y]  = RowSum::new(left, centre, right)       once a row, used three times
//! next[y] = circuit.next(sum[y - 1], sum[y], sum[y + 1])
//! ```
//!
//! Both rules are symmetric, so "row" may as well mean column.

use super::Vector;
use crate::Rule;

// Truth tables for `Vector::ternary`.
const XOR: i32 = 0x96;
const MAJORITY: i32 = 0xe8;
const EXACTLY_ONE: i32 = 0x16;
const XOR_WITH_AND: i32 = 0x78;

/// A number from 0 to 3 in each bit position.
#[derive(Clone, Copy)]
pub(crate) struct Count<V> {
    pub(crate) ones: V,
    pub(crate) twos: V,
}

impl<V: Vector> Count<V> {
    #[inline(always)]
    fn of_two(a: V, b: V) -> Self {
        Count {
            ones: a ^ b,
            twos: a & b,
        }
    }

    #[inline(always)]
    fn of_three(a: V, b: V, c: V) -> Self {
        if V::TERNARY {
            Count {
                ones: a.ternary::<XOR>(b, c),
                twos: a.ternary::<MAJORITY>(b, c),
            }
        } else {
            let pair = Count::of_two(a, b);
            Count {
                ones: pair.ones ^ c,
                twos: pair.twos | (pair.ones & c),
            }
        }
    }
}

/// What one row gives to its own next state and to those of the rows beside it.
///
/// A circuit reads only some fields, and the compiler drops the work for the rest.
#[derive(Clone, Copy)]
pub(crate) struct RowSum<V> {
    /// The cells themselves.
    pub(crate) centre: V,
    /// Live cells among left and right.
    sides: Count<V>,
    /// Live cells among left, centre and right.
    pub(crate) all: Count<V>,
}

impl<V: Vector> RowSum<V> {
    /// Five two-input operations, or two three-input ones.
    #[inline(always)]
    pub(crate) fn new(left: V, centre: V, right: V) -> Self {
        RowSum {
            centre,
            sides: Count::of_two(left, right),
            all: Count::of_three(left, right, centre),
        }
    }
}

/// A rule as logic.
pub(crate) trait Circuit: Copy {
    /// The next state of `row`'s cells, given [`RowSum::all`] of the rows beside it.
    fn next<V: Vector>(self, above: Count<V>, row: RowSum<V>, below: Count<V>) -> V;
}

/// B3/S23 in 14 two-input operations, or 7 three-input ones.
#[derive(Clone, Copy)]
pub(super) struct Conway;

impl Circuit for Conway {
    #[inline(always)]
    fn next<V: Vector>(self, above: Count<V>, row: RowSum<V>, below: Count<V>) -> V {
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
    pub(super) fn new(rule: Rule) -> Self {
        let outcomes =
            |count| u8::from(rule.outcome(false, count)) | u8::from(rule.outcome(true, count)) << 1;
        Polynomial(core::array::from_fn(|term| {
            let subsets = (0..=term as u32).filter(|count| count & term as u32 == *count);
            subsets.fold(0, |sum, count| sum ^ outcomes(count))
        }))
    }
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
    #[inline(always)]
    fn next<V: Vector>(self, above: Count<V>, row: RowSum<V>, below: Count<V>) -> V {
        let low = Count::of_three(above.ones, below.ones, row.sides.ones);
        let high = Count::of_three(above.twos, below.twos, row.sides.twos);
        let middle = Count::of_two(low.twos, high.ones);
        let top = Count::of_two(middle.twos, high.twos);
        let (one, two, four, eight) = (low.ones, middle.ones, top.ones, top.twos);

        let (cell, all) = (row.centre, row.centre.filled(u64::MAX));
        let functions = [cell.filled(0), cell ^ all, cell, all];
        let term = |i: usize| &functions[usize::from(self.0[i] & 3)];
        let below_two = add_product(*term(0), *term(1), one);
        let below_four = add_product(below_two, add_product(*term(2), *term(3), one), two);
        let from_four = add_product(*term(4), *term(5), one);
        let from_four = add_product(from_four, add_product(*term(6), *term(7), one), two);
        add_product(add_product(below_four, from_four, four), *term(8), eight)
    }
}
