//! How a [`Pattern`](crate::Pattern) holds cells that did not come as a tree.
//!
//! They are a list of rectangles in reading order, each a bitmap or solid. A matrix is about
//! one bitmap, and a sparse pattern a small one for each stretch of a row that has live cells.
//! So memory follows the length of the file, and dense data moves by the word.

use std::iter::repeat_n;
use std::ops::{ControlFlow, Range};

use life_core::{Rect, RowSink, Rule, Run, Stepper, Topology};

use crate::bits::{self, Row};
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
    pub(crate) fn add_row(
        &mut self,
        x: i64,
        y: i64,
        row: &Row,
        limits: &Limits,
    ) -> Result<(), Error> {
        let (words, width) = (row.words(), row.width() as u64);
        let Some(live) = bits::extent(words) else {
            return Ok(());
        };
        let population = words.iter().map(|word| u64::from(word.count_ones())).sum();
        let first = Run {
            x: x.saturating_add_unsigned(live.start),
            y,
            len: live.end - live.start,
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

    fn visit_runs(
        &self,
        area: Rect,
        visit: &mut dyn FnMut(Run) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // A run is held back until the next shows whether it goes on in another patch.
        let mut held: Option<Run> = None;
        let mut add = |run: Run| match (&mut held, clip(run, area)) {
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
        for (piece, words) in self.pieces(area.top()..area.bottom()) {
            match words {
                None => add(piece)?,
                Some(words) => bits::runs(words).try_for_each(|cells| {
                    add(Run {
                        x: piece.x + cells.start as i64,
                        len: cells.end - cells.start,
                        ..piece
                    })
                })?,
            }
        }
        held.map_or(ControlFlow::Continue(()), visit)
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

/// A read-only board, so that every backend can copy it in its own fastest way.
impl Stepper for Patches {
    fn rule(&self) -> Rule {
        Rule::LIFE
    }

    fn topology(&self) -> Topology {
        Topology::Unbounded
    }

    fn generation(&self) -> u64 {
        0
    }

    fn population(&self) -> u128 {
        self.population
    }

    fn bounds(&self) -> Option<Rect> {
        (self.population > 0).then_some(self.bounds)
    }

    fn for_each_run(
        &self,
        area: Rect,
        visit: &mut dyn FnMut(Run) -> ControlFlow<()>,
    ) -> Result<(), life_core::Error> {
        let _stopped = self.visit_runs(area, visit);
        Ok(())
    }

    fn write_rows(&self, area: Rect, sink: &mut dyn RowSink) -> Result<(), life_core::Error> {
        let (width, height) = (area.width(), area.height());
        let mut row = Vec::new();
        let width = usize::try_from(width)
            .ok()
            .filter(|width| row.try_reserve_exact(width.div_ceil(64)).is_ok())
            .ok_or(life_core::Error::TooLarge { width, height })?;
        sink.begin(width, Some(height))?;
        let mut pieces = self.pieces(area.top()..area.bottom()).peekable();
        for y in area.top()..area.bottom() {
            row.clear();
            row.resize(width.div_ceil(64), 0);
            while let Some((piece, words)) = pieces.next_if(|(piece, _)| piece.y == y) {
                match (clip(piece, area), words) {
                    (None, _) => {}
                    (Some(_), Some(words)) => {
                        bits::overlay(&mut row, words.iter().copied(), piece.x - area.left())
                    }
                    (Some(run), None) => {
                        let ones = repeat_n(u64::MAX, (run.len / 64) as usize)
                            .chain([(1 << (run.len % 64)) - 1]);
                        bits::overlay(&mut row, ones, run.x - area.left());
                    }
                }
            }
            if let Some(last) = row.get_mut(width / 64) {
                *last &= (1 << (width % 64)) - 1;
            }
            sink.write_row(&row)?;
        }
        Ok(())
    }

    fn advance(&mut self, _: u64) -> Result<(), life_core::Error> {
        Err(read_only())
    }

    fn set_cell(&mut self, _: i64, _: i64, _: bool) -> Result<(), life_core::Error> {
        Err(read_only())
    }

    fn set_rule(&mut self, _: Rule) -> Result<(), life_core::Error> {
        Err(read_only())
    }

    fn set_generation(&mut self, _: u64) -> Result<(), life_core::Error> {
        Err(read_only())
    }
}

fn read_only() -> life_core::Error {
    Error::unsupported("a pattern's cells cannot be changed").into()
}
