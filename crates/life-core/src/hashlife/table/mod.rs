//! A set that numbers its entries, so that equal squares are stored once.

mod view;

use alloc::vec::Vec;
use core::array;
use core::hash::BuildHasher;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use hashbrown::DefaultHashBuilder;

pub(super) use view::{Probe, View};

use super::memory::Full;

/// An entry's place in its table. Older entries have lower ids.
pub(super) type Id = u32;

/// The entry whose key is all zeros: the square of dead cells, at every level.
pub(super) const EMPTY: Id = 0;
/// In place of a result that is being worked out. Every id is lower.
pub(super) const PENDING: Id = 1 << 31;
/// In place of a result that nobody is working out.
pub(super) const UNKNOWN: Id = Id::MAX;

/// The slots that a search reads at once. They share a cache line.
const BUCKET: usize = 4;
const ENTRIES_A_BUCKET: usize = 2;
/// Set in every slot that is in use.
const TAKEN: u32 = 1 << 31;
/// Memory is made ready for entries in steps of this size. What is only reserved is not resident.
const BYTES_A_STEP: usize = if cfg!(test) { 1 << 10 } else { 1 << 20 };
/// What a thread takes at a time of the work of growing.
const BYTES_A_PART: usize = if cfg!(test) { 1 << 7 } else { 1 << 15 };

type Bucket = [AtomicU32; BUCKET];

/// Whether several threads are at work on a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Threads {
    One,
}

impl Threads {
    /// Has the threads do `work` on every part, unless it returns `false`: it is not worth that.
    #[allow(unused_variables, reason = "without `parallel` there is one thread")]
    fn share<P>(
        self,
        parts: impl ExactSizeIterator<Item = P> + Send,
        work: impl Fn(P) + Sync,
    ) -> bool {
        false
    }
}

/// A key of `KEY` words, and a result if `RESULTS` is 1. Unless it is entry 0, one whose key is
/// all zeros is unused.
pub(super) struct Entry<const KEY: usize, const RESULTS: usize> {
    key: [AtomicU32; KEY],
    result: [AtomicU32; RESULTS],
}

impl<const KEY: usize, const RESULTS: usize> Entry<KEY, RESULTS> {
    #[inline(always)]
    pub(super) fn unused() -> Self {
        Entry {
            key: [const { AtomicU32::new(0) }; KEY],
            result: [const { AtomicU32::new(UNKNOWN) }; RESULTS],
        }
    }

    #[inline(always)]
    pub(super) fn word(&self, index: usize) -> u32 {
        self.key[index].load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn key(&self) -> [u32; KEY] {
        array::from_fn(|index| self.word(index))
    }

    #[inline(always)]
    pub(super) fn set_key(&self, key: &[u32; KEY]) {
        for (word, value) in self.key.iter().zip(key) {
            word.store(*value, Relaxed);
        }
    }

    /// Zero if it has this key.
    #[inline(always)]
    pub(super) fn difference(&self, key: &[u32; KEY]) -> u32 {
        (0..KEY).fold(0, |bits, index| bits | self.word(index) ^ key[index])
    }

    /// A leaf's is always [`UNKNOWN`].
    #[inline(always)]
    pub(super) fn result(&self) -> Id {
        self.result
            .first()
            .map_or(UNKNOWN, |result| result.load(Acquire))
    }

    #[inline(always)]
    pub(super) fn set_result(&self, result: Id) {
        if let Some(word) = self.result.first() {
            word.store(result, Release);
        }
    }
}

/// Entries in order of age, and an open-addressed index to them.
///
/// A slot is an id in its low bits and part of the hash in the rest, so a search reads
/// hardly any entry but the one that it wants. A bucket fills from its start and overflows
/// into the next.
///
/// Any number of threads can search and add at once, with no lock: an entry is written first and
/// its slot last, and neither changes again. The table grows only when told to.
pub(super) struct Table<const KEY: usize, const RESULTS: usize> {
    entries: Vec<Entry<KEY, RESULTS>>,
    /// The entries from here on are unused.
    len: AtomicU32,
    buckets: Vec<Bucket>,
    /// The bits of a slot that hold the id.
    id_mask: u32,
    seeds: [u64; 2],
}

impl<const KEY: usize, const RESULTS: usize> Table<KEY, RESULTS> {
    const BYTES_AN_ENTRY: usize =
        size_of::<Entry<KEY, RESULTS>>() + size_of::<Bucket>() / ENTRIES_A_BUCKET;
    const MOST_ENTRIES: usize = 1 << 30;

