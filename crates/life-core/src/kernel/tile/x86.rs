//! A tile as one 256-bit register. AVX-512 uses these too.

use core::arch::x86_64::*;

use super::{Tile, TileOps, TileRows, margin_columns};
use crate::kernel::avx2::{Avx2, Ymm};
use crate::kernel::avx512::Avx512;

/// An instruction set that includes AVX2.
///
/// # Safety
///
/// A value of the type must exist only on a processor that has AVX2.
unsafe trait HasAvx2 {}
// SAFETY: only `Avx2::detect` and the vectors that come from it make one.
unsafe impl HasAvx2 for Avx2 {}
// SAFETY: `Avx512::detect` calls `Avx2::detect` first.
unsafe impl HasAvx2 for Avx512 {}

impl<I: HasAvx2> TileOps for I {
    type Tile = Ymm;

    #[inline(always)]
    fn load_tile(self, rows: &TileRows) -> Ymm {
        // SAFETY: `self` proves AVX2, and `rows` is 32 readable bytes.
        Ymm(unsafe { _mm256_loadu_si256(rows.0.as_ptr().cast()) })
    }

    #[inline(always)]
    fn list_marked(
        &self,
        marks: &[[u8; 4]; 8],
        mask: [u8; 4],
        first: u32,
        list: &mut [u32; 8],
    ) -> usize {
        // SAFETY: `self` proves AVX2. `marks` and `list` are 32 bytes each.
        unsafe {
            let marks = _mm256_loadu_si256(marks.as_ptr().cast());
            let bits = _mm256_and_si256(marks, _mm256_set1_epi32(i32::from_ne_bytes(mask)));
            let is_clear = _mm256_cmpeq_epi32(bits, _mm256_setzero_si256());
            let marked = !_mm256_movemask_ps(_mm256_castsi256_ps(is_clear)) as u8;
            let indices = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(SET_BITS[usize::from(marked)]));
            let indices = _mm256_add_epi32(indices, _mm256_set1_epi32(first as i32));
            _mm256_storeu_si256(list.as_mut_ptr().cast(), indices);
            marked.count_ones() as usize
        }
    }
}

/// Entry `n` has the indices of the set bits of `n`, one a byte.
const SET_BITS: &[i64; 256] = &{
    let mut table = [0; 256];
    let mut n: usize = 1;
    while n < 256 {
        table[n] = table[n & (n - 1)] << 8 | n.trailing_zeros() as i64;
        n += 1;
    }
    table
};

impl Tile for Ymm {
    #[inline(always)]
    fn facing_columns<const FORWARD: bool>(self) -> Self {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe {
            if FORWARD {
                _mm256_slli_epi16::<14>(self.0)
            } else {
                _mm256_srli_epi16::<14>(self.0)
            }
        })
    }

    #[inline(always)]
    fn scrolled<const FORWARD: bool>(self, beyond: Self) -> [Self; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            if FORWARD {
                let middle = _mm256_permute2x128_si256::<0x21>(self.0, beyond.0);
                [
                    Ymm(_mm256_alignr_epi8::<2>(middle, self.0)),
                    Ymm(_mm256_alignr_epi8::<4>(middle, self.0)),
                ]
            } else {
                let middle = _mm256_permute2x128_si256::<0x21>(beyond.0, self.0);
                [
                    Ymm(_mm256_alignr_epi8::<14>(self.0, middle)),
                    Ymm(_mm256_alignr_epi8::<12>(self.0, middle)),
                ]
            }
        }
    }

    #[inline(always)]
    fn set_parts<const FORWARD: bool>(self) -> u8 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            // A byte a row, which saturation keeps from becoming zero. The four lanes are
            // the top eight rows, their margin columns, and the same for the bottom eight.
            let columns = _mm256_set1_epi16(margin_columns(FORWARD) as i16);
            let bytes = _mm256_packs_epi16(self.0, _mm256_and_si256(self.0, columns));
            // Cut the half with the margin rows down to those, and fold it into the other.
            let (kept, folded) = if FORWARD {
                (
                    _mm256_setr_epi64x(-1, -1, -1 << 48, -1 << 48),
                    _mm256_permute2x128_si256::<0x81>(bytes, bytes),
                )
            } else {
                (
                    _mm256_setr_epi64x(0xffff, 0xffff, -1, -1),
                    _mm256_permute2x128_si256::<0x08>(bytes, bytes),
                )
            };
            let parts = _mm256_or_si256(_mm256_and_si256(bytes, kept), folded);
            let is_clear = _mm256_cmpeq_epi64(parts, _mm256_setzero_si256());
            let set = _mm256_movemask_pd(_mm256_castsi256_pd(is_clear)) ^ 0b1111;
            // Going back, the margin rows are in the low half, so the halves change places.
            (if FORWARD { set } else { set >> 2 | set << 2 }) as u8 & 0b1111
        }
    }
}
