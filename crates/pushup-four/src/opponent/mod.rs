//! A computer player.
//!
//! [`taste`] puts the columns in order, and the solver finds the first that is as good as any other
//! as far ahead as the level sees.

mod level;
mod taste;

use core::ops::ControlFlow;

use fastrand::Rng;

pub use level::Level;

use crate::solver::{Progress, Sight};
use crate::{Analysis, BothLines, Error, Game, Solver};

/// A computer player, of any [`Level`], for a game of any size and rules.
///
/// Every level takes a win, and otherwise likes moves that build its own lines. The levels differ
/// in how far they look for forced wins and losses. None reads the clock: within a release, the
/// same seed and the same calls give the same moves on every machine. For a time limit, call
/// [`choose_with`](Self::choose_with) and break at your deadline.
///
/// ```
/// use pushup_four::{Game, Level, Opponent, Player, Status};
///
/// let mut red = Opponent::new(Level::Hard, 1);
/// let mut yellow = Opponent::new(Level::Beginner, 2);
/// let mut game = Game::default();
/// while !game.status().is_over() {
///     let mover = if game.turn() == Player::Red { &mut red } else { &mut yellow };
///     game.play(mover.choose(&game)?)?;
/// }
/// assert_eq!(game.status(), Status::Won(Player::Red));
/// # Ok::<(), pushup_four::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Opponent {
    level: Level,
    solver: Solver,
    dice: Rng,
}

/// What sets a level apart.
struct Style {
    sight: Sight,
    /// How much chance sways its taste, in runs of two.
    whim: u16,
    table_size: usize,
}

impl Style {
    fn of(level: Level) -> Style {
        let (plies, nodes, whim, table_size) = match level {
            Level::Beginner => (Some(1), 0, 3, 0),
            Level::Easy => (Some(2), 500_000, 3, 0),
            Level::Medium => (Some(6), 1_000_000, 2, 1 << 16),
            Level::Hard => (Some(10), 2_500_000, 2, 1 << 20),
            Level::Top => (None, 8_000_000, 1, Solver::DEFAULT_TABLE_SIZE),
        };
        Style {
            sight: Sight { plies, nodes },
            whim,
            table_size,
        }
    }
}

impl Opponent {
    /// An opponent whose choices among moves of about equal merit follow from `seed`.
    ///
    /// [`Level::Top`] holds a table of 16 MiB, and the others 1 MiB or less.
    #[must_use]
    pub fn new(level: Level, seed: u64) -> Opponent {
        Opponent {
            level,
            solver: Solver::with_small_table(Style::of(level).table_size),
            dice: Rng::with_seed(seed),
        }
    }

    /// How well it plays.
    #[must_use]
    pub fn level(&self) -> Level {
        self.level
    }

    /// A column for [`Game::turn`] to play. Under [`Turns::Free`](crate::Turns::Free) it expects
    /// the players to take turns from here on.
    ///
    /// [`Level::Top`] visits at most 8 million positions, well under a second's work in a release
    /// build, and fewer on a board where each costs more. The other levels are quicker.
    ///
    /// # Errors
    ///
    /// [`Error::GameOver`].
    ///
    /// ```
    /// use pushup_four::{Game, Level, Opponent};
    ///
    /// let mut game = Game::default();
    /// game.play_all("17171")?; // Red has three in the first column
    /// assert_eq!(Opponent::new(Level::Easy, 0).choose(&game)?, 0);
    /// # Ok::<(), pushup_four::Error>(())
    /// ```
    pub fn choose(&mut self, game: &Game) -> Result<usize, Error> {
        self.think(game, None)
    }

    /// Like [`Opponent::choose`], with `progress` as in [`Solver::search_with`]: `Break` returns
    /// the column that it was just shown.
    ///
    /// # Errors
    ///
    /// [`Error::GameOver`].
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use pushup_four::{Game, Level, Opponent};
    ///
    /// let mut shown = None;
    /// let column = Opponent::new(Level::Top, 0).choose_with(&Game::default(), &mut |best| {
    ///     shown = Some(best.column);
    ///     ControlFlow::Break(()) // "move now"
    /// })?;
    /// assert_eq!(Some(column), shown);
    /// # Ok::<(), pushup_four::Error>(())
    /// ```
    #[doc(alias = "time_limit", alias = "deadline", alias = "budget")]
    pub fn choose_with(
        &mut self,
        game: &Game,
        progress: &mut dyn FnMut(&Analysis) -> ControlFlow<()>,
    ) -> Result<usize, Error> {
        self.think(game, Some(progress))
    }

    fn think(&mut self, game: &Game, progress: Option<Progress<'_>>) -> Result<usize, Error> {
        game.check_ongoing()?;
        let Style { sight, whim, .. } = Style::of(self.level);
        let mut columns = taste::columns(game, whim, &mut self.dice);
        // Copying never loses unless making both lines does, even when there is no time to prove it.
        if self.level == Level::Top
            && game.rules().both_lines() != BothLines::OpponentWins
            && let Some(last) = game.last_move()
        {
            columns.sort_by_key(|&column| column != last.column);
        }
        self.solver.first_best(game, columns, sight, progress)
    }
}
