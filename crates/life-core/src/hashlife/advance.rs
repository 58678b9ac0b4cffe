//! Cuts a run into jumps that keep to the plane and report their progress.

use core::ops::ControlFlow;

use super::HashLife;
use super::jump::jump;
use super::memory::Halt;
use super::store::Tree;
use super::table::EMPTY;
use crate::geometry::PLANE;
use crate::stepper::generation_after;
use crate::{Error, Progress};

/// Who is told how a run is going, and may stop it.
pub(super) type Watcher<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

impl HashLife {
    /// Returns the generations done.
    pub(super) fn run(&mut self, total: u64, watcher: Option<Watcher>) -> Result<u64, Error> {
        let start = self.generation;
        generation_after(start, total)?;
        let outcome = self.run_jumps(total, watcher);
        self.store.saved = Tree::EMPTY;
        self.store.keep_to_limit();
        outcome.map(|()| self.generation - start)
    }

    fn run_jumps(&mut self, total: u64, mut watcher: Option<Watcher>) -> Result<(), Error> {
        let is_watched = watcher.is_some();
        let mut reported = 0;
        let mut report = |done: u64| {
            reported = done.max(reported);
            watcher.as_mut().map_or(ControlFlow::Continue(()), |watch| {
                watch(Progress::new(reported, total))
            })
        };
        let (mut done, mut jumps, mut saved_at) = (0, 0_u64, 0);
        while done < total {
            let mut length = total - done;
            if self.store.root.id != EMPTY {
                // A jump that is stopped is lost, so a watched one at most doubles what is done.
                if is_watched {
                    length = length.min(done.max(1));
                }
                length = self.safe_length(length);
                let mut report_part =
                    |part: f64| report(done + ((part * length as f64) as u64).min(length - 1));
                match jump(&mut self.store, &self.engine, length, &mut report_part) {
                    Ok(tree) if length == 1 && !self.store.is_on_plane(tree) => {
                        let generation = self.generation;
                        return Err(Error::LeftPlane { generation });
                    }
                    Ok(tree) => self.store.root = tree,
                    Err(Halt::Full(full)) => return Err(self.store.error(full)),
                    Err(Halt::Stopped) => return Ok(()),
                }
                // Jumps are short beside an edge, so skip whole periods (Brent's method).
                let now = done + length;
                jumps += 1;
                if jumps > 1 && self.store.root == self.store.saved {
                    length += (total - now) - (total - now) % (now - saved_at);
                } else if jumps.is_power_of_two() {
                    (self.store.saved, saved_at) = (self.store.root, now);
                }
            }
            done += length;
            self.generation += length;
            if report(done).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The longest jump, up to `wanted`, in which no cell can leave the plane; or else 1.
    fn safe_length(&self, wanted: u64) -> u64 {
        const FAR: u64 = PLANE as u64 / 2;
        if wanted <= FAR && 1_u128 << self.store.root.level <= FAR.into() {
            return wanted;
        }
        let margin = self
            .store
            .extent(self.store.root)
            .map_or(0, |extent| extent.margin().clamp(0, PLANE.into()) as u64);
        if wanted <= margin {
            wanted
        } else {
            1 << margin.max(1).ilog2()
        }
    }
}
