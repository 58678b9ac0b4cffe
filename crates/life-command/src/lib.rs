//! Steps, converts, draws and plays Game of Life boards.

mod auto;
mod console;
mod draw;
mod interrupt;
mod load;
mod meter;
mod options;
mod output;
mod picture;
mod rows;
mod session;
mod stream;
mod watch;

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::iter;
use std::process::ExitCode;

use clap::Parser;

pub(crate) use console::{Console, Screen};
pub(crate) use interrupt::Interrupt;
use options::Options;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

#[doc(hidden)]
pub fn main() -> ExitCode {
    let mut console = Console {
        input: &mut io::stdin().lock(),
        output: &mut io::stdout().lock(),
        errors: &mut io::stderr(),
        screen: io::stdout().is_terminal().then(Screen::measure),
        shows_progress: io::stderr().is_terminal(),
        interrupt: Interrupt::listen(),
    };
    run(std::env::args_os(), &mut console)
}

/// The whole program, given its name and arguments.
pub(crate) fn run(
    arguments: impl IntoIterator<Item = OsString>,
    console: &mut Console,
) -> ExitCode {
    let outcome = match Options::try_parse_from(arguments) {
        Ok(options) => session::run(&options, console),
        Err(usage) if usage.use_stderr() => Err(first_paragraph(&usage).into()),
        Err(help) => write!(console.output, "{help}").map_err(Into::into),
    };
    match outcome.and_then(|()| Ok(console.output.flush()?)) {
        Err(error) if !is_closed_pipe(&*error) => {
            let mut line = format!("error: {error}").replace(char::is_control, " ");
            if is_past_a_limit(&*error) {
                line += "; --no-limits lifts the limit";
            }
            console.note(&line);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Clap's message on one line, without the usage below it.
fn first_paragraph(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text.trim_start_matches("error: ").lines().map(str::trim);
    let lines: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    format!("{}; see --help", lines.join(" "))
}

/// Whether `--no-limits` would help. A reader's error may have come through a board's.
fn is_past_a_limit(error: &(dyn Error + 'static)) -> bool {
    match error.downcast_ref() {
        Some(life_io::life_core::Error::Other(inner)) => is_past_a_limit(&**inner),
        _ => error
            .downcast_ref()
            .and_then(life_io::Error::limit_name)
            .is_some(),
    }
}

/// Whether the reader of our output has seen enough, as `head` does.
fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    iter::successors(Some(error), |&error| error.source())
        .any(|error| error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe))
}
