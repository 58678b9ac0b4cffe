//! Population, bounds and single cells, from the tree as it is.

use alloc::vec::Vec;

use super::leaf::{LEAF_LEVEL, Leaf};
use super::memory::{Full, or_panic};
use super::square::{Extent, Span, Square};
use super::store::{Store, Summary, Tree};
use super::table::{EMPTY, Id};
use crate::Rect;

struct Census;

impl Summary for Census {
    type Value = u128;
    const MAY_FORGET: bool = true;

    fn leaf(&mut self, leaf: &Leaf) -> Result<u128, Full> {
        Ok(leaf.population().into())
    }

    fn branch(&mut self, _: u8, quarters: [u128; 4]) -> Result<u128, Full> {
        Ok(quarters.iter().sum())
    }
}

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    /// The two quarters along it.
    fn corners(self) -> [usize; 2] {
        match self {
            Side::Left => [0, 2],
            Side::Right => [1, 3],
            Side::Top => [0, 1],
            Side::Bottom => [2, 3],
        }
    }

    /// The dead lines between it and a leaf's nearest live cell.
    fn gap(self, leaf: &Leaf) -> u32 {
        match self {
            Side::Left => leaf.live_columns().trailing_zeros(),
            Side::Right => leaf.live_columns().leading_zeros(),
            Side::Top => leaf.live_rows(u32::MAX).trailing_zeros(),
            Side::Bottom => leaf.live_rows(u32::MAX).leading_zeros(),
        }
    }
}

impl Store {
    pub(super) fn population(&self) -> u128 {
        or_panic(self.summary(&mut Census))
    }

    pub(super) fn bounds(&self) -> Option<Rect> {
        let Extent { columns, rows } = self.extent(self.root)?;
        let (left, right) = (columns.start as i64, columns.end as i64);
        Some(Rect::between(
            left,
            rows.start as i64,
            right,
            rows.end as i64,
        ))
    }

    pub(super) fn is_on_plane(&self, root: Tree) -> bool {
        Square::root(root).extent().margin() >= 0
            || self.extent(root).is_none_or(|extent| extent.margin() >= 0)
    }

    /// The tightest box round the live cells of a root.
    pub(super) fn extent(&self, root: Tree) -> Option<Extent> {
        let Extent { columns, rows } = Square::root(root).extent();
        let narrow = |span: Span, first, last| Span {
            start: span.start + self.gap(root.level, &[root.id], first),
            end: span.end - self.gap(root.level, &[root.id], last),
        };
        (root.id != EMPTY).then(|| Extent {
            columns: narrow(columns, Side::Left, Side::Right),
            rows: narrow(rows, Side::Top, Side::Bottom),
        })
    }

    /// The dead lines between one side of a line of squares and its nearest live cell. Each level
    /// keeps only the distinct squares of the nearest line of squares that is not empty.
    fn gap(&self, level: u8, line: &[Id], side: Side) -> i128 {
        if level == LEAF_LEVEL {
            let gaps = line.iter().map(|&id| side.gap(&self.cells(id)));
            return gaps.min().unwrap_or(0).into();
        }
        let mut next = Vec::new();
        if next.try_reserve_exact(2 * line.len()).is_err() && line.len() > 1 {
            // With no memory for the whole line, take half at a time.
            let (first, second) = line.split_at(line.len() / 2);
            return (self.gap(level, first, side)).min(self.gap(level, second, side));
        }
        let (near, mut gap) = (side.corners(), 0);
        for corners in [near, near.map(|corner| 3 - corner)] {
            for &id in line {
                let halves = corners.map(|corner| self.quarters(level, id)[corner]);
                next.extend(halves.into_iter().filter(|id| *id != EMPTY));
            }
            if !next.is_empty() {
                break;
            }
            gap += 1 << (level - 1);
        }
        next.sort_unstable();
        next.dedup();
        gap + self.gap(level - 1, &next, side)
    }

    pub(super) fn cell(&self, x: i64, y: i64) -> bool {
        let root = Square::root(self.root);
        let (x, y) = (i128::from(x) - root.x, i128::from(y) - root.y);
        if (x | y) >> root.level != 0 {
            return false;
        }
        let (x, y) = (x as u64, y as u64);
        let id = (LEAF_LEVEL..root.level).rev().fold(root.id, |id, level| {
            self.quarters(level + 1, id)[((y >> level & 1) * 2 + (x >> level & 1)) as usize]
        });
        let within = |at: u64| at % (1 << LEAF_LEVEL);
        self.leaves[id].word(within(y) as usize) >> within(x) & 1 == 1
    }
}
