//! The transposition table: proven facts about positions, any of which may be forgotten.

use alloc::vec;
use alloc::vec::Vec;

use crate::board::Key;

/// A number of moves, counting both players'.
pub(super) type Plies = u16;

/// Further off than any win.
pub(super) const NEVER: Plies = Plies::MAX;

/// What is proven about how soon the player to move can force a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    /// They cannot within this many plies. [`NEVER`] means that they cannot at all.
    pub(super) not_within: Plies,
    /// They can within this many. [`NEVER`] means that no win is known.
    pub(super) within: Plies,
}

impl Bounds {
    const NONE: Bounds = Bounds::not_within(0);

    pub(super) const fn not_within(plies: Plies) -> Bounds {
        Bounds {
            not_within: plies,
            within: NEVER,
        }
    }

    pub(super) const fn within(plies: Plies) -> Bounds {
        Bounds {
            not_within: 0,
            within: plies,
        }
    }

    /// A measure of the work that it would take to prove this again.
    fn worth(self) -> Plies {
        if self.within == NEVER {
            self.not_within
        } else {
            self.within
        }
    }
}

/// The size, rules and history under which a fact holds. It is invisible under any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Context(u32);

/// [`Key::low`], then the context and both bounds. No context is 0, so zeroes are an empty entry.
type Entry = [u64; 2];

/// The entries among which a position may be, newest first. They fill a cache line.
const BUCKET: usize = 4;

#[derive(Clone)]
pub(super) struct Table {
    entries: Vec<Entry>,
    /// The first entry that starts a cache line. It affects speed alone.
    start: usize,
    buckets: usize,
    last_context: Context,
}

impl Table {
    /// The system zeroes the memory a page at a time, when it is first used.
    pub(super) fn new(bytes: usize) -> Table {
        Table::from_entries(vec![[0; 2]; Table::entries_in(bytes)])
    }

    pub(super) fn try_new(bytes: usize) -> Option<Table> {
        bytemuck::try_zeroed_vec(Table::entries_in(bytes))
            .ok()
            .map(Table::from_entries)
    }

    fn entries_in(bytes: usize) -> usize {
        (bytes / size_of::<[Entry; BUCKET]>()).max(16) * BUCKET
    }

    fn from_entries(entries: Vec<Entry>) -> Table {
        Table {
            start: entries.as_ptr().align_offset(size_of::<[Entry; BUCKET]>()) % BUCKET,
            buckets: entries.len() / BUCKET - 1,
            entries,
            last_context: Context::default(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.entries.as_slice())
    }

    /// A context that no entry has, or `None` once they have all been used.
    pub(super) fn new_context(&mut self) -> Option<Context> {
        self.last_context.0 = self.last_context.0.checked_add(1)?;
        Some(self.last_context)
    }

    pub(super) fn clear(&mut self) {
        self.entries.fill([0; 2]);
        self.last_context = Context::default();
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key, context: Context) -> Bounds {
        let bucket = &self.entries[self.bucket_start(key)..][..BUCKET];
        find(bucket, key, context).map_or(Bounds::NONE, |slot| bounds(bucket[slot]))
    }

    /// Adds to what is known. A new position displaces the cheaper of its bucket's two oldest.
    #[inline]
    pub(super) fn learn(&mut self, key: Key, context: Context, mut fact: Bounds) {
        let start = self.bucket_start(key);
        let bucket = &mut self.entries[start..][..BUCKET];
        let slot = if let Some(slot) = find(bucket, key, context) {
            let known = bounds(bucket[slot]);
            fact.not_within = fact.not_within.max(known.not_within);
            fact.within = fact.within.min(known.within);
            slot
        } else {
            let worth = |entry| (context_of(entry) == context).then(|| bounds(entry).worth());
            let keeps_oldest = worth(bucket[3]) > worth(bucket[2]);
            bucket[3] = bucket[2 + usize::from(keeps_oldest)];
            (bucket[2], bucket[1]) = (bucket[1], bucket[0]);
            0
        };
        let both = u64::from(fact.not_within) << 16 | u64::from(fact.within);
        bucket[slot] = [key.low, u64::from(context.0) << 32 | both];
    }

    /// An entry omits [`Key::high`], which on a one-word board is the colour to move. A history can
    /// bar a position and not its twin of the other colour, so the two must not share a bucket.
    /// Their hashes differ by the multiplier, which is more than a third of the table either way.
    #[inline(always)]
    fn bucket_start(&self, key: Key) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let bits = key.low ^ key.high;
        let hash = (bits ^ bits >> 29).wrapping_mul(GOLDEN_RATIO);
        self.start + ((u128::from(hash) * self.buckets as u128) >> 64) as usize * BUCKET
    }
}

#[inline(always)]
fn find(bucket: &[Entry], key: Key, context: Context) -> Option<usize> {
    bucket
        .iter()
        .position(|&entry| entry[0] == key.low && context_of(entry) == context)
}

#[inline(always)]
fn context_of([_, data]: Entry) -> Context {
    Context((data >> 32) as u32)
}

#[inline(always)]
fn bounds([_, data]: Entry) -> Bounds {
    Bounds {
        not_within: (data >> 16) as Plies,
        within: data as Plies,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_and_its_twin_of_the_other_colour_never_share_a_fact() {
        let mut table = Table::new(0);
        let context = table.new_context().unwrap();
        for low in (0..10_000_u64).map(|n| n.wrapping_pow(7)) {
            let (position, twin) = (Key { low, high: 0 }, Key { low, high: 1 });
            assert_ne!(table.bucket_start(position), table.bucket_start(twin));
            table.learn(position, context, Bounds::within(3));
            assert_eq!(table.get(twin, context), Bounds::NONE);
        }
    }
}
