//! A rule file's table or tree, behind a cache of its answers.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::rule_tree::RuleTree;
use super::table::Table;
use crate::Neighborhood;

/// The cache has `2^SLOT_BITS` slots.
const SLOT_BITS: u32 = 17;

pub(super) enum Source {
    Table(Table),
    Tree(RuleTree),
}

pub(crate) struct Lookup {
    source: Source,
    /// All ones in the byte of each neighbour that the rule looks at, clockwise from north.
    mask: u64,
    slots: OnceLock<Vec<AtomicU64>>,
}

impl Lookup {
    pub(super) fn new(source: Source) -> Lookup {
        let neighbors = match &source {
            Source::Table(table) => table.neighbors,
            Source::Tree(tree) => tree.neighbors,
        };
        Lookup {
            mask: neighbors.iter().map(|index| 0xff << (8 * index)).sum(),
            source,
            slots: OnceLock::new(),
        }
    }

    #[inline]
    pub(crate) fn cache(&self) -> Cache<'_> {
        let empty = || (0..1 << SLOT_BITS).map(|_| AtomicU64::new(0)).collect();
        Cache {
            source: &self.source,
            mask: self.mask,
            slots: &self.slots.get_or_init(empty)[..1 << SLOT_BITS],
        }
    }
}

/// The answers last given, which all threads share.
///
/// The neighbours' 64 bits are multiplied by an odd number, which mixes them and loses nothing. The
/// top 17 bits of the product, and the centre, choose a slot. The slot holds the other 47, a bit
/// that says it is filled, the centre and the answer. So a slot is one word, and a match is exact.
#[derive(Clone, Copy)]
pub(crate) struct Cache<'a> {
    source: &'a Source,
    mask: u64,
    slots: &'a [AtomicU64],
}

impl Cache<'_> {
    #[inline(always)]
    pub(crate) fn next(self, block: Neighborhood<u8>) -> u8 {
        let (center, neighbors) = (block.center(), u64::from_le_bytes(block.neighbors()));
        let mixed = (neighbors & self.mask).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = &self.slots[(mixed >> (64 - SLOT_BITS)) as usize ^ usize::from(center)];
        let key = mixed << SLOT_BITS | 1 << 16 | u64::from(center) << 8;
        match u8::try_from(slot.load(Relaxed) ^ key) {
            Ok(state) => state,
            Err(_) => {
                let state = self.source.next(center, neighbors.to_le_bytes());
                slot.store(key | u64::from(state), Relaxed);
                state
            }
        }
    }
}

impl Source {
    #[cold]
    fn next(&self, center: u8, neighbors: [u8; 8]) -> u8 {
        match self {
            Source::Table(table) => table.next(center, neighbors),
            Source::Tree(tree) => tree.next(center, neighbors),
        }
    }
}
