//! The solver.
//!
//! [`search`] proves wins, to a depth. [`safety`] proves that there is none, at any depth, by way of
//! [`copying`] where it can. All keep their facts in one [`table`], and [`root`] runs them by turns
//! until the value is known. [`review`] searches a series of positions: a best line, or a whole game.

mod analysis;
mod budget;
mod copying;
mod review;
mod root;
mod safety;
mod search;
mod table;

use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow;

pub use analysis::{Analysis, Limit, Value};
pub(crate) use budget::Progress;
pub use review::Review;

use crate::board::{Layout, with_discs};
use crate::cursor::Cursor;
use crate::{Error, Game, Rules, Turns};
use budget::Budget;
use root::{Goal, Plan, Root};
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

/// How far an opponent looks ahead.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    /// With a depth, it also proves no draws, which would be to see further.
    pub(crate) plies: Option<u32>,
    /// On a one-word board. A dearer one gets as many as take the same time.
    pub(crate) nodes: u64,
}

impl Solver {
    /// The size in bytes of a new solver's table: 16 MiB, or about a million positions.
    pub const DEFAULT_TABLE_SIZE: usize = 16 << 20;

    /// A solver with a table of [`Solver::DEFAULT_TABLE_SIZE`].
    #[must_use]
    pub fn new() -> Solver {
        Solver::with_small_table(Solver::DEFAULT_TABLE_SIZE)
    }

    /// For a size that is no likelier to fail than any other allocation.
    pub(crate) fn with_small_table(bytes: usize) -> Solver {
        Solver {
            table: Table::new(bytes),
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
    /// **A small limit does not make a weak player.** Answering in the column just played never
    /// loses the standard game, so even `Plies(1)` is unbeatable, and dull. For a player that can
    /// be beaten, use an [`Opponent`](crate::Opponent).
    ///
    /// # Errors
    ///
    /// [`Error::GameOver`], [`Error::FreeTurns`] if the rules have [`Turns::Free`], or
    /// [`Error::NoClock`].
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
        Ok(self.analyse(game, limit, Goal::BestColumn, None)?[0])
    }

    /// Like [`Solver::search`], and shows `progress` the best move so far about every millisecond,
    /// or more often on a tall board. `Break` ends the search at once, and returns what was just
    /// shown. The pace is kept by counting nodes, so it needs no clock. A very short search may end
    /// with no report.
    ///
    /// # Errors
    ///
    /// Those of [`Solver::search`].
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use std::sync::atomic::{AtomicBool, Ordering};
    ///
    /// use pushup_four::{Game, Limit, Solver, Value};
    ///
    /// let cancelled = AtomicBool::new(true); // as another thread might set it
    /// let best = Solver::new().search_with(&Game::default(), Limit::Nodes(u64::MAX), &mut |_| {
    ///     if cancelled.load(Ordering::Relaxed) {
    ///         ControlFlow::Break(())
    ///     } else {
    ///         ControlFlow::Continue(())
    ///     }
    /// })?;
    /// assert_eq!((best.column, best.value), (3, Value::Unknown));
    /// # Ok::<(), pushup_four::Error>(())
    /// ```
    pub fn search_with(
        &mut self,
        game: &Game,
        limit: Limit,
        progress: &mut dyn FnMut(&Analysis) -> ControlFlow<()>,
    ) -> Result<Analysis, Error> {
        Ok(self.analyse(game, limit, Goal::BestColumn, Some(progress))?[0])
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
        self.analyse(game, limit, Goal::EveryColumn, None)
    }

    /// The first of `columns`, which has each column of an ongoing game once, that no other is seen
    /// to beat. The players are taken to move by turns, whatever the rules.
    pub(crate) fn first_best(
        &mut self,
        game: &Game,
        columns: Vec<usize>,
        sight: Sight,
        progress: Option<Progress<'_>>,
    ) -> Result<usize, Error> {
        let plan = Plan {
            goal: Goal::BestColumn,
            horizon: sight.plies,
            proves_draws: sight.plies.is_none(),
            columns,
        };
        let board = game.board();
        let tallest = (0..board.columns())
            .map(|column| board.height(column))
            .max();
        let limit = Limit::Nodes(sight.nodes / node_cost(game, tallest.unwrap_or(0)));
        Ok(self.solve(game, limit, plan, progress)?[0].column)
    }

    fn analyse(
        &mut self,
        game: &Game,
        limit: Limit,
        goal: Goal,
        progress: Option<Progress<'_>>,
    ) -> Result<Vec<Analysis>, Error> {
        game.check_ongoing()?;
        check_turns(game)?;
        let mut columns = search::from_the_centre(game.board().columns());
        if let Some(last) = game.last_move() {
            columns.sort_by_key(|&column| column != last.column);
        }
        let plan = Plan {
            goal,
            horizon: match limit {
                Limit::Plies(plies) => Some(plies),
                _ => None,
            },
            proves_draws: true,
            columns,
        };
        self.solve(game, limit, plan, progress)
    }

    fn solve(
        &mut self,
        game: &Game,
        limit: Limit,
        plan: Plan,
        progress: Option<Progress<'_>>,
    ) -> Result<Vec<Analysis>, Error> {
        // The cast shortens the closure's lifetime to the search's.
        let progress = progress.map(|progress| progress as Progress<'_>);
        let budget = Budget::new(limit, node_cost(game, game.board().rows()), progress)?;
        let contexts = loop {
            match self.contexts(game) {
                Some(contexts) => break contexts,
                None => self.clear(),
            }
        };
        Ok(with_discs!(&game.board().layout, discs => {
            let search = Search::new(Cursor::new(game, discs), budget, &mut self.table, contexts);
            Root::new(search, plan).solve()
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

fn check_turns(game: &Game) -> Result<(), Error> {
    if game.rules().turns() == Turns::Alternate {
        Ok(())
    } else {
        Err(Error::FreeTurns)
    }
}

/// About how many times as long as on a one-word board a node takes, in columns of this height.
fn node_cost(game: &Game, height: usize) -> u64 {
    match game.board().layout {
        Layout::Word(_) => 1,
        Layout::Wide(_) => (6 * (height / 64 + 1) * game.rules().line_length().div_ceil(16)) as u64,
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
