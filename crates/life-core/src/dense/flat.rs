//! Copying a [`Grid`]'s cells to and from one slice of the caller's, row by row.

use alloc::vec;
use alloc::vec::Vec;

use super::Grid;
use super::layout::{Bit, Layout};
use crate::kernel::{Isa, Job, Kernel, MAX_BYTES, Vector};
use crate::{Cell, Error, cell};

impl Grid {
    /// A board from one slice of 0s and 1s, row by row: cell `(x, y)` is `cells[y * width + x]`.
    ///
    /// # Errors
    ///
    /// [`Error::BufferSize`] unless there are `width * height` cells, [`Error::InvalidCell`] or
    /// [`Error::TooLarge`].
    ///
    /// # Examples
    ///
    /// ```
    /// let grid = life_core::Grid::from_slice(3, 2, &[1.0, 0.0, 0.0, 0.0, 1.0, 1.0])?;
    /// assert_eq!(grid.to_string(), "#..\n.##\n");
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[doc(alias = "from_vec", alias = "from_flat", alias = "from_buffer")]
    pub fn from_slice<C: Cell>(width: usize, height: usize, cells: &[C]) -> Result<Grid, Error> {
        cell::check_length(cells.len(), width, height)?;
        let mut grid = Grid::new(width, height)?;
        grid.copy_from_slice(cells)?;
        Ok(grid)
    }

    /// The cells as one `Vec` of 0s and 1s, row by row.
    ///
    /// If memory runs out, it aborts or panics as `Vec` does. [`copy_to_slice`](Self::copy_to_slice)
    /// allocates nothing.
    ///
    /// # Examples
    ///
    /// ```
    /// let grid: life_core::Grid = "#.\n##".parse()?;
    /// assert_eq!(grid.to_vec::<u8>(), [1, 0, 1, 1]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[doc(alias = "flatten", alias = "to_flat", alias = "as_slice")]
    pub fn to_vec<C: Cell>(&self) -> Vec<C> {
        let mut cells = vec![C::from_low_bits(0); self.width() * self.height()];
        self.copy_rows_to(&mut cells);
        cells
    }

    /// Replaces every cell from one slice of 0s and 1s, row by row. Pinned cells keep their states,
    /// and the rule, the edges and the generation stay.
    ///
    /// It allocates nothing, and takes about as long as copying the slice.
    ///
    /// # Errors
    ///
    /// [`Error::BufferSize`] unless there are `width * height` cells, or [`Error::InvalidCell`].
    ///
    /// # Examples
    ///
    /// ```
    /// let mut grid = life_core::Grid::new(3, 1)?;
    /// let mut cells = [1_u8, 1, 1];
    /// grid.copy_from_slice(&cells)?;
    /// grid.step();
    /// grid.copy_to_slice(&mut cells)?;
    /// assert_eq!(cells, [0, 1, 0]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[doc(alias = "load", alias = "set_cells")]
    pub fn copy_from_slice<C: Cell>(&mut self, cells: &[C]) -> Result<(), Error> {
        let layout = &self.layout;
        cell::check_length(cells.len(), layout.width, layout.height)?;
        // The cells go to the idle plane, so that an invalid one leaves the board as it was.
        let bytes = self.scratch.bytes_mut();
        bytes.fill(0);
        for (y, row) in cells.chunks_exact(layout.width.max(1)).enumerate() {
            add_row(layout, bytes, y, row)?;
        }
        self.pins.apply(bytes, 0);
        core::mem::swap(&mut self.cells, &mut self.scratch);
        Ok(())
    }

