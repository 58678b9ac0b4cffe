//! Which tiles to compute next.
//!
//! A stepped tile writes to the [`Mark`] of each tile that it overlaps, whether or not it
//! changed, because no processor could predict a branch on that. The marked tiles are then listed.

use alloc::vec::Vec;
use core::mem;

use crate::kernel::Isa;
use crate::kernel::tile::{Mark, Slot};

/// Some tiles, none of them twice.
#[derive(Clone, Default)]
pub(super) struct Queue {
    /// The first `len` are the members. There is one place for each tile of the store.
    pub(super) slots: Vec<Slot>,
    pub(super) len: usize,
}

impl Queue {
    pub(super) fn members(&self) -> &[Slot] {
        &self.slots[..self.len]
    }

    /// Adds a tile. The members, and no other tiles, must be marked.
    #[inline]
    pub(super) fn add(&mut self, slot: Slot, marks: &mut [Mark]) {
        if !mem::replace(&mut marks[slot.index()], Mark::SET).is_set() {
            self.slots[self.len] = slot;
            self.len += 1;
        }
    }

    /// Gives every member this mark.
    #[inline]
    pub(super) fn mark(&self, mark: Mark, marks: &mut [Mark]) {
        self.members()
            .iter()
            .for_each(|slot| marks[slot.index()] = mark);
    }
}

/// Whether [`scan`] is quicker than [`follow`].
#[inline(always)]
pub(super) fn is_worth_scanning(marks: usize, stepped: usize) -> bool {
    /// Scanning this many marks takes about as long as following one tile's links.
    const MARKS_A_TILE: usize = 64;

    marks / MARKS_A_TILE <= stepped
}

/// Lists the marked tiles in `woken` in order, clears their marks, and counts them.
/// `woken` is as long as `marks`.
#[inline(always)]
pub(super) fn scan(isa: impl Isa, marks: &mut [Mark], woken: &mut [Slot]) -> usize {
    let (blocks, rest) = marks.as_chunks_mut::<32>();
    let (mut len, mut index) = (0, 0);
    for block in blocks {
        if isa.any_marked(block) {
            len += isa.list_marked(block.as_chunks().0, index, &mut woken[len..]);
            *block = [Mark::CLEAR; 32];
        }
        index += 32;
    }
    let (groups, singles) = rest.as_chunks_mut();
    for group in groups {
        len += isa.list_marked(
            &[mem::replace(group, [Mark::CLEAR; 8])],
            index,
            &mut woken[len..],
        );
        index += 8;
    }
    for (mark, index) in singles.iter_mut().zip(index..) {
        len += take(mark, Slot::at(index), woken.get_mut(len));
    }
    len
}

/// The same as [`scan`] but in no set order, where only tiles that `stepped` link to are marked.
pub(super) fn follow(
    stepped: &[Slot],
    links: &[[Slot; 4]],
    marks: &mut [Mark],
    woken: &mut [Slot],
) -> usize {
    let mut len = 0;
    for &stepped in stepped {
        for slot in *stepped.of(links) {
            len += take(slot.of_mut(marks), slot, woken.get_mut(len));
        }
    }
    len
}

/// Writes `slot` to `place`, clears its mark, and gives 1 if that was set.
#[inline(always)]
fn take(mark: &mut Mark, slot: Slot, place: Option<&mut Slot>) -> usize {
    if let Some(place) = place {
        *place = slot;
    }
    usize::from(mem::replace(mark, Mark::CLEAR).is_set())
}
