//! Timing a closure or a whole program.

use std::io::Read;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::Result;

/// How long `work` takes, and what it returns.
pub fn time<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let output = std::hint::black_box(work());
    (start.elapsed(), output)
}

/// A program that has run to its end.
#[derive(Debug)]
pub struct Finished {
    /// Processor time, user and system.
    pub cpu: Duration,
    /// The most memory that was resident at once, in bytes. It is never less than
    /// this process had when it started the program.
    pub peak_memory: u64,
    /// What it printed.
    pub stdout: String,
}

/// Runs a program.
///
/// # Errors
///
/// If it cannot be started, or fails.
pub fn run(command: &mut Command) -> Result<Finished> {
    let mut child = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut stdout = String::new();
    child
        .stdout
        .take()
        .ok_or("no pipe")?
        .read_to_string(&mut stdout)?;
    let end = child.wait4()?;
    if !end.status.success() {
        return Err(format!("{command:?} failed with {}: {stdout}", end.status).into());
    }
    Ok(Finished {
        cpu: end.rusage.utime + end.rusage.stime,
        peak_memory: end.rusage.maxrss,
        stdout,
    })
}
