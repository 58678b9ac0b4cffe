//! The `life` example, run in this process on streams in memory.

#[expect(dead_code, reason = "its `main` is not called")]
#[path = "../../examples/life/main.rs"]
mod life;

mod backends;
mod files;
#[cfg(feature = "image")]
mod pictures;
mod refusals;
mod support;
