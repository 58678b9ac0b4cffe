//! A tile as one 256-bit register.

use core::arch::x86_64::*;

use super::{BLOCK, TileOps, Tiles, margin_columns};
use crate::kernel::avx2::{Avx2, Ymm};

impl TileOps for Avx2 {
    type Tiles = Ymm;

    #[inline(always)]
    fn load_tiles(self, words: &[u64; 4], _: &[u64; 4]) -> Ymm {
        // SAFETY: `self` proves AVX2, and `words` is 32 readable bytes.
        Ymm(unsafe { _mm256_loadu_si256(words.as_ptr().cast()) })
    }

    #[inline(always)]
    fn is_all_ones(&self, items: &[[u8; 4]; BLOCK]) -> bool {
        // SAFETY: `self` proves AVX2, and `items` is four times 32 readable bytes.
        unsafe {
            let [a, b, c, d]: [__m256i; 4] = items.as_ptr().cast::<[_; 4]>().read_unaligned();
            let all = _mm256_and_si256(_mm256_and_si256(a, b), _mm256_and_si256(c, d));
            _mm256_testc_si256(all, _mm256_set1_epi32(-1)) == 1
        }
    }

    #[inline(always)]
    fn list_occupied<T: Copy>(
        &self,
        items: &[[u8; 4]; BLOCK],
        bits: u32,
        first: u32,
        name: impl Fn(u32) -> T,
        list: &mut [T; BLOCK],
    ) -> usize {
        let mut count = 0;
        // SAFETY: `self` proves AVX2. A group is 32 bytes, and `count` grows by at most eight for
        // each, so the stores stay in `list`.
        unsafe {
            let bits = _mm256_set1_epi32(bits as i32);
            let mut first = _mm256_set1_epi32(first as i32);
            for group in items.as_chunks::<8>().0 {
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

impl Tiles for Ymm {
    #[inline(always)]
    fn facing_columns(self, forward: bool) -> Self {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe {
            if forward {
                _mm256_slli_epi16::<14>(self.0)
            } else {
                _mm256_srli_epi16::<14>(self.0)
            }
        })
    }

    #[inline(always)]
    fn scrolled(self, forward: bool, beyond: Self) -> [Self; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            if forward {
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
    fn emptiness(self, forward: bool, _: usize) -> [u8; 4] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let margin =
                _mm256_and_si256(self.0, _mm256_set1_epi16(margin_columns(forward) as i16));
            let all = _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256());
            let margin = _mm256_cmpeq_epi32(margin, _mm256_setzero_si256());
            let all = _mm256_movemask_ps(_mm256_castsi256_ps(all)) as u8;
            let margin = _mm256_movemask_ps(_mm256_castsi256_ps(margin)) as u8;
            [all, margin, all, margin]
        }
    }
}
