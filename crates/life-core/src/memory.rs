//! Giving memory back without the risk of an abort.

use alloc::vec::Vec;

/// Lowers a list's capacity to `capacity`, which is at least its length, and tells whether it did.
///
/// Even a smaller block is an allocation that the system may refuse. `Vec::shrink_to` would then
/// abort, where this leaves the list as it is.
#[inline(never)]
pub(crate) fn shrink<T>(items: &mut Vec<T>, capacity: usize) -> bool {
    let mut smaller = Vec::new();
    let shrinks = capacity < items.capacity() && smaller.try_reserve_exact(capacity).is_ok();
    if shrinks {
        smaller.append(items);
        *items = smaller;
    }
    shrinks
}
