//! The memory of one generation.

use alloc::vec::Vec;

use fixedbitset::FixedBitSet;

use super::layout::{Bit, Layout, SLACK};
use crate::Error;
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
    /// Two generations of dead cells.
    pub(super) fn pair(layout: &Layout) -> Result<[Plane; 2], Error> {
        // `FixedBitSet` aborts when allocation fails, so ask the allocator first, for as much as
        // it will round up to. The compiler would remove an allocation that it can see is unused.
        let len = layout.plane_bytes();
        let probe = |planes: usize| {
            let (mut probe, bytes) = (Vec::<u8>::new(), (len + SLACK).next_multiple_of(MAX_BYTES));
            (probe.try_reserve_exact(planes * bytes)).map_err(|_| layout.too_large())?;
            drop(core::hint::black_box(probe));
            Ok(())
        };
        // Asking for both refuses a board before half of it is zeroed. It also leads glibc to keep
        // a freed board's pages, which take longer to map again than to fill.
        let cells = probe(2).map(|()| Plane::of(len))?;
        probe(1).map(|()| [cells, Plane::of(len)])
    }

    /// This many bytes of dead cells. It aborts if there is no memory.
    pub(super) fn of(len: usize) -> Plane {
        let bits = FixedBitSet::with_capacity((len + SLACK) * 8);
        let skip = (bits.as_slice().as_ptr().addr() + 1).wrapping_neg() % MAX_BYTES;
        Plane { bits, skip, len }
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.padded()[..self.len]
    }

    #[inline]
    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        let len = self.len;
        &mut self.padded_mut()[..len]
    }

    /// The bytes and at least a vector more, so that a row's last word needs no special case.
    #[inline]
    pub(super) fn padded(&self) -> &[u8] {
        &bytemuck::cast_slice(self.bits.as_slice())[self.skip..]
    }

    #[inline]
    pub(super) fn padded_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(self.bits.as_mut_slice())[self.skip..]
    }

    #[inline]
    pub(super) fn get(&self, bit: Bit) -> bool {
        self.bits.contains(self.index(bit))
    }

    #[inline]
    pub(super) fn set(&mut self, bit: Bit, alive: bool) {
        self.bits.set(self.index(bit), alive);
    }

    #[inline]
    fn index(&self, bit: Bit) -> usize {
        /// The set numbers its bits by the word, so on a big-endian target its bytes run backwards.
        const BYTE_ORDER: usize = if cfg!(target_endian = "big") {
            size_of::<usize>() - 1
        } else {
            0
        };
        ((self.skip + bit.byte) ^ BYTE_ORDER) * 8 + bit.band as usize
    }
}
