//! Running generations, and choosing when to free empty tiles.

use alloc::vec::Vec;

use super::SparseGrid;
use super::store::{Slot, Store};
use super::sweep::{Sweep, Swept};
use crate::stepper::generation_after;
use crate::{Error, Rect};

/// Tiles are stepped this many at a time, so that the list of those they wake stays in the cache.
const BATCH: usize = 256;

/// What a grid keeps between generations besides its tiles.
#[derive(Clone, Default)]
pub(super) struct Schedule {
    woken: Vec<Slot>,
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
    pub(super) fn run(&mut self, generations: u64) -> Result<(), Error> {
        let last = generation_after(self.generation, generations)?;
        if generations == 0 {
            return Ok(());
        }
        // A step never writes to the present generation, so that is whole after a failure.
        self.run_to(last).inspect_err(|_| self.store.restart())
    }

    fn run_to(&mut self, last: u64) -> Result<(), Error> {
        self.store.spread_edits()?;
        while self.generation < last {
            self.step_awake_tiles()?;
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
        let (store, woken) = (&mut self.store, &mut self.schedule.woken);
        let phase = !store.phase;
        let count = store.layer(phase).awake.members().len();
        if woken.len() < 4 * count.min(BATCH) {
            woken.resize(4 * count.min(BATCH), 0);
        }
        for start in (0..count).step_by(BATCH) {
            let (end, mut done) = (
                count.min(start + BATCH),
                Swept {
                    tiles: start,
                    woken: 0,
                },
            );
            loop {
                let (present, next) = store.layers_mut();
                let tiles = &next.awake.members()[done.tiles..end];
                let swept = self.engine.run(Sweep {
                    phase,
                    tiles,
                    links: &next.links,
                    source: &present.cells,
                    target: &mut next.cells,
                    woken: &mut woken[done.woken..],
                });
                done.tiles += swept.tiles;
                done.woken += swept.woken;
                match tiles.get(swept.tiles) {
                    Some(&unlinked) => store.link(unlinked, phase)?,
                    None => break,
                }
            }
            store.layers_mut().0.awake.extend(&woken[..done.woken]);
        }
        if store.has_rim() && has_left_plane(store) {
            return Err(Error::LeftPlane {
                generation: self.generation,
            });
        }
        store.layers_mut().1.awake.clear();
        store.phase = phase;
        self.schedule.work += count as u64;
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
