//! The memory of one generation.

use alloc::vec::Vec;

use fixedbitset::FixedBitSet;

use super::layout::Place;
use crate::kernel::MAX_BYTES;

/// A bit set that is also a run of bytes, in which byte 1, the first cell of a line, is
/// aligned for the widest vector.
pub(super) struct Plane {
    bits: FixedBitSet,
    /// Bytes skipped to reach the alignment.
    skip: usize,
    len: usize,
}

impl Plane {
    /// `len` zero bytes, or `None` if there is no memory for `count` such planes.
    pub(super) fn try_new(len: usize, count: usize) -> Option<Plane> {
        // `FixedBitSet` aborts when allocation fails, so ask the allocator first. The
        // compiler would remove an allocation that it can see is unused.
        let mut probe = Vec::<u8>::new();
        probe
            .try_reserve_exact((len + MAX_BYTES).checked_mul(count)?)
            .ok()?;
        drop(core::hint::black_box(probe));
        Some(Plane::new(len))
    }

    pub(super) fn new(len: usize) -> Plane {
        let bits = FixedBitSet::with_capacity((len + MAX_BYTES) * 8);
        let skip = (bits.as_slice().as_ptr().addr() + 1).wrapping_neg() % MAX_BYTES;
        Plane { bits, skip, len }
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(self.bits.as_slice())[self.skip..][..self.len]
    }

    #[inline]
    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(self.bits.as_mut_slice())[self.skip..][..self.len]
    }

    #[inline]
    pub(super) fn get(&self, place: Place) -> bool {
        self.bits.contains(self.index(place))
    }

    #[inline]
    pub(super) fn set(&mut self, place: Place, alive: bool) {
        self.bits.set(self.index(place), alive);
    }

    #[inline]
    fn index(&self, place: Place) -> usize {
        /// The set numbers its bits by the word, so on a big-endian target its bytes run backwards.
        const BYTE_ORDER: usize = if cfg!(target_endian = "big") {
            size_of::<usize>() - 1
        } else {
            0
        };
        ((self.skip + place.byte) ^ BYTE_ORDER) * 8 + place.band as usize
    }
}

/// A copy lands at another address, so it must find its own alignment.
impl Clone for Plane {
    fn clone(&self) -> Plane {
        let mut copy = Plane::new(self.len);
        copy.bytes_mut().copy_from_slice(self.bytes());
        copy
    }
}
