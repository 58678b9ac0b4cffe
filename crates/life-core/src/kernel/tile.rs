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

    /// Copies some of `items` to the start of `chosen`, in order, and counts them. The rest
    /// of `chosen` is junk. Each item needs a set bit in its part of the tile: anywhere, in
    /// the margin columns, in the margin rows, and in the corner where the margins meet.
    fn choose<const FORWARD: bool>(self, items: &[u32; 4], chosen: &mut [u32; 4]) -> usize;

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
    fn choose<const FORWARD: bool>(self, items: &[u32; 4], chosen: &mut [u32; 4]) -> usize {
        let rows = self.rows().0;
        let all = rows.iter().fold(0, |all, row| all | row);
        let margin = if FORWARD {
            rows[14] | rows[15]
        } else {
            rows[0] | rows[1]
        };
        let columns = margin_columns(FORWARD);
        let mut count = 0;
        for (item, bits) in items
            .iter()
            .zip([all, all & columns, margin, margin & columns])
        {
            chosen[count] = *item;
            count += usize::from(bits != 0);
        }
        count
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

    use super::{Isa, Rows, Tile, TileOps, margin_columns};
    use crate::kernel::avx2::{Avx2, Ymm};
    use crate::kernel::avx512::Avx512;

    impl TileOps for Avx2 {
        type Tile = Ymm;

        #[inline(always)]
        fn load_tile(self, rows: &Rows) -> Ymm {
            self.load_bytes(bytemuck::cast_slice(&rows.0))
        }
    }

    impl TileOps for Avx512 {
        type Tile = Ymm;

        #[inline(always)]
        fn load_tile(self, rows: &Rows) -> Ymm {
            // SAFETY: `self` proves AVX2, and `rows` is 32 readable bytes.
            Ymm(unsafe { _mm256_loadu_si256(rows.0.as_ptr().cast()) })
        }
    }

    /// Entry `n` is the byte shuffle that drops item `i` of four if bit `i` of `n` is set.
    static DROP: [[u32; 4]; 16] = {
        let mut table = [[0; 4]; 16];
        let mut dropped = 0;
        while dropped < 16 {
            let (mut item, mut count) = (0, 0);
            while item < 4 {
                table[dropped][count] = 0x0302_0100 + 0x0404_0404 * item;
                count += !dropped >> item & 1;
                item += 1;
            }
            dropped += 1;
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
        fn choose<const FORWARD: bool>(self, items: &[u32; 4], chosen: &mut [u32; 4]) -> usize {
            // SAFETY: `self` proves AVX2, and each pointer is to an array of 16 bytes.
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
                let dropped = _mm256_movemask_pd(_mm256_castsi256_pd(is_clear)) as usize;
                let shuffle = _mm_loadu_si128(DROP[dropped].as_ptr().cast());
                let kept = _mm_shuffle_epi8(_mm_loadu_si128(items.as_ptr().cast()), shuffle);
                _mm_storeu_si128(chosen.as_mut_ptr().cast(), kept);
                (dropped ^ 0b1111).count_ones() as usize
            }
        }
    }
}
