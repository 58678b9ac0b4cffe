//! The tiles: their cells in both phases, their links, and which of them are awake.
//!
//! Everything rests on one invariant. A tile that is missing, or asleep in some phase, already
//! holds in that phase what stepping the other phase would give it. The exception is an edit:
//! a tile that is awake in the *present* phase may have changed without waking its neighbours,
//! which [`Store::spread_edits`] makes up for.

use alloc::vec::Vec;

use super::index::{Index, Search, Slot, UNLINKED, shrink};
use super::lattice::{Key, Phase};
use super::wake::{self, Mark, Queue};
use crate::kernel::tile::TileRows;
use crate::{Error, Rect};

/// The hash table's share is its worst, just after it has grown.
pub(super) const BYTES_A_TILE: usize =
    2 * (size_of::<TileRows>() + 5 * size_of::<Slot>()) + size_of::<Mark>() + size_of::<Key>() + 12;

/// Every tile in one phase.
#[derive(Clone, Default)]
pub(super) struct Layer {
    pub(super) cells: Vec<TileRows>,
    /// The slots of [`Phase::overlapped`]: both the tiles that this one is computed from,
    /// and those that are computed from it.
    pub(super) links: Vec<[Slot; 4]>,
    /// The tiles to compute when this phase next comes round.
    pub(super) awake: Queue,
}

impl Layer {
    fn push(&mut self, slot: Slot) {
        self.cells.push(TileRows::default());
        self.links.push([slot, UNLINKED, UNLINKED, UNLINKED]);
        self.awake.slots.push(0);
    }

    fn try_reserve(&mut self, more: usize) -> bool {
        self.cells.try_reserve_exact(more).is_ok()
            && self.links.try_reserve_exact(more).is_ok()
            && self.awake.slots.try_reserve_exact(more).is_ok()
    }

    /// Makes the links and the queue name each tile by its new slot.
    fn renumber(&mut self, moved_to: &[Slot]) {
        let awake = &mut self.awake.slots[..self.awake.len];
        for slot in self.links.as_flattened_mut().iter_mut().chain(awake) {
            *slot = *moved_to.get(*slot as usize).unwrap_or(&UNLINKED);
        }
    }

    /// Keeps the first `len` tiles, and room for `capacity`.
    fn truncate(&mut self, len: usize, capacity: usize) {
        truncate(&mut self.cells, len, capacity);
        truncate(&mut self.links, len, capacity);
        truncate(&mut self.awake.slots, len, capacity);
    }
}

fn truncate<T: Copy>(items: &mut Vec<T>, len: usize, capacity: usize) {
    items.truncate(len);
    shrink(items, capacity);
}

#[derive(Clone)]
pub(super) struct Store {
    /// The phase of the present generation. The other holds the generation before.
    pub(super) phase: Phase,
    /// In bytes.
    pub(super) memory_limit: usize,
    layers: [Layer; 2],
    /// Between steps, those of edited tiles are set and no others.
    marks: Vec<Mark>,
    /// Every array has at least its capacity.
    index: Index,
}

impl Store {
    pub(super) fn new(phase: Phase, memory_limit: usize) -> Store {
        Store {
            phase,
            memory_limit,
            layers: Default::default(),
            marks: Vec::new(),
            index: Index::default(),
        }
    }

    /// A store with this one's phase and limit, and no tiles.
    pub(super) fn blank(&self) -> Store {
        Store::new(self.phase, self.memory_limit)
    }

    pub(super) fn try_clone(&self) -> Result<Store, Error> {
        let mut copy = self.blank();
        copy.allocate(self.len())?;
        for (copy, layer) in copy.layers.iter_mut().zip(&self.layers) {
            copy.cells.extend_from_slice(&layer.cells);
            copy.links.extend_from_slice(&layer.links);
            copy.awake.slots.extend_from_slice(&layer.awake.slots);
            copy.awake.len = layer.awake.len;
        }
        copy.marks.extend_from_slice(&self.marks);
        for key in self.index.keys() {
            copy.index.find_or_insert(*key);
        }
        Ok(copy)
    }

    pub(super) fn len(&self) -> usize {
        self.index.keys().len()
    }

    pub(super) fn capacity(&self) -> usize {
        self.index.capacity()
    }

    pub(super) fn most_tiles(&self) -> usize {
        (self.memory_limit / BYTES_A_TILE).min(UNLINKED as usize)
    }

    pub(super) fn index(&self) -> &Index {
        &self.index
    }

    pub(super) fn key(&self, slot: Slot) -> Key {
        self.index.keys()[slot as usize]
    }

