//! Dropping and moving tiles. Nothing here fails for lack of memory: at worst, the arrays stay
//! larger than they need be, or unsorted.

use alloc::vec::Vec;
use core::mem;

use super::{Store, unlinked};
use crate::kernel::tile::TileRows;
use crate::memory::shrink;
use crate::sparse::index::retain_slots;
use crate::sparse::lattice::Phase;
use crate::sparse::slot::Slot;
use crate::sparse::wake::{CLEAR, SET, marks_for};

impl Store {
    /// Drops every tile, and keeps their memory.
    #[inline]
    pub(in crate::sparse) fn clear(&mut self) {
        self.index.retain(&[], usize::MAX);
        self.truncate();
        for layer in &mut self.layers {
            layer.awake.len = 0;
        }
        self.phase = Phase::Home;
    }

    /// Forgets all but the present generation's cells, as if they had just been set. This
    /// restores the invariant after a change of rule or a step that was left half done.
    pub(in crate::sparse) fn restart(&mut self) {
        let capacity = self.capacity();
        let layer = &mut self.layers[self.phase as usize];
        // The list of awake tiles is about to be replaced, so its array can list those that stay.
        let mut len = 0;
        for (index, rows) in layer.cells.iter().enumerate() {
            layer.awake.slots[len] = Slot::at(index);
            len += usize::from(*rows != TileRows::default());
        }
        let kept = &layer.awake.slots[..len];
        retain_slots(&mut layer.cells, kept, |rows| rows);
        self.index.retain(kept, capacity_for(len, capacity));
        self.truncate();

        let (present, next, marks) = self.parts_mut();
        present.awake.len = 0;
        next.awake.len = 0;
        marks.fill(CLEAR);
        next.cells.fill(TileRows::default());
        for slot in (0..len).map(Slot::at) {
            present.links[slot.index()] = unlinked(slot);
            present.awake.add(slot, marks);
        }
        next.links.copy_from_slice(&present.links);
    }

    /// Frees the tiles that are empty in both phases, unless they or a neighbour are awake.
    /// No tile may have been edited since the last step.
    pub(in crate::sparse) fn free_empty(&mut self) {
        let capacity = self.capacity();
        let (present, next, marks) = self.parts_mut();
        for &slot in next.awake.members() {
            for links in [&present.links, &next.links] {
                for link in links[slot.index()] {
                    let needed = if link == Slot::NONE { slot } else { link };
                    marks[needed.index()] = SET;
                }
            }
        }

        // This needs two arrays, and borrows both. With no edits the present phase's list is empty,
        // and can list the tiles that stay. Each mark, once read, can hold its tile's new index.
        let mut kept = mem::take(&mut present.awake.slots);
        let mut len = 0;
        let tiles = present.cells.iter().zip(&next.cells).zip(&mut *marks);
        for (index, ((now, before), mark)) in tiles.enumerate() {
            let cells = (0..16).fold(0, |any, y| any | now.0[y] | before.0[y]);
            let stays = (*mark == SET) | (cells != 0);
            let new_index = if stays { len } else { Slot::NONE.index() };
            *mark = (new_index as u32).to_ne_bytes();
            kept[len] = Slot::at(index);
            len += usize::from(stays);
        }

        if len < present.cells.len() {
            // `Slot::NONE` has no mark, and the bits of a clear one make it `Slot::NONE` again.
            let moved = |slot: Slot| {
                let mark = marks.get(slot.index()).unwrap_or(&CLEAR);
                Slot::at(u32::from_ne_bytes(*mark) as usize)
            };
            for slot in &mut next.awake.slots[..next.awake.len] {
                *slot = moved(*slot);
            }
            for layer in [present, next] {
                retain_slots(&mut layer.cells, &kept[..len], |rows| rows);
                retain_slots(
                    &mut layer.links,
                    &kept[..len],
                    |[own, across, beyond, diagonal]| {
                        [moved(own), moved(across), moved(beyond), moved(diagonal)]
                    },
                );
            }
            self.index.retain(&kept[..len], capacity_for(len, capacity));
        }
        self.layers[self.phase as usize].awake.slots = kept;
        self.truncate();
        self.marks.fill(CLEAR);
    }

    /// Puts the tiles in reading order, if there is memory for the work.
    pub(in crate::sparse) fn sort(&mut self) {
        let Some(mut moved_to) = self.index.sort() else {
            return;
        };
        for layer in &mut self.layers {
            let awake = &mut layer.awake.slots[..layer.awake.len];
            for slot in layer.links.as_flattened_mut().iter_mut().chain(awake) {
                *slot = *moved_to.get(slot.index()).unwrap_or(&Slot::NONE);
            }
        }
        // Each swap puts one tile in its place.
        for from in 0..moved_to.len() {
            while moved_to[from].index() != from {
                let to = moved_to[from].index();
                for layer in &mut self.layers {
                    layer.cells.swap(from, to);
                    layer.links.swap(from, to);
                }
                self.marks.swap(from, to);
                moved_to.swap(from, to);
            }
        }
    }

    /// Cuts the arrays down to the index's length and capacity.
    #[inline(never)]
    fn truncate(&mut self) {
        #[inline(never)]
        fn truncate<T>(items: &mut Vec<T>, len: usize, capacity: usize) {
            items.truncate(len);
            shrink(items, capacity);
        }

        let len = self.len();
        let capacity = self.capacity();
        for layer in &mut self.layers {
            truncate(&mut layer.cells, len, capacity);
            truncate(&mut layer.links, len, capacity);
            truncate(&mut layer.awake.slots, marks_for(len), marks_for(capacity));
        }
        truncate(&mut self.marks, marks_for(len), marks_for(capacity));
    }
}

/// The capacity to keep for `len` tiles: the present one, unless that is plainly too much.
fn capacity_for(len: usize, capacity: usize) -> usize {
    let ample = (4 * len).max(256);
    if capacity > 2 * ample {
        ample
    } else {
        capacity
    }
}
