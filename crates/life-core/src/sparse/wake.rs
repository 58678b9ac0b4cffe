//! Which tiles to compute next.
//!
//! A stepped tile writes to the [`Mark`] of each tile that it overlaps, whether or not it
//! changed, because no processor could predict a branch on that. The marks are then gathered.

use alloc::vec::Vec;
use core::mem;

use super::index::Slot;
use crate::kernel::{Isa, Job};

/// Whether a tile is to wake. Byte `i` comes from the tile at the end of link `i`, and holds
/// all four of its [changed parts](crate::kernel::tile::Tile::set_parts), though only bit `i`
/// counts here. Each byte has one writer, so none needs to be read first.
pub(super) type Mark = [u8; 4];

pub(super) const CLEAR: Mark = [0; 4];
/// Every bit that counts.
pub(super) const SET: Mark = [1, 2, 4, 8];

#[inline(always)]
pub(super) fn is_set(mark: Mark) -> bool {
    u32::from_ne_bytes(mark) & u32::from_ne_bytes(SET) != 0
}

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
        if !is_set(mem::replace(&mut marks[slot as usize], SET)) {
            self.slots[self.len] = slot;
            self.len += 1;
        }
    }

    /// Gives every member this mark.
    pub(super) fn mark(&self, mark: Mark, marks: &mut [Mark]) {
        self.members()
            .iter()
            .for_each(|slot| marks[*slot as usize] = mark);
    }
}

/// Makes a queue of the marked tiles, and clears their marks.
pub(super) struct Wake<'a> {
    /// Only tiles that these link to are marked.
    pub(super) stepped: &'a [Slot],
    pub(super) links: &'a [[Slot; 4]],
    pub(super) marks: &'a mut [Mark],
    pub(super) woken: &'a mut Queue,
}

impl Job for Wake<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        /// Scanning this many marks takes about as long as following one tile's links.
        const MARKS_A_TILE: usize = 16;

        let (marks, woken) = (self.marks, &mut self.woken.slots[..]);
        let mut len = 0;
        if marks.len() / MARKS_A_TILE <= self.stepped.len() {
            let (groups, rest) = marks.as_chunks_mut();
            let mut slot = 0;
            for group in groups {
                if let Some(places) = woken[len..].first_chunk_mut() {
                    len += isa.list_marked(group, SET, slot, places);
                }
                (*group, slot) = ([CLEAR; 8], slot + 8);
            }
            for (mark, slot) in rest.iter_mut().zip(slot..) {
                len += take(mark, slot, woken.get_mut(len));
            }
        } else {
            for &stepped in self.stepped {
                for slot in self.links[stepped as usize] {
                    len += take(&mut marks[slot as usize], slot, woken.get_mut(len));
                }
            }
        }
        self.woken.len = len;
    }
}

/// Writes `slot` to `place`, clears its mark, and gives 1 if that was set.
#[inline(always)]
fn take(mark: &mut Mark, slot: Slot, place: Option<&mut Slot>) -> usize {
    if let Some(place) = place {
        *place = slot;
    }
    usize::from(is_set(mem::take(mark)))
}
