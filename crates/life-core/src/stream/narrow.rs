//! The pipeline for rows that are too short to be cut into eight.
//!
//! A block of rows is cut into eight *layers* of consecutive rows, and those are laid over one
//! another, one in each bit. A step moves every layer up by a row, so a layer needs the last two
//! rows of the layer above, and nothing from below. The first layer gets them from the block
//! before, which leaves two rows of each generation behind for it:
//!
//! ```text
//!           generation t                    generation t + 1       a block of 24 rows
//!           bit 0   bit 1  ...  bit 7       bit 0   bit 1  ...  bit 7
//! line 0    left    25          43
//! line 1    behind  26          44
//! line 2    24      27          45          23      26          44
//! line 3    25      28          46          24      27          45
//! line 4    26      29          47          25      28          46
//! ```
//!
//! Past a dead or live edge, only the nearest row and column are held in the edge's state. The
//! cells further out hold junk, which never reaches the board.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::board::{BLOCK_BYTES, Board};
use super::line::{FromLines, ToLines};
use crate::kernel::{Engine, Isa, Job, Kernel, MAX_BYTES, Strips, Vector, every_byte};
use crate::{Edges, Error, rows};

pub(super) struct Narrow<'a> {
    board: Board<'a>,
    engine: Engine,
    depth: i64,
    extent: Range<i64>,
    /// The words in a row.
    words: usize,
    /// Bytes from one line to the next.
    stride: usize,
    /// The most rows in a layer.
    tallest: usize,
    /// A block as rows, on its way in or out.
    block: Vec<u64>,
    /// For each generation but the last, the two rows above the block.
    behind: Vec<u64>,
    /// Two planes that take turns, from byte `start` on.
    memory: Vec<u8>,
    start: usize,
}

impl<'a> Narrow<'a> {
    /// Whether cutting such rows into eight would add more than a quarter in padding.
    pub(super) fn suits(width: usize) -> bool {
        width.wrapping_neg() % 512 > width / 4
    }

    pub(super) fn new(board: Board<'a>, depth: u64) -> Result<Self, Error> {
        let words = board.width.div_ceil(64);
        let stride = (board.width.max(MAX_BYTES) + 2).next_multiple_of(MAX_BYTES);
        let tallest = (BLOCK_BYTES / stride).max(32);
        // The line after a plane takes what is written past the cells of its last.
        let (memory, start) = board.planes(tallest as u64 + 3, stride)?;
        let blank = |height: u64| board.zeros(height * words as u64, height);
        let mut behind = blank(2 * depth)?;
        behind.fill(every_byte(board.outside()));
        Ok(Narrow {
            board,
            engine: Engine::new(board.rule),
            depth: depth as i64,
            extent: board.extent(),
            words,
            stride,
            tallest,
            block: blank(8 * tallest as u64)?,
            behind,
            memory,
            start,
        })
    }

