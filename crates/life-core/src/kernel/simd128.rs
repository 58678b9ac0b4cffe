//! 128-bit vectors on WebAssembly, which cannot detect them at run time.
//! The module is compiled only where `simd128` is enabled.

use core::arch::wasm32::*;

use super::table::{Entries, RowIndex, Shuffle, by_shuffles};
use super::{Isa, Vector};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd128;

#[derive(Clone, Copy)]
pub(crate) struct V128(pub(super) v128);

impl Isa for Simd128 {
    type Vector = V128;

    #[inline(always)]
    fn splat(self, word: u64) -> V128 {
        V128(u64x2_splat(word))
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> V128 {
        // SAFETY: the slicing proves 16 readable bytes, and the load needs no alignment.
        V128(unsafe { v128_load(bytes[..16].as_ptr().cast()) })
    }
}

operators!(V128: v128_and, v128_or, v128_xor);

impl Vector for V128 {
    const WORDS: usize = 2;

    #[inline(always)]
    fn filled(self, word: u64) -> Self {
        Simd128.splat(word)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        V128(v128_andnot(self.0, other.0))
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        V128(u64x2_shl(self.0, bits))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        V128(u64x2_shr(self.0, bits))
    }

    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8]) {
        // SAFETY: the slicing proves 16 writable bytes, and the store needs no alignment.
        unsafe { v128_store(bytes[..16].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn look_up(table: &Entries, rows: [RowIndex<Self>; 3]) -> Self {
        by_shuffles(table, rows)
    }

    #[inline(always)]
    fn gather(self, plane: u32) -> u64 {
        u64::from(u8x16_bitmask(self.shift_up(7 - plane).0))
    }
}

impl Shuffle for V128 {
    #[inline(always)]
    fn shuffle(self, table: &[u8; 16]) -> Self {
        let index = v128_and(self.0, u8x16_splat(0x0f));
        V128(u8x16_swizzle(Simd128.load_bytes(table).0, index))
    }

    #[inline(always)]
    fn choose(self, plane: u32, clear: Self, set: Self) -> Self {
        let is_set = i8x16_lt(self.shift_up(7 - plane).0, i8x16_splat(0));
        V128(v128_bitselect(set.0, clear.0, is_set))
    }

    #[inline(always)]
    fn push(self, entries: Self, bit: Self) -> Self {
        V128(u8x16_avgr(self.0, u8x16_eq((entries & bit).0, bit.0)))
    }
}
