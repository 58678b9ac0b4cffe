//! Where tiles lie on the plane.
//!
//! A tile is 14 cells wide, so that with two columns of a neighbour its rows fill 16 bits.
//! The lattice moves one cell down and right in one generation, and back in the next. A tile
//! then depends on the four that it overlaps, where a fixed lattice would need nine.

use core::ops::{Not, Range};

use crate::Rect;
use crate::geometry::PLANE;
use crate::kernel::tile::TileRows;

pub(super) const WIDTH: i64 = 14;
pub(super) const HEIGHT: i64 = 16;
/// Every cell of a tile's row, with the leftmost as bit 0.
pub(super) const FULL_ROW: u16 = (1 << WIDTH) - 1;

/// A tile's place in the lattice. Keys sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key {
    pub(super) row: i64,
    pub(super) column: i64,
}

impl Key {
    /// Whether the tile may have a cell off the plane, in either phase.
    pub(super) fn is_on_rim(self) -> bool {
        let inside = |index: i64, side: i64| index.abs() < PLANE / side - 2;
        !(inside(self.column, WIDTH) && inside(self.row, HEIGHT))
    }

    /// The number of tiles in the rectangle from this one to `last`.
    pub(super) fn tiles_to(self, last: Key) -> u128 {
        let count = |first: i64, last: i64| u128::from(last.abs_diff(first) + 1);
        count(self.row, last.row) * count(self.column, last.column)
    }
}

/// One of the lattice's two positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Phase {
    /// Tile `(0, 0)` starts at cell `(0, 0)`. Cells are a row's low 14 bits.
    #[default]
    Home,
    /// Tile `(0, 0)` starts at cell `(1, 1)`. Cells are a row's high 14 bits.
    Shifted,
}

impl Not for Phase {
    type Output = Phase;

    fn not(self) -> Phase {
        match self {
            Phase::Home => Phase::Shifted,
            Phase::Shifted => Phase::Home,
        }
    }
}

impl Phase {
    /// The bit of a stored row that holds its leftmost cell.
    pub(super) const fn first_bit(self) -> u32 {
        2 * self as u32
    }

    /// The tile that holds a cell.
    pub(super) fn key(self, x: i64, y: i64) -> Key {
        Key {
            row: (y - self as i64).div_euclid(HEIGHT),
            column: (x - self as i64).div_euclid(WIDTH),
        }
    }

    /// The first and the last tile that meet `area`, which is not empty.
    pub(super) fn keys(self, area: Rect) -> (Key, Key) {
        let last = self.key(area.right() - 1, area.bottom() - 1);
        (self.key(area.left(), area.top()), last)
    }

    /// A tile's top-left cell.
    pub(super) fn corner(self, key: Key) -> (i64, i64) {
        (
            key.column * WIDTH + self as i64,
            key.row * HEIGHT + self as i64,
        )
    }

    /// The tiles of the other phase that one of this phase overlaps: itself, and its
    /// neighbours across, up or down, and diagonally.
    pub(super) fn overlapped(self, key: Key) -> [Key; 4] {
        let step = if self == Phase::Shifted { 1 } else { -1 };
        let moved = |across, down| Key {
            row: key.row + down,
            column: key.column + across,
        };
        [key, moved(step, 0), moved(0, step), moved(step, step)]
    }

    /// The rows of a tile that meet `area`, and the bits of a stored row that do.
    pub(super) fn part(self, key: Key, area: Rect) -> (Range<usize>, u16) {
        let (left, top) = self.corner(key);
        let row = |y: i64| (y.clamp(top, top + HEIGHT) - top) as usize;
        let before = |x: i64| (1_u16 << (x.clamp(left, left + WIDTH) - left)) - 1;
        let columns = before(area.right()) & !before(area.left());
        (
            row(area.top())..row(area.bottom()),
            columns << self.first_bit(),
        )
    }

    /// A tile's cells that lie in `area`, with the leftmost column as bit 0.
    pub(super) fn clip(self, key: Key, rows: &TileRows, area: Rect) -> [u16; 16] {
        let (shown, columns) = self.part(key, area);
        let shown = ((1_u32 << shown.end) - (1 << shown.start)) as u16;
        let mut clipped = rows.0;
        for (y, row) in clipped.iter_mut().enumerate() {
            let wanted = if shown & 1 << y == 0 { 0 } else { columns };
            *row = (*row & wanted) >> self.first_bit();
        }
        clipped
    }
}
