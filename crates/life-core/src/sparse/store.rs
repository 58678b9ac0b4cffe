//! The tiles: their cells in both phases, their links, and which of them are awake.
//!
//! Everything rests on one invariant. A tile that is missing, or asleep in some phase, already
//! holds in that phase what stepping the other phase would give it. The exception is an edit:
//! a tile that is awake in the *present* phase may have changed without waking its neighbours,
//! which [`Store::spread_edits`] makes up for.

use alloc::vec::Vec;
use core::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use super::lattice::{Key, Phase};
use super::wake::{self, Mark, Queue};
use crate::Error;
use crate::kernel::tile::Rows;

/// A tile's index in the store's arrays. It changes when empty tiles are freed.
pub(super) type Slot = u32;

/// A link that has not been looked up. It is out of range of every array.
pub(super) const UNLINKED: Slot = Slot::MAX;

/// The hash table's share is its worst, just after it has grown.
pub(super) const BYTES_A_TILE: usize =
    2 * (size_of::<Rows>() + 5 * size_of::<Slot>()) + size_of::<Mark>() + size_of::<Key>() + 12;

/// Every tile in one phase.
#[derive(Clone, Default)]
pub(super) struct Layer {
    pub(super) cells: Vec<Rows>,
    /// The slots of [`Phase::overlapped`]: both the tiles that this one is computed from,
    /// and those that are computed from it.
    pub(super) links: Vec<[Slot; 4]>,
    /// The tiles to compute when this phase next comes round.
    pub(super) awake: Queue,
}

impl Layer {
    fn push(&mut self, slot: Slot) {
        self.cells.push(Rows::default());
        self.links.push([slot, UNLINKED, UNLINKED, UNLINKED]);
        self.awake.slots.push(0);
    }

    fn try_reserve(&mut self, more: usize) -> bool {
        self.cells.try_reserve_exact(more).is_ok()
            && self.links.try_reserve_exact(more).is_ok()
            && self.awake.slots.try_reserve_exact(more).is_ok()
    }

    /// Keeps the first `len` tiles, and room for `capacity`.
    fn truncate(&mut self, len: usize, capacity: usize) {
        truncate(&mut self.cells, len, capacity);
        truncate(&mut self.links, len, capacity);
        truncate(&mut self.awake.slots, len, capacity);
    }
}

fn truncate<T>(items: &mut Vec<T>, len: usize, capacity: usize) {
    items.truncate(len);
    items.shrink_to(capacity);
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
    keys: Vec<Key>,
    table: HashTable<Slot>,
    hasher: DefaultHashBuilder,
    has_rim: bool,
    /// Where [`Store::find_or_insert_nearby`] last ended. It may be out of range.
    recent: usize,
}

