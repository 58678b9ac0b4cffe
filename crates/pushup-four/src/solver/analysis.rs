//! What a search is given, and what it returns.

use core::cmp::Ordering;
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
/// A *ply* is one move by either player. A distance counts the plies to the end of the game, when
/// the winner hurries and the loser delays. It can be odd or even whoever wins, because a push can
/// complete the opponent's line. [`moves`](Value::moves) counts the winner's moves alone.
///
/// The value that is better for the player to move is the greater: a sooner win, a later win, a
/// draw, a later loss, a sooner loss. `Unknown` is neither less nor greater than any other.
///
/// It is displayed in plies, so "win in 5" means three moves by the winner and two by the loser.
/// [`moves`](Self::moves) counts only the winner's.
///
/// ```
/// use pushup_four::Value;
///
/// assert_eq!(Value::Win { plies: 17 }.to_string(), "win in 17");
/// assert!(Value::Win { plies: 3 } > Value::Win { plies: 17 });
/// assert!(Value::Draw > Value::Loss { plies: 40 });
/// assert_eq!(Value::Unknown.partial_cmp(&Value::Draw), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Value {
    /// The player to move can force a win.
    Win {
        /// The exact number of plies to the end: the moves of both players together.
        plies: u32,
    },
    /// The opponent can force a win.
    Loss {
        /// The exact number of plies to the end: the moves of both players together.
        plies: u32,
    },
    /// Neither can force a win. Without a repetition limit, that may mean endless play.
    Draw,
    /// The limit came first.
    Unknown,
}

impl Value {
    /// How many more moves the winner makes, as a puzzle counts them in "win in 3". It is `None` for
    /// a draw or an unknown value.
    ///
    /// ```
    /// use pushup_four::Value;
    ///
    /// assert_eq!(Value::Win { plies: 5 }.moves(), Some(3));
    /// assert_eq!(Value::Loss { plies: 4 }.moves(), Some(2));
    /// // Every push completes the opponent's line, so the winner need not move again.
    /// assert_eq!(Value::Loss { plies: 1 }.moves(), Some(0));
    /// ```
    #[must_use]
    pub const fn moves(self) -> Option<u32> {
        match self {
            Value::Win { plies } => Some(plies.div_ceil(2)),
            Value::Loss { plies } => Some(plies / 2),
            Value::Draw | Value::Unknown => None,
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        let score = |value| match value {
            Value::Win { plies } => Some(i64::MAX - i64::from(plies)),
            Value::Draw => Some(0),
            Value::Loss { plies } => Some(i64::MIN + i64::from(plies)),
            Value::Unknown => None,
        };
        if self == other {
            return Some(Ordering::Equal);
        }
        Some(score(*self)?.cmp(&score(*other)?))
    }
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
