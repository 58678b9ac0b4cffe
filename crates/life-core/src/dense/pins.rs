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

impl Hold {
    fn unpinned(at: usize) -> Hold {
        Hold {
            at: at as u16,
            pinned: 0,
            alive: 0,
        }
    }

    fn pin(&mut self, bands: u8, alive: bool) {
        self.pinned |= bands;
        self.alive = (self.alive & !bands) | if alive { bands } else { 0 };
    }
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

/// A page with the `old` pins, and one for each bit that is set in `bytes`. `count` of those bytes
/// are not zero.
fn merged(
    old: &[Hold],
    bytes: &[u8],
    count: usize,
    alive: bool,
) -> Result<Vec<Hold>, TryReserveError> {
    // Every byte is written and only a pinned one is kept, which needs no branch but a spare place.
    let (mut page, most) = (Vec::new(), old.len() + count + 1);
    page.try_reserve_exact(most)?;
    page.resize(most, Hold::unpinned(0));
    let (mut old, mut kept) = (old.iter().copied().peekable(), 0);
    for (at, &bands) in bytes.iter().enumerate() {
        let own = old.next_if(|hold| usize::from(hold.at) == at);
        let mut hold = own.unwrap_or(Hold::unpinned(at));
        hold.pin(bands, alive);
        page[kept] = hold;
        kept += usize::from(hold.pinned != 0);
    }
    page.truncate(kept);
    Ok(page)
}

impl Pins {
    pub(super) fn insert(&mut self, bit: Bit, alive: bool) -> Result<(), TryReserveError> {
        self.grow_to(self.0.len().max(bit.byte / PAGE + 1))?;
        let page = &mut self.0[bit.byte / PAGE];
        let index = find(page, bit.byte).or_else(|index| {
            page.try_reserve(1).map(|()| {
                page.insert(index, Hold::unpinned(bit.byte % PAGE));
                index
            })
        })?;
        page[index].pin(1 << bit.band, alive);
        Ok(())
    }

    /// Pins every bit that is set in `plane`, or none if there is no memory.
    pub(super) fn insert_all(&mut self, plane: &[u8], alive: bool) -> Result<(), TryReserveError> {
        let (mut changed, mut pages) = (Vec::new(), self.0.len());
        for (number, bytes) in plane.chunks(PAGE).enumerate() {
            let count: u16 = bytes.iter().map(|bands| u16::from(*bands != 0)).sum();
            if count > 0 {
                let old = self.0.get(number).map_or(&[][..], Vec::as_slice);
                changed.try_reserve(1)?;
                changed.push((number, merged(old, bytes, count.into(), alive)?));
                pages = pages.max(number + 1);
            }
        }
        self.grow_to(pages)?;
        for (number, page) in changed {
            self.0[number] = page;
        }
        Ok(())
    }

    fn grow_to(&mut self, pages: usize) -> Result<(), TryReserveError> {
        self.0.try_reserve(pages - self.0.len())?;
        self.0.resize_with(pages, Vec::new);
        Ok(())
    }

    /// `Clone::clone_from`, which keeps the memory of each page.
    pub(super) fn copy_from(&mut self, source: &Pins) {
        self.0.clone_from(&source.0);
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
