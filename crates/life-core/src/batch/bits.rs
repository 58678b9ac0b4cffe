//! Boards of one integer a row.
//!
//! A vector holds several consecutive rows. Loading it from one row earlier and one row later
//! lines each cell up with the cells above and below it, and shifting those three lines it up with
//! the columns beside it. So the circuit is given columns in place of rows.
//!
//! The rows are stepped in copies on the stack, which have room for the row past each end. A board
//! that fits stays there for all its generations. A taller one goes through them a part at a time,
//! once for each generation.

use super::Batch;
use crate::Edges;
use crate::kernel::{Circuit, Isa, MAX_BYTES, Row, StepJob, Vector};

/// An integer that holds one row of a board for [`Batch::advance_bits`]:
/// `u8`, `u16`, `u32` or `u64`.
///
/// The trait is sealed.
pub trait Word: Copy + sealed::Bits {}

mod sealed {
    use core::ops::{BitAnd, Not};

    pub trait Bits: bytemuck::Pod + Default + Not<Output = Self> + BitAnd<Output = Self> {
        /// The lowest bit of each such integer in a `u64`.
        const LOWEST_BITS: u64;

        /// So many of the low bits, from one to all.
        fn low_mask(count: u32) -> Self;
    }
}

macro_rules! words {
    ($($word:ty)*) => {$(
        impl Word for $word {}

        impl sealed::Bits for $word {
            const LOWEST_BITS: u64 = u64::MAX / <$word>::MAX as u64;

            #[inline]
            fn low_mask(count: u32) -> Self {
                Self::MAX >> (Self::BITS - count)
            }
        }
    )*};
}
words!(u8 u16 u32 u64);

/// The most rows that are stepped together. They are a whole number of vectors, even as bytes.
const PART: usize = MAX_BYTES;

/// Room for a part's rows from index 1 on, between the row above them and the row below.
type Part<W> = [W; PART + 2];

/// Steps whole boards. No side is 0, and a row's cells fit `W`.
pub(super) fn advance<W: Word>(batch: &Batch, rows: &mut [W], generations: u64) {
    let Batch {
        width,
        height,
        ref engine,
        edges,
    } = *batch;
    let parts = &mut [[W::default(); PART + 2]; 2];
    let mut advance_part = |rows: &mut [W], around, generations| {
        let count = rows.len();
        parts[0][1..=count].copy_from_slice(rows);
        engine.run(AdvancePart {
            parts,
            count,
            around,
            width: width as u32,
            edges,
            generations,
        });
        let result = &parts[(generations % 2) as usize][1..=count];
        for (row, next) in rows.iter_mut().zip(result) {
            *row = *next & W::low_mask(width as u32);
        }
    };
    for board in rows.chunks_mut(height) {
        if height <= PART {
            let around = edges.beyond(board[0], board[height - 1]);
            advance_part(board, around, generations);
            continue;
        }
        // Even with no generation to run, one pass clears the bits past the width.
        for _ in 0..generations.max(1) {
            let (mut above, past_the_end) = edges.beyond(board[0], board[height - 1]);
            for top in (0..height).step_by(PART) {
                let end = height.min(top + PART);
                let around = (above, board.get(end).copied().unwrap_or(past_the_end));
                above = board[end - 1];
                advance_part(&mut board[top..end], around, generations.min(1));
            }
        }
    }
}

/// Steps `parts[0]`, and leaves the result in `parts[generations % 2]`. Rows past `count`, and bits
/// past the width, are left with junk that never reaches a cell.
struct AdvancePart<'a, W> {
    parts: &'a mut [Part<W>; 2],
    count: usize,
    /// The row above and the row below, in the first generation. Later ones follow from the edges.
    around: (W, W),
    width: u32,
    edges: Edges,
    generations: u64,
}

impl<W: Word> StepJob for AdvancePart<'_, W> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, C: Circuit>(mut self, isa: I, circuit: C) {
        let sides = Sides::new::<I, W>(isa, self.width, self.edges);
        let count = self.count.min(PART);
        let row_bytes = size_of::<W>();
        let [source, target] = self.parts;
        let (mut source, mut target) = (source, target);
        for _ in 0..self.generations {
            (source[0], source[count + 1]) = self.around;
            let from: &[u8] = bytemuck::cast_slice(source);
            let to: &mut [u8] = bytemuck::cast_slice_mut(&mut target[1..]);
            for vector in 0..(count * row_bytes).div_ceil(I::Vector::BYTES) {
                let at = vector * I::Vector::BYTES;
                let above = isa.load_bytes(&from[at..]);
                let row = isa.load_bytes(&from[at + row_bytes..]);
                let below = isa.load_bytes(&from[at + 2 * row_bytes..]);
                let column = [above, row, below];
                let next = circuit.transposed().next(
                    Row::moved(
                        column,
                        #[inline(always)]
                        |cells| sides.left_of(cells),
                    ),
                    Row::new(above, row, below),
                    Row::moved(
                        column,
                        #[inline(always)]
                        |cells| sides.right_of(cells),
                    ),
                );
                next.store_bytes(&mut to[at..]);
            }
            (source, target) = (target, source);
            self.around = self.edges.beyond(source[1], source[count]);
        }
    }
}

/// How the cells of a vector of rows find the cells beside them.
#[derive(Clone, Copy)]
struct Sides<V> {
    /// The bit of each row's first cell, and of its last.
    first: V,
    last: V,
    /// How far apart those are.
    distance: u32,
    edges: Edges,
}

impl<V: Vector> Sides<V> {
    #[inline(always)]
    fn new<I: Isa<Vector = V>, W: Word>(isa: I, width: u32, edges: Edges) -> Self {
        Sides {
            first: isa.splat(W::LOWEST_BITS),
            last: isa.splat(W::LOWEST_BITS << (width - 1)),
            distance: width - 1,
            edges,
        }
    }

    /// Each cell's left neighbour, in that cell's bit.
    #[inline(always)]
    fn left_of(self, cells: V) -> V {
        self.with_end(
            cells.shift_up(1),
            self.first,
            cells.shift_down(self.distance),
        )
    }

    #[inline(always)]
    fn right_of(self, cells: V) -> V {
        self.with_end(
            cells.shift_down(1),
            self.last,
            cells.shift_up(self.distance),
        )
    }

    /// Replaces the bits at one `end` of the rows by what lies past that edge.
    #[inline(always)]
    fn with_end(self, shifted: V, end: V, other_end: V) -> V {
        match self.edges {
            Edges::Dead => shifted.and_not(end),
            Edges::Wrap => shifted.and_not(end) | (other_end & end),
            Edges::Alive => shifted | end,
        }
    }
}
