//! Running out of memory, as an error.

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashMap;

/// Whose memory has run out.
#[derive(Clone, Copy, Debug)]
pub(super) enum Full {
    /// The board's own limit.
    Limit,
    System,
}

impl From<alloc::collections::TryReserveError> for Full {
    fn from(_: alloc::collections::TryReserveError) -> Full {
        Full::System
    }
}

/// Why work ended early.
pub(super) enum Halt {
    Full(Full),
    /// By the caller's wish.
    Stopped,
}

impl From<Full> for Halt {
    fn from(full: Full) -> Halt {
        Halt::Full(full)
    }
}

#[inline]
pub(super) fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), Full> {
    list.try_reserve(1)?;
    list.push(item);
    Ok(())
}

/// Inserts a value, and gives it back.
#[inline]
pub(super) fn note<K: Eq + Hash, V: Copy>(
    notes: &mut HashMap<K, V>,
    key: K,
    value: V,
) -> Result<V, Full> {
    notes.try_reserve(1).or(Err(Full::System))?;
    notes.insert(key, value);
    Ok(value)
}

/// For the calls that have no way to report it.
pub(super) fn or_panic<T>(outcome: Result<T, Full>) -> T {
    outcome.expect("the system is out of memory")
}
