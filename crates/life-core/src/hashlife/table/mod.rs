//! A hash set that numbers its entries, so that equal squares are stored once.
//!
//! The entries lie in one list, oldest first, and an entry's *id* is its place there. To *intern*
//! a key is to find its id, after adding an entry for it if it is new.
//!
//! The *index* leads from a key to its id. It is a list of *buckets* of four *slots*. A key's hash
//! picks a bucket, which fills from its start and overflows into the next. An unused slot is 0, and
//! a used one is:
//!
//! ```text
//! | 1 | more bits of the hash | the id |
//! '--------- the tag ---------'
//! ```
//!
//! Only a slot with the right tag can be the key's, so a search reads one bucket and hardly any
//! entry but the one that it wants.

mod intern;
mod marks;

use alloc::vec::Vec;
use core::hash::BuildHasher;
use core::ops::{Index, IndexMut};

use hashbrown::DefaultHashBuilder;

pub(super) use intern::Probes;
pub(super) use marks::{Marks, NewIds};

use super::memory::NoRoom;
use crate::kernel::prefetch;

/// An entry's place in its table. Older entries have lower ids.
pub(super) type Id = u32;

/// The entry whose key is all zeros: the square of dead cells, at every level. It has no slot.
pub(super) const EMPTY: Id = 0;
/// A bit that no id has. Where a result is wanted, `UNSOLVED | id` stands for that of entry `id`,
/// which has still to be worked out.
pub(super) const UNSOLVED: Id = 1 << 31;
/// What an entry holds in place of a result that it lacks. It has the bit [`UNSOLVED`] too.
pub(super) const UNKNOWN: Id = Id::MAX;

const SLOTS_A_BUCKET: usize = 4;
/// The index is at most half full, so that few buckets overflow.
const ENTRIES_A_BUCKET: usize = 2;
/// The top bit of every slot that is in use.
const IN_USE: u32 = 1 << 31;

type Bucket = [u32; SLOTS_A_BUCKET];

/// A key of `KEY` words, and `RESULTS` results: one for a branch, and none for a leaf.
#[derive(Clone, Copy)]
pub(super) struct Entry<const KEY: usize, const RESULTS: usize> {
    pub(super) key: [u32; KEY],
    results: [Id; RESULTS],
}

impl<const KEY: usize, const RESULTS: usize> Entry<KEY, RESULTS> {
    /// One word of the key.
    #[inline(always)]
    pub(super) fn word(&self, index: usize) -> u32 {
        self.key[index]
    }

    /// A leaf's is always [`UNKNOWN`].
    #[inline]
    pub(super) fn result(&self) -> Id {
        self.results.first().copied().unwrap_or(UNKNOWN)
    }

    #[inline]
    pub(super) fn set_result(&mut self, result: Id) {
        self.results = [result; RESULTS];
    }
}

/// The entries and their index. It grows only when [told to](Self::grow), since its owner has a
/// memory limit to keep.
pub(super) struct Table<const KEY: usize, const RESULTS: usize> {
    /// It has room for [`Table::capacity`] entries, so adding one never allocates.
    entries: Vec<Entry<KEY, RESULTS>>,
    buckets: Vec<Bucket>,
    /// The bits of a slot that hold the id.
    id_mask: u32,
    /// They are random, so that no file can be made to collide.
    hash_seeds: [u64; 2],
}

impl<const KEY: usize, const RESULTS: usize> Table<KEY, RESULTS> {
    /// With its part of the index.
    const BYTES_AN_ENTRY: usize =
        size_of::<Entry<KEY, RESULTS>>() + size_of::<Bucket>() / ENTRIES_A_BUCKET;
    /// More would leave a slot no room for its tag.
    const MOST_ENTRIES: usize = 1 << 30;

    /// A table of [`EMPTY`] alone.
    #[inline(never)]
    pub(super) fn new() -> Self {
        let hasher = DefaultHashBuilder::default();
        let seed = |number: u64| hasher.hash_one(hasher.hash_one(number));
        let mut entries = Vec::with_capacity(ENTRIES_A_BUCKET);
        entries.push(Entry {
            key: [0; KEY],
            results: [EMPTY; RESULTS],
        });
        Table {
            entries,
            buckets: alloc::vec![Bucket::default()],
            id_mask: ENTRIES_A_BUCKET as u32 - 1,
            hash_seeds: [seed(1), seed(2)],
        }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    fn capacity(&self) -> usize {
        self.buckets.len() * ENTRIES_A_BUCKET
    }

    #[inline]
    pub(super) fn has_room_for(&self, extra: usize) -> bool {
        self.len() + extra <= self.capacity()
    }

    /// The bytes that it takes, room for growth included.
    pub(super) fn bytes(&self) -> usize {
        self.capacity() * Self::BYTES_AN_ENTRY
    }

    /// The bytes that it would take with no room for growth.
    pub(super) fn bytes_in_use(&self) -> usize {
        self.len() * Self::BYTES_AN_ENTRY
    }

    /// Makes room for `extra` more entries, with at most `spare_bytes` more memory.
    #[inline(never)]
    pub(super) fn grow(&mut self, extra: usize, spare_bytes: usize) -> Result<(), NoRoom> {
        let old = self.capacity();
        let affordable = spare_bytes / Self::BYTES_AN_ENTRY;
        // It doubles, unless that would take more than half of what is left for all the tables.
        let wanted = old + old.max(8).min(affordable / 2);
        // Growing by less than an eighth would not pay for rebuilding the index.
        let least = (self.len() + extra).max(old + old / 8);
        let new = wanted.max(least).next_multiple_of(ENTRIES_A_BUCKET);
        if new - old > affordable {
            return Err(NoRoom::Limit);
        }
        if new > Self::MOST_ENTRIES {
            // A higher limit would not help.
            return Err(NoRoom::System);
        }
        self.entries.try_reserve_exact(new - self.len())?;
        self.buckets
            .try_reserve_exact((new - old) / ENTRIES_A_BUCKET)?;
        self.rebuild_index(new);
        Ok(())
    }

    /// Sets every result to [`UNKNOWN`], but for that of the empty square.
    pub(super) fn forget_results(&mut self) {
        for entry in &mut self.entries[1..] {
            entry.set_result(UNKNOWN);
        }
    }

    /// Starts to fetch every cache line of an entry.
    #[inline]
    pub(super) fn prefetch(&self, id: Id) {
        const WORDS_A_CACHE_LINE: usize = 16;

        prefetch(&self.entries, id as usize);
        if KEY > WORDS_A_CACHE_LINE {
            prefetch(&self[id].key, WORDS_A_CACHE_LINE);
        }
        // Entries are not aligned to cache lines, so one often ends where the next starts.
        prefetch(&self.entries, id as usize + 1);
    }
}

impl<const KEY: usize, const RESULTS: usize> Index<Id> for Table<KEY, RESULTS> {
    type Output = Entry<KEY, RESULTS>;

    #[inline(always)]
    fn index(&self, id: Id) -> &Self::Output {
        &self.entries[id as usize]
    }
}

impl<const KEY: usize, const RESULTS: usize> IndexMut<Id> for Table<KEY, RESULTS> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Self::Output {
        &mut self.entries[id as usize]
    }
}

/// A derived clone would lose the room for growth.
impl<const KEY: usize, const RESULTS: usize> Clone for Table<KEY, RESULTS> {
    fn clone(&self) -> Self {
        let mut entries = Vec::with_capacity(self.capacity());
        entries.extend_from_slice(&self.entries);
        Table {
            entries,
            buckets: self.buckets.clone(),
            ..*self
        }
    }
}
