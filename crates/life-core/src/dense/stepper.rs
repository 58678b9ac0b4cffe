//! [`Grid`] as a [`Stepper`].

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::Grid;
use super::survey::{Bounds, Draw};
use crate::canvas::Canvas;
use crate::kernel::{Engine, Kernel};
use crate::stepper::{generation_after, provided};
use crate::{Error, Rect, RowSink, Rule, Run, Stepper, Topology, rows};

impl Stepper for Grid {
    fn advance(&mut self, generations: u64) -> Result<(), Error> {
        generation_after(self.generation, generations)?;
        Grid::advance(self, generations);
        Ok(())
    }

    fn rule(&self) -> Rule {
        Grid::rule(self)
    }

    fn topology(&self) -> Topology {
        Topology::Bounded {
            width: self.width() as u64,
            height: self.height() as u64,
            edges: self.edges,
        }
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn population(&self) -> u128 {
        Grid::population(self)
    }

    fn bounds(&self) -> Option<Rect> {
        Kernel::chosen().run(Bounds(self))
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
        let mut row = rows::blank(area.width(), area.height())?;
        for y in area.top()..area.bottom() {
            self.read_row_of(area, y, &mut row);
            for cells in rows::runs(&row) {
                if visit(Run {
                    x: area.left() + cells.start as i64,
                    y,
                    len: cells.len() as u64,
                })
                .is_break()
                {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn set_cell(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error> {
        self.topology().check_cell(x, y)?;
        self.set(x as usize, y as usize, alive)
    }

    fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        self.engine = Engine::new(rule);
        Ok(())
    }

    fn set_generation(&mut self, generation: u64) -> Result<(), Error> {
        self.generation = generation;
        Ok(())
    }

    fn cell(&self, x: i64, y: i64) -> Result<bool, Error> {
        Ok(self.topology().area().contains(x, y) && self.is_alive(x as usize, y as usize))
    }

    fn pinned_cells(&self) -> Vec<(i64, i64, bool)> {
        let pins = self
            .pins
            .iter()
            .map(|(place, alive)| (self.layout.cell_at(place), alive));
        let mut pins: Vec<_> = pins
            .map(|((x, y), alive)| (x as i64, y as i64, alive))
            .collect();
        pins.sort_unstable_by_key(|&(x, y, _)| (y, x));
        pins
    }

    fn set_run(&mut self, run: Run, alive: bool) -> Result<(), Error> {
        self.topology().check_run(run)?;
        let (x, y, len) = (run.x as usize, run.y as usize, run.len as usize);
        if self.layout.turned || len == 0 {
            return (0..len).try_for_each(|i| self.set(x + i, y, alive));
        }
        let place = self.layout.place(x, y);
        let bytes = &mut self.cells.bytes_mut()[place.byte..][..len];
        for byte in bytes.iter_mut() {
            *byte = (*byte & !(1 << place.band)) | u8::from(alive) << place.band;
        }
        self.pins.apply(bytes, place.byte);
        Ok(())
    }

    fn write_rows(&self, area: Rect, sink: &mut dyn RowSink) -> Result<(), Error> {
        let mut row = rows::blank(area.width(), area.height())?;
        sink.begin(area.width() as usize, Some(area.height()))?;
        (area.top()..area.bottom()).try_for_each(|y| {
            self.read_row_of(area, y, &mut row);
            sink.write_row(&row)
        })
    }

    fn render(&self, area: Rect, zoom: u32, pixels: &mut [u8]) -> Result<(), Error> {
        let shown = area.intersection(self.topology().area());
        if self.layout.turned || shown.is_empty() {
            return provided::render(self, area, zoom, pixels);
        }
        let canvas = Canvas::new(area, zoom, pixels)?;
        Kernel::chosen().run(Draw {
            grid: self,
            area,
            shown,
            zoom,
            canvas,
        });
        Ok(())
    }
}

impl Grid {
    fn read_row_of(&self, area: Rect, y: i64, row: &mut [u64]) {
        self.read_words(area.left(), y, row);
        rows::clear_spare_bits(row, area.width() as usize);
    }
}
