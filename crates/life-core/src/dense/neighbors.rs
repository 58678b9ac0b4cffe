//! Counting each cell's live neighbours.

use super::Grid;
use crate::{Edges, Error, cell, rows};

impl Grid {
    /// How many of a cell's eight neighbours live, under the board's [`Edges`] and whatever its
    /// rule. It is 0 for a cell off the board.
    ///
    /// For more than a few cells, [`neighbor_counts`](Self::neighbor_counts) is far faster.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Edges, Grid};
    ///
    /// let grid: Grid = "##.\n#..\n...".parse()?;
    /// assert_eq!(grid.live_neighbors(0, 0), 2);
    /// assert_eq!(grid.with_edges(Edges::Alive).live_neighbors(0, 0), 7);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[doc(alias = "live_neighbours", alias = "neighbors", alias = "neighbours")]
    #[doc(alias = "count_neighbors", alias = "count_neighbours")]
    #[doc(alias = "neighbor_count", alias = "neighbour_count")]
    pub fn live_neighbors(&self, x: usize, y: usize) -> u8 {
        if x >= self.width() || y >= self.height() {
            return 0;
        }
        let mut block = 0;
        for row in self.around(y, self.height()) {
            for column in self.around(x, self.width()) {
                block += u8::from(match (column, row) {
                    (Some(x), Some(y)) => self.is_alive(x, y),
                    _ => self.edges == Edges::Alive,
                });
            }
        }
        block - u8::from(self.is_alive(x, y))
    }

    /// Writes [`live_neighbors`](Self::live_neighbors) of every cell to one slice, row by row.
    ///
    /// It takes two or three times as long as copying the slice, and allocates one row.
    ///
    /// # Errors
    ///
    /// [`Error::BufferSize`] unless there are `width * height` counts, or [`Error::TooLarge`] if
    /// there is no memory for the row.
    ///
    /// # Examples
    ///
    /// ```
    /// let mines: life_core::Grid = "#..\n.#.".parse()?;
    /// let mut hints = [0; 6];
    /// mines.neighbor_counts(&mut hints)?;
    /// assert_eq!(hints, [1, 2, 1, 2, 1, 1]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[doc(alias = "neighbour_counts", alias = "convolve")]
    pub fn neighbor_counts(&self, counts: &mut [u8]) -> Result<(), Error> {
        let (width, height) = (self.width(), self.height());
        cell::check_length(counts.len(), width, height)?;
        if counts.is_empty() {
            return Ok(());
        }
        let outside = u8::from(self.edges == Edges::Alive);
        // For each column and the two beside the board, the live cells among three rows.
        let mut sums = rows::zeros(width as u64 + 2, width as u64, height as u64)?;
        for (y, counts) in counts.chunks_exact_mut(width).enumerate() {
            let rows = self.around(y, height);
            let rows_outside = rows.iter().filter(|row| row.is_none()).count() as u8;
            sums.fill(rows_outside * outside);
            for &row in rows.iter().flatten() {
                self.zip_row(row, &mut sums[1..=width], |sum, alive| {
                    *sum += u8::from(alive)
                });
            }
            (sums[0], sums[width + 1]) = match self.edges {
                Edges::Wrap => (sums[width], sums[1]),
                Edges::Dead | Edges::Alive => (3 * outside, 3 * outside),
            };
            self.copy_row_to(y, counts);
            for (count, three) in counts.iter_mut().zip(sums.windows(3)) {
                *count = three[0] + three[1] + three[2] - *count;
            }
        }
        Ok(())
    }

    /// The place before `at`, itself and the place after, on a side of this length. One that is
    /// past an edge that does not wrap is `None`.
    fn around(&self, at: usize, side: usize) -> [Option<usize>; 3] {
        let wrapped = |place| (self.edges == Edges::Wrap).then_some(place);
        let before = at.checked_sub(1).or(wrapped(side - 1));
        let after = (at + 1 < side).then_some(at + 1).or(wrapped(0));
        [before, Some(at), after]
    }
}
