//! The one way into rayon's pool, which panics on first use if its threads cannot start.

use std::error::Error;
use std::panic::catch_unwind;
use std::sync::LazyLock;

/// The number of threads that a large board can use, which is the size of the current rayon pool.
///
/// If the system lets no thread start, this gives 1, where rayon's own functions would panic. So
/// code of your own that gets 1 should stay on the calling thread, and not call rayon.
///
/// Calling it starts rayon's global pool, so do not call it for work that is too small to share.
///
/// There is one case in which rayon panics all the same: your program has called `build_global`,
/// and that has failed. This function catches the panic, which happens only once. But your panic
/// hook sees it, and under `panic = "abort"` it ends the program.
///
/// # Examples
///
/// ```
/// assert!(life_core::thread_count() >= 1);
/// ```
pub fn count() -> usize {
    static HAS_GLOBAL_POOL: LazyLock<bool> = LazyLock::new(start_global_pool);

    if rayon::current_thread_index().is_some() || *HAS_GLOBAL_POOL {
        rayon::current_num_threads()
    } else {
        1
    }
}

/// Starts the global pool unless that has been tried before, and tells whether it exists.
fn start_global_pool() -> bool {
    // On WebAssembly rayon falls back to the calling thread by itself.
    if cfg!(target_family = "wasm") {
        return true;
    }
    match rayon::ThreadPoolBuilder::new().build_global() {
        Ok(()) => true,
        // The system refused a thread.
        Err(error) if error.source().is_some() => false,
        // It has been tried before. The error is the same whether or not that worked.
        Err(_) => catch_unwind(rayon::current_num_threads).is_ok(),
    }
}
