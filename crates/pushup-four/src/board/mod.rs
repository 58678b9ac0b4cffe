//! The discs alone, in whichever of two layouts suits the size.

mod text;
mod wide;
mod word;

use core::ops::Range;

use crate::{Error, Line, Player, Rules};
use wide::WideBoard;
use word::WordBoard;

/// The discs alone: no turn, no rules and no history.
///
/// Row 0 is the bottom row and column 0 the leftmost. `Display` and `FromStr` use `R`, `Y` and
/// `.`, top row first.
///
/// Where `(rows + 1) * columns <= 64`, a board is one machine word a player and never allocates.
/// A larger one takes two words for every 64 rows of each column.
///
/// ```
/// use pushup_four::{Board, Player};
///
/// let mut board = Board::new(2, 3)?;
/// board.push(Player::Red, 1)?;
/// board.push(Player::Yellow, 1)?;
/// assert_eq!(board.to_string(), ".R.\n.Y.");
/// assert_eq!(board, ".R./.Y.".parse()?);
/// # Ok::<(), pushup_four::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) layout: Layout,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Layout {
    Word(WordBoard),
    Wide(WideBoard),
}

/// Evaluates `$body` with `$discs` bound to the [`Discs`] inside a [`Layout`], so that a loop in
/// `$body` is compiled once for each layout and never asks which it has.
macro_rules! with_discs {
    ($layout:expr, $discs:ident => $body:expr) => {
        match $layout {
            $crate::board::Layout::Word($discs) => $body,
            $crate::board::Layout::Wide($discs) => $body,
        }
    };
}
pub(crate) use with_discs;

/// Tells apart the positions, player to move included, of boards of one size.
///
/// It is exact for one-word boards and a 128-bit fingerprint for larger ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    /// On a one-word board, the mover's discs and the opponent's, whatever their colours.
    pub(crate) low: u64,
    pub(crate) high: u64,
}

/// What each layout supplies. Callers keep rows and columns in range, and lengths from 1 to
/// [`Rules::MAX_LINE_LENGTH`].
pub(crate) trait Discs: Clone {
    /// Whatever makes a push quicker to take back than by [`pull`](Discs::pull).
    type Saved: Copy;

    fn rows(&self) -> usize;

    fn columns(&self) -> usize;

    fn get(&self, row: usize, column: usize) -> Option<Player>;

    fn height(&self, column: usize) -> usize;

    fn is_full(&self) -> bool;

    /// Pushes a disc in at the bottom, and returns the one that leaves the top.
    fn push(&mut self, player: Player, column: usize) -> Option<Player>;

    /// Reverses a [`push`](Discs::push) that returned `ejected`.
    fn pull(&mut self, column: usize, ejected: Option<Player>);

    fn save(&self) -> Self::Saved;

    /// Does what [`pull`](Discs::pull) does, given what was saved before the push.
    fn restore(&mut self, saved: Self::Saved, column: usize, ejected: Option<Player>);

    /// For each player, whether they have `length` in a row. It sees every line that touches
    /// `column`, and may see others.
    fn lines_through(&self, column: usize, length: usize) -> [bool; 2];

    /// For each player, whether they have `length` in a row anywhere.
    fn lines(&self, length: usize) -> [bool; 2];

    /// Columns outside which no push, whoever makes it, gives `player` a new line of `length`.
    fn promising_columns(&self, _player: Player, _length: usize) -> Range<usize> {
        0..self.columns()
    }

    fn key(&self, turn: Player) -> Key;

    /// The key of this position or of its mirror image: if that is cheap, the same one for both.
    fn key_up_to_mirror(&self, turn: Player) -> Key;
}

impl Board {
    /// The most rows, and the most columns, that a board can have. The largest takes 258 KiB.
    pub const MAX_SIDE: usize = 1024;

    /// An empty board.
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`] if a side is 0 or more than [`Board::MAX_SIDE`].
    ///
    /// ```
    /// use pushup_four::Board;
    ///
    /// assert_eq!(Board::new(6, 7)?, Board::default());
    /// assert!(Board::new(0, 7).is_err());
    /// # Ok::<(), pushup_four::Error>(())
    /// ```
    pub fn new(rows: usize, columns: usize) -> Result<Board, Error> {
        let sides = 1..=Board::MAX_SIDE;
        if !sides.contains(&rows) || !sides.contains(&columns) {
            return Err(Error::BadSize { rows, columns });
        }
        Ok(Board::empty(rows, columns))
    }

