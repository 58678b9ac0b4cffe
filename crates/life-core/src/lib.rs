//! Conway's Game of Life, and every other two-state [`Rule`] on the 3 × 3 block, on the processor's
//! vector instructions.
//!
//! ```
//! use life_core::Grid;
//!
//! let mut grid = Grid::from_rows([[0, 1, 0], [0, 1, 0], [0, 1, 0]])?;
//! grid.step();
//! assert_eq!(grid.to_string(), "...\n###\n...\n");
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! The fastest instructions that the processor has are [picked at run time](kernel_name), with
//! no compiler flag. Start with the [`tutorial`], or copy a program from the [`cookbook`]. To read
//! and write board files, use the `life-io` crate.
//!
//! # Choosing a backend
//!
//! | Type | Best for | A generation costs | Space |
//! |---|---|---|---|
//! | [`Grid`] | bounded boards: busy, wrapped, with pinned cells or a B0 rule | the area | about 2 bits a cell |
//! | [`SparseGrid`] | the plane: chaos, or a few generations at a time | the tiles near a change | the tiles with live cells |
//! | [`HashLife`] | the plane: regular patterns, jumped far ahead | the squares not met before | the distinct squares, and a cache up to a limit |
//! | `StreamGrid` | bounded boards larger than memory; see [`stream`] | the area, and one read and write for many generations | a bit a cell on disk, twice during a pass |
//!
//! All are [`Stepper`]s, so the choice can wait until run time:
//!
//! ```
//! use life_core::{HashLife, SparseGrid, Stepper};
//!
//! let r_pentomino = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];
//! for generations in [1103, 1_000_000_000_000] {
//!     let mut board: Box<dyn Stepper> = if generations < 100_000 {
//!         Box::new(SparseGrid::from_cells(r_pentomino)?)
//!     } else {
//!         Box::new(HashLife::from_cells(r_pentomino)?)
//!     };
//!     board.advance(generations)?;
//!     assert_eq!(board.population(), 116);
//! }
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! `from_stepper` copies any board onto the plane, and [`window`](Stepper::window) any area into a
//! [`Grid`]. Both keep the rule and the generation, but not edges or pins.
//! [`stamp`](Stepper::stamp) and [`set_area`](Stepper::set_area) edit any board, and a
//! [`Viewport`] draws it. [`find_cycle`] finds a pattern's period and speed.
//! [`step_in_place`] steps your own `Vec<Vec<i32>>`, and [`SparseGridNd`] runs in more than two
//! dimensions.
//!
//! # Conventions
//!
//! `x` grows to the right and `y` downward, and arguments are always `(x, y)` and
//! `(width, height)`. A bounded board's top-left cell is `(0, 0)`. The unbounded plane is
//! `-2^62..2^62` both ways. No argument causes a panic, and a call that fails changes nothing,
//! but for the two cases that [`Error`] gives.
//!
//! # When memory runs out
//!
//! A call that returns `Result` reports it, and loses nothing. These cannot, and abort or panic:
//!
//! - `clone`: use [`try_clone`](Stepper::try_clone).
//! - [`Grid::to_rows`], and `to_string`, which need memory for each row even of a board with no
//!   columns. A stored 0 × 4294967295 `Grid` opens, but cannot be turned into either.
//! - [`Grid::pin_corners`], and [`pinned_cells`](Stepper::pinned_cells), which [`find_cycle`] and
//!   a `StreamGrid`'s `try_clone` call. It takes 24 bytes a pin.
//! - [`HashLife::nodes`]: use [`try_nodes`](HashLife::try_nodes). Likewise that board's
//!   `live_cells`, `==` and `Hash`.
//! - `Pass::unfinished_jobs`, and allocations of a few kilobytes, such as an error's text.
//! - A new `Grid`, if another thread takes the memory just after the check that it is there.
//!
//! # Features
//!
//! | Feature | Default | What it adds |
//! |---|---|---|
//! | `std` | yes | `StreamGrid`, and choosing the instructions at run time. Without it the crate is `no_std` and needs only `alloc` |
//! | `parallel` | yes | A large `Grid` or `StreamGrid` uses the current rayon pool, and waits for it. Small ones never start it, and the unbounded boards always step on the calling thread. The cells never depend on the threads |
//! | `serde` | no | Versioned, validated forms of [`Grid`], [`SparseGrid`], [`HashLife`], [`Rule`] and [`Edges`], which every later release will open |
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(test)]
extern crate self as life_core;
#[cfg(any(feature = "std", test))]
extern crate std;

mod canvas;
mod cell;
#[cfg(doc)]
#[doc = include_str!("cookbook.md")]
pub mod cookbook {}
mod cycle;
mod dense;
mod edit;
mod error;
mod geometry;
mod hashlife;
mod in_place;
mod kernel;
mod memory;
#[cfg(test)]
#[path = "../tests/suite/model.rs"]
mod model;
pub mod rows;
mod rule;
#[cfg(feature = "std")]
#[doc(hidden)]
pub mod saving;
mod sparse;
mod stepper;
#[cfg(feature = "serde")]
mod stored;
pub mod stream;
#[cfg(feature = "parallel")]
mod threads;
#[cfg(doc)]
#[doc = include_str!("tutorial.md")]
pub mod tutorial {}
mod viewport;

pub use cell::{Cell, IntCell};
pub use cycle::{Cycle, find_cycle};
pub use dense::Grid;
pub use edit::{Blend, Placement, Transform, frame};
pub use error::Error;
pub use geometry::{Edges, Rect, Run, Topology};
pub use hashlife::{HashLife, Node};
pub use in_place::step_in_place;
pub use kernel::kernel_name;
pub use rows::{RowSink, RowSource};
pub use rule::Rule;
pub use sparse::{SparseGrid, SparseGridNd};
pub use stepper::{Progress, Stepper};
#[cfg(feature = "std")]
pub use stream::StreamGrid;
#[cfg(feature = "parallel")]
pub use threads::count as thread_count;
pub use viewport::{Palette, Viewport};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
