//! The forms in which a circuit keeps a row, so that what it works out once serves three rows.

use super::Vector;

// Truth tables for `Vector::ternary`.
const XOR: i32 = 0x96;
const MAJORITY: i32 = 0xe8;

/// What one row gives to its own next state and to those of the rows beside it.
pub(crate) trait Row<V>: Copy {
    /// From three vectors that line each cell up with its two neighbours in the row.
    fn new(left: V, centre: V, right: V) -> Self;

    /// The same for the cells one bit lower and one bit higher in each lane.
    fn beside(self) -> [Self; 2];

    /// An outer row, from three vectors whose cells `shift` moves alike.
    #[inline(always)]
    fn moved([left, centre, right]: [V; 3], shift: impl Fn(V) -> V) -> Self {
        Self::new(shift(left), shift(centre), shift(right))
    }
}

/// A number from 0 to 3 in each bit position.
#[derive(Clone, Copy)]
pub(super) struct Count<V> {
    pub(super) ones: V,
    pub(super) twos: V,
}

impl<V: Vector> Count<V> {
    #[inline(always)]
    pub(super) fn of_two(a: V, b: V) -> Self {
        Count {
            ones: a ^ b,
            twos: a & b,
        }
    }

    #[inline(always)]
    pub(super) fn of_three(a: V, b: V, c: V) -> Self {
        if V::TERNARY {
            Count {
                ones: a.ternary::<XOR>(b, c),
                twos: a.ternary::<MAJORITY>(b, c),
            }
        } else if V::SELECT {
            let differ = a ^ b;
            Count {
                ones: differ ^ c,
                twos: differ.select(c, a),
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

/// A row with nothing worked out.
#[derive(Clone, Copy)]
pub(crate) struct RowCells<V> {
    pub(super) left: V,
    pub(super) centre: V,
    pub(super) right: V,
}

impl<V: Vector> Row<V> for RowCells<V> {
    #[inline(always)]
    fn new(left: V, centre: V, right: V) -> Self {
        RowCells {
            left,
            centre,
            right,
        }
    }

    #[inline(always)]
    fn beside(self) -> [Self; 2] {
        let RowCells {
            left,
            centre,
            right,
        } = self;
        [
            Row::new(left.shift_up(1), centre.shift_up(1), right.shift_up(1)),
            Row::new(
                left.shift_down(1),
                centre.shift_down(1),
                right.shift_down(1),
            ),
        ]
    }
}

/// A row with its live cells counted, in five two-input operations or two three-input ones.
#[derive(Clone, Copy)]
pub(crate) struct RowSum<V> {
    pub(super) centre: V,
    /// Live cells among left and right. Only the middle row's are read.
    pub(super) sides: Count<V>,
    /// Live cells among left, centre and right.
    pub(super) all: Count<V>,
}

impl<V: Vector> Row<V> for RowSum<V> {
    #[inline(always)]
    fn new(left: V, centre: V, right: V) -> Self {
        RowSum {
            centre,
            sides: Count::of_two(left, right),
            all: Count::of_three(left, right, centre),
        }
    }

    /// Moves only the sums of all three cells, as no circuit reads more of an outer row.
    #[inline(always)]
    fn beside(self) -> [Self; 2] {
        let Count { ones, twos } = self.all;
        let [mut lower, mut higher] = [self; 2];
        (lower.all.ones, lower.all.twos) = (ones.shift_up(1), twos.shift_up(1));
        (higher.all.ones, higher.all.twos) = (ones.shift_down(1), twos.shift_down(1));
        [lower, higher]
    }

    /// Likewise moves only those sums.
    #[inline(always)]
    fn moved([left, centre, right]: [V; 3], shift: impl Fn(V) -> V) -> Self {
        let mut row = Self::new(left, centre, right);
        (row.all.ones, row.all.twos) = (shift(row.all.ones), shift(row.all.twos));
        row
    }
}
