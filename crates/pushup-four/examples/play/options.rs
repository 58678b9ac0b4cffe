//! The command line.

use clap::Parser;
use pushup_four::{Error, Game, Rules};

/// Connect Four where each disc enters at the bottom and pushes its column up.
#[derive(Debug, Parser)]
#[command(name = "play")]
pub(crate) struct Options {
    /// The board's height
    #[arg(long, default_value_t = 6)]
    rows: usize,

    /// The board's width
    #[arg(long, default_value_t = 7)]
    columns: usize,

    /// How many discs in a row win
    #[arg(long, default_value_t = 4, value_name = "LENGTH")]
    line: usize,
}

impl Options {
    pub(crate) fn game(&self) -> Result<Game, Error> {
        Game::with_rules(
            self.rows,
            self.columns,
            Rules::new().with_line_length(self.line),
        )
    }
}
