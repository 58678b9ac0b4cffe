//! The circuits for rules that only count: each adds the live cells up, and then evaluates a
//! polynomial in the binary digits of the sum.

use super::row::{Count, RowCells};
use super::{Circuit, RowSum, Vector};
use crate::rule::{Counts, Neighbours};

// Truth tables for `Vector::ternary`.
const XOR_WITH_AND: i32 = 0x78;
const ALL_THREE: i32 = 0x80;

/// One of the four functions of a cell: bit 0 is its value for a dead cell and bit 1 for a live
/// one. It is an index into [`functions_of`] the cell.
type CellFunction = u8;

/// The four functions of a cell. Picking one from here is a load, which costs less than computing it.
#[inline(always)]
pub(super) fn functions_of<V: Vector>(cell: V) -> [V; 4] {
    let all = cell.filled(u64::MAX);
    [cell.filled(0), cell ^ all, cell, all]
}

/// Any B/S rule, as a polynomial over GF(2) in the binary digits of a count.
///
/// Term `i` is the product of the digits that are set in `i`, and its coefficient is a function of
/// the cell itself. Nine terms are enough for nine counts, and Horner's scheme takes two operations
/// for each. As a [`Circuit`] it counts the cell too, so that two rows can share their sum.
#[derive(Clone, Copy, Debug)]
pub(super) struct Polynomial {
    coefficients: [CellFunction; 9],
    /// Its values at the counts below 8. With a bit select, choosing among these is quicker.
    values: [CellFunction; 8],
}

impl Polynomial {
    /// The one in a cell's *total*: the live cells in its block of nine.
    pub(super) fn new(counts: Counts) -> Self {
        const IF_DEAD: CellFunction = 1;
        const IF_ALIVE: CellFunction = 2;
        let outcomes = outcomes(counts);
        let mut values = outcomes;
        for total in 1..=8 {
            values[total] = outcomes[total] & IF_DEAD | outcomes[total - 1] & IF_ALIVE;
        }
        // A live cell's total is never 0, so that value is free. It is set so that the term for
        // the digit 8 also makes the difference between the totals 1 and 9.
        values[0] = outcomes[0] ^ ((outcomes[7] ^ outcomes[8]) & IF_ALIVE);
        Polynomial::through(values)
    }

    /// The one that has these values at the counts from 0 to 8.
    pub(super) fn through(values: [CellFunction; 9]) -> Self {
        let mut coefficients = values;
        for digit in [1, 2, 4, 8] {
            for term in digit..9 {
                if term & digit != 0 {
                    coefficients[term] ^= coefficients[term - digit];
                }
            }
        }
        let [values @ .., _] = values;
        Polynomial {
            coefficients,
            values,
        }
    }

    /// Its value at counts with these digits, given [`functions_of`] the cells.
    #[inline(always)]
    pub(super) fn at<V: Vector>(self, functions: &[V; 4], [one, two, four, eight]: [V; 4]) -> V {
        let pick = |function: CellFunction| &functions[usize::from(function & 3)];
        let term = |i: usize| {
            pick(if V::SELECT {
                self.values[i]
            } else {
                self.coefficients[i]
            })
        };
        let below_two = merge(*term(0), *term(1), one);
        let below_four = merge(below_two, merge(*term(2), *term(3), one), two);
        let from_four = merge(*term(4), *term(5), one);
        let from_four = merge(from_four, merge(*term(6), *term(7), one), two);
        let below_eight = merge(below_four, from_four, four);
        add_product(below_eight, *pick(self.coefficients[8]), eight)
    }
}

/// The next state for each number of live neighbours.
fn outcomes(counts: Counts) -> [CellFunction; 9] {
    let [birth, survival] = counts.masks;
    core::array::from_fn(|count| (birth >> count & 1 | (survival >> count & 1) << 1) as u8)
}

/// Joins the half of a polynomial that lacks a digit to the half that has it.
#[inline(always)]
fn merge<V: Vector>(without: V, with: V, digit: V) -> V {
    if V::SELECT {
        digit.select(with, without)
    } else {
        add_product(without, with, digit)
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

/// The binary digits, lowest first, of the sum of three rows' counts.
///
/// Of its 14 two-input operations, 6 do not depend on `outer`. The compiler does those once for
/// two calls that differ only there.
#[inline(always)]
pub(super) fn sum_of<V: Vector>([a, b]: [Count<V>; 2], outer: Count<V>) -> [V; 4] {
    if V::TERNARY {
        let ones = Count::of_three(a.ones, b.ones, outer.ones);
        let twos = Count::of_three(a.twos, b.twos, outer.twos);
        return [
            ones.ones,
            twos.ones ^ ones.twos,
            twos.twos.ternary::<XOR_WITH_AND>(twos.ones, ones.twos),
            twos.twos.ternary::<ALL_THREE>(twos.ones, ones.twos),
        ];
    }
    let ones_differ = a.ones ^ b.ones;
    let twos_differ = a.twos ^ b.twos;
    // Four twos are left to add: those of the three rows, and the carry from the ones.
    // This is the parity of all but the outer row's.
    let odd_twos = (twos_differ ^ (a.ones | b.ones)) ^ ones_differ.and_not(outer.ones);
    // `a.twos | b.twos` is a first guess at the digit 4. This is set where the guess is wrong.
    let changes_four = odd_twos & (twos_differ ^ outer.twos);
    [
        ones_differ ^ outer.ones,
        odd_twos ^ outer.twos,
        (a.twos | b.twos) ^ changes_four,
        (a.twos & b.twos) & changes_four,
    ]
}

impl Circuit for Polynomial {
    type Row<V: Vector> = RowSum<V>;

    #[inline(always)]
    fn next<V: Vector>(self, above: RowSum<V>, row: RowSum<V>, below: RowSum<V>) -> V {
        let total = sum_of([row.all, below.all], above.all);
        self.at(&functions_of(row.centre), total)
    }

    #[inline(always)]
    fn next_two<V: Vector>(self, [above, upper, lower, below]: [RowSum<V>; 4]) -> [V; 2] {
        let middle = [upper.all, lower.all];
        let mut functions = functions_of(upper.centre);
        let first = self.at(&functions, sum_of(middle, above.all));
        // With one table for both rows, the addresses of the coefficients fit in registers.
        let [_, dead, alive, _] = functions_of(lower.centre);
        (functions[1], functions[2]) = (dead, alive);
        [first, self.at(&functions, sum_of(middle, below.all))]
    }
}

/// An `H` rule, or a `V` rule, which is one that sees neither of its two corners.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hexagon {
    /// In the number of live neighbours.
    polynomial: Polynomial,
    /// All ones if the upper left and lower right neighbours count.
    corners: u64,
}

impl Hexagon {
    pub(super) fn new(counts: Counts) -> Self {
        Hexagon {
            polynomial: Polynomial::through(outcomes(counts)),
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
