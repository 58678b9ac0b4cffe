//! The dense form of a world: every cell of a window, stepped in every generation.

mod bits;
mod bytes;
mod vectors;
mod window;

use std::ops::{ControlFlow, Range};

use life_core::Run;

use self::bits::Bits;
use self::bytes::Bytes;
pub(crate) use self::window::Window;
use crate::Automaton;
use crate::area::{Area, Span};
use crate::automaton::Kind;
use crate::memory::Full;
use crate::output::Runs;

/// The most cells that are read or written at once.
const PIECE: usize = 2048;

/// Visits part of a row, given the `(x, y)` of its first cell.
type VisitPiece<'a> = &'a mut dyn FnMut(i64, i64, &[u8]) -> ControlFlow<()>;

#[derive(Clone)]
pub(crate) struct Dense {
    pub(crate) window: Window,
    cells: Cells,
    /// The state of every cell outside the window.
    background: u8,
}

#[derive(Clone)]
enum Cells {
    Bits(Box<Bits>),
    Bytes(Bytes),
}

impl Dense {
    /// About the bytes that a window takes, while it steps.
    pub(crate) fn memory(automaton: &Automaton, window: Window) -> u128 {
        // Longer sides are out of any machine's reach, and could overflow.
        let [width, height] = window.area.0.map(|span| span.len().min(1 << 50));
        match automaton.kind() {
            Kind::Generations(_) => {
                Bits::memory(width, height, window.joins, automaton.last_state())
            }
            _ => Bytes::memory(width, height, automaton),
        }
    }

    /// A window with every cell in the background's state.
    pub(crate) fn new(
        automaton: &Automaton,
        window: Window,
        background: u8,
        limit: usize,
    ) -> Result<Dense, Full> {
        let memory = Dense::memory(automaton, window);
        if memory > limit as u128 {
            return Err(Full::Limit);
        } else if memory > isize::MAX as u128 {
            return Err(Full::System);
        }
        let frame = window.frame();
        let cells = match automaton.kind() {
            Kind::Generations(rule) => Cells::Bits(Box::new(Bits::new(
                frame,
                *rule,
                automaton.last_state(),
                background,
            )?)),
            _ => Cells::Bytes(Bytes::new(frame, automaton.clone(), background)?),
        };
        Ok(Dense {
            window,
            cells,
            background,
        })
    }

    /// Runs one generation, after which the cells outside are in state `next_background`.
    pub(crate) fn step(&mut self, next_background: u8) -> Result<(), Full> {
        let [x, y] = self.window.area.0;
        match &mut self.cells {
            Cells::Bits(bits) => bits.step(self.background),
            Cells::Bytes(bytes) => bytes.step(self.background, (x.start + y.start) % 2 != 0)?,
        }
        self.background = next_background;
        Ok(())
    }

    /// A cell of the window, as counted from its top left.
    fn index(&self, x: i64, y: i64) -> (usize, usize) {
        let [columns, rows] = self.window.area.0;
        let (left, top) = (columns.start as i64, rows.start as i64);
        ((x - left) as usize, (y - top) as usize)
    }

    fn read(&self, x: i64, y: i64, cells: &mut [u8]) {
        let (x, y) = self.index(x, y);
        match &self.cells {
            Cells::Bits(bits) => bits.read(x, y, cells),
            Cells::Bytes(bytes) => cells.copy_from_slice(&bytes.rows[y][x..][..cells.len()]),
        }
    }

    /// Sets cells that the window has.
    pub(crate) fn write(&mut self, x: i64, y: i64, cells: &[u8]) {
        let (x, y) = self.index(x, y);
        match &mut self.cells {
            Cells::Bits(bits) => bits.write(x, y, cells),
            Cells::Bytes(bytes) => bytes.rows[y][x..][..cells.len()].copy_from_slice(cells),
        }
    }

