//! Squares and rectangles at their places. A root can be wider than the plane, hence `i128`.

use super::leaf::SIDE;
use super::store::{Square, Store};
use super::table::Id;
use crate::Rect;

/// The coordinates `start..end` on one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub(super) start: i128,
    pub(super) end: i128,
}

impl Span {
    pub(super) fn new(start: i128, length: i128) -> Span {
        let end = start + length;
        Span { start, end }
    }

    pub(super) fn is_empty(self) -> bool {
        self.start >= self.end
    }

    pub(super) fn intersection(self, other: Span) -> Span {
        Span {
            start: self.start.max(other.start),
            end: self.end.min(other.end),
        }
    }

    pub(super) fn meets(self, other: Span) -> bool {
        !self.intersection(other).is_empty()
    }

    pub(super) fn covers(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// The same coordinates, counted from `origin`.
    pub(super) fn relative_to(self, origin: i128) -> Span {
        Span {
            start: self.start - origin,
            end: self.end - origin,
        }
    }

    /// A bit for each of a leaf's columns or rows that it holds, if the first is at `origin`.
    #[inline(never)]
    pub(super) fn mask(self, origin: i128) -> u32 {
        let before = |at: i128| (1_u64 << (at - origin).clamp(0, SIDE as i128)) - 1;
        (before(self.end) & !before(self.start)) as u32
    }
}

/// A rectangle that, unlike a [`Rect`], need not be on the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct WideRect {
    pub(super) columns: Span,
    pub(super) rows: Span,
}

impl From<Rect> for WideRect {
    fn from(area: Rect) -> WideRect {
        WideRect {
            columns: Span::new(area.left().into(), area.width().into()),
            rows: Span::new(area.top().into(), area.height().into()),
        }
    }
}

impl WideRect {
    pub(super) fn intersection(self, other: WideRect) -> WideRect {
        WideRect {
            columns: self.columns.intersection(other.columns),
            rows: self.rows.intersection(other.rows),
        }
    }

    pub(super) fn is_empty(self) -> bool {
        self.columns.is_empty() || self.rows.is_empty()
    }

    pub(super) fn meets(self, other: WideRect) -> bool {
        !self.intersection(other).is_empty()
    }

    /// A bit for each of a leaf's columns that it holds, and one for each of its rows.
    pub(super) fn masks(self, leaf: Placed) -> (u32, u32) {
        (self.columns.mask(leaf.x), self.rows.mask(leaf.y))
    }

    /// Which of its sides pass through a square that it meets.
    pub(super) fn cuts(self, square: Placed) -> Cuts {
        let ends_within = |own: Span, other: Span| [own.start > other.start, own.end < other.end];
        Cuts {
            left_and_right: ends_within(self.columns, square.area().columns),
            top_and_bottom: ends_within(self.rows, square.area().rows),
        }
    }

    /// The cells between it and the plane's nearest edge. Negative if it passes that edge.
    #[inline(never)]
    pub(super) fn margin(self) -> i128 {
        let plane = WideRect::from(Rect::ALL).columns;
        let margin = |span: Span| (span.start - plane.start).min(plane.end - span.end);
        margin(self.columns).min(margin(self.rows))
    }

    /// The level of the smallest root that holds it. It must not be empty.
    #[inline(never)]
    pub(super) fn level_of_root(self) -> u8 {
        let across = (-self.columns.start).max(self.columns.end);
        let down = (1 - self.rows.start).max(self.rows.end - 1);
        (across.max(down) as u128).next_power_of_two().ilog2() as u8 + 1
    }
}

/// Which sides of a rectangle pass through a square. A side cuts all squares of a level in the same
/// place, so this is enough to tell which of the square's cells are in the rectangle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cuts {
    left_and_right: [bool; 2],
    top_and_bottom: [bool; 2],
}

impl Cuts {
    /// A number that tells this square, cut in this way, from every other.
    pub(super) fn key(self, square: Placed) -> u64 {
        let [left, right] = self.left_and_right;
        let [top, bottom] = self.top_and_bottom;
        let sides =
            u8::from(left) << 3 | u8::from(right) << 2 | u8::from(top) << 1 | u8::from(bottom);
        square.square().key() << 4 | u64::from(sides)
    }

    pub(super) fn is_none(self) -> bool {
        self.left_and_right == [false; 2] && self.top_and_bottom == [false; 2]
    }

    /// Whether the square holds a corner of the rectangle, so that no other is cut in the same way.
    pub(super) fn is_corner(self) -> bool {
        self.left_and_right != [false; 2] && self.top_and_bottom != [false; 2]
    }
}

/// A square, and where its top-left cell is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub(super) level: u8,
    pub(super) id: Id,
    pub(super) x: i128,
    pub(super) y: i128,
}

impl Placed {
    /// A root, placed as macrocell places it: its south-east quarter starts at `(0, 1)`.
    pub(super) fn root(Square { level, id }: Square) -> Placed {
        let x = -(1 << (level - 1));
        let y = x + 1;
        Placed { level, id, x, y }
    }

    pub(super) fn square(self) -> Square {
        let Placed { level, id, .. } = self;
        Square { level, id }
    }

    pub(super) fn area(self) -> WideRect {
        WideRect {
            columns: Span::new(self.x, 1 << self.level),
            rows: Span::new(self.y, 1 << self.level),
        }
    }

    /// It must be a branch.
    #[inline(never)]
    pub(super) fn quarters(self, store: &Store) -> [Placed; 4] {
        let [nw, ne, sw, se] = store.quarters(self.level, self.id);
        let level = self.level - 1;
        let half = 1 << level;
        let quarter = |id, x, y| Placed { level, id, x, y };
        [
            quarter(nw, self.x, self.y),
            quarter(ne, self.x + half, self.y),
            quarter(sw, self.x, self.y + half),
            quarter(se, self.x + half, self.y + half),
        ]
    }
}

/// The row that `y` is within its leaf. Leaves start at `y = 1`, as the root's lower half does.
pub(super) fn row_in_leaf(y: i64) -> usize {
    (y - 1).rem_euclid(SIDE as i64) as usize
}
