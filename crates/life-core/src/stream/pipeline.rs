//! Many generations in one pass over the rows.
//!
//! Generation `t` of a row needs generation `t - 1` of the row below it, so each generation
//! trails the one before by a row. Two planes take turns, and generation `t` of a row
//! overwrites generation `t - 2`, which nothing needs any more:
//!
//! ```text
//! row       10  11  12  13  14  15  | 16 is the next to be read
//! plane 0    4   4   2   2   0   0  |        the generation that each slot holds,
//! plane 1    3   3   3   1   1      |        in a pipeline of depth 4
//! ```
//!
//! Rows are read a block at a time, and the block goes through every generation while it is
//! in the cache. The planes have some slack; when that is used up, the rows still needed
//! slide back to the start. Two rows a generation and the slack make three.

use alloc::vec::Vec;
use core::ops::Range;

use super::sweep::Sweep;
use crate::geometry::PLANE;
use crate::kernel::{Engine, MAX_BYTES};
use crate::{Edges, Error, Rule, rows};

/// The memory for rows that [`advance`](super::advance) has, and a board on disk by default.
pub(super) const MEMORY_LIMIT: u64 = 256 << 20;

/// The words in the widest vector.
const ALIGN: usize = MAX_BYTES / 8;

/// The words from one row's slot to the next.
fn stride(width: u64) -> u64 {
    // An odd number of cache lines keeps the rows of a block out of each other's cache sets.
    ((width.div_ceil(64).div_ceil(ALIGN as u64) + 1) | 1) * ALIGN as u64
}

/// The most generations whose rows fit in `limit` bytes, unless not even a plain copy fits.
///
/// A shallow pipeline takes up to half a mebibyte more, to step whole blocks.
pub(super) fn depth_within(width: u64, limit: u64) -> Option<u64> {
    Some((limit / (stride(width) * 8)).checked_sub(4)? / 3)
}

/// The error for a pipeline that [`depth_within`] does not allow.
pub(super) fn too_deep(width: u64, depth: u64, limit: u64) -> Error {
    let plural = if depth == 1 { "" } else { "s" };
    Error::MemoryLimit {
        what: alloc::format!("a pass of {depth} generation{plural} over rows of {width} cells"),
        limit,
    }
}

/// Puts the pinned cells of row `y` back as pinned.
pub(super) type Hold<'a> = &'a dyn Fn(i64, &mut [u64]);

/// What the rows are part of.
#[derive(Clone, Copy)]
pub(super) struct Board<'a> {
    pub(super) width: usize,
    /// `None` if only the end of the rows tells.
    pub(super) height: Option<u64>,
    pub(super) edges: Edges,
    pub(super) rule: Rule,
    pub(super) hold: Option<Hold<'a>>,
}

pub(super) struct Pipeline<'a> {
    board: Board<'a>,
    engine: Engine,
    depth: i64,
    /// The rows that exist. Any other is dead in every generation. A torus repeats without end.
    extent: Range<i64>,
    stride: usize,
    /// The rows read at a time.
    block: i64,
    /// The slots in a plane.
    slots: usize,
    /// The row in each plane's first slot.
    base: i64,
    /// Both planes, from word `start` on, which puts every row on a vector's boundary.
    memory: Vec<u64>,
    start: usize,
}

impl<'a> Pipeline<'a> {
    /// A pipeline of `depth` generations, which the caller has held to its limit.
    pub(super) fn new(board: Board<'a>, depth: u64) -> Result<Self, Error> {
        const BLOCK_ROWS: u64 = 16;
        const BLOCK_WORDS: u64 = 32 << 10;
        let stride = stride(board.width as u64);
        let slack = (depth / 2).max((BLOCK_WORDS / stride).clamp(1, BLOCK_ROWS));
        let slots = depth + 1 + slack;

        let mut memory = Vec::new();
        let words = usize::try_from(2 * slots * stride + 2 * ALIGN as u64).unwrap_or(usize::MAX);
        memory
            .try_reserve_exact(words)
            .map_err(|_| Error::TooLarge {
                width: board.width as u64,
                height: 2 * slots,
            })?;
        memory.resize(words, 0);
        Ok(Pipeline {
            board,
            engine: Engine::new(board.rule),
            depth: depth as i64,
            extent: match board.edges {
                Edges::Dead => 0..board.height.map_or(PLANE, |height| height as i64),
                Edges::Wrap => -PLANE..PLANE,
            },
            stride: stride as usize,
            block: slack.min(BLOCK_ROWS) as i64,
            slots: slots as usize,
            base: 0,
            start: 2 * ALIGN - 1 - memory.as_ptr().addr() / 8 % ALIGN,
            memory,
        })
    }

