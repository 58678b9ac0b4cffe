//! Push-up four in a terminal, or from a pipe.
//!
//! ```text
//! cargo run --release --example play
//! cargo run --release --example play -- --computer yellow --level medium
//! cargo run --release --example play -- --analyse 23
//! echo 11223344 | cargo run --release --example play
//! ```

#[cfg(feature = "serde")]
mod files;
mod interrupt;
mod options;
mod session;
#[cfg(test)]
mod tests;
mod view;

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use clap::Parser;
use pushup_four::{Limit, Solver};

use interrupt::Interrupt;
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

fn run(
    options: &Options,
    input: impl BufRead,
    mut output: impl Write,
) -> Result<(), Box<dyn Error>> {
    let mut game = options.game()?;
    let Some(moves) = &options.analyse else {
        return Session::new(game, options.computer(), Interrupt::listen()?, output).run(input);
    };
    game.play_all(if moves == "-" { "" } else { moves })?;
    view::draw(&game, &mut output)?;
    let ranking = Solver::new().rank(&game, Limit::Time(options.seconds))?;
    Ok(view::list_values(ranking, &mut output)?)
}
