//! Finding tiles by their keys.

use alloc::vec::Vec;
use core::hash::BuildHasher;
use core::iter::Chain;
use core::ops::Range;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use super::lattice::Key;
use crate::kernel::tile::Slot;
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
    /// Where [`Index::find_nearby`] last ended. It may be out of range.
    recent: usize,
}

impl Index {
    pub(super) fn keys(&self) -> &[Key] {
        &self.keys
    }

    pub(super) fn capacity(&self) -> usize {
        self.keys.capacity()
    }

    /// The number of keys from the first that is out of order.
    pub(super) fn unsorted(&self) -> usize {
        self.keys.len() - self.sorted
    }

    /// Whether any tile [is on the rim](Key::is_on_rim).
    pub(super) fn has_rim(&self) -> bool {
        self.has_rim
    }

    pub(super) fn find(&self, key: Key) -> Option<Slot> {
        let is_it = |slot: &Slot| self.keys[slot.index()] == key;
        self.table.find(self.hasher.hash_one(key), is_it).copied()
    }

    /// A new key gets the next slot, for which there must be room.
    #[inline(always)]
    pub(super) fn find_or_insert(&mut self, key: Key) -> Slot {
        let (keys, hasher) = (&self.keys, &self.hasher);
        let is_it = |slot: &Slot| keys[slot.index()] == key;
        let rehash = |slot: &Slot| hasher.hash_one(keys[slot.index()]);
        match self.table.entry(hasher.hash_one(key), is_it, rehash) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                let slot = self.keys.len();
                entry.insert(Slot::at(slot));
                self.sorted += usize::from(self.sorted == slot && self.keys.last() < Some(&key));
                self.keys.push(key);
                self.has_rim |= key.is_on_rim();
                Slot::at(slot)
            }
        }
    }

    /// The same, and with no hashing if the tile is the last one asked for or was added just
    /// after it, as most are when cells come in reading order.
    #[inline]
    pub(super) fn find_nearby(&mut self, key: Key) -> Slot {
        let last = self.keys.get(self.recent);
        self.recent += usize::from(last.is_some_and(|last| last.column != key.column));
        if self.keys.get(self.recent) != Some(&key) {
            self.recent = self.find_or_insert(key).index();
        }
        Slot::at(self.recent)
    }

    pub(super) fn try_reserve(&mut self, more: usize) -> bool {
        let rehash = |slot: &Slot| self.hasher.hash_one(self.keys[slot.index()]);
        self.table.try_reserve(more + 1, rehash).is_ok()
            && self.keys.try_reserve_exact(more).is_ok()
    }

    /// Keeps only the keys of these slots, which ascend. The capacity falls to `capacity` if the
    /// system has memory for the move.
    pub(super) fn keep(&mut self, slots: &[Slot], capacity: usize) {
        keep(&mut self.keys, slots, |key| key);
        let mut smaller = HashTable::new();
        if shrink(&mut self.keys, capacity) && smaller.try_reserve(capacity + 1, |_| 0).is_ok() {
            self.table = smaller;
        }
        self.table.clear();
        let hash = |slot: &Slot| self.hasher.hash_one(self.keys[slot.index()]);
        for slot in (0..self.keys.len()).map(Slot::at) {
            self.table.insert_unique(hash(&slot), slot, hash);
        }
        self.sorted = (self.keys.chunk_by(Key::lt).next()).map_or(0, <[Key]>::len);
        self.has_rim = self.has_rim && self.keys.iter().any(|key| key.is_on_rim());
    }

    /// Sorts the keys and tells where each has gone, unless there is no memory for that.
    pub(super) fn sort(&mut self) -> Option<Vec<Slot>> {
        let (len, mut moved_to, mut late) = (self.keys.len(), Vec::new(), Vec::new());
        moved_to.try_reserve_exact(len).ok()?;
        late.try_reserve_exact(self.unsorted()).ok()?;
        moved_to.extend((0..len).map(Slot::at));
        late.extend((self.sorted..len).map(|slot| (self.keys[slot], slot)));
        late.sort_unstable_by_key(|(key, _)| *key);
        // Merging from the back needs no second array.
        let mut early = self.sorted;
        while let Some((key, slot)) = late.pop() {
            while early > 0 && self.keys[early - 1] > key {
                early -= 1;
                let to = early + late.len() + 1;
                (self.keys[to], moved_to[early]) = (self.keys[early], Slot::at(to));
            }
            let to = early + late.len();
            (self.keys[to], moved_to[slot]) = (key, Slot::at(to));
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
        /// Testing this many keys takes about as long as one look-up.
        const KEYS_A_LOOKUP: u64 = 4;
        /// Bisecting takes about as long as this many look-ups.
        const FEW: u64 = 8;

        let mut search = Search {
            first,
            last,
            next: first,
            slots: (0..0).chain(0..0),
        };
        let places = first.tiles_to(last);
        if places > FEW.into() {
            let sorted = &self.keys[..self.sorted];
            let between = sorted.partition_point(|key| *key < first)
                ..sorted.partition_point(|key| *key <= last);
            if places > ((between.len() + self.unsorted()) as u64 / KEYS_A_LOOKUP).into() {
                search.next.row = last.row + 1;
                search.slots = between.chain(self.sorted..self.keys.len());
            }
        }
        search
    }
}

/// Tiles still to be found, by looking up keys or by testing slots, whichever are fewer. It borrows
/// nothing, so the tiles can be edited as they come.
pub(super) struct Search {
    first: Key,
    last: Key,
    next: Key,
    slots: Chain<Range<usize>, Range<usize>>,
}

impl Search {
    #[inline]
    pub(super) fn next(&mut self, index: &Index) -> Option<Slot> {
        let (first, last) = (self.first, self.last);
        while self.next.row <= last.row {
            let key = self.next;
            self.next.column += 1;
            if key.column == last.column {
                (self.next.row, self.next.column) = (key.row + 1, first.column);
            }
            if let Some(slot) = index.find(key) {
                return Some(slot);
            }
        }
        let is_inside = |slot: &usize| {
            let key = index.keys[*slot];
            (first.row..=last.row).contains(&key.row)
                && (first.column..=last.column).contains(&key.column)
        };
        self.slots.find(is_inside).map(Slot::at)
    }
}

/// Keeps only the items in these slots, which ascend, and changes each.
#[inline]
pub(super) fn keep<T: Copy>(items: &mut Vec<T>, slots: &[Slot], change: impl Fn(T) -> T) {
    let all = items.as_mut_slice();
    for (to, from) in slots.iter().enumerate() {
        all[to] = change(all[from.index()]);
    }
    items.truncate(slots.len());
}
