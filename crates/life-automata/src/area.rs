//! Rectangles that may reach past the end of the plane, which a `Rect` cannot.

use life_core::{Rect, Run};

/// The columns, or the rows, from `start` up to `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub(crate) start: i128,
    pub(crate) end: i128,
}

impl Span {
    pub(crate) fn new(start: impl Into<i128>, len: impl Into<i128>) -> Span {
        let start = start.into();
        let end = start + len.into();
        Span { start, end }
    }

    pub(crate) fn len(self) -> u128 {
        (self.end - self.start).max(0) as u128
    }

    pub(crate) fn includes(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub(crate) fn intersection(self, other: Span) -> Span {
        Span {
            start: self.start.max(other.start),
            end: self.end.min(other.end),
        }
    }

    pub(crate) fn union(self, other: Span) -> Span {
        Span {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }
}

/// A rectangle: its columns and its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Area(pub(crate) [Span; 2]);

impl Area {
    pub(crate) fn cells(self) -> u128 {
        self.0[0].len().saturating_mul(self.0[1].len())
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0[0].len() == 0 || self.0[1].len() == 0
    }

    pub(crate) fn includes(self, other: Area) -> bool {
        self.0[0].includes(other.0[0]) && self.0[1].includes(other.0[1])
    }

    pub(crate) fn intersection(self, other: Area) -> Area {
        let [columns, rows] = self.0;
        Area([
            columns.intersection(other.0[0]),
            rows.intersection(other.0[1]),
        ])
    }

    pub(crate) fn union(self, other: Area) -> Area {
        let [columns, rows] = self.0;
        Area([columns.union(other.0[0]), rows.union(other.0[1])])
    }

    /// For an area on the plane.
    pub(crate) fn to_rect(self) -> Rect {
        let [x, y] = self.0;
        Rect::new(
            x.start as i64,
            y.start as i64,
            x.len() as u64,
            y.len() as u64,
        )
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Area {
        let columns = Span::new(rect.left(), rect.width());
        Area([columns, Span::new(rect.top(), rect.height())])
    }
}

impl From<Run> for Area {
    fn from(run: Run) -> Area {
        Area([Span::new(run.x, run.len), Span::new(run.y, 1)])
    }
}
