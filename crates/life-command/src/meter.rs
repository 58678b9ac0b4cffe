//! The progress bar.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use life_core::Progress;

/// Work that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);

/// Shows how the work is going, if standard error is a terminal. Dropping it clears the bar.
pub(crate) struct Meter {
    bar: ProgressBar,
    /// The thread that reveals the bar and keeps it moving, and the way to call it off.
    ticker: Option<(JoinHandle<()>, Sender<()>)>,
}

impl Meter {
    pub(crate) fn new(is_shown: bool) -> Meter {
        let (bar, (call_off, called_off)) = (ProgressBar::hidden(), mpsc::channel());
        let shown = bar.clone();
        let tick = move || {
            if called_off.recv_timeout(PATIENCE).is_err() {
                shown.set_draw_target(ProgressDrawTarget::stderr());
                while called_off.recv_timeout(TICK).is_err() {
                    shown.tick();
                }
            }
        };
        let thread = is_shown.then(|| thread::Builder::new().spawn(tick).ok());
        let ticker = thread.flatten().map(|thread| (thread, call_off));
        Meter { bar, ticker }
    }

    /// Names the next piece of work. It has a spinner until its first [`show`](Self::show).
    pub(crate) fn begin(&self, work: &'static str) {
        self.set_look("{msg} {spinner} {elapsed}");
        self.bar.set_message(work);
        self.bar.unset_length();
        self.bar.reset();
    }

    /// Always continues, so that it serves as a library's `progress`.
    pub(crate) fn show(&self, progress: Progress) -> ControlFlow<()> {
        if self.bar.length().is_none() {
            self.bar.set_length(progress.total);
            self.set_look("{msg} {bar:40} {percent:>3}%, {eta} left");
        }
        self.bar.set_position(progress.done);
        ControlFlow::Continue(())
    }

    /// Called for row number `count` of a pass, with its words.
    pub(crate) fn pass_row(&self, count: u64, row: &[u64], at: impl FnOnce() -> Option<Progress>) {
        // The bar takes a lock, which would cost more than a narrow row does.
        if row.len() >= 64 || count.is_multiple_of(256) {
            at().map(|progress| self.show(progress));
        }
    }

    /// Lends the terminal to `work`.
    pub(crate) fn hide<T>(&self, work: impl FnOnce() -> T) -> T {
        self.bar.suspend(work)
    }

    fn set_look(&self, template: &str) {
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        self.bar.set_style(style);
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some((thread, call_off)) = self.ticker.take() {
            let _ = call_off.send(());
            let _ = thread.join();
        }
        self.bar.finish_and_clear();
    }
}
