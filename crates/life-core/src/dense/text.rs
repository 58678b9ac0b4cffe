//! A [`Grid`] as text.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::Grid;
use crate::{Error, cell};

/// Reads what `Display` writes: rows of `#` and `.`, all of one length, with LF or CRLF between
/// them. `life_io::parse` reads every other way to write a board.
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
        let (width, mut lines) = (text.lines().next().map_or(0, str::len), text.lines());
        Grid::collect(width, |y, row| {
            let Some(line) = lines.next() else {
                return Ok(false);
            };
            cell::check_width(line.len(), width, y)?;
            for (word, cells) in row.iter_mut().zip(line.as_bytes().chunks(64)) {
                *word = (cells.iter()).rfold(0, |word, cell| word << 1 | u64::from(*cell == b'#'));
            }
            Ok(true)
        })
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
