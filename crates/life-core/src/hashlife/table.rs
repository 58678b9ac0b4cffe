//! A set that numbers its entries, so that equal squares are stored once.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use core::hint::select_unpredictable;

use hashbrown::DefaultHashBuilder;

use super::memory::Full;
use crate::kernel::prefetch;

/// An entry's place in its table. Older entries have lower ids.
pub(super) type Id = u32;

/// What a table holds: a key, and perhaps something that is known about it.
pub(super) trait Entry: Copy {
    type Key: Copy + Eq;

    fn new(key: Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
    /// The key in the form that hashes fastest.
    fn digest(key: &Self::Key) -> impl Hash;
}

/// The slots that a search reads at once. They share a cache line.
const BUCKET: usize = 4;
const ENTRIES_A_BUCKET: usize = 2;
/// Set in every slot that is in use.
const TAKEN: u32 = 1 << 31;

/// Where a search for a key starts, and what its slot would have beside the id.
#[derive(Clone, Copy, Default)]
struct Probe {
    bucket: u32,
    tag: u32,
}

/// Entries in order of age, and an open-addressed index to them.
///
/// A slot is an id in its low bits and part of the hash in the rest, so a search reads
/// hardly any entry but the one that it wants. A bucket fills from its start and overflows
/// into the next. The table grows only when told to.
pub(super) struct Table<E> {
    pub(super) entries: Vec<E>,
    buckets: Vec<[u32; BUCKET]>,
    /// The bits of a slot that hold the id.
    id_mask: u32,
    hasher: DefaultHashBuilder,
}

impl<E: Entry> Table<E> {
    const BYTES_AN_ENTRY: usize = size_of::<E>() + size_of::<[u32; BUCKET]>() / ENTRIES_A_BUCKET;
    const MOST_ENTRIES: usize = 1 << 30;

    pub(super) fn new() -> Self {
        Table {
            entries: Vec::new(),
            buckets: Vec::new(),
            id_mask: 0,
            hasher: DefaultHashBuilder::default(),
        }
    }

    /// A table whose entry 0 is `first`.
    pub(super) fn starting_with(first: E) -> Self {
        let mut table = Table::new();
        table.entries.reserve_exact(ENTRIES_A_BUCKET);
        table.entries.push(first);
        table.reindex(ENTRIES_A_BUCKET);
        table
    }

    fn capacity(&self) -> usize {
        self.buckets.len() * ENTRIES_A_BUCKET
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
        let new = new.next_multiple_of(ENTRIES_A_BUCKET);
        if new - old > affordable || new > Self::MOST_ENTRIES {
            return Err(Full::Limit);
        }
        let more_buckets = (new - old) / ENTRIES_A_BUCKET;
        let more_entries = new - self.entries.len();
        self.entries.try_reserve_exact(more_entries)?;
        self.buckets.try_reserve_exact(more_buckets)?;
        self.reindex(new);
        Ok(())
    }

    fn reindex(&mut self, capacity: usize) {
        /// How many entries ahead a bucket is fetched.
        const AHEAD: usize = 16;

        self.buckets.clear();
        self.buckets.reserve_exact(capacity / ENTRIES_A_BUCKET);
        self.buckets
            .resize(capacity / ENTRIES_A_BUCKET, [0; BUCKET]);
        self.id_mask = capacity.next_power_of_two() as u32 - 1;
        let mut probes = [Probe::default(); AHEAD];
        for next in 0..self.entries.len() + AHEAD {
            let probe = &mut probes[next % AHEAD];
            if let Some(id) = next.checked_sub(AHEAD) {
                self.enter(*probe, id as Id);
            }
            if let Some(entry) = self.entries.get(next) {
                *probe = self.probe(entry.key());
            }
        }
    }

    /// Hashes a key, and starts to fetch its bucket.
    #[inline(always)]
    fn probe(&self, key: &E::Key) -> Probe {
        let hash = self.hasher.hash_one(E::digest(key));
        let bucket = (((hash >> 32) * self.buckets.len() as u64) >> 32) as u32;
        prefetch(&self.buckets, bucket as usize);
        let tag = hash as u32 & !self.id_mask | TAKEN;
        Probe { bucket, tag }
    }

    #[inline(always)]
    fn after(&self, bucket: usize) -> usize {
        select_unpredictable(bucket + 1 == self.buckets.len(), 0, bucket + 1)
    }

    #[inline(always)]
    fn enter(&mut self, probe: Probe, id: Id) {
        let mut at = probe.bucket as usize;
        loop {
            let bucket = &mut self.buckets[at];
            let taken: u32 = bucket.iter().map(|slot| slot / TAKEN).sum();
            if let Some(slot) = bucket.get_mut(taken as usize) {
                return *slot = probe.tag | id;
            }
            at = self.after(at);
        }
    }

    /// The id in a bucket that has this tag, or a number past `id_mask`.
    #[inline(always)]
    fn likely_id(&self, bucket: usize, tag: u32) -> Id {
        let [a, b, c, d] = self.buckets[bucket];
        (a ^ tag).min(b ^ tag).min((c ^ tag).min(d ^ tag))
    }

