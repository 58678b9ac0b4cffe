//! Stamping one tree on another at any offset, without expanding either.

use hashbrown::HashMap;

use super::leaf::{LEAF_LEVEL, Leaf, SIDE};
use super::memory::{Full, note};
use super::square::{Extent, Span, Square};
use super::store::{Quarters, Shelf, Sixteenths, Store, Summary, Tree};
use super::table::{EMPTY, Id};
use crate::edit::Piece;
use crate::{Blend, Rect, Transform};

/// Copies another store's pattern into this one, transformed about the middle of its root.
struct Copier<'a> {
    store: &'a mut Store,
    transform: Transform,
}

impl Summary for Copier<'_> {
    type Value = Id;

    fn leaf(&mut self, leaf: &Leaf) -> Result<Id, Full> {
        self.store.leaf(&Leaf(self.transform.square(leaf.0)))
    }

    fn branch(&mut self, level: u8, quarters: Quarters) -> Result<Id, Full> {
        let mut moved = [EMPTY; 4];
        for ((x, y), id) in [(-1, -1), (1, -1), (-1, 1), (1, 1)]
            .into_iter()
            .zip(quarters)
        {
            let (x, y) = self.transform.apply(x, y);
            moved[usize::from(y > 0) * 2 + usize::from(x > 0)] = id;
        }
        self.store.join(level, moved)
    }
}

impl Store {
    /// A copy here of the pattern of `source`.
    pub(super) fn copy(&mut self, source: &Store, transform: Transform) -> Result<Tree, Full> {
        let store = self;
        let id = source.summary(&mut Copier { store, transform })?;
        Ok(Tree { id, ..source.root })
    }

    /// Stamps `source`, of which `piece` leaves out only what would land off the plane.
    pub(super) fn overlay(&mut self, source: &Store, piece: Piece) -> Result<(), Full> {
        // Follow one cell from the root's middle, which lies between cells: a flip takes n to -1 - n.
        let Piece { from, blend, .. } = piece;
        let landing = piece.landing(Rect::new(from.left(), from.top(), 1, 1));
        let (x, y) = (from.left(), from.top() - 1);
        let (flipped_x, flipped_y) = (piece.transform.flips_x(), piece.transform.flips_y());
        let (x, y) = piece.transform.apply(x, y);
        let dx = i128::from(landing.left()) - i128::from(x - i64::from(flipped_x));
        let dy = i128::from(landing.top() - 1) - i128::from(y - i64::from(flipped_y));

        let reach = (1 << (source.root.level - 1)) + dx.unsigned_abs().max(dy.unsigned_abs());
        let level = reach.next_power_of_two().ilog2() as u8 + 1;
        self.edit(level, |store, mut root| {
            if blend == Blend::Replace {
                root.id = store.filled(root, piece.to.into(), Blend::Erase)?;
            }
            // Padded to twice the root's side, the copy's quarters are a block over the root.
            let copy = store.copy(source, piece.transform)?;
            let copy = store.padded(copy, root.level + 1)?;
            let block = store.quarters(copy.level, copy.id);
            let mut overlay = Overlay {
                store,
                x: -root.x - dx,
                y: -root.x - dy,
                blend,
                known: HashMap::new(),
            };
            root.id = overlay.merge(root.level, root.id, block)?;
            store.on_plane(root)
        })
    }

    /// A root without its cells that are off the plane.
    fn on_plane(&mut self, mut root: Square) -> Result<Id, Full> {
        let (Span { start, end }, far) = (Extent::from(Rect::ALL).columns, 1 << 80);
        let all = Span::new(-far, 2 * far);
        for past in [Span::new(start - far, far), Span::new(end, far)] {
            for (columns, rows) in [(past, all), (all, past)] {
                root.id = self.filled(root, Extent { columns, rows }, Blend::Erase)?;
            }
        }
        Ok(root.id)
    }
}

/// Each square of the target lies within a 2 × 2 block of the source's squares of its level.
struct Overlay<'a> {
    store: &'a mut Store,
    /// Modulo its side, where every target square starts in its block.
    x: i128,
    y: i128,
    blend: Blend,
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
        if block == [EMPTY; 4] || (id, self.blend) == (EMPTY, Blend::Erase) {
            return Ok(id);
        }
        if (x, y, id) == (0, 0, EMPTY) {
            return Ok(block[0]);
        }
        if level == LEAF_LEVEL {
            let cut = self
                .store
                .cut_from(block, x as usize % SIDE, y as usize % SIDE);
            return self
                .store
                .leaf(&self.store.cells(id).blended(&cut, self.blend));
        }
        let key = (Tree { level, id }, block);
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let parts = Sixteenths::of(block, self.store.shelf(Shelf::of(level)).view());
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
            return Err(Full::Limit);
        }
        note(&mut self.known, key, merged)
    }
}
