//! A [`Grid`] as text.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::Grid;
use crate::{Error, cell};

impl Grid {
    /// A board from text, with a row for each line and a cell for each character. A cell is alive
    /// if `alive` returns `true` for its character. `alive` is called in reading order. Lines end
    /// in LF or CRLF.
    ///
    /// # Errors
    ///
    /// [`Error::RaggedRows`] if the lines differ in length, or [`Error::TooLarge`].
    ///
    /// # Examples
    ///
    /// ```
    /// let seats = life_core::Grid::from_text("L.L\n#L.", |symbol| symbol != '.')?;
    /// assert_eq!(seats.to_string(), "#.#\n##.\n");
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[doc(alias = "from_ascii", alias = "from_chars")]
    pub fn from_text(text: &str, mut alive: impl FnMut(char) -> bool) -> Result<Grid, Error> {
        let mut lines = text.lines();
        let width = text.lines().next().map_or(0, |line| line.chars().count());
        Grid::collect(width, |y, row| {
            let Some(line) = lines.next() else {
                return Ok(false);
            };
            cell::check_width(line.chars().count(), width, y)?;
            let mut symbols = line.chars();
            for word in row {
                let cells = (0..64).zip(&mut symbols);
                *word = cells.fold(0, |word, (x, symbol)| word | u64::from(alive(symbol)) << x);
            }
            Ok(true)
        })
    }
}

/// Reads what `Display` writes: rows of `#` and `.`, all of one length, with LF or CRLF between
/// them. [`Grid::from_text`] takes other symbols, and `life_io::parse` reads every other way to
/// write a board.
///
/// # Errors
///
/// [`Error::Invalid`] for any other character, [`Error::RaggedRows`] or [`Error::TooLarge`].
///
/// # Examples
///
/// ```
/// let glider: life_core::Grid = ".#.\n..#\n###".parse()?;
/// assert_eq!((glider.width(), glider.population()), (3, 5));
/// # Ok::<(), life_core::Error>(())
/// ```
impl FromStr for Grid {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Grid, Error> {
        for (number, line) in (1_u64..).zip(text.lines()) {
            if let Some((at, found)) = line.char_indices().find(|(_, c)| !matches!(c, '#' | '.')) {
                return Err(Error::invalid(alloc::format!(
                    "line {number}, column {}: expected '#' or '.', but found {found:?}; \
                     life_io::parse reads other formats",
                    at + 1
                )));
            }
        }
        Grid::from_text(text, |symbol| symbol == '#')
    }
}

/// `#` for a live cell and `.` for a dead one, with a line feed after each row.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(64);
        for y in 0..self.height() {
            for (left, word) in self.words_of(y) {
                text.clear();
                text.extend(
                    (0..64.min(self.width() - left))
                        .map(|i| if word >> i & 1 == 1 { '#' } else { '.' }),
                );
                f.write_str(&text)?;
            }
            f.write_str("\n")?;
        }
        Ok(())
    }
}

/// The settings, and the cells too if the board is small.
impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Grid");
        fields
            .field("width", &self.width())
            .field("height", &self.height());
        fields
            .field("rule", &self.rule())
            .field("edges", &self.edges);
        fields
            .field("generation", &self.generation)
            .field("population", &self.population());
        if self.width().max(self.height()) <= 32 {
            fields.field(
                "cells",
                &alloc::format!("{self}").lines().collect::<Vec<_>>(),
            );
        }
        fields.finish_non_exhaustive()
    }
}
