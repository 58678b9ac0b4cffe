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

/// Any B/S rule, as a polynomial over GF(2) in the cell and its count's binary digits.
///
/// Term `i` is all ones if the product of the variables in `i` is present: bit 0 is
/// the cell and bits 1 to 4 are the digits. A count of 8 has no other digit set, so
/// 18 terms are enough. Horner's scheme takes two operations a term, where a tree
/// of selections would take three.
#[derive(Clone, Copy, Debug)]
pub(super) struct Polynomial([u64; 18]);

impl Polynomial {
    pub(super) fn new(rule: Rule) -> Self {
        let value = |i: usize| rule.outcome(i & 1 == 1, i as u32 / 2);
        Polynomial(core::array::from_fn(|term| {
            let subsets = (0..=term).filter(|i| i & term == *i);
            if subsets.fold(false, |sum, i| sum ^ value(i)) {
                u64::MAX
            } else {
                0
            }
        }))
    }

    #[inline(always)]
    fn linear<V: Vector>(&self, term: usize, x: V) -> V {
        add_product(x.filled(self.0[term]), x.filled(self.0[term + 1]), x)
    }

    #[inline(always)]
    fn bilinear<V: Vector>(&self, term: usize, x: V, y: V) -> V {
        add_product(self.linear(term, x), self.linear(term + 2, x), y)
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

impl Circuit for &Polynomial {
    #[inline(always)]
    fn next<V: Vector>(self, above: Count<V>, row: RowSum<V>, below: Count<V>) -> V {
        let low = Count::of_three(above.ones, below.ones, row.sides.ones);
        let high = Count::of_three(above.twos, below.twos, row.sides.twos);
        let middle = Count::of_two(low.twos, high.ones);
        let top = Count::of_two(middle.twos, high.twos);
        let (cell, one, two, four, eight) = (row.centre, low.ones, middle.ones, top.ones, top.twos);

        let without_four = add_product(
            self.bilinear(0, cell, one),
            self.bilinear(4, cell, one),
            two,
        );
        let with_four = add_product(
            self.bilinear(8, cell, one),
            self.bilinear(12, cell, one),
            two,
        );
        add_product(
            add_product(without_four, with_four, four),
            self.linear(16, cell),
            eight,
        )
    }
}
