//! The crate's one error type.

use alloc::string::String;

use crate::{Board, Player, Rules, Status};

/// Why a call was refused. A call that fails changes nothing.
///
/// Rows and columns count from 0, as everywhere in the API. Places in a text count from 1.
///
/// ```
/// use pushup_four::{Error, Game};
///
/// let error = Game::default().play(7).unwrap_err();
/// assert!(matches!(error, Error::BadColumn { column: 7, columns: 7, .. }));
/// assert_eq!(error.to_string(), "there is no column 7: the board has 7, counted from 0");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side of the board is 0 or longer than [`Board::MAX_SIDE`].
    #[error(
        "a board cannot have {rows} rows and {columns} columns: each must be from 1 to {max}",
        max = Board::MAX_SIDE
    )]
    #[non_exhaustive]
    BadSize {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        columns: usize,
    },

    /// The column is off the board.
    #[error("there is no column {column}: the board has {columns}, counted from 0")]
    #[non_exhaustive]
    BadColumn {
        /// The column asked for.
        column: usize,
        /// How many the board has.
        columns: usize,
    },

    /// A player moved when it was the other's turn.
    #[error("{player} cannot play move {number}: it is {turn}'s turn", turn = player.opponent())]
    #[non_exhaustive]
    OutOfTurn {
        /// Who tried to move.
        player: Player,
        /// Which move of the game it would have been, counted from 1.
        number: usize,
    },

    /// The game has ended, so there is no move to make or to search for.
    #[error("the game is over: it was {status} at move {moves}")]
    #[non_exhaustive]
    GameOver {
        /// How it ended.
        status: Status,
        /// How many moves it lasted.
        moves: usize,
    },

    /// Part of a move list names no column of the board.
    #[error(
        "{text:?} at character {position} of the move list is not a column from 1 to {columns}"
    )]
    #[non_exhaustive]
    BadNotation {
        /// The part at fault, cut short if it is long.
        text: String,
        /// Its first character's place in the list.
        position: usize,
        /// How many columns the board has.
        columns: usize,
    },

    /// A board's text holds something other than `R`, `Y` and `.`.
    #[error("{found:?} at line {line}, character {position} of the board is not R, Y or a dot")]
    #[non_exhaustive]
    BadCell {
        /// The character at fault.
        found: char,
        /// Its line.
        line: usize,
        /// Its place in that line.
        position: usize,
    },

    /// The rows of a board's text differ in length.
    #[error("line {line} of the board has {found} cells, but the top row has {expected}")]
    #[non_exhaustive]
    RaggedRow {
        /// The first line that differs.
        line: usize,
        /// Its cells.
        found: usize,
        /// The top row's cells.
        expected: usize,
    },

    /// A board's text shows a disc above an empty cell.
    #[error(
        "the disc in row {row}, column {column} (from 0 at the bottom left) has none beneath it"
    )]
    #[non_exhaustive]
    FloatingDisc {
        /// The disc's row.
        row: usize,
        /// The disc's column.
        column: usize,
    },

    /// The rules' line length is 0 or more than [`Rules::MAX_LINE_LENGTH`].
    #[error(
        "a line cannot be {length} discs long: it must be from 1 to {max}",
        max = Rules::MAX_LINE_LENGTH
    )]
    #[non_exhaustive]
    BadLineLength {
        /// The length asked for.
        length: usize,
    },

    /// The rules' repetition limit is 0 or 1, which would draw a game before it began.
    #[error("the repetition limit cannot be {limit}: it must be 2 or more, or none")]
    #[non_exhaustive]
    BadRepetitionLimit {
        /// The limit asked for.
        limit: u32,
    },

    /// The solver was given a game in which either player may move at any time.
    #[error("the solver needs players who take turns, but these rules let either move")]
    FreeTurns,

    /// The solver's table could not be allocated.
    #[error("there is not enough memory for a solver's table of {bytes} bytes")]
    #[non_exhaustive]
    TableTooLarge {
        /// The size asked for.
        bytes: usize,
    },

    /// The solver was given a time limit on `wasm32-unknown-unknown`, which has no clock.
    #[error("this platform has no clock: limit the search by nodes, or stop it from search_with")]
    NoClock,

    /// The text names no [`Player`].
    #[error("{text:?} is not a player: it must be red or yellow")]
    #[non_exhaustive]
    BadPlayer {
        /// The text, cut short if it is long.
        text: String,
    },

    /// The text names no [`Level`](crate::Level).
    #[error("{text:?} is not a level: it must be beginner, easy, medium, hard or top, or 1 to 5")]
    #[non_exhaustive]
    BadLevel {
        /// The text, cut short if it is long.
        text: String,
    },
}
