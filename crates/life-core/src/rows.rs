//! Boards as a flow of rows.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use crate::Error;

/// Gives a board one row at a time, top to bottom.
///
/// A row is `width.div_ceil(64)` words. Cell `x` is bit `x % 64` of word `x / 64`,
/// and the spare bits of the last word are zero. The caller owns the buffer.
///
/// # Examples
///
/// ```
/// use life_core::{Error, Grid, RowSource};
///
/// struct Diagonal(u32);
///
/// impl RowSource for Diagonal {
///     fn width(&self) -> usize {
///         3
///     }
///
///     fn read_row(&mut self, row: &mut [u64]) -> Result<bool, Error> {
///         if self.0 == 3 {
///             return Ok(false);
///         }
///         row[0] = 1 << self.0;
///         self.0 += 1;
///         Ok(true)
///     }
/// }
///
/// let grid = Grid::from_source(&mut Diagonal(0))?;
/// assert_eq!(grid.to_rows::<u8>(), [[1, 0, 0], [0, 1, 0], [0, 0, 1]]);
/// # Ok::<(), Error>(())
/// ```
pub trait RowSource {
    /// The number of cells in every row.
    fn width(&self) -> usize;

    /// Overwrites `row` with the next row, or returns `false` at the end.
    ///
    /// # Errors
    ///
    /// If the row cannot be read, or `row` has the wrong length.
    fn read_row(&mut self, row: &mut [u64]) -> Result<bool, Error>;
}

/// Takes a board one row at a time, top to bottom, in the form that [`RowSource`] describes.
///
/// # Examples
///
/// ```
/// use life_core::{Error, Grid, Rect, RowSink, Stepper};
///
/// struct Census(Vec<u32>);
///
/// impl RowSink for Census {
///     fn begin(&mut self, _width: usize, _height: Option<u64>) -> Result<(), Error> {
///         Ok(())
///     }
///
///     fn write_row(&mut self, row: &[u64]) -> Result<(), Error> {
///         self.0.push(row.iter().map(|word| word.count_ones()).sum());
///         Ok(())
///     }
/// }
///
/// let mut census = Census(Vec::new());
/// Grid::from_rows([[1, 1], [0, 1]])?.write_rows(Rect::new(0, 0, 2, 2), &mut census)?;
/// assert_eq!(census.0, [2, 1]);
/// # Ok::<(), Error>(())
/// ```
pub trait RowSink {
    /// Called once, before the first row, with the height if it is known.
    ///
    /// # Errors
    ///
    /// If the sink cannot take such a board.
    fn begin(&mut self, width: usize, height: Option<u64>) -> Result<(), Error>;

    /// Takes the next row.
    ///
    /// # Errors
    ///
    /// If the row cannot be written, or has the wrong length.
    fn write_row(&mut self, row: &[u64]) -> Result<(), Error>;
}

macro_rules! forward_through {
    ($($pointer:ty),*) => {$(
        impl<T: RowSource + ?Sized> RowSource for $pointer {
            fn width(&self) -> usize {
                T::width(self)
            }

            fn read_row(&mut self, row: &mut [u64]) -> Result<bool, Error> {
                T::read_row(self, row)
            }
        }

        impl<T: RowSink + ?Sized> RowSink for $pointer {
            fn begin(&mut self, width: usize, height: Option<u64>) -> Result<(), Error> {
                T::begin(self, width, height)
            }

            fn write_row(&mut self, row: &[u64]) -> Result<(), Error> {
                T::write_row(self, row)
            }
        }
    )*};
}
forward_through!(Box<T>, &mut T);

/// The most cells in a row, or rows in a board, that memory is ever sought for.
pub(crate) const MAX_SIDE: u64 = u32::MAX as u64;

/// A dead row of `width` cells. `height` is only for the error.
pub(crate) fn blank(width: u64, height: u64) -> Result<Vec<u64>, Error> {
    let (mut row, words) = (Vec::new(), width.div_ceil(64) as usize);
    if width > MAX_SIDE || row.try_reserve_exact(words).is_err() {
        return Err(Error::TooLarge { width, height });
    }
    row.resize(words, 0);
    Ok(row)
}

/// Fails unless `row` is as long as a row of `width` cells.
pub(crate) fn check_length(row: &[u64], width: usize) -> Result<(), Error> {
    let expected = width.div_ceil(64);
    if row.len() == expected {
        Ok(())
    } else {
        Err(Error::BufferSize {
            expected: expected as u128,
            found: row.len(),
        })
    }
}

/// Fails if row `y`, of `width` cells, has a spare bit set.
pub(crate) fn check_spare_bits(row: &[u64], width: usize, y: u64) -> Result<(), Error> {
    match row.get(width / 64) {
        Some(last) if last >> (width % 64) != 0 => Err(past_width(width, y)),
        _ => Ok(()),
    }
}

/// The error for a row with a spare bit set.
pub(crate) fn past_width(width: usize, y: u64) -> Error {
    Error::Invalid {
        reason: alloc::format!("row {y} has a live cell past its width of {width}"),
    }
}

/// Makes these cells of `row` alive.
pub(crate) fn fill(row: &mut [u64], cells: Range<usize>) {
    let mut x = cells.start;
    while x < cells.end {
        let count = (64 - x % 64).min(cells.end - x);
        row[x / 64] |= u64::MAX >> (64 - count) << (x % 64);
        x += count;
    }
}

/// The maximal runs of live cells in `row`, left to right.
pub(crate) fn runs(row: &[u64]) -> impl Iterator<Item = Range<usize>> + '_ {
    // Each set bit of `changes` is a cell that differs from the one to its left.
    let (mut next_word, mut changes, mut carry) = (0, 0_u64, 0);
    let mut next_change = move || {
        while changes == 0 {
            let word = row.get(next_word).copied().or((carry == 1).then_some(0))?;
            (changes, carry) = (word ^ (word << 1 | carry), word >> 63);
            next_word += 1;
        }
        let x = (next_word - 1) * 64 + changes.trailing_zeros() as usize;
        changes &= changes - 1;
        Some(x)
    };
    core::iter::from_fn(move || Some(next_change()?..next_change()?))
}

/// Zeroes the bits of `row` past `width` cells.
pub(crate) fn clear_spare_bits(row: &mut [u64], width: usize) {
    if let Some(last) = row.get_mut(width / 64) {
        *last &= (1 << (width % 64)) - 1;
    }
}
