//! Cells that are held alive or dead.

use std::collections::BTreeMap;

/// The state of each pinned `(y, x)`, so that a row finds its own quickly.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Pins(BTreeMap<(u64, u64), bool>);

impl Pins {
    pub(super) fn insert(&mut self, x: u64, y: u64, alive: bool) {
        self.0.insert((y, x), alive);
    }

    pub(super) fn remove(&mut self, x: u64, y: u64) {
        self.0.remove(&(y, x));
    }

    /// `(x, y, alive)`, in reading order.
    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = (u64, u64, bool)> + '_ {
        self.0.iter().map(|(&(y, x), &alive)| (x, y, alive))
    }

    /// `(x, alive)` for each pin of row `y`.
    pub(super) fn of_row(&self, y: u64) -> impl Iterator<Item = (usize, bool)> + '_ {
        let pins = self.0.range((y, 0)..(y + 1, 0));
        pins.map(|(&(_, x), &alive)| (x as usize, alive))
    }

    /// Puts the pinned cells of row `y` back as pinned.
    pub(super) fn apply(&self, y: u64, row: &mut [u64]) {
        for (x, alive) in self.of_row(y) {
            row[x / 64] = (row[x / 64] & !(1 << (x % 64))) | u64::from(alive) << (x % 64);
        }
    }
}
