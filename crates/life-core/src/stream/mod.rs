//! Boards larger than memory.

/// Why a board on disk could not be read or written.
#[cfg(feature = "std")]
#[derive(Debug, thiserror::Error)]
#[error("storage failed")]
#[non_exhaustive]
pub struct StorageError;
