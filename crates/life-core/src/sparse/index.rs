//! Finding tiles by their keys.
//!
//! One key is found by hashing. The tiles of a large area are found by bisecting, as far as the
//! keys are in order: tiles get their slots as they are added, which is often in reading order.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::hash::BuildHasher;
use core::iter::Chain;
use core::ops::Range;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use super::lattice::Key;
use super::slot::Slot;
use crate::memory::shrink;

/// The key of every slot, and the slot of every key.
#[derive(Clone, Default)]
pub(super) struct Index {
    keys: Vec<Key>,
    /// It has room for one key more than `keys` has, because seeking an entry needs that.
    table: HashTable<Slot>,
    hasher: DefaultHashBuilder,
    /// The first this many keys ascend.
    sorted: usize,
    has_rim: bool,
    /// The index at which [`Index::find_or_insert_nearby`] last ended. It may be out of range.
    recent: usize,
}

/// Hashes a slot by its key, for a table that grows.
fn slot_hasher<'a>(keys: &'a [Key], hasher: &'a DefaultHashBuilder) -> impl Fn(&Slot) -> u64 + 'a {
    move |slot| hasher.hash_one(keys[slot.index()])
}

impl Index {
    pub(super) fn keys(&self) -> &[Key] {
        &self.keys
    }

    pub(super) fn capacity(&self) -> usize {
        self.keys.capacity()
    }

    /// The number of keys from the first that is out of order to the end.
    pub(super) fn unsorted(&self) -> usize {
        self.keys.len() - self.sorted
    }

    /// Whether any tile [is on the rim](Key::is_on_rim).
    pub(super) fn has_rim(&self) -> bool {
        self.has_rim
    }

    #[inline(never)]
    pub(super) fn find(&self, key: Key) -> Option<Slot> {
        let has_key = |slot: &Slot| self.keys[slot.index()] == key;
        self.table.find(self.hasher.hash_one(key), has_key).copied()
    }

