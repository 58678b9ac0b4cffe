//! The circuit for any rule: each cell's block is looked up in the rule's table.

use super::row::RowCells;
use super::{Circuit, Row, Vector, every_byte};
use crate::Rule;

/// A rule's table. Bit `block % 8` of byte `block / 8` is the next state of a block.
pub(crate) type Entries = [u8; 64];

/// The table of a rule, and that of its transpose.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tables([Entries; 2]);

impl Tables {
    pub(super) fn new(rule: Rule) -> Self {
        let entries = |rule: Rule| bytemuck::cast(rule.to_words().map(u64::to_le));
        Tables([rule, rule.transposed()].map(entries))
    }

    pub(super) fn circuit(&self) -> Table<'_> {
        Table(&self.0[0], &self.0[1])
    }
}

/// Looks blocks up in the first table.
#[derive(Clone, Copy)]
pub(super) struct Table<'a>(&'a Entries, &'a Entries);

impl Circuit for Table<'_> {
    const IS_SHORT: bool = false;

    type Row<V: Vector> = RowIndex<V>;

    #[inline(always)]
    fn next<V: Vector>(self, above: RowIndex<V>, row: RowIndex<V>, below: RowIndex<V>) -> V {
        V::look_up(self.0, [above, row, below])
    }

    #[inline(always)]
    fn transposed(self) -> Self {
        Table(self.1, self.0)
    }
}

/// A row with each cell and its two neighbours gathered into an index for the table.
#[derive(Clone, Copy)]
pub(crate) struct RowIndex<V> {
    pub(super) cells: RowCells<V>,
    /// In the form that [`nibbles`] gives.
    nibbles: [V; 4],
}

impl<V: Vector> Row<V> for RowIndex<V> {
    #[inline(always)]
    fn new(left: V, centre: V, right: V) -> Self {
        RowIndex {
            cells: RowCells::new(left, centre, right),
            nibbles: nibbles(left, centre, right),
        }
    }

    #[inline(always)]
    fn beside(self) -> [Self; 2] {
        let [lower, higher] = self.cells.beside();
        let [a, b, c, d] = self.nibbles;
        [
            RowIndex {
                cells: lower,
                nibbles: [d.shift_up(4), a, b, c],
            },
            RowIndex {
                cells: higher,
                nibbles: [b, c, d, a.shift_down(4)],
            },
        ]
    }
}

/// The operations on single bytes that [`by_shuffles`] needs.
#[allow(dead_code, reason = "some targets have only the portable kernel")]
pub(super) trait Shuffle: Vector {
    /// Each byte's entry in `table`, by its low four bits. Its top bit must be clear.
    fn shuffle(self, table: &[u8; 16]) -> Self;
    /// The byte of `set` where a byte has bit `plane` set, else that of `clear`.
    fn choose(self, plane: u32, clear: Self, set: Self) -> Self;
    /// Shifts each byte down by one, and sets its top bit if `entries` has the one bit that
    /// `bit` has there. Its lowest bit must be clear.
    fn push(self, entries: Self, bit: Self) -> Self;
}

/// [`Vector::look_up`] in about 130 operations, besides those of [`nibbles`].
///
/// A shuffle looks up one cell in each byte, so the eight bits of a byte, its *planes*, take
/// turns. A block's nine cells are used in three groups:
///
/// ```text
/// NW N | NE W C E | SW S SE
///  |        |          pick a bit of the byte
///  |        pick a byte of each quarter of the table, with a shuffle
///  pick the quarter
/// ```
#[allow(dead_code, reason = "some targets have only the portable kernel")]
#[inline(always)]
pub(super) fn by_shuffles<V: Shuffle>(table: &Entries, [above, row, below]: [RowIndex<V>; 3]) -> V {
    const BITS: &[u8; 16] = &[1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
    let (nw, n, centre) = (above.cells.left, above.cells.centre, row.cells.centre);
    let (quarters, mut next) = (table.as_chunks().0, centre.filled(0));
    let (mut bytes, bits) = (row.nibbles, below.nibbles);
    for (i, bytes) in (0..).zip(&mut bytes) {
        *bytes = *bytes | (above.cells.right.shift_up(3 - i) & centre.filled(every_byte(0x88)));
    }
    for half in 0..2 {
        for i in 0..4 {
            let plane = 4 * half + i as u32;
            let byte = bytes[i].shift_down(4 * half) & centre.filled(every_byte(0x0f));
            let upper = n.choose(
                plane,
                byte.shuffle(&quarters[0]),
                byte.shuffle(&quarters[1]),
            );
            let lower = n.choose(
                plane,
                byte.shuffle(&quarters[2]),
                byte.shuffle(&quarters[3]),
            );
            // Each nibble's top bit is clear, so these need no mask.
            let bit = bits[i].shift_down(4 * half).shuffle(BITS);
            next = next.push(nw.choose(plane, upper, lower), bit);
        }
    }
    next
}

/// A row's three cells as a number, in the low nibble of a byte of result `i` for plane `i`,
/// and in the high nibble for plane `i + 4`. This transposes squares of 4 × 4 bits.
#[inline(always)]
fn nibbles<V: Vector>(left: V, centre: V, right: V) -> [V; 4] {
    let [a, b] = exchange(right, centre, 1, 0x55);
    let [c, d] = exchange(left, left.filled(0), 1, 0x55);
    let ([a, c], [b, d]) = (exchange(a, c, 2, 0x33), exchange(b, d, 2, 0x33));
    [a, b, c, d]
}

/// Exchanges the bits of `b` under `mask` with those of `a` that are `distance` higher.
#[inline(always)]
fn exchange<V: Vector>(a: V, b: V, distance: u32, mask: u8) -> [V; 2] {
    let differing = (a.shift_down(distance) ^ b) & a.filled(every_byte(mask));
    [a ^ differing.shift_up(distance), b ^ differing]
}

/// [`Vector::look_up`] by logic alone: each nibble of the table is one of the 16 functions of
/// the block's last two cells, and the other seven cells each halve the choice among them.
#[inline(never)]
pub(super) fn by_choices<V: Vector>(table: &Entries, rows: &[RowCells<V>; 3]) -> V {
    let rows = rows.map(|row| [row.left, row.centre, row.right]);
    let block = rows.as_flattened();
    let choose = |by: V, clear: V, set: V| clear ^ ((clear ^ set) & by);
    let [sw, s, se] = rows[2];
    let all = se.filled(u64::MAX);
    let of_one = [se.filled(0), se ^ all, se, all];
    let of_two: [V; 16] = core::array::from_fn(|i| choose(s, of_one[i % 4], of_one[i / 4]));
    let mut choices = [all; 64];
    for (choice, byte) in choices.iter_mut().zip(table) {
        *choice = choose(
            sw,
            of_two[usize::from(byte % 16)],
            of_two[usize::from(byte / 16)],
        );
    }
    for cell in (0..6).rev() {
        for i in 0..1 << cell {
            choices[i] = choose(block[cell], choices[2 * i], choices[2 * i + 1]);
        }
    }
    choices[0]
}
