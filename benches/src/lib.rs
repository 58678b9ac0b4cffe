//! What the benchmarks and the peer table share.

pub mod golly;
pub mod measure;
pub mod table;

/// Any failure stops a measurement.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
