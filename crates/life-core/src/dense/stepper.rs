//! [`Grid`] as a [`Stepper`].

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::Grid;
use super::survey::{Bounds, Draw};
use crate::canvas::Canvas;
use crate::kernel::{Engine, Kernel};
use crate::stepper::{generation_after, provided};
use crate::{Error, Placement, Rect, RowSink, Rule, Run, Stepper, Topology, Transform, edit, rows};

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
        let area = area.intersection(self.area());
        if area.is_empty() {
            return Ok(());
        }
        let mut row = rows::blank(area.width(), area.height())?;
        for y in area.top()..area.bottom() {
            self.read_row(area, y, &mut row);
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
        Ok(self.area().contains(x, y) && self.is_alive(x as usize, y as usize))
    }

    fn pinned_cells(&self) -> Vec<(i64, i64, bool)> {
        let mut pins: Vec<_> = self.pins().collect();
        pins.sort_unstable_by_key(|&(x, y, _)| (y, x));
        pins
    }

    fn set_run(&mut self, run: Run, alive: bool) -> Result<(), Error> {
        self.topology().check_run(run)?;
        self.set_area(run.area(), alive)
    }

    fn set_area(&mut self, area: Rect, alive: bool) -> Result<(), Error> {
        let area = area.intersection(self.area());
        if !area.is_empty() {
            self.fill(area, alive);
        }
        Ok(())
    }

    fn paste(&mut self, source: &dyn Stepper, dx: i64, dy: i64) -> Result<(), Error> {
        self.put(
            source,
            edit::pasted(self.topology(), source, dx, dy)?.as_slice(),
        )
    }

    fn stamp(&mut self, source: &dyn Stepper, placement: Placement) -> Result<(), Error> {
        self.put(source, &edit::pieces(self.topology(), source, placement)?)
    }

    fn try_clone(&self) -> Result<Box<dyn Stepper + Send + Sync>, Error> {
        Ok(Box::new(self.transformed(Transform::Identity)?))
    }

    fn write_rows(&self, area: Rect, sink: &mut dyn RowSink) -> Result<(), Error> {
        let mut row = rows::blank(area.width(), area.height())?;
        sink.begin(area.width() as usize, Some(area.height()))?;
        (area.top()..area.bottom()).try_for_each(|y| {
            self.read_row(area, y, &mut row);
            sink.write_row(&row)
        })
    }

    fn render(&self, area: Rect, zoom: u32, pixels: &mut [u8]) -> Result<(), Error> {
        let shown = area.intersection(self.area());
        if self.layout.turned || shown.is_empty() {
            return provided::render(self, area, zoom, pixels);
        }
        let mut canvas = Canvas::new(area, zoom, pixels)?;
        let columns = if zoom == 0 { 0 } else { shown.width() };
        let merged = rows::zeros(columns, shown.width(), shown.height())?;
        if shown != area {
            canvas.clear();
        }
        Kernel::chosen().run(Draw {
            grid: self,
            shown,
            zoom,
            canvas,
            merged,
        });
        Ok(())
    }
}
