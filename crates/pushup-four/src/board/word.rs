//! A board in one machine word a player.
//!
//! A cell is bit `column * (rows + 1) + row`. The spare bit above each column is always clear. It
//! stops a line from running on into the next column, and it catches the disc that a push ejects.

use core::ops::Range;

use super::{Discs, Key};
use crate::Player;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct WordBoard {
    /// Red's discs, then Yellow's.
    discs: [u64; 2],
    /// Every cell.
    cells: u64,
    /// The cells of column 0.
    first_column: u64,
    /// The distance in bits from a cell to its right-hand neighbour.
    stride: usize,
    columns: usize,
}

impl WordBoard {
    pub(super) fn holds(rows: usize, columns: usize) -> bool {
        (rows + 1) * columns <= 64
    }

    pub(super) fn new(rows: usize, columns: usize) -> WordBoard {
        let stride = rows + 1;
        let first_column = (1 << rows) - 1;
        let cells = (0..columns).fold(0, |cells, column| cells | first_column << (column * stride));
        WordBoard {
            discs: [0; 2],
            cells,
            first_column,
            stride,
            columns,
        }
    }

    #[inline(always)]
    fn occupied(&self) -> u64 {
        self.discs[0] | self.discs[1]
    }

    #[inline(always)]
    fn column_mask(&self, column: usize) -> u64 {
        self.first_column << (column * self.stride)
    }

    /// The distances in bits between neighbours on a line that crosses columns.
    #[inline(always)]
    fn crossing_steps(&self) -> [usize; 3] {
        [self.stride - 1, self.stride, self.stride + 1]
    }

    /// For each player, the lowest bit of every line of `length`.
    #[inline(always)]
    fn line_starts(&self, length: usize) -> [u64; 2] {
        let mut starts = [0; 2];
        for (starts, discs) in starts.iter_mut().zip(self.discs) {
            *starts = runs(discs, 1, length);
            // Skipping the directions in which no line fits also keeps every shift below 64.
            if length <= self.columns {
                for step in self.crossing_steps() {
                    *starts |= runs(discs, step, length);
                }
            }
        }
        starts
    }

    /// Takes a copy, so that a caller's board can stay in registers.
    #[inline(never)]
    fn unusual_line_starts(self, length: usize) -> [u64; 2] {
        self.line_starts(length)
    }
}

/// The bits that start a run of `length` set bits, `step` apart. Each round doubles the run.
#[inline(always)]
fn runs(mut bits: u64, step: usize, length: usize) -> u64 {
    let mut covered = 1;
    while covered < length {
        let more = covered.min(length - covered);
        bits &= bits >> (more * step);
        covered += more;
    }
    bits
}

impl Discs for WordBoard {
    type Saved = [u64; 2];

    #[inline(always)]
    fn rows(&self) -> usize {
        self.stride - 1
    }

    #[inline(always)]
    fn columns(&self) -> usize {
        self.columns
    }

    #[inline]
    fn get(&self, row: usize, column: usize) -> Option<Player> {
        Player::owning(self.discs, 1 << (column * self.stride + row))
    }

    fn height(&self, column: usize) -> usize {
        (self.occupied() & self.column_mask(column)).count_ones() as usize
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.occupied() == self.cells
    }

    #[inline(always)]
    fn push(&mut self, player: Player, column: usize) -> Option<Player> {
        let mask = self.column_mask(column);
        let foot = mask & !(mask << 1);
        // Adding a column to itself moves it up one place and leaves the others alone.
        let raised = self.discs.map(|discs| discs + (discs & mask));
        let entering = Player::BOTH.map(|owner| if owner == player { foot } else { 0 });
        self.discs = [0, 1].map(|side| raised[side] & self.cells | entering[side]);
        Player::owning(raised, !self.cells)
    }

    #[inline(always)]
    fn pull(&mut self, column: usize, ejected: Option<Player>) {
        let mask = self.column_mask(column);
        self.discs = self.discs.map(|discs| discs & !mask | discs >> 1 & mask);
        if let Some(owner) = ejected {
            self.discs[owner.index()] |= mask & !(mask >> 1);
        }
    }

    #[inline(always)]
    fn save(&self) -> [u64; 2] {
        self.discs
    }

    #[inline(always)]
    fn restore(&mut self, saved: [u64; 2], _column: usize, _ejected: Option<Player>) {
        self.discs = saved;
    }

    #[inline(always)]
    fn lines_through(&self, _column: usize, length: usize) -> [bool; 2] {
        self.lines(length)
    }

    #[inline(always)]
    fn lines(&self, length: usize) -> [bool; 2] {
        // A constant length lets the compiler unroll the standard game's check.
        let starts = if length == 4 {
            self.line_starts(4)
        } else {
            self.clone().unusual_line_starts(length)
        };
        starts.map(|starts| starts != 0)
    }

    /// A line that crosses columns takes one cell from the column pushed, so all the pushes can be
    /// tried at once: raise every column, and see which discs land beside three unraised ones.
    #[inline(always)]
    fn promising_columns(&self, player: Player, length: usize) -> Range<usize> {
        if length != 4 || self.columns < 4 {
            return 0..self.columns;
        }
        let discs = self.discs[player.index()];
        let raised = (discs << 1 | !(self.cells << 1)) & self.cells;
        let mut completing = runs(raised, 1, 4);
        for step in self.crossing_steps() {
            let (before, after) = (discs << step, discs >> step);
            let (two_before, two_after) = (before & before << step, after & after >> step);
            let threats = two_before & (two_before << step | after)
                | two_after & (two_after >> step | before);
            completing |= raised & threats;
        }
        if completing == 0 {
            return 0..0;
        }
        let column = |bit: u32| (bit / self.stride as u32) as usize;
        column(completing.trailing_zeros())..column(completing.ilog2()) + 1
    }

    #[inline(always)]
    fn key(&self, turn: Player) -> Key {
        // A column of height h adds up to between 2^h - 1 and 2^(h + 1) - 2, so the sum gives
        // back both the height and the mover's discs, and never carries into the next column.
        Key {
            low: self.discs[turn.index()] + self.occupied(),
            high: turn.index() as u64,
        }
    }

    #[inline(always)]
    fn key_up_to_mirror(&self, turn: Player) -> Key {
        let key = self.key(turn);
        let field = self.first_column << 1 | 1;
        let (mut mirrored, mut rest) = (key.low & field, key.low);
        for _ in 1..self.columns {
            rest >>= self.stride;
            mirrored = mirrored << self.stride | rest & field;
        }
        Key {
            low: key.low.min(mirrored),
            ..key
        }
    }
}
