//! Pasting, stamping and turning boards.
//!
//! A source is first read into a store of its own, on the same lattice, so that a failure changes
//! nothing. The two stores are then blended a tile at a time.

use super::lattice::{FULL_ROW, HEIGHT, Key, WIDTH};
use super::store::Store;
use super::{SparseGrid, view};
use crate::edit::Piece;
use crate::kernel::tile::TileRows;
use crate::rows::{MAX_SIDE, try_for_each_row, try_for_each_run};
use crate::{Blend, Error, Rect, Stepper, Transform};

impl SparseGrid {
    pub(super) fn apply(&mut self, source: &dyn Stepper, piece: &Piece) -> Result<(), Error> {
        /// Reading this many cells takes about as long as asking a source for one tile's.
        const CELLS_A_TILE: usize = 1024;

        let store = &mut self.store;
        let population = source.population();
        let mut cells = store.blank();
        let worth_reading = (store.len().saturating_mul(CELLS_A_TILE)).min(store.most_tiles());
        if piece.blend == Blend::Erase && population > worth_reading as u128 {
            // Only what lands on a live tile matters, so an eraser may be of any size.
            for slot in view::slots_in(store, piece.to).filter(|slot| store.is_occupied(*slot)) {
                let (left, top) = store.phase.corner(store.key(slot));
                let to = Rect::new(left, top, WIDTH as u64, HEIGHT as u64).intersection(piece.to);
                let from = piece.origin(to);
                cells.add_piece(source, population, &Piece { from, to, ..*piece })?;
            }
        } else {
            let fewest_tiles = population.div_ceil((WIDTH * HEIGHT) as u128);
            let is_all_stamped = |bounds: Rect| bounds.intersection(piece.from) == bounds;
            if fewest_tiles > store.most_tiles() as u128
                && source.bounds().is_some_and(is_all_stamped)
            {
                return Err(store.over_limit(fewest_tiles));
            }
            if store.len() == 0 && piece.blend != Blend::Erase {
                // There is nothing to lose, and a cleared grid has the memory already.
                let outcome = store.add_piece(source, population, piece);
                return outcome.inspect_err(|_| *store = cells);
            }
            cells.add_piece(source, population, piece)?;
        }
        self.blend(&cells, piece)
    }

    /// Stamps `cells`, which lie where they are to land, or fails and changes nothing.
    fn blend(&mut self, cells: &Store, piece: &Piece) -> Result<(), Error> {
        let store = &mut self.store;
        if piece.blend != Blend::Erase {
            let mut missing = 0;
            let mut unoccupied = 0;
            for slot in cells.occupied().map(|(key, _)| store.index().find(key)) {
                missing += u64::from(slot.is_none());
                unoccupied += u64::from(!slot.is_some_and(|slot| store.is_occupied(slot)));
            }
            store.make_room(missing, unoccupied)?;
        }
        if piece.blend == Blend::Replace {
            store.erase(piece.to, &mut self.cleanup);
        }
        for (key, TileRows(new)) in cells.occupied() {
            if piece.blend == Blend::Erase && store.index().find(key).is_none() {
                continue;
            }
            let slot = store.find_or_insert(key);
            let TileRows(old) = *store.cells(slot);
            let blended = blend_rows(old, new, piece.blend);
            if blended != old {
                store.cells_mut(slot).0 = blended;
                self.cleanup.emptied += usize::from(blended == [0; 16]);
            }
        }
        self.cleanup.run_if_due(store);
        Ok(())
    }
}

/// A tile with `new` stamped on it. For [`Blend::Replace`], the caller has erased the area.
fn blend_rows(old: [u16; 16], new: &[u16; 16], blend: Blend) -> [u16; 16] {
    // Where `new` is alive: whether a live cell stays so, and whether a dead one comes alive.
    let (keeps, adds) = match blend {
        Blend::Or | Blend::Replace => (u16::MAX, u16::MAX),
        Blend::Xor => (0, u16::MAX),
        Blend::Erase => (0, 0),
    };
    let mut rows = old;
    for (row, new) in rows.iter_mut().zip(new) {
        *row = *row & (keeps | !new) | !*row & new & adds;
    }
    rows
}

