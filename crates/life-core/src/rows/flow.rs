//! The two ends of a flow of rows.

use alloc::boxed::Box;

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
