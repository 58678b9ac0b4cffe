//! Places on the plane, and the shapes of boards.

use core::ops::Not;

use crate::Error;

/// The plane is `-PLANE..PLANE` in both directions.
pub(crate) const PLANE: i64 = 1 << 62;

/// What lies past the edges of a bounded board.
///
/// With the `serde` feature it is stored as the variant `dead`, `wrap` or `alive`.
///
/// # Examples
///
/// ```
/// use life_core::{Edges, Grid};
///
/// // The ends of the middle row touch only on a torus, where they make a blinker.
/// let start = Grid::from_fn(5, 5, |x, y| y == 2 && [0, 1, 4].contains(&x))?;
/// for (edges, population) in [(Edges::Dead, 0), (Edges::Wrap, 3)] {
///     let mut grid = start.clone().with_edges(edges);
///     grid.step();
///     assert_eq!(grid.population(), population);
/// }
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[doc(alias = "boundary", alias = "border")]
#[non_exhaustive]
pub enum Edges {
    /// Cells that are always dead.
    #[default]
    Dead,
    /// The opposite edge, which makes the board a torus. On a board under three cells across, one
    /// cell can be another's neighbour on several sides, and it is counted for each of them.
    #[doc(
        alias = "torus",
        alias = "toroidal",
        alias = "periodic",
        alias = "wraparound"
    )]
    Wrap,
    /// Cells that count as live neighbours, like the rock round a cave. They are no part of the
    /// board, so reading a cell there still finds it dead. The board's own outermost cells can
    /// still die. For a solid wall, hold them with [`Grid::pin_all`](crate::Grid::pin_all).
    #[doc(alias = "solid", alias = "walls")]
    Alive,
}

impl Edges {
    /// What lies before `first` and after `last`, the two ends of some rows or columns. Each bit
    /// is a cell.
    #[inline(always)]
    pub(crate) fn beyond<T: Default + Not<Output = T>>(self, first: T, last: T) -> (T, T) {
        match self {
            Edges::Dead => (T::default(), T::default()),
            Edges::Wrap => (last, first),
            Edges::Alive => (!T::default(), !T::default()),
        }
    }
}

/// The shape of a board.
///
/// # Examples
///
/// ```
/// use life_core::{Edges, Grid, SparseGrid, Stepper, Topology};
///
/// let shape = Topology::Bounded { width: 4, height: 3, edges: Edges::Dead };
/// assert_eq!(Grid::new(4, 3)?.topology(), shape);
/// assert_eq!(SparseGrid::new().topology(), Topology::Unbounded);
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// The plane, `-2^62..2^62` in both directions.
    Unbounded,
    /// A rectangle whose top-left cell is `(0, 0)`.
    Bounded {
        /// The number of columns.
        width: u64,
        /// The number of rows.
        height: u64,
        /// What lies past the edges.
        edges: Edges,
    },
}

impl Topology {
    /// Every cell that a board of this shape has.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, Rect, Stepper, Topology};
    ///
    /// assert_eq!(Grid::new(4, 3)?.topology().area(), Rect::new(0, 0, 4, 3));
    /// assert_eq!(Topology::Unbounded.area(), Rect::ALL);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn area(self) -> Rect {
        match self {
            Topology::Unbounded => Rect::ALL,
            Topology::Bounded { width, height, .. } => Rect::new(0, 0, width, height),
        }
    }

    /// Fails unless the board has this cell.
    pub(crate) fn check_cell(self, x: i64, y: i64) -> Result<(), Error> {
        let board = self.area();
        if board.contains(x, y) {
            Ok(())
        } else {
            Err(Error::OutOfBounds { x, y, board })
        }
    }

    /// Fails unless the board has every cell of `run`.
    pub(crate) fn check_run(self, run: Run) -> Result<(), Error> {
        let Some(rest) = run.len.checked_sub(1) else {
            return Ok(());
        };
        self.check_cell(run.x, run.y)?;
        self.check_cell(run.x.saturating_add_unsigned(rest), run.y)
    }
}