    pub(super) fn layer(&self, phase: Phase) -> &Layer {
        &self.layers[phase as usize]
    }

    /// The layers of the present generation and of the next, and the marks.
    pub(super) fn parts_mut(&mut self) -> (&mut Layer, &mut Layer, &mut [Mark]) {
        let [home, shifted] = &mut self.layers;
        match self.phase {
            Phase::Home => (home, shifted, &mut self.marks),
            Phase::Shifted => (shifted, home, &mut self.marks),
        }
    }

    /// A tile's cells in the present generation.
    pub(super) fn cells(&self, slot: Slot) -> &TileRows {
        &self.layer(self.phase).cells[slot as usize]
    }

    /// The same, to edit.
    #[inline]
    pub(super) fn cells_mut(&mut self, slot: Slot) -> &mut TileRows {
        let layer = &mut self.layers[self.phase as usize];
        layer.awake.add(slot, &mut self.marks);
        &mut layer.cells[slot as usize]
    }

    /// Whether a tile has a live cell in the present generation.
    pub(super) fn is_occupied(&self, slot: Slot) -> bool {
        *self.cells(slot) != TileRows::default()
    }

    /// The tiles that have a live cell in the present generation.
    pub(super) fn occupied(&self) -> impl Iterator<Item = (Key, &TileRows)> {
        let tiles = self
            .index
            .keys()
            .iter()
            .copied()
            .zip(&self.layer(self.phase).cells);
        tiles.filter(|(_, rows)| **rows != TileRows::default())
    }

    /// The tiles that meet `area`, which is not empty. Empty ones come too, in no set order.
    #[inline]
    pub(super) fn search(&self, area: Rect) -> Search {
        let (first, last) = self.phase.keys(area);
        self.index.search(first, last)
    }

    /// Room must have been [reserved](Self::reserve).
    #[inline]
    pub(super) fn find_or_insert(&mut self, key: Key) -> Slot {
        let slot = self.index.find_nearby(key);
        if slot as usize == self.marks.len() {
            self.marks.push(wake::CLEAR);
            self.layers.iter_mut().for_each(|layer| layer.push(slot));
        }
        slot
    }

    /// Makes room for `more` tiles.
    #[inline]
    pub(super) fn reserve(&mut self, more: u64) -> Result<(), Error> {
        let needed = more.saturating_add(self.len() as u64);
        if needed <= self.capacity().min(self.most_tiles()) as u64 || more == 0 {
            Ok(())
        } else {
            self.grow(needed)
        }
    }

    #[cold]
    fn grow(&mut self, needed: u64) -> Result<(), Error> {
        if needed > self.most_tiles() as u64 {
            return Err(self.over_limit(needed.into()));
        }
        let doubled = (2 * self.len()).max(16);
        self.allocate(doubled.clamp(needed as usize, self.most_tiles()))
    }

    fn allocate(&mut self, capacity: usize) -> Result<(), Error> {
        let more = capacity - self.len();
        // The index comes last, because its capacity stands for that of the whole store.
        if self.layers.iter_mut().all(|layer| layer.try_reserve(more))
            && self.marks.try_reserve_exact(more).is_ok()
            && self.index.try_reserve(more)
        {
            return Ok(());
        }
        let held = self.capacity() * BYTES_A_TILE;
        Err(super::out_of_memory(capacity, "tiles", held))
    }

    pub(super) fn over_limit(&self, tiles: u128) -> Error {
        Error::MemoryLimit {
            what: alloc::format!("a sparse grid of {tiles} tiles"),
            limit: self.memory_limit as u64,
        }
    }

    /// Completes a tile's links in one phase, adding any tiles that are missing.
    pub(super) fn link(&mut self, slot: Slot, phase: Phase) -> Result<(), Error> {
        self.reserve(3)?;
        let keys = phase.overlapped(self.key(slot));
        for (side, key) in keys.into_iter().enumerate().skip(1) {
            if self.layer(phase).links[slot as usize][side] == UNLINKED {
                let other = self.find_or_insert(key);
                self.layers[phase as usize].links[slot as usize][side] = other;
                self.layers[!phase as usize].links[other as usize][side] = slot;
            }
        }
        Ok(())
    }

    /// Wakes the tiles whose next generation an edit may have changed.
    pub(super) fn spread_edits(&mut self) -> Result<(), Error> {
        let edited = self.layer(self.phase).awake.len;
        if edited == 0 {
            return Ok(());
        }
        for i in 0..edited {
            self.link(self.layer(self.phase).awake.slots[i], self.phase)?;
        }
        let (present, next, marks) = self.parts_mut();
        present.awake.mark(wake::CLEAR, marks);
        next.awake.mark(wake::SET, marks);
        for &slot in present.awake.members() {
            for link in present.links[slot as usize] {
                next.awake.add(link, marks);
            }
        }
        next.awake.mark(wake::CLEAR, marks);
        Ok(())
    }

