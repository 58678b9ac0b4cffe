//! Boards larger than memory.
//!
//! There are two forms, and both hold only a few rows at a time:
//!
//! - [`advance`] steps rows on their way from a [`RowSource`](crate::RowSource) to a
//!   [`RowSink`](crate::RowSink), reading and writing each row once. The edges are dead.
//! - `StreamGrid`, with the `std` feature, is a [`Stepper`](crate::Stepper) that stays on disk. It
//!   can have any edges and pinned cells, survives a crash, and can share its work among machines
//!   through `Pass` and `run_job`.

mod board;
mod census;
#[cfg(feature = "std")]
mod disk;
mod line;
mod narrow;
mod one_pass;
mod pins;
mod pipeline;
mod wide;

#[cfg(test)]
mod tests;

#[cfg(feature = "std")]
pub use disk::{Pass, PassId, StorageError, StorageErrorKind, StreamGrid, run_job};
pub use one_pass::{advance, max_generations};
