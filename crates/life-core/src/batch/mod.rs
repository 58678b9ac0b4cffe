//! Stepping boards that stay in the caller's own memory.
//!
//! All of it is generic or inline, so a program that does not call it compiles none of it.

mod bits;
#[cfg(test)]
mod tests;
mod tray;

use core::fmt;

pub use self::bits::Word;
use self::tray::Tray;
use crate::kernel::{Engine, Kernel};
use crate::{Cell, Edges, Error, Grid, Rule, cell};

/// Steps any number of boards of one size that lie end to end in the caller's own memory.
///
/// It holds the size, the [`Rule`] and the [`Edges`], and no cells. [`advance`](Self::advance)
/// takes a number for each cell, and is the fastest way through many small boards.
/// [`advance_bits`](Self::advance_bits) takes an integer for each row, and never allocates.
///
/// # Examples
///
/// Two boards of 3 × 3, a blinker and a block that lacks a corner:
///
/// ```
/// let mut cells = [
///     0, 0, 0,  1, 1, 1,  0, 0, 0,
///     1, 1, 0,  1, 0, 0,  0, 0, 0,
/// ];
/// life_core::Batch::new(3, 3).advance(&mut cells, 1)?;
/// assert_eq!(cells, [
///     0, 1, 0,  0, 1, 0,  0, 1, 0,
///     1, 1, 0,  1, 1, 0,  0, 0, 0,
/// ]);
/// # Ok::<(), life_core::Error>(())
/// ```
#[doc(
    alias = "many",
    alias = "ensemble",
    alias = "dataset",
    alias = "vectorized"
)]
#[derive(Clone, Copy)]
pub struct Batch {
    width: usize,
    height: usize,
    engine: Engine,
    edges: Edges,
}

impl Batch {
    /// A `Batch` for boards of this size, with Conway's rule and dead edges.
    #[inline]
    pub fn new(width: usize, height: usize) -> Batch {
        // Choosing the kernel reads the environment, which may allocate. Do it now, so that
        // `advance_bits` never has to.
        Kernel::chosen();
        Batch {
            width,
            height,
            engine: Engine::new(Rule::LIFE),
            edges: Edges::Dead,
        }
    }

    /// The same `Batch` with another rule.
    #[must_use]
    #[inline]
    pub fn with_rule(self, rule: Rule) -> Batch {
        Batch {
            engine: Engine::new(rule),
            ..self
        }
    }

    /// The same `Batch` with other edges. Each board has its own edges, and never sees another board.
    #[must_use]
    #[inline]
    pub fn with_edges(self, edges: Edges) -> Batch {
        Batch { edges, ..self }
    }

    /// The number of columns in a board.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows in a board.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The rule that it steps by.
    #[inline]
    pub fn rule(&self) -> Rule {
        self.engine.rule()
    }

    /// What lies past each board's edges.
    #[inline]
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// Runs each board for this many generations. A board is `width * height` cells of 0 or 1, row
    /// by row.
    ///
    /// # Cost
    ///
    /// Time is in proportion to the cells times the generations. Each call also checks the cells,
    /// and converts them to bits and back, which costs about as much as ten more generations.
    /// `bool` cells need no check. Memory does not grow with the number of boards.
    ///
    /// Boards of up to 128 × 128 cells are stepped many at once, on the calling thread. To use more
    /// threads, give each one a part of the slice. Larger boards are stepped one at a time, as a
    /// [`Grid`] is.
    ///
    /// # Errors
    ///
    /// Each leaves the cells as they were:
    ///
    /// - [`Error::BufferSize`] if the slice is not a whole number of boards. Its `expected` is the
    ///   next length that would be. If the width or the height is 0, only an empty slice is valid.
    /// - [`Error::InvalidCell`] for a cell that is neither 0 nor 1. Its `y` counts the rows of all the
    ///   boards together, so the cell is in board `y / height`.
    /// - [`Error::TooLarge`] if there is no memory to work in.
    ///
    /// # Examples
    ///
    /// On a torus, a glider comes back to where it began:
    ///
    /// ```
    /// use life_core::{Batch, Edges, Grid};
    ///
    /// let glider = Grid::from_cells(8, 8, [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?;
    /// let start = glider.to_vec::<f32>().repeat(1000);
    /// let mut cells = start.clone();
    /// Batch::new(8, 8).with_edges(Edges::Wrap).advance(&mut cells, 32)?;
    /// assert_eq!(cells, start);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn advance<C: Cell>(&self, cells: &mut [C], generations: u64) -> Result<(), Error> {
        /// Past this many cells a board fills a `Grid`'s vectors, and eight would not fit the cache.
        const LARGE: usize = 128 * 128;
        /// With fewer boards than this, most bits of a tray would be stepped for nothing.
        const FEW: usize = 4;

