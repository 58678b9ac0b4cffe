//! Ctrl-C, which cuts a think short, and at any other time ends the program.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pushup_four::Analysis;
use signal_hook::consts::SIGINT;
use signal_hook::flag;

pub(crate) struct Interrupt {
    /// Clear only during a think that Ctrl-C has not yet reached.
    is_fatal: Arc<AtomicBool>,
}

impl Interrupt {
    pub(crate) fn listen() -> io::Result<Interrupt> {
        let is_fatal = Arc::new(AtomicBool::new(true));
        // The handlers run in this order.
        flag::register_conditional_default(SIGINT, is_fatal.clone())?;
        flag::register(SIGINT, is_fatal.clone())?;
        Ok(Interrupt { is_fatal })
    }

    /// Runs `think`, giving it a `progress` that breaks after Ctrl-C.
    pub(crate) fn during<T>(
        &self,
        think: impl FnOnce(&mut dyn FnMut(&Analysis) -> ControlFlow<()>) -> T,
    ) -> T {
        self.is_fatal.store(false, Ordering::Relaxed);
        let thought = think(&mut |_| {
            if self.is_fatal.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        self.is_fatal.store(true, Ordering::Relaxed);
        thought
    }
}
