//! Conway's Game of Life.
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(test)]
extern crate self as life_core;
#[cfg(any(feature = "std", test))]
extern crate std;

mod canvas;
mod cell;
mod cycle;
mod dense;
mod error;
mod geometry;
mod hashlife;
mod in_place;
mod kernel;
#[cfg(test)]
#[path = "../tests/suite/model.rs"]
mod model;
mod rows;
mod rule;
mod sparse;
mod stepper;
#[cfg(feature = "serde")]
mod stored;
pub mod stream;

pub use cell::{Cell, IntCell};
pub use cycle::*;
pub use dense::Grid;
pub use error::Error;
pub use geometry::{Edges, Rect, Run, Topology};
pub use hashlife::*;
pub use in_place::step_in_place;
pub use kernel::kernel_name;
pub use rows::{RowSink, RowSource};
pub use rule::Rule;
pub use sparse::*;
pub use stepper::{Progress, Stepper};
#[cfg(feature = "std")]
pub use stream::*;
