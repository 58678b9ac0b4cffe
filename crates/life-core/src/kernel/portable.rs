//! The kernel for any processor: plain words, which the compiler may pair up.

use core::array;

use super::table::{Entries, by_choices};
use super::{Isa, RowSum, Vector};

/// Vectors of `N` ordinary words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable<const N: usize>;

#[derive(Clone, Copy)]
pub(crate) struct Words<const N: usize>([u64; N]);

impl<const N: usize> Isa for Portable<N> {
    type Vector = Words<N>;

    #[inline(always)]
    fn splat(self, word: u64) -> Words<N> {
        Words([word; N])
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Words<N> {
        let lanes = bytes[..N * 8].as_chunks().0;
        Words(array::from_fn(|i| u64::from_ne_bytes(lanes[i])))
    }
}

macro_rules! lanewise {
    ($($operator:ident::$method:ident),*) => {$(
        impl<const N: usize> core::ops::$operator for Words<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Words(array::from_fn(|i| self.0[i].$method(other.0[i])))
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
        Words(array::from_fn(|i| self.0[i] & !other.0[i]))
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Words(array::from_fn(|i| self.0[i] << bits))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Words(array::from_fn(|i| self.0[i] >> bits))
    }

    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8]) {
        bytes[..N * 8].copy_from_slice(bytemuck::cast_slice(&self.0));
    }

    #[inline(always)]
    fn look_up(table: &Entries, rows: [RowSum<Self>; 3]) -> Self {
        by_choices(table, &rows.map(|row| [row.left, row.centre, row.right]))
    }
}
