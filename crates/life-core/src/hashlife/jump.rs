//! Gosper's recursion, on many squares at a time.
//!
//! A square's *result* is its centre, half as wide, some generations on: at most a quarter
//! of its side, since nothing outside can reach the centre sooner. It takes two stages:
//!
//! ```text
//! nine overlapping squares of half the side  ->  their results, a 3 × 3 block
//! the four 2 × 2 blocks in that              ->  their results, the answer's quarters
//! ```
//!
//! In a full step both stages are full steps. In a *short* one, the first stage is a full
//! step if that is not too many, else no step at all, and the second takes the rest. So any
//! count takes one pass, and all its work below the top shares full steps.
//!
//! Done a square at a time, each lookup would wait for memory in turn. Here a *frame* takes
//! many squares of a level through each stage together: it looks up all their parts at once,
//! and the parts with no known result make the frames of the level below. Each thread has a
//! *worker*, which is a stack of frames. When a table is full all pause, and it grows.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::frame::{Desk, Frame};
use super::memory::{Full, Halt};
use super::store::{Shelf, Store, Tree, short_key};
use super::table::{EMPTY, Threads};
use super::worker::{Step, Worker};
use crate::kernel::Engine;

/// Squares worked out between two reports: a few milliseconds.
const SQUARES_A_REPORT: usize = 1 << 14;

/// The most squares in a frame of a thread that has this share of the memory limit. Their parts
/// cannot be collected.
pub(super) fn width_for(bytes: usize) -> usize {
    (bytes >> 17).clamp(1, 512)
}

/// Tells the caller now and then how far the jump has come.
pub(super) struct Reporter<'a> {
    report: &'a mut dyn FnMut(f64) -> ControlFlow<()>,
    /// The squares worked out by the last report.
    squares: usize,
}

impl Reporter<'_> {
    #[inline]
    pub(super) fn tell(&mut self, worker: &mut Worker) -> Result<(), Halt> {
        if worker.finished >= SQUARES_A_REPORT {
            self.squares = (self.squares).saturating_add(core::mem::take(&mut worker.finished));
            if (self.report)(worker.fraction_done()).is_break() {
                return Err(Halt::Stopped);
            }
        }
        Ok(())
    }
}

/// Moves a pattern that is not empty on by 1 to 2^62 generations, with no regard to the plane's
/// edges. If it ends early, the pattern is as it was.
///
/// `report` is called now and then with a guess at the fraction done.
pub(super) fn jump(
    store: &mut Store,
    engine: &Engine,
    generations: u64,
    report: &mut dyn FnMut(f64) -> ControlFlow<()>,
) -> Result<Tree, Halt> {
    // The result must hold all that the pattern can reach, so the top's step is a short one.
    let reach = (1_u128 << (store.root.level - 1)) + u128::from(generations);
    let level = reach.next_power_of_two().ilog2() as u8 + 2;
    let shelf = Shelf::short(level);
    let top = store.with_room(|store| {
        let top = store.padded(store.root, level)?;
        store.intern(shelf, short_key(top.id, generations))
    })?;
    let (desk, first) = (Desk::new(engine, generations), Frame::asking(shelf, top));
    let workers = alloc::vec![Worker::new(desk, Some(first), width_for(store.limit))];

    let mut jump = Jump { store, workers };
    jump.run(&mut Reporter { report, squares: 0 })?;
    Ok(jump
        .store
        .with_room_for(&mut jump.workers, |store, workers| {
            let (level, id) = (level - 1, workers[0].answer().unwrap_or(EMPTY));
            store.trimmed(Tree { level, id })
        })?)
}

struct Jump<'a> {
    store: &'a mut Store,
    /// The first is the calling thread's.
    workers: Vec<Worker<'a>>,
}

/// However a jump ends, by a panic in `report` too, nothing is left pending.
impl Drop for Jump<'_> {
    fn drop(&mut self) {
        for worker in &self.workers {
            worker.abandon(self.store);
        }
        self.store.threads = Threads::One;
    }
}

impl Jump<'_> {
    fn run(&mut self, reporter: &mut Reporter) -> Result<(), Halt> {
        self.run_alone(None, reporter)
    }

    /// Goes on until there is an answer, or it has worked out so many squares.
    fn run_alone(&mut self, squares: Option<usize>, reporter: &mut Reporter) -> Result<(), Halt> {
        while squares.is_none_or(|most| reporter.squares < most) {
            let worker = &mut self.workers[0];
            match worker.step(self.store)? {
                Step::Paused if worker.needs.is_none() => break,
                Step::Paused => self.make_room()?,
                _ => reporter.tell(worker)?,
            }
        }
        Ok(())
    }

    /// Grows the tables that workers have found full.
    fn make_room(&mut self) -> Result<(), Full> {
        // A pause is dear for several threads, and each takes ids ahead, so they ask for more.
        let more = 8 * self.workers[0].width * (self.workers.len() - 1);
        for index in 0..self.workers.len() {
            if let Some((shelf, count)) = self.workers[index].needs.take() {
                let grow = |store: &mut Store, _: &_| store.grow(shelf, count + more);
                self.store.with_room_for(&mut self.workers, grow)?;
            }
        }
        Ok(())
    }
}