/// A failure may leave some of the cells added.
impl Store {
    /// Adds a piece's live cells, whatever its blend. `population` is the source's.
    fn add_piece(
        &mut self,
        source: &dyn Stepper,
        population: u128,
        piece: &Piece,
    ) -> Result<(), Error> {
        let Piece { from, to, .. } = *piece;
        if piece.transform != Transform::Identity {
            let unmoved = Piece {
                to: from,
                transform: Transform::Identity,
                ..*piece
            };
            let mut upright = self.blank();
            upright.add_piece(source, population, &unmoved)?;
            return self.add_transformed(&upright, piece);
        }
        // A crowded source is read as rows, and a thin one as runs.
        let words = u128::from(from.width().div_ceil(64)) * u128::from(from.height());
        if words <= population && from.width() <= MAX_SIDE {
            try_for_each_row(source, from, |y, row| {
                let mut words = (0..).zip(row).filter(|(_, word)| **word != 0);
                words.try_for_each(|(i, word)| {
                    self.add_word(to.left() + 64 * i, to.top() + y as i64, *word)
                })
            })
        } else {
            try_for_each_run(source, from, |run| {
                let x = to.left() + (run.x - from.left());
                let y = to.top() + (run.y - from.top());
                self.fill(Rect::new(x, y, run.len, 1))
            })
        }
    }

    /// Adds the cells of `source`, which all lie in the piece's `from`.
    pub(super) fn add_transformed(&mut self, source: &Store, piece: &Piece) -> Result<(), Error> {
        let Piece {
            from, transform, ..
        } = *piece;
        let anchor = piece.landing(Rect::new(from.left(), from.top(), 1, 1));
        // A tile's corner may lie further from the anchor than an `i64` holds, but lands in range.
        // A flip takes that corner to the far side of the 16 × 16 cells.
        let land =
            |anchor: i64, by: i64, flips: bool| anchor.wrapping_add(by) - 15 * i64::from(flips);
        for (key, TileRows(rows)) in source.occupied() {
            let (left, top) = source.phase.corner(key);
            let (dx, dy) =
                transform.apply(left.wrapping_sub(from.left()), top.wrapping_sub(from.top()));
            let mut block = [0; 16];
            for (wide, row) in block.iter_mut().zip(rows) {
                *wide = u32::from(*row) >> source.phase.first_bit();
            }
            self.add_block(
                land(anchor.left(), dx, transform.flips_x()),
                land(anchor.top(), dy, transform.flips_y()),
                transform.square(block),
            )?;
        }
        Ok(())
    }

    /// Adds 16 × 16 cells from `(x, y)`. They meet two rows of three tiles at most.
    fn add_block(&mut self, x: i64, y: i64, block: [u32; 16]) -> Result<(), Error> {
        let phase = self.phase;
        let first = phase.key(x, y);
        let (left, top) = phase.corner(first);
        // The same cells, counted from the corner of the first tile.
        let mut moved = [0_u32; 32];
        for (moved, row) in moved[(y - top) as usize..][..16].iter_mut().zip(&block) {
            *moved = row << (x - left);
        }
        for (row, rows) in (first.row..).zip(moved.as_chunks::<16>().0) {
            for across in 0..3 {
                let column = first.column + across;
                self.add_to_tile(Key { row, column }, rows, (across * WIDTH) as u32)?;
            }
        }
        Ok(())
    }

    /// Adds to one tile the 14 columns of `rows` that start at bit `start`.
    #[inline(never)]
    fn add_to_tile(&mut self, key: Key, rows: &[u32; 16], start: u32) -> Result<(), Error> {
        let mut part = [0; 16];
        for (cells, row) in part.iter_mut().zip(rows) {
            *cells = ((row >> start) as u16 & FULL_ROW) << self.phase.first_bit();
        }
        if part != [0; 16] {
            self.reserve(1)?;
            let slot = self.find_or_insert(key);
            let TileRows(rows) = self.cells_mut(slot);
            *rows = blend_rows(*rows, &part, Blend::Or);
        }
        Ok(())
    }
}
