//! Pasting one tree onto another at any offset, without expanding either.

use hashbrown::HashMap;

use super::leaf::{LEAF_LEVEL, Leaf, SIDE};
use super::store::{EMPTY, Fold, Quarters, Sixteenths, Store, Tree};
use super::table::{Full, Id};

/// Folding another store's pattern into this one copies it here.
impl Fold for Store {
    type Value = Id;
    type Error = Full;

    fn leaf(&mut self, leaf: &Leaf) -> Result<Id, Full> {
        Store::leaf(self, leaf)
    }

    fn branch(&mut self, level: u8, quarters: Quarters) -> Result<Id, Full> {
        self.join(level, quarters)
    }
}

impl Store {
    /// Adds the live cells of `source`, moved by `(dx, dy)`.
    pub(super) fn overlay(&mut self, source: &Store, dx: i64, dy: i64) -> Result<(), Full> {
        let shift = dx.unsigned_abs().max(dy.unsigned_abs());
        let reach = (1_u128 << (source.root.level - 1)) + u128::from(shift);
        let level = reach.next_power_of_two().ilog2() as u8 + 1;
        self.edit(level, |store, root| {
            let copy = Tree {
                id: source.fold(store)?,
                ..source.root
            };
            // Padded to twice the root's side, the copy's quarters are a block over the root.
            let copy = store.padded(copy, root.level + 1)?;
            let block = store.quarters(copy.level, copy.id);
            let mut overlay = Overlay {
                store,
                x: -root.x - i128::from(dx),
                y: -root.x - i128::from(dy),
                known: HashMap::new(),
            };
            overlay.merge(root.level, root.id, block)
        })
    }
}

/// Each square of the target lies within a 2 × 2 block of the source's squares of its level.
struct Overlay<'a> {
    store: &'a mut Store,
    /// Modulo its side, where every target square starts in its block.
    x: i128,
    y: i128,
    known: HashMap<(Tree, Quarters), Id>,
}

impl Overlay<'_> {
    fn merge(&mut self, level: u8, id: Id, mut block: Quarters) -> Result<Id, Full> {
        let (x, y) = (self.x & ((1 << level) - 1), self.y & ((1 << level) - 1));
        if x == 0 {
            (block[1], block[3]) = (EMPTY, EMPTY);
        }
        if y == 0 {
            (block[2], block[3]) = (EMPTY, EMPTY);
        }
        if block == [EMPTY; 4] {
            return Ok(id);
        }
        if (x, y, id) == (0, 0, EMPTY) {
            return Ok(block[0]);
        }
        if level == LEAF_LEVEL {
            let leaves = self.store.leaves_of(block);
            let cut = Leaf::cut_from(leaves, x as usize % SIDE, y as usize % SIDE);
            return self.store.leaf(&cut.union(&self.store.leaves[id]));
        }
        let key = (Tree { level, id }, block);
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let parts = Sixteenths::of(block, &self.store.level(level).branches);
        let (column, row) = ((x >> (level - 1)) as usize, (y >> (level - 1)) as usize);
        let mut quarters = self.store.quarters(level, id);
        for (corner, quarter) in quarters.iter_mut().enumerate() {
            let block = parts.block(column + corner % 2, row + corner / 2);
            *quarter = self.merge(level - 1, *quarter, block)?;
        }
        let merged = self.store.join(level, quarters)?;
        // Many pairs can merge to few squares, so the notes need a limit of their own.
        let is_growing = self.known.len() == self.known.capacity();
        if is_growing && self.store.bytes() + 3 * self.known.allocation_size() > self.store.limit {
            return Err(Full);
        }
        self.known.insert(key, merged);
        Ok(merged)
    }
}
