//! Vector operations on a tile of 16 rows of 16 bits.

mod halves;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

use super::Vector;

/// A tile in memory, top row first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct TileRows(pub(crate) [u16; 16]);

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
    fn rows(self) -> TileRows {
        let mut rows = TileRows::default();
        self.store_bytes(bytemuck::cast_slice_mut(&mut rows.0));
        rows
    }
}

/// The source of an instruction set's tiles.
pub(crate) trait TileOps {
    type Tile: Tile;

    fn load_tile(self, rows: &TileRows) -> Self::Tile;

    /// Lists `first + i` at the start of `list` for each `marks[i]` that shares a bit with
    /// `mask`, and counts them. The rest of `list` is junk.
    #[inline(always)]
    fn list_marked(
        &self,
        marks: &[[u8; 4]; 8],
        mask: [u8; 4],
        first: u32,
        list: &mut [u32; 8],
    ) -> usize {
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

/// A word with `row` in each of its four rows.
pub(crate) const fn every_row(row: u16) -> u64 {
    0x0001_0001_0001_0001 * row as u64
}
