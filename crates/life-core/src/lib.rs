//! Conway's Game of Life, and every other two-state rule on the 3 × 3 block, on the processor's vector instructions.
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
//! no compiler flag. To read and write board files, use the `life-io` crate.
//!
//! # Choosing a backend
//!
//! | Type | Board | A generation costs | Best for |
//! |---|---|---|---|
//! | [`Grid`] | bounded | the area | busy boards, wrapped edges, pinned cells |
//! | [`SparseGrid`] | unbounded | the cells that change | patterns that spread, stepped a little at a time |
//! | [`HashLife`] | unbounded | what it has not seen before | regular patterns, jumped far ahead |
//! | `StreamGrid` | bounded, on disk | the area | boards larger than memory; see [`stream`] |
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
//! [`find_cycle`] finds a pattern's period and speed on any of them. [`step_in_place`] steps
//! your own `Vec<Vec<i32>>`, and [`SparseGridNd`] runs in more than two dimensions.
//!
//! # Conventions
//!
//! `x` grows to the right and `y` downward, and arguments are always `(x, y)` and
//! `(width, height)`. A bounded board's top-left cell is `(0, 0)`. The unbounded plane is
//! `-2^62..2^62` both ways. No argument causes a panic, and a call that fails changes nothing,
//! but for the two cases that [`Error`] gives.
//!
//! # Features
//!
//! | Feature | Default | What it adds |
//! |---|---|---|
//! | `std` | yes | `StreamGrid`, and choosing the instructions at run time. Without it the crate is `no_std` and needs only `alloc` |
//! | `parallel` | yes | Large boards use the current rayon pool. Small ones never start it |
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
#[cfg(all(test, feature = "parallel"))]
#[allow(unused, reason = "only threads are checked from inside")]
#[path = "../tests/suite/conformance.rs"]
mod conformance;
mod cycle;
mod dense;
mod edit;
#[cfg(all(test, feature = "parallel"))]
#[path = "../tests/suite/editing.rs"]
mod editing;
mod error;
mod geometry;
mod hashlife;
mod in_place;
mod kernel;
#[cfg(test)]
#[path = "../tests/suite/model.rs"]
mod model;
pub mod rows;
mod rule;
mod sparse;
mod stepper;
#[cfg(feature = "serde")]
mod stored;
pub mod stream;
#[cfg(feature = "parallel")]
mod threads;
mod viewport;

pub use cell::{Cell, IntCell};
pub use cycle::{Cycle, find_cycle};
pub use dense::Grid;
pub use edit::{Blend, Placement, Transform};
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
