//! The circuits for Conway's rule: a cell lives if its block of nine has 3 live cells, or has 4
//! and the cell is one of them.
//!
//! These are the operations for a row, with those that sum each cell with its left and right
//! neighbours:
//!
//! | the processor has | one row at a time | two at a time |
//! |---|---|---|
//! | two-input logic | 19 | 17 |
//! | a bit select too | 15 | 12 |
//! | three-input logic | 9 | 8 |
//!
//! The circuits for two rows come from a search by program, so most of their wires have no
//! meaning that a name could give. The tests try each on all 4,096 blocks of 3 × 4 cells.

use super::row::Count;
use super::{Circuit, RowSum, Vector};

// A truth table for `Vector::ternary`.
const EXACTLY_ONE: i32 = 0x16;

/// B3/S23.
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

    #[inline(always)]
    fn next_upper<V: Vector>(self, above: RowSum<V>, row: RowSum<V>, below: RowSum<V>) -> V {
        Shared::new(row.all, below.all).next(row.centre, above.all)
    }

    #[inline(always)]
    fn next_lower<V: Vector>(self, above: RowSum<V>, row: RowSum<V>, below: RowSum<V>) -> V {
        Shared::new(above.all, row.all).next(row.centre, below.all)
    }
}

/// What two neighbouring rows both need to know of their sums.
#[derive(Clone, Copy)]
struct Shared<V> {
    /// Whether the two sums add up to an odd number.
    is_odd: V,
    /// With `is_odd`, these tell apart the totals from 0 to 4 and those above.
    r: V,
    s: V,
}

impl<V: Vector> Shared<V> {
    #[inline(always)]
    fn new(upper: Count<V>, lower: Count<V>) -> Self {
        let is_odd = upper.ones ^ lower.ones;
        let q = upper.twos ^ lower.twos;
        let (r, s);
        if V::TERNARY {
            r = is_odd.ternary::<0xc6>(q, lower.ones);
            s = r.ternary::<0x8e>(lower.twos, upper.twos);
        } else if V::SELECT {
            let carry = upper.ones & lower.ones;
            r = q ^ carry;
            s = q.select(carry, lower.twos);
        } else {
            r = (upper.ones | is_odd) ^ q;
            s = q | (r ^ lower.twos);
        }
        Shared { is_odd, r, s }
    }

    /// The next state of one of the two rows, given the sum of the row on its other side.
    #[inline(always)]
    fn next(self, centre: V, outer: Count<V>) -> V {
        let Shared { is_odd, r, s } = self;
        if V::TERNARY {
            let t = centre.ternary::<0xe6>(is_odd, outer.ones);
            let u = s.ternary::<0xe6>(r, outer.twos);
            t.ternary::<0x43>(u, s).ternary::<0xe0>(t, centre)
        } else if V::SELECT {
            let t = r ^ outer.twos;
            let u = t.select(outer.ones, r ^ s).select(centre, is_odd);
            is_odd.select(u, outer.ones).select(t.and_not(s), u)
        } else {
            let t = is_odd ^ outer.ones;
            let u = t.and_not(is_odd);
            (centre | t).and_not(r ^ outer.twos ^ u) & (s ^ u.and_not(r))
        }
    }
}
