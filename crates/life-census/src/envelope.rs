//! Gathering where a pattern has been.

use hashbrown::HashMap;
use life_core::{Error, SparseGrid};

use crate::cells::{self, Cell};

/// The cells that live in any of some generations.
#[derive(Default)]
pub(crate) struct Envelope {
    /// By their top-left corners. They may overlap.
    tiles: HashMap<Cell, [u16; 16]>,
}

impl Envelope {
    pub(crate) fn add(&mut self, board: &SparseGrid) -> Result<(), Error> {
        for (left, top, rows) in board.tiles() {
            if self.tiles.len() == self.tiles.capacity() {
                cells::check_list(board, self.tiles.len() as u64, "tiles", 128)?;
            }
            let known = self.tiles.entry(Cell::new(left, top)).or_default();
            *known = std::array::from_fn(|y| known[y] | rows[y]);
        }
        Ok(())
    }

    /// How many cells it holds. A cell counts once for each tile that it is in.
    pub(crate) fn size(&self) -> u64 {
        let rows = self.tiles.values().flatten();
        rows.map(|row| u64::from(row.count_ones())).sum()
    }

    /// They are held to the memory limit of `board`.
    pub(crate) fn into_cells(self, board: &SparseGrid) -> Result<Vec<Cell>, Error> {
        let count = self.size();
        cells::check_room(board, count)?;
        let mut cells = Vec::with_capacity(count as usize);
        for (corner, rows) in self.tiles {
            cells::for_each_in_tile(&(corner.x, corner.y, rows), |cell| cells.push(cell));
        }
        cells.sort_unstable();
        cells.dedup();
        cells.shrink_to_fit();
        Ok(cells)
    }
}
