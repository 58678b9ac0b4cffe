//! Counting, bounding and drawing the live cells, a vector at a time.

use alloc::vec::Vec;

use super::Grid;
use crate::Rect;
use crate::canvas::Canvas;
use crate::kernel::{Isa, Job};

// These are plain loops over bytes. Running them as jobs lets the compiler use the
// processor's widest vectors for them.

pub(super) struct Population<'a>(pub(super) &'a Grid);

impl Job for Population<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<I: Isa>(self, _: I) -> u64 {
        let mut count = 0;
        for line in self.0.lines() {
            let (words, rest) = line.as_chunks();
            for word in words {
                count += u64::from(u64::from_ne_bytes(*word).count_ones());
            }
            for byte in rest {
                count += u64::from(byte.count_ones());
            }
        }
        count
    }
}

/// The cells in which two boards of one size differ.
pub(super) struct Distance<'a>(pub(super) &'a Grid, pub(super) &'a Grid);

impl Job for Distance<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<I: Isa>(self, _: I) -> u64 {
        let mut count = 0;
        for (ours, theirs) in self.0.lines().zip(self.1.lines()) {
            let (ours, theirs) = (ours.as_chunks(), theirs.as_chunks());
            for (ours, theirs) in ours.0.iter().zip(theirs.0) {
                let differing = u64::from_ne_bytes(*ours) ^ u64::from_ne_bytes(*theirs);
                count += u64::from(differing.count_ones());
            }
            for (ours, theirs) in ours.1.iter().zip(theirs.1) {
                count += u64::from((ours ^ theirs).count_ones());
            }
        }
        count
    }
}

pub(super) struct Bounds<'a>(pub(super) &'a Grid);

impl Job for Bounds<'_> {
    type Output = Option<Rect>;

    #[inline(always)]
    fn run<I: Isa>(self, _: I) -> Option<Rect> {
        let layout = &self.0.layout;
        let (mut left, mut right, mut top, mut bottom) = (layout.columns, 0, usize::MAX, 0);
        for (number, line) in (1..).zip(self.0.lines()) {
            let mut bands = 0;
            for byte in line {
                bands |= byte;
            }
            if bands != 0 {
                top = top.min(layout.row_at(number, u8::trailing_zeros(bands)));
                bottom = bottom.max(layout.row_at(number, u8::ilog2(bands)) + 1);
                left = line[..left]
                    .iter()
                    .position(|byte| *byte != 0)
                    .unwrap_or(left);
                right += line[right..]
                    .iter()
                    .rposition(|byte| *byte != 0)
                    .map_or(0, |x| x + 1);
            }
        }
        let edges = if layout.turned {
            [top, left, bottom, right]
        } else {
            [left, top, right, bottom]
        };
        let [left, top, right, bottom] = edges.map(|edge| edge as i64);
        (bottom > 0).then(|| Rect::between(left, top, right, bottom))
    }
}

/// Draws a board that is not turned. `shown` is the canvas's part of the board, and not empty.
pub(super) struct Draw<'a> {
    pub(super) grid: &'a Grid,
    pub(super) shown: Rect,
    pub(super) zoom: u32,
    pub(super) canvas: Canvas<'a>,
    /// A byte for each column shown, unless `zoom` is 0.
    pub(super) merged: Vec<u8>,
}

impl Job for Draw<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, _: I) {
        if self.zoom == 0 {
            self.cell_by_cell()
        } else {
            self.shrunk()
        }
    }
}

impl Draw<'_> {
    /// Goes by the line, so that each is read from memory once.
    #[inline(always)]
    fn cell_by_cell(mut self) {
        let (layout, shown) = (&self.grid.layout, self.shown);
        for (bytes, bands) in layout.stretches(shown) {
            let (line, cells) = (bytes.start / layout.stride, &self.grid.cells.bytes()[bytes]);
            for band in (0..8).filter(|band| bands >> band & 1 == 1) {
                let start = (self.canvas).index(shown.left(), layout.row_at(line, band) as i64);
                for (pixel, byte) in self.canvas.pixels()[start..].iter_mut().zip(cells) {
                    *pixel = if byte & (1 << band) == 0 { 0 } else { 255 };
                }
            }
        }
    }

    /// Merges the rows under each row of pixels, and then the columns under each pixel.
    #[inline(always)]
    fn shrunk(mut self) {
        let (shown, side) = (self.shown, 1_u64 << self.zoom.min(63));
        let first = 1 + (self.canvas).columns_after(shown.left(), shown.width() as u32 - 1);
        let (mut y, mut bits) = (
            shown.top(),
            self.grid.layout.rows_from(shown.top() as usize),
        );
        while y < shown.bottom() {
            let rows = 1 + self.canvas.rows_after(y, (shown.bottom() - y - 1) as u32);
            self.merged.fill(0);
            for bit in bits.by_ref().take(rows as usize) {
                let cells = &self.grid.cells.bytes()[bit.byte + shown.left() as usize..];
                for (any, byte) in self.merged.iter_mut().zip(cells) {
                    *any |= byte & (1 << bit.band);
                }
            }
            let start = self.canvas.index(shown.left(), y);
            let pixels = &mut self.canvas.pixels()[start..];
            let (first, rest) = self.merged.split_at(first as usize);
            // A constant side lets the compiler merge many pixels at once.
            let drawn = match side {
                2 => shrink_whole_squares::<2>(rest, &mut pixels[1..]),
                4 => shrink_whole_squares::<4>(rest, &mut pixels[1..]),
                8 => shrink_whole_squares::<8>(rest, &mut pixels[1..]),
                _ => 0,
            };
            let side = side.min(shown.width()) as usize;
            shrink(&rest[drawn * side..], side, &mut pixels[1 + drawn..]);
            shrink(first, first.len(), pixels);
            y += i64::from(rows);
        }
    }
}

/// Lights a pixel for each `side` columns, or fewer at the end, of which any is not zero.
#[inline(never)]
fn shrink(columns: &[u8], side: usize, pixels: &mut [u8]) {
    for (pixel, square) in pixels.iter_mut().zip(columns.chunks(side)) {
        let any = square.iter().fold(0, |any, byte| any | byte);
        *pixel = if any == 0 { 0 } else { 255 };
    }
}

/// As [`shrink`], but it leaves the columns at the end. It returns the number of pixels drawn.
#[inline(always)]
fn shrink_whole_squares<const SIDE: usize>(columns: &[u8], pixels: &mut [u8]) -> usize {
    let squares = columns.as_chunks::<SIDE>().0;
    for (pixel, square) in pixels.iter_mut().zip(squares) {
        *pixel = if *square == [0; SIDE] { 0 } else { 255 };
    }
    squares.len()
}
