//! 128-bit vectors on 64-bit Arm. The module is compiled only where NEON is enabled.

use core::arch::aarch64::*;

use super::table::{Entries, RowIndex, Shuffle, by_shuffles};
use super::{Isa, Vector, every_byte};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon;

#[derive(Clone, Copy)]
pub(crate) struct Quad(pub(super) uint64x2_t);

impl Quad {
    #[inline(always)]
    fn from_bytes(bytes: uint8x16_t) -> Quad {
        // SAFETY: the target has NEON.
        Quad(unsafe { vreinterpretq_u64_u8(bytes) })
    }

    #[inline(always)]
    fn bytes(self) -> uint8x16_t {
        // SAFETY: the target has NEON.
        unsafe { vreinterpretq_u8_u64(self.0) }
    }
}

impl Isa for Neon {
    type Vector = Quad;

    #[inline(always)]
    fn splat(self, word: u64) -> Quad {
        // SAFETY: the target has NEON.
        Quad(unsafe { vdupq_n_u64(word) })
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Quad {
        // SAFETY: the target has NEON, and the slicing proves 16 readable bytes.
        Quad::from_bytes(unsafe { vld1q_u8(bytes[..16].as_ptr()) })
    }
}

operators!(Quad: vandq_u64, vorrq_u64, veorq_u64);

impl Vector for Quad {
    const WORDS: usize = 2;
    const SELECT: bool = true;

    #[inline(always)]
    fn filled(self, word: u64) -> Self {
        Neon.splat(word)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Quad(unsafe { vbicq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        let mut mask = self.0;
        // SAFETY: the target has NEON, and the assembly is only a comment.
        unsafe {
            // This hides where the mask came from. Otherwise the compiler "simplifies" a select into
            // three or four two-input operations.
            core::arch::asm!("/* {:v} */", inout(vreg) mask, options(pure, nomem, nostack, preserves_flags));
            Quad(vbslq_u64(mask, set.0, clear.0))
        }
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: the target has NEON.
        Quad(unsafe { vshlq_u64(self.0, vdupq_n_s64(i64::from(bits))) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: the target has NEON.
        Quad(unsafe { vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))) })
    }

    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8]) {
        // SAFETY: the target has NEON, and the slicing proves 16 writable bytes.
        unsafe { vst1q_u8(bytes[..16].as_mut_ptr(), self.bytes()) }
    }

    #[inline(always)]
    fn look_up(table: &Entries, rows: [RowIndex<Self>; 3]) -> Self {
        by_shuffles(table, rows)
    }
}

impl Shuffle for Quad {
    #[inline(always)]
    fn shuffle(self, table: &[u8; 16]) -> Self {
        let index = self & self.filled(every_byte(0x0f));
        // SAFETY: the target has NEON.
        Quad::from_bytes(unsafe { vqtbl1q_u8(Neon.load_bytes(table).bytes(), index.bytes()) })
    }

    #[inline(always)]
    fn choose(self, plane: u32, clear: Self, set: Self) -> Self {
        // SAFETY: the target has NEON.
        Quad::from_bytes(unsafe {
            let is_set = vtstq_u8(self.bytes(), vdupq_n_u8(1 << plane));
            vbslq_u8(is_set, set.bytes(), clear.bytes())
        })
    }

    #[inline(always)]
    fn push(self, entries: Self, bit: Self) -> Self {
        // SAFETY: the target has NEON.
        Quad::from_bytes(unsafe {
            vsriq_n_u8::<1>(vtstq_u8(entries.bytes(), bit.bytes()), self.bytes())
        })
    }
}
