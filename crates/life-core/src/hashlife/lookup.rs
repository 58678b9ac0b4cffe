//! Interning many keys at once.
//!
//! One at a time, each would wait for memory twice: for its bucket, then for its entry. Here a
//! group goes through three passes, and each fetches what the next will read. Only a key with no
//! known answer leads to a branch that is hard to predict, so the cache misses overlap.

use alloc::vec::Vec;
use core::ops::Range;

use super::frame::Snag;
use super::store::Shelf;
use super::table::{Id, PENDING, Probe, Table};

const GROUP: usize = 128;

/// One thread's lookups.
pub(super) struct Finder {
    /// For each key its id or its result, or else [`PENDING`] and its id if it has no result yet.
    pub(super) found: Vec<Id>,
    /// The places in `found` of the last kind.
    pub(super) missing: Vec<u16>,
    /// If there are several threads, the unused ids that this one has on each shelf.
    pub(super) own_ids: Vec<Range<Id>>,
    probes: [Probe; GROUP],
}

impl Finder {
    pub(super) fn new() -> Finder {
        Finder {
            found: Vec::new(),
            missing: Vec::new(),
            own_ids: Vec::new(),
            probes: [Probe::default(); GROUP],
        }
    }

    /// Interns the keys in the table of `shelf`, and finds their results, or else their ids.
    #[inline(never)]
    pub(super) fn find<const K: usize, const R: usize, const RESULTS: bool>(
        &mut self,
        table: &Table<K, R>,
        shelf: Shelf,
        keys: &[[u32; K]],
    ) -> Result<(), Snag> {
        let (view, no_room) = (table.view(), Snag::NoRoom(shelf, keys.len()));
        let answer = |id: Id| if RESULTS { view.get(id).result() } else { id };
        let mut own = self.own_ids.get_mut(shelf.index());
        self.missing.clear();
        self.missing.try_reserve(keys.len())?;
        self.found
            .try_reserve(keys.len().saturating_sub(self.found.len()))?;
        self.found.resize(keys.len(), 0);

        for start in (0..keys.len()).step_by(GROUP) {
            let keys = &keys[start..keys.len().min(start + GROUP)];
            let (found, probes) = (
                &mut self.found[start..][..keys.len()],
                &mut self.probes[..keys.len()],
            );
            for (probe, key) in probes.iter_mut().zip(keys) {
                *probe = view.probe(key);
            }
            for (id, probe) in found.iter_mut().zip(&*probes) {
                *id = view.guess(*probe);
            }
            // A mask, because loads would wait behind a store to a list of unknown length.
            let mut missed = 0_u128;
            for (found, key) in found.iter_mut().zip(keys).rev() {
                let difference = view.get(*found).difference(key);
                *found = answer(*found);
                missed = 2 * missed + u128::from(difference | *found & PENDING != 0);
            }
            while missed != 0 {
                let index = missed.trailing_zeros() as usize;
                let Some(id) = view.intern(&keys[index], probes[index], own.as_deref_mut()) else {
                    return Err(no_room);
                };
                found[index] = answer(id);
                if RESULTS && found[index] >= PENDING {
                    found[index] = id | PENDING;
                    self.missing.push((start + index) as u16);
                }
                missed &= missed - 1;
            }
        }
        Ok(())
    }
}
