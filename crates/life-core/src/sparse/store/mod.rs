//! The tiles: their cells in both phases, their links, and which of them are awake.
//!
//! Everything rests on one invariant. A tile that is missing, or asleep in some phase, already
//! holds in that phase what stepping the other phase would give it. The exception is an edit:
//! a tile that is awake in the *present* phase may have changed without waking its neighbours,
//! which [`Store::spread_edits`] makes up for.

mod compact;

use alloc::vec::Vec;

use super::index::{Index, Search};
use super::lattice::{Key, Phase};
use super::slot::Slot;
use super::wake::{CLEAR, Mark, SET, TileList, marks_for};
use crate::kernel::tile::{BLOCK, TileRows};
use crate::{Error, Rect};

/// In each phase a tile has its cells, four links and a place in a list. The last 12 bytes are the
/// hash table's, just after it has grown.
pub(super) const BYTES_A_TILE: usize =
    2 * (size_of::<TileRows>() + 5 * size_of::<Slot>()) + size_of::<Mark>() + size_of::<Key>() + 12;

/// Every tile in one phase.
#[derive(Clone, Default)]
pub(super) struct Layer {
    pub(super) cells: Vec<TileRows>,
    /// The slots of [`Phase::overlapped`]: both the tiles that this one is worked out from,
    /// and those that are worked out from it. One that has not been looked up is [`Slot::NONE`].
    pub(super) links: Vec<[Slot; 4]>,
    /// The tiles to step when this phase next comes round.
    pub(super) awake: TileList,
}

impl Layer {
    fn push(&mut self, slot: Slot) {
        self.cells.push(TileRows::default());
        self.links.push(unlinked(slot));
    }

    fn try_reserve(&mut self, more: usize, more_marks: usize) -> bool {
        self.cells.try_reserve_exact(more).is_ok()
            && self.links.try_reserve_exact(more).is_ok()
            && self.awake.slots.try_reserve_exact(more_marks).is_ok()
    }
}

fn unlinked(slot: Slot) -> [Slot; 4] {
    [slot, Slot::NONE, Slot::NONE, Slot::NONE]
}

#[derive(Clone)]
pub(super) struct Store {
    /// The phase of the present generation. The other holds the generation before.
    pub(super) phase: Phase,
    /// In bytes.
    pub(super) memory_limit: usize,
    layers: [Layer; 2],
    /// Between steps, those of edited tiles are set and no others. There are [`marks_for`] all tiles.
    marks: Vec<Mark>,
    /// Its capacity stands for that of the store: every other array has at least as much.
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

