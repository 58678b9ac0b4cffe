//! Finding keys in a table's index, and adding them.
//!
//! A large table is not in the cache, so a search waits for memory twice: for its bucket, and then
//! for its entry. To make those waits overlap, many keys go together through four passes:
//!
//! 1. Hash each key, and prefetch its bucket.
//! 2. Guess each id from the tags in that bucket, and prefetch that entry.
//! 3. Compare each key with the entry that was guessed.
//! 4. Search properly for the keys that were guessed wrongly, most of which are new.
//!
//! Only the last pass has conditions that are hard to predict.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::mem;

use super::{Bucket, EMPTY, ENTRIES_A_BUCKET, Entry, IN_USE, Id, Table, UNKNOWN, UNSOLVED};
use crate::kernel::prefetch;

/// The keys that go through the passes together. Each has one bit of a `u128`.
const KEYS_A_PASS: usize = 128;

/// A key's hash, in the two parts that a search uses.
#[derive(Clone, Copy, Default)]
struct Probe {
    /// Where the search starts.
    bucket: u32,
    /// What the key's slot holds beside the id.
    tag: u32,
}

/// Working space for interning many keys, which a caller keeps so as not to clear it each time.
pub(in crate::hashlife) struct Probes([Probe; KEYS_A_PASS]);

impl Probes {
    pub(in crate::hashlife) fn new() -> Probes {
        Probes([Probe::default(); KEYS_A_PASS])
    }
}

impl<const KEY: usize, const RESULTS: usize> Table<KEY, RESULTS> {
    /// The id of the entry with this key, or `None` if it is new and there is no room for it.
    pub(in crate::hashlife) fn intern(&mut self, key: &[u32; KEY]) -> Option<Id> {
        let probe = self.probe(key);
        match self.search(key, probe) {
            Ok(id) => Some(id),
            Err(slot) => self.has_room_for(1).then(|| self.add(key, probe, slot)),
        }
    }

    /// Interns each key, and writes its id to `ids`. There must be room for them all.
    pub(in crate::hashlife) fn intern_all(
        &mut self,
        keys: &[[u32; KEY]],
        probes: &mut Probes,
        ids: &mut [Id],
    ) {
        self.intern_in_passes::<false>(keys, probes, ids, &mut Vec::new());
    }

    /// Interns each key, and writes its result to `answers`. For an entry that has none it writes
    /// `UNSOLVED | id`, and adds that place of `answers` to `unsolved`.
    ///
    /// There must be room for all the keys, in the table and in `unsolved`.
    pub(in crate::hashlife) fn look_up_results(
        &mut self,
        keys: &[[u32; KEY]],
        probes: &mut Probes,
        answers: &mut [Id],
        unsolved: &mut Vec<u16>,
    ) {
        self.intern_in_passes::<true>(keys, probes, answers, unsolved);
    }

    #[inline(never)]
    fn intern_in_passes<const WANTS_RESULTS: bool>(
        &mut self,
        keys: &[[u32; KEY]],
        probes: &mut Probes,
        answers: &mut [Id],
        unsolved: &mut Vec<u16>,
    ) {
        let answer_of = |table: &Self, id: Id| match WANTS_RESULTS {
            true => table[id].result(),
            false => id,
        };
        let mut start = 0;
        for keys in keys.chunks(KEYS_A_PASS) {
            let answers = &mut answers[start..][..keys.len()];
            let probes = &mut probes.0[..keys.len()];
            for (probe, key) in probes.iter_mut().zip(keys) {
                *probe = self.probe(key);
            }
            for (answer, probe) in answers.iter_mut().zip(&*probes) {
                *answer = self.guess(*probe);
            }
            // Bit `i` is set if key `i` was guessed wrongly or has no result. With a list in place
            // of this mask, each load would wait for the store before it.
            let mut unfinished = 0_u128;
            for (answer, key) in answers.iter_mut().zip(keys).rev() {
                let difference = difference(&self[*answer].key, key);
                *answer = answer_of(self, *answer);
                unfinished = 2 * unfinished + u128::from(difference | *answer & UNSOLVED != 0);
            }
            while unfinished != 0 {
                let index = unfinished.trailing_zeros() as usize;
                unfinished &= unfinished - 1;
                let id = match self.search(&keys[index], probes[index]) {
                    Ok(id) => id,
                    Err(slot) => self.add(&keys[index], probes[index], slot),
                };
                answers[index] = answer_of(self, id);
                if WANTS_RESULTS && answers[index] == UNKNOWN {
                    answers[index] = UNSOLVED | id;
                    unsolved.push((start + index) as u16);
                }
            }
            start += keys.len();
        }
    }

