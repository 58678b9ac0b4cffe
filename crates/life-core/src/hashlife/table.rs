//! A set that numbers its entries, so that equal squares are stored once.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use hashbrown::DefaultHashBuilder;

use crate::kernel::prefetch;

/// An entry's place in its table. Older entries have lower ids.
pub(super) type Id = u32;

/// There is no memory for more entries.
#[derive(Clone, Copy, Debug)]
pub(super) struct Full;

/// What a table holds: a key, and perhaps something that is known about it.
pub(super) trait Entry: Copy {
    type Key: Copy + Eq;

    fn new(key: Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
    /// The key in the form that hashes fastest.
    fn digest(key: &Self::Key) -> impl Hash;
}

const SLOTS_AN_ENTRY: usize = 2;
/// Set in every slot that is in use.
const TAKEN: u32 = 1 << 31;

/// Entries in order of age, and an open-addressed index to them.
///
/// A slot is an id in its low bits and part of the hash in the rest, so a search reads
/// hardly any entry but the one that it wants. The table grows only when told to.
pub(super) struct Table<E> {
    pub(super) entries: Vec<E>,
    slots: Vec<u32>,
    /// The bits of a slot that hold the id.
    id_mask: u32,
    hasher: DefaultHashBuilder,
}

impl<E: Entry> Table<E> {
    const BYTES_AN_ENTRY: usize = size_of::<E>() + SLOTS_AN_ENTRY * size_of::<u32>();
    const MOST_ENTRIES: usize = 1 << 30;

    pub(super) fn new() -> Self {
        Table {
            entries: Vec::new(),
            slots: Vec::new(),
            id_mask: 0,
            hasher: DefaultHashBuilder::default(),
        }
    }

    /// A table whose entry 0 is `first`.
    pub(super) fn starting_with(first: E) -> Self {
        let mut table = Table::new();
        table.entries = alloc::vec![first];
        table.reindex(1);
        table
    }

    fn capacity(&self) -> usize {
        self.slots.len() / SLOTS_AN_ENTRY
    }

    pub(super) fn bytes(&self) -> usize {
        self.capacity() * Self::BYTES_AN_ENTRY
    }

    pub(super) fn has_room(&self, extra: usize) -> bool {
        self.entries.len() + extra <= self.capacity()
    }

    /// Makes room for `extra` more entries with at most `spare` more bytes.
    ///
    /// It doubles if that leaves as much again for the other tables. Growing by less than
    /// an eighth would not pay for the new index.
    pub(super) fn grow(&mut self, extra: usize, spare: usize) -> Result<(), Full> {
        let (old, affordable) = (self.capacity(), spare / Self::BYTES_AN_ENTRY);
        let least = (self.entries.len() + extra).max(old + old / 8);
        let new = least.max(old + old.max(8).min(affordable / 2));
        if new - old > affordable || new > Self::MOST_ENTRIES {
            return Err(Full);
        }
        let more_slots = (new - old) * SLOTS_AN_ENTRY;
        let more_entries = new - self.entries.len();
        self.entries.try_reserve_exact(more_entries).or(Err(Full))?;
        self.slots.try_reserve_exact(more_slots).or(Err(Full))?;
        self.reindex(new);
        Ok(())
    }

    fn reindex(&mut self, capacity: usize) {
        const GROUP: usize = 32;

        self.slots.clear();
        self.slots.reserve_exact(capacity * SLOTS_AN_ENTRY);
        self.slots.resize(capacity * SLOTS_AN_ENTRY, 0);
        self.id_mask = capacity.next_power_of_two() as u32 - 1;
        let mut hashes = [0; GROUP];
        for (group, entries) in self.entries.chunks(GROUP).enumerate() {
            for (hash, entry) in hashes.iter_mut().zip(entries) {
                *hash = self.hash(entry.key());
                prefetch(&self.slots, self.home(*hash));
            }
            for (id, &hash) in (group * GROUP..).zip(&hashes[..entries.len()]) {
                let mut at = self.home(hash);
                while self.slots[at] != 0 {
                    at = self.after(at);
                }
                self.slots[at] = self.tag(hash) | id as Id;
            }
        }
    }

    #[inline(always)]
    fn hash(&self, key: &E::Key) -> u64 {
        self.hasher.hash_one(E::digest(key))
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, at: usize) -> usize {
        if at + 1 == self.slots.len() {
            0
        } else {
            at + 1
        }
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        hash as u32 & !self.id_mask | TAKEN
    }