    #[inline]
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
            copy.index.find_or_insert_nearby(*key);
        }
        Ok(copy)
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.index.keys().len()
    }

    pub(super) fn capacity(&self) -> usize {
        self.index.capacity()
    }

    /// The most tiles that the memory limit allows.
    pub(super) fn most_tiles(&self) -> usize {
        (self.memory_limit / BYTES_A_TILE).min(Slot::NONE.index())
    }

    pub(super) fn index(&self) -> &Index {
        &self.index
    }

    pub(super) fn key(&self, slot: Slot) -> Key {
        self.index.keys()[slot.index()]
    }

    #[inline]
    pub(super) fn layer(&self, phase: Phase) -> &Layer {
        &self.layers[phase as usize]
    }

    /// The number of tiles to step for the next generation.
    #[inline]
    pub(super) fn awake(&self) -> usize {
        self.layer(!self.phase).awake.len
    }

    /// The layers of the present generation and of the next, and the marks.
    #[inline(always)]
    pub(super) fn parts_mut(&mut self) -> (&mut Layer, &mut Layer, &mut Vec<Mark>) {
        let [home, shifted] = &mut self.layers;
        match self.phase {
            Phase::Home => (home, shifted, &mut self.marks),
            Phase::Shifted => (shifted, home, &mut self.marks),
        }
    }

    /// A tile's cells in the present generation.
    pub(super) fn cells(&self, slot: Slot) -> &TileRows {
        &self.layer(self.phase).cells[slot.index()]
    }

    /// The same, to edit. The tile is noted as edited.
    #[inline]
    pub(super) fn cells_mut(&mut self, slot: Slot) -> &mut TileRows {
        let layer = &mut self.layers[self.phase as usize];
        layer.awake.add(slot, &mut self.marks);
        &mut layer.cells[slot.index()]
    }

    /// Whether a tile has a live cell in the present generation.
    pub(super) fn is_occupied(&self, slot: Slot) -> bool {
        *self.cells(slot) != TileRows::default()
    }

    /// The tiles that have a live cell in the present generation.
    pub(super) fn occupied(&self) -> impl Iterator<Item = (Key, &TileRows)> {
        let keys = self.index.keys().iter().copied();
        let tiles = keys.zip(&self.layer(self.phase).cells);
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
        let slot = self.index.find_or_insert_nearby(key);
        self.push_if_new(slot);
        slot
    }

    /// If the index has just added this tile, gives it its place in the other arrays.
    #[inline]
    fn push_if_new(&mut self, slot: Slot) {
        if slot.index() == self.layers[0].cells.len() {
            self.push(slot);
        }
    }

    #[inline(never)]
    fn push(&mut self, slot: Slot) {
        for layer in &mut self.layers {
            layer.push(slot);
        }
        if slot.index() == self.marks.len() {
            self.marks.extend_from_slice(&[CLEAR; BLOCK]);
            for layer in &mut self.layers {
                layer.awake.slots.extend_from_slice(&[slot; BLOCK]);
            }
        }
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

    #[inline(never)]
    fn allocate(&mut self, capacity: usize) -> Result<(), Error> {
        let more = capacity - self.len();
        let more_marks = marks_for(capacity) - self.marks.len();
        // The index comes last, so that its capacity grows only if all the others have.
        if self
            .layers
            .iter_mut()
            .all(|layer| layer.try_reserve(more, more_marks))
            && self.marks.try_reserve_exact(more_marks).is_ok()
            && self.index.try_reserve(more)
        {
            return Ok(());
        }
        let what = alloc::format!("a sparse grid of {capacity} tiles");
        Err(Error::out_of_memory(what))
    }

    #[cold]
    pub(super) fn over_limit(&self, tiles: u128) -> Error {
        let what = alloc::format!("a sparse grid of {tiles} tiles");
        Error::memory_limit(what, self.memory_limit as u64)
    }

    /// Completes the links of the first `count` tiles that are awake in a phase, adding any tiles
    /// that are missing.
    #[inline(never)]
    pub(super) fn link_awake(&mut self, count: usize, phase: Phase) -> Result<(), Error> {
        // Many at once are a pattern that has just been loaded, probably in reading order. A few are
        // at the edge of one that grows. Those will soon wake in the other phase too, so linking
        // that now, if there is ample room, spares a sweep the interruption.
        let are_many = count > 64;
        let links_both = !are_many && self.len() + 6 * count < self.most_tiles() / 2;
        for i in 0..count {
            let slot = self.layer(phase).awake.slots[i];
            self.link(slot, phase, are_many)?;
            if links_both {
                self.link(slot, !phase, false)?;
                self.link_ring(slot);
            }
        }
        Ok(())
    }

    /// Links the six tiles that one tile is linked to with each other. They form a ring round it, in
    /// which each overlaps the next, so this needs no lookup.
    #[inline(always)]
    fn link_ring(&mut self, slot: Slot) {
        for phase in [Phase::Home, Phase::Shifted] {
            let [_, across, beyond, diagonal] = self.layer(phase).links[slot.index()];
            let [_, behind, ..] = self.layer(!phase).links[slot.index()];
            self.join(phase, beyond, 1, diagonal);
            self.join(phase, across, 2, diagonal);
            self.join(phase, behind, 3, beyond);
        }
    }

    /// Makes `other` the link of `slot` on this side in this phase, and sets the link back.
    #[inline(always)]
    fn join(&mut self, phase: Phase, slot: Slot, side: usize, other: Slot) {
        self.layers[phase as usize].links[slot.index()][side] = other;
        self.layers[!phase as usize].links[other.index()][side] = slot;
    }

    /// Completes one tile's links in one phase, and the links back to it.
    #[inline(never)]
    fn link(&mut self, slot: Slot, phase: Phase, may_be_in_order: bool) -> Result<(), Error> {
        let links = self.layer(phase).links[slot.index()];
        let is_missing = |side: usize| u32::from(links[side] == Slot::NONE) << side;
        let mut missing = is_missing(1) | is_missing(2) | is_missing(3);
        self.reserve(if missing == 0 { 0 } else { 3 })?;
        let keys = phase.overlapped(self.key(slot));
        while missing != 0 {
            let side = missing.trailing_zeros() as usize % 4;
            missing &= missing - 1;
            // With tiles in reading order, a link leads just past that of the tile before.
            let guess = || {
                let before = self.layer(phase).links[slot.index().checked_sub(1)?];
                let guess = before[side].index() + 1;
                (*self.index.keys().get(guess)? == keys[side]).then(|| Slot::at(guess))
            };
            let guess = may_be_in_order.then(guess).flatten();
            let other = guess.unwrap_or_else(|| self.index.find_or_insert(keys[side]));
            self.push_if_new(other);
            self.join(phase, slot, side, other);
        }
        Ok(())
    }

    /// Wakes the tiles whose next generation an edit may have changed.
    pub(super) fn spread_edits(&mut self) -> Result<(), Error> {
        let edited = self.layer(self.phase).awake.len;
        if edited == 0 {
            return Ok(());
        }
        self.link_awake(edited, self.phase)?;
        let (present, next, marks) = self.parts_mut();
        present.awake.mark(CLEAR, marks);
        next.awake.mark(SET, marks);
        for &slot in present.awake.members() {
            for link in present.links[slot.index()] {
                next.awake.add(link, marks);
            }
        }
        next.awake.mark(CLEAR, marks);
        Ok(())
    }
}