    /// A table of [`EMPTY`] alone.
    pub(super) fn new() -> Self {
        let hasher = DefaultHashBuilder::default();
        let mut entries = Vec::from([(); ENTRIES_A_BUCKET].map(|()| Entry::unused()));
        entries[0].result = [const { AtomicU32::new(EMPTY) }; RESULTS];
        Table {
            entries,
            len: AtomicU32::new(1),
            buckets: alloc::vec![Bucket::default()],
            id_mask: ENTRIES_A_BUCKET as u32 - 1,
            seeds: [1_u8, 2].map(|number| hasher.hash_one(hasher.hash_one(number))),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len.load(Relaxed) as usize
    }

    pub(super) fn entries(&self) -> &[Entry<KEY, RESULTS>] {
        &self.entries[..self.len()]
    }

    fn capacity(&self) -> usize {
        self.buckets.len() * ENTRIES_A_BUCKET
    }

    pub(super) fn bytes(&self) -> usize {
        self.capacity() * Self::BYTES_AN_ENTRY
    }

    /// Makes room for `extra` more entries with at most `spare` more bytes.
    ///
    /// It doubles if that leaves as much again for the other tables. Growing by less than
    /// an eighth would not pay for the new index.
    pub(super) fn grow(
        &mut self,
        extra: usize,
        spare: usize,
        threads: Threads,
    ) -> Result<(), Full> {
        let (old, needed) = (self.capacity(), self.len() + extra);
        if needed > old {
            let (least, affordable) = (needed.max(old + old / 8), spare / Self::BYTES_AN_ENTRY);
            let new = least.max(old + old.max(8).min(affordable / 2));
            let new = new.next_multiple_of(ENTRIES_A_BUCKET);
            if new - old > affordable || new > Self::MOST_ENTRIES {
                return Err(Full::Limit);
            }
            self.entries.try_reserve_exact(new - self.entries.len())?;
            self.buckets
                .try_reserve_exact((new - old) / ENTRIES_A_BUCKET)?;
            self.reindex(new, threads);
        }
        let step = BYTES_A_STEP / size_of::<Entry<KEY, RESULTS>>();
        let ready = (needed + step).clamp(self.entries.len(), self.capacity());
        lengthen(&mut self.entries, ready, Entry::unused, threads);
        Ok(())
    }

    fn reindex(&mut self, capacity: usize, threads: Threads) {
        self.buckets.clear();
        self.buckets.reserve_exact(capacity / ENTRIES_A_BUCKET);
        lengthen(
            &mut self.buckets,
            capacity / ENTRIES_A_BUCKET,
            Bucket::default,
            threads,
        );
        self.id_mask = capacity.next_power_of_two() as u32 - 1;
        let (view, len, part) = (
            self.view(),
            self.len(),
            BYTES_A_PART / size_of::<[u32; KEY]>(),
        );
        let parts = (0..len).step_by(part).map(|at| at..len.min(at + part));
        if !threads.share(parts, |ids| view.enter(ids, threads)) {
            view.enter(0..len, Threads::One);
        }
    }
}

/// The first touch of a page is dear, so threads share that.
fn lengthen<T: Send>(list: &mut Vec<T>, len: usize, new: impl Fn() -> T + Sync, threads: Threads) {
    let more = len - list.len();
    let parts = list.spare_capacity_mut()[..more].chunks_mut(BYTES_A_PART / size_of::<T>());
    threads.share(parts, |part| {
        for place in part.iter_mut().step_by(2048 / size_of::<T>()) {
            core::hint::black_box(place.write(new()));
        }
    });
    list.resize_with(len, new);
}

/// Garbage collection. It keeps its notes in the slots, so it needs no memory of its own,
/// and nothing can be interned between `start_marking` and `finish_collection`.
impl<const KEY: usize, const RESULTS: usize> Table<KEY, RESULTS> {
    fn notes(&self) -> &[AtomicU32] {
        &self.buckets.as_flattened()[..self.len()]
    }

