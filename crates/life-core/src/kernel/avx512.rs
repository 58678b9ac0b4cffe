//! 512-bit vectors with ternary logic on x86-64.

use core::arch::x86_64::*;

use super::avx2::Avx2;
use super::table::{Entries, RowIndex, Shuffle, by_shuffles};
use super::{Isa, Job, Vector};

/// Proof of AVX-512 F, BW and VL, and of all that [`Avx2`] proves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(());

#[derive(Clone, Copy)]
pub(crate) struct Zmm(pub(super) __m512i);

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        Avx2::detect()?;
        x86_has!("avx512f", "avx512bw", "avx512vl").then_some(Avx512(()))
    }
}

impl Isa for Avx512 {
    type Vector = Zmm;

    #[inline]
    fn enter<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enter<J: Job>(isa: Avx512, job: J) -> J::Output {
            job.run(isa)
        }
        // SAFETY: `self` exists only once `detect` has found these features.
        unsafe { enter(self, job) }
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Zmm {
        // SAFETY: `self` proves AVX-512.
        Zmm(unsafe { _mm512_set1_epi64(word as i64) })
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Zmm {
        // SAFETY: `self` proves AVX-512, and the slicing proves 64 readable bytes.
        Zmm(unsafe { _mm512_loadu_si512(bytes[..64].as_ptr().cast()) })
    }

    #[inline(always)]
    fn spread(self, bits: u64) -> Zmm {
        // SAFETY: `self` proves AVX-512 BW.
        Zmm(unsafe { _mm512_movm_epi8(bits) })
    }
}

operators!(Zmm: _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Vector for Zmm {
    const WORDS: usize = 8;
    const TERNARY: bool = true;

    #[inline(always)]
    fn filled(self, word: u64) -> Self {
        Avx512(()).splat(word)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Zmm(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX-512.
        Zmm(unsafe { _mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX-512.
        Zmm(unsafe { _mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8]) {
        // SAFETY: `self` proves AVX-512, and the slicing proves 64 writable bytes.
        unsafe { _mm512_storeu_si512(bytes[..64].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn look_up(table: &Entries, rows: [RowIndex<Self>; 3]) -> Self {
        by_shuffles(table, rows)
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(self, b: Self, c: Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Zmm(unsafe { _mm512_ternarylogic_epi64::<TABLE>(self.0, b.0, c.0) })
    }

    #[inline(always)]
    fn nonzero_words(self) -> u64 {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_test_epi64_mask(self.0, self.0) }.into()
    }

    #[inline(always)]
    fn gather(self, plane: u32) -> u64 {
        // SAFETY: `self` proves AVX-512 BW.
        unsafe { _mm512_movepi8_mask(self.shift_up(7 - plane).0) }
    }
}

impl Shuffle for Zmm {
    #[inline(always)]
    fn shuffle(self, table: &[u8; 16]) -> Self {
        // SAFETY: `self` proves AVX-512 BW, and `table` is 16 readable bytes.
        Zmm(unsafe {
            let table = _mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast()));
            _mm512_shuffle_epi8(table, self.0)
        })
    }

    #[inline(always)]
    fn choose(self, plane: u32, clear: Self, set: Self) -> Self {
        // SAFETY: `self` proves AVX-512 BW.
        Zmm(unsafe { _mm512_mask_blend_epi8(self.gather(plane), clear.0, set.0) })
    }

    #[inline(always)]
    fn push(self, entries: Self, bit: Self) -> Self {
        let lower = self.shift_down(1).0;
        // SAFETY: `self` proves AVX-512 BW.
        Zmm(unsafe {
            let is_set = _mm512_test_epi8_mask(entries.0, bit.0);
            _mm512_mask_add_epi8(lower, is_set, lower, _mm512_set1_epi8(i8::MIN))
        })
    }
}
