//! 256-bit vectors on x86-64.

use core::arch::x86_64::*;

use super::table::{Entries, RowIndex, Shuffle, by_shuffles};
use super::{Isa, Job, Vector};

/// Proof of AVX2, and of the bit instructions that came with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

#[derive(Clone, Copy)]
pub(crate) struct Ymm(pub(super) __m256i);

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        x86_has!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt").then_some(Avx2(()))
    }
}

impl Isa for Avx2 {
    type Vector = Ymm;

    #[inline]
    fn enter<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enter<J: Job>(isa: Avx2, job: J) -> J::Output {
            job.run(isa)
        }
        // SAFETY: `self` exists only once `detect` has found these features.
        unsafe { enter(self, job) }
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Ymm {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_set1_epi64x(word as i64) })
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Ymm {
        // SAFETY: `self` proves AVX2, and the slicing proves 32 readable bytes.
        Ymm(unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) })
    }

    #[inline(always)]
    fn spread(self, bits: u64) -> Ymm {
        const ONES: i64 = 0x0101_0101_0101_0101;
        let own_bit = self.splat(0x8040_2010_0804_0201).0;
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe {
            let own_byte = _mm256_setr_epi64x(0, ONES, 2 * ONES, 3 * ONES);
            let bytes = _mm256_shuffle_epi8(_mm256_set1_epi32(bits as i32), own_byte);
            _mm256_cmpeq_epi8(_mm256_and_si256(bytes, own_bit), own_bit)
        })
    }
}

operators!(Ymm: _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Vector for Ymm {
    const WORDS: usize = 4;

    #[inline(always)]
    fn filled(self, word: u64) -> Self {
        Avx2(()).splat(word)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8]) {
        // SAFETY: `self` proves AVX2, and the slicing proves 32 writable bytes.
        unsafe { _mm256_storeu_si256(bytes[..32].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn look_up(table: &Entries, rows: [RowIndex<Self>; 3]) -> Self {
        by_shuffles(table, rows)
    }

    #[inline(always)]
    fn nonzero_words(self) -> u64 {
        // SAFETY: `self` proves AVX2.
        let zeros = unsafe {
            let is_zero = _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(is_zero))
        };
        u64::from(zeros as u32 ^ 0b1111)
    }

    #[inline(always)]
    fn gather(self, plane: u32) -> u64 {
        // SAFETY: `self` proves AVX2.
        u64::from(unsafe { _mm256_movemask_epi8(self.shift_up(7 - plane).0) } as u32)
    }
}

impl Shuffle for Ymm {
    #[inline(always)]
    fn shuffle(self, table: &[u8; 16]) -> Self {
        // SAFETY: `self` proves AVX2, and `table` is 16 readable bytes.
        Ymm(unsafe {
            let table = _mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast()));
            _mm256_shuffle_epi8(table, self.0)
        })
    }

    #[inline(always)]
    fn choose(self, plane: u32, clear: Self, set: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_blendv_epi8(clear.0, set.0, self.shift_up(7 - plane).0) })
    }

    #[inline(always)]
    fn push(self, entries: Self, bit: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_avg_epu8(self.0, _mm256_cmpeq_epi8((entries & bit).0, bit.0)) })
    }
}
