//! The smallest squares, and the only place where cells are stepped.

use alloc::vec::Vec;

use super::table::{Id, Table};
use crate::kernel::{Circuit, Isa, MAX_BYTES, Row, StepJob, Vector};

/// A leaf is `2^LEAF_LEVEL` cells across.
pub(super) const LEAF_LEVEL: u8 = 5;
pub(super) const SIDE: usize = 1 << LEAF_LEVEL;

/// Rows from the top. Cell `x` is bit `x`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Leaf(pub(super) [u32; SIDE]);

/// Keyed by their rows.
pub(super) type Leaves = Table<SIDE, 0>;

impl Leaf {
    pub(super) const EMPTY: Leaf = Leaf([0; SIDE]);

    /// The leaf whose top-left cell is `(x, y)` of a block of four, given the rows of each.
    #[inline(always)]
    pub(super) fn cut_from(row: impl Fn(usize, usize) -> u32, x: usize, y: usize) -> Leaf {
        let mut leaf = Leaf::EMPTY;
        let (upper, lower) = leaf.0.split_at_mut(SIDE - y);
        for (rows, west, first) in [(upper, 0, y), (lower, 2, 0)] {
            for (cells, y) in rows.iter_mut().zip(first..SIDE) {
                *cells = (side_by_side(row(west, y), row(west + 1, y)) >> x) as u32;
            }
        }
        leaf
    }

    pub(super) fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// Bit `x` is set if column `x` has a live cell.
    pub(super) fn live_columns(&self) -> u32 {
        self.0.iter().fold(0, |columns, row| columns | row)
    }

    /// Bit `y` is set if row `y` has a live cell among `columns`.
    pub(super) fn live_rows(&self, columns: u32) -> u32 {
        let rows = self.0.iter().enumerate();
        rows.fold(0, |live, (y, row)| {
            live | u32::from(row & columns != 0) << y
        })
    }
}

#[inline(always)]
fn side_by_side(west: u32, east: u32) -> u64 {
    u64::from(west) | u64::from(east) << SIDE
}

/// Finds the centre of each 2 × 2 block of leaves after at most `SIDE / 2` generations.
///
/// A row of a block is one word, and a row fewer at each end matters in each generation. With a
/// short circuit each block has a lane of the vector to itself, so no cell ever moves between lanes.
pub(super) struct StepBlocks<'a> {
    pub(super) leaves: &'a Leaves,
    pub(super) blocks: &'a [[Id; 4]],
    pub(super) generations: usize,
    pub(super) centres: &'a mut Vec<[u32; SIDE]>,
}

#[repr(align(64))]
struct BlockRows([u64; 2 * SIDE * MAX_BYTES / 8]);

impl StepJob for StepBlocks<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, C: Circuit>(self, isa: I, circuit: C) {
        if !C::IS_SHORT {
            for block in self.blocks {
                let mut rows = [0; _];
                fill_lane(self.leaves, block, &mut rows, 1, 0);
                let centre = step_busy_rows(isa, circuit, rows, self.generations);
                self.centres.push(centre);
            }
            return;
        }
        let lanes = I::Vector::WORDS;
        let rows = &mut BlockRows([0; _]).0[..2 * SIDE * lanes];
        for blocks in self.blocks.chunks(lanes) {
            for (lane, block) in blocks.iter().enumerate() {
                fill_lane(self.leaves, block, rows, lanes, lane);
            }
            for margin in (1..=self.generations).rev() {
                let (top, bottom) = (SIDE / 2 - margin, SIDE * 3 / 2 + margin);
                step_inner_rows(isa, circuit, &mut rows[top * lanes..bottom * lanes]);
            }
            for lane in 0..blocks.len() {
                self.centres.push(centre_of_lane(rows, lanes, lane));
            }
        }
    }
}

