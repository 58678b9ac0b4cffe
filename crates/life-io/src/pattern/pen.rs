//! Turning runs, in reading order, into [`Patches`].

use life_core::{Run, rows};

use super::Patches;
use super::patches::check_on_plane;
use crate::bits::{Row, Symbols};
use crate::{Error, Limits, memory};

/// The most cells that are drawn before they are packed.
const STRETCH: usize = 16 << 10;
/// A longer run costs less as a patch of its own, or as a gap between two.
const LONG_RUN: u64 = 384;

/// Draws runs from left to right. Short ones go a byte a cell into a stretch, which needs no
/// shifts, and are then packed together.
pub(crate) struct Pen {
    patches: Patches,
    limits: Limits,
    /// The first cell of the stretch. Past the plane it saturates, which only a live cell minds.
    x: i64,
    y: i64,
    stretch: Vec<u8>,
    drawn: usize,
    row: Row,
}

impl Pen {
    pub(crate) fn new(x: i64, y: i64, limits: Limits) -> Result<Pen, Error> {
        Ok(Pen {
            patches: Patches::default(),
            limits,
            x,
            y,
            stretch: memory::zeros(STRETCH)?,
            drawn: 0,
            row: Row::default(),
        })
    }

    pub(crate) fn draw(&mut self, len: u64, alive: bool) -> Result<(), Error> {
        if len > LONG_RUN || self.drawn + len as usize > STRETCH || self.drawn == 0 && !alive {
            self.lift()?;
            if alive {
                self.patches.add_run(
                    Run {
                        x: self.x,
                        y: self.y,
                        len,
                    },
                    &self.limits,
                )?;
            }
            self.x = self.x.saturating_add_unsigned(len);
        } else {
            self.stretch[self.drawn..][..len as usize].fill(alive.into());
            self.drawn += len as usize;
        }
        Ok(())
    }

    /// Lets `draw` put cells, 0 or 1, into at least a kilobyte. It returns how many they are,
    /// and a result of its own.
    #[inline]
    pub(crate) fn draw_with<T>(
        &mut self,
        draw: impl FnOnce(&mut [u8]) -> (usize, T),
    ) -> Result<T, Error> {
        if STRETCH - self.drawn < 1 << 10 {
            self.lift()?;
        }
        let (cells, result) = draw(&mut self.stretch[self.drawn..]);
        self.drawn += cells;
        Ok(result)
    }

    /// Where the next cell goes in its row.
    pub(crate) fn column(&self) -> i64 {
        self.x.saturating_add_unsigned(self.drawn as u64)
    }

    /// Moves to column `x`, this many rows down.
    pub(crate) fn next_row(&mut self, x: i64, rows: u64) -> Result<(), Error> {
        self.lift()?;
        (self.x, self.y) = (x, self.y.saturating_add_unsigned(rows));
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Patches, Error> {
        self.lift()?;
        Ok(self.patches)
    }

    /// Packs the stretch, and starts a new one after it.
    fn lift(&mut self) -> Result<(), Error> {
        if self.drawn > 0 {
            self.row
                .pack(&self.stretch[..self.drawn], Symbols::BYTES, None);
            self.patches
                .add_row(self.x, self.y, &self.row, &self.limits)?;
            self.x = self
                .x
                .saturating_add_unsigned(std::mem::take(&mut self.drawn) as u64);
        }
        Ok(())
    }
}

/// Collects runs that come in any order, and may overlap. It takes 24 bytes for up to 64 cells
/// that come one after another in a row.
pub(crate) struct LooseRuns {
    words: Vec<Word>,
    /// The live cells in `words`. A cell that is in several of them counts in each.
    held: u64,
    limits: Limits,
}

/// The 64 cells from `(x, y)` on, the first in the lowest bit.
#[derive(Clone, Copy)]
struct Word {
    x: i64,
    y: i64,
    cells: u64,
}

impl Word {
    /// The bit that stands for a cell, if the word has one.
    fn bit_of(&self, x: i64, y: i64) -> Option<u64> {
        let bit = x.abs_diff(self.x);
        (y == self.y && x >= self.x && bit < 64).then_some(bit)
    }
}

impl LooseRuns {
    pub(crate) fn new(limits: Limits) -> LooseRuns {
        LooseRuns {
            words: Vec::new(),
            held: 0,
            limits,
        }
    }

    /// The live cells so far. One that was given again after cells elsewhere counts again.
    pub(crate) fn held(&self) -> u64 {
        self.held
    }

    pub(crate) fn add(&mut self, run: Run) -> Result<(), Error> {
        check_on_plane(run)?;
        let Run { mut x, y, mut len } = run;
        while len > 0 {
            if let Some(last) = self.words.last_mut()
                && let Some(bit) = last.bit_of(x, y)
            {
                let count = len.min(64 - bit);
                let cells = u64::MAX >> (64 - count) << bit;
                self.held += u64::from((cells & !last.cells).count_ones());
                last.cells |= cells;
                x += count as i64;
                len -= count;
            } else {
                self.limits.reserve(&mut self.words, 1, 0)?;
                self.words.push(Word { x, y, cells: 0 });
            }
        }
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Patches, Error> {
        self.words.sort_unstable_by_key(|word| (word.y, word.x));
        let (mut x, mut y) = (i64::MIN, i64::MIN);
        let mut pen = Pen::new(x, y, self.limits)?;
        for index in 0..self.words.len() {
            let mut word = self.words[index];
            // Where two words overlap, the second takes the cells.
            if let Some(next) = self.words.get_mut(index + 1)
                && let Some(bit) = word.bit_of(next.x, next.y)
            {
                next.cells |= word.cells >> bit;
                word.cells &= (1 << bit) - 1;
            }
            if word.y > y {
                pen.next_row(word.x, word.y.abs_diff(y))?;
                (x, y) = (word.x, word.y);
            }
            for run in rows::runs(&[word.cells]) {
                pen.draw((word.x + run.start as i64).abs_diff(x), false)?;
                pen.draw(run.len() as u64, true)?;
                x = word.x + run.end as i64;
            }
        }
        pen.finish()
    }
}
