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
//!
//! A block of very wide rows does not fit the cache, so it goes through the generations a tile
//! of columns at a time, each generation trailing the one before here too. The two ends of a
//! line are neighbours, and are filled in last:
//!
//! ```text
//! generation 3   E E 1 1 2 2 2 2 3 3 E E E
//! generation 2   E 1 1 1 1 2 2 2 2 3 3 E E
//! generation 1   1 1 1 1 1 1 2 2 2 2 3 3 E      tiles 1 to 3, and then the ends
//! ```

use alloc::vec::Vec;
use core::ops::Range;

use super::line::{Fold, Shape, Sweep, Unfold};
use crate::geometry::PLANE;
use crate::kernel::{Engine, Kernel, MAX_BYTES};
use crate::{Edges, Error, Rule, rows};

/// The memory for rows that [`advance`](super::advance) has, and a board on disk by default.
pub(super) const MEMORY_LIMIT: u64 = 256 << 20;

/// The most generations whose rows fit in `limit` bytes, unless not even a plain copy fits.
///
/// A shallow pipeline takes up to half a mebibyte more, to step whole blocks.
pub(super) fn depth_within(width: u64, limit: u64) -> Option<u64> {
    Some((limit / Shape::stride_for(width)).checked_sub(7)? / 3)
}

/// The error for a pipeline that [`depth_within`] does not allow.
pub(super) fn too_deep(width: u64, depth: u64, limit: u64) -> Error {
    let plural = if depth == 1 { "" } else { "s" };
    Error::MemoryLimit {
        what: alloc::format!("a pass of {depth} generation{plural} over rows of {width} cells"),
        limit,
    }
}

/// Tells the column and the state of each pinned cell of a row.
pub(super) type PinsOf<'a> = &'a dyn Fn(i64, &mut dyn FnMut(usize, bool));

/// What the rows are part of.
#[derive(Clone, Copy)]
pub(super) struct Board<'a> {
    pub(super) width: usize,
    /// `None` if only the end of the rows tells.
    pub(super) height: Option<u64>,
    pub(super) edges: Edges,
    pub(super) rule: Rule,
    pub(super) pins_of: Option<PinsOf<'a>>,
}

pub(super) struct Pipeline<'a> {
    board: Board<'a>,
    engine: Engine,
    depth: i64,
    /// The rows that exist. Any other is dead in every generation. A torus repeats without end.
    extent: Range<i64>,
    shape: Shape,
    /// The rows read at a time.
    block: i64,
    /// The slots in a plane. One more follows them, so that a tile's slice ends in its own plane.
    slots: usize,
    /// The row in each plane's first slot.
    base: i64,
    /// Both planes, from byte `start` on, which puts every line's cells on a vector's boundary.
    memory: Vec<u8>,
    start: usize,
}