    /// See [`Pipeline::run`](super::pipeline::Pipeline::run).
    pub(super) fn run<E>(
        mut self,
        mut wanted: Range<i64>,
        mut read: impl FnMut(Range<i64>, &mut [u64]) -> Result<i64, E>,
        mut write: impl FnMut(Range<i64>, &[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (depth, words, stride) = (self.depth, self.words, self.stride);
        let first = wanted.start - depth;
        let mut top = first.max(self.extent.start);
        while top < wanted.end + depth {
            let words_to = |y: i64| (y - top) as usize * words;
            let full = (top + 8 * self.tallest as i64).min(wanted.end + depth);
            let (asked, mut had) = (full.min(self.extent.end), top);
            if top < asked {
                had = read(top..asked, &mut self.block[..words_to(asked)])?;
                if had < asked {
                    (self.extent.end, wanted.end) = (had, wanted.end.min(had));
                }
            }
            // A short board, or the rest of a long one, needs no more than a short block.
            let most = (full.min(wanted.end + depth) - top) as u64;
            let most = most.min(self.extent.end.abs_diff(self.extent.start));
            let layer_rows = most.div_ceil(8).max(2) as usize;
            let end = top + 8 * layer_rows as i64;
            if top < had {
                let (at, cells) = (self.line(0, 2), &mut self.block[..words_to(end)]);
                cells[words_to(had)..].fill(0);
                Kernel::chosen().run(ToLines {
                    cells,
                    words,
                    lines: &mut self.memory[at..],
                    stride,
                });
            }

            // The other generations of this block are off the board, or above what is wanted.
            for t in (top - self.extent.end).max(0)..=depth {
                if end - t <= (first + t).max(self.extent.start) {
                    break;
                }
                self.hold(t, top - t..end - t);
                if t < depth {
                    self.step(t, layer_rows);
                }
            }

            let done = (top - depth).max(wanted.start)..(end - depth).min(wanted.end);
            if !done.is_empty() {
                let (at, cells) = (self.line(depth, 2), &mut self.block[..words_to(end)]);
                Kernel::chosen().run(FromLines {
                    lines: &self.memory[at..],
                    stride,
                    cells,
                    words,
                });
                let cells = &mut cells[words_to(done.start + depth)..words_to(done.end + depth)];
                for row in cells.chunks_exact_mut(words) {
                    rows::clear_spare_bits(row, self.board.width);
                }
                write(done, cells)?;
            }
            top = end;
        }
        Ok(())
    }

    /// Where in `memory` this line of generation `t` begins.
    fn line(&self, t: i64, line: usize) -> usize {
        self.start + (t as usize % 2 * (self.tallest + 3) + line) * self.stride
    }

    /// Restores the pins and the rows past the edges in generation `t`, which has these rows.
    fn hold(&mut self, t: i64, rows: Range<i64>) {
        let (layer_rows, cells) = ((rows.end - rows.start) as usize / 8, self.line(t, 2) + 1);
        let place = |y: i64| {
            let y = (y - rows.start) as usize;
            (cells + y % layer_rows * self.stride, 1 << (y / layer_rows))
        };
        for y in [self.extent.start - 1, self.extent.end] {
            if rows.contains(&y) {
                let (at, bit): (_, u8) = place(y);
                let bytes = &mut self.memory[at..at + self.board.width];
                let state = self.board.outside() & bit;
                (bytes.iter_mut()).for_each(|byte| *byte = (*byte & !bit) | state);
            }
        }
        self.board.pins_in(rows.clone(), |x, y, alive| {
            let (at, bit) = place(y);
            self.memory[at + x] = (self.memory[at + x] & !bit) | (u8::from(alive) * bit);
        });
    }

    /// Makes generation `t + 1` from generation `t`, with this many rows in each layer.
    fn step(&mut self, t: i64, layer_rows: usize) {
        let (width, words, stride) = (self.board.width, self.words, self.stride);
        let source = self.line(t, 0)..self.line(t, layer_rows + 3);
        let target = self.line(t + 1, 2)..self.line(t + 1, layer_rows + 2);
        let [source, target] = (self.memory.get_disjoint_mut([source, target]))
            .expect("each generation is in its own plane");
        Kernel::chosen().run(Seams {
            plane: source,
            stride,
            layer_rows,
            behind: &mut self.behind[t as usize * 2 * words..][..2 * words],
        });
        let lines = source.chunks_exact_mut(stride).take(layer_rows + 2);
        match self.board.edges {
            Edges::Wrap => {
                lines.for_each(|line| (line[0], line[width + 1]) = (line[width], line[1]))
            }
            Edges::Alive => lines.for_each(|line| (line[0], line[width + 1]) = (u8::MAX, u8::MAX)),
            Edges::Dead if width < MAX_BYTES => lines.for_each(|line| line[width + 1] = 0),
            // Nothing but zeros is ever written past the cells.
            Edges::Dead => {}
        }
        self.engine.run(Strips {
            source,
            target,
            stride,
            columns: 0..width.max(MAX_BYTES),
        });
    }
}

/// Fills a plane's first two lines, and leaves its last two rows behind for the next block.
struct Seams<'a> {
    plane: &'a mut [u8],
    stride: usize,
    layer_rows: usize,
    behind: &'a mut [u64],
}

impl Job for Seams<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let (low_bit, words) = (isa.splat(every_byte(1)), self.behind.len() / 2);
        for (line, row) in self.behind.chunks_exact_mut(words).enumerate() {
            for (word, at) in row.iter_mut().zip((line * self.stride + 1..).step_by(64)) {
                let above = mem::take(word);
                for part in 0..64 / I::Vector::BYTES {
                    let x = part * I::Vector::BYTES;
                    let last =
                        isa.load_bytes(&self.plane[at + x + self.layer_rows * self.stride..]);
                    *word |= last.gather(7) << x;
                    let seam =
                        last.shift_up(1).and_not(low_bit) | (isa.spread(above >> x) & low_bit);
                    seam.store_bytes(&mut self.plane[at + x..]);
                }
            }
        }
    }
}