    /// Hashes a key, and starts to fetch its bucket.
    #[inline(always)]
    fn probe(&self, key: &[u32; KEY]) -> Probe {
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let [mut hash, seed] = self.hash_seeds;
        for &[a, b, c, d] in key.as_chunks().0 {
            let product = u128::from(pair(a, b) ^ hash) * u128::from(pair(c, d) ^ seed);
            hash = product as u64 ^ (product >> 64) as u64;
        }
        // The high half is scaled to the number of buckets, and the low half makes the tag.
        let bucket = (((hash >> 32) * self.buckets.len() as u64) >> 32) as u32;
        let tag = hash as u32 & !self.id_mask | IN_USE;
        prefetch(&self.buckets, bucket as usize);
        Probe { bucket, tag }
    }

    /// The id that the probe's key most likely has, or else [`EMPTY`]. Starts to fetch its entry.
    #[inline(always)]
    fn guess(&self, probe: Probe) -> Id {
        let tagged = id_with_tag(&self.buckets[probe.bucket as usize], probe.tag);
        let id = select_unpredictable(tagged <= self.id_mask, tagged, EMPTY);
        self.prefetch(id);
        id
    }

    /// The key's id, or else the unused slot where it belongs, as a bucket and a place in that.
    #[inline(always)]
    fn search(&self, key: &[u32; KEY], probe: Probe) -> Result<Id, (usize, usize)> {
        if difference(key, &[0; KEY]) == 0 {
            return Ok(EMPTY);
        }
        let mut at = probe.bucket as usize;
        loop {
            let bucket = &self.buckets[at];
            // For a new key, this one test saves the loop's four.
            if id_with_tag(bucket, probe.tag) <= self.id_mask {
                for slot in bucket {
                    let id = slot ^ probe.tag;
                    if id <= self.id_mask && difference(&self[id].key, key) == 0 {
                        return Ok(id);
                    }
                }
            }
            let used = slots_in_use(bucket);
            if used < bucket.len() {
                return Err((at, used));
            }
            at = self.bucket_after(at);
        }
    }

    /// Adds an entry, in the unused slot that [`search`](Self::search) found for it.
    #[inline(always)]
    fn add(&mut self, key: &[u32; KEY], probe: Probe, (bucket, place): (usize, usize)) -> Id {
        /// How far ahead the memory for later entries is fetched.
        const ENTRIES_AHEAD: usize = 8;

        debug_assert!(self.has_room_for(1));
        let id = self.len();
        self.buckets[bucket][place] = probe.tag | id as Id;
        self.entries.push(Entry {
            key: *key,
            results: [UNKNOWN; RESULTS],
        });
        prefetch(&self.entries, id + ENTRIES_AHEAD);
        id as Id
    }

    #[inline(always)]
    fn bucket_after(&self, bucket: usize) -> usize {
        select_unpredictable(bucket + 1 == self.buckets.len(), 0, bucket + 1)
    }

    /// Makes a new index for this capacity. `buckets` must have the memory for it already.
    #[inline(never)]
    pub(super) fn rebuild_index(&mut self, capacity: usize) {
        /// An entry is hashed, and its bucket prefetched, this many entries before it gets a slot.
        const LEAD: usize = 32;

        self.buckets.clear();
        self.buckets
            .resize(capacity / ENTRIES_A_BUCKET, Bucket::default());
        self.id_mask = capacity.next_power_of_two() as u32 - 1;

        let mut waiting = [None; LEAD];
        for id in 1..self.len() + LEAD {
            let probe = self.entries.get(id).map(|entry| self.probe(&entry.key));
            if let Some(earlier) = mem::replace(&mut waiting[id % LEAD], probe) {
                let mut at = earlier.bucket as usize;
                loop {
                    let bucket = &mut self.buckets[at];
                    let used = slots_in_use(bucket);
                    if let Some(slot) = bucket.get_mut(used) {
                        *slot = earlier.tag | (id - LEAD) as Id;
                        break;
                    }
                    at = self.bucket_after(at);
                }
            }
        }
    }
}

/// Zero if the keys are equal. `==` would branch, or call `memcmp` for a leaf.
#[inline(always)]
fn difference<const KEY: usize>(a: &[u32; KEY], b: &[u32; KEY]) -> u32 {
    (0..KEY).fold(0, |bits, index| bits | a[index] ^ b[index])
}

/// The id in a slot that has this tag. If no slot has it, a number too large for an id.
///
/// XOR with the tag leaves only the id of such a slot, and leaves higher bits set in any other.
#[inline(always)]
fn id_with_tag(&[a, b, c, d]: &Bucket, tag: u32) -> Id {
    (a ^ tag).min(b ^ tag).min((c ^ tag).min(d ^ tag))
}

#[inline(always)]
fn slots_in_use(&[a, b, c, d]: &Bucket) -> usize {
    (a / IN_USE + b / IN_USE + c / IN_USE + d / IN_USE) as usize
}
