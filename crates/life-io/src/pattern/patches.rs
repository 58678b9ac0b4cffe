//! How a [`Pattern`](crate::Pattern) holds cells that did not come as a tree.
//!
//! They are a list of rectangles in reading order, each a bitmap or solid. A matrix is about
//! one bitmap, and a sparse pattern a small one for each stretch of a row that has live cells.
//! So memory follows the length of the file, and dense data moves by the word.

use std::ops::{ControlFlow, Range};

use life_core::{Grid, Rect, Run, SparseGrid, Stepper, rows};

use crate::bits::Row;
use crate::{Error, Limits};

#[derive(Clone, Debug)]
struct Patch {
    left: i64,
    width: u64,
    rows: Range<i64>,
    /// Where its first row starts in [`Patches::words`], or `None` if every cell lives.
    bitmap: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Patches {
    patches: Vec<Patch>,
    words: Vec<u64>,
    population: u128,
    bounds: Rect,
}

impl Patches {
    /// Adds a row whose first cell is `(x, y)`, which must come after every cell so far.
    #[inline]
    pub(crate) fn add_row(
        &mut self,
        x: i64,
        y: i64,
        row: &Row,
        limits: &Limits,
    ) -> Result<(), Error> {
        let (words, width) = (row.words(), row.width() as u64);
        let Some(live) = rows::extent(words) else {
            return Ok(());
        };
        let population = words.iter().map(|word| u64::from(word.count_ones())).sum();
        let first = Run {
            x: x.saturating_add_unsigned(live.start as u64),
            y,
            len: live.len() as u64,
        };
        self.count(first, population, limits)?;
        limits.reserve(&mut self.words, words.len(), size_of_val(&*self.patches))?;
        match self.patches.last_mut() {
            Some(last)
                if last.bitmap.is_some()
                    && (last.left, last.width, last.rows.end) == (x, width, y) =>
            {
                last.rows.end += 1;
            }
            _ => self.push(
                Patch {
                    left: x,
                    width,
                    rows: y..y + 1,
                    bitmap: Some(self.words.len()),
                },
                limits,
            )?,
        }
        self.words.extend_from_slice(words);
        Ok(())
    }

    /// Adds live cells, which must come after every cell so far.
    pub(crate) fn add_run(&mut self, run: Run, limits: &Limits) -> Result<(), Error> {
        self.count(run, run.len, limits)?;
        self.push(
            Patch {
                left: run.x,
                width: run.len,
                rows: run.y..run.y + 1,
                bitmap: None,
            },
            limits,
        )
    }

    fn count(&mut self, extent: Run, population: u64, limits: &Limits) -> Result<(), Error> {
        check_on_plane(extent)?;
        self.bounds = self
            .bounds
            .union(Rect::new(extent.x, extent.y, extent.len, 1));
        self.population += u128::from(population);
        limits.check_cells(self.population)
    }

    fn push(&mut self, patch: Patch, limits: &Limits) -> Result<(), Error> {
        limits.reserve(&mut self.patches, 1, size_of_val(&*self.words))?;
        self.patches.push(patch);
        Ok(())
    }

    /// Each row of each patch that lies in `rows`, in reading order, with its words if it has any.
    fn pieces(&self, rows: Range<i64>) -> impl Iterator<Item = (Run, Option<&[u64]>)> {
        let Range { start, end } = rows;
        let first = self
            .patches
            .partition_point(|patch| patch.rows.end <= start);
        let patches = self.patches[first..]
            .iter()
            .take_while(move |patch| patch.rows.start < end);
        patches.flat_map(move |patch| {
            (patch.rows.start.max(start)..patch.rows.end.min(end)).map(move |y| {
                let words = patch.bitmap.map(|offset| {
                    let length = patch.width.div_ceil(64) as usize;
                    &self.words[offset + (y - patch.rows.start) as usize * length..][..length]
                });
                (
                    Run {
                        x: patch.left,
                        y,
                        len: patch.width,
                    },
                    words,
                )
            })
        })
    }