        let boards = count_boards(cells.len(), self.width as u128 * self.height as u128)?;
        if !tray::are_valid(cells) {
            for (y, row) in cells.chunks(self.width).enumerate() {
                cell::check_row(row, self.width, y)?;
            }
        }
        if boards == 0 || generations == 0 {
            return Ok(());
        }
        let size = self.width * self.height;
        if size > LARGE || boards < FEW {
            let grid = Grid::new(self.width, self.height)?;
            let mut grid = grid.with_rule(self.rule()).with_edges(self.edges);
            for board in cells.chunks_exact_mut(size) {
                grid.copy_from_slice(board)?;
                grid.advance(generations);
                grid.copy_to_slice(board)?;
            }
        } else {
            let tray = Tray::new(self.width, self.height, boards)?;
            tray.advance(cells, &self.engine, self.edges, generations);
        }
        Ok(())
    }

    /// Runs each board for this many generations. A board is `height` integers, one for each row,
    /// with cell `x` in bit `x`. Bits past the width are ignored, and cleared.
    ///
    /// # Cost
    ///
    /// It never allocates, even to fail, so it suits a microcontroller. It holds about 130 rows on
    /// the stack. Time is in proportion to the rows times the generations, on the calling thread.
    ///
    /// # Errors
    ///
    /// Each leaves the rows as they were:
    ///
    /// - [`Error::TooWide`] if `W` has fewer bits than a board has columns.
    /// - [`Error::BufferSize`] if the slice is not a whole number of boards. Its `expected` is the
    ///   next length that would be. If the width or the height is 0, only an empty slice is valid.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut rows: [u8; 3] = [0b000, 0b111, 0b000];
    /// life_core::Batch::new(3, 3).advance_bits(&mut rows, 1)?;
    /// assert_eq!(rows, [0b010, 0b010, 0b010]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[doc(alias = "bitboard")]
    pub fn advance_bits<W: Word>(&self, rows: &mut [W], generations: u64) -> Result<(), Error> {
        let (width, bits) = (self.width, 8 * size_of::<W>());
        if width > bits {
            return Err(Error::TooWide { width, bits });
        }
        let height = if width == 0 { 0 } else { self.height };
        if count_boards(rows.len(), height as u128)? > 0 {
            bits::advance(self, rows, generations);
        }
        Ok(())
    }
}

/// How many boards of `length` items make up a slice of `found` items.
#[inline]
fn count_boards(found: usize, length: u128) -> Result<usize, Error> {
    match usize::try_from(length) {
        _ if found == 0 => Ok(0),
        // Dividing would be much of the time that one small board takes.
        Ok(length) if found == length => Ok(1),
        Ok(length) if found.is_multiple_of(length) => Ok(found / length),
        _ => Err(Error::BufferSize {
            expected: (found as u128)
                .checked_next_multiple_of(length)
                .unwrap_or(0),
            found,
        }),
    }
}

impl fmt::Debug for Batch {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("rule", &self.rule())
            .field("edges", &self.edges)
            .finish()
    }
}
