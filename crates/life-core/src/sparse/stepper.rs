//! [`SparseGrid`] as a [`Stepper`].

use core::ops::ControlFlow;

use super::{SparseGrid, view};
use crate::kernel::{Engine, Kernel};
use crate::{Error, Rect, RowSink, Rule, Run, Stepper, Topology};

impl Stepper for SparseGrid {
    fn advance(&mut self, generations: u64) -> Result<(), Error> {
        self.run(generations)
    }

    fn rule(&self) -> Rule {
        self.engine.rule()
    }

    fn topology(&self) -> Topology {
        Topology::Unbounded
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn population(&self) -> u128 {
        Kernel::chosen().run(view::Population(&self.store)).into()
    }

    fn bounds(&self) -> Option<Rect> {
        view::bounds(&self.store)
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
        self.write_run(Run { x, y, len: 1 }, alive)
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

    fn cell(&self, x: i64, y: i64) -> Result<bool, Error> {
        if !Rect::ALL.contains(x, y) {
            return Ok(false);
        }
        let phase = self.store.phase;
        let key = phase.key(x, y);
        let (left, top) = phase.corner(key);
        let row = self
            .store
            .find(key)
            .map_or(0, |slot| self.store.cells(slot).0[(y - top) as usize]);
        Ok(row >> phase.first_bit() >> (x - left) & 1 == 1)
    }

    fn set_run(&mut self, run: Run, alive: bool) -> Result<(), Error> {
        self.write_run(run, alive)
    }

    fn paste(&mut self, source: &dyn Stepper, dx: i64, dy: i64) -> Result<(), Error> {
        self.add_board(source, dx, dy)
    }

    fn write_rows(&self, area: Rect, sink: &mut dyn RowSink) -> Result<(), Error> {
        view::write_rows(&self.store, area, sink)
    }

    fn render(&self, area: Rect, zoom: u32, pixels: &mut [u8]) -> Result<(), Error> {
        view::render(&self.store, area, zoom, pixels)
    }
}
