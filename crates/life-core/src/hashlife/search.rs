//! Whether a rectangle has a live cell.

use hashbrown::HashMap;

use super::leaf::LEAF_LEVEL;
use super::memory::{NoRoom, try_insert};
use super::place::{Placed, WideRect};
use super::store::{Square, Store};
use super::table::EMPTY;

/// Below this level, searching a square again costs less than remembering it.
pub(super) const LOWEST_REMEMBERED: u8 = LEAF_LEVEL + 3;

/// Only the squares that the rectangle's sides cut need a search. A side can cut very many copies
/// of one square, all in the same place, so a search that finds nothing is remembered.
pub(super) struct Search<'a> {
    store: &'a Store,
    /// Parts of squares that have no live cell, each counted from its square's top-left cell.
    dead_parts: HashMap<(Square, WideRect), ()>,
}

impl<'a> Search<'a> {
    pub(super) fn new(store: &'a Store) -> Self {
        let dead_parts = HashMap::new();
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
        let key = (placed.square(), WideRect { columns, rows });
        if placed.level >= LOWEST_REMEMBERED && self.dead_parts.contains_key(&key) {
            return Ok(false);
        }
        for &quarter in &placed.quarters(self.store) {
            if self.has_life(quarter, part)? {
                return Ok(true);
            }
        }
        if placed.level >= LOWEST_REMEMBERED {
            try_insert(&mut self.dead_parts, key, ())?;
        }
        Ok(false)
    }
}
