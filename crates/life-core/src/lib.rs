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
//! # Around a step
//!
//! A step takes microseconds, so a loop over the cells soon costs more than the steps do. These
//! calls each take a whole board at once:
//!
//! ```
//! use life_core::{Batch, Edges, Grid};
//!
//! let mut cells = vec![0_u8; 64 * 48]; // your own buffer, row by row
//! cells[65..68].fill(1);
//! let mut grid = Grid::from_slice(64, 48, &cells)?.with_edges(Edges::Wrap);
//!
//! let before = grid.clone();
//! grid.step();
//! let born = &grid - &before;
//! assert!(born.live_cells().eq([(2, 0), (2, 2)]));
//! assert_eq!(grid.distance(&before), 4);
//! grid.copy_to_slice(&mut cells)?;
//!
//! let mut boards = cells.repeat(100); // many boards, stepped where they lie
//! Batch::new(64, 48).with_edges(Edges::Wrap).advance(&mut boards, 10)?;
//! assert_eq!(boards[..64 * 48], cells);
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | copy cells in | [`Grid::from_slice`], [`copy_from_slice`](Grid::copy_from_slice), [`from_rows`](Grid::from_rows), [`from_text`](Grid::from_text) |
//! | copy them out | [`to_vec`](Grid::to_vec), [`copy_to_slice`](Grid::copy_to_slice), [`to_rows`](Grid::to_rows), [`live_cells`](Grid::live_cells) |
//! | combine or compare two boards | [the operators](Grid#operators) `&`, <code>&#124;</code>, `^`, `-` and `!`, and [`distance`](Grid::distance) |
//! | count neighbours | [`live_neighbors`](Grid::live_neighbors), [`neighbor_counts`](Grid::neighbor_counts) |
//! | make walls | [`pin_all`](Grid::pin_all) for cells that never change; [`Edges::Alive`] for live cells past the edges |
//! | step boards in your own memory | [`Batch`], which can also work without allocating |
//!
//! # Debug builds
//!
//! Without optimisation, a step is hundreds of times slower. To optimise this crate alone, put these
//! lines in the `Cargo.toml` at the root of your workspace:
//!
//! ```toml
//! [profile.dev.package.life-core]
//! opt-level = 3
//! ```
//!
//! A step then takes only a few times as long as in a release build. The lines do not affect generic
//! calls, such as [`Grid::copy_from_slice`] and those of [`Batch`], because Rust compiles those as
//! part of your crate. To speed them up too, set `opt-level = 1` under `[profile.dev]`.
//!
//! # Choosing a backend
//!
//! A *backend* is a type that holds a board and steps it. There are four:
//!
//! | Type | Best for | Time grows with | Space |
//! |---|---|---|---|
//! | [`Grid`] | a board with edges. It may wrap, have pinned cells, or run a rule that gives birth with no neighbours (B0) | the area × the generations | about 2 bits a cell |
//! | [`SparseGrid`] | a board with no edges, when the pattern is chaotic or you look at every generation | the area in which cells change × the generations | grows with the area in which cells live |
//! | [`HashLife`] | a board with no edges, when a regular pattern must go very far ahead | how much of the pattern is new: it remembers the future of each part, and reuses it when that part appears again | grows with what it remembers, up to a limit |
//! | `StreamGrid` | a board with edges that is larger than memory; see [`stream`] | the area × the generations. The files are read and written once for many generations | a bit a cell on disk, and twice that while it steps |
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
//! These work on any backend:
//!
//! - [`stamp`](Stepper::stamp) and [`set_area`](Stepper::set_area) edit it.
//! - A [`Viewport`] draws it.
//! - [`find_cycle`] finds its pattern's period and speed.
//! - [`SparseGrid::from_stepper`] and [`HashLife::from_stepper`] copy it onto a board with no edges,
//!   and [`window`](Stepper::window) copies any area of it into a [`Grid`]. The copy has the same
//!   rule and generation, but does not keep the edges or the pins.
//!
//! Apart from the backends, [`step_in_place`] steps your own `Vec<Vec<i32>>`, and [`SparseGridNd`]
//! runs in more than two dimensions.
//!
//! # Coordinates
//!
//! `x` grows to the right and `y` downward. Arguments are always `(x, y)` and `(width, height)`.
//!
//! A [`Grid`]'s own methods take `usize`, because its top-left cell is `(0, 0)` and you will use the
//! same numbers to index your own buffers. [`Stepper`] and [`Rect`] take `i64`, because they also
//! serve the boards with no edges, on which `x` and `y` each run over `-2^62..2^62`. A
//! `StreamGrid`'s own methods take `u64`, because its size does not depend on the machine's memory.
//!
//! To go from `usize` to `i64`, cast. On a `Grid` both kinds of method give a cell the same `x` and
//! `y`, and every side is under 2^32, so `x as i64` is always exact.
//!
//! To go the other way, copy an area into a `Grid` with [`window`](Stepper::window). The area's
//! top-left cell becomes `(0, 0)`. To find a cell of the copy on the first board again, add the
//! area's `left()` and `top()`:
//!
//! ```
//! use life_core::{Rect, SparseGrid, Stepper};
//!
//! let plane = SparseGrid::from_cells([(-7, 3)])?;
//! let area = Rect::new(-10, 0, 20, 5);
//! let grid = plane.window(area)?;
//! assert!(grid.is_alive(3, 3));
//!
//! let (x, y) = grid.live_cells().next().expect("one cell lives");
//! assert_eq!((area.left() + x as i64, area.top() + y as i64), (-7, 3));
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! # Errors, and running out of memory
//!
//! A bad argument, such as a cell off the board or a buffer of the wrong length, gives an [`Error`].
//! A call that fails changes nothing, apart from the few cases that [`Error`] describes. A call that
//! returns `Result` also gives an error if memory runs out.
//!
//! A call that allocates but returns no `Result` has no way to report that. If memory runs out
//! there, it aborts or panics, as `Vec` does. Most such calls have an alternative:
//!
//! | Can abort or panic | Use instead |
//! |---|---|
//! | `clone` | [`try_clone`](Stepper::try_clone) |
//! | `&a ^ &b`, and the other operators that make a new `Grid` | `a ^= &b` and the like, which allocate nothing |
//! | [`Grid::to_vec`], [`Grid::to_rows`] and `to_string`. The last two need memory for each row, even on a board with no columns | [`copy_to_slice`](Grid::copy_to_slice) or [`rows`](Grid::rows) |
//! | [`Grid::pin_corners`] | [`pin`](Grid::pin) |
//! | [`HashLife::nodes`], and that board's `live_cells`, `==` and `Hash` | [`try_nodes`](HashLife::try_nodes) |
//! | [`pinned_cells`](Stepper::pinned_cells), at 24 bytes a pin. [`find_cycle`] and a `StreamGrid`'s `try_clone` call it | |
//! | `Pass::unfinished_jobs` | |
//!
//! Two rare cases can abort even a call that returns `Result`. Allocations of a few kilobytes, such
//! as an error's text, are not checked. And a new `Grid` first checks that it can have its memory and
//! then allocates it, so another thread could take that memory in between.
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

mod batch;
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
mod slab;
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

pub use batch::{Batch, Word};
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
