//! A tile as two 128-bit registers, for any instruction set that has those.

use super::{TileOps, Tiles, every_row, margin_columns};
use crate::kernel::table::{Entries, RowIndex};
use crate::kernel::{Isa, Portable, Row, Vector};

/// The top eight rows and the bottom eight. `I`'s vectors are two words.
#[derive(Clone, Copy)]
pub(crate) struct Halves<I: Isa>(I, I::Vector, I::Vector);

impl<const N: usize> TileOps for Portable<N> {
    type Tiles = Halves<Portable<2>>;

    #[inline(always)]
    fn load_tiles(self, words: &[u64; 4], _: &[u64; 4]) -> Self::Tiles {
        Halves::load(Portable, words)
    }
}

#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
use crate::kernel::neon::Neon as Native;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use crate::kernel::simd128::Simd128 as Native;

#[cfg(any(
    all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little"
    ),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
impl TileOps for Native {
    type Tiles = Halves<Native>;

    #[inline(always)]
    fn load_tiles(self, words: &[u64; 4], _: &[u64; 4]) -> Self::Tiles {
        Halves::load(self, words)
    }
}

impl<I: Isa> Halves<I> {
    #[inline(always)]
    fn load(isa: I, words: &[u64; 4]) -> Self {
        let bytes = bytemuck::cast_slice(words);
        Halves(isa, isa.load_bytes(bytes), isa.load_bytes(&bytes[16..]))
    }

    /// Eight rows from row `first` of `upper`, running on into `lower`. The compiler keeps
    /// all this in registers.
    #[inline(always)]
    fn rows_from(self, first: u32, upper: I::Vector, lower: I::Vector) -> I::Vector {
        let middle = self
            .0
            .load_bytes(bytemuck::cast_slice(&[words(upper)[1], words(lower)[0]]));
        let (early, late) = if first < 4 {
            (upper, middle)
        } else {
            (middle, lower)
        };
        let bits = first % 4 * 16;
        if cfg!(target_endian = "little") {
            early.shift_down(bits) | late.shift_up(64 - bits)
        } else {
            early.shift_up(bits) | late.shift_down(64 - bits)
        }
    }

    /// The upper half of a row of a circuit, and the lower.
    #[inline(always)]
    fn split(RowIndex { cells, .. }: RowIndex<Self>) -> [RowIndex<I::Vector>; 2] {
        [
            Row::new(cells.left.1, cells.centre.1, cells.right.1),
            Row::new(cells.left.2, cells.centre.2, cells.right.2),
        ]
    }

    /// Sixteen rows from row `first` of three halves.
    #[inline(always)]
    fn window(self, first: u32, [a, b, c]: [I::Vector; 3]) -> Self {
        Halves(
            self.0,
            self.rows_from(first, a, b),
            self.rows_from(first, b, c),
        )
    }
}

#[inline(always)]
fn words(half: impl Vector) -> [u64; 2] {
    let mut words = [0; 2];
    half.store_bytes(bytemuck::cast_slice_mut(&mut words));
    words
}

impl<I: Isa> Tiles for Halves<I> {
    #[inline(always)]
    fn facing_columns(self, forward: bool) -> Self {
        let moved = if forward {
            self.shift_up(14)
        } else {
            self.shift_down(14)
        };
        moved & self.filled(every_row(margin_columns(forward)))
    }

    #[inline(always)]
    fn scrolled(self, forward: bool, beyond: Self) -> [Self; 2] {
        if forward {
            let halves = [self.1, self.2, beyond.1];
            [self.window(1, halves), self.window(2, halves)]
        } else {
            let halves = [beyond.2, self.1, self.2];
            [self.window(7, halves), self.window(6, halves)]
        }
    }

    #[inline(always)]
    fn emptiness(self, forward: bool, _: usize) -> [u8; 4] {
        let [upper, lower] = words(self.1 | self.2);
        let margin = if forward {
            words(self.2)[1] & bytemuck::cast::<_, u64>([0, u32::MAX])
        } else {
            words(self.1)[0] & bytemuck::cast::<_, u64>([u32::MAX, 0])
        };
        let (all, columns) = (upper | lower, every_row(margin_columns(forward)));
        let byte = |cells: u64| if cells == 0 { u8::MAX } else { 0 };
        [
            byte(all),
            byte(all & columns),
            byte(margin),
            byte(margin & columns),
        ]
    }
}

macro_rules! halfwise {
    ($($operator:ident::$method:ident),*) => {$(
        impl<I: Isa> core::ops::$operator for Halves<I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Halves(self.0, self.1.$method(other.1), self.2.$method(other.2))
            }
        }
    )*};
}
halfwise!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<I: Isa> Vector for Halves<I> {
    const WORDS: usize = 4;

    #[inline(always)]
    fn filled(self, word: u64) -> Self {
        Halves(self.0, self.0.splat(word), self.0.splat(word))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Halves(self.0, self.1.and_not(other.1), self.2.and_not(other.2))
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Halves(self.0, self.1.shift_up(bits), self.2.shift_up(bits))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Halves(self.0, self.1.shift_down(bits), self.2.shift_down(bits))
    }

    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8]) {
        self.1.store_bytes(bytes);
        self.2.store_bytes(&mut bytes[16..]);
    }

    #[inline(always)]
    fn look_up(table: &Entries, rows: [RowIndex<Self>; 3]) -> Self {
        let [above, row, below] = [
            Self::split(rows[0]),
            Self::split(rows[1]),
            Self::split(rows[2]),
        ];
        Halves(
            rows[0].cells.centre.0,
            Vector::look_up(table, [above[0], row[0], below[0]]),
            Vector::look_up(table, [above[1], row[1], below[1]]),
        )
    }
}
