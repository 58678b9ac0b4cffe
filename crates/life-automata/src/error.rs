//! The crate's error type.

/// Why a call failed.
///
/// A call that fails changes nothing, except that a failed [`advance`](crate::World::advance) may
/// stop at any whole generation.
///
/// # Examples
///
/// ```
/// use life_automata::{Automaton, Error};
///
/// let error = "345/2/400".parse::<Automaton>().unwrap_err();
/// assert!(matches!(error, Error::InvalidRule { line: 1, column: 7, .. }));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A notation, a surface's suffix or a rule file has a fault.
    #[error("invalid rule at line {line}, column {column}: {reason}")]
    #[non_exhaustive]
    InvalidRule {
        /// The line, from 1.
        line: usize,
        /// The character in that line, from 1.
        column: usize,
        /// What is wrong there.
        reason: String,
    },
    /// A text is neither a notation nor a known name. It may be the name of a rule file.
    #[error("unknown rule {name:?}: it is neither a notation nor a built-in name")]
    #[non_exhaustive]
    UnknownRule {
        /// The text given.
        name: String,
    },
    /// A text is a rule of a family that this crate does not run.
    #[error("unsupported rule {name:?}: {family} rules cannot be run")]
    #[non_exhaustive]
    UnsupportedRule {
        /// The text given.
        name: String,
        /// The family's name, such as `"JvN"`.
        family: &'static str,
    },
    /// A cell was given a state past the rule's last.
    #[error("cell ({x}, {y}) is in state {state}, but the rule's last state is {}", .states - 1)]
    #[non_exhaustive]
    InvalidState {
        /// The cell's column.
        x: i64,
        /// The cell's row.
        y: i64,
        /// The state given.
        state: u8,
        /// How many states the rule has.
        states: usize,
    },
    /// A failure that any board can have, such as a cell off the board or a lack of memory.
    #[error(transparent)]
    Board(#[from] life_core::Error),
}

impl Error {
    pub(crate) fn invalid(reason: impl Into<String>) -> Error {
        life_core::Error::invalid(reason).into()
    }
}