    /// A new key gets the next slot, for which there must be room.
    #[inline(always)]
    pub(super) fn find_or_insert(&mut self, key: Key) -> Slot {
        let has_key = |slot: &Slot| self.keys[slot.index()] == key;
        let rehash = slot_hasher(&self.keys, &self.hasher);
        match self.table.entry(self.hasher.hash_one(key), has_key, rehash) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                let index = self.keys.len();
                entry.insert(Slot::at(index));
                let stays_sorted = self.sorted == index && self.keys.last() < Some(&key);
                self.sorted += usize::from(stays_sorted);
                self.keys.push(key);
                self.has_rim |= key.is_on_rim();
                Slot::at(index)
            }
        }
    }

    /// The same, and with no hashing if the tile is the last one asked for or was added just
    /// after it, as most are when cells come in reading order.
    #[inline]
    pub(super) fn find_or_insert_nearby(&mut self, key: Key) -> Slot {
        let last = self.keys.get(self.recent);
        self.recent += usize::from(last.is_some_and(|last| last.column != key.column));
        if self.keys.get(self.recent) != Some(&key) {
            self.move_to(key);
        }
        Slot::at(self.recent)
    }

    /// It is out of line so that each kind of edit need not have its own copy of the search.
    #[inline(never)]
    fn move_to(&mut self, key: Key) {
        self.recent = self.find_or_insert(key).index();
    }

    pub(super) fn try_reserve(&mut self, more: usize) -> bool {
        let rehash = slot_hasher(&self.keys, &self.hasher);
        self.table.try_reserve(more + 1, rehash).is_ok()
            && self.keys.try_reserve_exact(more).is_ok()
    }

    /// Keeps only the keys of these slots, which ascend. The capacity falls to `capacity` if the
    /// system has memory for the move.
    pub(super) fn retain(&mut self, slots: &[Slot], capacity: usize) {
        retain_slots(&mut self.keys, slots, |key| key);
        let has_shrunk = shrink(&mut self.keys, capacity);
        let hasher = || slot_hasher(&self.keys, &self.hasher);
        let mut smaller = HashTable::new();
        if has_shrunk && smaller.try_reserve(capacity + 1, hasher()).is_ok() {
            self.table = smaller;
        }
        self.table.clear();
        for slot in (0..self.keys.len()).map(Slot::at) {
            self.table.insert_unique(hasher()(&slot), slot, hasher());
        }
        let ascending = self.keys.chunk_by(Key::lt).next();
        self.sorted = ascending.map_or(0, <[Key]>::len);
        self.has_rim = self.has_rim && self.keys.iter().any(|key| key.is_on_rim());
    }

    /// Sorts the keys and gives the new slot of each, unless there is no memory for that.
    pub(super) fn sort(&mut self) -> Option<Vec<Slot>> {
        let len = self.keys.len();
        let mut moved_to = Vec::new();
        moved_to.try_reserve_exact(len).ok()?;
        moved_to.extend((0..len).map(Slot::at));
        let mut unsorted = BinaryHeap::new();
        unsorted.try_reserve_exact(self.unsorted()).ok()?;
        for index in self.sorted..len {
            unsorted.push((self.keys[index], index));
        }
        // The two are merged from the greatest key down, which needs no second array.
        let mut sorted = self.sorted;
        let mut to = len;
        while let Some((key, index)) = unsorted.pop() {
            while sorted > 0 && self.keys[sorted - 1] > key {
                sorted -= 1;
                to -= 1;
                self.keys[to] = self.keys[sorted];
                moved_to[sorted] = Slot::at(to);
            }
            to -= 1;
            self.keys[to] = key;
            moved_to[index] = Slot::at(to);
        }
        for slot in &mut self.table {
            *slot = moved_to[slot.index()];
        }
        self.sorted = len;
        Some(moved_to)
    }

    /// The tiles in the rectangle that has these two as its corners.
    #[inline]
    pub(super) fn search(&self, first: Key, last: Key) -> Search {
        /// Testing this many keys takes about as long as one lookup.
        const KEYS_A_LOOKUP: u64 = 4;
        /// Bisecting takes about as long as this many lookups.
        const LOOKUPS_A_BISECTION: u64 = 8;

        let mut search = Search {
            first,
            last,
            next_to_look_up: first,
            to_test: (0..0).chain(0..0),
        };
        let lookups = first.tiles_to(last);
        if lookups > LOOKUPS_A_BISECTION.into() {
            let sorted = &self.keys[..self.sorted];
            let start = sorted.partition_point(|key| *key < first);
            let end = sorted.partition_point(|key| *key <= last);
            let tests = (end - start + self.unsorted()) as u64;
            if lookups > (tests / KEYS_A_LOOKUP).into() {
                search.next_to_look_up.row = last.row + 1;
                search.to_test = (start..end).chain(self.sorted..self.keys.len());
            }
        }
        search
    }
}

/// The tiles of a rectangle that are still to be found: either by looking up each key that it could
/// hold, or by testing the keys that exist, whichever is quicker. It borrows nothing, so the tiles
/// can be edited as they come.
pub(super) struct Search {
    first: Key,
    last: Key,
    /// Its row is past that of `last` when there are no more.
    next_to_look_up: Key,
    /// Indices of keys.
    to_test: Chain<Range<usize>, Range<usize>>,
}

impl Search {
    #[inline]
    pub(super) fn next(&mut self, index: &Index) -> Option<Slot> {
        let (first, last) = (self.first, self.last);
        while self.next_to_look_up.row <= last.row {
            let key = self.next_to_look_up;
            self.next_to_look_up.column += 1;
            if key.column == last.column {
                self.next_to_look_up.row += 1;
                self.next_to_look_up.column = first.column;
            }
            if let Some(slot) = index.find(key) {
                return Some(slot);
            }
        }
        let is_inside = |at: &usize| {
            let key = index.keys[*at];
            (first.row..=last.row).contains(&key.row)
                && (first.column..=last.column).contains(&key.column)
        };
        self.to_test.find(is_inside).map(Slot::at)
    }
}

/// Keeps only the items in these slots, which ascend, and passes each through `change`.
#[inline]
pub(super) fn retain_slots<T: Copy>(items: &mut Vec<T>, slots: &[Slot], change: impl Fn(T) -> T) {
    let all = items.as_mut_slice();
    for (to, from) in slots.iter().enumerate() {
        all[to] = change(all[from.index()]);
    }
    items.truncate(slots.len());
}
