//! Which tiles to step next.
//!
//! A tile that has been stepped writes to the [`Mark`] of each tile that it overlaps, whether or
//! not it changed, because no processor could predict a branch on that. The tiles whose marks are
//! set are then listed.

use alloc::vec::Vec;
use core::mem;

use super::slot::Slot;
use crate::kernel::Isa;
use crate::kernel::tile::EMPTINESS_BITS;

/// Whether a tile is to wake.
///
/// Each of the four tiles that it overlaps has one byte to itself, and so can write that without
/// reading it first. The byte is the [emptiness](crate::kernel::tile::Tile::emptiness) of the
/// changes that matter to this tile. So a mark is set if any of [`EMPTINESS_BITS`] is *zero*.
pub(super) type Mark = [u8; 4];

pub(super) const CLEAR: Mark = [u8::MAX; 4];
pub(super) const SET: Mark = [0; 4];

#[inline(always)]
pub(super) fn is_set(mark: Mark) -> bool {
    !u32::from_ne_bytes(mark) & EMPTINESS_BITS != 0
}

/// Some tiles, none of them twice. Adding one never allocates.
#[derive(Clone, Default)]
pub(super) struct TileList {
    /// The first `len` are the members. There is one place for each tile of the store.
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
        if !is_set(mem::replace(&mut marks[slot.index()], SET)) {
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

/// Lists the tiles whose marks are set at the start of `woken`, in order, clears those marks, and
/// counts them. It looks at every mark. `woken` is as long as `marks`.
#[inline(always)]
pub(super) fn scan(isa: impl Isa, marks: &mut [Mark], woken: &mut [Slot]) -> usize {
    let mut count = 0;
    // Where the next mark starts, in bytes.
    let mut offset = 0;
    let (blocks, rest) = marks.as_chunks_mut::<32>();
    for block in blocks {
        if isa.any_occupied(block) {
            let groups = block.as_chunks().0;
            count += isa.list_occupied(groups, offset, Slot::at_offset, &mut woken[count..]);
            *block = [CLEAR; 32];
        }
        offset += size_of_val(block) as u32;
    }
    let (groups, singles) = rest.as_chunks_mut();
    for group in groups {
        let groups = &[mem::replace(group, [CLEAR; 8])];
        count += isa.list_occupied(groups, offset, Slot::at_offset, &mut woken[count..]);
        offset += size_of_val(group) as u32;
    }
    for mark in singles {
        count += take(mark, Slot::at_offset(offset), woken.get_mut(count));
        offset += size_of_val(mark) as u32;
    }
    count
}

/// The same as [`scan`], but in no set order. It looks only at the tiles that `stepped` link to.
#[inline(never)]
pub(super) fn follow(
    stepped: &[Slot],
    links: &[[Slot; 4]],
    marks: &mut [Mark],
    woken: &mut [Slot],
) -> usize {
    let mut count = 0;
    for stepped in stepped {
        for slot in links[stepped.index()] {
            count += take(&mut marks[slot.index()], slot, woken.get_mut(count));
        }
    }
    count
}

/// Clears a tile's mark, and gives 1 if it was set. So as not to branch on that, the tile is
/// written to the list's next place in any case.
#[inline(always)]
fn take(mark: &mut Mark, slot: Slot, place: Option<&mut Slot>) -> usize {
    if let Some(place) = place {
        *place = slot;
    }
    usize::from(is_set(mem::replace(mark, CLEAR)))
}