    /// Writes every cell to one slice as 0 or 1, row by row.
    ///
    /// It allocates nothing, and takes about as long as copying the slice.
    ///
    /// # Errors
    ///
    /// [`Error::BufferSize`] unless there are `width * height` cells.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut cells = [0.0_f32; 4];
    /// "#.\n.#".parse::<life_core::Grid>()?.copy_to_slice(&mut cells)?;
    /// assert_eq!(cells, [1.0, 0.0, 0.0, 1.0]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn copy_to_slice<C: Cell>(&self, cells: &mut [C]) -> Result<(), Error> {
        cell::check_length(cells.len(), self.width(), self.height())?;
        self.copy_rows_to(cells);
        Ok(())
    }

    fn copy_rows_to<C: Cell>(&self, cells: &mut [C]) {
        for (y, row) in cells.chunks_exact_mut(self.width().max(1)).enumerate() {
            self.copy_row_to(y, row);
        }
    }

    pub(super) fn copy_row_to<C: Cell>(&self, y: usize, row: &mut [C]) {
        self.zip_row(y, row, |cell, alive| *cell = C::from_low_bits(alive.into()));
    }

    /// Gives `visit` each item with the state of its cell in row `y`. There must be no more items
    /// than the board has columns.
    #[inline]
    pub(super) fn zip_row<T>(&self, y: usize, items: &mut [T], visit: impl Fn(&mut T, bool)) {
        let (layout, bytes) = (&self.layout, self.cells.bytes());
        if layout.turned {
            for (item, bit) in items.iter_mut().zip(layout.rows_from(0)) {
                visit(item, bytes[bit.byte + y] & 1 << bit.band != 0);
            }
        } else if !items.is_empty() {
            let bit = layout.bit(0, y);
            for (item, byte) in items.iter_mut().zip(&bytes[bit.byte..]) {
                visit(item, byte & 1 << bit.band != 0);
            }
        }
    }
}

/// Checks row `y` of the caller's cells, and adds its live ones to a plane. Even if it fails, some of
/// them may have been added.
pub(super) fn add_row<C: Cell>(
    layout: &Layout,
    plane: &mut [u8],
    y: usize,
    row: &[C],
) -> Result<(), Error> {
    cell::check_width(row.len(), layout.width, y)?;
    if row.len() >= BLOCK && !layout.turned {
        let Bit { byte, band } = layout.bit(0, y);
        let line = &mut plane[byte..];
        if Kernel::chosen().run(AddBlocks { line, band, row }) {
            return Ok(());
        }
        // The row has an invalid cell, which the check below will name.
    }
    cell::check_row(row, layout.width, y)?;
    if layout.turned {
        for (cell, bit) in row.iter().zip(layout.rows_from(0)) {
            plane[bit.byte + y] |= cell.low_bits() << bit.band;
        }
    } else if !row.is_empty() {
        let bit = layout.bit(0, y);
        for (byte, cell) in plane[bit.byte..].iter_mut().zip(row) {
            *byte |= cell.low_bits() << bit.band;
        }
    }
    Ok(())
}

/// The cells that [`AddBlocks`] takes at once.
const BLOCK: usize = MAX_BYTES;

/// Adds a row of at least [`BLOCK`] cells to one band of a line. It stops at a block that has an
/// invalid cell, and then gives `false`.
///
/// The last block overlaps the one before it. Otherwise the few cells left over would be taken one at
/// a time, and cost as much as several hundred others.
struct AddBlocks<'a, C> {
    line: &'a mut [u8],
    band: u32,
    row: &'a [C],
}

impl<C: Cell> Job for AddBlocks<'_, C> {
    type Output = bool;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> bool {
        let AddBlocks { line, band, row } = self;
        let line = &mut line[..row.len()];
        let last = row.len() - BLOCK;
        for block in 0..row.len().div_ceil(BLOCK) {
            let at = last.min(block * BLOCK);
            let cells = &row[at..at + BLOCK];
            if !C::are_valid(cells) {
                return false;
            }
            let mut bytes = [0; BLOCK];
            for (byte, cell) in bytes.iter_mut().zip(cells) {
                *byte = cell.low_bits();
            }
            let line = &mut line[at..at + BLOCK];
            for x in (0..BLOCK).step_by(I::Vector::BYTES) {
                let live = isa.load_bytes(&bytes[x..]).shift_up(band);
                (isa.load_bytes(&line[x..]) | live).store_bytes(&mut line[x..]);
            }
        }
        true
    }
}
