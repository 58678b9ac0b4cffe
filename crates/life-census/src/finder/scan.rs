//! One pass down a board, a strip of rows at a time.
//!
//! A torus is read as a piece of the plane that it tiles: the board itself, one more column and
//! row before it, and as many after it as a shape and the cells that touch it can reach.

use std::ops::ControlFlow;

use hashbrown::HashSet;
use life_core::{Edges, Error, Rect, Run, SparseGrid, Stepper, Topology};

use super::patches::{self, Patches};
use super::shape::Shapes;
use crate::cells::{self, Cell};

/// A strip of about this many runs is searched while it is still in the processor's cache.
const STRIP_RUNS: usize = 1024;

/// The top-left corner of a match, and the index of its shape.
type Found = (Cell, usize);

/// Every match, in order.
pub(super) fn scan(shapes: &Shapes, board: &dyn Stepper) -> Result<Vec<Found>, Error> {
    let mut scan = Scan {
        shapes,
        strip: Vec::new(),
        most_runs: STRIP_RUNS,
        next_top: i64::MIN,
        found: Vec::new(),
        limits: SparseGrid::new(),
    };
    let is_torus = matches!(
        board.topology(),
        Topology::Bounded {
            edges: Edges::Wrap,
            ..
        }
    );
    let area = board.topology().area();
    match is_torus {
        true => scan.read_torus(board, area)?,
        false => for_each_run(board, Rect::ALL, &mut |run| scan.push(run))?,
    }
    scan.search(i64::MAX)?;
    scan.found.sort();
    if is_torus {
        scan.keep_distinct(area);
    }
    Ok(scan.found)
}

struct Scan<'a> {
    shapes: &'a Shapes,
    /// The runs that have been read, from the row above `next_top` on.
    strip: Vec<Run>,
    /// The strip is searched when a row ends and it has this many.
    most_runs: usize,
    /// Every match that starts above this row has been found.
    next_top: i64,
    found: Vec<Found>,
    /// Lists are held to this board's memory limit.
    limits: SparseGrid,
}

impl Scan<'_> {
    fn push(&mut self, run: Run) -> Result<(), Error> {
        if self.strip.len() >= self.most_runs {
            if self.strip[self.strip.len() - 1].y < run.y {
                self.search(run.y.saturating_sub_unsigned(self.shapes.height))?;
            } else if self.strip.len() == self.strip.capacity() {
                cells::check_list(&self.limits, 2 * self.strip.len() as u64, "runs", 64)?;
            }
        }
        patches::append(&mut self.strip, run);
        Ok(())
    }

    /// Finds the matches that start above row `end`, and drops the rows that only they needed.
    fn search(&mut self, end: i64) -> Result<(), Error> {
        let patches = Patches::of(&self.strip);
        for &patch in &patches.all {
            if !(self.next_top..end).contains(&self.strip[patch.first].y) {
                continue;
            }
            for &index in self.shapes.starting_with(patch) {
                let shape = &self.shapes.all[index];
                let Some(corner) = shape.corner(&self.strip, &patches, patch.first) else {
                    continue;
                };
                if self.found.len() == self.found.capacity() {
                    cells::check_list(&self.limits, self.found.len() as u64, "matches", 160)?;
                }
                self.found.push((corner, index));
            }
        }
        self.next_top = end;
        let finished = self.strip.partition_point(|run| run.y + 1 < end);
        self.strip.drain(..finished);
        self.most_runs = STRIP_RUNS.max(4 * self.strip.len());
        cells::check_list(&self.limits, self.most_runs as u64, "runs", 64)
    }

    fn read_torus(&mut self, board: &dyn Stepper, area: Rect) -> Result<(), Error> {
        let (width, height) = (area.width(), area.height());
        let last_row = Rect::new(0, area.bottom() - 1, width, 1);
        let first_rows = Rect::new(0, 0, width, self.shapes.height);
        let mut row: Vec<Run> = Vec::new();
        for (rows, laps) in [(last_row, -1), (area, 0), (first_rows, 1)] {
            for_each_run(board, rows, &mut |run| {
                let y = run.y + laps * height as i64;
                if row.last().is_some_and(|last| last.y != y) {
                    self.push_around(&row, width)?;
                    row.clear();
                }
                row.push(Run { y, ..run });
                Ok(())
            })?;
        }
        self.push_around(&row, width)
    }

    /// Adds a row of a torus, with what lies past both of its ends.
    fn push_around(&mut self, row: &[Run], width: u64) -> Result<(), Error> {
        let reach = self.shapes.width;
        let before = &row[row.len().saturating_sub(1)..];
        let after = &row[..row.partition_point(|run| run.x as u64 <= reach)];
        for (runs, laps) in [(before, -1), (row, 0), (after, 1)] {
            for &run in runs {
                let x = run.x + laps * width as i64;
                self.push(Run { x, ..run })?;
            }
        }
        Ok(())
    }

    /// Keeps the matches that start on a torus and fit it, and of those with the same cells, the
    /// one with the first shape.
    fn keep_distinct(&mut self, area: Rect) {
        // Cells that span at most half of each side can be seen in only one way.
        let are_small =
            self.shapes.width <= area.width() / 2 && self.shapes.height <= area.height() / 2;
        let mut seen = HashSet::new();
        self.found.sort_by_key(|(_, index)| *index);
        self.found.retain(|&(corner, index)| {
            let shape = &self.shapes.all[index];
            if !area.contains(corner.x, corner.y)
                || shape.width > area.width()
                || shape.height > area.height()
            {
                return false;
            }
            if are_small {
                return true;
            }
            let mut cells = Vec::new();
            for &run in &shape.runs {
                let y = (corner.y + run.y) % area.bottom();
                let columns = run.x..patches::end(run);
                cells.extend(columns.map(|x| Cell::new((corner.x + x) % area.right(), y)));
            }
            cells.sort_unstable();
            seen.insert(cells)
        });
        self.found.sort();
    }
}

fn for_each_run(
    board: &dyn Stepper,
    area: Rect,
    visit: &mut impl FnMut(Run) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut outcome = Ok(());
    board.for_each_run(area, &mut |run| match visit(run) {
        Ok(()) => ControlFlow::Continue(()),
        Err(error) => {
            outcome = Err(error);
            ControlFlow::Break(())
        }
    })?;
    outcome
}
