//! The circuits for rules that only count: each adds the live cells up, and then evaluates a
//! polynomial in the binary digits of the sum.

use core::cell::Cell;

use super::row::{Count, RowCells};
use super::{Circuit, MAX_BYTES, RowSum, Vector};
use crate::rule::{Counts, Neighbours};

// Truth tables for `Vector::ternary`.
const XOR_WITH_AND: i32 = 0x78;
const ALL_THREE: i32 = 0x80;

/// If a cell needs two live neighbours to survive and three to be born, as in most rules that people
/// use, this many of the lowest terms are 0 in a polynomial in its neighbours.
pub(super) const ZEROS_IN_NEIGHBOURS: u8 = 2;
/// The same in a polynomial in the total, which counts the cell too, if the rule also treats 7 and 8
/// neighbours alike for survival.
const ZEROS_IN_TOTAL: u8 = 3;

/// One of the four functions of a cell: bit 0 is its value for a dead cell and bit 1 for a live one.
type CellFunction = u8;

/// Room for each [`CellFunction`] of the cells being stepped. Picking one from here is a load, which
/// costs less than computing it. The two constant functions are written only by `new`.
#[repr(C, align(64))]
pub(super) struct Functions([Cell<[u8; MAX_BYTES]>; 4]);

impl Functions {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let filled = |byte| Cell::new([byte; MAX_BYTES]);
        Functions([filled(0), filled(0), filled(0), filled(u8::MAX)])
    }

    /// Writes the functions of these cells, and returns a way to pick one until the next call.
    /// Call it before counting neighbours, so that the writes have finished when the picking starts.
    #[inline(always)]
    pub(super) fn of<V: Vector>(&self, cells: V) -> impl Fn(CellFunction) -> V {
        const { assert!(size_of::<V>() == V::BYTES && V::BYTES <= MAX_BYTES) };
        let place = |function: CellFunction| self.0[usize::from(function & 3)].as_ptr().cast::<V>();
        // SAFETY: each place is a `Cell` of `MAX_BYTES`, aligned to as many, so it suits a `V`. By the
        // assertion a `V` is nothing but its lanes, so it has no padding to leave bytes uninitialised.
        unsafe {
            place(1).write(cells ^ cells.filled(u64::MAX));
            place(2).write(cells);
        }
        // SAFETY: likewise. Any bytes are valid lanes, and `cells` proves its instructions.
        #[inline(always)]
        move |function| unsafe { place(function).read() }
    }
}

/// Any B/S rule, as a polynomial over GF(2) in the binary digits of a count.
///
/// Term `i` is the product of the digits that are set in `i`, and its coefficient is a function of
/// the cell itself. Nine terms are enough for nine counts, and Horner's scheme takes two operations
/// for each. As a [`Circuit`] it counts the cell too, so that two rows can share their sum.
///
/// Often the lowest terms are 0, or the last one is. They are then skipped, by two branches that go
/// the same way all through a run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Polynomial {
    coefficients: [CellFunction; 9],
    /// Its values at the counts from 0 to 3, and then what the digit 4 changes in each of those.
    /// With a bit select, choosing among these is quicker than adding up terms.
    choices: [CellFunction; 8],
    /// How many of the lowest terms are 0.
    leading_zeros: u8,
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
        let choices = core::array::from_fn(|count| match count {
            0..4 => values[count],
            _ => values[count] ^ values[count - 4],
        });
        Polynomial {
            coefficients,
            choices,
            leading_zeros: values.iter().take_while(|&&value| value == 0).count() as u8,
        }
    }

    /// Its value at counts with these digits. `pick` comes from [`Functions::of`] the cells.
    ///
    /// `USUAL_ZEROS` is [`ZEROS_IN_TOTAL`] or [`ZEROS_IN_NEIGHBOURS`], as the count is.
    #[inline(always)]
    pub(super) fn at<const USUAL_ZEROS: u8, V: Vector>(
        self,
        pick: &impl Fn(CellFunction) -> V,
        [one, two, four, eight]: [V; 4],
    ) -> V {
        let term = |i: usize| {
            pick(if V::SELECT {
                self.choices[i]
            } else {
                self.coefficients[i]
            })
        };
        let four_and_five = merge(term(4), term(5), one);
        let mut from_four = merge(four_and_five, merge(term(6), term(7), one), two) & four;
        if self.coefficients[8] != 0 {
            from_four = add_product(from_four, pick(self.coefficients[8]), eight);
        }
        let below_four = if self.leading_zeros < USUAL_ZEROS {
            let below_two = merge(term(0), term(1), one);
            merge(below_two, merge(term(2), term(3), one), two)
        } else if USUAL_ZEROS == ZEROS_IN_TOTAL {
            term(3) & one & two
        } else {
            merge(term(2), term(3), one) & two
        };
        from_four ^ below_four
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

impl Circuit for (Polynomial, &Functions) {
    type Row<V: Vector> = RowSum<V>;

    #[inline(always)]
    fn next<V: Vector>(self, above: RowSum<V>, row: RowSum<V>, below: RowSum<V>) -> V {
        let (polynomial, functions) = self;
        let pick = functions.of(row.centre);
        let total = sum_of([row.all, below.all], above.all);
        polynomial.at::<ZEROS_IN_TOTAL, V>(&pick, total)
    }

    #[inline(always)]
    fn next_lower<V: Vector>(self, above: RowSum<V>, row: RowSum<V>, below: RowSum<V>) -> V {
        // The rule only counts, so it is the same upside down.
        self.next(below, row, above)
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

impl Circuit for (Hexagon, &Functions) {
    type Row<V: Vector> = RowCells<V>;

    #[inline(always)]
    fn next<V: Vector>(self, above: RowCells<V>, row: RowCells<V>, below: RowCells<V>) -> V {
        let (hexagon, functions) = self;
        let pick = functions.of(row.centre);
        let corners = row.centre.filled(hexagon.corners);
        let upper = Count::of_three(above.left & corners, above.centre, row.left);
        let lower = Count::of_three(below.right & corners, below.centre, row.right);
        let low = Count::of_two(upper.ones, lower.ones);
        let high = Count::of_three(upper.twos, lower.twos, low.twos);
        let digits = [low.ones, high.ones, high.twos, corners.filled(0)];
        hexagon
            .polynomial
            .at::<ZEROS_IN_NEIGHBOURS, V>(&pick, digits)
    }
}
