//! Vector operations on a tile of 16 rows of 16 bits.

mod halves;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

use super::Vector;

/// A tile in memory, top row first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub(crate) struct TileRows(pub(crate) [u16; 16]);

// SAFETY: it is 32 bytes of integers, with no padding.
unsafe impl bytemuck::Zeroable for TileRows {}
// SAFETY: likewise.
unsafe impl bytemuck::Pod for TileRows {}

/// The bits that count in the four bytes of an [emptiness](Tile::emptiness), taken as one word.
pub(crate) const EMPTINESS_BITS: u32 = u32::from_ne_bytes([u8::MAX, u8::MAX, 0b11, 0b11]);

/// A tile in registers.
///
/// `FORWARD` picks a side: down and towards a row's high bit, or else up and towards its
/// low bit. A tile's *margins* are its two rows and its two columns on that side.
pub(crate) trait Tile: Vector {
    /// Moves the margin columns of the opposite side to this side, and clears the rest.
    fn facing_columns<const FORWARD: bool>(self) -> Self;

    /// The tile scrolled by one row and by two, taking in rows from the one `beyond` it.
    fn scrolled<const FORWARD: bool>(self, beyond: Self) -> [Self; 2];

    /// One byte for each of four parts of the tile: the whole, the margin columns, the margin rows,
    /// and the corner where the margins meet. A part is empty if all the [`EMPTINESS_BITS`] of its
    /// byte are set, and otherwise *occupied*.
    fn emptiness<const FORWARD: bool>(self) -> [u8; 4];
}

/// The source of an instruction set's tiles.
pub(crate) trait TileOps {
    type Tile: Tile;

    /// `words` has the bytes of a [`TileRows`].
    fn load_tile(self, words: &[u64; 4]) -> Self::Tile;

    /// Whether any of these [emptinesses](Tile::emptiness) tells of an occupied part.
    #[inline(always)]
    fn any_occupied(&self, items: &[[u8; 4]; 32]) -> bool {
        let words = items.iter().map(|item| u32::from_ne_bytes(*item));
        !words.fold(u32::MAX, |all, word| all & word) & EMPTINESS_BITS != 0
    }

    /// Lists those that do at the start of `list`, and counts them. Each is listed as `name` of its
    /// offset in bytes, where that of the first item is `first`. `list` must have a place for every
    /// item, and the rest of it is left as junk.
    #[inline(always)]
    fn list_occupied<T: Copy>(
        &self,
        groups: &[[[u8; 4]; 8]],
        first: u32,
        name: impl Fn(u32) -> T,
        list: &mut [T],
    ) -> usize {
        let mut count = 0;
        for (index, item) in (0..).zip(groups.as_flattened()) {
            list[count] = name(first + 4 * index);
            count += usize::from(!u32::from_ne_bytes(*item) & EMPTINESS_BITS != 0);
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