    /// The id of the entry with this key, which is added if it is new. There must be room.
    pub(super) fn intern(&mut self, key: &E::Key) -> Id {
        self.intern_hashed(key, self.hash(key))
    }

    #[inline(always)]
    fn intern_hashed(&mut self, key: &E::Key, hash: u64) -> Id {
        let (mut at, tag) = (self.home(hash), self.tag(hash));
        while self.slots[at] != 0 {
            let id = self.slots[at] ^ tag;
            if id <= self.id_mask && self.entries[id as usize].key() == key {
                return id;
            }
            at = self.after(at);
        }
        debug_assert!(self.has_room(1));
        let id = self.entries.len() as Id;
        self.entries.push(E::new(*key));
        self.slots[at] = tag | id;
        id
    }

    /// Interns every key and appends its id, with the cache misses overlapped.
    pub(super) fn intern_all(&mut self, keys: &[E::Key], ids: &mut Vec<Id>) {
        const GROUP: usize = 64;

        let mut hashes = [0; GROUP];
        for keys in keys.chunks(GROUP) {
            for (hash, key) in hashes.iter_mut().zip(keys) {
                *hash = self.hash(key);
                prefetch(&self.slots, self.home(*hash));
            }
            for &hash in &hashes[..keys.len()] {
                let id = self.slots[self.home(hash)] ^ self.tag(hash);
                self.prefetch(core::hint::select_unpredictable(id <= self.id_mask, id, 0));
            }
            let found = keys.iter().zip(&hashes);
            ids.extend(found.map(|(key, &hash)| self.intern_hashed(key, hash)));
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, id: Id) {
        prefetch(&self.entries, id as usize);
    }
}

/// Garbage collection. It keeps its notes in the slots, so it needs no memory of its own,
/// and nothing can be interned between `unmark_all` and `finish_collection`.
impl<E: Entry> Table<E> {
    pub(super) fn unmark_all(&mut self) {
        self.slots[..self.entries.len()].fill(0);
    }

    /// Does nothing if there is no such entry.
    pub(super) fn mark(&mut self, id: Id) {
        if (id as usize) < self.entries.len() {
            self.slots[id as usize] = TAKEN;
        }
    }

    pub(super) fn mark_youngest_quarter(&mut self) {
        let count = self.entries.len();
        self.slots[count - count / 4..count].fill(TAKEN);
    }

    pub(super) fn is_marked(&self, id: Id) -> bool {
        self.slots[id as usize] != 0
    }

    pub(super) fn marked(&self) -> impl Iterator<Item = &E> {
        let noted = self.entries.iter().zip(&self.slots);
        noted.filter_map(|(entry, note)| (*note != 0).then_some(entry))
    }

    /// Drops the unmarked entries, and lets `update` mend the ids in the others.
    pub(super) fn compact(&mut self, mut update: impl FnMut(&mut E)) {
        let (mut notes, mut kept) = (self.slots.iter_mut(), 0);
        self.entries.retain_mut(|entry| {
            let Some(note) = notes.next().filter(|note| **note != 0) else {
                return false;
            };
            *note |= kept;
            kept += 1;
            update(entry);
            true
        });
    }

    /// Where `compact` put an entry that was marked.
    pub(super) fn new_id(&self, old: Id) -> Id {
        self.slots[old as usize] & !TAKEN
    }

    /// Gives back the memory that is no longer needed.
    pub(super) fn finish_collection(&mut self) {
        let capacity = self.entries.len();
        self.entries.shrink_to(capacity);
        self.slots.clear();
        self.slots.shrink_to(capacity * SLOTS_AN_ENTRY);
        self.reindex(capacity);
    }
}

impl<E> core::ops::Index<Id> for Table<E> {
    type Output = E;

    #[inline(always)]
    fn index(&self, id: Id) -> &E {
        &self.entries[id as usize]
    }
}

/// Keeps the capacity, which a derived `Clone` would not.
impl<E: Entry> Clone for Table<E> {
    fn clone(&self) -> Self {
        let mut entries = Vec::with_capacity(self.capacity());
        entries.extend_from_slice(&self.entries);
        Table {
            entries,
            slots: self.slots.clone(),
            id_mask: self.id_mask,
            hasher: self.hasher.clone(),
        }
    }
}
