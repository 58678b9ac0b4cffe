//! What a pipeline knows of the board whose rows go through it.

use alloc::vec::Vec;
use core::ops::Range;

use super::pins::{self, Pin};
use crate::geometry::PLANE;
use crate::kernel::MAX_BYTES;
use crate::{Edges, Error, Rule};

/// The bytes of rows that a pipeline steps at a time. Two such blocks fit a first-level cache.
pub(super) const BLOCK_BYTES: usize = 12 << 10;

/// What the rows are part of.
#[derive(Clone, Copy)]
pub(super) struct Board<'a> {
    pub(super) width: usize,
    /// `None` if only the end of the rows tells. There are no pins then.
    pub(super) height: Option<u64>,
    pub(super) edges: Edges,
    pub(super) rule: Rule,
    pub(super) pins: &'a [Pin],
}

impl Board<'_> {
    /// The rows that exist. Any other always has the edges' state. A torus repeats without end.
    pub(super) fn extent(&self) -> Range<i64> {
        match self.edges {
            Edges::Dead | Edges::Alive => 0..self.height.map_or(PLANE, |height| height as i64),
            Edges::Wrap => -PLANE..PLANE,
        }
    }

    /// Eight cells past an edge that does not wrap.
    pub(super) fn outside(&self) -> u8 {
        u8::MAX * u8::from(self.edges == Edges::Alive)
    }

    /// Gives `hold` the column, the row and the state of each pinned cell of these rows.
    pub(super) fn pins_in(&self, rows: Range<i64>, mut hold: impl FnMut(usize, i64, bool)) {
        let Some(height) = self.height.filter(|_| !self.pins.is_empty()) else {
            return;
        };
        let (mut y, end) = (rows.start, rows.end.min(self.extent().end));
        y = y.max(self.extent().start);
        while y < end {
            let top = y - y.rem_euclid(height as i64);
            for pin in pins::within(self.pins, (y - top) as u64..(end - top) as u64) {
                hold(pin.x as usize, top + pin.y as i64, pin.alive);
            }
            y = top + height as i64;
        }
    }

    /// Two dead planes of so many lines, and the byte at which they start. That puts the cells of
    /// every line on a vector's boundary.
    pub(super) fn planes(&self, lines: u64, stride: usize) -> Result<(Vec<u8>, usize), Error> {
        let memory: Vec<u8> =
            self.zeros(2 * lines * stride as u64 + MAX_BYTES as u64, 2 * lines)?;
        let start = MAX_BYTES - 1 - memory.as_ptr().addr() % MAX_BYTES;
        Ok((memory, start))
    }

    /// This many zeros, to hold `height` rows.
    pub(super) fn zeros<T: Clone + Default>(&self, len: u64, height: u64) -> Result<Vec<T>, Error> {
        crate::rows::zeros(len, self.width as u64, height)
    }
}
