//! The command line.

use std::num::ParseIntError;
use std::time::Duration;

use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pushup_four::{BothLines, Error, FullBoard, Game, Level, Opponent, Player, Rules, Turns};

use crate::session::Computer;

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

    /// What happens when one move gives both players a line
    #[arg(long, default_value = "mover-wins", value_name = "RESULT", value_parser = one_of([
        ("mover-wins", BothLines::MoverWins),
        ("opponent-wins", BothLines::OpponentWins),
        ("draw", BothLines::Draw),
    ]))]
    both_lines: BothLines,

    /// What happens when the board is full
    #[arg(long, default_value = "draw", value_name = "RESULT", value_parser = one_of([
        ("draw", FullBoard::Draw),
        ("play-on", FullBoard::PlayOn),
    ]))]
    full_board: FullBoard,

    /// Which occurrence of a position draws the game, or "none"
    #[arg(long, default_value = "3", value_name = "COUNT", value_parser = count_or_none)]
    repetition_limit: CountOrNone,

    /// Whether a player may move out of turn, by typing R4 or Y4
    #[arg(long, default_value = "alternate", value_parser = one_of([
        ("alternate", Turns::Alternate),
        ("free", Turns::Free),
    ]))]
    turns: Turns,

    /// Let the computer play red or yellow; Red starts
    #[arg(long, value_name = "SIDE")]
    computer: Option<Player>,

    /// How well the computer plays: beginner, easy, medium, hard or top, or 1 to 5
    #[arg(long, default_value = "top", requires = "computer")]
    level: Level,

    /// Make the computer's random choices repeatable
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

/// Under its own name, clap would take an `Option` to mean that the flag may be absent.
type CountOrNone = Option<u32>;

fn count_or_none(text: &str) -> Result<CountOrNone, ParseIntError> {
    (text != "none").then(|| text.parse()).transpose()
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| name)).try_map(move |typed| {
        let chosen = choices.iter().find(|(name, _)| *name == typed);
        chosen.map(|&(_, value)| value).ok_or("no such choice")
    })
}

fn seconds(text: &str) -> Result<Duration, Box<dyn std::error::Error + Send + Sync>> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

impl Options {
    pub(crate) fn computer(&self) -> Option<Computer> {
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        self.computer.map(|side| Computer {
            side,
            opponent: Opponent::new(self.level, seed),
        })
    }

    pub(crate) fn game(&self) -> Result<Game, Error> {
        let rules = Rules::new()
            .with_line_length(self.line)
            .with_both_lines(self.both_lines)
            .with_full_board(self.full_board)
            .with_repetition_limit(self.repetition_limit)
            .with_turns(self.turns);
        Game::with_rules(self.rows, self.columns, rules)
    }
}
