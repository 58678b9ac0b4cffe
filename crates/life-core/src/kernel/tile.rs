//! Vector operations on a tile of 16 rows of 16 bits, which fills one 256-bit register.

use core::array;

use super::portable::Words;
use super::{Isa, Portable, Vector};

/// A tile in memory, top row first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Rows(pub(crate) [u16; 16]);

/// A tile in registers.
///
/// `FORWARD` picks a side: down and towards a row's high bit, or else up and towards its
/// low bit. A tile's *margins* are its two rows and its two columns on that side.
pub(crate) trait Tile: Vector {
    /// Moves the margin columns of the opposite side to this side, and clears the rest.
    fn facing_columns<const FORWARD: bool>(self) -> Self;

    /// The tile scrolled by one row and by two, taking in rows from the one `beyond` it.
    fn scrolled<const FORWARD: bool>(self, beyond: Self) -> [Self; 2];

    /// Four bits, each set if a part of the tile has a set bit. From bit 0, the parts are the
    /// whole, the margin columns, the margin rows, and the corner where the margins meet.
    fn set_parts<const FORWARD: bool>(self) -> u8;

    #[inline(always)]
    fn rows(self) -> Rows {
        let mut rows = Rows::default();
        self.store_bytes(bytemuck::cast_slice_mut(&mut rows.0));
        rows
    }
}

/// The source of an instruction set's tiles.
pub(crate) trait TileOps {
    type Tile: Tile;

    fn load_tile(self, rows: &Rows) -> Self::Tile;

    /// Lists `first + i` at the start of `list` for each `marks[i]` that shares a bit with
    /// `mask`, and counts them. The rest of `list` is junk.
    #[inline(always)]
    fn list_marked(&self, marks: &[[u8; 4]; 8], mask: [u8; 4], first: u32, list: &mut [u32; 8]) -> usize {
        let mut count = 0;
        for (index, mark) in (first..).zip(marks) {
            list[count] = index;
            count += usize::from(u32::from_ne_bytes(*mark) & u32::from_ne_bytes(mask) != 0);
        }
        count
    }
}

const fn margin_columns(forward: bool) -> u16 {
    if forward { 0b11 << 14 } else { 0b11 }
}

#[inline(always)]
fn words(rows: [u16; 16]) -> Words<4> {
    Portable::<4>.load_bytes(bytemuck::cast_slice(&rows))
}

/// Plain arrays, which the compiler turns into 128-bit vector code.
impl Tile for Words<4> {
    #[inline(always)]
    fn facing_columns<const FORWARD: bool>(self) -> Self {
        let rows = self.rows().0;
        words(array::from_fn(|y| {
            if FORWARD {
                rows[y] << 14
            } else {
                rows[y] >> 14
            }
        }))
    }

    #[inline(always)]
    fn scrolled<const FORWARD: bool>(self, beyond: Self) -> [Self; 2] {
        let (own, beyond) = (self.rows().0, beyond.rows().0);
        let (upper, lower, [one, two]) = if FORWARD {
            (own, beyond, [1, 2])
        } else {
            (beyond, own, [15, 14])
        };
        let row = |y: usize| if y < 16 { upper[y] } else { lower[y - 16] };
        [
            words(array::from_fn(|y| row(y + one))),
            words(array::from_fn(|y| row(y + two))),
        ]
    }

    #[inline(always)]
    fn set_parts<const FORWARD: bool>(self) -> u8 {
        let rows = self.rows().0;
        let all = rows.iter().fold(0, |all, row| all | row);
        let margin = if FORWARD {
            rows[14] | rows[15]
        } else {
            rows[0] | rows[1]
        };
        let columns = margin_columns(FORWARD);
        let any = |bits: u16| u8::from(bits != 0);
        any(all) | any(all & columns) << 1 | any(margin) << 2 | any(margin & columns) << 3
    }
}

macro_rules! portable_tiles {
    ($($header:tt)*) => {
        $($header)* {
            type Tile = Words<4>;

            #[inline(always)]
            fn load_tile(self, rows: &Rows) -> Words<4> {
                words(rows.0)
            }
        }
    };
}

portable_tiles!(impl<const N: usize> TileOps for Portable<N>);
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
portable_tiles!(impl TileOps for super::neon::Neon);
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
portable_tiles!(impl TileOps for super::simd128::Simd128);

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86 {
    use core::arch::x86_64::*;

    use super::{Rows, Tile, TileOps, margin_columns};
    use crate::kernel::avx2::{Avx2, Ymm};
    use crate::kernel::avx512::Avx512;

    /// An instruction set that includes AVX2.
    trait HasAvx2 {}
    impl HasAvx2 for Avx2 {}
    impl HasAvx2 for Avx512 {}

    impl<I: HasAvx2> TileOps for I {
        type Tile = Ymm;

        #[inline(always)]
        fn load_tile(self, rows: &Rows) -> Ymm {
            // SAFETY: `self` proves AVX2, and `rows` is 32 readable bytes.
            Ymm(unsafe { _mm256_loadu_si256(rows.0.as_ptr().cast()) })
        }

        #[inline(always)]
        fn list_marked(&self, marks: &[[u8; 4]; 8], mask: [u8; 4], first: u32, list: &mut [u32; 8]) -> usize {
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
                let swapped = _mm256_permute2x128_si256::<0x01>(bytes, bytes);
                let (near, far, rows) = if FORWARD {
                    (bytes, swapped, -1 << 48)
                } else {
                    (swapped, bytes, 0xffff)
                };
                let parts = _mm256_or_si256(
                    _mm256_and_si256(near, _mm256_setr_epi64x(-1, -1, rows, rows)),
                    _mm256_zextsi128_si256(_mm256_castsi256_si128(far)),
                );
                let is_clear = _mm256_cmpeq_epi64(parts, _mm256_setzero_si256());
                _mm256_movemask_pd(_mm256_castsi256_pd(is_clear)) as u8 ^ 0b1111
            }
        }
    }
}
