//! The progress bar.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use life_io::life_core::{Error, Progress, Stepper};

use super::{Console, Interrupt, Result};

/// Work that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);

/// Shows how the work is going, and stops it at an interrupt. Dropping it clears the bar.
pub(super) struct Meter {
    bar: ProgressBar,
    /// The thread that reveals the bar, and the way to call it off.
    timer: Option<(JoinHandle<()>, Sender<()>)>,
    pub(super) interrupt: Interrupt,
}

impl Meter {
    pub(super) fn new(console: &Console) -> Meter {
        let bar = ProgressBar::hidden();
        let timer = console.shows_progress.then(|| {
            let (bar, (call_off, called_off)) = (bar.clone(), mpsc::channel());
            let reveal = move || {
                if called_off.recv_timeout(PATIENCE).is_err() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(Duration::from_millis(100));
                }
            };
            (thread::spawn(reveal), call_off)
        });
        Meter {
            bar,
            timer,
            interrupt: console.interrupt.clone(),
        }
    }

    /// Names the next piece of work. It has a spinner until its first [`show`](Self::show).
    pub(super) fn begin(&self, work: &'static str) {
        self.set_look("{msg} {spinner} {elapsed}");
        self.bar.set_message(work);
        self.bar.unset_length();
        self.bar.reset();
    }

    pub(super) fn show(&self, progress: Progress) {
        if self.bar.length().is_none() {
            self.bar.set_length(progress.total);
            self.set_look("{msg} {bar:40} {percent:>3}%, {eta} left");
        }
        self.bar.set_position(progress.done);
    }

    /// Runs the board under a bar of its own.
    pub(super) fn advance(&self, board: &mut dyn Stepper, generations: u64) -> Result {
        self.begin("stepping");
        self.advance_with(board, generations, |progress| {
            self.show(progress);
            ControlFlow::Continue(())
        })
    }

    /// [`Stepper::advance_with`], which an interrupt ends with an error.
    pub(super) fn advance_with(
        &self,
        board: &mut dyn Stepper,
        generations: u64,
        mut report: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result {
        board.advance_with(generations, &mut |progress| match self.interrupt.check() {
            Ok(()) => report(progress),
            Err(_) => ControlFlow::Break(()),
        })?;
        self.interrupt.check()
    }

    /// Called for row number `count` of a pass, with its words. Fails after an interrupt.
    pub(super) fn pass_row(
        &self,
        count: u64,
        row: &[u64],
        progress: impl FnOnce() -> Option<Progress>,
    ) -> std::result::Result<(), Error> {
        // The bar takes a lock, which would cost more than a narrow row does.
        if (row.len() >= 64 || count.is_multiple_of(256))
            && let Some(progress) = progress()
        {
            self.show(progress);
        }
        let checked = self.interrupt.check();
        checked.map_err(|error| Error::other(error.to_string()))
    }

    fn set_look(&self, template: &str) {
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        self.bar.set_style(style);
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some((thread, call_off)) = self.timer.take() {
            let _ = call_off.send(());
            let _ = thread.join();
        }
        self.bar.finish_and_clear();
    }
}
