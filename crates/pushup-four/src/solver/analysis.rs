//! What a search is given, and what it returns.

use core::fmt;

/// When a search stops, if it has not proven the value by then.
///
/// `Plies` and `Nodes` never look at the clock, so the same calls give the same answers on every
/// run and platform. Whatever the limit, a search looks one move ahead. None looks for a win of
/// more than 500 plies.
///
/// ```
/// use pushup_four::{Game, Limit, Solver, Value};
///
/// let (mut game, mut solver) = (Game::default(), Solver::new());
/// game.play_all("24")?;
/// assert_eq!(solver.search(&game, Limit::Plies(14))?.value, Value::Unknown);
/// assert_eq!(solver.search(&game, Limit::Plies(15))?.value, Value::Win { plies: 15 });
/// # Ok::<(), pushup_four::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// Look this many moves ahead, counting both players'. It finds every win and loss within that
    /// distance and none beyond it, and 0 counts as 1. The cost grows exponentially, so a server
    /// should prefer the other two.
    Plies(u32),
    /// Visit at most this many positions.
    Nodes(u64),
    /// Return within a few milliseconds of this time. On `wasm32-unknown-unknown`, which has no
    /// clock, it is [`Error::NoClock`](crate::Error::NoClock).
    #[cfg(feature = "std")]
    Time(core::time::Duration),
}

/// A move, and what is proven about it. [`Solver::rank`](crate::Solver::rank) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Analysis {
    /// The column to play, counted from 0.
    pub column: usize,
    /// The result for the player to move. From [`search`](crate::Solver::search) it is the
    /// position's value, and from [`rank`](crate::Solver::rank) this column's.
    pub value: Value,
    /// The positions visited: in all by `search`, and for this column by `rank`.
    pub nodes: u64,
}

/// The result of best play, for the player to move. All but `Unknown` are proven.
///
/// Distances count both players' moves, the first included, with the winner hurrying and the loser
/// delaying. A push can complete the opponent's line, so either can be odd or even.
///
/// ```
/// use pushup_four::Value;
///
/// assert_eq!(Value::Win { plies: 17 }.to_string(), "win in 17");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Value {
    /// The player to move can force a win.
    Win {
        /// The exact number of moves to the end.
        plies: u32,
    },
    /// The opponent can force a win.
    Loss {
        /// The exact number of moves to the end.
        plies: u32,
    },
    /// Neither can force a win. Without a repetition limit, that may mean endless play.
    Draw,
    /// The limit came first.
    Unknown,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Win { plies } => f.pad(&alloc::format!("win in {plies}")),
            Value::Loss { plies } => f.pad(&alloc::format!("loss in {plies}")),
            Value::Draw => f.pad("draw"),
            Value::Unknown => f.pad("unknown"),
        }
    }
}
