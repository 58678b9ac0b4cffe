//! Where each cell's bit is.
//!
//! The rows are cut into eight bands, and the bands are laid over one another: a *line*
//! has one byte a column, and bit `b` of that byte belongs to band `b`.
//!
//! ```text
//!            bit 0   bit 1   bit 2  ...  bit 7         a board of 24 rows
//! line 0     (spare: the rows above those of line 1)
//! line 1     row 0   row 3   row 6       row 21
//! line 2     row 1   row 4   row 7       row 22
//! line 3     row 2   row 5   row 8       row 23
//! line 4     (spare: the rows below those of line 3)
//! ```
//!
//! A cell's eight neighbours are then the same bit of the eight bytes around its own, so
//! stepping loads them at an offset and never shifts. Each line has a spare byte at either
//! end, for the neighbours past the board's sides.
//!
//! When the height is no multiple of eight, the later bands are one row shorter, and their
//! bits of the last line are padding.

use core::ops::Range;

use crate::kernel::MAX_BYTES;
use crate::{Error, Rect, rows};

/// The most cells in a board: 256 GiB of them.
const MAX_CELLS: u128 = 1 << 40;

/// Bytes beyond a plane's own: a vector to reach the alignment, and one past the end.
pub(super) const SLACK: usize = 2 * MAX_BYTES;

/// One bit of a plane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bit {
    pub(super) byte: usize,
    pub(super) band: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Layout {
    pub(super) width: usize,
    pub(super) height: usize,
    /// A long board of under eight rows would leave most bits of each byte unused, so it
    /// is stored with `x` and `y` exchanged. The fields below describe it as stored.
    pub(super) turned: bool,
    /// Cells in a row, and so bytes in a line less the spare ones.
    pub(super) columns: usize,
    /// Lines that hold cells. They are numbered from 1.
    pub(super) lines: usize,
    /// Bands that have a row in the last line.
    pub(super) tall_bands: u32,
    /// Bytes from one line to the next.
    pub(super) stride: usize,
}

/// [`Layout::turned`], for a board of this size.
#[inline]
pub(super) fn is_turned(width: u64, height: u64) -> bool {
    height < 8 && width >= MAX_BYTES as u64
}

impl Layout {
    pub(super) fn new(width: u64, height: u64) -> Result<Layout, Error> {
        let too_large = Error::TooLarge { width, height };
        if width.max(height) > rows::MAX_SIDE || u128::from(width) * u128::from(height) > MAX_CELLS
        {
            return Err(too_large);
        }
        let turned = is_turned(width, height);
        let (columns, rows) = match (width.min(height), turned) {
            (0, _) => (0, 0),
            (_, true) => (height, width),
            (_, false) => (width, height),
        };
        let lines = rows.div_ceil(8);
        let mut stride = columns + 2;
        if columns >= MAX_BYTES as u64 {
            stride = stride.next_multiple_of(MAX_BYTES as u64);
            // Lines a large power of two apart would compete for the same cache sets.
            if stride.is_multiple_of(1024) {
                stride += MAX_BYTES as u64;
            }
        }
        // A plane's bits are indexed by `usize`.
        if usize::try_from(((lines + 2) * stride + SLACK as u64) * 8).is_err() {
            return Err(too_large);
        }
        Ok(Layout {
            width: width as usize,
            height: height as usize,
            turned,
            columns: columns as usize,
            lines: lines as usize,
            tall_bands: ((rows + 7) % 8 + 1) as u32,
            stride: stride as usize,
        })
    }

    pub(super) fn too_large(&self) -> Error {
        Error::TooLarge {
            width: self.width as u64,
            height: self.height as u64,
        }
    }

    /// Whether a line can be shorter than a vector. Such lines are packed end to end.
    pub(super) fn is_narrow(&self) -> bool {
        self.columns < MAX_BYTES
    }

