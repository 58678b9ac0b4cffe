//! The crate's tests, in one program.

mod field;
mod model;
mod notation;
mod rule_files;
mod rules;
#[cfg(feature = "parallel")]
mod threads;
mod world;
