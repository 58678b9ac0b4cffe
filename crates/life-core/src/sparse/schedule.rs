//! Running generations, and choosing when to free empty tiles.

use core::ops::ControlFlow;

use super::SparseGrid;
use super::store::Store;
use super::stretch::{Alone, Stretch};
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

/// Freeing takes time in proportion to all tiles, so it waits until growth or stepping has taken
/// far more. It comes sooner near the memory limit, and when all has gone to sleep.
impl Schedule {
    /// The number of tiles past which empty ones are freed.
    fn most_tiles(&self, store: &Store) -> usize {
        let room = store.most_tiles().saturating_sub(self.kept);
        self.kept + (self.kept + 64).min(room / 2)
    }

    /// The work that is still to do before they are freed anyway.
    fn work_to_go(&self, store: &Store) -> u64 {
        let tiles = store.len() as u64;
        let due = if store.awake() == 0 {
            tiles / 16
        } else {
            tiles * 512
        };
        (due + 1).saturating_sub(self.work)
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
        while self.generation < last && *allowance > 0 && self.store.awake() > 0 {
            let mut stretch = Stretch {
                generations: last - self.generation,
                work: 0,
                most_work: self.schedule.work_to_go(&self.store).min(*allowance),
                most_tiles: self.schedule.most_tiles(&self.store),
            };
            let outcome = self.engine.run(Alone {
                store: &mut self.store,
                stretch: &mut stretch,
            });
            self.generation = last - stretch.generations;
            self.schedule.work += stretch.work;
            *allowance = allowance.saturating_sub(stretch.work);
            outcome?;
            let store = &mut self.store;
            if store.index().has_rim() && has_left_plane(store) {
                (store.phase, self.generation) = (!store.phase, self.generation - 1);
                return Err(Error::LeftPlane {
                    generation: self.generation,
                });
            }
            if store.len() > self.schedule.most_tiles(store) || self.schedule.work_to_go(store) == 0
            {
                store.free_empty();
                (self.schedule.kept, self.schedule.work) = (store.len(), 0);
            }
        }
        if self.store.awake() == 0 {
            // The two phases now follow each other for ever.
            if (last - self.generation) % 2 == 1 {
                self.store.phase = !self.store.phase;
            }
            self.generation = last;
        }
        Ok(())
    }
}

/// Whether the generation that has just been computed has a live cell off the plane. Its tile has
/// changed, and so is awake.
#[cold]
fn has_left_plane(store: &Store) -> bool {
    let phase = store.phase;
    store.layer(!phase).awake.members().iter().any(|&slot| {
        let (key, rows) = (store.key(slot), store.cells(slot));
        key.is_on_rim()
            && phase.clip(key, rows, Rect::ALL) != rows.0.map(|row| row >> phase.first_bit())
    })
}
