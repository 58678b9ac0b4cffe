//! One table's part in a garbage collection.
//!
//! A collection runs when memory is short, so it must need none. It borrows the index, which has to
//! be rebuilt anyway: slot `i` says first whether entry `i` is kept, and then what its new id is.
//! Nothing can be interned between [`Table::start_marking`] and [`Table::finish_collection`].

use super::{ENTRIES_A_BUCKET, Entry, Id, Table, UNKNOWN};
use crate::memory::shrink;

/// Set in the slot of an entry that is kept. That of any other is 0.
const KEPT: u32 = 1 << 31;

/// Which entries of a table are to be kept.
pub(in crate::hashlife) struct Marks<'a>(&'a mut [u32]);

impl Marks<'_> {
    /// Does nothing for [`UNKNOWN`].
    #[inline]
    pub(in crate::hashlife) fn mark(&mut self, id: Id) {
        if let Some(slot) = self.0.get_mut(id as usize) {
            *slot = KEPT;
        }
    }
}

/// Where [`Table::compact`] has moved the entries.
#[derive(Clone, Copy)]
pub(in crate::hashlife) struct NewIds<'a>(&'a [u32]);

impl NewIds<'_> {
    /// Gives [`UNKNOWN`] for an entry that was dropped, and for `UNKNOWN` itself.
    #[inline]
    pub(in crate::hashlife) fn of(self, old: Id) -> Id {
        match self.0.get(old as usize) {
            None | Some(0) => UNKNOWN,
            Some(slot) => slot & !KEPT,
        }
    }
}

impl<const KEY: usize, const RESULTS: usize> Table<KEY, RESULTS> {
    /// Marks the empty square, and `bytes` of other entries: half the oldest and half the youngest.
    #[inline(never)]
    pub(in crate::hashlife) fn start_marking(&mut self, bytes: usize) {
        let len = self.len();
        let kept = len.min(bytes / Self::BYTES_AN_ENTRY);
        let slots = &mut self.buckets.as_flattened_mut()[..len];
        slots.fill(KEPT);
        slots[kept / 2..][..len - kept].fill(0);
        slots[0] = KEPT;
    }

    pub(in crate::hashlife) fn marks(&mut self) -> Marks<'_> {
        Marks(self.buckets.as_flattened_mut())
    }

    pub(in crate::hashlife) fn marked_entries(&self) -> impl Iterator<Item = &Entry<KEY, RESULTS>> {
        let with_slots = self.entries.iter().zip(self.buckets.as_flattened());
        with_slots.filter_map(|(entry, slot)| (*slot != 0).then_some(entry))
    }

    /// Drops the unmarked entries and closes the gaps. `update` mends the ids in each that stays.
    pub(in crate::hashlife) fn compact(&mut self, update: impl Fn(&mut Entry<KEY, RESULTS>)) {
        let len = self.len();
        let mut kept = 0;
        for (old, slot) in self.buckets.as_flattened_mut()[..len]
            .iter_mut()
            .enumerate()
        {
            if *slot != 0 {
                let mut entry = self.entries[old];
                update(&mut entry);
                self.entries[kept] = entry;
                *slot = KEPT | kept as Id;
                kept += 1;
            }
        }
        self.entries.truncate(kept);
    }

    pub(in crate::hashlife) fn new_ids(&self) -> NewIds<'_> {
        NewIds(self.buckets.as_flattened())
    }

    /// Rebuilds the index, and gives back the memory that is no longer needed. If the system has
    /// none for the move, the table keeps its old allocations, and later grows into them.
    #[inline(never)]
    pub(in crate::hashlife) fn finish_collection(&mut self) {
        let capacity = self.len().next_multiple_of(ENTRIES_A_BUCKET);
        self.buckets.clear();
        shrink(&mut self.buckets, capacity / ENTRIES_A_BUCKET);
        shrink(&mut self.entries, capacity);
        self.rebuild_index(capacity);
    }
}