    /// The id of the entry with this key, which is added if it is new. There must be room.
    pub(super) fn intern(&mut self, key: &E::Key) -> Id {
        self.find_or_add(key, self.probe(key))
    }

    #[inline(always)]
    fn find_or_add(&mut self, key: &E::Key, probe: Probe) -> Id {
        let mut at = probe.bucket as usize;
        loop {
            if self.likely_id(at, probe.tag) <= self.id_mask {
                for slot in self.buckets[at] {
                    let id = slot ^ probe.tag;
                    if id <= self.id_mask && self[id].key() == key {
                        return id;
                    }
                }
            }
            if self.buckets[at][BUCKET - 1] == 0 {
                break;
            }
            at = self.after(at);
        }
        debug_assert!(self.has_room(1));
        let id = self.entries.len() as Id;
        self.entries.push(E::new(*key));
        self.enter(probe, id);
        id
    }

    /// Interns every key and appends its id.
    ///
    /// Each pass fetches what the next will read, and only the last has a branch that is
    /// hard to predict, so the cache misses of a whole group overlap.
    pub(super) fn intern_all(&mut self, keys: &[E::Key], ids: &mut Vec<Id>) {
        const GROUP: usize = 128;

        let mut probes = [Probe::default(); GROUP];
        for keys in keys.chunks(GROUP) {
            for (probe, key) in probes.iter_mut().zip(keys) {
                *probe = self.probe(key);
            }
            let start = ids.len();
            ids.resize(start + keys.len(), 0);
            let ids = &mut ids[start..];
            for (id, probe) in ids.iter_mut().zip(&probes) {
                let likely = self.likely_id(probe.bucket as usize, probe.tag);
                *id = select_unpredictable(likely <= self.id_mask, likely, 0);
                self.prefetch(*id);
            }
            for ((ids, keys), probes) in ids
                .chunks_mut(64)
                .zip(keys.chunks(64))
                .zip(probes.chunks(64))
            {
                // A mask, because loads would wait behind a store to a list of unknown length.
                let mut missed = 0_u64;
                for (index, (id, key)) in ids.iter().zip(keys).enumerate() {
                    let entry = self.entries.get(*id as usize);
                    missed |= u64::from(entry.is_none_or(|entry| entry.key() != key)) << index;
                }
                while missed != 0 {
                    let index = missed.trailing_zeros() as usize;
                    ids[index] = self.find_or_add(&keys[index], probes[index]);
                    missed &= missed - 1;
                }
            }
        }
    }

    /// Fetches the cache lines of an entry's two ends.
    #[inline(always)]
    pub(super) fn prefetch(&self, id: Id) {
        prefetch(&self.entries, id as usize);
        prefetch(&self.entries, id as usize + 1);
    }
}

/// Garbage collection. It keeps its notes in the slots, so it needs no memory of its own,
/// and nothing can be interned between `start_marking` and `finish_collection`.
impl<E: Entry> Table<E> {
    /// Does nothing if there is no such entry.
    pub(super) fn mark(&mut self, id: Id) {
        if (id as usize) < self.entries.len() {
            self.buckets.as_flattened_mut()[id as usize] = TAKEN;
        }
    }

    /// The bytes that its entries would take with no room to spare.
    pub(super) fn bytes_in_use(&self) -> usize {
        self.entries.len() * Self::BYTES_AN_ENTRY
    }

    /// Marks the oldest and the youngest entries, and no others, up to `bytes` in all.
    pub(super) fn start_marking(&mut self, bytes: usize) {
        let notes = &mut self.buckets.as_flattened_mut()[..self.entries.len()];
        let dropped = notes.len().saturating_sub(bytes / Self::BYTES_AN_ENTRY);
        let oldest = (notes.len() - dropped) / 2;
        notes.fill(TAKEN);
        notes[oldest..][..dropped].fill(0);
    }

    pub(super) fn is_marked(&self, id: Id) -> bool {
        self.buckets.as_flattened()[id as usize] != 0
    }

    pub(super) fn marked(&self) -> impl Iterator<Item = &E> {
        let noted = self.entries.iter().zip(self.buckets.as_flattened());
        noted.filter_map(|(entry, note)| (*note != 0).then_some(entry))
    }

    /// Drops the unmarked entries, and lets `update` mend the ids in the others.
    pub(super) fn compact(&mut self, mut update: impl FnMut(&mut E)) {
        let (mut notes, mut kept) = (self.buckets.as_flattened_mut().iter_mut(), 0);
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
        self.buckets.as_flattened()[old as usize] & !TAKEN
    }

    /// Gives back the memory that is no longer needed.
    pub(super) fn finish_collection(&mut self) {
        let capacity = self.entries.len().next_multiple_of(ENTRIES_A_BUCKET);
        self.entries.shrink_to(capacity);
        self.buckets.clear();
        self.buckets.shrink_to(capacity / ENTRIES_A_BUCKET);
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
            buckets: self.buckets.clone(),
            id_mask: self.id_mask,
            hasher: self.hasher.clone(),
        }
    }
}
