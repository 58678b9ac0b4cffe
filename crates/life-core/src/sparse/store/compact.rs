//! Dropping and moving tiles. Nothing here needs memory, though some of it would like some.

use core::mem;

use super::{Store, unlinked};
use crate::kernel::tile::{Mark, Slot, TileRows};
use crate::memory::shrink;
use crate::sparse::index::keep;
use crate::sparse::lattice::Phase;

impl Store {
    /// Drops every tile, and keeps their memory.
    pub(in crate::sparse) fn clear(&mut self) {
        self.index.keep(&[], usize::MAX);
        self.truncate();
        self.layers.iter_mut().for_each(|layer| layer.awake.len = 0);
        self.phase = Phase::Home;
    }

    /// Forgets all but the present generation's cells, as if they had just been set. This
    /// restores the invariant after a change of rule or a step that was left half done.
    pub(in crate::sparse) fn restart(&mut self) {
        let (capacity, layer) = (self.capacity(), &mut self.layers[self.phase as usize]);
        let mut len = 0;
        for (index, rows) in layer.cells.iter().enumerate() {
            layer.awake.slots[len] = Slot::at(index);
            len += usize::from(*rows != TileRows::default());
        }
        let kept = &layer.awake.slots[..len];
        keep(&mut layer.cells, kept, |rows| rows);
        self.index.keep(kept, capacity_for(len, capacity));
        self.truncate();
        let (present, next, marks) = self.parts_mut();
        (present.awake.len, next.awake.len) = (0, 0);
        marks.fill(Mark::CLEAR);
        next.cells.fill(TileRows::default());
        for slot in (0..len).map(Slot::at) {
            present.links[slot.index()] = unlinked(slot);
            present.awake.add(slot, marks);
        }
        next.links.copy_from_slice(&present.links);
    }

    /// Frees the tiles that are empty in both phases, unless they or a neighbour are awake.
    /// No edit may be pending.
    pub(in crate::sparse) fn free_empty(&mut self) {
        let capacity = self.capacity();
        let (present, next, marks) = self.parts_mut();
        // With no edit pending this queue is idle, and lends its array.
        let mut kept = mem::take(&mut present.awake.slots);
        for &slot in next.awake.members() {
            for link in present.links[slot.index()]
                .into_iter()
                .chain(next.links[slot.index()])
            {
                marks[if link == Slot::NONE { slot } else { link }.index()] = Mark::SET;
            }
        }
        // The marks then lend theirs, for each tile's new index.
        let mut len = 0;
        let tiles = present.cells.iter().zip(&next.cells).zip(&mut *marks);
        for (index, ((now, before), mark)) in tiles.enumerate() {
            let cells = (0..16).fold(0, |any, y| any | now.0[y] | before.0[y]);
            let stays = mark.is_set() | (cells != 0);
            kept[len] = Slot::at(index);
            mark.0 = (if stays { len } else { Slot::NONE.index() } as u32).to_ne_bytes();
            len += usize::from(stays);
        }
        let frees_any = len < marks.len();
        if frees_any {
            let moved = |slot: Slot| {
                let mark = marks.get(slot.index()).unwrap_or(&Mark::CLEAR);
                Slot::at(u32::from_ne_bytes(mark.0) as usize)
            };
            for slot in &mut next.awake.slots[..next.awake.len] {
                *slot = moved(*slot);
            }
            for layer in [present, next] {
                keep(&mut layer.cells, &kept[..len], |rows| rows);
                keep(&mut layer.links, &kept[..len], |links| links.map(moved));
            }
            self.index.keep(&kept[..len], capacity_for(len, capacity));
        }
        self.layers[self.phase as usize].awake.slots = kept;
        self.truncate();
        self.marks.fill(Mark::CLEAR);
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
    fn truncate(&mut self) {
        fn truncate<T: Copy>(items: &mut alloc::vec::Vec<T>, len: usize, capacity: usize) {
            items.truncate(len);
            shrink(items, capacity);
        }
        let (len, capacity) = (self.len(), self.capacity());
        for layer in &mut self.layers {
            truncate(&mut layer.cells, len, capacity);
            truncate(&mut layer.links, len, capacity);
            truncate(&mut layer.awake.slots, len, capacity);
        }
        truncate(&mut self.marks, len, capacity);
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
