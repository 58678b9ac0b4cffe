//! Turning runs, in reading order, into [`Patches`].

use life_core::Run;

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

/// Collects runs that come in any order, and may overlap.
pub(crate) struct LooseRuns {
    runs: Vec<Run>,
    limits: Limits,
}

impl LooseRuns {
    pub(crate) fn new(limits: Limits) -> LooseRuns {
        LooseRuns {
            runs: Vec::new(),
            limits,
        }
    }

    pub(crate) fn add(&mut self, run: Run) -> Result<(), Error> {
        check_on_plane(run)?;
        match self.runs.last_mut() {
            Some(last) if (last.x + last.len as i64, last.y) == (run.x, run.y) => {
                last.len += run.len
            }
            _ => {
                self.limits.reserve(&mut self.runs, 1, 0)?;
                self.runs.push(run);
            }
        }
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Patches, Error> {
        self.runs.sort_unstable_by_key(|run| (run.y, run.x));
        let (mut x, mut y) = (i64::MIN, i64::MIN);
        let mut pen = Pen::new(x, y, self.limits)?;
        for run in self.runs {
            if run.y > y {
                pen.next_row(run.x, run.y.abs_diff(y))?;
                (x, y) = (run.x, run.y);
            }
            let (start, end) = (run.x.max(x), run.x + run.len as i64);
            if start < end {
                pen.draw(start.abs_diff(x), false)?;
                pen.draw(end.abs_diff(start), true)?;
                x = end;
            }
        }
        pen.finish()
    }
}
