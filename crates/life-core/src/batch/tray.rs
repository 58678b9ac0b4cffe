//! Many small boards as one table of bytes, which the stencil steps.
//!
//! A *slot* is the room for one board, with a spare byte all round it. The slots stand side by
//! side, and each bit of their bytes is another board:
//!
//! ```text
//!           slot 0      slot 1      slot 2        24 boards of 3 × 2
//! line 0    . . . . .   . . . . .   . . . . .
//! line 1    . # # # .   . # # # .   . # # # .     bit 0: boards 0, 1 and 2
//! line 2    . # # # .   . # # # .   . # # # .     bit 1: boards 3, 4 and 5, and so on
//! line 3    . . . . .   . . . . .   . . . . .
//! ```
//!
//! The spare bytes are stepped with the rest, and set again before each generation.

use alloc::vec::Vec;
use core::ops::Range;

use crate::kernel::{Engine, MAX_BYTES, Strips};
use crate::{Cell, Edges, Error, rows};

pub(super) struct Tray {
    width: usize,
    height: usize,
    slots: usize,
    /// Bytes from one line to the next.
    stride: usize,
    /// Two planes, from byte `start` on. That puts byte 1 of each line on a vector's boundary.
    memory: Vec<u8>,
    start: usize,
    /// Whether the present generation is in the second plane.
    is_swapped: bool,
}

impl Tray {
    /// Room for as many of these boards as fit the cache. No side is 0.
    #[inline]
    pub(super) fn new(width: usize, height: usize, boards: usize) -> Result<Tray, Error> {
        /// Two planes of this size fit a first-level cache.
        const PLANE_BYTES: usize = 12 << 10;
        let line_bytes = (PLANE_BYTES / (height + 2)).max(MAX_BYTES);
        let slots = (line_bytes / (width + 2)).clamp(1, boards.div_ceil(8));
        let stride = (slots * (width + 2))
            .max(MAX_BYTES + 2)
            .next_multiple_of(MAX_BYTES);
        let bytes = 2 * (height + 2) * stride + MAX_BYTES;
        let memory: Vec<u8> = rows::zeros(bytes as u64, width as u64, height as u64)?;
        Ok(Tray {
            width,
            height,
            slots,
            stride,
            start: MAX_BYTES - 1 - memory.as_ptr().addr() % MAX_BYTES,
            memory,
            is_swapped: false,
        })
    }

    /// The most cells that it takes at once.
    #[inline]
    pub(super) fn capacity(&self) -> usize {
        8 * self.cells_in_a_bit()
    }

    /// Takes whole boards of valid cells. They are first laid over one another in the idle plane,
    /// end to end as the caller has them, so that the loop is long however small a board is.
    pub(super) fn load<C: Cell>(&mut self, cells: &[C]) {
        let (length, rows) = (self.cells_in_a_bit(), self.rows());
        let [plane, idle] = self.planes();
        idle[..length].fill(0);
        read_eighths(cells, length, |at, cells| {
            for (byte, cell) in idle[at..at + cells.len()].iter_mut().zip(cells) {
                *byte = *byte << 1 | cell.low_bits();
            }
        });
        rows.for_each(|(row, in_slot)| plane[in_slot].copy_from_slice(&idle[row]));
    }

    /// The reverse of [`load`](Self::load).
    pub(super) fn unload<C: Cell>(&mut self, cells: &mut [C]) {
        let (length, rows) = (self.cells_in_a_bit(), self.rows());
        let [plane, idle] = self.planes();
        rows.for_each(|(row, in_slot)| idle[row].copy_from_slice(&plane[in_slot]));
        for (bit, cells) in cells.chunks_mut(length).enumerate() {
            for (cell, byte) in cells.iter_mut().zip(&*idle) {
                *cell = C::from_low_bits(u8::from(byte & 1 << bit != 0));
            }
        }
    }

    #[inline]
    pub(super) fn advance(&mut self, engine: &Engine, edges: Edges, generations: u64) {
        let (width, stride) = (self.width, self.stride);
        let (used, lines) = (self.slots * (width + 2), self.height * stride);
        for _ in 0..generations {
            let [source, target] = self.planes();
            let (above, rest) = source.split_at_mut(stride);
            let (cells, below) = rest.split_at_mut(lines);
            for line in cells.chunks_exact_mut(stride) {
                for row in line[..used].chunks_exact_mut(width + 2) {
                    (row[0], row[width + 1]) = edges.beyond(row[1], row[width]);
                }
            }
            let (first, last) = (&cells[..stride], &cells[lines - stride..]);
            for x in 0..stride {
                (above[x], below[x]) = edges.beyond(first[x], last[x]);
            }
            let strips = Strips {
                source,
                target: &mut target[stride..stride + lines],
                stride,
                columns: (used - 2).max(MAX_BYTES),
            };
            sweep(engine, strips);
            self.is_swapped = !self.is_swapped;
        }
    }

    #[inline]
    fn cells_in_a_bit(&self) -> usize {
        self.slots * self.width * self.height
    }

    /// The present generation, and the idle plane.
    #[inline]
    fn planes(&mut self) -> [&mut [u8]; 2] {
        let bytes = (self.height + 2) * self.stride;
        let (first, second) = self.memory[self.start..][..2 * bytes].split_at_mut(bytes);
        if self.is_swapped {
            [second, first]
        } else {
            [first, second]
        }
    }

    /// Each row's bytes when the boards lie end to end, and its bytes in a plane.
    #[inline]
    fn rows(&self) -> impl Iterator<Item = (Range<usize>, Range<usize>)> + use<> {
        let Tray {
            width,
            height,
            stride,
            ..
        } = *self;
        (0..self.slots).flat_map(move |slot| {
            (0..height).map(move |y| {
                let row = (slot * height + y) * width;
                let in_slot = (y + 1) * stride + slot * (width + 2) + 1;
                (row..row + width, in_slot..in_slot + width)
            })
        })
    }
}

/// Whether every cell is 0 or 1.
pub(super) fn are_valid<C: Cell>(cells: &[C]) -> bool {
    let mut are_valid = true;
    read_eighths(cells, cells.len().div_ceil(8), |_, cells| {
        are_valid &= C::are_valid(cells);
    });
    are_valid
}

/// Cuts `cells` into up to eight parts of `length`, and gives `visit` a block of each in turn, from
/// the last part to the first, with the block's place in its part. Memory serves eight streams at
/// once half as fast again as it serves one.
#[inline(always)]
fn read_eighths<C>(cells: &[C], length: usize, mut visit: impl FnMut(usize, &[C])) {
    let block = 256 / size_of::<C>();
    for at in (0..length).step_by(block) {
        for part in (0..8).rev() {
            let rest = cells.get(part * length + at..).unwrap_or_default();
            match rest.len().min(length - at) {
                // A constant length spares the loop its tests.
                count if count >= block => visit(at, &rest[..block]),
                count => visit(at, &rest[..count]),
            }
        }
    }
}

/// Runs the stencil that this crate has compiled for `Grid`. Inline, it would be compiled again.
#[inline(never)]
fn sweep(engine: &Engine, strips: Strips<'_>) {
    engine.run(strips);
}
