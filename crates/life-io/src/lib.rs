//! Reads and writes Game of Life boards.
//!
//! ```
//! use life_io::Format;
//!
//! let mut grid = life_io::parse(".#.\n.#.\n.#.")?.to_grid()?;
//! grid.step();
//! assert_eq!(life_io::to_string(&grid, Format::Csv)?, "0,0,0\n1,1,1\n0,0,0\n");
//! # Ok::<(), life_io::Error>(())
//! ```
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod bits;
mod detect;
mod error;
mod format;
mod formats;
#[cfg(feature = "image")]
pub mod image;
mod input;
mod limits;
mod metadata;
mod output;
mod pattern;
mod reader;
mod row_reader;
mod row_writer;
mod writer;

pub use life_core;

pub use error::{Error, ErrorKind};
pub use format::Format;
pub use limits::Limits;
pub use metadata::Metadata;
pub use pattern::Pattern;
pub use reader::{Reader, open, parse};
pub use row_reader::RowReader;
pub use row_writer::RowWriter;
pub use writer::{Writer, save, to_string};
