//! Stamping cells that come as runs.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::leaf::{LEAF_LEVEL, Leaf, SIDE};
use super::memory::{Full, note, push};
use super::square::{Extent, Span, Square, level_to_hold};
use super::store::{Store, Tree};
use super::table::Id;
use crate::{Blend, Error, Rect};

/// The top-left cell of a leaf.
type Corner = (i64, i64);

/// Gathers cells into leaves, and stamps many leaves on the tree in one pass.
pub(super) struct Planter<'a> {
    store: &'a mut Store,
    blend: Blend,
    tiles: Vec<(Corner, Leaf)>,
    indexes: HashMap<Corner, usize>,
    /// The tile that was written last, which is likely to be next.
    latest: usize,
}

impl Planter<'_> {
    /// A longer line goes straight into the tree, where its length costs nothing.
    const LONGEST_LINE: u64 = 1 << 12;
    /// The tiles that wait take a small part of the memory limit.
    const BYTES_A_TILE: usize = 32 * size_of::<Leaf>();
    const MOST_TILES: usize = 1 << 15;

    /// Erases an area at once.
    pub(super) fn erase(&mut self, area: Rect) -> Result<(), Error> {
        (self.store.fill(area, Blend::Erase)).map_err(|full| self.store.error(full))
    }

    /// Takes a part of a row or of a column.
    pub(super) fn add(&mut self, line: Rect) -> Result<(), Error> {
        self.gather(line).map_err(|full| self.store.error(full))
    }

    fn gather(&mut self, line: Rect) -> Result<(), Full> {
        if line.width().max(line.height()) > Self::LONGEST_LINE {
            return self.store.fill(line, self.blend);
        }
        let side = SIDE as i64;
        for y in line.top()..line.bottom() {
            let (mut x, row) = (line.left(), (y - 1).rem_euclid(side));
            while x < line.right() {
                let column = x.rem_euclid(side);
                let count = (side - column).min(line.right() - x);
                let tile = self.tile((x - column, y - row))?;
                tile.0[row as usize] |= u32::MAX >> (side - count) << column;
                x += count;
            }
        }
        Ok(())
    }

    fn tile(&mut self, corner: Corner) -> Result<&mut Leaf, Full> {
        if (self.tiles.get(self.latest)).is_none_or(|tile| tile.0 != corner) {
            if self.tiles.len() >= Self::MOST_TILES.min(self.store.limit / Self::BYTES_A_TILE) {
                self.flush()?;
            }
            self.latest = match self.indexes.get(&corner) {
                Some(&index) => index,
                None => {
                    push(&mut self.tiles, (corner, Leaf::EMPTY))?;
                    note(&mut self.indexes, corner, self.tiles.len() - 1)?
                }
            };
        }
        Ok(&mut self.tiles[self.latest].1)
    }

    /// Stamps the cells that are still waiting.
    fn flush(&mut self) -> Result<(), Full> {
        let span = |start: i64| Span::new(start.into(), SIDE as i128);
        let levels = self.tiles.iter().map(|&((x, y), _)| {
            let (columns, rows) = (span(x), span(y));
            level_to_hold(Extent { columns, rows })
        });
        if let Some(level) = levels.max() {
            let mut tiles = Vec::new();
            tiles.try_reserve_exact(self.tiles.len())?;
            tiles.extend(&self.tiles);
            self.store.edit(level, |store, root| {
                store.with_tiles(root, &mut tiles, self.blend)
            })?;
        }
        self.tiles.clear();
        self.indexes.clear();
        Ok(())
    }
}

impl Store {
    /// Stamps all that `sow` gives to the planter, or nothing if anything fails.
    pub(super) fn plant(
        &mut self,
        blend: Blend,
        sow: impl FnOnce(&mut Planter) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.saved = self.root;
        let mut planter = Planter {
            store: self,
            blend,
            tiles: Vec::new(),
            indexes: HashMap::new(),
            latest: 0,
        };
        let outcome = sow(&mut planter)
            .and_then(|()| planter.flush().map_err(|full| planter.store.error(full)));
        let before = core::mem::replace(&mut self.saved, Tree::EMPTY);
        outcome.inspect_err(|_| self.root = before)
    }

    /// `tiles` all lie in the square, and there is at least one.
    fn with_tiles(
        &mut self,
        square: Square,
        tiles: &mut [&(Corner, Leaf)],
        blend: Blend,
    ) -> Result<Id, Full> {
        if square.level == LEAF_LEVEL {
            return self.leaf(&self.cells(square.id).blended(&tiles[0].1, blend));
        }
        let old = square.quarters(self);
        let quarter = |&&((x, y), _): &&(Corner, Leaf)| {
            usize::from(i128::from(y) >= old[3].y) * 2 + usize::from(i128::from(x) >= old[3].x)
        };
        tiles.sort_unstable_by_key(quarter);
        let mut quarters = old.map(|quarter| quarter.id);
        for group in tiles.chunk_by_mut(|a, b| quarter(a) == quarter(b)) {
            let index = quarter(&group[0]);
            quarters[index] = self.with_tiles(old[index], group, blend)?;
        }
        self.join(square.level, quarters)
    }
}
