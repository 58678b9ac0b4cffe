//! A [`Grid`]'s cells in other forms: lists, rows, text, and as a key.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::Grid;
use super::words::Rows;
use crate::{Cell, RowSource};

impl Grid {
    /// The live cells as `(x, y)`, in reading order. Dead ones are skipped 64 at a time.
    ///
    /// # Examples
    ///
    /// ```
    /// let grid = life_core::Grid::from_rows([[0, 1], [1, 0]])?;
    /// assert!(grid.live_cells().eq([(1, 0), (0, 1)]));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn live_cells(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let rows = if self.width() == 0 { 0 } else { self.height() };
        (0..rows).flat_map(move |y| {
            self.words_of(y).flat_map(move |(left, mut word)| {
                core::iter::from_fn(move || {
                    let x = left + word.trailing_zeros() as usize;
                    word &= word.checked_sub(1)?;
                    Some((x, y))
                })
            })
        })
    }

    /// The cells as rows of `bool`s or of 0 and 1, top row first.
    ///
    /// It allocates a `Vec` a row and a `C` a cell, far more than the grid itself holds.
    /// [`rows`](Self::rows) and [`live_cells`](Self::live_cells) allocate nothing.
    ///
    /// # Examples
    ///
    /// ```
    /// let grid = life_core::Grid::from_rows([[0, 1]])?;
    /// assert_eq!(grid.to_rows::<bool>(), [[false, true]]);
    /// assert_eq!(grid.to_rows::<i32>(), [[0, 1]]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn to_rows<C: Cell>(&self) -> Vec<Vec<C>> {
        let row = |y| {
            let mut row = Vec::with_capacity(self.width());
            for (left, word) in self.words_of(y) {
                row.extend(
                    (0..64.min(self.width() - left))
                        .map(|i| C::from_low_bits((word >> i) as u8 & 1)),
                );
            }
            row
        };
        (0..self.height()).map(row).collect()
    }

    /// The rows as packed words, for a writer or another backend.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, RowSource};
    ///
    /// let grid = Grid::from_rows([[1, 1, 0]])?;
    /// let (mut rows, mut row) = (grid.rows(), [0]);
    /// assert!(rows.read_row(&mut row)?);
    /// assert_eq!(row, [0b011]);
    /// assert!(!rows.read_row(&mut row)?);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn rows(&self) -> impl RowSource + '_ {
        Rows {
            grid: self,
            next: 0,
        }
    }

    /// Each word of a row, with the `x` of its first cell.
    pub(super) fn words_of(&self, y: usize) -> impl Iterator<Item = (usize, u64)> + '_ {
        (0..self.width()).step_by(64).map(move |left| {
            let mut word = [0];
            self.read_words(left as i64, y as i64, &mut word);
            (left, word[0])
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

impl PartialEq for Grid {
    fn eq(&self, other: &Grid) -> bool {
        self.layout == other.layout && self.lines().eq(other.lines())
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.width(), self.height()).hash(state);
        self.lines().for_each(|line| state.write(line));
    }
}
