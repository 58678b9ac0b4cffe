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
// These start the test program again, which an emulator cannot do by its path.
#[cfg(all(feature = "parallel", target_arch = "x86_64"))]
mod threads;
mod viewport;
