//! Where and how a stamp lands.

use super::Transform;

/// How [`stamp`](crate::Stepper::stamp) combines the source's cells with the board's.
///
/// Only cells under the source's [frame](crate::frame) can change. The frame is the whole source if
/// that is bounded, and otherwise the smallest box round its live cells.
///
/// # Examples
///
/// ```
/// use life_core::{Blend, Grid, Placement, Stepper};
///
/// let source = Grid::from_rows([[0, 0, 1, 1]])?;
/// for (blend, result) in [
///     (Blend::Or, ".###\n"),
///     (Blend::Xor, ".##.\n"),
///     (Blend::Erase, ".#..\n"),
///     (Blend::Replace, "..##\n"),
/// ] {
///     let mut board = Grid::from_rows([[0, 1, 0, 1]])?;
///     board.stamp(&source, Placement::at(0, 0).blend(blend))?;
///     assert_eq!(board.to_string(), result);
/// }
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// The source's live cells are added.
    #[default]
    Or,
    /// The source's live cells toggle the board's.
    Xor,
    /// The source's live cells kill the board's.
    Erase,
    /// The source's frame is copied, dead cells too.
    Replace,
}

/// Where and how [`Stepper::stamp`](crate::Stepper::stamp) puts a pattern.
///
/// The default is `Placement::offset(0, 0)`, which leaves every cell where the source has it.
///
/// # Examples
///
/// ```
/// use life_core::{Grid, Placement, Stepper, Transform};
///
/// let line = Grid::from_rows([[1, 1, 1]])?;
/// let upright = Placement::at(1, 0).transform(Transform::RotateRight);
///
/// let mut board = Grid::new(3, 2)?;
/// assert!(board.stamp(&line, upright).is_err()); // its last cell misses the board
/// board.stamp(&line, upright.clipped())?;
/// assert_eq!(board.to_string(), ".#.\n.#.\n");
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Placement {
    pub(super) anchor: Anchor,
    pub(super) position: (i64, i64),
    pub(super) transform: Transform,
    pub(super) blend: Blend,
    pub(super) is_clipped: bool,
}

/// The cell of the transformed source that lands on a placement's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Anchor {
    #[default]
    Origin,
    TopLeft,
}

impl Placement {
    /// Places the source by its corner. After any turn or reflection, the top-left cell of its
    /// [frame](crate::frame) lands on `(left, top)`. This suits dropping a pattern at a cursor.
    pub fn at(left: i64, top: i64) -> Placement {
        Placement {
            anchor: Anchor::TopLeft,
            ..Placement::offset(left, top)
        }
    }

    /// Places the source by its own coordinates. It is turned or reflected about its cell `(0, 0)`,
    /// and then moved by `(dx, dy)`. This keeps several patterns in line with one another.
    pub fn offset(dx: i64, dy: i64) -> Placement {
        Placement {
            position: (dx, dy),
            ..Placement::default()
        }
    }

    /// Turns or reflects the source. A second transform follows the first.
    pub fn transform(mut self, transform: Transform) -> Placement {
        self.transform = self.transform.then(transform);
        self
    }

    /// Sets how the source's cells combine with the board's. The default is [`Blend::Or`].
    pub fn blend(self, blend: Blend) -> Placement {
        Placement { blend, ..self }
    }

    /// Drops any live cell that would land off the board. Without this, such a cell is an error.
    pub fn clipped(mut self) -> Placement {
        self.is_clipped = true;
        self
    }
}
