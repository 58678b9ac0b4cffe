//! Cutting a run into passes, and running their jobs on this process's threads.

use core::mem;
use core::ops::ControlFlow;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread::{self, ScopedJoinHandle};

use super::job::{Order, most_generations};
use super::shard::ShardWriter;
use super::{Pass, StreamGrid};
use crate::stepper::generation_after;
use crate::stream::pipeline;
use crate::{Error, Progress, Stepper};

impl StreamGrid {
    /// The most generations in a pass, when this many jobs share the memory.
    pub(super) fn depth(&self, workers: usize) -> Result<u64, Error> {
        let (width, limit) = (self.manifest.width as u64, self.memory_limit as u64);
        match pipeline::depth_within(width, limit / workers as u64) {
            None | Some(0) => Err(pipeline::too_deep(width, 1, limit)),
            Some(depth) => Ok(depth.min(most_generations(&self.manifest))),
        }
    }

    /// How many threads should share the memory. With more threads each has less, so a pass runs
    /// fewer generations. If it runs too few, the threads only wait for the disk.
    fn workers(&self, generations: u64) -> Result<usize, Error> {
        const DEPTH_A_THREAD: u64 = 4;
        let deepest = self.depth(1)?.min(generations);
        let pays = |workers: &usize| {
            let wanted = deepest.min(DEPTH_A_THREAD * *workers as u64);
            self.depth(*workers).is_ok_and(|depth| depth >= wanted)
        };
        let most = match self.manifest.shards.len() {
            #[cfg(feature = "parallel")]
            shards @ 2.. => shards.min(crate::threads::count()),
            _ => 1,
        };
        Ok((2..=most).rfind(pays).unwrap_or(1))
    }

    /// [`Stepper::advance_with`]. A unit of work is one row of one pass.
    pub(super) fn run(
        &mut self,
        generations: u64,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        let end = generation_after(self.manifest.generation, generations)?;
        if generations == 0 || self.topology().area().is_empty() {
            return self.set_generation(end).map(|()| generations);
        }
        let workers = self.workers(generations)?;
        let (passes, height) = (
            generations.div_ceil(self.depth(workers)?),
            self.manifest.height,
        );

        let mut done = 0;
        for passed in 0..passes {
            let mut report = |rows: u64| {
                let done = passed.saturating_mul(height).saturating_add(rows);
                progress(Progress::new(done, passes.saturating_mul(height)))
            };
            let depth = (generations - done).div_ceil(passes - passed);
            let pass = Pass::new(self, depth)?;
            if Crew::new(&pass).run(workers, &mut report)?.is_break() {
                break;
            }
            pass.commit()?;
            done += depth;
            if report(height).is_break() {
                break;
            }
        }
        Ok(done)
    }
}

/// What the threads of one pass share.
struct Crew<'a> {
    grid: &'a StreamGrid,
    order: Order,
    next_job: AtomicUsize,
    rows_done: Mutex<u64>,
    stopped: AtomicBool,
    error: OnceLock<Error>,
}

impl<'a> Crew<'a> {
    fn new(pass: &'a Pass<'_>) -> Self {
        let (grid, order) = pass.parts();
        Crew {
            grid,
            order,
            next_job: AtomicUsize::new(0),
            rows_done: Mutex::new(0),
            stopped: AtomicBool::new(false),
            error: OnceLock::new(),
        }
    }

    /// Runs every job, unless one fails or `report` breaks. This thread is one of the
    /// workers, because no other may call `report`.
    fn run(
        self,
        workers: usize,
        report: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Error> {
        if workers == 1 {
            self.work(report);
        } else {
            #[cfg(feature = "parallel")]
            rayon::in_place_scope(|scope| {
                for _ in 1..workers {
                    scope.spawn(|_| self.work(&mut |_| ControlFlow::Continue(())));
                }
                self.work(report);
            });
        }
        match self.error.into_inner() {
            Some(error) => Err(error),
            None if self.stopped.into_inner() => Ok(ControlFlow::Break(())),
            None => Ok(ControlFlow::Continue(())),
        }
    }

    /// Takes one job after another. While each is stepped, a second thread, which only waits for
    /// the disk, syncs the shard before.
    fn work(&self, report: &mut dyn FnMut(u64) -> ControlFlow<()>) {
        let has_threads = cfg!(feature = "parallel") && self.grid.manifest.shards.len() > 1;
        // A shard waits here, so that it is not lost with a thread that cannot be started.
        let stepped = Mutex::new(None::<ShardWriter<'_>>);
        let waiting = || stepped.lock().unwrap_or_else(PoisonError::into_inner);
        let sync = || {
            if let Some(Err(error)) = waiting().take().map(ShardWriter::finish) {
                self.fail(error);
            }
        };
        thread::scope(|scope| {
            let mut syncing: Option<ScopedJoinHandle<'_, ()>> = None;
            while let Some(shard) = self.step_next(report) {
                if let Some(Err(panic)) = syncing.take().map(ScopedJoinHandle::join) {
                    std::panic::resume_unwind(panic);
                }
                *waiting() = Some(shard);
                if has_threads {
                    syncing = thread::Builder::new().spawn_scoped(scope, sync).ok();
                }
                if syncing.is_none() {
                    sync();
                }
            }
        });
    }

    /// `None` if no job is left, or the pass has stopped.
    fn step_next(&self, report: &mut dyn FnMut(u64) -> ControlFlow<()>) -> Option<ShardWriter<'a>> {
        /// A few milliseconds of stepping.
        const WORDS_A_REPORT: u64 = 1 << 22;
        let (folder, manifest) = (&self.grid.folder, &self.grid.manifest);
        let job = self.next_job.fetch_add(1, Relaxed);
        if job >= manifest.shards.len() || self.stopped.load(Relaxed) {
            return None;
        }
        let words_a_row = (manifest.width as u64 / 64 + 8) * (self.order.generations + 8);
        let rows_a_report = WORDS_A_REPORT.div_ceil(words_a_row);
        let (mut rows, mut unreported) = (manifest.rows_of(job), 0);
        let mut after_rows = |count| {
            rows.start += count;
            unreported += count;
            if unreported >= rows_a_report || rows.is_empty() {
                let done = self.add_rows(mem::take(&mut unreported));
                // The last report of a pass comes after its commit.
                if done < manifest.height && report(done).is_break() {
                    self.stopped.store(true, Relaxed);
                }
            }
            if self.stopped.load(Relaxed) {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        self.order
            .step_shard(folder, manifest, job, &mut after_rows)
            .map_err(|error| self.fail(error))
            .ok()?
    }

    /// Stops the pass. The first error is kept.
    fn fail(&self, error: Error) {
        let _ = self.error.set(error);
        self.stopped.store(true, Relaxed);
    }

    /// Returns the rows that all threads have done.
    fn add_rows(&self, rows: u64) -> u64 {
        let mut done = self
            .rows_done
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        *done += rows;
        *done
    }
}
