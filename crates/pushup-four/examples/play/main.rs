//! Push-up four in a terminal, or from a pipe.
//!
//! ```text
//! cargo run --release --example play
//! echo 11223344 | cargo run --release --example play
//! ```

mod options;
mod session;
#[cfg(test)]
mod tests;
mod view;

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use clap::Parser;

use options::Options;
use session::Session;

fn main() -> ExitCode {
    // `anstream` drops the colours when the output is not a terminal.
    let Err(error) = run(
        &Options::parse(),
        io::stdin().lock(),
        anstream::stdout().lock(),
    ) else {
        return ExitCode::SUCCESS;
    };
    if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn run(options: &Options, input: impl BufRead, output: impl Write) -> Result<(), Box<dyn Error>> {
    Session::new(options.game()?, output).run(input)
}
