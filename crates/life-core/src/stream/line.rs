//! A row as the stencil wants it.
//!
//! The row is cut into eight segments of whole words, and those are laid over one another:
//!
//! ```text
//!           bit 0     bit 1      ...  bit 7              a row of 512 cells
//! byte 0    (spare: the cells left of those of byte 1)
//! byte 1    cell 0    cell 64         cell 448
//! ...
//! byte 64   cell 63   cell 127        cell 511
//! byte 65   (spare: the cells right of those of byte 64)
//! ```
//!
//! Turning a row into a line and back costs as much as a few generations, and spares every
//! generation between them its shifts. The first cell past the row's end stands for what lies
//! past the edge. Those further out hold junk, which never reaches the row.

use core::ops::Range;

use crate::Edges;
use crate::kernel::{Isa, Job, Vector, every_byte};

/// One bit of a line.
#[derive(Clone, Copy)]
struct LineBit {
    byte: usize,
    bit: u32,
}

impl LineBit {
    fn of(x: usize, columns: usize) -> LineBit {
        LineBit {
            byte: 1 + x % columns,
            bit: (x / columns) as u32,
        }
    }
}

/// The shape of every line of a board.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// Cells in a segment, and so bytes in a line less the spare ones.
    pub(super) columns: usize,
    /// Bytes from one line to the next.
    pub(super) stride: usize,
    edges: Edges,
    last_cell: LineBit,
    /// Its bit is 8 if the segments are full.
    past_end: LineBit,
}

impl Shape {
    pub(super) fn new(width: usize, edges: Edges) -> Shape {
        // The row ends within the last 512 columns, which a slab leaves for the edge.
        let columns = width.div_ceil(512).max(1) * 64;
        Shape {
            columns,
            stride: Shape::stride_for(width as u64) as usize,
            edges,
            last_cell: LineBit::of(width.saturating_sub(1), columns),
            past_end: LineBit::of(width, columns),
        }
    }

    pub(super) fn stride_for(width: u64) -> u64 {
        // An odd number of cache lines keeps the lines of a block out of each other's cache sets.
        ((width.div_ceil(512).max(1) + 1) | 1) * 64
    }

    /// The words in a row that is padded to fill its segments.
    pub(super) fn padded_words(&self) -> usize {
        self.columns / 8
    }

    /// Sets cell `x`, if it is in one of these columns.
    pub(super) fn set_cell(&self, line: &mut [u8], columns: &Range<usize>, x: usize, alive: bool) {
        let LineBit { byte, bit } = LineBit::of(x, self.columns);
        if columns.contains(&(byte - 1)) {
            line[byte] = (line[byte] & !(1 << bit)) | u8::from(alive) << bit;
        }
    }

    /// Gives the cells at the ends of each row and of each segment their neighbours.
    pub(super) fn set_sides(self, lines: &mut [u8]) {
        let (columns, last, past) = (self.columns, self.last_cell, self.past_end);
        let past_mask = (1_u32 << past.bit) as u8;
        let lines = lines.chunks_exact_mut(self.stride);
        match self.edges {
            Edges::Dead => lines.for_each(|line| {
                line[past.byte] &= !past_mask;
                (line[0], line[columns + 1]) = (line[columns] << 1, line[1] >> 1);
            }),
            Edges::Alive => lines.for_each(|line| {
                line[past.byte] |= past_mask;
                (line[0], line[columns + 1]) = (line[columns] << 1 | 1, line[1] >> 1 | 1 << 7);
            }),
            Edges::Wrap => lines.for_each(|line| {
                let (left, right) = (line[last.byte] >> last.bit & 1, line[1] & 1);
                line[past.byte] = (line[past.byte] & !past_mask) | (right * past_mask);
                (line[0], line[columns + 1]) = (line[columns] << 1 | left, line[1].rotate_right(1));
            }),
        }
    }
}

/// Lays the eight equal parts of `cells` over one another, so many `words` of each to a line.
pub(super) struct ToLines<'a> {
    pub(super) cells: &'a [u64],
    pub(super) words: usize,
    pub(super) lines: &'a mut [u8],
    pub(super) stride: usize,
}

impl Job for ToLines<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let len = self.cells.len() / 8;
        let layers: [_; 8] = core::array::from_fn(|bit| &self.cells[bit * len..][..len]);
        let (mut word, mut line) = (0, 1);
        while word < len {
            let chunks = self.lines[line..].as_chunks_mut::<64>().0;
            for (word, bytes) in (word..len.min(word + self.words)).zip(chunks) {
                for part in 0..64 / I::Vector::BYTES {
                    let (at, mut cells) = (part * I::Vector::BYTES, isa.splat(0));
                    for (bit, layer) in layers.iter().enumerate() {
                        let own = isa.splat(every_byte(1 << bit));
                        cells = cells | (isa.spread(layer[word] >> at) & own);
                    }
                    cells.store_bytes(&mut bytes[at..]);
                }
            }
            (word, line) = (word + self.words, line + self.stride);
        }
    }
}

/// The reverse of [`ToLines`].
pub(super) struct FromLines<'a> {
    pub(super) lines: &'a [u8],
    pub(super) stride: usize,
    pub(super) cells: &'a mut [u64],
    pub(super) words: usize,
}

impl Job for FromLines<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let len = self.cells.len() / 8;
        let (mut word, mut line) = (0, 1);
        while word < len {
            let chunks = self.lines[line..].as_chunks::<64>().0;
            for (word, bytes) in (word..len.min(word + self.words)).zip(chunks) {
                for bit in 0..8 {
                    let mut cells = 0;
                    for part in 0..64 / I::Vector::BYTES {
                        let at = part * I::Vector::BYTES;
                        cells |= isa.load_bytes(&bytes[at..]).gather(bit) << at;
                    }
                    self.cells[bit as usize * len + word] = cells;
                }
            }
            (word, line) = (word + self.words, line + self.stride);
        }
    }
}
