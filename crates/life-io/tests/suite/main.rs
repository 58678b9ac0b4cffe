//! life-io's integration tests, in one binary.

mod archive;
#[cfg(feature = "automata")]
mod automata;
#[cfg(feature = "automata")]
mod automata_golly;
mod cut_short;
mod golly;
mod headers;
mod hostile;
mod life_files;
mod macrocell;
mod npy;
mod pasted;
mod reported;
mod round_trip;
mod rows;
mod rules_golly;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod savers;
mod saving;
mod support;
mod symbols;
mod typed;
mod words;
