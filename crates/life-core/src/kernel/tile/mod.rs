//! Vector operations on a tile of 16 rows of 16 bits.

mod halves;
mod slot;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

pub(crate) use slot::Slot;

use super::Vector;

/// A tile in memory, top row first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct TileRows(pub(crate) [u16; 16]);

/// Whether a tile is to wake: it is if any of [`Mark::BITS`] is *zero*.
///
/// Each of the four tiles that it overlaps has a byte to itself, and so need not read it first.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Mark(pub(crate) [u8; 4]);

impl Mark {
    pub(crate) const CLEAR: Mark = Mark([u8::MAX; 4]);
    pub(crate) const SET: Mark = Mark([0; 4]);
    /// The bits that count.
    const BITS: u32 = u32::from_ne_bytes([u8::MAX, u8::MAX, 0b11, 0b11]);

    #[inline(always)]
    pub(crate) fn is_set(self) -> bool {
        !u32::from_ne_bytes(self.0) & Mark::BITS != 0
    }
}

/// A tile in registers.
///
/// `FORWARD` picks a side: down and towards a row's high bit, or else up and towards its
/// low bit. A tile's *margins* are its two rows and its two columns on that side.
pub(crate) trait Tile: Vector {
    /// Moves the margin columns of the opposite side to this side, and clears the rest.
    fn facing_columns<const FORWARD: bool>(self) -> Self;

    /// The tile scrolled by one row and by two, taking in rows from the one `beyond` it.
    fn scrolled<const FORWARD: bool>(self, beyond: Self) -> [Self; 2];

    /// Byte `i` would set a [`Mark`] if part `i` of the tile has a set bit. The parts are the
    /// whole, the margin columns, the margin rows, and the corner where the margins meet.
    fn marks<const FORWARD: bool>(self) -> [u8; 4];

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

    #[inline(always)]
    fn any_marked(&self, marks: &[Mark; 32]) -> bool {
        let words = marks.iter().map(|mark| u32::from_ne_bytes(mark.0));
        Mark(words.fold(u32::MAX, |all, word| all & word).to_ne_bytes()).is_set()
    }

    /// Lists the slot with index `first + i` at the start of `list` for each mark `i` that is set,
    /// and counts them. `list` has a place for every mark, and the rest of it is junk.
    #[inline(always)]
    fn list_marked(&self, marks: &[[Mark; 8]], first: usize, list: &mut [Slot]) -> usize {
        let mut count = 0;
        for (index, mark) in (first..).zip(marks.as_flattened()) {
            list[count] = Slot::at(index);
            count += usize::from(mark.is_set());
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
