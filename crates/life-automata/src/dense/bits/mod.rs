//! Generations and two-state rules, at a few bits a cell.
//!
//! A *plane* has one bit for each cell. One plane says which cells live. The others are the binary
//! digits of a dying cell's *age*, which is its state less one. A dead or a live cell has age 0.
//!
//! The window has a *border* of one cell all round, and is then cut into eight *bands* of rows. A
//! *line* is one row of every band: byte `x` has column `x`, and bit `b` has band `b`. So a cell's
//! neighbours are in the same bit of the bytes round its own, and a step needs no shifts. The lines
//! lie end to end, and a step treats them as one long line.
//!
//! Before a step, the live plane's border is given the cells past the edges. The plane also has a
//! spare line before its first and after its last, for the rows of the bands above and below. At
//! other times the bits outside the window mean nothing.

mod circuit;
mod step;

use std::ops::Range;

use life_core::Rule;

use self::circuit::Circuit;
use super::vectors::{Aligned, differing};
use crate::frame::{Frame, Joins};
use crate::memory::Full;

/// The bytes of a plane that are stepped together.
const BLOCK: usize = 1024;
type Block = [u8; BLOCK];

/// The bytes of an AVX2 vector. A line is a whole number of these, and so is the live plane's
/// padding at each end.
const VECTOR: usize = 32;

#[derive(Clone)]
pub(super) struct Bits {
    frame: Frame,
    /// The bytes in a line.
    stride: usize,
    /// The rows in a band.
    lines: usize,
    /// Padding, a spare line, the lines, another spare line, and padding for the last block.
    live: Aligned<u8>,
    /// Where a step writes the live plane.
    next: Aligned<u8>,
    /// For each block of the lines, one block for each digit of the age.
    ages: Aligned<u8>,
    last_age: u8,
    circuit: Circuit,
    /// Unless the joins are straight, each cell of the border, and the cell that it stands for.
    border: Vec<[Place; 2]>,
}

/// A cell's byte, counted from the start of the first line, and its bit as a mask.
type Place = (usize, u8);

/// The planes that the ages take: 0, 1, 2, 4 or 8. A step is compiled for each of these.
fn digits(last_age: u8) -> usize {
    match u8::BITS - last_age.leading_zeros() {
        0 => 0,
        needed => needed.next_power_of_two() as usize,
    }
}

/// All ones or all zeros.
#[inline(always)]
fn all(is_set: bool) -> u8 {
    u8::from(is_set).wrapping_neg()
}

/// Sets or clears the `bit` of a byte.
#[inline(always)]
fn put(byte: &mut u8, bit: u8, is_set: bool) {
    *byte = *byte & !bit | all(is_set) & bit;
}

/// One digit of the age of a cell in `state`. `weight` is the digit's value: 1, 2, 4 and so on.
#[inline(always)]
fn age_digit(state: u8, weight: u8) -> bool {
    state.saturating_sub(1) & weight != 0
}

/// Some cells of a row that lie in one block.
struct Piece {
    /// Which of the cells that were asked for these are.
    cells: Range<usize>,
    /// The first one's byte, counted from the start of the first line.
    start: usize,
    /// The row's bit, as a mask.
    bit: u8,
    stride: usize,
    digits: usize,
}

impl Piece {
    /// Its bytes in [`Bits::live`].
    fn in_live(&self) -> Range<usize> {
        let start = VECTOR + self.stride + self.start;
        start..start + self.cells.len()
    }

    /// Each digit's weight, and its bytes in [`Bits::ages`].
    fn in_ages(&self) -> impl Iterator<Item = (u8, Range<usize>)> {
        (0..self.digits).map(|digit| {
            let start = (self.start / BLOCK * self.digits + digit) * BLOCK + self.start % BLOCK;
            (1 << digit, start..start + self.cells.len())
        })
    }
}

