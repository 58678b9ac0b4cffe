//! Sharing a step with the idle threads of rayon's pool.
//!
//! The caller cuts the rows into strips, asks the pool for helpers, and starts on the strips itself.
//! A helper that starts in time takes strips too, and one that starts late finds none and ends. The
//! caller waits only for strips that a running helper has taken, and it waits on a lock of its own,
//! so it never runs the pool's other jobs.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, LazyLock, Mutex, MutexGuard, PoisonError};

use super::source::{Row, Source};
use crate::memory::Full;

/// A smaller board is stepped before a helper could wake.
const FEWEST_CELLS: usize = 1 << 21;
/// Several strips for each thread even out their shares.
const STRIPS_A_THREAD: usize = 4;

/// The threads of the whole program that are stepping a large board, as callers or as helpers.
static BUSY: AtomicUsize = AtomicUsize::new(0);
static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

/// Writes the next generation of some rows, given the number of the first.
type StepStrip = fn(&Source, usize, &mut [Row]) -> Result<(), Full>;

/// One board's meeting place with its helpers. Every other owner of it is a helper that has not
/// ended, so a busy pool is never asked for more and more.
#[derive(Default)]
pub(super) struct Helpers(Arc<Shared>);

impl Clone for Helpers {
    fn clone(&self) -> Helpers {
        Helpers::default()
    }
}

#[derive(Default)]
struct Shared {
    step: Mutex<Step>,
    strip_is_done: Condvar,
}

#[derive(Default)]
struct Step {
    source: Option<Arc<Source>>,
    /// Each strip is the number of its first row, and its rows.
    waiting: Vec<(usize, Vec<Row>)>,
    done: Vec<(usize, Vec<Row>)>,
    failure: Option<Full>,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Step> {
        self.step.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Steps strips until none is waiting.
    fn work(&self, step_strip: StepStrip) {
        let mut step = self.lock();
        while let Some(source) = step.source.clone()
            && let Some((top, mut rows)) = step.waiting.pop()
        {
            drop(step);
            let outcome = step_strip(&source, top, &mut rows);
            drop(source);
            step = self.lock();
            step.done.push((top, rows));
            step.failure = step.failure.or(outcome.err());
            self.strip_is_done.notify_one();
        }
    }
}

impl Helpers {
    /// Writes the next generation of `source` to `new`, and gives `source` back.
    pub(super) fn step(
        &self,
        source: Source,
        new: &mut [Row],
        step_strip: StepStrip,
    ) -> (Result<(), Full>, Source) {
        let threads = match source.frame.width * source.frame.height {
            FEWEST_CELLS.. => life_core::thread_count().min(*CORES),
            _ => 1,
        };
        if threads == 1 {
            return (step_strip(&source, 0, new), source);
        }

        // A strip must read its range's rows above and below, so it should not be thinner than that.
        let height =
            (new.len().div_ceil(STRIPS_A_THREAD * threads)).max(2 * source.automaton.range());
        let strips = new
            .chunks_mut(height)
            .map(|rows| rows.iter_mut().map(std::mem::take).collect());
        let waiting: Vec<_> = (0..).step_by(height).zip(strips).collect();
        let strip_count = waiting.len();
        let source = Arc::new(source);
        *self.0.lock() = Step {
            source: Some(Arc::clone(&source)),
            waiting,
            ..Step::default()
        };

        BUSY.fetch_add(1, Relaxed);
        for _ in Arc::strong_count(&self.0)..threads {
            let shared = Arc::clone(&self.0);
            rayon::spawn(move || {
                if BUSY.fetch_add(1, Relaxed) < threads {
                    shared.work(step_strip);
                }
                BUSY.fetch_sub(1, Relaxed);
            });
        }
        self.0.work(step_strip);
        let is_running = |step: &mut Step| step.done.len() < strip_count;
        let step = self.0.strip_is_done.wait_while(self.0.lock(), is_running);
        let step = std::mem::take(&mut *step.unwrap_or_else(PoisonError::into_inner));
        BUSY.fetch_sub(1, Relaxed);

        for (top, mut rows) in step.done {
            new[top..][..rows.len()].swap_with_slice(&mut rows);
        }
        drop(step.source);
        (
            step.failure.map_or(Ok(()), Err),
            Arc::unwrap_or_clone(source),
        )
    }
}
