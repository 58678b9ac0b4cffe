//! [`HashLife`] as a [`Stepper`].

use core::ops::ControlFlow;

use super::{HashLife, render, runs, window};
use crate::kernel::Engine;
use crate::rows::try_for_each_run;
use crate::stepper::pasted_area;
use crate::{Error, Progress, Rect, RowSink, Rule, Run, Stepper, Topology};

impl Stepper for HashLife {
    fn advance(&mut self, generations: u64) -> Result<(), Error> {
        HashLife::advance(self, generations)
    }

    fn rule(&self) -> Rule {
        HashLife::rule(self)
    }

    fn topology(&self) -> Topology {
        Topology::Unbounded
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn population(&self) -> u128 {
        HashLife::population(self)
    }

    fn bounds(&self) -> Option<Rect> {
        HashLife::bounds(self)
    }

    fn for_each_run(
        &self,
        area: Rect,
        visit: &mut dyn FnMut(Run) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        runs::for_each_run(&self.store, area, visit);
        Ok(())
    }

    fn set_cell(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error> {
        self.set(x, y, alive)
    }

    fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        rule.check_unbounded()?;
        if rule != self.rule() {
            self.engine = Engine::new(rule);
            self.store.forget_results();
        }
        Ok(())
    }

    fn set_generation(&mut self, generation: u64) -> Result<(), Error> {
        self.generation = generation;
        Ok(())
    }

    /// Runs in jumps that double in length, and reports after each and every few
    /// milliseconds within one. `Break` goes back to the start of the jump under way, but
    /// keeps what it has learned, so the next call soon catches up.
    fn advance_with(
        &mut self,
        generations: u64,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        self.run(generations, Some(progress))
    }

    fn cell(&self, x: i64, y: i64) -> Result<bool, Error> {
        Ok(self.is_alive(x, y))
    }

    fn set_run(&mut self, run: Run, alive: bool) -> Result<(), Error> {
        Topology::Unbounded.check_run(run)?;
        if run.len == 0 {
            return Ok(());
        }
        let outcome = self.store.set_run(run, alive);
        outcome.map_err(|_| self.memory_error())
    }

    fn paste(&mut self, source: &dyn Stepper, dx: i64, dy: i64) -> Result<(), Error> {
        let Some((bounds, _)) = pasted_area(Topology::Unbounded, source, dx, dy)? else {
            return Ok(());
        };
        if let Some(source) = source.as_hashlife() {
            let outcome = self.store.overlay(&source.store, dx, dy);
            return outcome.map_err(|_| self.memory_error());
        }
        self.plant(|add| {
            try_for_each_run(source, bounds, |run| {
                let (x, y) = (run.x.saturating_add(dx), run.y.saturating_add(dy));
                add(Run { x, y, ..run })
            })
        })
    }

    fn write_rows(&self, area: Rect, sink: &mut dyn RowSink) -> Result<(), Error> {
        window::write_rows(&self.store, area, sink)
    }

    fn render(&self, area: Rect, zoom: u32, pixels: &mut [u8]) -> Result<(), Error> {
        render::render(&self.store, area, zoom, pixels)
    }

    fn as_hashlife(&self) -> Option<&HashLife> {
        Some(self)
    }
}
