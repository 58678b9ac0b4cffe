//! Several threads on one jump.
//!
//! The threads share the tables, and each has a stack of frames of its own. One that has nothing
//! to do, or needs a result that another is working out, shows its *appetite*: the highest level
//! that it can take. The next to make a frame of such a level gives it a share of the squares.
//!
//! That cannot deadlock. A frame waits only for lower levels than its own, and each frame is of a
//! lower level than the one beneath, so the lowest pending square is always at the top of a stack.

#[cfg(test)]
mod tests;

use alloc::vec::Vec;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::frame::{Desk, Frame};
use super::jump::{Reporter, width_for};
use super::memory::{Full, Halt};
use super::store::{BLOCK_LEVEL, Shelf, Store};
use super::table::{Id, Threads};
use super::worker::{Step, Worker};

const MOST_THREADS: usize = 32;
/// The least share of the memory limit that a thread can work with.
const BYTES_A_THREAD: usize = if cfg!(test) { 1 << 18 } else { 1 << 22 };
/// The appetite of a thread that is at work.
const BUSY: u8 = 0;

/// The threads are called once a jump has worked out this many squares, in about five milliseconds.
pub(super) fn squares_alone() -> usize {
    #[cfg(test)]
    if tests::GIFTS.get().is_some() {
        return 0;
    }
    1 << 15
}

/// Adds a worker for each further thread of the pool that the memory limit has room for.
pub(super) fn hire(store: &mut Store, workers: &mut Vec<Worker>) -> Result<(), Full> {
    let most = (store.limit / BYTES_A_THREAD).min(MOST_THREADS);
    if most < 2 || crate::threads::count() < 2 {
        return Ok(());
    }
    let count = most.min(crate::threads::count());
    let (engine, generations) = (workers[0].desk.engine, workers[0].desk.generations);
    workers.try_reserve_exact(count - 1)?;
    workers.resize_with(count, || {
        Worker::new(Desk::new(engine, generations), None, 0)
    });
    for worker in workers {
        worker.width = width_for(store.limit / count);
        worker.desk.finder.own_ids.resize(Shelf::COUNT, 0..0);
    }
    store.threads = Threads::Several;
    Ok(())
}

/// Runs the workers until the jump is done or one of them needs room.
pub(super) fn work(
    store: &Store,
    workers: &mut [Worker],
    reporter: &mut Reporter,
) -> Result<(), Halt> {
    let seat = |worker| Seat {
        worker: Mutex::new(worker),
        is_taken: AtomicBool::new(false),
        gift: Mutex::default(),
    };
    let crew = &Crew {
        store,
        seats: workers.iter_mut().map(seat).collect(),
        smallest_gifts: smallest_gifts(store),
        signals: Signals::default(),
        failure: Mutex::new(None),
    };
    rayon::in_place_scope(|scope| {
        for number in 1..crew.seats.len() {
            scope.spawn(move |_| crew.attend(number, None));
        }
        crew.attend(0, Some(reporter));
    });
    lock(&crew.failure).take().map_or(Ok(()), Err)
}

/// For each level from [`BLOCK_LEVEL`] up, the fewest squares that are worth the journey to another
/// core. The sizes of the tables tell how many squares beneath it a new square has led to so far.
fn smallest_gifts(store: &Store) -> Vec<usize> {
    /// In squares worked out: a few microseconds.
    const WORTHWHILE: u64 = if cfg!(test) { 1 } else { 16 };
    /// Stepping its cells makes a block as dear as this many squares more.
    const A_BLOCK: u64 = 2;

    let sizes =
        (store.levels.iter()).map(|level| (level.branches.len() + level.shorts.len()) as u64);
    let mut work = A_BLOCK * sizes.clone().next().unwrap_or(0);
    let smallest = |size: u64| {
        work += size;
        (WORTHWHILE * size).div_ceil(work) as usize
    };
    sizes.map(smallest).collect()
}

/// A panic ends the jump, so what it leaves behind a lock is never used.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[repr(align(128))]
struct Seat<'a, 'b> {
    worker: Mutex<&'a mut Worker<'b>>,
    /// Whether its own thread is there.
    is_taken: AtomicBool,
    /// Squares for it to work out.
    gift: Mutex<(Shelf, Vec<Id>)>,
}

/// What every thread reads at every step.
#[derive(Default)]
#[repr(align(128))]
struct Signals {
    /// For each seat. A giver makes it [`BUSY`] while it holds the seat's `gift`.
    appetites: [AtomicU8; MOST_THREADS],
    pause: AtomicBool,
    /// Squares that the others have finished, for the calling thread to count towards a report.
    finished: AtomicUsize,
}

impl Signals {
    /// Passes on what a worker has finished, in lumps.
    fn count(&self, worker: &mut Worker) {
        if worker.finished >= 1 << 8 {
            self.finished
                .fetch_add(core::mem::take(&mut worker.finished), Relaxed);
        }
    }
}

struct Crew<'a, 'b> {
    store: &'a Store,
    seats: Vec<Seat<'a, 'b>>,
    smallest_gifts: Vec<usize>,
    signals: Signals,
    failure: Mutex<Option<Halt>>,
}

/// A thread at its seat.
struct Hand<'a, 'b, 'c> {
    crew: &'c Crew<'a, 'b>,
    number: usize,
    worker: MutexGuard<'c, &'a mut Worker<'b>>,
    /// For how many turns it has shown an appetite.
    waited: u32,
    /// Whether it has waited so long that it goes back to the pool until after the next pause.
    has_given_up: bool,
}

