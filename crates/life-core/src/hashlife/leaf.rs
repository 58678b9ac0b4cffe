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

    /// The 32 × 32 cells whose top-left one is `(x, y)` of a block of leaves.
    #[inline(never)]
    pub(super) fn cut_from(leaves: &Leaves, block: &[Id; 4], x: usize, y: usize) -> Leaf {
        let mut rows = [0; _];
        join_rows(leaves, block, &mut rows);
        let mut leaf = Leaf::EMPTY;
        for (cells, row) in leaf.0.iter_mut().zip(&rows[y..][..SIDE]) {
            *cells = (row >> x) as u32;
        }
        leaf
    }

    /// The 32 × 32 cells in the middle of a block of leaves.
    #[inline(never)]
    pub(super) fn centre_of(leaves: &Leaves, block: &[Id; 4]) -> Leaf {
        const HALF: usize = SIDE / 2;

        let [nw, ne, sw, se] = rows_of(leaves, block);
        let mut leaf = Leaf::EMPTY;
        for y in 0..HALF {
            leaf.0[y] = nw[HALF + y] >> HALF | ne[HALF + y] << HALF;
            leaf.0[HALF + y] = sw[y] >> HALF | se[y] << HALF;
        }
        leaf
    }

    #[inline(never)]
    pub(super) fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// Bit `x` is set if column `x` has a live cell.
    pub(super) fn live_columns(&self) -> u32 {
        self.0.iter().fold(0, |columns, row| columns | row)
    }

    /// Bit `y` is set if row `y` has a live cell among `columns`.
    #[inline(never)]
    pub(super) fn live_rows(&self, columns: u32) -> u32 {
        let rows = self.0.iter().enumerate();
        rows.fold(0, |live, (y, row)| {
            live | u32::from(row & columns != 0) << y
        })
    }
}

/// The rows of each leaf of a block.
#[inline(always)]
fn rows_of<'a>(leaves: &'a Leaves, &[nw, ne, sw, se]: &[Id; 4]) -> [&'a [u32; SIDE]; 4] {
    [
        &leaves[nw].key,
        &leaves[ne].key,
        &leaves[sw].key,
        &leaves[se].key,
    ]
}

#[inline(always)]
fn side_by_side(west: u32, east: u32) -> u64 {
    u64::from(west) | u64::from(east) << SIDE
}

/// The rows of a block of four leaves, each as one word, and room for a vector to pass their end.
type BlockRows = [u64; 2 * SIDE + MAX_BYTES / 8];

/// Writes row `y` of a block to `rows[y]`.
#[inline(never)]
fn join_rows(leaves: &Leaves, block: &[Id; 4], rows: &mut BlockRows) {
    let [nw, ne, sw, se] = rows_of(leaves, block);
    for y in 0..SIDE {
        rows[y] = side_by_side(nw[y], ne[y]);
        rows[SIDE + y] = side_by_side(sw[y], se[y]);
    }
}

/// Lists the 32 × 32 cells in the middle of a block.
#[inline(never)]
fn push_centre(rows: &BlockRows, centres: &mut Vec<[u32; SIDE]>) {
    let mut centre = [0; SIDE];
    for (cells, row) in centre.iter_mut().zip(&rows[SIDE / 2..]) {
        *cells = (row >> (SIDE / 2)) as u32;
    }
    centres.push(centre);
}

/// Finds the centre of each 2 × 2 block of leaves after at most `SIDE / 2` generations.
pub(super) struct StepBlocks<'a> {
    pub(super) leaves: &'a Leaves,
    pub(super) blocks: &'a [[Id; 4]],
    pub(super) generations: usize,
    pub(super) centres: &'a mut Vec<[u32; SIDE]>,
}

impl StepJob for StepBlocks<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, C: Circuit>(self, isa: I, circuit: C) {
        let mut buffers = [[0; _]; 2];
        for block in self.blocks {
            join_rows(self.leaves, block, &mut buffers[0]);
            let rows = step_block(isa, circuit, &mut buffers, self.generations);
            push_centre(rows, self.centres);
        }
    }
}

/// Steps the block in the first of two buffers. Returns the buffer that has the last generation, of
/// which only the centre is right.
///
/// Generation `t` is written over generation `t - 2`. If a row and its two neighbours are the same at
/// `t - 1` as they were at `t - 3`, then the row is the same at `t` as at `t - 2`, and is skipped.
/// So empty rows cost nothing, still lifes one step and blinkers two.
///
/// A vector's lanes hold successive rows, and bit `y` of a mask stands for row `y`.
#[inline(always)]
fn step_block<I: Isa, C: Circuit>(
    isa: I,
    circuit: C,
    [first, second]: &mut [BlockRows; 2],
    generations: usize,
) -> &BlockRows {
    let lanes = I::Vector::WORDS;
    let mut changed = 0;
    for y in (0..2 * SIDE).step_by(lanes) {
        changed |= isa.load(&first[y..]).nonzero_words() << y;
    }
    // Generation 1 is written over a copy of generation 0. So empty rows can be skipped, and the
    // rows that generation 1 does not change are skipped in generation 2.
    *second = *first;
    let (mut source, mut target) = (first, second);
    for generations_left in (0..generations).rev() {
        // The rows that can still affect the centre. The same mask gives the columns.
        let wanted = u64::MAX >> (SIDE - 2 * generations_left) << (SIDE / 2 - generations_left);
        let mut due = (changed << 1 | changed | changed >> 1) & wanted;
        changed = 0;
        while due != 0 {
            let y = due.trailing_zeros() as usize;
            let around = &source[y - 1..][..lanes + 2];
            // Each column of three cells is summed once, and shifted to serve the columns beside it.
            let column = C::Row::new(
                isa.load(around),
                isa.load(&around[1..]),
                isa.load(&around[2..]),
            );
            let [left, right] = column.beside();
            let next = circuit.transposed().next(left, column, right);
            changed |= ((next ^ isa.load(&target[y..])) & isa.splat(wanted)).nonzero_words() << y;
            next.store(&mut target[y..]);
            due &= u64::MAX << lanes << y;
        }
        (source, target) = (target, source);
    }
    source
}
