//! The one way into rayon's pool, which panics on first use if its threads cannot start.

use std::error::Error;
use std::panic::catch_unwind;
use std::sync::LazyLock;

/// The threads of the current rayon pool, or 1 if none can start, where rayon itself would panic.
/// At 1, work must stay on the calling thread and call nothing of rayon's.
///
/// Asking starts the global pool, so work that is too small to share must not ask.
///
/// If the program's own `build_global` has failed, only a panic inside rayon can tell so. It is
/// caught, once, but the panic hook sees it, and under `panic = "abort"` it ends the program.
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
