//! A [`Grid`]'s cells in other forms: lists, rows, and as a key.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::ops::Index;

use super::Grid;
use super::live::LiveCells;
use super::words::GridRows;
use crate::{Cell, Rect, RowSource};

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
    #[doc(alias = "alive_cells", alias = "iter", alias = "ones")]
    pub fn live_cells(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        LiveCells::new(self)
    }

    /// The cells as rows of `bool`s or of 0 and 1, top row first.
    ///
    /// It allocates a `Vec` for each row and a `C` for each cell, which is far more than the grid
    /// itself takes. [`rows`](Self::rows) and [`live_cells`](Self::live_cells) allocate nothing. If
    /// memory runs out, it aborts or panics as `Vec` does.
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
            let mut row = alloc::vec![C::from_low_bits(0); self.width()];
            self.copy_row_to(y, &mut row);
            row
        };
        (0..self.height()).map(row).collect()
    }

    /// The rows from the top, as a [`RowSource`] that gives 64 cells in each `u64`. File writers and
    /// other backends read a board in this form.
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
        GridRows {
            grid: self,
            next: 0,
        }
    }

    /// Each word of a row, with the `x` of its first cell.
    pub(super) fn words_of(&self, y: usize) -> impl Iterator<Item = (usize, u64)> + '_ {
        (0..self.width()).step_by(64).map(move |left| {
            let mut word = [0];
            self.read_row(Rect::new(left as i64, 0, 64, 1), y as i64, &mut word);
            (left, word[0])
        })
    }
}

/// `grid[(x, y)]` is [`is_alive`](Grid::is_alive), so a cell off the grid is `false`.
///
/// # Examples
///
/// ```
/// let grid: life_core::Grid = ".#".parse()?;
/// assert!(grid[(1, 0)] && !grid[(0, 0)] && !grid[(5, 5)]);
/// # Ok::<(), life_core::Error>(())
/// ```
impl Index<(usize, usize)> for Grid {
    type Output = bool;

    #[inline]
    fn index(&self, (x, y): (usize, usize)) -> &bool {
        if self.is_alive(x, y) { &true } else { &false }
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
