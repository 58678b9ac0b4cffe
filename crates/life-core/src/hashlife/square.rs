//! Squares and rectangles at their places. A root can be wider than the plane, hence `i128`.

use super::leaf::SIDE;
use super::store::{Store, Tree};
use super::table::Id;
use crate::Rect;

/// The coordinates `start..end` on one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// Which of a leaf's columns or rows it holds, if the first of them is at `origin`.
    pub(super) fn mask(self, origin: i128) -> u32 {
        let below = |at: i128| (1_u64 << (at - origin).clamp(0, SIDE as i128)) - 1;
        (below(self.end) & !below(self.start)) as u32
    }
}

/// A rectangle that need not be on the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Extent {
    pub(super) columns: Span,
    pub(super) rows: Span,
}

impl From<Rect> for Extent {
    fn from(area: Rect) -> Extent {
        Extent {
            columns: Span::new(area.left().into(), area.width().into()),
            rows: Span::new(area.top().into(), area.height().into()),
        }
    }
}

impl Extent {
    pub(super) fn intersection(self, other: Extent) -> Extent {
        Extent {
            columns: self.columns.intersection(other.columns),
            rows: self.rows.intersection(other.rows),
        }
    }

    pub(super) fn is_empty(self) -> bool {
        self.columns.is_empty() || self.rows.is_empty()
    }

    /// Which of a leaf's columns it holds, and which of its rows.
    pub(super) fn masks(self, leaf: Square) -> (u32, u32) {
        (self.columns.mask(leaf.x), self.rows.mask(leaf.y))
    }

    /// Which of its sides pass through a square that it meets.
    pub(super) fn cuts(self, square: Square) -> Cuts {
        let ends = |own: Span, other: Span| [own.start > other.start, own.end < other.end];
        let Extent { columns, rows } = square.extent();
        Cuts([ends(self.columns, columns), ends(self.rows, rows)])
    }

    /// The cells between it and the plane's nearest edge. Negative if it passes that edge.
    pub(super) fn margin(self) -> i128 {
        let plane = Extent::from(Rect::ALL).columns;
        let margin = |span: Span| (span.start - plane.start).min(plane.end - span.end);
        margin(self.columns).min(margin(self.rows))
    }
}

/// Whether a rectangle's left, right, top and bottom sides pass through a square. A side cuts all
/// squares of a level in the same place, so this tells which of their cells it holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cuts([[bool; 2]; 2]);

impl Cuts {
    pub(super) fn is_none(self) -> bool {
        self.0 == [[false; 2]; 2]
    }

    /// Whether the square holds a corner, so that no other is cut in the same way.
    pub(super) fn is_corner(self) -> bool {
        !self.0.contains(&[false; 2])
    }
}

/// A square, and where its top-left cell is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Square {
    pub(super) level: u8,
    pub(super) id: Id,
    pub(super) x: i128,
    pub(super) y: i128,
}

impl Square {
    /// A root, placed as macrocell places it.
    pub(super) fn root(Tree { level, id }: Tree) -> Square {
        let x = -(1 << (level - 1));
        let y = x + 1;
        Square { level, id, x, y }
    }

    pub(super) fn tree(self) -> Tree {
        let Square { level, id, .. } = self;
        Tree { level, id }
    }

    pub(super) fn extent(self) -> Extent {
        Extent {
            columns: Span::new(self.x, 1 << self.level),
            rows: Span::new(self.y, 1 << self.level),
        }
    }

    /// Its quarters, if it is a branch.
    pub(super) fn quarters(self, store: &Store) -> [Square; 4] {
        let (ids, level) = (store.quarters(self.level, self.id), self.level - 1);
        let half = 1 << level;
        core::array::from_fn(|corner| Square {
            level,
            id: ids[corner],
            x: self.x + if corner & 1 == 0 { 0 } else { half },
            y: self.y + if corner & 2 == 0 { 0 } else { half },
        })
    }
}

/// The level of the smallest root that holds `extent`, which is not empty.
pub(super) fn level_to_hold(Extent { columns, rows }: Extent) -> u8 {
    let across = (-columns.start).max(columns.end);
    let down = (1 - rows.start).max(rows.end - 1);
    (across.max(down) as u128).next_power_of_two().ilog2() as u8 + 1
}
