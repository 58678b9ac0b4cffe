//! Two tiles as one 512-bit register: the first in its low half, and the second in its high half.

use core::arch::asm;
use core::arch::x86_64::*;

use super::{BLOCK, TileOps, Tiles, margin_columns};
use crate::kernel::avx512::{Avx512, Zmm};

impl TileOps for Avx512 {
    type Tiles = Zmm;

    #[inline(always)]
    fn load_tiles(self, first: &[u64; 4], second: &[u64; 4]) -> Zmm {
        // SAFETY: `self` proves AVX-512, and each tile is 32 readable bytes.
        Zmm(unsafe {
            let low = _mm512_castsi256_si512(_mm256_loadu_si256(first.as_ptr().cast()));
            _mm512_inserti64x4::<1>(low, _mm256_loadu_si256(second.as_ptr().cast()))
        })
    }

    #[inline(always)]
    fn is_all_ones(&self, items: &[[u8; 4]; BLOCK]) -> bool {
        // SAFETY: `self` proves AVX-512, and `items` is twice 64 readable bytes.
        unsafe {
            let [a, b]: [__m512i; 2] = items.as_ptr().cast::<[_; 2]>().read_unaligned();
            _mm512_cmpneq_epi32_mask(_mm512_and_si512(a, b), _mm512_set1_epi32(-1)) == 0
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
        // SAFETY: `self` proves AVX-512. A group is 64 bytes, and `count` grows by at most 16 for
        // each, so the stores stay in `list`.
        unsafe {
            let bits = _mm512_set1_epi32(bits as i32);
            let in_group =
                _mm512_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60);
            let mut offsets = _mm512_add_epi32(_mm512_set1_epi32(first as i32), in_group);
            for group in items.as_chunks::<16>().0 {
                let group = _mm512_and_si512(_mm512_loadu_si512(group.as_ptr().cast()), bits);
                let occupied = _mm512_cmpneq_epi32_mask(group, bits);
                let listed = _mm512_mask_compress_epi32(offsets, occupied, offsets);
                let listed: [u32; 16] = core::mem::transmute(listed);
                let places = list.as_mut_ptr().add(count).cast::<[T; 16]>();
                places.write(listed.map(&name));
                count += occupied.count_ones() as usize;
                offsets = _mm512_add_epi32(offsets, _mm512_set1_epi32(64));
            }
        }
        count
    }
}

impl Tiles for Zmm {
    #[inline(always)]
    fn facing_columns(self, forward: bool) -> Self {
        // SAFETY: `self` proves AVX-512 BW.
        Zmm(unsafe {
            if forward {
                _mm512_slli_epi16::<14>(self.0)
            } else {
                _mm512_srli_epi16::<14>(self.0)
            }
        })
    }

    #[inline(always)]
    fn scrolled(self, forward: bool, beyond: Self) -> [Self; 2] {
        // SAFETY: `self` proves AVX-512 BW.
        unsafe {
            // `middle` is each tile scrolled by eight rows. Words 8 to 15 are those of `beyond`.
            if forward {
                let words = _mm512_setr_epi64(2, 3, 8, 9, 6, 7, 12, 13);
                let middle = _mm512_permutex2var_epi64(self.0, words, beyond.0);
                [
                    Zmm(_mm512_alignr_epi8::<2>(middle, self.0)),
                    Zmm(_mm512_alignr_epi8::<4>(middle, self.0)),
                ]
            } else {
                let words = _mm512_setr_epi64(10, 11, 0, 1, 14, 15, 4, 5);
                let middle = _mm512_permutex2var_epi64(self.0, words, beyond.0);
                [
                    Zmm(_mm512_alignr_epi8::<14>(self.0, middle)),
                    Zmm(_mm512_alignr_epi8::<12>(self.0, middle)),
                ]
            }
        }
    }

    #[inline(always)]
    fn emptiness(self, forward: bool, place: usize) -> [u8; 4] {
        // SAFETY: `self` proves AVX-512.
        let (all, margin) = unsafe {
            let columns = _mm512_set1_epi16(margin_columns(forward) as i16);
            (
                _mm512_testn_epi32_mask(self.0, self.0),
                _mm512_testn_epi32_mask(self.0, columns),
            )
        };
        let all = in_general_register(all).to_le_bytes()[place];
        let margin = in_general_register(margin).to_le_bytes()[place];
        [all, margin, all, margin]
    }

    #[inline(always)]
    fn store_tile(self, place: usize, words: &mut [u64; 4]) {
        // SAFETY: `self` proves AVX-512, and `words` is 32 writable bytes.
        unsafe {
            let tile = match place {
                0 => _mm512_castsi512_si256(self.0),
                _ => _mm512_extracti64x4_epi64::<1>(self.0),
            };
            _mm256_storeu_si256(words.as_mut_ptr().cast(), tile);
        }
    }
}

/// Makes the compiler move a whole mask to a general register. It would otherwise split the mask in
/// a mask register, with the very units that the vectors keep busy.
#[inline(always)]
fn in_general_register(mut mask: u16) -> u16 {
    // SAFETY: it has no instruction, and so leaves the value as it is.
    unsafe {
        asm!("/* {0:x} */", inout(reg) mask, options(pure, nomem, nostack, preserves_flags));
    }
    mask
}
