//! How often each position has occurred.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use crate::board::Key;

/// How many times each position has been left by an ejecting move.
///
/// Any other move adds a disc, and the number of discs never falls, so the position that it leaves
/// cannot come back. For a position that can still be reached, this is therefore the number of its
/// earlier occurrences, and most moves never touch the table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Repeats {
    counts: HashMap<Key, u32>,
}

impl Repeats {
    pub(crate) fn count(&self, position: Key) -> u32 {
        self.counts.get(&position).copied().unwrap_or(0)
    }

    /// No count overflows: the game ends when one would reach the repetition limit.
    pub(crate) fn add(&mut self, position: Key) {
        *self.counts.entry(position).or_insert(0) += 1;
    }

    pub(crate) fn remove(&mut self, position: Key) {
        if let Entry::Occupied(mut entry) = self.counts.entry(position) {
            *entry.get_mut() -= 1;
            if *entry.get() == 0 {
                entry.remove();
            }
        }
    }
}
