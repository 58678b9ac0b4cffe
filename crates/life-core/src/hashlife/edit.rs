//! Changing cells. An edit builds a new root and shares all the rest with the old one.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::collect::Keep;
use super::leaf::{LEAF_LEVEL, Leaf, SIDE};
use super::square::{Extent, Span, Square, level_to_hold};
use super::store::{Branch, Store, Tree};
use super::table::{Full, Id};
use crate::{Rect, Run};

/// Fewer bytes than this are not worth an early collection.
const LEAST_GARBAGE: usize = 2 << 20;

impl Store {
    /// Replaces the root by what `change` makes of it, once it is padded to `level`.
    pub(super) fn edit(
        &mut self,
        level: u8,
        mut change: impl FnMut(&mut Store, Square) -> Result<Id, Full>,
    ) -> Result<(), Full> {
        self.root = self.with_room(|store| {
            let old = store.padded(store.root, level)?;
            let id = change(store, Square::root(old))?;
            store.trimmed(Tree { id, ..old })
        })?;
        // Each edit leaves its old path behind, which would otherwise pile up to the limit.
        let depth = usize::from(self.root.level - LEAF_LEVEL);
        self.edited += size_of::<Leaf>() + depth * size_of::<Branch>();
        if self.edited > LEAST_GARBAGE && self.edited > self.bytes() / 4 {
            self.collect(Keep::Useful);
        }
        Ok(())
    }

    /// `run` is on the plane and not empty.
    pub(super) fn set_run(&mut self, run: Run, alive: bool) -> Result<(), Full> {
        let cells = Extent::from(Rect::new(run.x, run.y, run.len, 1));
        let level = if alive { level_to_hold(cells) } else { 0 };
        self.edit(level, |store, root| {
            store.with_run(root, cells, alive, &mut HashMap::new())
        })
    }

    /// `crossed` has the outcome for squares that the run crosses from side to side.
    fn with_run(
        &mut self,
        square: Square,
        run: Extent,
        alive: bool,
        crossed: &mut HashMap<Tree, Id>,
    ) -> Result<Id, Full> {
        let Square { level, id, x, y } = square;
        if run.intersection(square.extent()).is_empty() {
            return Ok(id);
        }
        if level == LEAF_LEVEL {
            let (mut leaf, mask) = (self.leaves[id], run.columns.mask(x));
            let row = &mut leaf.0[(run.rows.start - y) as usize];
            *row = if alive { *row | mask } else { *row & !mask };
            return self.leaf(&leaf);
        }
        let is_crossed = run.columns.covers(square.extent().columns);
        if is_crossed && let Some(&known) = crossed.get(&Tree { level, id }) {
            return Ok(known);
        }
        let mut quarters = [0; 4];
        for (new, old) in quarters.iter_mut().zip(square.quarters(self)) {
            *new = self.with_run(old, run, alive, crossed)?;
        }
        let new = self.join(level, quarters)?;
        if is_crossed {
            crossed.insert(Tree { level, id }, new);
        }
        Ok(new)
    }

    /// `tiles` all lie in the square.
    fn with_tiles(&mut self, square: Square, tiles: &mut [(Place, &Leaf)]) -> Result<Id, Full> {
        let Some((_, first)) = tiles.first() else {
            return Ok(square.id);
        };
        if square.level == LEAF_LEVEL {
            return self.leaf(&first.union(&self.leaves[square.id]));
        }
        let old = square.quarters(self);
        let (middle_x, middle_y) = (old[3].x, old[3].y);
        let corner = |(place, _): &(Place, &Leaf)| {
            usize::from(i128::from(place.y) >= middle_y) * 2
                + usize::from(i128::from(place.x) >= middle_x)
        };
        tiles.sort_unstable_by_key(corner);
        let mut quarters = old.map(|quarter| quarter.id);
        for group in tiles.chunk_by_mut(|a, b| corner(a) == corner(b)) {
            let corner = corner(&group[0]);
            quarters[corner] = self.with_tiles(old[corner], group)?;
        }
        self.join(square.level, quarters)
    }
}

/// The top-left cell of a leaf.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    x: i64,
    y: i64,
}

/// Gathers live cells into leaves, and adds many leaves to the tree in one pass.
pub(super) struct Planter<'a> {
    store: &'a mut Store,
    tiles: Vec<(Place, Leaf)>,
    places: HashMap<Place, usize>,
    /// The tile that was written last, which is likely to be next.
    latest: usize,
}

impl<'a> Planter<'a> {
    /// A longer run goes straight into the tree, where its length costs nothing.
    const LONGEST_RUN: u64 = 1 << 12;
    /// The tiles that wait take a small part of the memory limit.
    const BYTES_A_TILE: usize = 32 * size_of::<Leaf>();
    const MOST_TILES: usize = 1 << 15;

    pub(super) fn new(store: &'a mut Store) -> Self {
        Planter {
            store,
            tiles: Vec::new(),
            places: HashMap::new(),
            latest: 0,
        }
    }

    /// `run` is on the plane.
    pub(super) fn add(&mut self, run: Run) -> Result<(), Full> {
        if run.len > Self::LONGEST_RUN {
            return self.store.set_run(run, true);
        }
        let side = SIDE as i64;
        let (mut x, end) = (run.x, run.x + run.len as i64);
        let row = (run.y - 1).rem_euclid(side);
        while x < end {
            let column = x.rem_euclid(side);
            let count = (side - column).min(end - x);
            let tile = self.tile(Place {
                x: x - column,
                y: run.y - row,
            })?;
            tile.0[row as usize] |= u32::MAX >> (side - count) << column;
            x += count;
        }
        Ok(())
    }

    fn tile(&mut self, place: Place) -> Result<&mut Leaf, Full> {
        if self
            .tiles
            .get(self.latest)
            .is_none_or(|tile| tile.0 != place)
        {
            if self.tiles.len() >= Self::MOST_TILES.min(self.store.limit / Self::BYTES_A_TILE) {
                self.flush()?;
            }
            self.latest = *self.places.entry(place).or_insert_with(|| {
                self.tiles.push((place, Leaf::EMPTY));
                self.tiles.len() - 1
            });
        }
        Ok(&mut self.tiles[self.latest].1)
    }

    /// Adds the cells that are still waiting.
    pub(super) fn flush(&mut self) -> Result<(), Full> {
        let span = |start: i64| Span::new(start.into(), SIDE as i128);
        let levels = self.tiles.iter().map(|(place, _)| {
            let (columns, rows) = (span(place.x), span(place.y));
            level_to_hold(Extent { columns, rows })
        });
        if let Some(level) = levels.max() {
            let mut tiles: Vec<_> = self.tiles.iter().map(|(at, leaf)| (*at, leaf)).collect();
            self.store
                .edit(level, |store, root| store.with_tiles(root, &mut tiles))?;
        }
        self.tiles.clear();
        self.places.clear();
        Ok(())
    }
}
