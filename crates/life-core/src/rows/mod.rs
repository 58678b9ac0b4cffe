//! Rows of cells as words, for the author of a [`RowSource`], a [`RowSink`] or a backend.
//!
//! A row is `width.div_ceil(64)` words. Cell `x` is bit `x % 64` of word `x / 64`, and the spare
//! bits of the last word are zero. Nothing here panics, and each function on a row works a word at
//! a time.
//!
//! ```
//! use life_core::rows;
//!
//! let mut row = rows::blank(100, 1)?;
//! rows::fill(&mut row, 3..5);
//! rows::overlay(&mut row, &[0b111], 62);
//! rows::check(&row, 100, 0)?;
//! assert!(rows::runs(&row).eq([3..5, 62..65]));
//! assert_eq!(rows::extent(&row), Some(3..65));
//! # Ok::<(), life_core::Error>(())
//! ```

mod checked;
mod flow;
mod words;

pub use checked::{try_for_each_row, try_for_each_run};
pub use flow::{RowSink, RowSource};
pub(crate) use words::{MAX_SIDE, check_length, clear_spare_bits, zeros};
pub use words::{blank, check, extent, fill, overlay, runs};
