//! The one way into rayon's pool, which panics on first use if its threads cannot start.

/// The threads of the current rayon pool, or 1 if none can start, where rayon itself would panic.
/// At 1, work must stay on the calling thread and call nothing of rayon's.
///
/// Asking starts the global pool, so work that is too small to share must not ask.
///
/// # Examples
///
/// ```
/// assert!(life_core::thread_count() >= 1);
/// ```
pub fn count() -> usize {
    use std::error::Error;

    static HAS_GLOBAL_POOL: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        // On WebAssembly rayon falls back by itself. An error with no source says that the
        // program has built the pool already.
        cfg!(target_family = "wasm")
            || (rayon::ThreadPoolBuilder::new().build_global().err())
                .is_none_or(|error| error.source().is_none())
    });
    if rayon::current_thread_index().is_some() || *HAS_GLOBAL_POOL {
        rayon::current_num_threads()
    } else {
        1
    }
}