    /// Sets a run that the window has.
    pub(crate) fn set_run(&mut self, run: Run, state: u8) {
        let (x, y) = self.index(run.x, run.y);
        let columns = x..x + run.len as usize;
        match &mut self.cells {
            Cells::Bits(bits) => bits.fill(columns, y, state),
            Cells::Bytes(bytes) => bytes.rows[y][columns].fill(state),
        }
    }

    pub(crate) fn get(&self, x: i64, y: i64) -> u8 {
        let mut cell = [self.background];
        if self.window.area.includes(Run { x, y, len: 1 }.into()) {
            self.read(x, y, &mut cell);
        }
        cell[0]
    }

    /// From the first to the last cell of a row that differs from the background.
    fn extent(&self, y: i64) -> Option<Span> {
        let left = self.window.area.0[0].start;
        let (_, y) = self.index(left as i64, y);
        let Range { start, end } = match &self.cells {
            Cells::Bits(bits) => bits.extent(y, self.background)?,
            Cells::Bytes(bytes) => vectors::differing(&bytes.rows[y], self.background, u8::MAX)?,
        };
        Some(Span::new(left + start as i128, (end - start) as u64))
    }

    pub(crate) fn bounds(&self) -> Option<Area> {
        let rows = self.window.area.0[1];
        (rows.start as i64..rows.end as i64)
            .filter_map(|y| Some(Area([self.extent(y)?, Span::new(y, 1)])))
            .reduce(Area::union)
    }

    /// Visits, in reading order, pieces of rows that hold all that differs from the background in
    /// `area`.
    pub(crate) fn for_each_piece(&self, area: Area, visit: VisitPiece) -> ControlFlow<()> {
        let [columns, rows] = area.intersection(self.window.area).0;
        let mut buffer = [0; PIECE];
        for y in rows.start as i64..rows.end as i64 {
            let Some(Span { start, end }) = self.extent(y).map(|row| row.intersection(columns))
            else {
                continue;
            };
            for x in (start as i64..end as i64).step_by(PIECE) {
                let piece = &mut buffer[..PIECE.min((end as i64 - x) as usize)];
                self.read(x, y, piece);
                visit(x, y, piece)?;
            }
        }
        ControlFlow::Continue(())
    }

    pub(crate) fn for_each_run(&self, area: Area, runs: &mut Runs) -> ControlFlow<()> {
        self.for_each_piece(area, &mut |mut x, y, mut cells| {
            while let Some(&state) = cells.first() {
                let len = vectors::leading(cells, state, u8::MAX);
                if state != self.background {
                    let len = len as u64;
                    runs.push(Run { x, y, len }, state)?;
                }
                (x, cells) = (x + len as i64, &cells[len..]);
            }
            ControlFlow::Continue(())
        })
    }

    /// Adds up the cells in each state but the background.
    pub(crate) fn count(&self, counts: &mut [u128]) {
        /// Up to this many states, a pass on vectors for each beats one pass a cell at a time.
        const FEW: usize = 16;
        let _ = self.for_each_piece(self.window.area, &mut |_, _, cells| {
            if counts.len() > FEW {
                cells
                    .iter()
                    .for_each(|state| counts[usize::from(*state)] += 1);
                return ControlFlow::Continue(());
            }
            for (state, count) in (0..).zip(&mut *counts) {
                if state != self.background {
                    let matches = cells.iter().map(|cell| u16::from(*cell == state));
                    *count += u128::from(matches.fold(0, u16::wrapping_add));
                }
            }
            ControlFlow::Continue(())
        });
        counts[usize::from(self.background)] = 0;
    }

    /// Copies the cells that differ from the background to a window that has them all.
    pub(crate) fn copy_to(&self, target: &mut Dense) {
        let mut buffer = [0; PIECE];
        let _ = self.for_each_piece(self.window.area, &mut |x, y, cells| {
            let (old, new) = (self.background, target.background);
            for (copy, state) in buffer.iter_mut().zip(cells) {
                *copy = if *state == old { new } else { *state };
            }
            target.write(x, y, &buffer[..cells.len()]);
            ControlFlow::Continue(())
        });
    }
}
