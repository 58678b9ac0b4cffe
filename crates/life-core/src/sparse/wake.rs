//! Which tiles to step next.
//!
//! A tile that has been stepped writes to the [`Mark`] of each tile that it overlaps, whether or
//! not it changed, because no processor could predict a branch on that. The tiles whose marks are
//! set are then listed.

use alloc::vec::Vec;
use core::mem;

use super::slot::Slot;
use crate::kernel::Isa;
use crate::kernel::tile::BLOCK;

/// Whether a tile is to wake.
///
/// Each of the four tiles that it overlaps has one byte to itself, and so can write that without
/// reading it first. The byte is the [emptiness](crate::kernel::tile::Tiles::emptiness) of the
/// changes that matter to this tile. So a mark is set if any of its
/// [emptiness bits](crate::kernel::tile::emptiness_bits) is *zero*. The functions here take those as
/// `bits`.
pub(super) type Mark = [u8; 4];

pub(super) const CLEAR: Mark = [u8::MAX; 4];
pub(super) const SET: Mark = [0; 4];

/// The number of marks that are kept for this many tiles: whole blocks, so that [`scan`] has no odd
/// ones at the end. Those past the last tile are always clear.
#[inline]
pub(super) fn marks_for(tiles: usize) -> usize {
    tiles.next_multiple_of(BLOCK)
}

/// Some tiles, none of them twice. Adding one never allocates.
#[derive(Clone, Default)]
pub(super) struct TileList {
    /// The first `len` are the members. There is a place for each mark of the store.
    pub(super) slots: Vec<Slot>,
    pub(super) len: usize,
}

impl TileList {
    pub(super) fn members(&self) -> &[Slot] {
        &self.slots[..self.len]
    }

    /// Adds a tile unless it is a member. The members' marks must be set, and no others.
    #[inline]
    pub(super) fn add(&mut self, slot: Slot, marks: &mut [Mark]) {
        if mem::replace(&mut marks[slot.index()], SET) == CLEAR {
            self.slots[self.len] = slot;
            self.len += 1;
        }
    }

    /// Gives every member this mark.
    #[inline]
    pub(super) fn mark(&self, mark: Mark, marks: &mut [Mark]) {
        for slot in self.members() {
            marks[slot.index()] = mark;
        }
    }
}

/// Whether [`scan`] is quicker than [`follow`], after stepping some of all the tiles.
#[inline(always)]
pub(super) fn is_worth_scanning(tiles: usize, stepped: usize) -> bool {
    /// Scanning this many marks takes about as long as following one tile's links.
    const MARKS_A_TILE: usize = 64;

    tiles / MARKS_A_TILE <= stepped
}

/// Lists the tiles whose marks are set at the start of `woken`, in order, and counts them. It leaves
/// every mark [`CLEAR`].
///
/// It looks at every mark. `marks` is whole blocks, and `woken` is as long.
#[inline(always)]
pub(super) fn scan(isa: impl Isa, marks: &mut [Mark], bits: u32, woken: &mut [Slot]) -> usize {
    let mut count = 0;
    // Where the next mark starts, in bytes.
    let mut offset = 0;
    for block in marks.as_chunks_mut().0 {
        // A mark that is not set may still have zeros, which would count in the other direction.
        if !isa.is_all_ones(block) {
            let places = woken[count..]
                .first_chunk_mut()
                .expect("a place for each mark");
            count += isa.list_occupied(block, bits, offset, Slot::at_offset, places);
            *block = [CLEAR; BLOCK];
        }
        offset += size_of_val(block) as u32;
    }
    count
}

/// The same as [`scan`], but in no set order. It looks only at the tiles that `stepped` link to.
#[inline(never)]
pub(super) fn follow(
    stepped: &[Slot],
    links: &[[Slot; 4]],
    marks: &mut [Mark],
    bits: u32,
    woken: &mut [Slot],
) -> usize {
    let mut count = 0;
    for stepped in stepped {
        for slot in links[stepped.index()] {
            // So as not to branch on the mark, the tile is written to the next place in any case.
            if let Some(place) = woken.get_mut(count) {
                *place = slot;
            }
            let mark = mem::replace(&mut marks[slot.index()], CLEAR);
            count += usize::from(!u32::from_ne_bytes(mark) & bits != 0);
        }
    }
    count
}
