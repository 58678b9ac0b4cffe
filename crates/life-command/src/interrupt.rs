//! Ctrl-C and `kill`, put off while there is something to clear up.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::Result;

#[derive(Clone, Default)]
pub(crate) struct Interrupt {
    /// Whether the next signal ends the process on the spot.
    is_fatal: Arc<AtomicBool>,
    pub(crate) has_come: Arc<AtomicBool>,
}

impl Interrupt {
    pub(super) fn listen() -> Interrupt {
        let interrupt = Interrupt::default();
        interrupt.is_fatal.store(true, SeqCst);
        for signal in [SIGINT, SIGTERM] {
            // Where a signal cannot be caught, it ends the process as usual.
            let _ = flag::register_conditional_default(signal, interrupt.is_fatal.clone())
                .and_then(|_| flag::register(signal, interrupt.is_fatal.clone()))
                .and_then(|_| flag::register(signal, interrupt.has_come.clone()));
        }
        interrupt
    }

    /// From now on a first signal only makes [`check`](Self::check) fail, so that temporary files
    /// are removed and the terminal is restored. A second one still ends the process.
    pub(super) fn defer(&self) {
        self.is_fatal.store(self.has_come.load(SeqCst), SeqCst);
    }

    pub(super) fn check(&self) -> Result {
        if self.has_come.load(SeqCst) {
            return Err("interrupted".into());
        }
        Ok(())
    }
}