impl Store {
    pub(super) fn new() -> Store {
        Store {
            phase: Phase::Home,
            memory_limit: super::DEFAULT_LIMIT,
            layers: Default::default(),
            marks: Vec::new(),
            keys: Vec::new(),
            table: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            has_rim: false,
            recent: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    pub(super) fn capacity(&self) -> usize {
        self.keys.capacity()
    }

    pub(super) fn most_tiles(&self) -> usize {
        (self.memory_limit / BYTES_A_TILE).min(UNLINKED as usize)
    }

    /// Whether any tile [is on the rim](Key::is_on_rim).
    pub(super) fn has_rim(&self) -> bool {
        self.has_rim
    }

    pub(super) fn key(&self, slot: Slot) -> Key {
        self.keys[slot as usize]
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
    pub(super) fn cells(&self, slot: Slot) -> &Rows {
        &self.layer(self.phase).cells[slot as usize]
    }

    /// The same, to edit.
    #[inline]
    pub(super) fn cells_mut(&mut self, slot: Slot) -> &mut Rows {
        let layer = &mut self.layers[self.phase as usize];
        layer.awake.add(slot, &mut self.marks);
        &mut layer.cells[slot as usize]
    }

    /// Whether a tile has a live cell in the present generation.
    pub(super) fn is_occupied(&self, slot: Slot) -> bool {
        *self.cells(slot) != Rows::default()
    }

    /// The tiles that have a live cell in the present generation.
    pub(super) fn occupied(&self) -> impl Iterator<Item = (Key, &Rows)> {
        let tiles = self.keys.iter().copied().zip(&self.layer(self.phase).cells);
        tiles.filter(|(_, rows)| **rows != Rows::default())
    }

    pub(super) fn find(&self, key: Key) -> Option<Slot> {
        let is_it = |slot: &Slot| self.keys[*slot as usize] == key;
        self.table.find(self.hasher.hash_one(key), is_it).copied()
    }

    /// Room must have been [reserved](Self::reserve).
    pub(super) fn find_or_insert(&mut self, key: Key) -> Slot {
        let (keys, hasher) = (&self.keys, &self.hasher);
        let is_it = |slot: &Slot| keys[*slot as usize] == key;
        let rehash = |slot: &Slot| hasher.hash_one(keys[*slot as usize]);
        match self.table.entry(hasher.hash_one(key), is_it, rehash) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                let slot = self.keys.len() as Slot;
                entry.insert(slot);
                self.keys.push(key);
                self.marks.push(wake::CLEAR);
                self.layers.iter_mut().for_each(|layer| layer.push(slot));
                self.has_rim |= key.is_on_rim();
                slot
            }
        }
    }

    /// The same, and with no hashing if the tile is the last one asked for or was added just
    /// after it, as most are when cells come in reading order.
    #[inline]
    pub(super) fn find_or_insert_nearby(&mut self, key: Key) -> Slot {
        self.recent += usize::from(
            self.keys
                .get(self.recent)
                .is_some_and(|last| last.column != key.column),
        );
        if self.keys.get(self.recent) != Some(&key) {
            self.recent = self.find_or_insert(key) as usize;
        }
        self.recent as Slot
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
        let capacity = (2 * self.len())
            .max(16)
            .clamp(needed as usize, self.most_tiles());
        let more = capacity - self.len();
        let rehash = |slot: &Slot| self.hasher.hash_one(self.keys[*slot as usize]);
        // The keys come last, because their capacity stands for that of the whole store.
        if self.layers.iter_mut().all(|layer| layer.try_reserve(more))
            && self.marks.try_reserve_exact(more).is_ok()
            && self.table.try_reserve(more, rehash).is_ok()
            && self.keys.try_reserve_exact(more).is_ok()
        {
            Ok(())
        } else {
            Err(super::out_of_memory(
                capacity,
                "tiles",
                self.capacity() * BYTES_A_TILE,
            ))
        }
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
        self.keys.clear();
        self.table.clear();
        (self.phase, self.has_rim) = (Phase::Home, false);
    }

    /// Forgets all but the present generation's cells, as if they had just been set. This
    /// restores the invariant after a change of rule or a step that was left half done.
    pub(super) fn restart(&mut self) {
        let mut len = 0;
        for slot in 0..self.len() {
            let rows = *self.cells(slot as Slot);
            if rows != Rows::default() {
                self.keys[len] = self.keys[slot];
                self.layers[self.phase as usize].cells[len] = rows;
                len += 1;
            }
        }
        self.layers.iter_mut().for_each(|layer| layer.awake.len = 0);
        self.truncate(len);
        let (present, next, marks) = self.parts_mut();
        marks.fill(wake::CLEAR);
        next.cells.fill(Rows::default());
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
            let is_empty =
                (home.cells[slot] == Rows::default()) & (shifted.cells[slot] == Rows::default());
            let stays = wake::is_set(core::mem::take(&mut self.marks[slot])) | !is_empty;
            *place = if stays { len } else { UNLINKED };
            len += Slot::from(stays);
        }
        let frees_any = (len as usize) < self.len();
        if frees_any {
            self.renumber(&moved_to);
        }
        self.layers[self.phase as usize].awake.slots = moved_to;
        if frees_any {
            self.truncate(len as usize);
        }
    }

    /// Moves each tile down to its new slot, and drops those whose slot is [`UNLINKED`].
    fn renumber(&mut self, moved_to: &[Slot]) {
        let moved = |slot: Slot| *moved_to.get(slot as usize).unwrap_or(&UNLINKED);
        for (from, &to) in moved_to
            .iter()
            .enumerate()
            .filter(|(_, to)| **to != UNLINKED)
        {
            self.keys[to as usize] = self.keys[from];
            for layer in &mut self.layers {
                layer.cells[to as usize] = layer.cells[from];
                layer.links[to as usize] = layer.links[from].map(moved);
            }
        }
        let awake = &mut self.layers[!self.phase as usize].awake;
        for slot in &mut awake.slots[..awake.len] {
            *slot = moved(*slot);
        }
    }

    /// Keeps the first `len` tiles, indexes them afresh, and gives back plainly spare memory.
    fn truncate(&mut self, len: usize) {
        let ample = (4 * len).max(256);
        let capacity = if self.capacity() > 2 * ample {
            ample
        } else {
            self.capacity()
        };
        self.layers
            .iter_mut()
            .for_each(|layer| layer.truncate(len, capacity));
        truncate(&mut self.marks, len, capacity);
        truncate(&mut self.keys, len, capacity);
        let hash = |slot: &Slot| self.hasher.hash_one(self.keys[*slot as usize]);
        self.table.clear();
        self.table.shrink_to(capacity, hash);
        for slot in 0..len as Slot {
            self.table.insert_unique(hash(&slot), slot, hash);
        }
        self.has_rim = self.has_rim && self.keys.iter().any(|key| key.is_on_rim());
    }
}
