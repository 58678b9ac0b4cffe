//! [`StreamGrid`] as a [`Stepper`].

use core::ops::{ControlFlow, Range};
use std::vec::Vec;

use super::StreamGrid;
use super::cursor::Cursor;
use crate::canvas::Canvas;
use crate::edit;
use crate::{Error, Placement, Progress, Rect, RowSink, Rule, Run, Stepper, Topology, rows};

impl Stepper for StreamGrid {
    fn advance(&mut self, generations: u64) -> Result<(), Error> {
        self.advance(generations)
    }

    /// `Progress` counts rows: each pass adds the board's height. `Break` gives up the pass that
    /// is under way, and keeps those before it.
    fn advance_with(
        &mut self,
        generations: u64,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        self.run(generations, progress)
    }

    fn rule(&self) -> Rule {
        self.rule()
    }

    fn topology(&self) -> Topology {
        self.manifest.topology()
    }

    fn generation(&self) -> u64 {
        self.generation()
    }

    fn population(&self) -> u128 {
        self.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.bounds()
    }

    fn for_each_run(
        &self,
        area: Rect,
        visit: &mut dyn FnMut(Run) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let area = area.intersection(self.topology().area());
        if area.is_empty() {
            return Ok(());
        }
        let mut view = View::new(self, area)?;
        for y in area.top()..area.bottom() {
            if view.runs(y..y + 1)?.try_for_each(&mut *visit).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn set_cell(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error> {
        self.set_run(Run { x, y, len: 1 }, alive)
    }

    fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        self.amend(|next| next.rule = rule)
    }

    fn set_generation(&mut self, generation: u64) -> Result<(), Error> {
        self.amend(|next| next.generation = generation)
    }

    fn pinned_cells(&self) -> Vec<(i64, i64, bool)> {
        let pins = self.manifest.pins.iter();
        pins.map(|pin| (pin.x as i64, pin.y as i64, pin.alive))
            .collect()
    }

    fn set_run(&mut self, run: Run, alive: bool) -> Result<(), Error> {
        self.topology().check_run(run)?;
        self.set_area(run.area(), alive)
    }

    fn set_area(&mut self, area: Rect, alive: bool) -> Result<(), Error> {
        match area.intersection(self.topology().area()) {
            area if area.is_empty() => Ok(()),
            area => self.edit(self.next_manifest()?, [area], |editor, area| {
                editor.set_area(area, alive)
            }),
        }
    }

    fn paste(&mut self, source: &dyn Stepper, dx: i64, dy: i64) -> Result<(), Error> {
        let piece = edit::pasted(self.topology(), source, dx, dy)?;
        self.stamp_pieces(source, piece.as_slice())
    }

    /// It takes time in proportion to the area that the source covers. A source that is turned on
    /// its side is read a strip of columns at a time.
    fn stamp(&mut self, source: &dyn Stepper, placement: Placement) -> Result<(), Error> {
        self.stamp_pieces(source, &edit::pieces(self.topology(), source, placement)?)
    }

    fn write_rows(&self, area: Rect, sink: &mut dyn RowSink) -> Result<(), Error> {
        let mut view = View::new(self, area)?;
        sink.begin(area.width() as usize, Some(area.height()))?;
        (area.top()..area.bottom()).try_for_each(|y| sink.write_row(view.read(y..y + 1)?))
    }

    fn render(&self, area: Rect, zoom: u32, pixels: &mut [u8]) -> Result<(), Error> {
        Canvas::new(area, zoom, pixels)?;
        // A shard may turn out to be damaged, so the picture is drawn on the side.
        let mut picture = rows::zeros(pixels.len() as u64, area.width(), area.height())?;

        let mut canvas = Canvas::new(area, zoom, &mut picture)?;
        let shown = area.intersection(self.topology().area());
        if !shown.is_empty() {
            let mut view = View::new(self, shown)?;
            let mut top = shown.top();
            while top < shown.bottom() {
                let below = canvas.rows_after(top, u32::MAX);
                let bottom = (top + 1 + i64::from(below)).min(shown.bottom());
                view.runs(top..bottom)?.for_each(|run| canvas.paint(run));
                top = bottom;
            }
        }
        pixels.copy_from_slice(&picture);
        Ok(())
    }
}

/// Reads the columns of an area, which may reach off the board.
struct View<'a> {
    cursor: Cursor<'a>,
    height: i64,
    area: Rect,
    row: Vec<u64>,
}

impl<'a> View<'a> {
    fn new(grid: &'a StreamGrid, area: Rect) -> Result<Self, Error> {
        Ok(View {
            cursor: Cursor::new(&grid.folder, &grid.manifest),
            height: grid.manifest.height as i64,
            area,
            row: rows::blank(area.width(), area.height())?,
        })
    }

    /// The columns in which any of these rows has a live cell.
    fn read(&mut self, rows: Range<i64>) -> Result<&[u64], Error> {
        self.row.fill(0);
        for y in rows.start.max(0)..rows.end.min(self.height) {
            rows::overlay(&mut self.row, self.cursor.row(y as u64)?, -self.area.left());
        }
        rows::clear_spare_bits(&mut self.row, self.area.width() as usize);
        Ok(&self.row)
    }

    /// Those columns as runs in the first of the rows.
    fn runs(&mut self, rows: Range<i64>) -> Result<impl Iterator<Item = Run>, Error> {
        let (left, y) = (self.area.left(), rows.start);
        Ok(rows::runs(self.read(rows)?).map(move |cells| Run {
            x: left + cells.start as i64,
            y,
            len: cells.len() as u64,
        }))
    }
}
