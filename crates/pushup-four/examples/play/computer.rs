//! The computer opponent.

use clap::ValueEnum;
use pushup_four::{Error, Game, Limit, Player, Solver};

/// Ten times what it takes to prove the standard game drawn. Once the solver has a move that is
/// proven safe, it plays no other kind.
const FULL_STRENGTH: Limit = Limit::Nodes(10_000_000);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Level {
    /// Takes a win when it sees one
    #[value(alias = "1")]
    Beginner,
    /// Also stops yours
    #[value(alias = "2")]
    Easy,
    /// Looks a few moves ahead
    #[value(alias = "3")]
    Medium,
    /// Looks about a dozen moves ahead
    #[value(alias = "4")]
    Hard,
    /// Never loses the standard game
    #[value(alias = "5")]
    Top,
}

pub(crate) struct Computer {
    pub(crate) side: Player,
    level: Level,
    solver: Solver,
    dice: fastrand::Rng,
}

impl Computer {
    pub(crate) fn new(side: Player, level: Level, seed: u64) -> Computer {
        Computer {
            side,
            level,
            solver: Solver::new(),
            dice: fastrand::Rng::with_seed(seed),
        }
    }

    pub(crate) fn choose(&mut self, game: &Game) -> Result<usize, Error> {
        let limit = match self.level {
            Level::Beginner => Limit::Plies(1),
            Level::Easy => Limit::Plies(2),
            Level::Medium => Limit::Nodes(5_000),
            Level::Hard => Limit::Nodes(500_000),
            Level::Top => return Ok(self.solver.search(game, FULL_STRENGTH)?.column),
        };
        any_best(&mut self.solver, game, limit, &mut self.dice)
    }
}

/// Any of the columns that look best. `search` would break the tie too well: it prefers the column
/// just played, which is enough never to lose.
pub(crate) fn any_best(
    solver: &mut Solver,
    game: &Game,
    limit: Limit,
    dice: &mut fastrand::Rng,
) -> Result<usize, Error> {
    let ranking = solver.rank(game, limit)?;
    let equals = ranking
        .iter()
        .take_while(|other| other.value == ranking[0].value)
        .count();
    Ok(ranking[dice.usize(..equals)].column)
}