    /// Does nothing if there is no such entry.
    pub(super) fn mark(&self, id: Id) {
        if let Some(note) = self.notes().get(id as usize) {
            note.store(TAKEN, Relaxed);
        }
    }

    /// The bytes that its entries would take with no room to spare.
    pub(super) fn bytes_in_use(&self) -> usize {
        self.len() * Self::BYTES_AN_ENTRY
    }

    /// Marks [`EMPTY`], and the oldest and the youngest entries up to `bytes` in all.
    pub(super) fn start_marking(&mut self, bytes: usize) {
        let dropped = self.len().saturating_sub(bytes / Self::BYTES_AN_ENTRY);
        let oldest = (self.len() - dropped) / 2;
        for (id, note) in self.notes().iter().enumerate() {
            let is_kept = id == 0 || !(oldest..oldest + dropped).contains(&id);
            note.store(TAKEN * u32::from(is_kept), Relaxed);
        }
    }

    pub(super) fn is_marked(&self, id: Id) -> bool {
        self.notes()[id as usize].load(Relaxed) != 0
    }

    pub(super) fn marked(&self) -> impl Iterator<Item = &Entry<KEY, RESULTS>> {
        let noted = self.entries.iter().zip(self.notes());
        noted.filter_map(|(entry, note)| (note.load(Relaxed) != 0).then_some(entry))
    }

    /// Drops the unmarked entries, and lets `update` mend the ids in the others.
    pub(super) fn compact(&mut self, update: impl Fn(&Entry<KEY, RESULTS>)) {
        self.entries.truncate(self.len());
        let (mut notes, mut kept) = (self.buckets.as_flattened_mut().iter_mut(), 0);
        self.entries.retain(|entry| {
            let Some(note) = notes
                .next()
                .map(AtomicU32::get_mut)
                .filter(|note| **note != 0)
            else {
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
        self.notes()[old as usize].load(Relaxed) & !TAKEN
    }

    /// Gives back the memory that is no longer needed.
    pub(super) fn finish_collection(&mut self, threads: Threads) {
        *self.len.get_mut() = self.entries.len() as Id;
        let capacity = self.entries.len().next_multiple_of(ENTRIES_A_BUCKET);
        self.entries.shrink_to(capacity);
        self.buckets.clear();
        self.buckets.shrink_to(capacity / ENTRIES_A_BUCKET);
        self.reindex(capacity, threads);
    }
}

impl<const KEY: usize, const RESULTS: usize> core::ops::Index<Id> for Table<KEY, RESULTS> {
    type Output = Entry<KEY, RESULTS>;

    #[inline(always)]
    fn index(&self, id: Id) -> &Self::Output {
        &self.entries[id as usize]
    }
}

impl<const KEY: usize, const RESULTS: usize> Clone for Table<KEY, RESULTS> {
    fn clone(&self) -> Self {
        fn copy<const N: usize>(words: &[AtomicU32; N]) -> [AtomicU32; N] {
            array::from_fn(|index| AtomicU32::new(words[index].load(Relaxed)))
        }
        let mut entries = Vec::with_capacity(self.capacity());
        entries.extend(self.entries().iter().map(|entry| Entry {
            key: copy(&entry.key),
            result: copy(&entry.result),
        }));
        Table {
            entries,
            len: AtomicU32::new(self.len() as Id),
            buckets: self.buckets.iter().map(copy).collect(),
            ..*self
        }
    }
}
