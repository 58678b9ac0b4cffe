//! The types that a caller's own cells may have.

use alloc::string::ToString;

use crate::Error;

/// A type that holds one cell: `bool`, any integer type, `f32` or `f64`, where only 0 and 1 are valid.
///
/// The trait is sealed.
///
/// # Examples
///
/// ```
/// use life_core::{Cell, Error, Grid};
///
/// fn next<C: Cell>(rows: &[Vec<C>]) -> Result<Vec<Vec<C>>, Error> {
///     let mut grid = Grid::from_rows(rows)?;
///     grid.step();
///     Ok(grid.to_rows())
/// }
///
/// assert_eq!(next(&[vec![1_i64, 1, 1]])?, [[0, 1, 0]]);
/// assert_eq!(next(&[vec![true; 3]])?, [[false, true, false]]);
/// # Ok::<(), Error>(())
/// ```
pub trait Cell: Copy + sealed::Value {}

/// A [`Cell`] of any integer type. [`step_in_place`](crate::step_in_place) needs one, because it
/// may use a second bit of each cell while it works.
pub trait IntCell: Cell + sealed::Integer {}

mod sealed {
    pub trait Value: core::fmt::Display + Sized {
        /// The value, if it is 0 or 1.
        fn state(&self) -> Option<bool>;
        /// The low eight bits, or of a float whether it is other than 0.
        fn low_bits(&self) -> u8;
        fn from_low_bits(bits: u8) -> Self;
        /// Whether each has a state. It never stops early, so that the loop is vectorised.
        fn are_valid(cells: &[Self]) -> bool;
    }

    pub trait Integer {
        /// The bits of both, which have a state only if both have.
        fn merged_bits(self, other: Self) -> Self;
    }
}

impl Cell for bool {}

impl sealed::Value for bool {
    #[inline]
    fn state(&self) -> Option<bool> {
        Some(*self)
    }

    #[inline]
    fn low_bits(&self) -> u8 {
        u8::from(*self)
    }

    #[inline]
    fn from_low_bits(bits: u8) -> bool {
        bits != 0
    }

    #[inline]
    fn are_valid(_: &[bool]) -> bool {
        true
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Cell for $integer {}
        impl IntCell for $integer {}

        impl sealed::Value for $integer {
            #[inline]
            fn state(&self) -> Option<bool> {
                matches!(self, 0 | 1).then_some(*self == 1)
            }

            #[inline]
            fn low_bits(&self) -> u8 {
                *self as u8
            }

            #[inline]
            fn from_low_bits(bits: u8) -> Self {
                bits as Self
            }

            #[inline]
            fn are_valid(cells: &[Self]) -> bool {
                cells.iter().fold(0, |all, cell| all | cell).state().is_some()
            }
        }

        impl sealed::Integer for $integer {
            #[inline]
            fn merged_bits(self, other: Self) -> Self {
                self | other
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Cell for $float {}

        impl sealed::Value for $float {
            #[inline]
            fn state(&self) -> Option<bool> {
                (*self == 0.0 || *self == 1.0).then_some(*self == 1.0)
            }

            #[inline]
            fn low_bits(&self) -> u8 {
                u8::from(*self != 0.0)
            }

            #[inline]
            fn from_low_bits(bits: u8) -> Self {
                bits.into()
            }

            #[inline]
            fn are_valid(cells: &[Self]) -> bool {
                cells.iter().fold(true, |all, cell| all & ((*cell == 0.0) | (*cell == 1.0)))
            }
        }
    )*};
}
floats!(f32 f64);

/// Fails unless a buffer of `found` items has one for each cell of a board of this size.
pub(crate) fn check_length(found: usize, width: usize, height: usize) -> Result<(), Error> {
    let expected = width as u128 * height as u128;
    if found as u128 == expected {
        Ok(())
    } else {
        Err(Error::BufferSize { expected, found })
    }
}

/// Fails unless row `y`, of `found` cells, is as long as the first.
pub(crate) fn check_width(found: usize, expected: usize, y: usize) -> Result<(), Error> {
    if found == expected {
        Ok(())
    } else {
        Err(Error::RaggedRows { y, expected, found })
    }
}

/// Fails unless row `y` is `width` cells, each 0 or 1.
pub(crate) fn check_row<C: Cell>(row: &[C], width: usize, y: usize) -> Result<(), Error> {
    check_width(row.len(), width, y)?;
    let suspects = if C::are_valid(row) { &[] } else { row };
    match suspects.iter().position(|cell| cell.state().is_none()) {
        Some(x) => Err(Error::InvalidCell {
            x,
            y,
            value: row[x].to_string(),
        }),
        None => Ok(()),
    }
}
