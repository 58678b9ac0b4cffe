//! Setting cells and areas.

use super::lattice::{FULL_ROW, Key, WIDTH};
use super::store::Store;
use super::{SparseGrid, view};
use crate::{Error, Rect, Run, Stepper, Topology, rows};

/// Counts what erasing has wasted, to tell when the tiles are worth freeing or sorting. Stepping
/// frees empty tiles too, but a grid may be edited for ever without a step.
#[derive(Clone, Default)]
pub(super) struct Cleanup {
    /// Tiles emptied since such tiles were last freed.
    pub(super) emptied: usize,
    /// Tiles that were tested only because they are out of order, since the last sort.
    tested: u64,
}

impl Cleanup {
    /// Frees or sorts the tiles, once erasing has cost more than that does.
    #[inline(never)]
    pub(super) fn run_if_due(&mut self, store: &mut Store) {
        /// Testing this many keys takes about as long as sorting one tile.
        const KEYS_A_TILE: u64 = 32;

        if self.emptied > store.len() / 2 + 64 {
            store.restart();
            self.emptied = 0;
        }
        if self.tested > KEYS_A_TILE * store.len() as u64 {
            store.sort();
            self.tested = 0;
        }
    }
}

impl Store {
    /// Makes an area alive, or fails and changes nothing. The area must not be empty.
    #[inline(never)]
    pub(super) fn fill(&mut self, area: Rect) -> Result<(), Error> {
        let phase = self.phase;
        let (first, last) = phase.keys(area);
        let tiles = first.tiles_to(last);
        let tiles = u64::try_from(tiles).map_err(|_| self.over_limit(tiles))?;
        if self.reserve(tiles).is_err() {
            // There is no room for as many new tiles, but some may be there already.
            let mut missing = tiles;
            let mut unoccupied = tiles;
            for slot in view::slots_in(self, area) {
                missing -= 1;
                unoccupied -= u64::from(self.is_occupied(slot));
            }
            self.make_room(missing, unoccupied)?;
        }
        for row in first.row..last.row + 1 {
            for key in (first.column..last.column + 1).map(|column| Key { row, column }) {
                let slot = self.find_or_insert(key);
                let (rows, bits) = phase.part(key, area);
                for row in &mut self.cells_mut(slot).0[rows] {
                    *row |= bits;
                }
            }
        }
        Ok(())
    }

    /// Makes room for an edit that writes to `unoccupied` tiles with no live cell, of which
    /// `missing` do not exist. Empty tiles are dropped to make room, but only if the edit then
    /// fits, because dropping them wakes all the rest.
    #[inline(never)]
    pub(super) fn make_room(&mut self, missing: u64, unoccupied: u64) -> Result<(), Error> {
        self.reserve(missing).or_else(|error| {
            let needed = unoccupied.saturating_add(self.occupied().count() as u64);
            if needed > self.most_tiles() as u64 {
                return Err(error);
            }
            self.restart();
            self.reserve(unoccupied)
        })
    }

    /// Makes cell `(x + i, y)` alive for each set bit `i`. All of those are on the plane.
    /// A failure may leave some of them set.
    pub(super) fn add_word(&mut self, x: i64, y: i64, word: u64) -> Result<(), Error> {
        let phase = self.phase;
        let mut key = phase.key(x, y);
        let (left, top) = phase.corner(key);
        let mut bits = u128::from(word) << (x - left);
        while bits != 0 {
            let row = bits as u16 & FULL_ROW;
            if row != 0 {
                self.reserve(1)?;
                let slot = self.find_or_insert(key);
                self.cells_mut(slot).0[(y - top) as usize] |= row << phase.first_bit();
            }
            bits >>= WIDTH;
            key.column += 1;
        }
        Ok(())
    }

    /// Makes an area dead. The area must not be empty.
    #[inline(never)]
    pub(super) fn erase(&mut self, area: Rect, cleanup: &mut Cleanup) {
        let (first, last) = self.phase.keys(area);
        cleanup.tested += (first.tiles_to(last) - 1).min(self.index().unsorted() as u128) as u64;
        let mut search = self.search(area);
        while let Some(slot) = search.next(self.index()) {
            let (rows, bits) = self.phase.part(self.key(slot), area);
            // A tile that would not change is left asleep.
            let old = &self.cells(slot).0[rows.clone()];
            if old.iter().any(|row| row & bits != 0) {
                for row in &mut self.cells_mut(slot).0[rows] {
                    *row &= !bits;
                }
                cleanup.emptied += usize::from(!self.is_occupied(slot));
            }
        }
    }
}

impl SparseGrid {
    /// Makes the live cells of some rows alive, far faster than a call for each cell. Each item is
    /// `(x, y, row)`: `row` holds 64 cells a word, as [`rows`] describes, and its first cell goes to
    /// `(x, y)`.
    ///
    /// Unless the grid is new or cleared, the cells are first gathered in a second grid, so for a
    /// moment they take twice their memory.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] for a live cell off the plane, or [`Error::MemoryLimit`]. The grid
    /// is then as it was.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut board = life_core::SparseGrid::new();
    /// board.add_rows([(-5, 2, &[0b101][..])])?;
    /// assert!(board.live_cells().eq([(-5, 2), (-3, 2)]));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn add_rows<'a>(
        &mut self,
        rows: impl IntoIterator<Item = (i64, i64, &'a [u64])>,
    ) -> Result<(), Error> {
        let mut cells = self.store.blank();
        for (left, y, row) in rows {
            let Some(live) = rows::extent(row) else {
                continue;
            };
            let x = left.saturating_add(live.start as i64);
            let len = live.len() as u64;
            Topology::Unbounded.check_run(Run { x, y, len })?;
            for (i, &word) in (0..).zip(row).filter(|(_, word)| **word != 0) {
                let dead = word.trailing_zeros();
                cells.add_word(left + 64 * i + i64::from(dead), y, word >> dead)?;
            }
        }
        if self.store.len() == 0 {
            self.store = cells;
            return Ok(());
        }
        self.paste(&self.with_store(cells), 0, 0)
    }

    pub(super) fn write_area(&mut self, area: Rect, alive: bool) -> Result<(), Error> {
        match alive {
            _ if area.is_empty() => {}
            true => self.store.fill(area)?,
            false => {
                self.store.erase(area, &mut self.cleanup);
                self.cleanup.run_if_due(&mut self.store);
            }
        }
        Ok(())
    }
}
