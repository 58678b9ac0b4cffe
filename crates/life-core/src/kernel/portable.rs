//! The kernel for any processor: plain words, which the compiler may pair up.

use super::table::{Entries, RowIndex, by_choices};
use super::{Isa, Vector};

/// Vectors of `N` ordinary words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable<const N: usize>;

#[derive(Clone, Copy)]
pub(crate) struct Words<const N: usize>([u64; N]);

/// The vector whose lane `$i` is `$lane`. Unlike `array::from_fn`, it leaves the compiler nothing
/// to inline, which keeps a lightly optimised build usable.
macro_rules! words {
    (|$i:ident| $lane:expr) => {{
        let mut words = [0; N];
        let mut $i = 0;
        while $i < N {
            words[$i] = $lane;
            $i += 1;
        }
        Words(words)
    }};
}

impl<const N: usize> Isa for Portable<N> {
    type Vector = Words<N>;

    /// Without `std`, x86 cannot ask for AVX2, and so runs on this unless the build has it.
    const IS_LAST_RESORT: bool = cfg!(any(
        all(
            target_arch = "x86_64",
            any(feature = "std", target_feature = "avx2")
        ),
        all(
            target_arch = "aarch64",
            target_feature = "neon",
            target_endian = "little"
        ),
        all(target_arch = "wasm32", target_feature = "simd128"),
    ));

    #[inline(always)]
    fn splat(self, word: u64) -> Words<N> {
        Words([word; N])
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Words<N> {
        let lanes = bytes[..N * 8].as_chunks().0;
        words!(|i| u64::from_ne_bytes(lanes[i]))
    }
}

macro_rules! lanewise {
    ($($operator:ident::$method:ident),*) => {$(
        impl<const N: usize> core::ops::$operator for Words<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                words!(|i| self.0[i].$method(other.0[i]))
            }
        }
    )*};
}
lanewise!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<const N: usize> Vector for Words<N> {
    const WORDS: usize = N;

    #[inline(always)]
    fn filled(self, word: u64) -> Self {
        Words([word; N])
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        words!(|i| self.0[i] & !other.0[i])
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        words!(|i| self.0[i] << bits)
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        words!(|i| self.0[i] >> bits)
    }

    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8]) {
        bytes[..N * 8].copy_from_slice(bytemuck::cast_slice(&self.0));
    }

    #[inline(always)]
    fn look_up(table: &Entries, rows: [RowIndex<Self>; 3]) -> Self {
        by_choices(table, &rows.map(|row| row.cells))
    }
}
