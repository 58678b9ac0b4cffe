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
//! The spare bytes stand for what lies past a board's edges. They are stepped with the rest, and set
//! again before each generation.
//!
//! There are two such tables, called *planes*. One has the present generation. The *idle* one
//! receives the next, and is working space while boards are put in and taken out.

use alloc::vec::Vec;

use crate::kernel::{Engine, Isa, Job, Kernel, MAX_BYTES, Strips};
use crate::{Cell, Edges, Error, rows};

/// Rows are copied in pieces of this many bytes, as a call to copy a short row takes longer than the
/// copying does. A row's last piece may run on past its end.
const PIECE: usize = 32;

pub(super) struct Tray {
    width: usize,
    height: usize,
    /// The slots in use. Only the last boards of a slice leave any empty.
    slots: usize,
    /// Bytes from one line to the next. After the last slot, a line has room for a [`PIECE`].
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
        let stride = (slots * (width + 2) + PIECE)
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

    /// Steps whole boards of valid cells, a trayful at a time.
    pub(super) fn advance<C: Cell>(
        mut self,
        cells: &mut [C],
        engine: &Engine,
        edges: Edges,
        generations: u64,
    ) {
        let size = self.width * self.height;
        for boards in cells.chunks_mut(8 * self.slots * size) {
            self.slots = boards.len().div_ceil(8 * size);
            Kernel::chosen().run(Load(&mut self, boards));
            for _ in 0..generations {
                self.step(engine, edges);
            }
            Kernel::chosen().run(Unload(&mut self, boards));
        }
    }

    #[inline]
    fn step(&mut self, engine: &Engine, edges: Edges) {
        let (width, stride) = (self.width, self.stride);
        let used = self.slots * (width + 2);
        let lines = self.height * stride;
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
            columns: 0..(used - 2).max(MAX_BYTES),
        };
        sweep(engine, strips);
        self.is_swapped = !self.is_swapped;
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

    /// The cells that one bit of the tray's bytes holds: a board for each slot.
    #[inline]
    fn cells_in_a_bit(&self) -> usize {
        self.slots * self.width * self.height
    }

    /// Calls `copy(packed, in_slot)` for each [`PIECE`] of each row. `packed` is its place in the idle
    /// plane, where the boards lie end to end. A row's last piece comes first, and the rows and slots
    /// come in order, so a piece that runs on past its row spoils only bytes that are copied later.
    #[inline(always)]
    fn for_each_piece(&mut self, copy: impl Fn(&mut [u8], &mut [u8])) {
        let Tray {
            width,
            height,
            slots,
            stride,
            ..
        } = *self;
        let [plane, idle] = self.planes();
        for slot in 0..slots {
            for x in (0..width).step_by(PIECE).rev() {
                let in_line = slot * (width + 2) + 1 + x;
                let mut row = slot * height * width + x;
                for line in plane[stride..][..height * stride].chunks_exact_mut(stride) {
                    copy(
                        &mut idle[row..row + PIECE],
                        &mut line[in_line..in_line + PIECE],
                    );
                    row += width;
                }
            }
        }
    }
}

/// Puts whole boards in the tray. They are first laid over one another in the idle plane, end to end
/// as the caller has them, so that this loop is long however small a board is.
struct Load<'a, C>(&'a mut Tray, &'a [C]);

impl<C: Cell> Job for Load<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, _: I) {
        let Load(tray, cells) = self;
        let length = tray.cells_in_a_bit();
        let [_, idle] = tray.planes();
        let mut parts = [cells; 8];
        for (bit, part) in parts.iter_mut().enumerate() {
            *part = &cells[part_start(bit, length, cells.len())..][..length];
        }
        let idle = &mut idle[..length];
        for at in 0..length {
            let mut byte = 0;
            for bit in (0..8).rev() {
                byte = byte + byte + parts[bit][at].low_bits();
            }
            idle[at] = byte;
        }
        tray.for_each_piece(|packed, in_slot| in_slot.copy_from_slice(packed));
    }
}

/// The reverse of [`Load`].
struct Unload<'a, C>(&'a mut Tray, &'a mut [C]);

impl<C: Cell> Job for Unload<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, _: I) {
        let Unload(tray, cells) = self;
        tray.for_each_piece(|packed, in_slot| packed.copy_from_slice(in_slot));
        let length = tray.cells_in_a_bit();
        let [_, idle] = tray.planes();
        for bit in 0..8 {
            let start = part_start(bit, length, cells.len());
            for (cell, byte) in cells[start..start + length].iter_mut().zip(&*idle) {
                *cell = C::from_low_bits(byte >> bit & 1);
            }
        }
    }
}

/// Where one of eight parts begins, if each is `length` of `total` items. A part that would pass the
/// end is moved back. It then repeats some boards of the part before, which does no harm.
#[inline(always)]
fn part_start(part: usize, length: usize, total: usize) -> usize {
    (part * length).min(total - length)
}

/// Whether every cell is 0 or 1.
///
/// It reads a block from each of eight parts in turn, because memory serves eight streams at once
/// faster than it serves one.
pub(super) fn are_valid<C: Cell>(cells: &[C]) -> bool {
    let length = cells.len().div_ceil(8);
    let block = 256 / size_of::<C>();
    if length < block {
        return C::are_valid(cells);
    }
    (0..length).step_by(block).all(|at| {
        let at = at.min(length - block);
        (0..8)
            .all(|part| C::are_valid(&cells[part_start(part, length, cells.len()) + at..][..block]))
    })
}

/// Runs the stencil that this crate has compiled for `Grid`. Inline, it would be compiled again.
#[inline(never)]
fn sweep(engine: &Engine, strips: Strips<'_>) {
    engine.run(strips);
}
