//! The crate as its users see it.

#[macro_use]
mod conformance;
mod dense;
mod hashlife;
mod model;
mod sparse;
mod stream;
