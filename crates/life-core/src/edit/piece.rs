//! A stamp checked, clipped and wrapped, so that a backend has only cells to move.

use alloc::vec::Vec;
use core::ops::Range;

use super::placement::{Anchor, Blend, Placement};
use super::transform::Transform;
use crate::rows::try_for_each_run;
use crate::{Edges, Error, Rect, Stepper, Topology};

/// A part of a stamp: the source's cells in `from`, transformed, cover exactly `to`, which is on
/// the board and not empty.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub(crate) from: Rect,
    pub(crate) to: Rect,
    pub(crate) transform: Transform,
    pub(crate) blend: Blend,
}

impl Piece {
    /// Where a part of `from` lands.
    pub(crate) fn landing(&self, part: Rect) -> Rect {
        let whole = Span::of(self.from).transformed(self.transform);
        (Span::of(part).transformed(self.transform))
            .moved(whole.way_to(self.to.left(), self.to.top()))
            .rect()
    }

    /// The part of `from` that lands on a part of `to`.
    pub(crate) fn origin(&self, part: Rect) -> Rect {
        let mut back = *self;
        (back.from, back.to, back.transform) = (self.to, self.from, self.transform.inverse());
        back.landing(part)
    }
}

/// Cuts a stamp into pieces that do not overlap. There is at most one, except on a torus, where a
/// stamp that crosses a corner makes four.
pub(crate) fn pieces(
    board: Topology,
    source: &dyn Stepper,
    placement: Placement,
) -> Result<Vec<Piece>, Error> {
    let Placement {
        position: (x, y),
        transform,
        blend,
        ..
    } = placement;
    let frame = frame(source);
    let turned = Span::of(frame).transformed(transform);
    let mut way = match placement.anchor {
        Anchor::Origin => [x, y].map(i128::from),
        Anchor::TopLeft => turned.way_to(x, y),
    };

    // A torus is unrolled into four copies of itself, and the frame starts in the first.
    let area = Span::of(board.area());
    let (mut reach, mut copies) = (area.clone(), &[[0, 0]][..]);
    let size = [0, 1].map(|axis| area.0[axis].end - area.0[axis].start);
    if matches!(board, Topology::Bounded { edges, .. } if edges == Edges::Wrap) && !area.is_empty()
    {
        let start = [0, 1].map(|axis| (turned.0[axis].start + way[axis]).rem_euclid(size[axis]));
        way = [0, 1].map(|axis| start[axis] - turned.0[axis].start);
        (reach, copies) = (area.moved(start), &[[0, 0], [1, 0], [0, 1], [1, 1]]);
    }
    let landed = turned.moved(way);
    let origin = |part: &Span| {
        let back = part.moved(way.map(|by| -by));
        back.transformed(transform.inverse()).rect()
    };

    for missed in landed.outside(&reach).filter(|_| !placement.is_clipped) {
        try_for_each_run(source, origin(&missed), |run| {
            let cell = Span::of(Rect::new(run.x, run.y, 1, 1));
            let [x, y] = (cell.transformed(transform).moved(way).0)
                .map(|at| at.start.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
            let board = board.area();
            Err(Error::OutOfBounds { x, y, board })
        })?;
    }

    let piece_in = |copy: &[i128; 2]| {
        let corner = [0, 1].map(|axis| copy[axis] * size[axis]);
        let part = landed.within(&reach).within(&area.moved(corner));
        (!part.is_empty()).then(|| Piece {
            from: origin(&part),
            to: part.moved(corner.map(|by| -by)).rect(),
            transform,
            blend,
        })
    };
    Ok(copies.iter().filter_map(piece_in).collect())
}

/// [`Stepper::paste`] as a piece, or `None` if `source` has no live cell. It never wraps.
pub(crate) fn pasted(
    board: Topology,
    source: &dyn Stepper,
    dx: i64,
    dy: i64,
) -> Result<Option<Piece>, Error> {
    let Some(from) = source.bounds().filter(|bounds| !bounds.is_empty()) else {
        return Ok(None);
    };
    let moved = |x: i64, y: i64| (x.saturating_add(dx), y.saturating_add(dy));
    let (left, top) = moved(from.left(), from.top());
    let (right, bottom) = moved(from.right() - 1, from.bottom() - 1);
    board.check_cell(left, top)?;
    board.check_cell(right, bottom)?;
    Ok(Some(Piece {
        from,
        to: Rect::new(left, top, from.width(), from.height()),
        transform: Transform::Identity,
        blend: Blend::Or,
    }))
}

/// The columns and the rows of a rectangle that may lie off the plane.
#[derive(Clone)]
struct Span([Range<i128>; 2]);

impl Span {
    fn of(area: Rect) -> Span {
        Span([
            area.left().into()..area.right().into(),
            area.top().into()..area.bottom().into(),
        ])
    }

    /// The same area as a `Rect`. It must be on the plane.
    fn rect(&self) -> Rect {
        let [x, y] = &self.0;
        Rect::between(x.start as i64, y.start as i64, x.end as i64, y.end as i64)
    }

    fn is_empty(&self) -> bool {
        self.0.iter().any(Range::is_empty)
    }

    fn transformed(&self, transform: Transform) -> Span {
        let [x, y] = self.0.clone();
        let (x, y) = if transform.swaps_axes() {
            (y, x)
        } else {
            (x, y)
        };
        let flip = |at: Range<i128>, flips| if flips { 1 - at.end..1 - at.start } else { at };
        Span([flip(x, transform.flips_x()), flip(y, transform.flips_y())])
    }

    fn moved(&self, by: [i128; 2]) -> Span {
        Span([0, 1].map(|axis| self.0[axis].start + by[axis]..self.0[axis].end + by[axis]))
    }

    /// The move that brings the top-left cell to `(x, y)`.
    fn way_to(&self, x: i64, y: i64) -> [i128; 2] {
        [
            i128::from(x) - self.0[0].start,
            i128::from(y) - self.0[1].start,
        ]
    }

    fn within(&self, other: &Span) -> Span {
        Span([0, 1].map(|axis| {
            let (own, other) = (&self.0[axis], &other.0[axis]);
            own.start.max(other.start)..own.end.min(other.end)
        }))
    }

    /// The parts that lie past each side of `other`, less the empty ones.
    fn outside(&self, other: &Span) -> impl Iterator<Item = Span> {
        let ([x, y], all) = (&other.0, || i128::MIN..i128::MAX);
        let sides = [
            [i128::MIN..x.start, all()],
            [x.end..i128::MAX, all()],
            [all(), i128::MIN..y.start],
            [all(), y.end..i128::MAX],
        ];
        let parts = sides.map(|side| self.within(&Span(side)));
        parts.into_iter().filter(|part| !part.is_empty())
    }
}

/// A board's *frame*: all of it if it is bounded, and otherwise the box round its live cells.
///
/// This is the rectangle that [`stamp`](Stepper::stamp) copies from its source. An unbounded board
/// with no live cell has an empty frame. For an unbounded board, this calls
/// [`bounds`](Stepper::bounds).
///
/// # Examples
///
/// ```
/// use life_core::{Grid, Rect, SparseGrid, frame};
///
/// let grid = Grid::from_rows([[0, 0, 0], [0, 1, 1]])?;
/// assert_eq!(frame(&grid), Rect::new(0, 0, 3, 2));
/// assert_eq!(frame(&SparseGrid::from_stepper(&grid)?), Rect::new(1, 1, 2, 1));
/// assert!(frame(&SparseGrid::new()).is_empty());
/// # Ok::<(), life_core::Error>(())
/// ```
pub fn frame(board: &dyn Stepper) -> Rect {
    match board.topology() {
        Topology::Unbounded => board.bounds().unwrap_or_default(),
        bounded => bounded.area(),
    }
}
