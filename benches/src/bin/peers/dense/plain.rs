//! The loop that most people write: one byte a cell, with a dead border.

use life_core::Grid;

pub(super) struct Plain {
    stride: usize,
    cells: Vec<u8>,
    next: Vec<u8>,
}

impl Plain {
    pub(super) fn new(grid: &Grid) -> Plain {
        let stride = grid.width() + 2;
        let mut cells = vec![0; stride * (grid.height() + 2)];
        grid.live_cells()
            .for_each(|(x, y)| cells[(y + 1) * stride + x + 1] = 1);
        Plain {
            stride,
            next: cells.clone(),
            cells,
        }
    }

    pub(super) fn step(&mut self) {
        let stride = self.stride;
        for y in 1..self.cells.len() / stride - 1 {
            let [above, row, below] =
                [y - 1, y, y + 1].map(|y| self.cells[y * stride..][..stride].windows(3));
            let next = &mut self.next[y * stride + 1..][..stride - 2];
            for (((cell, a), r), b) in next.iter_mut().zip(above).zip(row).zip(below) {
                let neighbours = a[0] + a[1] + a[2] + r[0] + r[2] + b[0] + b[1] + b[2];
                *cell = u8::from(neighbours | r[1] == 3);
            }
        }
        std::mem::swap(&mut self.cells, &mut self.next);
    }

    pub(super) fn population(&self) -> u128 {
        self.cells.iter().map(|cell| u128::from(*cell)).sum()
    }
}
