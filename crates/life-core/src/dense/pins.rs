//! Cells that are held alive or dead.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use super::layout::Bit;

/// Bytes of a plane whose pins share a list.
const PAGE: usize = 4096;

/// The pins of one byte.
#[derive(Clone, Copy)]
struct Hold {
    /// The byte, within its page.
    at: u16,
    pinned: u8,
    alive: u8,
}

/// Pins in the order of their bytes, so that a stretch of lines finds its own quickly.
///
/// There is a sorted list for each page up to the last that has a pin. A `BTreeMap` could not
/// report a lack of memory.
#[derive(Clone, Default)]
pub(super) struct Pins(Vec<Vec<Hold>>);

/// Where a byte's pins are in its page, or where they would go.
fn find(page: &[Hold], byte: usize) -> Result<usize, usize> {
    page.binary_search_by_key(&(byte % PAGE), |hold| hold.at.into())
}

impl Pins {
    pub(super) fn insert(&mut self, bit: Bit, alive: bool) -> Result<(), TryReserveError> {
        let pages = self.0.len().max(bit.byte / PAGE + 1);
        self.0.try_reserve(pages - self.0.len())?;
        self.0.resize_with(pages, Vec::new);
        let page = &mut self.0[bit.byte / PAGE];
        let index = find(page, bit.byte).or_else(|index| {
            let unpinned = Hold {
                at: (bit.byte % PAGE) as u16,
                pinned: 0,
                alive: 0,
            };
            page.try_reserve(1).map(|()| {
                page.insert(index, unpinned);
                index
            })
        })?;
        let hold = &mut page[index];
        hold.pinned |= 1 << bit.band;
        hold.alive = (hold.alive & !(1 << bit.band)) | u8::from(alive) << bit.band;
        Ok(())
    }

    pub(super) fn remove(&mut self, bit: Bit) {
        if let Some(page) = self.0.get_mut(bit.byte / PAGE)
            && let Ok(index) = find(page, bit.byte)
        {
            let hold = &mut page[index];
            hold.pinned &= !(1 << bit.band);
            hold.alive &= hold.pinned;
            if hold.pinned == 0 {
                page.remove(index);
            }
        }
        while self.0.pop_if(|page| page.is_empty()).is_some() {}
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Bit, bool)> + '_ {
        self.0.iter().enumerate().flat_map(|(number, page)| {
            page.iter().flat_map(move |hold| {
                let byte = number * PAGE + usize::from(hold.at);
                let bands = (0..8).filter(|band| hold.pinned >> band & 1 == 1);
                bands.map(move |band| (Bit { byte, band }, hold.alive >> band & 1 == 1))
            })
        })
    }

    /// Puts the pinned cells of `bytes`, which begin at byte `start` of the plane, back as pinned.
    #[inline]
    pub(super) fn apply(&self, bytes: &mut [u8], start: usize) {
        for number in start / PAGE..self.0.len().min((start + bytes.len()).div_ceil(PAGE)) {
            let (page, origin) = (&self.0[number], number * PAGE);
            let first = find(page, start.max(origin)).unwrap_or_else(|index| index);
            for hold in &page[first..] {
                let Some(byte) = bytes.get_mut(origin + usize::from(hold.at) - start) else {
                    return;
                };
                *byte = (*byte & !hold.pinned) | hold.alive;
            }
        }
    }
}
