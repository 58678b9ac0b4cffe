//! Searching a table and adding to it, from any number of threads at once.

use core::array;
use core::hint::select_unpredictable;
use core::ops::Range;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::{BUCKET, Bucket, EMPTY, Entry, Id, TAKEN, Table, Threads};
use crate::kernel::prefetch;

/// The ids that a thread takes at a time, so that threads do not write the same cache lines.
const IDS_A_TURN: Id = if cfg!(test) { 3 } else { 64 };

/// Where a search for a key starts, and what its slot would have beside the id.
#[derive(Clone, Copy, Default)]
pub(in crate::hashlife) struct Probe {
    bucket: u32,
    tag: u32,
}

impl<const KEY: usize, const RESULTS: usize> Table<KEY, RESULTS> {
    #[inline(always)]
    pub(in crate::hashlife) fn view(&self) -> View<'_, KEY, RESULTS> {
        View {
            entries: &self.entries,
            len: &self.len,
            buckets: &self.buckets,
            id_mask: self.id_mask,
            seeds: self.seeds,
        }
    }
}

/// A table between two growths, in a form that a loop can keep in registers.
#[derive(Clone, Copy)]
pub(in crate::hashlife) struct View<'a, const KEY: usize, const RESULTS: usize> {
    entries: &'a [Entry<KEY, RESULTS>],
    len: &'a AtomicU32,
    buckets: &'a [Bucket],
    id_mask: u32,
    seeds: [u64; 2],
}

