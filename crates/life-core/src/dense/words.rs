//! Moving cells between the plane's bands and row-major words.

use super::Grid;
use crate::kernel::{Isa, Job, Kernel, Vector, every_byte};
use crate::{Error, RowSource, rows};

/// Reads one band of a line into words, from column `left`, which may be off the board.
struct Gather<'a> {
    line: &'a [u8],
    band: u32,
    left: i64,
    words: &'a mut [u64],
}

impl Job for Gather<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let clip = |x: i64| x.clamp(0, self.line.len() as i64) as usize;
        for (word, x) in self.words.iter_mut().zip((self.left..).step_by(64)) {
            let cells = &self.line[clip(x)..clip(x + 64)];
            *word = if let Ok(whole) = cells.try_into() {
                gather(isa, whole, self.band)
            } else if cells.is_empty() {
                0
            } else {
                let mut padded = [0; 64];
                padded[..cells.len()].copy_from_slice(cells);
                gather(isa, &padded, self.band) << (-x).max(0)
            };
        }
    }
}

#[inline(always)]
fn gather<I: Isa>(isa: I, cells: &[u8; 64], band: u32) -> u64 {
    let mut word = 0;
    for at in (0..64).step_by(I::Vector::BYTES) {
        word |= isa.load_bytes(&cells[at..]).gather(band) << at;
    }
    word
}

/// Adds the live cells of a row to one band of a line.
struct Scatter<'a> {
    line: &'a mut [u8],
    band: u32,
    words: &'a [u64],
}

impl Job for Scatter<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let bit = isa.splat(every_byte(1 << self.band));
        let (whole, rest) = self.line.as_chunks_mut::<64>();
        for (cells, word) in whole.iter_mut().zip(self.words) {
            for at in (0..64).step_by(I::Vector::BYTES) {
                (isa.load_bytes(&cells[at..]) | (isa.spread(word >> at) & bit))
                    .store_bytes(&mut cells[at..]);
            }
        }
        let last = self.words.get(whole.len()).copied().unwrap_or(0);
        for (x, byte) in rest.iter_mut().enumerate() {
            *byte |= ((last >> x) as u8 & 1) << self.band;
        }
    }
}

impl Grid {
    /// Fills `words` with the cells of row `y` from column `left` on, dead where off the board.
    pub(super) fn read_words(&self, left: i64, y: i64, words: &mut [u64]) {
        let layout = &self.layout;
        let Some(y) = usize::try_from(y)
            .ok()
            .filter(|y| *y < layout.height && layout.width > 0)
        else {
            return words.fill(0);
        };
        if layout.turned {
            for (word, start) in words.iter_mut().zip((left..).step_by(64)) {
                let alive = |i: i64| usize::try_from(start + i).is_ok_and(|x| self.is_alive(x, y));
                *word = (0..64).fold(0, |word, i| word | u64::from(alive(i)) << i);
            }
        } else {
            let place = layout.place(0, y);
            let line = &self.cells.bytes()[place.byte..][..layout.columns];
            Kernel::chosen().run(Gather {
                line,
                band: place.band,
                left,
                words,
            });
        }
    }

    /// Adds the live cells of a whole row, whose spare bits are zero. Pins are not looked at.
    pub(super) fn add_words(&mut self, y: usize, words: &[u64]) {
        let layout = &self.layout;
        if layout.turned {
            for x in rows::runs(words).flatten() {
                self.cells.set(layout.place(x, y), true);
            }
        } else if layout.width > 0 {
            let place = layout.place(0, y);
            let line = &mut self.cells.bytes_mut()[place.byte..][..layout.columns];
            Kernel::chosen().run(Scatter {
                line,
                band: place.band,
                words,
            });
        }
    }
}

/// A grid's rows, top to bottom.
pub(super) struct Rows<'a> {
    pub(super) grid: &'a Grid,
    pub(super) next: usize,
}

impl RowSource for Rows<'_> {
    fn width(&self) -> usize {
        self.grid.width()
    }

    fn read_row(&mut self, row: &mut [u64]) -> Result<bool, Error> {
        rows::check_length(row, self.width())?;
        if self.next == self.grid.height() {
            return Ok(false);
        }
        self.grid.read_words(0, self.next as i64, row);
        self.next += 1;
        Ok(true)
    }
}