    pub(super) fn plane_bytes(&self) -> usize {
        (self.lines + 2) * self.stride
    }

    /// The bytes of a line, less the spare ones.
    #[inline]
    pub(super) fn cells_of(&self, line: usize) -> Range<usize> {
        let start = line * self.stride + 1;
        start..start + self.columns
    }

    /// The bits of the last line that are cells.
    #[inline]
    pub(super) fn last_line_mask(&self) -> u8 {
        u8::MAX >> (8 - self.tall_bands)
    }

    /// The stored row that a band has in a line.
    #[inline]
    pub(super) fn row_at(&self, line: usize, band: u32) -> usize {
        band as usize * (self.lines - 1) + band.min(self.tall_bands) as usize + line - 1
    }

    /// The bands that have a row in a line.
    #[inline]
    pub(super) fn bands_of(&self, line: usize) -> Range<u32> {
        0..if line == self.lines {
            self.tall_bands
        } else {
            8
        }
    }

    /// The bit of a cell that the board has.
    #[inline]
    pub(super) fn bit(&self, x: usize, y: usize) -> Bit {
        let (column, row) = if self.turned { (y, x) } else { (x, y) };
        self.stored_bit(column, row)
    }

    #[inline]
    pub(super) fn stored_bit(&self, column: usize, row: usize) -> Bit {
        let (band, offset) = match row.checked_sub(self.tall_bands as usize * self.lines) {
            None => (row / self.lines, row % self.lines),
            Some(rest) => (
                self.tall_bands as usize + rest / (self.lines - 1),
                rest % (self.lines - 1),
            ),
        };
        Bit {
            byte: self.cells_of(offset + 1).start + column,
            band: band as u32,
        }
    }

    /// The first bit of each stored row from this one on, with no division. It does not stop
    /// at the last.
    #[inline]
    pub(super) fn rows_from(&self, row: usize) -> impl Iterator<Item = Bit> + use<> {
        let (layout, mut next) = (*self, self.stored_bit(0, row));
        core::iter::repeat_with(move || {
            let bit = next;
            next.byte += layout.stride;
            if next.byte
                > (layout.lines + usize::from(bit.band < layout.tall_bands)) * layout.stride
            {
                (next.byte, next.band) = (layout.cells_of(1).start, bit.band + 1);
            }
            bit
        })
    }

    /// An area as it is stored.
    pub(super) fn stored(&self, area: Rect) -> Rect {
        match self.turned {
            true => Rect::between(area.top(), area.left(), area.bottom(), area.right()),
            false => area,
        }
    }

    /// An area of the board, which is not empty, as stretches of lines, each with a mask of its
    /// bands. The stretches never outnumber the area's rows or the board's lines.
    #[inline]
    pub(super) fn stretches(&self, area: Rect) -> impl Iterator<Item = (Range<usize>, u8)> + use<> {
        let (layout, area) = (*self, self.stored(area));
        let rows = area.top() as usize..area.bottom() as usize;
        let lines = (1..=layout.lines).zip(layout.rows_from(rows.start));
        lines.take(rows.len()).map(move |(line, row)| {
            let (start, bands) = if rows.len() < layout.lines {
                (row.byte, 1 << row.band)
            } else {
                let is_inside = |band: &u32| rows.contains(&layout.row_at(line, *band));
                let bands = layout.bands_of(line).filter(is_inside);
                (
                    layout.cells_of(line).start,
                    bands.fold(0, |mask, band| mask | 1 << band),
                )
            };
            (
                start + area.left() as usize..start + area.right() as usize,
                bands,
            )
        })
    }

    /// The cell `(x, y)` of a bit.
    pub(super) fn cell_at(&self, bit: Bit) -> (usize, usize) {
        let (column, row) = (
            bit.byte % self.stride - 1,
            self.row_at(bit.byte / self.stride, bit.band),
        );
        if self.turned {
            (row, column)
        } else {
            (column, row)
        }
    }
}