impl<'a, const KEY: usize, const RESULTS: usize> View<'a, KEY, RESULTS> {
    #[inline(always)]
    pub(in crate::hashlife) fn get(self, id: Id) -> &'a Entry<KEY, RESULTS> {
        &self.entries[id as usize]
    }

    /// Starts to fetch the cache lines of an entry.
    #[inline(always)]
    pub(in crate::hashlife) fn prefetch(self, id: Id) {
        prefetch(self.entries, id as usize);
        if KEY > 16 {
            prefetch(&self.get(id).key, 16);
        }
        prefetch(self.entries, id as usize + 1);
    }

    /// [`intern`](Self::intern), when no other thread is at work.
    pub(in crate::hashlife) fn intern_alone(self, key: &[u32; KEY]) -> Option<Id> {
        self.intern(key, self.probe(key), None)
    }

    /// Gives slots to these entries.
    pub(super) fn enter(self, ids: Range<usize>, threads: Threads) {
        /// How many entries ahead a bucket is fetched.
        const AHEAD: usize = 32;

        let mut probes = [None; AHEAD];
        for next in ids.start..ids.end + AHEAD {
            let key = (next < ids.end).then(|| self.entries[next].key());
            let probe = key.filter(|key| !is_zero(key)).map(|key| self.probe(&key));
            if let Some(Probe { bucket, tag }) =
                core::mem::replace(&mut probes[next % AHEAD], probe)
            {
                let mut at = bucket as usize;
                loop {
                    let taken = count_taken(self.slots(at));
                    match self.buckets[at].get(taken) {
                        Some(slot) if take(slot, tag | (next - AHEAD) as Id, threads) => break,
                        Some(_) => {}
                        None => at = self.after(at),
                    }
                }
            }
        }
    }

    /// Hashes a key, and starts to fetch its bucket.
    #[inline(always)]
    pub(in crate::hashlife) fn probe(self, key: &[u32; KEY]) -> Probe {
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let words = key.as_chunks().0.iter();
        let hash = words.fold(self.seeds[0], |hash, &[a, b, c, d]| {
            let product = u128::from(pair(a, b) ^ hash) * u128::from(pair(c, d) ^ self.seeds[1]);
            product as u64 ^ (product >> 64) as u64
        });
        let bucket = (((hash >> 32) * self.buckets.len() as u64) >> 32) as u32;
        prefetch(self.buckets, bucket as usize);
        let tag = hash as u32 & !self.id_mask | TAKEN;
        Probe { bucket, tag }
    }

    #[inline(always)]
    fn after(self, bucket: usize) -> usize {
        select_unpredictable(bucket + 1 == self.buckets.len(), 0, bucket + 1)
    }

    #[inline(always)]
    fn slots(self, bucket: usize) -> [u32; BUCKET] {
        let slots = &self.buckets[bucket];
        array::from_fn(|slot| slots[slot].load(Acquire))
    }

    /// The id that the probe's key most likely has, or else [`EMPTY`]. Starts to fetch its entry.
    #[inline(always)]
    pub(in crate::hashlife) fn guess(self, probe: Probe) -> Id {
        let likely = likely_id(self.slots(probe.bucket as usize), probe.tag);
        let id = select_unpredictable(likely <= self.id_mask, likely, EMPTY);
        self.prefetch(id);
        id
    }

    /// The id of the entry with this key, which is added if it is new, or `None` if there is no
    /// room. Each of several threads must bring `own`, the unused ids that it has taken.
    #[inline(always)]
    pub(in crate::hashlife) fn intern(
        self,
        key: &[u32; KEY],
        probe: Probe,
        mut own: Option<&mut Range<Id>>,
    ) -> Option<Id> {
        if is_zero(key) {
            return Some(EMPTY);
        }
        let mut at = probe.bucket as usize;
        loop {
            let slots = self.slots(at);
            if likely_id(slots, probe.tag) <= self.id_mask {
                for id in slots.map(|slot| slot ^ probe.tag) {
                    if id <= self.id_mask && self.get(id).difference(key) == 0 {
                        return Some(id);
                    }
                }
            }
            let Some(slot) = self.buckets[at].get(count_taken(slots)) else {
                at = self.after(at);
                continue;
            };
            let Some(own) = &mut own else {
                let id = self.len.load(Relaxed);
                self.entries.get(id as usize)?.set_key(key);
                self.len.store(id + 1, Relaxed);
                prefetch(self.entries, id as usize + 8);
                slot.store(probe.tag | id, Release);
                return Some(id);
            };
            if own.start == own.end {
                **own = self.take_ids()?;
            }
            self.get(own.start).set_key(key);
            if (slot.compare_exchange(0, probe.tag | own.start, Release, Relaxed)).is_ok() {
                return own.next();
            }
            // Another thread was first, perhaps with the same key.
            self.get(own.start).set_key(&[0; KEY]);
        }
    }

    fn take_ids(self) -> Option<Range<Id>> {
        let end = |start: Id| (start + IDS_A_TURN).min(self.entries.len() as Id);
        let more = |start| Some(end(start)).filter(|end| *end > start);
        let start = self.len.fetch_update(Relaxed, Relaxed, more).ok()?;
        (start..end(start))
            .step_by(2)
            .for_each(|id| self.prefetch(id));
        Some(start..end(start))
    }
}

/// `==` would call `memcmp` for a leaf.
#[inline(always)]
fn is_zero(key: &[u32]) -> bool {
    key.iter().fold(0, |bits, word| bits | word) == 0
}

/// The id among a bucket's slots that has this tag, or a number too large for an id.
#[inline(always)]
fn likely_id([a, b, c, d]: [u32; BUCKET], tag: u32) -> Id {
    (a ^ tag).min(b ^ tag).min((c ^ tag).min(d ^ tag))
}

/// If the slots filled as they were read, this is the place of one that is taken by now.
#[inline(always)]
fn count_taken(slots: [u32; BUCKET]) -> usize {
    slots.iter().map(|slot| slot / TAKEN).sum::<u32>() as usize
}

/// Fills a slot, unless another thread has.
#[inline(always)]
fn take(slot: &AtomicU32, value: u32, threads: Threads) -> bool {
    if threads == Threads::One {
        slot.store(value, Relaxed);
        return true;
    }
    slot.compare_exchange(0, value, Relaxed, Relaxed).is_ok()
}
