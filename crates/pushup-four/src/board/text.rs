//! A board as text: `R`, `Y` and `.`, top row first.

use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use crate::{Board, Error, Player, notation};

const EMPTY: char = '.';

/// A slash, and Unicode's line breaks other than the `\n` and `\r\n` that [`str::lines`] knows.
const ROW_ENDS: [char; 7] = ['/', '\r', '\x0b', '\x0c', '\u{85}', '\u{2028}', '\u{2029}'];

impl Board {
    /// Each row's text, top row first.
    pub(crate) fn row_texts(&self) -> impl Iterator<Item = String> + '_ {
        (0..self.rows()).rev().map(move |row| {
            let cell = |column| self.get(row, column).map_or(EMPTY, Player::letter);
            (0..self.columns()).map(cell).collect()
        })
    }

    /// Reads rows, top row first. White space and blank rows mean nothing.
    pub(crate) fn from_row_texts<'a>(
        texts: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<Board, Error> {
        let rows = (1..)
            .zip(texts)
            .filter(|(_, text)| cells(text).next().is_some());
        let columns = rows
            .clone()
            .next()
            .map_or(0, |(_, text)| cells(text).count());
        for (line, text) in rows.clone() {
            check_row(line, text, columns)?;
        }
        let mut board = Board::new(rows.clone().count(), columns)?;

        // A column's top disc is the first to have been pushed in, so reading order is play order.
        for (row, (_, text)) in (0..board.rows()).rev().zip(rows) {
            for (column, (_, letter)) in cells(text).enumerate() {
                if let Some(player) = Player::from_letter(letter) {
                    board.push(player, column)?;
                } else if board.height(column) > 0 {
                    return Err(Error::FloatingDisc {
                        row: row + 1,
                        column,
                    });
                }
            }
        }
        Ok(board)
    }
}

/// The characters of a row that stand for cells, each with its place in the line.
fn cells(text: &str) -> impl Iterator<Item = (usize, char)> + '_ {
    (1..)
        .zip(text.chars())
        .filter(|(_, letter)| !letter.is_whitespace())
}

fn check_row(line: usize, text: &str, expected: usize) -> Result<(), Error> {
    let is_cell = |letter| letter == EMPTY || Player::from_letter(letter).is_some();
    if let Some((position, found)) = cells(text).find(|&(_, letter)| !is_cell(letter)) {
        return Err(Error::BadCell {
            found,
            line,
            position,
        });
    }
    match cells(text).count() {
        found if found == expected => Ok(()),
        found => Err(Error::RaggedRow {
            line,
            found,
            expected,
        }),
    }
}

/// Reads `R`, `Y` and `.`, top row first. A line break of any kind or a `/` ends a row. Other
/// white space, blank rows and a leading byte order mark are skipped.
///
/// # Errors
///
/// [`Error::BadCell`], [`Error::RaggedRow`], [`Error::BadSize`] or [`Error::FloatingDisc`].
///
/// ```
/// use pushup_four::{Board, Error, Player};
///
/// let board: Board = "
///     . Y .
///     R R .
/// ".parse()?;
/// assert_eq!(board.get(1, 1), Some(Player::Yellow));
/// assert!(matches!("R/.".parse::<Board>(), Err(Error::FloatingDisc { row: 1, column: 0, .. })));
/// # Ok::<(), Error>(())
/// ```
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Board, Error> {
        let lines = notation::without_byte_order_mark(text).lines();
        Board::from_row_texts(lines.flat_map(|line| line.split(ROW_ENDS)))
    }
}

/// One line a row, top row first, with no line break after the last.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, text) in self.row_texts().enumerate() {
            write!(f, "{}{text}", if index == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Board ")?;
        f.debug_list().entries(self.row_texts()).finish()
    }
}
