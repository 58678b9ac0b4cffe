//! Setting cells, from one to a whole board.

use super::lattice::{self, FULL_ROW, HEIGHT, Key, WIDTH};
use super::store::Store;
use super::{SparseGrid, view};
use crate::kernel::tile::Rows;
use crate::rows::{try_for_each_row, try_for_each_run};
use crate::stepper::pasted_area;
use crate::{Error, Rect, Run, Stepper, Topology, rows};

impl Store {
    /// Makes a run alive. It is on the plane and not empty.
    pub(super) fn fill(&mut self, run: Run) -> Result<(), Error> {
        let (phase, end) = (self.phase, run.x.wrapping_add_unsigned(run.len));
        let (first, last) = (phase.key(run.x, run.y), phase.key(end - 1, run.y));
        let span = last.column.abs_diff(first.column) + 1;
        if self.reserve(span).is_err() {
            let present = view::slots_in(self, Rect::new(run.x, run.y, run.len, 1));
            let occupied = present.iter().filter(|slot| self.is_occupied(**slot));
            self.make_room(span - present.len() as u64, span - occupied.count() as u64)?;
        }
        for column in first.column..last.column + 1 {
            let key = Key { column, ..first };
            self.add_to_row(
                key,
                run.y,
                lattice::mask(phase.corner(key).0, WIDTH, run.x, end),
            );
        }
        Ok(())
    }

    /// Makes room for an edit that writes to `unoccupied` tiles with no live cell, of which
    /// `missing` do not exist. Empty tiles give way, but only if the edit then fits, because
    /// dropping them wakes all the rest.
    fn make_room(&mut self, missing: u64, unoccupied: u64) -> Result<(), Error> {
        self.reserve(missing).or_else(|error| {
            if self.occupied().count() as u64 + unoccupied > self.most_tiles() as u64 {
                return Err(error);
            }
            self.restart();
            self.reserve(unoccupied)
        })
    }

    /// Makes cell `(x + i, y)` alive for each set bit `i`. All of those are on the plane.
    /// A failure may leave some of them set.
    pub(super) fn add_word(&mut self, x: i64, y: i64, word: u64) -> Result<(), Error> {
        let mut key = self.phase.key(x, y);
        let mut bits = u128::from(word) << (x - self.phase.corner(key).0);
        while bits != 0 {
            if bits as u16 & FULL_ROW != 0 {
                self.reserve(1)?;
                self.add_to_row(key, y, bits as u16 & FULL_ROW);
            }
            (bits, key.column) = (bits >> WIDTH, key.column + 1);
        }
        Ok(())
    }

    #[inline]
    fn add_to_row(&mut self, key: Key, y: i64, bits: u16) {
        let (phase, slot) = (self.phase, self.find_or_insert_nearby(key));
        self.cells_mut(slot).0[(y - phase.corner(key).1) as usize] |= bits << phase.first_bit();
    }

    /// Makes a run dead, and counts the tiles that this empties.
    fn erase(&mut self, run: Run) -> usize {
        let (phase, area) = (self.phase, Rect::new(run.x, run.y, run.len, 1));
        let mut emptied = 0;
        for slot in view::slots_in(self, area) {
            let (left, top) = phase.corner(self.key(slot));
            let bits = lattice::mask(left, WIDTH, area.left(), area.right()) << phase.first_bit();
            let y = (run.y - top) as usize;
            if self.cells(slot).0[y] & bits != 0 {
                let rows = self.cells_mut(slot);
                rows.0[y] &= !bits;
                emptied += usize::from(*rows == Rows::default());
            }
        }
        emptied
    }

    /// Adds the cells of a store in the same phase.
    fn merge(&mut self, other: &Store) -> Result<(), Error> {
        let (mut missing, mut unoccupied) = (0, 0);
        for slot in other.occupied().map(|(key, _)| self.find(key)) {
            missing += u64::from(slot.is_none());
            unoccupied += u64::from(!slot.is_some_and(|slot| self.is_occupied(slot)));
        }
        self.make_room(missing, unoccupied)?;
        for (key, added) in other.occupied() {
            let slot = self.find_or_insert(key);
            let rows = self.cells_mut(slot);
            rows.0 = core::array::from_fn(|y| rows.0[y] | added.0[y]);
        }
        Ok(())
    }
}

impl SparseGrid {
    pub(super) fn write_run(&mut self, run: Run, alive: bool) -> Result<(), Error> {
        Topology::Unbounded.check_run(run)?;
        if run.len == 0 {
            return Ok(());
        } else if alive {
            return self.store.fill(run);
        }
        // Stepping frees empty tiles, but a grid may be edited for ever without a step.
        self.emptied += self.store.erase(run);
        if self.emptied > self.store.len() / 2 + 64 {
            self.store.restart();
            self.emptied = 0;
        }
        Ok(())
    }

    /// Reads `source` into a store of its own first, so that a failure changes nothing.
    pub(super) fn add_board(
        &mut self,
        source: &dyn Stepper,
        dx: i64,
        dy: i64,
    ) -> Result<(), Error> {
        let Some((bounds, _)) = pasted_area(Topology::Unbounded, source, dx, dy)? else {
            return Ok(());
        };
        let population = source.population();
        let fewest_tiles = population.div_ceil((WIDTH * HEIGHT) as u128);
        if fewest_tiles > self.store.most_tiles() as u128 {
            return Err(self.store.over_limit(fewest_tiles));
        }
        let mut added = Store::new();
        (added.phase, added.memory_limit) = (self.store.phase, self.store.memory_limit);
        let words = u128::from(bounds.width().div_ceil(64)) * u128::from(bounds.height());
        if words <= population && bounds.width() <= rows::MAX_SIDE {
            let (left, top) = (bounds.left() + dx, bounds.top() + dy);
            try_for_each_row(source, bounds, |y, row| {
                let mut words = (0..).zip(row).filter(|(_, word)| **word != 0);
                words.try_for_each(|(i, word)| added.add_word(left + 64 * i, top + y as i64, *word))
            })?;
        } else {
            try_for_each_run(source, bounds, |run| {
                added.fill(Run {
                    x: run.x + dx,
                    y: run.y + dy,
                    ..run
                })
            })?;
        }
        if self.store.len() == 0 {
            self.store = added;
            Ok(())
        } else {
            self.store.merge(&added)
        }
    }
}
