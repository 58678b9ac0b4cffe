//! Cuts a run into jumps that keep to the plane and report their progress.

use core::ops::ControlFlow;

use super::HashLife;
use super::jump::jump;
use super::memory::Halt;
use super::store::Square;
use super::table::EMPTY;
use crate::geometry::PLANE;
use crate::stepper::generation_after;
use crate::{Error, Progress};

/// Is told how a run is going, and may stop it.
pub(super) type Callback<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// Passes a run's progress to the callback, if there is one.
struct Reporter<'a> {
    callback: Option<Callback<'a>>,
    total: u64,
    /// The most that has been reported. A guess may fall, but a report must not.
    reported: u64,
}

impl Reporter<'_> {
    fn report(&mut self, done: u64) -> ControlFlow<()> {
        self.reported = self.reported.max(done);
        match &mut self.callback {
            Some(callback) => callback(Progress::new(self.reported, self.total)),
            None => ControlFlow::Continue(()),
        }
    }
}

impl HashLife {
    /// Runs `total` generations unless the callback stops it, and returns the number done.
    pub(super) fn run(&mut self, total: u64, callback: Option<Callback>) -> Result<u64, Error> {
        let start = self.generation;
        generation_after(start, total)?;
        let outcome = self.run_jumps(Reporter {
            callback,
            total,
            reported: 0,
        });
        self.store.saved_root = Square::EMPTY_ROOT;
        self.store.keep_to_limit();
        outcome.map(|()| self.generation - start)
    }

    fn run_jumps(&mut self, mut reporter: Reporter) -> Result<(), Error> {
        let total = reporter.total;
        let mut done = 0;
        let mut jumps = 0_u64;
        // What `done` was when the root was last saved.
        let mut saved_at = 0;
        while done < total {
            let mut length = total - done;
            if self.store.root.id != EMPTY {
                // A jump that is stopped is lost. So if the caller can stop it, it runs no more
                // generations than are done already.
                if reporter.callback.is_some() {
                    length = length.min(done.max(1));
                }
                length = self.length_within_plane(length);
                let mut report = |fraction: f64| {
                    let guess = (fraction * length as f64) as u64;
                    reporter.report(done + guess.min(length - 1))
                };
                match jump(&mut self.store, &self.engine, length, &mut report) {
                    Ok(root) if length == 1 && !self.store.is_on_plane(root) => {
                        let generation = self.generation;
                        return Err(Error::LeftPlane { generation });
                    }
                    Ok(root) => self.store.root = root,
                    Err(Halt::NoRoom(no_room)) => return Err(self.store.error(no_room)),
                    Err(Halt::Stopped) => return Ok(()),
                }

                // Beside an edge the jumps are short, so look for a repeat by Brent's method: save
                // the root after 1, 2, 4, ... jumps, and if it comes back, skip whole periods.
                let now = done + length;
                jumps += 1;
                if jumps > 1 && self.store.root == self.store.saved_root {
                    let period = now - saved_at;
                    length += (total - now) / period * period;
                } else if jumps.is_power_of_two() {
                    self.store.saved_root = self.store.root;
                    saved_at = now;
                }
            }
            done += length;
            self.generation += length;
            if reporter.report(done).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// A length of jump, up to `wanted`, in which no cell can leave the plane; or else 1.
    fn length_within_plane(&self, wanted: u64) -> u64 {
        const HALFWAY_TO_EDGE: u64 = PLANE as u64 / 2;

        let root = self.store.root;
        if wanted <= HALFWAY_TO_EDGE && 1_u128 << root.level <= HALFWAY_TO_EDGE.into() {
            return wanted;
        }
        let margin = match self.store.bounds_of(root) {
            Some(bounds) => bounds.margin().clamp(0, PLANE.into()) as u64,
            None => 0,
        };
        if wanted <= margin {
            wanted
        } else {
            // A power of two is made of full steps, which later jumps can reuse.
            1 << margin.max(1).ilog2()
        }
    }
}
