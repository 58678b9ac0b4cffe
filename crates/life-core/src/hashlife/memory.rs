//! Running out of memory, as an error.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

/// Why there is no more memory.
#[derive(Clone, Copy, Debug)]
pub(super) enum NoRoom {
    /// The board has reached its own limit.
    Limit,
    /// The system has refused.
    System,
}

impl From<TryReserveError> for NoRoom {
    fn from(_: TryReserveError) -> NoRoom {
        NoRoom::System
    }
}

/// Why work ended early.
pub(super) enum Halt {
    NoRoom(NoRoom),
    /// The caller's callback returned `Break`.
    Stopped,
}

impl From<NoRoom> for Halt {
    fn from(no_room: NoRoom) -> Halt {
        Halt::NoRoom(no_room)
    }
}

#[inline]
pub(super) fn try_push<T>(list: &mut Vec<T>, item: T) -> Result<(), NoRoom> {
    list.try_reserve(1)?;
    list.push(item);
    Ok(())
}

/// Gives a scratch list this length, for the caller to overwrite. Items that it had are kept.
#[inline]
pub(super) fn try_resize<T: Copy + Default>(list: &mut Vec<T>, len: usize) -> Result<(), NoRoom> {
    if len > list.len() {
        return lengthen(list, len);
    }
    list.truncate(len);
    Ok(())
}

#[inline(never)]
fn lengthen<T: Copy + Default>(list: &mut Vec<T>, len: usize) -> Result<(), NoRoom> {
    list.try_reserve(len - list.len())?;
    list.resize(len, T::default());
    Ok(())
}

/// For the calls that have no way to report a lack of memory.
pub(super) fn or_panic<T>(outcome: Result<T, NoRoom>) -> T {
    outcome.expect("the system is out of memory")
}
