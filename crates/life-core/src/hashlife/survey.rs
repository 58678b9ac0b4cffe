//! Population, bounds and single cells, read from the tree without expanding it.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use super::fold::Fold;
use super::leaf::{LEAF_LEVEL, Leaf, SIDE};
use super::memory::{NoRoom, or_panic};
use super::place::{Placed, Span, WideRect};
use super::store::{Square, Store};
use super::table::{EMPTY, Id};
use crate::Rect;

struct Population;

impl Fold<u128> for Population {
    fn leaf(&mut self, cells: &Leaf) -> Result<u128, NoRoom> {
        Ok(cells.population().into())
    }

    fn branch(&mut self, _: u8, quarters: [u128; 4]) -> Result<u128, NoRoom> {
        Ok(quarters.iter().sum())
    }

    fn may_repeat(&self) -> bool {
        true
    }
}

/// One side of a square.
#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    /// The two quarters along it, and the two opposite.
    fn near_and_far_corners(self) -> [[usize; 2]; 2] {
        match self {
            Side::Left => [[0, 2], [1, 3]],
            Side::Right => [[1, 3], [0, 2]],
            Side::Top => [[0, 1], [2, 3]],
            Side::Bottom => [[2, 3], [0, 1]],
        }
    }

    /// The dead rows or columns between it and a leaf's nearest live cell.
    fn gap(self, leaf: &Leaf) -> u32 {
        let live = match self {
            Side::Left | Side::Right => leaf.live_columns(),
            Side::Top | Side::Bottom => leaf.live_rows(u32::MAX),
        };
        match self {
            Side::Left | Side::Top => live.trailing_zeros(),
            Side::Right | Side::Bottom => live.leading_zeros(),
        }
    }
}

impl Store {
    pub(super) fn population(&self) -> u128 {
        or_panic(self.fold(&mut Population))
    }

    pub(super) fn bounds(&self) -> Option<Rect> {
        let WideRect { columns, rows } = self.bounds_of(self.root)?;
        Some(Rect::between(
            columns.start as i64,
            rows.start as i64,
            columns.end as i64,
            rows.end as i64,
        ))
    }

    /// Whether every live cell of a root is on the plane.
    pub(super) fn is_on_plane(&self, root: Square) -> bool {
        let fits = |area: WideRect| area.margin() >= 0;
        fits(Placed::root(root).area()) || self.bounds_of(root).is_none_or(fits)
    }

    /// The tightest box round the live cells of a root.
    #[inline(never)]
    pub(super) fn bounds_of(&self, root: Square) -> Option<WideRect> {
        let WideRect { columns, rows } = Placed::root(root).area();
        let narrowed = |span: Span, first, last| Span {
            start: span.start + self.gap(root.level, &[root.id], first),
            end: span.end - self.gap(root.level, &[root.id], last),
        };
        (root.id != EMPTY).then(|| WideRect {
            columns: narrowed(columns, Side::Left, Side::Right),
            rows: narrowed(rows, Side::Top, Side::Bottom),
        })
    }

    /// The least gap between one side of any of these squares and a live cell in it.
    ///
    /// If any quarter along that side has a live cell, the nearest cell is in such a quarter.
    /// Otherwise it is in one of the far quarters. Only distinct quarters need a look.
    fn gap(&self, level: u8, squares: &[Id], side: Side) -> i128 {
        if level == LEAF_LEVEL {
            let gaps = squares.iter().map(|&leaf| side.gap(&self.cells(leaf)));
            return gaps.min().unwrap_or(0).into();
        }
        let mut nearest = Vec::new();
        if nearest.try_reserve_exact(2 * squares.len()).is_err() && squares.len() > 1 {
            // With no memory for them all, take half at a time.
            let (first, second) = squares.split_at(squares.len() / 2);
            let gap = self.gap(level, first, side);
            return gap.min(self.gap(level, second, side));
        }
        let mut gap = 0;
        for corners in side.near_and_far_corners() {
            for &square in squares {
                let quarters = self.quarters(level, square);
                for corner in corners {
                    if quarters[corner] != EMPTY {
                        nearest.push(quarters[corner]);
                    }
                }
            }
            if !nearest.is_empty() {
                break;
            }
            gap += 1 << (level - 1);
        }
        // A heap sort is a small part of the code of `sort_unstable`, and these lists are short.
        let mut nearest = BinaryHeap::from(nearest).into_sorted_vec();
        nearest.dedup();
        gap + self.gap(level - 1, &nearest, side)
    }

    pub(super) fn is_alive(&self, x: i64, y: i64) -> bool {
        let root = Placed::root(self.root);
        let (x, y) = (i128::from(x) - root.x, i128::from(y) - root.y);
        if (x | y) >> root.level != 0 {
            return false;
        }
        // From the top down, each bit of the coordinates picks a quarter.
        let (x, y) = (x as u64, y as u64);
        let mut id = root.id;
        for bit in (LEAF_LEVEL..root.level).rev() {
            let corner = (y >> bit & 1) * 2 + (x >> bit & 1);
            id = self.quarters(bit + 1, id)[corner as usize];
        }
        let row = self.leaves[id].word(y as usize % SIDE);
        row >> (x as usize % SIDE) & 1 == 1
    }
}