/// Writes row `y` of a block to `rows[y * lanes + lane]`.
#[inline(always)]
fn fill_lane(leaves: &Leaves, block: &[Id; 4], rows: &mut [u64], lanes: usize, lane: usize) {
    let [nw, ne, sw, se] = block.map(|id| &leaves[id]);
    for y in 0..SIDE {
        rows[y * lanes + lane] = side_by_side(nw.word(y), ne.word(y));
        rows[(SIDE + y) * lanes + lane] = side_by_side(sw.word(y), se.word(y));
    }
}

/// The centre of a block that is laid out as [`fill_lane`] does.
#[inline(always)]
fn centre_of_lane(rows: &[u64], lanes: usize, lane: usize) -> [u32; SIDE] {
    // `array::from_fn` would be left out of line.
    let mut centre = [0; SIDE];
    for (y, row) in centre.iter_mut().enumerate() {
        *row = (rows[(SIDE / 2 + y) * lanes + lane] >> (SIDE / 2)) as u32;
    }
    centre
}

/// A block's rows, and room for a vector to pass their end.
type PaddedRows = [u64; 2 * SIDE + MAX_BYTES / 8];

/// The centre of one block, for a circuit so long that it pays to choose the rows.
///
/// Each generation is written over the one two before it. A row there is right already if it and
/// its neighbours were the same in the last generation as two before that. So empty rows cost
/// nothing, still lifes one step and blinkers two. The lanes hold successive rows, and bit `y` of a
/// mask stands for row `y`.
#[inline(always)]
fn step_busy_rows<I: Isa, C: Circuit>(
    isa: I,
    circuit: C,
    mut rows: PaddedRows,
    generations: usize,
) -> [u32; SIDE] {
    let lanes = I::Vector::WORDS;
    let mut changed = 0;
    for y in (0..2 * SIDE).step_by(lanes) {
        changed |= isa.load(&rows[y..]).nonzero_words() << y;
    }
    // The first step is written over a copy, which is right wherever all around is empty. The
    // second then finds the rows that the first left alone to be still.
    let (mut source, mut target) = (&mut { rows }, &mut rows);
    for margin in (0..generations).rev() {
        // The rows that still matter. The same mask gives the columns.
        let wanted = u64::MAX >> (SIDE - 2 * margin) << (SIDE / 2 - margin);
        let mut due = (changed << 1 | changed | changed >> 1) & wanted;
        changed = 0;
        while due != 0 {
            let y = due.trailing_zeros() as usize;
            let around = &source[y - 1..][..lanes + 2];
            let (above, below) = (load_row(isa, around), load_row(isa, &around[2..]));
            let next = circuit.next(above, load_row(isa, &around[1..]), below);
            changed |= ((next ^ isa.load(&target[y..])) & isa.splat(wanted)).nonzero_words() << y;
            next.store(&mut target[y..]);
            due &= u64::MAX << lanes << y;
        }
        (source, target) = (target, source);
    }
    centre_of_lane(source, 1, 0)
}

#[inline(always)]
fn load_row<I: Isa, R: Row<I::Vector>>(isa: I, row: &[u64]) -> R {
    let cells = isa.load(row);
    R::new(cells.shift_up(1), cells, cells.shift_down(1))
}

/// Steps, in place, all but the first and last of an even number of rows.
#[inline(always)]
fn step_inner_rows<I: Isa, C: Circuit>(isa: I, circuit: C, rows: &mut [u64]) {
    let lanes = I::Vector::WORDS;
    let (mut above, mut row) = (load_row(isa, rows), load_row(isa, &rows[lanes..]));
    let mut rest = &mut rows[lanes..];
    while rest.len() >= 3 * lanes {
        let (second, below) = (
            load_row(isa, &rest[lanes..]),
            load_row(isa, &rest[2 * lanes..]),
        );
        circuit.next(above, row, second).store(rest);
        let next = circuit.next(row, second, below);
        next.store(&mut rest[lanes..]);
        (above, row, rest) = (second, below, &mut rest[2 * lanes..]);
    }
}