    pub(super) fn population(&self) -> u128 {
        self.population
    }

    pub(super) fn bounds(&self) -> Option<Rect> {
        (self.population > 0).then_some(self.bounds)
    }

    /// The runs in these rows, in reading order. One may start where the last ends.
    pub(super) fn runs(&self, rows: Range<i64>) -> impl Iterator<Item = Run> {
        self.pieces(rows).flat_map(|(piece, words)| {
            let drawn = rows::runs(words.unwrap_or_default()).map(move |cells| Run {
                x: piece.x + cells.start as i64,
                len: cells.len() as u64,
                ..piece
            });
            drawn.chain(words.is_none().then_some(piece))
        })
    }

    /// Visits the maximal runs, clipped to `area`.
    pub(super) fn visit_runs(
        &self,
        area: Rect,
        visit: &mut dyn FnMut(Run) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // A run is held back until the next shows whether it goes on in another patch.
        let mut held: Option<Run> = None;
        let add = |run: Run| match (&mut held, clip(run, area)) {
            (_, None) => ControlFlow::Continue(()),
            (Some(last), Some(run))
                if (last.x.wrapping_add_unsigned(last.len), last.y) == (run.x, run.y) =>
            {
                last.len += run.len;
                ControlFlow::Continue(())
            }
            (_, Some(run)) => held
                .replace(run)
                .map_or(ControlFlow::Continue(()), &mut *visit),
        };
        self.runs(area.top()..area.bottom()).try_for_each(add)?;
        held.map_or(ControlFlow::Continue(()), visit)
    }

    /// The cells of `area`, which must hold every live one.
    pub(super) fn to_grid(&self, area: Rect) -> Result<Grid, life_core::Error> {
        let (width, height) = (area.width(), area.height());
        let (Ok(columns), Ok(lines)) = (width.try_into(), height.try_into()) else {
            return Err(life_core::Error::TooLarge { width, height });
        };
        let rows = area.top()..area.bottom();
        // Few cells are quicker to set than many rows are to copy.
        if self.population < u128::from(width) * u128::from(height) / 2048 {
            let mut grid = Grid::new(columns, lines)?;
            self.runs(rows).try_for_each(|Run { x, y, len }| {
                let (x, y) = (x - area.left(), y - area.top());
                match len {
                    1 => grid.set(x as usize, y as usize, true),
                    _ => grid.set_run(Run { x, y, len }, true),
                }
            })?;
            return Ok(grid);
        }
        let mut pieces = self.pieces(rows).peekable();
        Grid::from_row_fn(columns, lines, |y, row| {
            let y = area.top() + y as i64;
            while let Some((piece, words)) = pieces.next_if(|(piece, _)| piece.y == y) {
                let x = piece.x - area.left();
                match words {
                    Some(words) => rows::overlay(row, words, x),
                    None => rows::fill(row, x as usize..x as usize + piece.len as usize),
                }
            }
        })
    }

    pub(super) fn add_to(&self, board: &mut SparseGrid) -> Result<(), life_core::Error> {
        let pieces = || self.pieces(i64::MIN..i64::MAX);
        board.add_rows(pieces().filter_map(|(piece, words)| Some((piece.x, piece.y, words?))))?;
        let mut solid = pieces().filter(|(_, words)| words.is_none());
        solid.try_for_each(|(run, _)| board.set_run(run, true))
    }
}

fn clip(run: Run, area: Rect) -> Option<Run> {
    let (x, end) = (
        run.x.max(area.left()),
        run.x.saturating_add_unsigned(run.len).min(area.right()),
    );
    (x < end).then(|| Run {
        x,
        y: run.y,
        len: end.abs_diff(x),
    })
}

pub(crate) fn check_on_plane(run: Run) -> Result<(), Error> {
    if Rect::ALL.contains(run.x, run.y) && clip(run, Rect::ALL) == Some(run) {
        Ok(())
    } else {
        Err(Error::invalid(
            "a live cell lies off the plane, which spans -2^62..2^62",
        ))
    }
}
