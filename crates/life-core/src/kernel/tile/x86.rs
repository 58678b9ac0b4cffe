//! A tile as one 256-bit register. AVX-512 uses these too.

use core::arch::x86_64::*;

use super::{EMPTINESS_BITS, Tile, TileOps, margin_columns};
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
    fn load_tile(self, words: &[u64; 4]) -> Ymm {
        // SAFETY: `self` proves AVX2, and `words` is 32 readable bytes.
        Ymm(unsafe { _mm256_loadu_si256(words.as_ptr().cast()) })
    }

    #[inline(always)]
    fn any_occupied(&self, items: &[[u8; 4]; 32]) -> bool {
        // SAFETY: `self` proves AVX2, and `items` is four times 32 readable bytes.
        unsafe {
            let [a, b, c, d]: [__m256i; 4] = items.as_ptr().cast::<[_; 4]>().read_unaligned();
            let all = _mm256_and_si256(_mm256_and_si256(a, b), _mm256_and_si256(c, d));
            _mm256_testc_si256(all, _mm256_set1_epi32(EMPTINESS_BITS as i32)) == 0
        }
    }

    #[inline(always)]
    fn list_occupied<T: Copy>(
        &self,
        groups: &[[[u8; 4]; 8]],
        first: u32,
        name: impl Fn(u32) -> T,
        list: &mut [T],
    ) -> usize {
        assert!(8 * groups.len() <= list.len());
        let mut count = 0;
        // SAFETY: `self` proves AVX2. A group is 32 bytes, and `count` grows by at most eight for
        // each, so the assertion keeps the stores in `list`.
        unsafe {
            let bits = _mm256_set1_epi32(EMPTINESS_BITS as i32);
            let mut first = _mm256_set1_epi32(first as i32);
            for group in groups {
                let group = _mm256_and_si256(_mm256_loadu_si256(group.as_ptr().cast()), bits);
                let is_empty = _mm256_castsi256_ps(_mm256_cmpeq_epi32(group, bits));
                let empty = _mm256_movemask_ps(is_empty) as usize & 0xff;
                let in_group = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(CLEAR_BITS[empty]));
                let offsets: [u32; 8] = core::mem::transmute(_mm256_add_epi32(in_group, first));
                let places = list.as_mut_ptr().add(count).cast::<[T; 8]>();
                places.write(offsets.map(&name));
                count += 8 - empty.count_ones() as usize;
                first = _mm256_add_epi32(first, _mm256_set1_epi32(32));
            }
        }
        count
    }
}

/// Entry `n` has four times the index of each clear bit of the byte `n`, one a byte.
const CLEAR_BITS: &[i64; 256] = &{
    let mut table = [0; 256];
    let mut n: usize = 255;
    while n > 0 {
        n -= 1;
        table[n] = table[n | (n + 1)] << 8 | (4 * n.trailing_ones()) as i64;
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
    fn emptiness<const FORWARD: bool>(self) -> [u8; 4] {
        // SAFETY: `self` proves AVX2.
        let clear = unsafe {
            // A byte a row, which saturation keeps from becoming zero, and then a bit. The four
            // bytes are the top eight rows, their margin columns, and the same for the bottom.
            let columns = _mm256_set1_epi16(margin_columns(FORWARD) as i16);
            let bytes = _mm256_packs_epi16(self.0, _mm256_and_si256(self.0, columns));
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_setzero_si256())) as u32
        };
        let (all, margin) = (
            clear & clear >> 16,
            if FORWARD { clear >> 22 } else { clear },
        );
        [
            all as u8,
            (all >> 8) as u8,
            margin as u8,
            (margin >> 8) as u8,
        ]
    }
}
