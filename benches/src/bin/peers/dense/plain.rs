//! The loops that most people write.

use life_core::Grid;

/// One byte a cell, with a dead border.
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

/// The textbook's step in place: nine reads a cell, and the next state in bit 1.
pub(super) fn step_in_place<C: Copy + From<u8> + Into<i64>>(rows: &mut [Vec<C>]) {
    let (height, width) = (rows.len(), rows[0].len());
    let bits = |cell: C| cell.into() as u8;
    for y in 0..height {
        for x in 0..width {
            let mut block = 0;
            for j in [y.wrapping_sub(1), y, y + 1] {
                for i in [x.wrapping_sub(1), x, x + 1] {
                    if j < height && i < width {
                        block += bits(rows[j][i]) & 1;
                    }
                }
            }
            let cell = bits(rows[y][x]);
            rows[y][x] = C::from(cell | u8::from((block - cell) | cell == 3) << 1);
        }
    }
    for cell in rows.iter_mut().flatten() {
        *cell = C::from(bits(*cell) >> 1);
    }
}
