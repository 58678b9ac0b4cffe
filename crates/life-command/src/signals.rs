//! Clearing up before a signal ends the process.
//!
//! The handler only notes the signal. A thread of its own clears up and then dies of it, so the
//! work needs no way to stop, and may even be waiting on a pipe.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};

/// The signal that has come, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static DUTIES: Mutex<Duties> = Mutex::new(Duties(Vec::new()));

pub(crate) fn listen() {
    let watch = || {
        loop {
            thread::sleep(Duration::from_millis(20));
            obey();
        }
    };
    // With no thread, or for a signal that cannot be caught, the process ends as usual.
    if thread::Builder::new().spawn(watch).is_ok() {
        for signal in heard() {
            let _ = signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize);
        }
    }
}

/// The signals that end the process, less those that it was started to ignore, as by `nohup`.
#[cfg(unix)]
fn heard() -> impl Iterator<Item = i32> {
    use signal_hook::consts::SIGHUP;
    use std::io::{IsTerminal, stdout};

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    let is_heard = move |&signal: &i32| match ignored {
        Some(ignored) => ignored >> (signal - 1) & 1 == 0,
        // Only Linux tells, but `nohup` never leaves a terminal there.
        None => signal != SIGHUP || stdout().is_terminal(),
    };
    [SIGINT, SIGTERM, SIGHUP].into_iter().filter(is_heard)
}

#[cfg(not(unix))]
fn heard() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM].into_iter()
}

/// Clears up and ends the process, if a signal has come.
pub(crate) fn obey() {
    let signal = SIGNAL.load(SeqCst) as i32;
    if signal != 0 {
        let mut duties = hold();
        life_io::abandon_saves();
        duties.0.drain(..).flatten().for_each(|duty| duty());
        // Process 1, as in a container, cannot die of its own signal.
        if process::id() != 1 {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
        process::exit(128 + signal);
    }
}

/// Keeps a signal waiting until the result is dropped.
pub(crate) fn hold() -> MutexGuard<'static, Duties> {
    DUTIES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Duties(Vec<Option<Box<dyn FnOnce() + Send>>>);

impl Duties {
    pub(crate) fn add(&mut self, duty: impl FnOnce() + Send + 'static) -> Duty {
        self.0.push(Some(Box::new(duty)));
        Duty(self.0.len() - 1)
    }
}

/// It is done when it is dropped, or at a signal.
pub(crate) struct Duty(usize);

impl Drop for Duty {
    fn drop(&mut self) {
        if let Some(duty) = hold().0[self.0].take() {
            duty();
        }
    }
}
