//! The `life` program. This crate has no API: use `life-core`, `life-io`, `life-automata` and
//! `life-census`.
//!
//! `session` leads the work through four stages: `options` are checked into a plan, the plan gives
//! a `board`, `run` does the task on it, and `output` writes and reports. `error`, `meter` and
//! `signals` serve them all.
#![forbid(unsafe_code)]

mod options {
    pub(crate) mod flags;
    pub(crate) mod plan;
    pub(crate) mod rule;
    pub(crate) mod target;
    pub(crate) mod values;
}
mod board {
    pub(crate) mod any;
    pub(crate) mod build;
    pub(crate) mod input;
    pub(crate) mod kinds;
    pub(crate) mod scratch;
    pub(crate) mod settings;
    pub(crate) mod world;
}
mod run {
    pub(crate) mod auto;
    pub(crate) mod census;
    pub(crate) mod find;
    pub(crate) mod frames;
    pub(crate) mod info;
    pub(crate) mod one_pass;
    pub(crate) mod watch;
}
mod output {
    pub(crate) mod draw;
    pub(crate) mod picture;
    mod plot;
    pub(crate) mod report;
    pub(crate) mod save;
    pub(crate) mod series;
}
mod error;
mod meter;
mod session;
mod signals;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use error::Result;
use options::flags::Flags;
use options::plan::Plan;

/// The whole program, for its binary and for life-io's `life` example.
#[doc(hidden)]
pub fn main() -> ExitCode {
    signals::listen();
    let outcome = obey_flags().and_then(|()| Ok(io::stdout().flush()?));
    signals::obey();
    match outcome {
        Err(error) if !error::is_closed_pipe(&*error) => {
            let _ = writeln!(io::stderr(), "error: {}", error::line(&*error));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn obey_flags() -> Result {
    let flags = match Flags::try_parse() {
        Ok(flags) => flags,
        Err(usage) if usage.use_stderr() => return Err(error::of_usage(&usage).into()),
        Err(help) => return Ok(help.print()?),
    };
    let Some(shell) = flags.completions else {
        return session::run(&Plan::new(flags)?);
    };
    // Straight to a closed pipe, it would panic.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Flags::command(), "life", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
