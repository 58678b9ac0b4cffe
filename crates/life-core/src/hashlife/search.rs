//! Whether a rectangle has a live cell.

use super::leaf::LEAF_LEVEL;
use super::memo::Memo;
use super::memory::NoRoom;
use super::place::{Placed, WideRect};
use super::store::Store;
use super::table::EMPTY;

/// Below this level, searching a square again costs less than remembering it.
pub(super) const LOWEST_REMEMBERED: u8 = LEAF_LEVEL + 3;

/// Only the squares that the rectangle's sides cut need a search. A side can cut very many copies
/// of one square, all in the same place, so a search that finds nothing is remembered.
pub(super) struct Search<'a> {
    store: &'a Store,
    /// Parts of squares that have no live cell, each counted from its square's top-left cell.
    dead_parts: Memo<5, ()>,
}

impl<'a> Search<'a> {
    pub(super) fn new(store: &'a Store) -> Self {
        let dead_parts = Memo::new();
        Search { store, dead_parts }
    }

    /// Whether a square has a live cell within `area`.
    pub(super) fn has_life(&mut self, placed: Placed, area: WideRect) -> Result<bool, NoRoom> {
        let part = area.intersection(placed.area());
        if placed.id == EMPTY || part.is_empty() {
            return Ok(false);
        }
        if part == placed.area() {
            return Ok(true);
        }
        if placed.level == LEAF_LEVEL {
            let (columns, rows) = part.masks(placed);
            return Ok(self.store.cells(placed.id).live_rows(columns) & rows != 0);
        }
        let columns = part.columns.relative_to(placed.x);
        let rows = part.rows.relative_to(placed.y);
        // The last column and row fit a `u64` even in the largest square, where the ends do not.
        let key = [
            placed.square().key(),
            columns.start as u64,
            (columns.end - 1) as u64,
            rows.start as u64,
            (rows.end - 1) as u64,
        ];
        if placed.level >= LOWEST_REMEMBERED && self.dead_parts.get(key).is_some() {
            return Ok(false);
        }
        for &quarter in &placed.quarters(self.store) {
            if self.has_life(quarter, part)? {
                return Ok(true);
            }
        }
        if placed.level >= LOWEST_REMEMBERED {
            self.dead_parts.insert(key, ())?;
        }
        Ok(false)
    }
}
