//! The pipeline for rows that are long enough to be cut into eight, as [`line`](super::line) does.
//!
//! Two planes take turns, and generation `t` of a row overwrites generation `t - 2`, which
//! nothing needs any more:
//!
//! ```text
//! row       10  11  12  13  14  15  | 16 is the next to be read
//! plane 0    4   4   2   2   0   0  |        the generation that each slot holds,
//! plane 1    3   3   3   1   1      |        in a pipeline of depth 4
//! ```
//!
//! The planes have some slack; when that is used up, the rows still needed slide back to the
//! start. Two rows a generation and the slack make three.
//!
//! A block of very wide rows does not fit the cache, so it goes through the generations one
//! [slab](crate::slab) of columns at a time.

use alloc::vec::Vec;
use core::ops::Range;

use super::board::{BLOCK_BYTES, Board};
use super::line::{FromLines, Shape, ToLines};
use crate::kernel::{Engine, Kernel, Strips};
use crate::slab::Slab;
use crate::{Error, rows};

pub(super) struct Wide<'a> {
    board: Board<'a>,
    engine: Engine,
    depth: i64,
    extent: Range<i64>,
    shape: Shape,
    /// The rows read at a time.
    block: i64,
    /// The slots in a plane.
    slots: usize,
    /// The row in each plane's first slot.
    base: i64,
    /// Both planes, from byte `start` on.
    memory: Vec<u8>,
    start: usize,
    /// A padded row, on its way in or out.
    row: Vec<u64>,
}

impl<'a> Wide<'a> {
    pub(super) fn new(board: Board<'a>, depth: u64) -> Result<Self, Error> {
        const SLACK_BYTES: u64 = 256 << 10;
        let shape = Shape::new(board.width, board.edges);
        let stride = shape.stride as u64;
        let block = (BLOCK_BYTES as u64 / stride).max(16);
        let slack = (depth / 2).max((SLACK_BYTES / stride).clamp(1, 4 * block));
        let slots = depth + 1 + slack;
        let (memory, start) = board.planes(slots, shape.stride)?;
        Ok(Wide {
            board,
            engine: Engine::new(board.rule),
            depth: depth as i64,
            extent: board.extent(),
            shape,
            block: slack.min(block) as i64,
            slots: slots as usize,
            base: 0,
            memory,
            start,
            row: board.zeros(shape.padded_words() as u64, 1)?,
        })
    }

    /// See [`Pipeline::run`](super::pipeline::Pipeline::run).
    pub(super) fn run<E>(
        mut self,
        mut wanted: Range<i64>,
        mut read: impl FnMut(Range<i64>, &mut [u64]) -> Result<i64, E>,
        mut write: impl FnMut(Range<i64>, &[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (width, depth) = (self.board.width, self.depth);
        let (shape, kernel, words) = (self.shape, Kernel::chosen(), width.div_ceil(64));
        let row = &mut core::mem::take(&mut self.row);
        let first = wanted.start - depth;
        let mut front = first;
        self.base = first;
        while front < wanted.end + depth {
            let new = front..(front + self.block).min(wanted.end + depth);
            self.make_room(new.clone());
            for y in new.clone() {
                if self.extent.contains(&y) && read(y..y + 1, &mut row[..words])? == y {
                    self.extent.end = y;
                    wanted.end = wanted.end.min(y);
                }
                if self.extent.contains(&y) {
                    let line = self.slot(0, y);
                    kernel.run(ToLines {
                        cells: row,
                        words: row.len() / 8,
                        lines: line,
                        stride: shape.stride,
                    });
                    shape.set_sides(line);
                } else {
                    let outside = self.board.outside();
                    self.slot(0, y).fill(outside);
                    self.slot(1, y).fill(outside);
                }
            }
            self.step_block(new.clone(), first);
            for y in (new.start - depth).max(wanted.start)..(new.end - depth).min(wanted.end) {
                let line = self.slot(depth, y);
                kernel.run(FromLines {
                    lines: line,
                    stride: shape.stride,
                    words: row.len() / 8,
                    cells: row,
                });
                rows::clear_spare_bits(row, width);
                write(y..y + 1, &row[..words])?;
            }
            front = new.end;
        }
        Ok(())
    }

    /// Where in `memory` these rows of generation `t` are.
    fn place(&self, t: i64, rows: Range<i64>) -> Range<usize> {
        let plane = self.start + t as usize % 2 * self.slots * self.shape.stride;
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
        const SLAB_COLUMNS: usize = 4096;
        /// The generations that a slab goes through before the next one starts.
        const SLAB_DEPTH: usize = 32;

        let (extent, columns) = (self.extent.clone(), self.shape.columns);
        let rows_of = |t: i64| {
            (new.start - t).max(first + t).max(extent.start)..(new.end - t).min(extent.end)
        };
        let least = (new.start - extent.end + 1).max(1);
        let due = (least..=self.depth).take_while(|t| !rows_of(*t).is_empty());
        let due = least..least + due.count() as i64;
        for start in due.clone().step_by(SLAB_DEPTH) {
            for slab in Slab::cut(columns, SLAB_COLUMNS, SLAB_DEPTH) {
                for (t, in_slab) in (start..due.end).zip(1..=SLAB_DEPTH) {
                    for columns in slab.columns(in_slab) {
                        self.step(rows_of(t), t, columns);
                    }
                }
            }
        }
    }

    /// Makes generation `t` of some columns of some lines from generation `t - 1`.
    /// The last columns must come last.
    fn step(&mut self, rows: Range<i64>, t: i64, columns: Range<usize>) {
        let (shape, stride) = (&self.shape, self.shape.stride);
        let [source, target] = [
            self.place(t - 1, rows.start - 1..rows.end + 1),
            self.place(t, rows.clone()),
        ];
        let [source, target] = self
            .memory
            .get_disjoint_mut([source, target])
            .expect("each generation is in its own plane");
        self.engine.run(Strips {
            source,
            target,
            stride,
            columns: columns.clone(),
        });
        self.board.pins_in(rows.clone(), |x, y, alive| {
            let line = &mut target[(y - rows.start) as usize * stride..];
            shape.set_cell(line, &columns, x, alive);
        });
        if columns.end == shape.columns {
            shape.set_sides(target);
        }
    }
}
