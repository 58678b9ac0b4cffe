//! Vector operations on a tile of 16 rows of 16 bits.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx512;
mod halves;

use super::Vector;

/// A tile in memory, top row first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub(crate) struct TileRows(pub(crate) [u16; 16]);

// SAFETY: it is 32 bytes of integers, with no padding.
unsafe impl bytemuck::Zeroable for TileRows {}
// SAFETY: likewise.
unsafe impl bytemuck::Pod for TileRows {}

/// How many [emptinesses](Tiles::emptiness) are searched at once.
pub(crate) const BLOCK: usize = 32;

/// The bits that count in the four bytes of an [emptiness](Tiles::emptiness), taken as one word.
///
/// Each bit of a byte stands for two rows, from the top down, so the margin rows are a single bit.
#[inline(always)]
pub(crate) const fn emptiness_bits(forward: bool) -> u32 {
    let margin_rows = if forward { 1 << 7 } else { 1 };
    u32::from_ne_bytes([u8::MAX, u8::MAX, margin_rows, margin_rows])
}

/// One tile in registers, or two that are stepped together.
///
/// `forward` picks a side: down and towards a row's high bit, or else up and towards its
/// low bit. A tile's *margins* are its two rows and its two columns on that side.
pub(crate) trait Tiles: Vector {
    /// How many tiles it holds: 1 or 2.
    const COUNT: usize = Self::WORDS / 4;

    /// Moves the margin columns of the opposite side to this side, and clears the rest.
    fn facing_columns(self, forward: bool) -> Self;

    /// Each tile scrolled by one row and by two, taking in rows from the one `beyond` it.
    fn scrolled(self, forward: bool, beyond: Self) -> [Self; 2];

    /// One byte for each of four parts of the tile at `place`: the whole, the margin columns, the
    /// margin rows, and the corner where the margins meet. A part is empty if all the
    /// [`emptiness_bits`] of its byte are set, and otherwise *occupied*.
    fn emptiness(self, forward: bool, place: usize) -> [u8; 4];

    /// Writes the tile at `place`.
    #[inline(always)]
    fn store_tile(self, _place: usize, words: &mut [u64; 4]) {
        self.store(words);
    }
}

/// The source of an instruction set's tiles.
pub(crate) trait TileOps {
    type Tiles: Tiles;

    /// Each argument has the bytes of a [`TileRows`]. If it holds one tile, `second` is not read.
    fn load_tiles(self, first: &[u64; 4], second: &[u64; 4]) -> Self::Tiles;

    /// Whether every bit of these [emptinesses](Tiles::emptiness) is set.
    #[inline(always)]
    fn is_all_ones(&self, items: &[[u8; 4]; BLOCK]) -> bool {
        let words = items.iter().map(|item| u32::from_ne_bytes(*item));
        words.fold(u32::MAX, |all, word| all & word) == u32::MAX
    }

    /// Lists the emptinesses that tell of an occupied part at the start of `list`, and counts them.
    /// The rest of `list` is left as junk.
    ///
    /// `bits` are their [`emptiness_bits`]. Each is listed as `name` of its offset in bytes, where
    /// that of the first item is `first`.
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
        for (index, item) in (0..).zip(items) {
            list[count] = name(first + 4 * index);
            count += usize::from(!u32::from_ne_bytes(*item) & bits != 0);
        }
        count
    }
}

const fn margin_columns(forward: bool) -> u16 {
    if forward { 0b11 << 14 } else { 0b11 }
}

/// A word with `row` in each of its four rows.
pub(crate) const fn every_row(row: u16) -> u64 {
    0x0001_0001_0001_0001 * row as u64
}
