//! Running out of memory, as an error.

use crate::Error;

/// Whose memory has run out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Full {
    /// The world's own limit.
    Limit,
    System,
}

impl Full {
    pub(crate) fn error(self, limit: usize) -> Error {
        match self {
            Full::Limit => life_core::Error::memory_limit("the world's cells", limit as u64).into(),
            Full::System => life_core::Error::out_of_memory("the world").into(),
        }
    }
}

impl From<std::collections::TryReserveError> for Full {
    fn from(_: std::collections::TryReserveError) -> Full {
        Full::System
    }
}

impl From<hashbrown::TryReserveError> for Full {
    fn from(_: hashbrown::TryReserveError) -> Full {
        Full::System
    }
}

/// `vec![item; len]`, but it does not abort.
pub(crate) fn filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>, Full> {
    let mut list = Vec::new();
    list.try_reserve_exact(len)?;
    list.resize(len, item);
    Ok(list)
}
