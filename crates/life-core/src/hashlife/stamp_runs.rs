//! Stamping cells that come as runs.
//!
//! An edit for each run would rebuild a path from the root each time. So runs are drawn on *loose
//! leaves*, outside the tree, and many of those are then stamped on it in one pass.

use alloc::vec::Vec;

use super::leaf::{LEAF_LEVEL, Leaf, SIDE};
use super::memo::Memo;
use super::memory::{NoRoom, try_push};
use super::place::{Placed, Span, WideRect, row_in_leaf};
use super::store::{Square, Store};
use super::table::Id;
use crate::{Blend, Error, Rect};

/// A longer run goes straight into the tree, where its length costs nothing.
const LONGEST_DRAWN_RUN: u64 = 1 << 12;
/// There is at most one loose leaf for this much of the memory limit.
const BYTES_A_LOOSE_LEAF: usize = 32 * size_of::<Leaf>();
const MOST_LOOSE_LEAVES: usize = 1 << 15;

struct LooseLeaf {
    /// Its top-left cell.
    origin: (i64, i64),
    cells: Leaf,
}

/// Takes the runs of one stamp.
pub(super) struct RunStamper<'a> {
    store: &'a mut Store,
    blend: Blend,
    loose: Vec<LooseLeaf>,
    /// The place in `loose` of the leaf with each origin.
    places: Memo<3, u32>,
    /// The place of the leaf that was drawn on last, which is likely to be next too.
    latest: usize,
}

impl RunStamper<'_> {
    /// Erases an area at once.
    pub(super) fn erase(&mut self, area: Rect) -> Result<(), Error> {
        let outcome = self.store.fill(area, Blend::Erase);
        outcome.map_err(|no_room| self.store.error(no_room))
    }

    /// Takes a run: a part of a row or, once it has been turned, of a column.
    pub(super) fn add(&mut self, run: Rect) -> Result<(), Error> {
        self.draw(run).map_err(|no_room| self.store.error(no_room))
    }

    fn draw(&mut self, run: Rect) -> Result<(), NoRoom> {
        if run.width().max(run.height()) > LONGEST_DRAWN_RUN {
            return self.store.fill(run, self.blend);
        }
        let side = SIDE as i64;
        for y in run.top()..run.bottom() {
            let row = row_in_leaf(y);
            let mut x = run.left();
            while x < run.right() {
                let column = x.rem_euclid(side);
                let count = (side - column).min(run.right() - x);
                let leaf = self.loose_leaf((x - column, y - row as i64))?;
                leaf.0[row] |= u32::MAX >> (side - count) << column;
                x += count;
            }
        }
        Ok(())
    }

    /// The loose leaf with this origin, which may be new.
    fn loose_leaf(&mut self, origin: (i64, i64)) -> Result<&mut Leaf, NoRoom> {
        let latest = self.loose.get(self.latest);
        if latest.is_none_or(|leaf| leaf.origin != origin) {
            if self.loose.len() >= MOST_LOOSE_LEAVES.min(self.store.limit / BYTES_A_LOOSE_LEAF) {
                self.flush()?;
            }
            let key = [origin.0 as u64, origin.1 as u64, 0];
            if let Some(place) = self.places.get(key) {
                self.latest = place as usize;
            } else {
                let cells = Leaf::EMPTY;
                self.latest = self.loose.len();
                try_push(&mut self.loose, LooseLeaf { origin, cells })?;
                self.places.insert(key, self.latest as u32)?;
            }
        }
        Ok(&mut self.loose[self.latest].cells)
    }

    /// Stamps the loose leaves on the tree, and forgets them.
    fn flush(&mut self) -> Result<(), NoRoom> {
        let levels = self.loose.iter().map(|leaf| {
            let (x, y) = leaf.origin;
            let columns = Span::new(x.into(), SIDE as i128);
            let rows = Span::new(y.into(), SIDE as i128);
            WideRect { columns, rows }.level_of_root()
        });
        if let Some(level) = levels.max() {
            let mut leaves = Vec::new();
            leaves.try_reserve_exact(self.loose.len())?;
            leaves.extend(&self.loose);
            self.store.edit(level, &mut |store, root| {
                store.with_leaves(root, &mut leaves, self.blend)
            })?;
        }
        self.loose.clear();
        self.places.clear();
        Ok(())
    }
}

impl Store {
    /// Stamps all that `give_runs` gives to the stamper, or nothing if anything fails.
    pub(super) fn stamp_runs(
        &mut self,
        blend: Blend,
        give_runs: &mut dyn FnMut(&mut RunStamper) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.saved_root = self.root;
        let mut stamper = RunStamper {
            store: self,
            blend,
            loose: Vec::new(),
            places: Memo::new(),
            latest: 0,
        };
        let outcome = give_runs(&mut stamper).and_then(|()| {
            let flushed = stamper.flush();
            flushed.map_err(|no_room| stamper.store.error(no_room))
        });
        if outcome.is_err() {
            self.root = self.saved_root;
        }
        self.saved_root = Square::EMPTY_ROOT;
        outcome
    }

    /// A square with these loose leaves stamped on it. They all lie in it, in any order.
    fn with_leaves(
        &mut self,
        placed: Placed,
        leaves: &mut [&LooseLeaf],
        blend: Blend,
    ) -> Result<Id, NoRoom> {
        let Some(first) = leaves.first() else {
            return Ok(placed.id);
        };
        if placed.level == LEAF_LEVEL {
            return self.blended(placed.id, &first.cells, blend);
        }
        let [nw, ne, sw, se] = placed.quarters(self);
        let is_north = |leaf: &LooseLeaf| i128::from(leaf.origin.1) < se.y;
        let is_west = |leaf: &LooseLeaf| i128::from(leaf.origin.0) < se.x;
        let (north, south) = partition(leaves, is_north);
        let (in_nw, in_ne) = partition(north, is_west);
        let (in_sw, in_se) = partition(south, is_west);
        let quarters = [
            self.with_leaves(nw, in_nw, blend)?,
            self.with_leaves(ne, in_ne, blend)?,
            self.with_leaves(sw, in_sw, blend)?,
            self.with_leaves(se, in_se, blend)?,
        ];
        self.intern_branch(placed.level, quarters)
    }
}

/// Reorders leaves into those that pass a test and those that fail it.
fn partition<'a, 'b>(
    leaves: &'a mut [&'b LooseLeaf],
    test: impl Fn(&LooseLeaf) -> bool,
) -> (&'a mut [&'b LooseLeaf], &'a mut [&'b LooseLeaf]) {
    let mut passed = 0;
    for index in 0..leaves.len() {
        if test(leaves[index]) {
            leaves.swap(passed, index);
            passed += 1;
        }
    }
    leaves.split_at_mut(passed)
}