/// When a thread leaves for any other reason, by a panic too, all do. No gift is left behind.
impl Drop for Hand<'_, '_, '_> {
    fn drop(&mut self) {
        self.stop_waiting();
        match self.has_given_up {
            true => self.crew.seats[self.number].is_taken.store(false, Relaxed),
            false => self.crew.signals.pause.store(true, Relaxed),
        }
    }
}

impl Crew<'_, '_> {
    /// Only the calling thread has the reporter.
    fn attend(&self, number: usize, reporter: Option<&mut Reporter>) {
        self.seats[number].is_taken.store(true, Relaxed);
        let mut hand = Hand {
            crew: self,
            number,
            worker: lock(&self.seats[number].worker),
            waited: 0,
            has_given_up: false,
        };
        if let Err(halt) = hand.run(reporter) {
            *lock(&self.failure) = Some(halt);
        }
    }

    /// Shares a new frame with the threads that can take it, as far as that is worth the journey.
    fn share(&self, frame: &mut Frame) {
        let (level, appetites) = (
            frame.shelf.level(),
            &self.signals.appetites[..self.seats.len()],
        );
        let fewest = self.smallest_gifts[usize::from(level - BLOCK_LEVEL)];
        let is_fit = |appetite: &AtomicU8| appetite.load(Relaxed) >= level;
        let takers = appetites.iter().filter(|appetite| is_fit(appetite)).count();
        if takers == 0 {
            return;
        }
        let mut shares = (takers + 1).min(frame.squares.len() / fewest);
        for (appetite, seat) in appetites.iter().zip(&self.seats) {
            let fill = |old| (old >= level).then_some(BUSY);
            if shares > 1
                && is_fit(appetite)
                && let Ok(mut gift) = seat.gift.try_lock()
                && appetite.fetch_update(Relaxed, Relaxed, fill).is_ok()
            {
                let mut share = frame.squares.len() / shares;
                if level == BLOCK_LEVEL && share > 4 {
                    // Blocks fill the lanes of a vector.
                    share -= share % 4;
                }
                let kept = frame.squares.len() - share;
                gift.0 = frame.shelf;
                gift.1.extend(frame.squares.drain(kept..));
                shares -= 1;
                #[cfg(test)]
                tests::GIFTS.set(tests::GIFTS.get().map(|gifts| gifts + 1));
            }
        }
    }

    /// A worker may have frames and no thread: that has given up, or the pool is too busy to send
    /// one. This takes a step for each such worker, and tells whether any got on.
    fn stand_in(&self) -> Result<bool, Full> {
        let mut has_worked = false;
        for seat in self
            .seats
            .iter()
            .filter(|seat| !seat.is_taken.load(Relaxed))
        {
            if let Ok(mut worker) = seat.worker.try_lock() {
                match worker.step(self.store)? {
                    Step::Paused => self.signals.pause.store(true, Relaxed),
                    step => has_worked |= !matches!(step, Step::Waiting(_)),
                }
                self.signals.count(&mut worker);
            }
        }
        Ok(has_worked)
    }
}

impl Hand<'_, '_, '_> {
    fn run(&mut self, mut reporter: Option<&mut Reporter>) -> Result<(), Halt> {
        let Crew { store, signals, .. } = self.crew;
        while !signals.pause.load(Relaxed) && !self.has_given_up {
            if self.waited > 0 {
                if signals.appetites[self.number].load(Relaxed) == BUSY
                    || self.worker.can_go_on(store)
                {
                    self.stop_waiting();
                } else {
                    self.rest()?;
                }
            } else {
                match self.worker.step(store)? {
                    Step::Worked => {}
                    Step::Claimed => self.crew.share(self.worker.top()),
                    Step::Waiting(level) => {
                        signals.appetites[self.number].store(level, Relaxed);
                        self.waited = 1;
                    }
                    Step::Paused => break,
                }
            }
            if let Some(reporter) = &mut reporter {
                if signals.finished.load(Relaxed) > 0 {
                    self.worker.finished += signals.finished.swap(0, Relaxed);
                }
                reporter.tell(&mut self.worker)?;
            } else {
                signals.count(&mut self.worker);
            }
        }
        Ok(())
    }

    /// Withdraws its appetite, or takes the gift that has met it.
    fn stop_waiting(&mut self) {
        let appetite = &self.crew.signals.appetites[self.number];
        if core::mem::take(&mut self.waited) > 0
            && (appetite.load(Relaxed) == BUSY || appetite.swap(BUSY, Relaxed) == BUSY)
        {
            let (shelf, squares) = &mut *lock(&self.crew.seats[self.number].gift);
            self.worker.open(*shelf).squares.append(squares);
        }
    }

    /// Spins at first, then lets other threads run, and after some milliseconds gives up.
    fn rest(&mut self) -> Result<(), Full> {
        const SPINS: u32 = if cfg!(test) { 4 } else { 1 << 10 };

        self.waited = self.waited.saturating_add(1);
        if self.waited < SPINS {
            core::hint::spin_loop();
        } else if self.number > 0 && self.waited > 16 * SPINS {
            self.has_given_up = true;
        } else if self.number > 0 || !self.crew.stand_in()? {
            std::thread::yield_now();
        }
        Ok(())
    }
}
