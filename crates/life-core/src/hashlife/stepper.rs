//! [`HashLife`] as a [`Stepper`].

use alloc::boxed::Box;
use core::ops::ControlFlow;

use super::{HashLife, render, runs, window};
use crate::canvas::Canvas;
use crate::kernel::Engine;
use crate::{Blend, Placement, Transform, edit};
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
        runs::for_each_run(&self.store, area, visit).map_err(|no_room| self.store.error(no_room))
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

    /// Runs in jumps that double in length: 1, 1, 2, 4, 8 generations and so on. It reports after
    /// each jump, and every few milliseconds within one.
    ///
    /// `Break` leaves the board where the present jump began. What the jump has worked out is
    /// remembered, so the next call soon catches up.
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
        self.set_area(run.area(), alive)
    }

    fn set_area(&mut self, area: Rect, alive: bool) -> Result<(), Error> {
        let blend = if alive { Blend::Or } else { Blend::Erase };
        let outcome = self.store.fill(area, blend);
        outcome.map_err(|no_room| self.store.error(no_room))
    }

    fn paste(&mut self, source: &dyn Stepper, dx: i64, dy: i64) -> Result<(), Error> {
        let piece = edit::pasted(Topology::Unbounded, source, dx, dy)?;
        piece.map_or(Ok(()), |piece| self.apply(source, piece))
    }

    fn stamp(&mut self, source: &dyn Stepper, placement: Placement) -> Result<(), Error> {
        // The plane does not wrap, so there is one piece at most.
        let piece = edit::pieces(Topology::Unbounded, source, placement)?.pop();
        piece.map_or(Ok(()), |piece| self.apply(source, piece))
    }

    #[inline]
    fn try_clone(&self) -> Result<Box<dyn Stepper + Send + Sync>, Error> {
        let mut copy = self.blank();
        // The pattern fits the limit as it is, but perhaps not with the tables' room for growth.
        copy.store.limit = usize::MAX;
        let root = copy.store.copy(&self.store, Transform::Identity);
        copy.store.root = root.map_err(|no_room| copy.store.error(no_room))?;
        Ok(Box::new(copy.with_memory_limit(self.store.limit)))
    }

    fn write_rows(&self, area: Rect, sink: &mut dyn RowSink) -> Result<(), Error> {
        window::write_rows(&self.store, area, sink)
    }

    fn render(&self, area: Rect, zoom: u32, pixels: &mut [u8]) -> Result<(), Error> {
        let canvas = Canvas::new(area, zoom, pixels)?;
        render::render(&self.store, area, zoom, canvas).map_err(|no_room| self.store.error(no_room))
    }

    fn as_hashlife(&self) -> Option<&HashLife> {
        Some(self)
    }
}
