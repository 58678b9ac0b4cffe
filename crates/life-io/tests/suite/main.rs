//! life-io's integration tests, in one binary.

mod archive;
mod golly;
mod hostile;
mod life_files;
mod macrocell;
mod npy;
mod pasted;
mod reported;
mod round_trip;
mod rows;
mod rules_golly;
mod saving;
mod support;
mod typed;
mod words;
