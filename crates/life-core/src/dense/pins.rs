//! Cells that are held alive or dead.

use alloc::collections::BTreeMap;

use super::layout::Place;

/// The pins of one byte.
#[derive(Clone, Copy, Default)]
struct Hold {
    pinned: u8,
    alive: u8,
}

/// Pins in the order of their bytes, so that a stretch of lines finds its own quickly.
#[derive(Clone, Default)]
pub(super) struct Pins(BTreeMap<usize, Hold>);

impl Pins {
    pub(super) fn insert(&mut self, place: Place, alive: bool) {
        let hold = self.0.entry(place.byte).or_default();
        hold.pinned |= 1 << place.band;
        hold.alive = (hold.alive & !(1 << place.band)) | u8::from(alive) << place.band;
    }

    pub(super) fn remove(&mut self, place: Place) {
        let Some(hold) = self.0.get_mut(&place.byte) else {
            return;
        };
        hold.pinned &= !(1 << place.band);
        hold.alive &= hold.pinned;
        if hold.pinned == 0 {
            self.0.remove(&place.byte);
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Place, bool)> + '_ {
        self.0.iter().flat_map(|(&byte, hold)| {
            let bands = (0..8).filter(|band| hold.pinned >> band & 1 == 1);
            bands.map(move |band| (Place { byte, band }, hold.alive >> band & 1 == 1))
        })
    }

    /// Puts the pinned cells of `bytes`, which begin at byte `start` of the plane, back as pinned.
    #[inline]
    pub(super) fn apply(&self, bytes: &mut [u8], start: usize) {
        if self.0.is_empty() {
            return;
        }
        for (at, hold) in self.0.range(start..start + bytes.len()) {
            let byte = &mut bytes[at - start];
            *byte = (*byte & !hold.pinned) | hold.alive;
        }
    }
}
