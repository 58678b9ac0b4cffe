//! The `life` program, run as a user runs it.

mod backends;
mod boards;
mod census;
mod files;
mod folders;
mod pictures;
#[cfg(unix)]
mod process;
mod refusals;
mod series;
mod support;
#[cfg(unix)]
mod terminal;
mod worlds;
