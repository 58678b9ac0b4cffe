//! Reading a plane's bands as row-major words.

use super::Grid;
use crate::kernel::{Isa, Job, Kernel, Vector};
use crate::{Error, Rect, RowSource, rows};

/// Reads one band of `bytes` into all of `words`, from bit `skip` of the first word on.
struct ReadBand<'a> {
    bytes: &'a [u8],
    band: u32,
    skip: usize,
    words: &'a mut [u64],
}

impl Job for ReadBand<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        self.words[0] = gather(isa, self.bytes, self.band) << self.skip;
        let rest = self.bytes[64 - self.skip..].as_chunks::<64>().0;
        for (word, cells) in self.words[1..].iter_mut().zip(rest) {
            *word = gather(isa, cells, self.band);
        }
    }
}

/// One band of the first 64 bytes.
#[inline(always)]
pub(super) fn gather<I: Isa>(isa: I, bytes: &[u8], band: u32) -> u64 {
    let (cells, mut word) = (&bytes[..64], 0);
    for at in (0..64).step_by(I::Vector::BYTES) {
        word |= isa.load_bytes(&cells[at..]).gather(band) << at;
    }
    word
}

impl Grid {
    /// Overwrites `row`, which is as wide as `area`, with the cells of `area` at height `y`.
    pub(super) fn read_row(&self, area: Rect, y: i64, row: &mut [u64]) {
        let layout = &self.layout;
        let (left, right) = (area.left().max(0), area.right().min(layout.width as i64));
        if left >= right || !(0..layout.height as i64).contains(&y) {
            return row.fill(0);
        }
        let (start, end) = (
            (left - area.left()) as usize,
            (right - area.left()) as usize,
        );
        if layout.turned || (left, right) != (area.left(), area.right()) {
            row.fill(0);
        }
        if layout.turned {
            let column = &self.cells.bytes()[y as usize..];
            for (x, bit) in (start..end).zip(layout.rows_from(left as usize)) {
                row[x / 64] |= u64::from(column[bit.byte] >> bit.band & 1) << (x % 64);
            }
        } else {
            let bit = layout.bit(left as usize, y as usize);
            Kernel::chosen().run(ReadBand {
                bytes: &self.cells.padded()[bit.byte..],
                band: bit.band,
                skip: start % 64,
                words: &mut row[start / 64..end.div_ceil(64)],
            });
            rows::clear_spare_bits(row, end);
        }
    }
}

/// A grid's rows, top to bottom.
pub(super) struct GridRows<'a> {
    pub(super) grid: &'a Grid,
    pub(super) next: usize,
}

impl RowSource for GridRows<'_> {
    fn width(&self) -> usize {
        self.grid.width()
    }

    fn read_row(&mut self, row: &mut [u64]) -> Result<bool, Error> {
        rows::check_length(row, self.width())?;
        if self.next == self.grid.height() {
            return Ok(false);
        }
        let area = self.grid.area();
        self.grid.read_row(area, self.next as i64, row);
        self.next += 1;
        Ok(true)
    }
}