    /// Drops every tile, and keeps their memory.
    pub(super) fn clear(&mut self) {
        for layer in &mut self.layers {
            layer.truncate(0, usize::MAX);
            layer.awake.len = 0;
        }
        self.marks.clear();
        self.index.retain(usize::MAX, |_| false);
        self.phase = Phase::Home;
    }

    /// Forgets all but the present generation's cells, as if they had just been set. This
    /// restores the invariant after a change of rule or a step that was left half done.
    pub(super) fn restart(&mut self) {
        let len = self.occupied().count();
        let (capacity, empty) = (self.capacity_for(len), TileRows::default());
        let cells = &mut self.layers[self.phase as usize].cells;
        self.index.retain(capacity, |slot| cells[slot] != empty);
        cells.retain(|rows| *rows != empty);
        self.layers.iter_mut().for_each(|layer| layer.awake.len = 0);
        self.truncate();
        let (present, next, marks) = self.parts_mut();
        marks.fill(wake::CLEAR);
        next.cells.fill(TileRows::default());
        for slot in 0..len as Slot {
            present.links[slot as usize] = [slot, UNLINKED, UNLINKED, UNLINKED];
            present.awake.add(slot, marks);
        }
        next.links.copy_from_slice(&present.links);
    }

    /// Frees the tiles that are empty in both phases, unless they or a neighbour are awake.
    /// No edit may be pending.
    pub(super) fn free_empty(&mut self) {
        // With no edit pending this queue is idle, and lends its array: nothing is allocated.
        let mut moved_to = core::mem::take(&mut self.layers[self.phase as usize].awake.slots);
        let [home, shifted] = &self.layers;
        for &slot in self.layers[!self.phase as usize].awake.members() {
            for link in home.links[slot as usize]
                .iter()
                .chain(&shifted.links[slot as usize])
            {
                self.marks[if *link == UNLINKED { slot } else { *link } as usize] = wake::SET;
            }
        }
        let mut len = 0;
        for (slot, place) in moved_to.iter_mut().enumerate() {
            let is_empty = (home.cells[slot] == TileRows::default())
                & (shifted.cells[slot] == TileRows::default());
            let stays = wake::is_set(core::mem::take(&mut self.marks[slot])) | !is_empty;
            *place = if stays { len } else { UNLINKED };
            len += Slot::from(stays);
        }
        let frees_any = (len as usize) < self.len();
        if frees_any {
            let capacity = self.capacity_for(len as usize);
            self.index
                .retain(capacity, |slot| moved_to[slot] != UNLINKED);
            for layer in &mut self.layers {
                layer.renumber(&moved_to);
                for (from, &to) in moved_to
                    .iter()
                    .enumerate()
                    .filter(|(_, to)| **to != UNLINKED)
                {
                    layer.cells[to as usize] = layer.cells[from];
                    layer.links[to as usize] = layer.links[from];
                }
            }
        }
        self.layers[self.phase as usize].awake.slots = moved_to;
        if frees_any {
            self.truncate();
        }
    }

    /// Puts the tiles in reading order, if there is memory for the work.
    pub(super) fn sort(&mut self) {
        let Some(mut moved_to) = self.index.sort() else {
            return;
        };
        for layer in &mut self.layers {
            layer.renumber(&moved_to);
        }
        for slot in 0..moved_to.len() {
            while moved_to[slot] as usize != slot {
                let to = moved_to[slot] as usize;
                for layer in &mut self.layers {
                    layer.cells.swap(slot, to);
                    layer.links.swap(slot, to);
                }
                self.marks.swap(slot, to);
                moved_to.swap(slot, to);
            }
        }
    }

    /// The capacity to keep for `len` tiles: the present one, unless that is plainly too much.
    fn capacity_for(&self, len: usize) -> usize {
        let ample = (4 * len).max(256);
        if self.capacity() > 2 * ample {
            ample
        } else {
            self.capacity()
        }
    }

    /// Cuts the arrays down to the index's length and capacity.
    fn truncate(&mut self) {
        let (len, capacity) = (self.len(), self.capacity());
        for layer in &mut self.layers {
            layer.truncate(len, capacity);
        }
        truncate(&mut self.marks, len, capacity);
    }
}
