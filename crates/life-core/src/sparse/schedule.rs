//! Running generations, and choosing when to free empty tiles.

use core::ops::ControlFlow;

use super::SparseGrid;
use super::store::Store;
use super::stretch::{Stretch, StretchJob};
use crate::stepper::generation_after;
use crate::{Error, Progress, Rect};

/// When to free empty tiles.
///
/// Freeing takes time in proportion to all tiles, so it waits until growth or stepping has taken
/// far more. It comes sooner near the memory limit, and when all has gone to sleep.
#[derive(Clone, Default)]
pub(super) struct Schedule {
    /// The tiles that stayed when empty ones were last freed.
    kept: usize,
    /// The [work](Stretch::work) done since then.
    work: u64,
}

impl Schedule {
    /// They are freed once the tiles have doubled, or have taken half of the room that was left.
    fn tiles_before_freeing(&self, store: &Store) -> usize {
        let room = store.most_tiles().saturating_sub(self.kept);
        self.kept + (self.kept + 64).min(room / 2)
    }

    /// They are also freed after this much more work.
    fn work_before_freeing(&self, store: &Store) -> u64 {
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
    /// Reports after one generation, and then after amounts of work that double, up to a limit.
    pub(super) fn run_with(
        &mut self,
        generations: u64,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        /// The work of a few milliseconds.
        const MOST_WORK_A_REPORT: u64 = 1 << 21;

        let first = self.generation;
        let last = generation_after(first, generations)?;
        let mut work = 1;
        while self.generation < last {
            self.run(last, work)?;
            if progress(Progress::new(self.generation - first, generations)).is_break() {
                break;
            }
            work = (2 * work).min(MOST_WORK_A_REPORT);
        }
        Ok(self.generation - first)
    }

    /// Runs to generation `last`, or until it has done this much work.
    pub(super) fn run(&mut self, last: u64, mut work_left: u64) -> Result<(), Error> {
        if self.generation == last {
            return Ok(());
        }
        let mut restarted_at = None;
        while let Err(error) = self.run_stretches(last, &mut work_left) {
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

    fn run_stretches(&mut self, last: u64, work_left: &mut u64) -> Result<(), Error> {
        // A restart frees tiles too.
        self.schedule.kept = self.schedule.kept.min(self.store.len());
        self.store.spread_edits()?;
        while self.generation < last && *work_left > 0 && self.store.awake() > 0 {
            let mut stretch = Stretch {
                generations: last - self.generation,
                work: 0,
                most_work: self
                    .schedule
                    .work_before_freeing(&self.store)
                    .min(*work_left),
                most_tiles: self.schedule.tiles_before_freeing(&self.store),
            };
            let outcome = self.engine.run(StretchJob {
                store: &mut self.store,
                stretch: &mut stretch,
            });
            self.generation = last - stretch.generations;
            self.schedule.work += stretch.work;
            *work_left = work_left.saturating_sub(stretch.work);
            outcome?;
            let store = &mut self.store;
            if store.index().has_rim() && has_left_plane(store) {
                // The other phase still holds the generation before.
                store.phase = !store.phase;
                self.generation -= 1;
                return Err(Error::LeftPlane {
                    generation: self.generation,
                });
            }
            if store.len() > self.schedule.tiles_before_freeing(store)
                || self.schedule.work_before_freeing(store) == 0
            {
                store.free_empty();
                self.schedule.kept = store.len();
                self.schedule.work = 0;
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

/// Whether the generation that has just been worked out has a live cell off the plane. Its tile has
/// changed, and so is awake.
#[cold]
fn has_left_plane(store: &Store) -> bool {
    let phase = store.phase;
    store.layer(!phase).awake.members().iter().any(|&slot| {
        let key = store.key(slot);
        let rows = store.cells(slot);
        if !key.is_on_rim() {
            return false;
        }
        let (on_plane, columns) = phase.part(key, Rect::ALL);
        let mut rows = rows.0.iter().enumerate();
        rows.any(|(y, &row)| row & !columns != 0 || (row != 0 && !on_plane.contains(&y)))
    })
}