impl Bits {
    pub(super) fn memory(width: u128, height: u128, joins: Joins, last_state: u8) -> u128 {
        let stride = (width + 2).next_multiple_of(VECTOR as u128);
        let plane = stride * ((height + 2).div_ceil(8) + 2) + BLOCK as u128;
        let border = match joins {
            Joins::Straight(_) => 0,
            _ => 2 * (width + height + 2) * size_of::<[Place; 2]>() as u128,
        };
        plane * (2 + digits(last_state - 1) as u128) + border
    }

    pub(super) fn new(frame: Frame, rule: Rule, last_state: u8, state: u8) -> Result<Bits, Full> {
        let stride = (frame.width + 2).next_multiple_of(VECTOR);
        let lines = (frame.height + 2).div_ceil(8);
        let stepped = (stride * lines).next_multiple_of(BLOCK);
        let padded = stepped + 2 * (VECTOR + stride);
        let last_age = last_state - 1;
        let mut bits = Bits {
            frame,
            stride,
            lines,
            live: Aligned::zeros(padded)?,
            next: Aligned::zeros(padded)?,
            ages: Aligned::zeros(stepped * digits(last_age))?,
            last_age,
            circuit: Circuit::new(rule)?,
            border: Vec::new(),
        };
        if !matches!(frame.joins, Joins::Straight(_)) {
            bits.list_border()?;
        }
        if state != 0 {
            (0..frame.height).for_each(|y| bits.fill(0..frame.width, y, state));
        }
        Ok(bits)
    }

    /// Fills [`Bits::border`]. A surface with a shift or a twist has every edge joined.
    fn list_border(&mut self) -> Result<(), Full> {
        let (width, height) = (self.frame.width as i64, self.frame.height as i64);
        self.border
            .try_reserve_exact(2 * (width + height + 2) as usize)?;
        for y in -1..=height {
            let is_whole_row = y == -1 || y == height;
            let gap = if is_whole_row {
                1
            } else {
                self.frame.width + 1
            };
            for x in (-1..=width).step_by(gap) {
                if let Some((source_x, source_y)) = self.frame.locate(x, y) {
                    let source = self.place(source_x as i64, source_y as i64);
                    self.border.push([self.place(x, y), source]);
                }
            }
        }
        Ok(())
    }

    /// For a cell of the window or of its border.
    #[inline]
    fn place(&self, x: i64, y: i64) -> Place {
        let row = (y + 1) as usize;
        let (band, line) = (row / self.lines, row % self.lines);
        (line * self.stride + (x + 1) as usize, 1 << band)
    }

    /// Cuts the `len` cells from `(x, y)` on where blocks end.
    fn pieces(&self, x: usize, y: usize, len: usize) -> impl Iterator<Item = Piece> + use<> {
        let (first, bit) = self.place(x as i64, y as i64);
        let (stride, digits) = (self.stride, digits(self.last_age));
        (first / BLOCK..(first + len).div_ceil(BLOCK)).map(move |block| {
            let start = first.max(block * BLOCK);
            let end = (first + len).min((block + 1) * BLOCK);
            Piece {
                cells: start - first..end - first,
                start,
                bit,
                stride,
                digits,
            }
        })
    }

    pub(super) fn read(&self, x: usize, y: usize, cells: &mut [u8]) {
        cells.fill(0);
        for piece in self.pieces(x, y, cells.len()) {
            let cells = &mut cells[piece.cells.clone()];
            for (weight, bytes) in piece.in_ages() {
                for (age, byte) in cells.iter_mut().zip(&self.ages[bytes]) {
                    *age |= all(byte & piece.bit != 0) & weight;
                }
            }
            // A cell's state is its age plus one, unless it is dead.
            for (cell, byte) in cells.iter_mut().zip(&self.live[piece.in_live()]) {
                *cell = cell.wrapping_add(u8::from(*cell | byte & piece.bit != 0));
            }
        }
    }

