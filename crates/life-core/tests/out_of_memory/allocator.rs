//! An allocator that refuses large allocations on request.
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::fmt::Debug;

/// The least size that is refused. Buffers of a fixed size, and messages, stay below it.
pub(crate) const LARGE: usize = 16 << 10;

#[derive(Clone, Copy)]
enum Mood {
    Generous,
    /// It grants this many more large allocations.
    Counting(u64),
    /// It has refused one, and refuses the rest.
    Spent,
}

thread_local! {
    static MOOD: Cell<Mood> = const { Cell::new(Mood::Generous) };
    /// The size of the block that was freed last, until the next request. Like a real allocator,
    /// this one can always give that much again.
    static JUST_FREED: Cell<usize> = const { Cell::new(0) };
}

fn grants(size: usize) -> bool {
    if size <= JUST_FREED.take() || size < LARGE || std::thread::panicking() {
        return true;
    }
    MOOD.set(match MOOD.get() {
        Mood::Generous => Mood::Generous,
        Mood::Counting(0) | Mood::Spent => Mood::Spent,
        Mood::Counting(left) => Mood::Counting(left - 1),
    });
    !matches!(MOOD.get(), Mood::Spent)
}

struct Scarce;

#[global_allocator]
static ALLOCATOR: Scarce = Scarce;

// SAFETY: each call goes to the system's allocator unchanged, or reports failure.
unsafe impl GlobalAlloc for Scarce {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if !grants(layout.size()) {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller's duties are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // An allocator may move a block to shrink it, and so may refuse that too.
        if !grants(size) {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller's duties are the same, and `old` came from `System`.
        unsafe { System.realloc(old, layout, size) }
    }

    unsafe fn dealloc(&self, old: *mut u8, layout: Layout) {
        JUST_FREED.set(layout.size());
        // SAFETY: the caller's duties are the same, and `old` came from `System`.
        unsafe { System.dealloc(old, layout) }
    }
}

/// For every n, runs `call` on a new value from `make` with this thread's n-th large allocation
/// and all later ones refused, until none is. `check` gets the value and the result each time.
///
/// A call that cannot report a refusal aborts the test program. Returns the number of runs
/// that met a refusal.
pub(crate) fn at_every_refusal<S, T, E: Debug>(
    mut make: impl FnMut() -> S,
    mut call: impl FnMut(&mut S) -> Result<T, E>,
    mut check: impl FnMut(S, Result<T, E>),
) -> u64 {
    for granted in 0.. {
        let mut value = make();
        JUST_FREED.set(0);
        MOOD.set(Mood::Counting(granted));
        let result = call(&mut value);
        let was_refused = matches!(MOOD.replace(Mood::Generous), Mood::Spent);
        if let (Err(error), false) = (&result, was_refused) {
            panic!("failed with memory to spare: {error:?}");
        }
        check(value, result);
        if !was_refused {
            return granted;
        }
    }
    unreachable!("no call allocates 2^64 times")
}