/// A rectangle of cells. `x` grows to the right and `y` downward.
///
/// # Examples
///
/// ```
/// use life_core::Rect;
///
/// let area = Rect::new(-2, 0, 5, 3);
/// assert!(area.contains(2, 2));
/// assert!(!area.contains(area.right(), 0));
///
/// let other = Rect::new(1, 1, 4, 4);
/// assert_eq!(area.intersection(other), Rect::new(1, 1, 2, 2));
/// assert_eq!(area.union(other), Rect::new(-2, 0, 7, 5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    left: i64,
    top: i64,
    width: u64,
    height: u64,
}

impl Rect {
    /// The whole plane, `-2^62..2^62` in both directions.
    pub const ALL: Rect = Rect {
        left: -PLANE,
        top: -PLANE,
        width: 1 << 63,
        height: 1 << 63,
    };

    /// The rectangle with this top-left cell and size, clipped to the plane.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::Rect;
    ///
    /// assert_eq!(Rect::new(0, 0, u64::MAX, 1).width(), 1 << 62);
    /// ```
    pub fn new(left: i64, top: i64, width: u64, height: u64) -> Rect {
        let clip = |at: i64| at.clamp(-PLANE, PLANE);
        let (right, bottom) = (
            left.saturating_add_unsigned(width),
            top.saturating_add_unsigned(height),
        );
        Rect::between(clip(left), clip(top), clip(right), clip(bottom))
    }

    /// From edges that are on the plane; `right` and `bottom` are one past the last cell.
    pub(crate) fn between(left: i64, top: i64, right: i64, bottom: i64) -> Rect {
        Rect {
            left,
            top,
            width: right.max(left).abs_diff(left),
            height: bottom.max(top).abs_diff(top),
        }
    }

    /// The `x` of the first column.
    pub fn left(self) -> i64 {
        self.left
    }

    /// The `y` of the first row.
    pub fn top(self) -> i64 {
        self.top
    }

    /// One past the `x` of the last column.
    #[inline]
    pub fn right(self) -> i64 {
        self.left.wrapping_add_unsigned(self.width)
    }

    /// One past the `y` of the last row.
    #[inline]
    pub fn bottom(self) -> i64 {
        self.top.wrapping_add_unsigned(self.height)
    }

    /// The number of columns.
    pub fn width(self) -> u64 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u64 {
        self.height
    }

    /// Whether it holds no cell. Two empty rectangles are equal only if they have the same place
    /// and size.
    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// Whether it holds the cell `(x, y)`.
    #[inline]
    pub fn contains(self, x: i64, y: i64) -> bool {
        (self.left..self.right()).contains(&x) && (self.top..self.bottom()).contains(&y)
    }

    /// The cells that both hold, which may be none.
    #[must_use]
    pub fn intersection(self, other: Rect) -> Rect {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        Rect::between(
            left,
            top,
            self.right().min(other.right()),
            self.bottom().min(other.bottom()),
        )
    }

    /// The smallest rectangle that holds every cell of both.
    #[must_use]
    pub fn union(self, other: Rect) -> Rect {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Rect::between(
            left,
            top,
            self.right().max(other.right()),
            self.bottom().max(other.bottom()),
        )
    }
}

/// `len` cells in a row, from `(x, y)` to the right.
///
/// # Examples
///
/// ```
/// use life_core::{Grid, Run, Stepper};
///
/// let mut grid = Grid::new(5, 1)?;
/// grid.set_run(Run { x: 1, y: 0, len: 3 }, true)?;
/// assert_eq!(grid.to_rows::<u8>(), [[0, 1, 1, 1, 0]]);
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// The column of the leftmost cell.
    pub x: i64,
    /// The row.
    pub y: i64,
    /// The number of cells.
    pub len: u64,
}

impl Run {
    pub(crate) fn area(self) -> Rect {
        Rect::new(self.x, self.y, self.len, 1)
    }
}
