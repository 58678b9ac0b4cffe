//! What one walk of the tree has found so far, so that it need not visit a square twice.

use core::hash::{BuildHasher, Hasher};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::memory::NoRoom;

/// A hash map that reports a lack of memory.
///
/// Its keys are plain words, so that all the walks share the code of a few maps. A map for each
/// walk's own type of key would take much longer to compile.
pub(super) struct Memo<const WORDS: usize, V> {
    table: HashTable<([u64; WORDS], V)>,
    hasher: DefaultHashBuilder,
}

impl<const WORDS: usize, V: Copy> Memo<WORDS, V> {
    #[inline(never)]
    pub(super) fn new() -> Self {
        Memo {
            table: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }

    #[inline(never)]
    pub(super) fn get(&self, key: [u64; WORDS]) -> Option<V> {
        let has_key = |(other, _): &([u64; WORDS], V)| (0..WORDS).all(|at| other[at] == key[at]);
        let (_, value) = self.table.find(hash(&self.hasher, &key), has_key)?;
        Some(*value)
    }

    /// The key must be new.
    #[inline(never)]
    pub(super) fn insert(&mut self, key: [u64; WORDS], value: V) -> Result<(), NoRoom> {
        let entry = (key, value);
        let hash_of = |(key, _): &([u64; WORDS], V)| hash(&self.hasher, key);
        self.table.try_reserve(1, hash_of).or(Err(NoRoom::System))?;
        self.table.insert_unique(hash_of(&entry), entry, hash_of);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn clear(&mut self) {
        self.table.clear();
    }

    /// The bytes that it would take during the next insertion, if that would make it grow. It then
    /// holds its old table and one of twice the size.
    pub(super) fn bytes_to_grow(&self) -> Option<usize> {
        (self.table.len() == self.table.capacity()).then(|| 3 * self.table.allocation_size())
    }
}

fn hash<const WORDS: usize>(hasher: &DefaultHashBuilder, key: &[u64; WORDS]) -> u64 {
    let mut hasher = hasher.build_hasher();
    for &word in key {
        hasher.write_u64(word);
    }
    hasher.finish()
}

/// A key made of one word and four ids.
#[inline]
pub(super) fn key_with_ids(word: u64, [a, b, c, d]: [u32; 4]) -> [u64; 3] {
    let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
    [word, pair(a, b), pair(c, d)]
}