    /// Gives `write` the last generation of the `wanted` rows, in order.
    ///
    /// `read` is asked for those rows and for `depth` more at each end, in order, as far as
    /// they exist. It returns `false` if the board ends before that row.
    pub(super) fn run<E>(
        mut self,
        mut wanted: Range<i64>,
        mut read: impl FnMut(i64, &mut [u64]) -> Result<bool, E>,
        mut write: impl FnMut(i64, &[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (width, depth) = (self.board.width, self.depth);
        let cells = 1..1 + width.div_ceil(64);
        let first = wanted.start - depth;
        let mut front = first;
        self.base = first;
        while front < wanted.end + depth {
            let new = front..(front + self.block).min(wanted.end + depth);
            self.make_room(new.clone());
            for y in new.clone() {
                if self.extent.contains(&y) && !read(y, &mut self.slot(0, y)[cells.clone()])? {
                    self.extent.end = y;
                    wanted.end = wanted.end.min(y);
                }
                if self.extent.contains(&y) {
                    set_sides(width, self.board.edges, self.slot(0, y));
                } else {
                    self.slot(0, y).fill(0);
                    self.slot(1, y).fill(0);
                }
            }
            for t in (new.start - self.extent.end + 1).max(1)..=depth {
                let known = (first + t).max(self.extent.start);
                if new.end - t <= known {
                    break;
                }
                let rows = (new.start - t).max(known)..(new.end - t).min(self.extent.end);
                self.step(rows, t);
            }
            for y in (new.start - depth).max(wanted.start)..(new.end - depth).min(wanted.end) {
                let row = &mut self.slot(depth, y)[cells.clone()];
                rows::clear_spare_bits(row, width);
                write(y, row)?;
            }
            front = new.end;
        }
        Ok(())
    }

    /// Where in `memory` these rows of generation `t` are.
    fn place(&self, t: i64, rows: Range<i64>) -> Range<usize> {
        let plane = self.start + t as usize % 2 * self.slots * self.stride;
        let at = |y: i64| plane + (y - self.base) as usize * self.stride;
        at(rows.start)..at(rows.end)
    }

    fn slot(&mut self, t: i64, y: i64) -> &mut [u64] {
        let place = self.place(t, y..y + 1);
        &mut self.memory[place]
    }

    fn make_room(&mut self, new: Range<i64>) {
        if new.end - self.base > self.slots as i64 {
            let kept = new.start - self.depth - 1..new.start;
            for plane in 0..2 {
                let from = self.place(plane, kept.clone());
                let to = self.place(plane, self.base..self.base).start;
                self.memory.copy_within(from, to);
            }
            self.base = kept.start;
        }
    }

    /// Makes generation `t` of some rows from generation `t - 1`.
    fn step(&mut self, rows: Range<i64>, t: i64) {
        let (board, stride) = (self.board, self.stride);
        let words = board.width.div_ceil(64);
        let source = self.place(t - 1, rows.start - 1..rows.end + 1);
        let target = self.place(t, rows.clone());
        let [source, target] = self
            .memory
            .get_disjoint_mut([source, target])
            .expect("each generation is in its own plane");
        self.engine.run(Sweep {
            words,
            stride,
            source,
            target,
        });
        for (y, slot) in rows.zip(target.chunks_exact_mut(stride)) {
            if let Some(hold) = board.hold {
                hold(y, &mut slot[1..=words]);
            }
            set_sides(board.width, board.edges, slot);
        }
    }
}

/// Sets the cell on either side of a slot's row. No cell further out matters.
#[inline]
fn set_sides(width: usize, edges: Edges, slot: &mut [u64]) {
    let (last, past) = (63 + width, 64 + width);
    let (left, right) = match edges {
        Edges::Dead => (0, 0),
        Edges::Wrap => (slot[last / 64] >> (last % 64), slot[1] & 1),
    };
    slot[0] = left << 63;
    slot[past / 64] = (slot[past / 64] & !(1 << (past % 64))) | right << (past % 64);
}
