//! Listing a [`Grid`]'s live cells.

use super::Grid;
use crate::Rect;

/// The words of a row that are read at once. Entering the kernel for each would cost most of the time.
const WORDS: usize = 32;

/// The iterator of [`Grid::live_cells`]. It reads a row in parts of [`WORDS`] words.
pub(super) struct LiveCells<'a> {
    grid: &'a Grid,
    /// The first cell of the next part to read.
    unread: (usize, usize),
    /// The first cell of the part in `words`.
    origin: (usize, usize),
    words: [u64; WORDS],
    /// A bit for each of `words` that has live cells and has not been begun.
    waiting: u32,
    /// The cells that are left of the word being listed, and the column of its first bit.
    word: u64,
    left: usize,
}

impl LiveCells<'_> {
    pub(super) fn new(grid: &Grid) -> LiveCells<'_> {
        // A board with no columns may have billions of rows.
        let first_row = if grid.width() == 0 { grid.height() } else { 0 };
        LiveCells {
            grid,
            unread: (0, first_row),
            origin: (0, 0),
            words: [0; WORDS],
            waiting: 0,
            word: 0,
            left: 0,
        }
    }

    /// Reads the next part, unless the board has ended.
    fn read_part(&mut self) -> Option<()> {
        let (x, y) = self.unread;
        if y == self.grid.height() {
            return None;
        }
        let rest = self.grid.width() - x;
        let width = rest.min(64 * WORDS);
        self.origin = (x, y);
        self.unread = if width < rest {
            (x + width, y)
        } else {
            (0, y + 1)
        };
        let words = &mut self.words[..width.div_ceil(64)];
        let part = Rect::new(x as i64, y as i64, width as u64, 1);
        self.grid.read_row(part, part.top(), words);
        self.waiting = (words.iter()).rfold(0, |bits, word| bits << 1 | u32::from(*word != 0));
        Some(())
    }
}

impl Iterator for LiveCells<'_> {
    type Item = (usize, usize);

    #[inline]
    fn next(&mut self) -> Option<(usize, usize)> {
        if self.word == 0 {
            while self.waiting == 0 {
                self.read_part()?;
            }
            let index = self.waiting.trailing_zeros() as usize;
            self.waiting &= self.waiting - 1;
            self.word = self.words[index];
            self.left = self.origin.0 + 64 * index;
        }
        let x = self.left + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some((x, self.origin.1))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.grid.width().checked_mul(self.grid.height()))
    }
}
