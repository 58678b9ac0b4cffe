//! Reading a whole board with no sorting, for programs that search.

use super::SparseGrid;

impl SparseGrid {
    /// The live cells in blocks of 16 × 16, as `(left, top, rows)`: cell `(left + i, top + j)`
    /// lives for each set bit `i` of `rows[j]`. This is the quickest way to see every cell, because
    /// it neither sorts nor allocates.
    ///
    /// Each live cell is set in exactly one block, and no block is empty. Blocks may lie anywhere
    /// and overlap, so a clear bit does not mean a dead cell: another block may have that cell. Do
    /// not rely on the blocks' places or their order, which may change with any step, edit or
    /// release. Their size is not that of the tiles in which the grid stores its cells.
    ///
    /// # Examples
    ///
    /// ```
    /// let grid = life_core::SparseGrid::from_cells([(0, 0), (1, 0), (500, -9)])?;
    /// let rows = grid.tiles().flat_map(|(_, _, rows)| rows);
    /// assert_eq!(rows.map(u16::count_ones).sum::<u32>(), 3);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[inline]
    pub fn tiles(&self) -> impl Iterator<Item = (i64, i64, [u16; 16])> + '_ {
        let phase = self.store.phase;
        self.store.occupied().map(move |(key, rows)| {
            let (left, top) = phase.corner(key);
            (left, top, rows.0.map(|row| row >> phase.first_bit()))
        })
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use crate::{Grid, SparseGrid};

    #[test]
    fn tiles_hold_each_live_cell_once() {
        let mut grid = SparseGrid::from_stepper(&Grid::random(40, 40, 0.3, 1).unwrap()).unwrap();
        for _ in 0..20 {
            let mut cells = Vec::new();
            for (left, top, rows) in grid.tiles() {
                assert_ne!(rows, [0; 16]);
                let alive = (0..256).filter(|at| rows[*at as usize / 16] >> (at % 16) & 1 == 1);
                cells.extend(alive.map(|at| (left + at % 16, top + at / 16)));
            }
            cells.sort_by_key(|&(x, y)| (y, x));
            assert!(grid.live_cells().eq(cells));
            grid.step().unwrap();
        }
    }
}
