//! Running generations on several threads.
//!
//! The slots are cut into *shares*, which the pool's threads take as they come free. A thread lists
//! the marked tiles of its share and steps them. Their marks for the generation after go to a
//! second array, which all threads write to: each of its bytes has one writer, so nothing is
//! locked. Tiles that lack a link are then linked and stepped by one thread, in the order of their
//! slots, so the result does not depend on the threads.

#[cfg(test)]
mod tests;

use alloc::vec::Vec;
use core::mem;

use rayon::prelude::*;

use super::store::{BYTES_A_TILE, Store};
use super::stretch::Stretch;
use super::sweep::Sweep;
use super::wake;
use crate::Error;
use crate::kernel::tile::{Mark, Slot};
use crate::kernel::{Circuit, Engine, Isa, Job, Kernel, StepJob};

/// When and how work is shared. Tests lower the thresholds.
#[derive(Clone)]
pub(super) struct Sharing {
    /// The slots in a share.
    share: usize,
    /// The fewest awake tiles that are worth a second thread.
    least_awake: usize,
    /// The fewest tile steps that are worth waking the pool.
    least_work: u64,
}

impl Default for Sharing {
    fn default() -> Sharing {
        Sharing {
            share: 2048,
            least_awake: 8192,
            least_work: 1 << 16,
        }
    }
}

impl Sharing {
    /// Runs a stretch or the start of it, unless it is better run on the calling thread.
    pub(super) fn run(
        &self,
        engine: &Engine,
        store: &mut Store,
        stretch: &mut Stretch,
    ) -> Option<Result<(), Error>> {
        let (len, awake) = (store.len(), store.awake());
        let work = stretch
            .generations
            .saturating_mul(awake as u64)
            .min(stretch.most_work);
        let is_worth_it = awake >= self.least_awake
            && work >= self.least_work
            && wake::is_worth_scanning(len, awake)
            && crate::threads::count() > 1;
        // Entering the pool once spares each generation the hand-over.
        is_worth_it.then(|| rayon::scope(|_| self.share(engine, store, stretch)))?
    }

    /// Gives `None` if there is no memory for a single generation.
    fn share(
        &self,
        engine: &Engine,
        store: &mut Store,
        stretch: &mut Stretch,
    ) -> Option<Result<(), Error>> {
        // Here the awake tiles are marked instead of queued.
        let mut marked = Vec::new();
        fit(&mut marked, store).then_some(())?;
        store.layer(!store.phase).awake.mark(Mark::SET, &mut marked);
        loop {
            let (phase, stepped) = (!store.phase, self.step_linked(engine, store, &mut marked));
            let left = store.awake();
            if let Err(error) = store.link_awake(left, phase) {
                return Some(Err(error));
            }
            let (present, next, marks) = store.parts_mut();
            let sweep = Sweep {
                phase,
                links: &next.links,
                source: &present.cells,
                marks: Mark::share(marks),
                target: &mut next.cells,
                first: Slot::at(0),
            };
            let tiles = &mut next.awake.slots[..left];
            engine.run(Share {
                sweep,
                tiles,
                marked: None,
            });
            present.awake.mark(Mark::SET, marks);
            (present.awake.len, next.awake.len) = (0, 0);
            store.phase = phase;
            let goes_on = stretch.goes_on(stepped, store) && 2 * stepped >= self.least_awake;
            if !(goes_on && fit(&mut marked, store)) {
                Kernel::chosen().run(QueueMarked(store));
                return Some(Ok(()));
            }
            mem::swap(store.parts_mut().2, &mut marked);
        }
    }

    /// Steps the `marked` tiles and counts them, but queues those that lack a link.
    fn step_linked(&self, engine: &Engine, store: &mut Store, marked: &mut [Mark]) -> usize {
        let phase = !store.phase;
        let (present, next, marks) = store.parts_mut();
        let (links, source, marks) = (&next.links[..], &present.cells[..], Mark::share(marks));
        let step = |(i, ((target, tiles), marked))| {
            let first = Slot::at(i * self.share);
            let sweep = Sweep {
                phase,
                links,
                source,
                marks,
                target,
                first,
            };
            engine.run(Share {
                sweep,
                tiles,
                marked: Some(marked),
            })
        };
        let stepped: usize = (next.cells.par_chunks_mut(self.share))
            .zip(next.awake.slots.par_chunks_mut(self.share))
            .zip(marked.par_chunks_mut(self.share))
            .enumerate()
            .with_max_len(1)
            .map(step)
            .sum();
        #[cfg(test)]
        tests::SHARED.set(tests::SHARED.get() + stepped);
        let queue = &mut next.awake;
        queue.len = 0;
        for first in (0..queue.slots.len()).step_by(self.share) {
            let tiles = queue.slots[first..].iter().take(self.share);
            let left = tiles.take_while(|slot| **slot != Slot::NONE).count();
            queue.slots.copy_within(first..first + left, queue.len);
            queue.len += left;
        }
        stepped
    }
}

/// Makes clear marks as long and as roomy as the store's own, unless memory or the limit forbids.
fn fit(marks: &mut Vec<Mark>, store: &Store) -> bool {
    let bytes = store.capacity() as u64 * (BYTES_A_TILE + size_of::<Mark>()) as u64;
    let fits = bytes <= store.memory_limit as u64
        && marks
            .try_reserve_exact(store.capacity() - marks.len())
            .is_ok();
    if fits {
        marks.resize(store.len(), Mark::CLEAR);
    }
    fits
}

/// Steps some tiles and counts them. Those that lack a link are left at the start of `tiles`, up to
/// the first [`Slot::NONE`].
struct Share<'a> {
    sweep: Sweep<'a>,
    tiles: &'a mut [Slot],
    /// The marks of the sweep's target, if they name the tiles and `tiles` is only room.
    marked: Option<&'a mut [Mark]>,
}

impl StepJob for Share<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<I: Isa, C: Circuit>(self, isa: I, circuit: C) -> usize {
        let Share {
            sweep,
            tiles,
            marked,
        } = self;
        let awake = match marked {
            Some(marks) => wake::scan(isa, marks, sweep.first.index(), tiles),
            None => tiles.len(),
        };
        let left = sweep.run(isa, circuit, &mut tiles[..awake]);
        if let Some(end) = tiles.get_mut(left) {
            *end = Slot::NONE;
        }
        awake
    }
}

/// Queues the marked tiles for the next generation.
struct QueueMarked<'a>(&'a mut Store);

impl Job for QueueMarked<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let (_, next, marks) = self.0.parts_mut();
        next.awake.len = wake::scan(isa, marks, 0, &mut next.awake.slots);
    }
}
