//! Stamping one tree on another at any offset, without expanding either.
//!
//! The source is first copied into the target's store, and turned on the way. At any offset, a
//! square of the target lies within a 2 × 2 block of the source's squares of its level. So the two
//! trees are walked down together, a square of one with a block of the other.

use super::fold::Fold;
use super::leaf::{LEAF_LEVEL, Leaf};
use super::memo::{Memo, key_with_ids};
use super::memory::NoRoom;
use super::place::{Placed, Span, WideRect};
use super::store::{Quarters, Sixteenths, Square, Store, TableId};
use super::table::{EMPTY, Id};
use crate::edit::Piece;
use crate::{Blend, Rect, Transform};

/// Copies another store's pattern into this one, transformed about the middle of its root.
struct Copier<'a> {
    store: &'a mut Store,
    transform: Transform,
}

impl Fold<Id> for Copier<'_> {
    fn leaf(&mut self, cells: &Leaf) -> Result<Id, NoRoom> {
        let transformed = Leaf(self.transform.square(cells.0));
        self.store.intern_leaf(&transformed)
    }

    fn branch(&mut self, level: u8, quarters: Quarters) -> Result<Id, NoRoom> {
        /// The way from a square's middle to each of its quarters.
        const DIRECTIONS: [(i64, i64); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

        let mut moved = [EMPTY; 4];
        for (&(x, y), &quarter) in DIRECTIONS.iter().zip(&quarters) {
            let (x, y) = self.transform.apply(x, y);
            moved[usize::from(y > 0) * 2 + usize::from(x > 0)] = quarter;
        }
        self.store.intern_branch(level, moved)
    }
}

impl Store {
    /// A copy in this store of the root of `source`.
    pub(super) fn copy(&mut self, source: &Store, transform: Transform) -> Result<Square, NoRoom> {
        let store = self;
        let id = source.fold(&mut Copier { store, transform })?;
        Ok(Square { id, ..source.root })
    }

    /// Stamps `source`, of which `piece` leaves out only what would land off the plane.
    pub(super) fn stamp_tree(&mut self, source: &Store, piece: Piece) -> Result<(), NoRoom> {
        let (dx, dy) = offset_of_copy(&piece);
        let reach = (1 << (source.root.level - 1)) + dx.unsigned_abs().max(dy.unsigned_abs());
        let level = reach.next_power_of_two().ilog2() as u8 + 1;
        self.edit(level, &mut |store, mut root| {
            if piece.blend == Blend::Replace {
                root.id = store.filled(root, piece.to.into(), Blend::Erase)?;
            }
            // Padded to twice the root's side, the copy's quarters are a block that covers the root.
            let copy = store.copy(source, piece.transform)?;
            let copy = store.padded(copy, root.level + 1)?;
            let block = store.quarters(copy.level, copy.id);
            let half_side = 1 << (root.level - 1);
            let mut merger = Merger {
                store,
                x: half_side - dx,
                y: half_side - dy,
                blend: piece.blend,
                known: Memo::new(),
            };
            root.id = merger.merge(root.square(), block)?;
            store.clipped_to_plane(root)
        })
    }

    /// A root without its cells that are off the plane.
    fn clipped_to_plane(&mut self, mut root: Placed) -> Result<Id, NoRoom> {
        /// Further than any root reaches.
        const FAR: i128 = 1 << 80;

        let plane = WideRect::from(Rect::ALL).columns;
        let all = Span::new(-FAR, 2 * FAR);
        for outside in [Span::new(plane.start - FAR, FAR), Span::new(plane.end, FAR)] {
            for (columns, rows) in [(outside, all), (all, outside)] {
                root.id = self.filled(root, WideRect { columns, rows }, Blend::Erase)?;
            }
        }
        Ok(root.id)
    }
}

/// How far the transformed copy has to move, to land where `piece` says.
///
/// This follows one cell, counted from the root's middle. That lies between cells, just before
/// `(0, 1)`, so a flip takes `n` to `-1 - n`.
fn offset_of_copy(piece: &Piece) -> (i128, i128) {
    let transform = piece.transform;
    let cell = Rect::new(piece.from.left(), piece.from.top(), 1, 1);
    let (x, y) = transform.apply(cell.left(), cell.top() - 1);
    let x_in_copy = x - i64::from(transform.flips_x());
    let y_in_copy = y - i64::from(transform.flips_y());
    let landing = piece.landing(cell);
    (
        i128::from(landing.left()) - i128::from(x_in_copy),
        i128::from(landing.top() - 1) - i128::from(y_in_copy),
    )
}

struct Merger<'a> {
    store: &'a mut Store,
    /// Where the target's root starts within its block. Modulo a square's side, this is where any
    /// square of the target starts within its own block.
    x: i128,
    y: i128,
    blend: Blend,
    /// What each square has become under each block.
    known: Memo<3, Id>,
}

impl Merger<'_> {
    /// `target`, with the part of `block` that covers it stamped on it.
    fn merge(&mut self, target: Square, mut block: Quarters) -> Result<Id, NoRoom> {
        let Square { level, id } = target;
        let (x, y) = (self.x & ((1 << level) - 1), self.y & ((1 << level) - 1));
        // Where the two are aligned, half of the block misses the target.
        if x == 0 {
            (block[1], block[3]) = (EMPTY, EMPTY);
        }
        if y == 0 {
            (block[2], block[3]) = (EMPTY, EMPTY);
        }
        if block == [EMPTY; 4] || (id == EMPTY && self.blend == Blend::Erase) {
            return Ok(id);
        }
        if id == EMPTY && (x, y) == (0, 0) {
            return Ok(block[0]);
        }
        if level == LEAF_LEVEL {
            let cells = Leaf::cut_from(&self.store.leaves, &block, x as usize, y as usize);
            return self.store.blended(id, &cells, self.blend);
        }
        let key = key_with_ids(target.key(), block);
        if let Some(known) = self.known.get(key) {
            return Ok(known);
        }

        let sixteenths = Sixteenths::of(block, self.store.table(TableId::Squares(level)));
        let (column, row) = ((x >> (level - 1)) as usize, (y >> (level - 1)) as usize);
        let mut quarters = self.store.quarters(level, id);
        for (corner, id) in quarters.iter_mut().enumerate() {
            let quarter = Square {
                level: level - 1,
                id: *id,
            };
            let cover = sixteenths.block(column + corner % 2, row + corner / 2);
            *id = self.merge(quarter, cover)?;
        }
        let merged = self.store.intern_branch(level, quarters)?;

        // Many pairs can merge to few squares, so this map counts against the limit too.
        if let Some(bytes) = self.known.bytes_to_grow()
            && self.store.bytes() + bytes > self.store.limit
        {
            return Err(NoRoom::Limit);
        }
        self.known.insert(key, merged)?;
        Ok(merged)
    }
}
