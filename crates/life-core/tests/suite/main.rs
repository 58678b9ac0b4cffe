//! The crate as its users see it.

#[macro_use]
mod conformance;
mod dense;
#[cfg(feature = "serde")]
mod dense_stored;
mod editing;
mod hashlife;
mod in_place;
mod model;
mod outside;
mod rows;
mod rule;
mod sparse;
mod stream;
mod viewport;
