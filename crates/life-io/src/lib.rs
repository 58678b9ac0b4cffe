//! Reads and writes Game of Life boards: `#`/`.` text, CSV, JSON and array literals as people
//! type them, and RLE, plaintext, Life 1.05 and 1.06, macrocell, PBM and numpy's `.npy` as programs
//! save them.
//!
//! ```
//! use life_io::Format;
//!
//! let mut grid = life_io::parse(".#.\n.#.\n.#.")?.to_grid()?;
//! grid.step();
//! assert_eq!(life_io::to_string(&grid, Format::Csv)?, "0,0,0\n1,1,1\n0,0,0\n");
//! # Ok::<(), life_io::Error>(())
//! ```
//!
//! The content decides the format. Input that is faulty or ambiguous gives an [`Error`] with its
//! line and column, and is never read as some other board.
//!
//! | to | use |
//! |---|---|
//! | read text or a file | [`parse`], [`open`], or a [`Reader`] to choose the [`Format`], the live symbols or the [`Limits`] |
//! | run what was read | [`Pattern::to_stepper`], or [`to_grid`](Pattern::to_grid), [`to_sparse`](Pattern::to_sparse), [`to_hashlife`](Pattern::to_hashlife) |
//! | write any board | [`save`], [`to_string`], or a [`Writer`] to add [`Metadata`] |
//! | handle a board larger than memory | [`RowReader`] and [`RowWriter`] |
//!
//! The boards themselves are [`life_core`]'s, which is re-exported.
//!
//! # Running a pattern file
//!
//! [`Pattern::to_stepper`] picks a backend that suits the file, and gives it the file's rule and
//! position:
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let (path, later) = (folder.path().join("acorn.rle"), folder.path().join("later.mc"));
//! # std::fs::write(&path, "x = 7, y = 3\nbo$3bo$2o2b3o!")?;
//! let mut acorn = life_io::open(path)?.to_stepper()?;
//! acorn.advance(5206)?;
//! assert_eq!(acorn.population(), 633);
//! life_io::save(later, &*acorn)?;
//! # Ok::<(), life_io::Error>(())
//! ```
//!
//! # Stepping a board that does not fit in memory
//!
//! ```
//! use life_io::life_core::stream;
//! use life_io::{Format, RowReader, RowWriter};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("big.txt");
//! # std::fs::write(&path, "...\n###\n...\n")?;
//! let mut rows = RowReader::open_all([&path])?;
//! let mut next = RowWriter::create(&path, Format::HashDot)?;
//! let rule = rows.rule()?; // Conway's, unless a line above the rows gives another
//! stream::advance(&mut rows, &mut next, rule, 1)?;
//! next.finish()?; // only now is the file replaced
//! assert_eq!(std::fs::read_to_string(path)?, ".#.\n.#.\n.#.\n");
//! # Ok::<(), life_io::Error>(())
//! ```
//!
//! # Running out of memory
//!
//! If the system refuses memory, a call that returns `Result` gives an error of the kind
//! [`ErrorKind::Limit`], for which [`Error::is_out_of_memory`] is true. The exceptions are gzip,
//! which takes under a megabyte, and the encoding of PNG and GIF. Other crates allocate for those,
//! and the process aborts if they are refused.
//!
//! # Features
//!
//! | feature | gives | pulls in |
//! |---|---|---|
//! | `gzip` (default) | reading gzip round any format, and writing files named `.gz` | `flate2` |
//! | `image` | the `image` module: PNG pictures and animated GIFs | `png`, `gif` |
//! | `automata` | the `automata` module: files with more states, wider ranges or other surfaces | `life-automata` |
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "automata")]
pub mod automata;
mod bits;
mod detect;
mod error;
mod format;
mod formats;
mod hint;
#[cfg(feature = "image")]
pub mod image;
mod input;
mod limits;
mod loss;
mod memory;
mod metadata;
mod output;
mod pasted;
mod pattern;
mod reader;
mod row_reader;
mod row_writer;
mod writer;

pub use life_core;

pub use error::{Error, ErrorKind};
pub use format::Format;
pub use hint::Hint;
pub use limits::Limits;
pub use loss::Loss;
pub use metadata::Metadata;
pub use output::abandon_saves;
pub use pattern::{Pattern, parse_rule};
pub use reader::{Reader, open, parse};
pub use row_reader::RowReader;
pub use row_writer::RowWriter;
pub use writer::{Writer, save, to_string};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