    fn empty(rows: usize, columns: usize) -> Board {
        let layout = if WordBoard::holds(rows, columns) {
            Layout::Word(WordBoard::new(rows, columns))
        } else {
            Layout::Wide(WideBoard::new(rows, columns))
        };
        Board { layout }
    }

    /// How many discs a column can hold.
    #[inline]
    #[must_use]
    pub fn rows(&self) -> usize {
        with_discs!(&self.layout, discs => discs.rows())
    }

    /// How many columns there are.
    #[inline]
    #[must_use]
    pub fn columns(&self) -> usize {
        with_discs!(&self.layout, discs => discs.columns())
    }

    /// Whose disc is in a cell: `None` if it is empty or off the board.
    #[inline]
    #[must_use]
    pub fn get(&self, row: usize, column: usize) -> Option<Player> {
        if row >= self.rows() || column >= self.columns() {
            return None;
        }
        with_discs!(&self.layout, discs => discs.get(row, column))
    }

    /// How many discs a column holds now: 0 if it is off the board.
    #[must_use]
    pub fn height(&self, column: usize) -> usize {
        if column >= self.columns() {
            return 0;
        }
        with_discs!(&self.layout, discs => discs.height(column))
    }

    /// Whether every cell holds a disc.
    #[must_use]
    pub fn is_full(&self) -> bool {
        with_discs!(&self.layout, discs => discs.is_full())
    }

    /// Pushes a disc in at the bottom of a column, and returns the disc that this ejects from the
    /// top, if the column was full. It takes one step for every 64 discs in the column.
    ///
    /// # Errors
    ///
    /// [`Error::BadColumn`] if the column is off the board.
    ///
    /// ```
    /// use pushup_four::{Board, Player};
    ///
    /// let mut board: Board = "Y/R".parse()?;
    /// assert_eq!(board.push(Player::Red, 0)?, Some(Player::Yellow));
    /// assert_eq!(board.to_string(), "R\nR");
    /// # Ok::<(), pushup_four::Error>(())
    /// ```
    #[inline]
    pub fn push(&mut self, player: Player, column: usize) -> Result<Option<Player>, Error> {
        self.check_column(column)?;
        Ok(with_discs!(&mut self.layout, discs => discs.push(player, column)))
    }

    /// Whether a player has `length` or more discs in a row: horizontal, vertical or diagonal.
    /// No line has length 0. This looks at the whole board.
    ///
    /// ```
    /// use pushup_four::{Board, Player};
    ///
    /// let board: Board = "..R/.RY/RYY".parse()?;
    /// assert!(board.has_line(Player::Red, 3));
    /// assert!(!board.has_line(Player::Yellow, 3));
    /// # Ok::<(), pushup_four::Error>(())
    /// ```
    #[must_use]
    pub fn has_line(&self, player: Player, length: usize) -> bool {
        match length {
            0 => false,
            1..=Rules::MAX_LINE_LENGTH => self.lines(length)[player.index()],
            _ => Line::all(self, length).any(|line| line.player() == player),
        }
    }

    /// Shows `look` the board after a push into a column that it has, and takes the push back.
    pub(crate) fn with_push<T>(
        &mut self,
        player: Player,
        column: usize,
        look: impl FnOnce(&Board) -> T,
    ) -> T {
        let ejected = with_discs!(&mut self.layout, discs => discs.push(player, column));
        let seen = look(self);
        with_discs!(&mut self.layout, discs => discs.pull(column, ejected));
        seen
    }

    pub(crate) fn lines(&self, length: usize) -> [bool; 2] {
        with_discs!(&self.layout, discs => discs.lines(length))
    }

    #[inline]
    pub(crate) fn key(&self, turn: Player) -> Key {
        with_discs!(&self.layout, discs => discs.key(turn))
    }

    #[inline]
    pub(crate) fn check_column(&self, column: usize) -> Result<(), Error> {
        let columns = self.columns();
        if column < columns {
            Ok(())
        } else {
            Err(Error::BadColumn { column, columns })
        }
    }
}

/// An empty board of 6 rows and 7 columns.
impl Default for Board {
    fn default() -> Board {
        Board::empty(6, 7)
    }
}
