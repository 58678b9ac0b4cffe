//! Whether a rectangle has a live cell.

use hashbrown::HashMap;

use super::leaf::LEAF_LEVEL;
use super::memory::{Full, note};
use super::square::{Extent, Span, Square};
use super::store::{Store, Tree};
use super::table::EMPTY;

/// Below this level, searching a square again costs less than remembering it.
pub(super) const LOWEST_REMEMBERED: u8 = LEAF_LEVEL + 3;

/// Only the squares that the rectangle's edges cut need a search. An edge can cut very many
/// copies of one square, all in the same place, so a search that fails is remembered.
pub(super) struct Search<'a> {
    store: &'a Store,
    /// Parts of squares, from their own top-left cells, that have no live cell.
    dead: HashMap<(Tree, Extent), ()>,
}

impl<'a> Search<'a> {
    pub(super) fn new(store: &'a Store) -> Self {
        let dead = HashMap::new();
        Search { store, dead }
    }

    pub(super) fn has_life(&mut self, square: Square, part: Extent) -> Result<bool, Full> {
        let (Square { level, id, x, y }, part) = (square, part.intersection(square.extent()));
        if id == EMPTY || part.is_empty() {
            return Ok(false);
        }
        if part == square.extent() {
            return Ok(true);
        }
        if level == LEAF_LEVEL {
            let (columns, rows) = part.masks(square);
            return Ok(self.store.cells(id).live_rows(columns) & rows != 0);
        }
        let from = |origin, span: Span| Span::new(span.start - origin, span.end - span.start);
        let (columns, rows) = (from(x, part.columns), from(y, part.rows));
        let key = (square.tree(), Extent { columns, rows });
        if level >= LOWEST_REMEMBERED && self.dead.contains_key(&key) {
            return Ok(false);
        }
        for quarter in square.quarters(self.store) {
            if self.has_life(quarter, part)? {
                return Ok(true);
            }
        }
        if level >= LOWEST_REMEMBERED {
            note(&mut self.dead, key, ())?;
        }
        Ok(false)
    }
}
