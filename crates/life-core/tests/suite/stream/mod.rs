//! `stream::advance` and `StreamGrid`, through their public methods.

#[cfg(feature = "std")]
mod board;
#[cfg(feature = "std")]
mod damage;
#[cfg(feature = "std")]
mod folder;
#[cfg(feature = "std")]
mod format;
#[cfg(feature = "std")]
mod kills;
mod one_pass;
#[cfg(feature = "std")]
mod passes;
#[cfg(feature = "std")]
mod support;
