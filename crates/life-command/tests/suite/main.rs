//! The `life` example, run in this process on streams in memory.

#[expect(dead_code, unreachable_pub, reason = "its `main` is not called")]
#[path = "../../src/lib.rs"]
mod life;

mod backends;
mod files;
mod pictures;
mod refusals;
mod support;
