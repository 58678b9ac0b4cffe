//! [`SparseGrid`] as a [`Stepper`].

use alloc::boxed::Box;
use core::ops::ControlFlow;

use super::{SparseGrid, view};
use crate::kernel::Engine;
use crate::{Error, Placement, Progress, Rect, RowSink, Rule, Run, Stepper, Topology, edit};

impl Stepper for SparseGrid {
    fn advance(&mut self, generations: u64) -> Result<(), Error> {
        SparseGrid::advance(self, generations)
    }

    fn rule(&self) -> Rule {
        SparseGrid::rule(self)
    }

    fn topology(&self) -> Topology {
        Topology::Unbounded
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn population(&self) -> u128 {
        SparseGrid::population(self)
    }

    fn bounds(&self) -> Option<Rect> {
        SparseGrid::bounds(self)
    }

    fn for_each_run(
        &self,
        area: Rect,
        visit: &mut dyn FnMut(Run) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let _ = view::runs(&self.store, area).try_for_each(visit);
        Ok(())
    }

    fn set_cell(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error> {
        self.set(x, y, alive)
    }

    fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        rule.check_unbounded()?;
        if rule != self.rule() {
            self.engine = Engine::new(rule);
            self.store.restart();
        }
        Ok(())
    }

    fn set_generation(&mut self, generation: u64) -> Result<(), Error> {
        self.generation = generation;
        Ok(())
    }

    fn advance_with(
        &mut self,
        generations: u64,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        self.run_with(generations, progress)
    }

    fn cell(&self, x: i64, y: i64) -> Result<bool, Error> {
        Ok(self.is_alive(x, y))
    }

    fn set_run(&mut self, run: Run, alive: bool) -> Result<(), Error> {
        self.topology().check_run(run)?;
        self.write_area(run.area(), alive)
    }

    fn paste(&mut self, source: &dyn Stepper, dx: i64, dy: i64) -> Result<(), Error> {
        let piece = edit::pasted(Topology::Unbounded, source, dx, dy)?;
        piece.map_or(Ok(()), |piece| self.apply(source, &piece))
    }

    fn stamp(&mut self, source: &dyn Stepper, placement: Placement) -> Result<(), Error> {
        // The plane does not wrap, so there is one piece at most.
        let piece = edit::pieces(Topology::Unbounded, source, placement)?.pop();
        piece.map_or(Ok(()), |piece| self.apply(source, &piece))
    }

    fn set_area(&mut self, area: Rect, alive: bool) -> Result<(), Error> {
        self.write_area(area, alive)
    }

    #[inline]
    fn try_clone(&self) -> Result<Box<dyn Stepper + Send + Sync>, Error> {
        Ok(Box::new(self.with_store(self.store.try_clone()?)))
    }

    fn write_rows(&self, area: Rect, sink: &mut dyn RowSink) -> Result<(), Error> {
        view::write_rows(&self.store, area, sink)
    }

    fn render(&self, area: Rect, zoom: u32, pixels: &mut [u8]) -> Result<(), Error> {
        view::render(&self.store, area, zoom, pixels)
    }
}
