//! Running generations, and choosing when to free empty tiles.

use core::ops::ControlFlow;

use super::SparseGrid;
use super::store::Store;
use super::sweep::Sweep;
use super::wake::{self, Wake};
use crate::kernel::Kernel;
use crate::stepper::generation_after;
use crate::{Error, Progress, Rect};

/// What a grid keeps between generations besides its tiles.
#[derive(Clone, Default)]
pub(super) struct Schedule {
    /// Tiles that stayed when empty ones were last freed.
    kept: usize,
    /// Tiles stepped since then.
    work: u64,
}

impl Schedule {
    /// Freeing takes time in proportion to all tiles, so it waits until growth or stepping
    /// has taken far more. It comes sooner near the memory limit, and when all has gone to sleep.
    fn is_time_to_free(&self, store: &Store, is_asleep: bool) -> bool {
        let room = store.most_tiles().saturating_sub(self.kept);
        let tiles = store.len() as u64;
        store.len() > self.kept + (self.kept + 64).min(room / 2)
            || self.work > if is_asleep { tiles / 16 } else { tiles * 512 }
    }
}

impl SparseGrid {
    /// Reports after one generation, and then after stretches that double up to a few
    /// milliseconds of work.
    pub(super) fn run_with(
        &mut self,
        generations: u64,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        let (first, last) = (
            self.generation,
            generation_after(self.generation, generations)?,
        );
        let mut stretch = 1;
        while self.generation < last {
            self.run(last, stretch)?;
            if progress(Progress::new(self.generation - first, generations)).is_break() {
                break;
            }
            stretch = (2 * stretch).min(1 << 21);
        }
        Ok(self.generation - first)
    }

    /// Runs to generation `last`, or until it has stepped `allowance` tiles.
    pub(super) fn run(&mut self, last: u64, mut allowance: u64) -> Result<(), Error> {
        if self.generation == last {
            return Ok(());
        }
        let mut restarted_at = None;
        while let Err(error) = self.run_to(last, &mut allowance) {
            // A step never writes to the present generation, so that is whole after a failure.
            self.store.restart();
            // That has dropped every empty tile, which may be all the room that was lacking.
            let is_stuck = restarted_at.replace(self.generation) == Some(self.generation);
            if is_stuck || !matches!(error, Error::MemoryLimit { .. }) {
                return Err(error);
            }
        }
        Ok(())
    }

    fn run_to(&mut self, last: u64, allowance: &mut u64) -> Result<(), Error> {
        // A restart frees tiles too.
        self.schedule.kept = self.schedule.kept.min(self.store.len());
        self.store.spread_edits()?;
        while self.generation < last && *allowance > 0 {
            let awake = self.store.layer(!self.store.phase).awake.len;
            self.step_awake_tiles()?;
            *allowance = allowance.saturating_sub(awake as u64 + 8);
            self.generation += 1;
            let is_asleep = self
                .store
                .layer(!self.store.phase)
                .awake
                .members()
                .is_empty();
            if self.schedule.is_time_to_free(&self.store, is_asleep) {
                self.store.free_empty();
                (self.schedule.kept, self.schedule.work) = (self.store.len(), 0);
            }
            if is_asleep {
                // The two phases now follow each other for ever.
                if (last - self.generation) % 2 == 1 {
                    self.store.phase = !self.store.phase;
                }
                self.generation = last;
            }
        }
        Ok(())
    }

    fn step_awake_tiles(&mut self) -> Result<(), Error> {
        let (store, mut done) = (&mut self.store, 0);
        let phase = !store.phase;
        loop {
            let (present, next, marks) = store.parts_mut();
            done += self.engine.run(Sweep {
                phase,
                tiles: &next.awake.members()[done..],
                links: &next.links,
                source: &present.cells,
                target: &mut next.cells,
                marks,
            });
            match next.awake.members().get(done) {
                Some(&unlinked) => store.link(unlinked, phase)?,
                None => break,
            }
        }
        if store.index().has_rim() && has_left_plane(store) {
            return Err(Error::LeftPlane {
                generation: self.generation,
            });
        }
        let (present, next, marks) = store.parts_mut();
        // An edited tile cannot come back by itself in two generations, even if all else does.
        present.awake.mark(wake::SET, marks);
        Kernel::chosen().run(Wake {
            stepped: next.awake.members(),
            links: &next.links,
            marks,
            woken: &mut present.awake,
        });
        next.awake.len = 0;
        store.phase = phase;
        self.schedule.work += done as u64;
        Ok(())
    }
}

/// Whether the generation that has just been computed has a live cell off the plane.
#[cold]
fn has_left_plane(store: &Store) -> bool {
    let phase = !store.phase;
    let layer = store.layer(phase);
    layer.awake.members().iter().any(|&slot| {
        let (key, rows) = (store.key(slot), &layer.cells[slot as usize]);
        key.is_on_rim()
            && phase.clip(key, rows, Rect::ALL) != rows.0.map(|row| row >> phase.first_bit())
    })
}