impl<'a> Pipeline<'a> {
    /// A pipeline of `depth` generations, which the caller has held to its limit.
    pub(super) fn new(board: Board<'a>, depth: u64) -> Result<Self, Error> {
        /// Two blocks of this size fit a first-level cache.
        const BLOCK_BYTES: u64 = 12 << 10;
        const SLACK_BYTES: u64 = 256 << 10;
        let shape = Shape::new(board.width, board.edges);
        let stride = shape.stride as u64;
        let block = (BLOCK_BYTES / stride).max(16);
        let slack = (depth / 2).max((SLACK_BYTES / stride).clamp(1, 4 * block));
        let slots = depth + 1 + slack;

        let mut memory = Vec::new();
        let bytes =
            usize::try_from(2 * (slots + 1) * stride + MAX_BYTES as u64).unwrap_or(usize::MAX);
        let (width, height) = (board.width as u64, 2 * slots);
        let reserved = memory.try_reserve_exact(bytes);
        reserved.map_err(|_| Error::TooLarge { width, height })?;
        memory.resize(bytes, 0);
        Ok(Pipeline {
            board,
            engine: Engine::new(board.rule),
            depth: depth as i64,
            extent: match board.edges {
                Edges::Dead => 0..board.height.map_or(PLANE, |height| height as i64),
                Edges::Wrap => -PLANE..PLANE,
            },
            shape,
            block: slack.min(block) as i64,
            slots: slots as usize,
            base: 0,
            start: MAX_BYTES - 1 - memory.as_ptr().addr() % MAX_BYTES,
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
        let (shape, kernel, words) = (self.shape, Kernel::chosen(), width.div_ceil(64));
        let row = &mut alloc::vec![0; shape.padded_words()];
        let first = wanted.start - depth;
        let mut front = first;
        self.base = first;
        while front < wanted.end + depth {
            let new = front..(front + self.block).min(wanted.end + depth);
            self.make_room(new.clone());
            for y in new.clone() {
                if self.extent.contains(&y) && !read(y, &mut row[..words])? {
                    self.extent.end = y;
                    wanted.end = wanted.end.min(y);
                }
                if self.extent.contains(&y) {
                    let line = self.slot(0, y);
                    kernel.run(Fold { row, line });
                    shape.set_sides(line);
                } else {
                    self.slot(0, y).fill(0);
                    self.slot(1, y).fill(0);
                }
            }
            self.step_block(new.clone(), first);
            for y in (new.start - depth).max(wanted.start)..(new.end - depth).min(wanted.end) {
                let line = self.slot(depth, y);
                kernel.run(Unfold { line, row });
                rows::clear_spare_bits(row, width);
                write(y, &row[..words])?;
            }
            front = new.end;
        }
        Ok(())
    }

    /// Where in `memory` these rows of generation `t` are.
    fn place(&self, t: i64, rows: Range<i64>) -> Range<usize> {
        let plane = self.start + t as usize % 2 * (self.slots + 1) * self.shape.stride;
        let at = |y: i64| plane + (y - self.base) as usize * self.shape.stride;
        at(rows.start)..at(rows.end)
    }

    fn slot(&mut self, t: i64, y: i64) -> &mut [u8] {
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

    /// Takes each generation as far as the `new` rows allow. Reading began at row `first`.
    fn step_block(&mut self, new: Range<i64>, first: i64) {
        /// The columns in a tile, and the most that are stepped without tiles.
        const TILE: usize = 4096;
        const UNTILED: usize = 3 * TILE;
        /// The generations that a tile goes through. The ends must not meet within so many.
        const TILE_DEPTH: usize = 32;

        let (extent, columns) = (self.extent.clone(), self.shape.columns);
        let rows_of = |t: i64| {
            (new.start - t).max(first + t).max(extent.start)..(new.end - t).min(extent.end)
        };
        let least = (new.start - extent.end + 1).max(1);
        let due = (least..=self.depth).take_while(|t| !rows_of(*t).is_empty());
        let due = least..least + due.count() as i64;
        if columns <= UNTILED {
            for t in due {
                self.step(rows_of(t), t, 0..columns);
            }
            return;
        }
        let inner = columns - Shape::EDGE_COLUMNS;
        for start in due.clone().step_by(TILE_DEPTH) {
            let trailing = (start..due.end)
                .zip((0..).step_by(MAX_BYTES))
                .take(TILE_DEPTH);
            for tile in (0..inner).step_by(TILE) {
                for (t, lag) in trailing.clone() {
                    let from = tile.saturating_sub(lag).max(lag);
                    self.step(rows_of(t), t, from..(tile + TILE).min(inner) - lag);
                }
            }
            for (t, lag) in trailing {
                self.step(rows_of(t), t, 0..lag);
                self.step(rows_of(t), t, inner - lag..columns);
            }
        }
    }

    /// Makes generation `t` of some columns of some lines from generation `t - 1`.
    /// The last columns must come last.
    fn step(&mut self, rows: Range<i64>, t: i64, columns: Range<usize>) {
        if columns.is_empty() {
            return;
        }
        let (shape, stride) = (&self.shape, self.shape.stride);
        let [source, target] = [
            self.place(t - 1, rows.start - 1..rows.end + 1),
            self.place(t, rows.clone()),
        ]
        .map(|lines| lines.start..lines.end + columns.start);
        let [source, target] = self
            .memory
            .get_disjoint_mut([source, target])
            .expect("each generation is in its own plane");
        self.engine.run(Sweep {
            source: &source[columns.start..],
            target: &mut target[columns.start..],
            stride,
            columns: columns.len(),
        });
        if let Some(pins_of) = self.board.pins_of {
            for (y, line) in rows.zip(target.chunks_exact_mut(stride)) {
                pins_of(y, &mut |x, alive| shape.set_cell(line, &columns, x, alive));
            }
        }
        if columns.end == shape.columns {
            shape.set_sides(target);
        }
    }
}