    pub(super) fn write(&mut self, x: usize, y: usize, cells: &[u8]) {
        for piece in self.pieces(x, y, cells.len()) {
            let cells = &cells[piece.cells.clone()];
            for (byte, state) in self.live[piece.in_live()].iter_mut().zip(cells) {
                put(byte, piece.bit, *state == 1);
            }
            for (weight, bytes) in piece.in_ages() {
                for (byte, state) in self.ages[bytes].iter_mut().zip(cells) {
                    put(byte, piece.bit, age_digit(*state, weight));
                }
            }
        }
    }

    pub(super) fn fill(&mut self, columns: Range<usize>, y: usize, state: u8) {
        for piece in self.pieces(columns.start, y, columns.len()) {
            for byte in &mut self.live[piece.in_live()] {
                put(byte, piece.bit, state == 1);
            }
            for (weight, bytes) in piece.in_ages() {
                for byte in &mut self.ages[bytes] {
                    put(byte, piece.bit, age_digit(state, weight));
                }
            }
        }
    }

    /// From the first to the last cell of a row that is not in `state`.
    pub(super) fn extent(&self, y: usize, state: u8) -> Option<Range<usize>> {
        let (mut start, mut end) = (usize::MAX, 0);
        for piece in self.pieces(0, y, self.frame.width) {
            let mut include = |bytes: &[u8], expected: bool| {
                if let Some(found) = differing(bytes, all(expected), piece.bit) {
                    start = start.min(piece.cells.start + found.start);
                    end = end.max(piece.cells.start + found.end);
                }
            };
            include(&self.live[piece.in_live()], state == 1);
            for (weight, bytes) in piece.in_ages() {
                include(&self.ages[bytes], age_digit(state, weight));
            }
        }
        (start < end).then_some(start..end)
    }

    /// Runs one generation, with cells in state `outside` past the edges that are joined to none.
    pub(super) fn step(&mut self, outside: u8) {
        match self.frame.joins {
            Joins::Straight(wraps) => self.fill_straight_border(wraps, outside == 1),
            _ => self.fill_border_by_cells(),
        }
        self.fill_spare_lines();
        step::step(self);
        std::mem::swap(&mut self.live, &mut self.next);
    }

    fn fill_straight_border(&mut self, [wraps_x, wraps_y]: [bool; 2], is_outside_alive: bool) {
        let (width, height) = (self.frame.width, self.frame.height as i64);
        let first_line = VECTOR + self.stride;
        for (border, opposite) in [(-1, height - 1), (height, 0)] {
            let (from, from_bit) = self.place(0, opposite);
            let (to, to_bit) = self.place(0, border);
            // The two rows may share a line, so one is copied to where the step has yet to write.
            let copy = &mut self.next[..width];
            match wraps_y {
                true => copy.copy_from_slice(&self.live[first_line + from..][..width]),
                false => copy.fill(all(is_outside_alive)),
            }
            for (byte, source) in self.live[first_line + to..].iter_mut().zip(copy) {
                put(byte, to_bit, *source & from_bit != 0);
            }
        }
        let lines = self.live[first_line..].chunks_exact_mut(self.stride);
        for line in lines.take(self.lines) {
            [line[0], line[width + 1]] = match wraps_x {
                true => [line[width], line[1]],
                false => [all(is_outside_alive); 2],
            };
        }
    }

    fn fill_border_by_cells(&mut self) {
        let lines = &mut self.live[VECTOR + self.stride..];
        for &[(to, to_bit), (from, from_bit)] in &self.border {
            let is_alive = lines[from] & from_bit != 0;
            put(&mut lines[to], to_bit, is_alive);
        }
    }

    /// Above a band's first row is the last row of the band before, which is one bit lower in the
    /// last line. Likewise below its last row.
    fn fill_spare_lines(&mut self) {
        let (above, rest) = self.live[VECTOR..].split_at_mut(self.stride);
        let (lines, below) = rest.split_at_mut(self.lines * self.stride);
        for (spare, last) in above.iter_mut().zip(&lines[lines.len() - self.stride..]) {
            *spare = last << 1;
        }
        for (spare, first) in below.iter_mut().zip(&lines[..self.stride]) {
            *spare = first >> 1;
        }
    }
}
