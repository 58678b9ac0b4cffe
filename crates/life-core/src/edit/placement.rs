//! Where and how a stamp lands.

use super::Transform;

/// How a stamp's cells meet the board's.
///
/// A source's [frame](crate::frame) is its whole board if it is bounded, and otherwise the box round its live
/// cells. No blend changes a cell outside the frame.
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
    /// The top-left cell of the source's [frame](crate::frame), once transformed, lands on `(left, top)`.
    pub fn at(left: i64, top: i64) -> Placement {
        Placement {
            anchor: Anchor::TopLeft,
            ..Placement::offset(left, top)
        }
    }

    /// The source is transformed about its cell `(0, 0)`, and then moved by `(dx, dy)`.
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

    /// Sets how the cells meet the board's. The default is [`Blend::Or`].
    pub fn blend(self, blend: Blend) -> Placement {
        Placement { blend, ..self }
    }

    /// Drops the live cells that miss the board, where they would be an error.
    pub fn clipped(mut self) -> Placement {
        self.is_clipped = true;
        self
    }
}
