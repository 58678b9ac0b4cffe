//! The solver.
//!
//! [`search`] proves wins, to a depth. [`safety`] proves that there is none, at any depth. Both keep
//! their facts in one [`table`], and [`root`] runs them by turns until the value is known.

mod analysis;
mod budget;
mod root;
mod safety;
mod search;
mod table;

use alloc::vec::Vec;
use core::fmt;

pub use analysis::{Analysis, Limit, Value};

use crate::board::with_discs;
use crate::cursor::Cursor;
use crate::{Error, Game, Rules, Turns};
use budget::Budget;
use root::{Goal, Root};
use search::{Contexts, Search};
use table::{Context, Table};

/// Finds the best move, and proves wins, losses and draws.
///
/// A value holds for the game as it stands, under its [`Rules`] and with every repetition in its
/// history counted. The solver keeps its table between calls, so a later call may prove more within
/// the same limit. One solver can serve any number of games, in any order.
///
/// Where `(rows + 1) * columns <= 64`, positions are compared exactly. Larger boards are slower, and
/// their positions are told apart by a fingerprint, of which the table checks at least 64 bits.
///
/// ```
/// use pushup_four::{Game, Limit, Solver, Value};
///
/// let mut game = Game::default();
/// game.play_all("24")?;
/// let best = Solver::new().search(&game, Limit::Nodes(1_000_000))?;
/// assert_eq!(best.value, Value::Win { plies: 15 });
/// game.play(best.column)?;
/// # Ok::<(), pushup_four::Error>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    table: Table,
    /// The kind of game last searched, and where the table keeps its facts.
    last: Option<(Variant, Context)>,
}

/// Rows, columns and rules.
type Variant = (usize, usize, Rules);

impl Solver {
    /// The size in bytes of a new solver's table: 16 MiB, or about a million positions.
    pub const DEFAULT_TABLE_SIZE: usize = 16 << 20;

    /// A solver with a table of [`Solver::DEFAULT_TABLE_SIZE`].
    #[must_use]
    pub fn new() -> Solver {
        Solver {
            table: Table::new(Solver::DEFAULT_TABLE_SIZE),
            last: None,
        }
    }

    /// A solver with a table of `bytes`, rounded down to a multiple of 64 and at least 1 KiB.
    ///
    /// A smaller table makes proofs slower, never wrong. While it proves a draw, a search also
    /// borrows up to about the table's size again, between 1 and 40 MiB.
    ///
    /// # Errors
    ///
    /// [`Error::TableTooLarge`] if the memory cannot be allocated.
    ///
    /// ```
    /// let solver = pushup_four::Solver::with_table_size(1 << 20)?;
    /// assert_eq!(solver.table_size(), 1 << 20);
    /// # Ok::<(), pushup_four::Error>(())
    /// ```
    pub fn with_table_size(bytes: usize) -> Result<Solver, Error> {
        let table = Table::try_new(bytes).ok_or(Error::TableTooLarge { bytes })?;
        Ok(Solver { table, last: None })
    }

    /// The table's size in bytes.
    #[must_use]
    pub fn table_size(&self) -> usize {
        self.table.bytes()
    }

    /// Forgets all that earlier calls proved, so that the next one answers as a new solver would.
    pub fn clear(&mut self) {
        self.table.clear();
        self.last = None;
    }

    /// The position's value, and a move that wins soonest, keeps the draw or loses latest.
    ///
    /// It returns as soon as the value is proven. If the limit comes first, the value is
    /// [`Value::Unknown`], and the move is one that is proven not to lose if there is one, or else
    /// one not yet seen to lose: the column just played if possible, or one near the centre. Under
    /// [`Limit::Plies`], nothing beyond the depth sways that choice.
    ///
    /// # Errors
    ///
    /// [`Error::GameOver`], or [`Error::FreeTurns`] if the rules have [`Turns::Free`].
    ///
    /// ```
    /// use pushup_four::{Game, Limit, Solver, Value};
    ///
    /// let (game, mut solver) = (Game::default(), Solver::new());
    /// assert_eq!(solver.search(&game, Limit::Plies(4))?.value, Value::Unknown);
    /// assert_eq!(solver.search(&game, Limit::Nodes(50_000_000))?.value, Value::Draw);
    /// # Ok::<(), pushup_four::Error>(())
    /// ```
    pub fn search(&mut self, game: &Game, limit: Limit) -> Result<Analysis, Error> {
        Ok(self.solve(game, limit, Goal::BestColumn)?[0])
    }

    /// Every column's value, best first: wins from the soonest, then draws, then unknown columns,
    /// then losses from the latest. The limit is for all of them together.
    ///
    /// # Errors
    ///
    /// Those of [`Solver::search`].
    ///
    /// ```
    /// use pushup_four::{Game, Limit, Solver, Value};
    ///
    /// let mut game = Game::default();
    /// game.play_all("172737")?;
    /// let ranking = Solver::new().rank(&game, Limit::Plies(2))?;
    /// assert_eq!((ranking[0].column, ranking[0].value), (3, Value::Win { plies: 1 }));
    /// assert_eq!(ranking[6].value, Value::Loss { plies: 2 });
    /// # Ok::<(), pushup_four::Error>(())
    /// ```
    pub fn rank(&mut self, game: &Game, limit: Limit) -> Result<Vec<Analysis>, Error> {
        self.solve(game, limit, Goal::EveryColumn)
    }

    fn solve(&mut self, game: &Game, limit: Limit, goal: Goal) -> Result<Vec<Analysis>, Error> {
        let budget = Budget::new(limit);
        game.check_ongoing()?;
        if game.rules().turns() != Turns::Alternate {
            return Err(Error::FreeTurns);
        }
        let contexts = loop {
            match self.contexts(game) {
                Some(contexts) => break contexts,
                None => self.clear(),
            }
        };
        let last_column = game.last_move().map(|last| last.column);
        Ok(with_discs!(&game.board().layout, discs => {
            let search = Search::new(Cursor::new(game, discs), budget, &mut self.table, contexts);
            Root::new(search, goal, limit, last_column).solve()
        }))
    }

    /// `None` if the table has run out of contexts.
    fn contexts(&mut self, game: &Game) -> Option<Contexts> {
        let variant = (game.board().rows(), game.board().columns(), game.rules());
        let shared = match self.last {
            Some((last, context)) if last == variant => context,
            _ => self.table.new_context()?,
        };
        self.last = Some((variant, shared));
        // Unless the last move ejected a disc, the root is all that the game has seen of its layer.
        let has_ejected = game.last_move().is_some_and(|last| last.ejected.is_some());
        let may_be_barred = game
            .rules()
            .draws_after(if has_ejected { u32::MAX } else { 1 });
        let history = if may_be_barred {
            Some(self.table.new_context()?)
        } else {
            None
        };
        Some(Contexts { shared, history })
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("table_size", &self.table_size())
            .finish_non_exhaustive()
    }
}
