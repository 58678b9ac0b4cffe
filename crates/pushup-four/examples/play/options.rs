//! The command line.

use std::time::Duration;

use clap::{Parser, ValueEnum};
use pushup_four::{Error, Game, Player, Rules};

use crate::computer::{Computer, Level};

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

    /// Let the computer play this side; Red starts
    #[arg(long, value_name = "SIDE")]
    computer: Option<Side>,

    /// How well the computer plays, by name or from 1 to 5
    #[arg(long, default_value = "top", requires = "computer")]
    level: Level,

    /// Make the lower levels' random choices repeatable
    #[arg(long, requires = "computer")]
    seed: Option<u64>,

    /// Print each column's value after these moves ("-" for none), and stop
    #[arg(
        long,
        value_name = "MOVES",
        alias = "analyze",
        conflicts_with = "computer"
    )]
    pub(crate) analyse: Option<String>,

    /// The longest that --analyse may take
    #[arg(long, default_value = "10", value_parser = seconds, requires = "analyse")]
    pub(crate) seconds: Duration,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Side {
    Red,
    Yellow,
}

fn seconds(text: &str) -> Result<Duration, Box<dyn std::error::Error + Send + Sync>> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

impl Options {
    pub(crate) fn computer(&self) -> Option<Computer> {
        let side = match self.computer? {
            Side::Red => Player::Red,
            Side::Yellow => Player::Yellow,
        };
        Some(Computer::new(
            side,
            self.level,
            self.seed.unwrap_or_else(|| fastrand::u64(..)),
        ))
    }

    pub(crate) fn game(&self) -> Result<Game, Error> {
        Game::with_rules(
            self.rows,
            self.columns,
            Rules::new().with_line_length(self.line),
        )
    }
}
