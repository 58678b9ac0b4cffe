//! One generation on the caller's own rows.
//!
//! Eight rows are packed into a *line* on the stack, a byte for each column and a bit for each
//! row. The circuit gives the next state of the middle six, which are written back. The last two
//! are carried over, as they were, to be the first two of the next line.
//!
//! A board that is wider than a line is stepped in strips, from the left. The last column of a
//! strip keeps its old states in bit 1 until the next strip has read them.

use core::ops::Range;

use crate::kernel::{Circuit, Conway, Isa, Job, Kernel, Portable, Row, RowSum, Vector, row_at};
use crate::{Error, IntCell, cell};

/// The rows that one line steps.
const STEPPED: usize = 6;
/// The bytes of a line beyond its columns: one on the left, and room for a word on the right.
const MARGIN: usize = 10;

/// Steps the caller's own rows one generation, by Conway's rule with dead edges.
///
/// It needs constant extra space, about 2 KiB of stack, and allocates nothing. It takes time in
/// proportion to the cells, and uses vector instructions; [`Grid`](crate::Grid) is faster still.
///
/// # Errors
///
/// [`Error::RaggedRows`] or [`Error::InvalidCell`], with the rows untouched.
///
/// # Examples
///
/// ```
/// let mut board = vec![vec![0, 1, 0], vec![0, 1, 0], vec![0, 1, 0]];
/// life_core::step_in_place(&mut board)?;
/// assert_eq!(board, [[0, 0, 0], [1, 1, 1], [0, 0, 0]]);
///
/// let mut array = [[1u8, 1], [1, 0]];
/// life_core::step_in_place(&mut array)?;
/// assert_eq!(array, [[1, 1], [1, 1]]);
/// # Ok::<(), life_core::Error>(())
/// ```
pub fn step_in_place<C: IntCell>(rows: &mut [impl AsMut<[C]>]) -> Result<(), Error> {
    let width = rows.first_mut().map_or(0, |row| row.as_mut().len());
    match width {
        0..16 => step::<1, { 16 + MARGIN }, C>(Portable::<1>, rows, width),
        16..64 => step::<16, { 64 + MARGIN }, C>(Portable::<2>, rows, width),
        _ => Kernel::chosen().run(Wide(rows, width, core::marker::PhantomData)),
    }
}

struct Wide<'a, R, C>(&'a mut [R], usize, core::marker::PhantomData<C>);

impl<C: IntCell, R: AsMut<[C]>> Job for Wide<'_, R, C> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Result<(), Error> {
        step::<64, { 1024 + MARGIN }, C>(isa, self.0, self.1)
    }
}

/// Works on `N` cells at a time, with lines of `LINE` bytes. `width` is 0, or at least `N`.
#[inline(always)]
fn step<const N: usize, const LINE: usize, C: IntCell>(
    isa: impl Isa,
    rows: &mut [impl AsMut<[C]>],
    width: usize,
) -> Result<(), Error> {
    if !is_valid::<N, C>(rows, width) {
        for (y, row) in rows.iter_mut().enumerate() {
            cell::check_row(row.as_mut(), width, y)?;
        }
    }
    let mut left = 0;
    while left < width {
        // The last two strips share what is left, so that neither is narrow.
        let columns = match width - left {
            rest if rest <= LINE - MARGIN => rest,
            rest => (rest / 2).min(LINE - MARGIN),
        };
        step_strip::<N, LINE, C, _>(isa, rows, left..left + columns, width);
        left += columns;
    }
    Ok(())
}

#[inline(always)]
fn is_valid<const N: usize, C: IntCell>(rows: &mut [impl AsMut<[C]>], width: usize) -> bool {
    let mut all = [C::from_low_bits(0); N];
    for row in rows {
        let row = row.as_mut();
        if row.len() != width {
            return false;
        }
        for x in starts::<N>(width) {
            let cells: [C; N] = *chunk(row, x);
            for i in 0..N {
                all[i] = all[i].merged_bits(cells[i]);
            }
        }
    }
    (all.into_iter().fold(all[0], C::merged_bits).state()).is_some()
}

#[inline(always)]
fn step_strip<const N: usize, const LINE: usize, C: IntCell, I: Isa>(
    isa: I,
    rows: &mut [impl AsMut<[C]>],
    strip: Range<usize>,
    width: usize,
) {
    let (height, columns) = (rows.len(), strip.len());
    let (mut line, mut carried) = ([0_u8; LINE], [0_u8; LINE]);
    // Row `y` is bit `y + 2 - top` of the line, and column `x` of the strip is byte `x + 1`.
    for top in (0..=height).step_by(STEPPED) {
        let incoming = &mut rows[top..height.min(top + STEPPED)];
        for x in starts::<N>(columns) {
            let mut bytes: [u8; N] = *chunk(&mut carried, x + 1);
            for (k, row) in incoming.iter_mut().enumerate() {
                let (cells, bit): ([C; N], u8) = (*chunk(row.as_mut(), strip.start + x), 4 << k);
                for i in 0..N {
                    bytes[i] |= cells[i].low_bits().wrapping_neg() & bit;
                }
            }
            *chunk(&mut line, x + 1) = bytes;
        }
        if columns < width {
            line[0] >>= STEPPED;
            line[columns + 1] >>= STEPPED;
            for (k, row) in incoming.iter_mut().enumerate() {
                let row = row.as_mut();
                if let Some(cell) = row[..strip.start].last_mut() {
                    line[0] |= cell.low_bits() >> 1 << (k + 2);
                    *cell = C::from_low_bits(cell.low_bits() & 1);
                }
                line[columns + 1] |= row.get(strip.end).map_or(0, C::low_bits) << (k + 2);
            }
        }

        let first_bit = if top == 0 { 2 } else { 1 };
        let outgoing = &mut rows[top.saturating_sub(1)..height.min(top + STEPPED - 1)];
        for x in starts::<N>(columns) {
            let (old, mut next): ([u8; N], _) = (*chunk(&mut line, x + 1), [0; 64]);
            for at in (0..N).step_by(I::Vector::BYTES) {
                let row: RowSum<_> = row_at(isa, &line[x + at..]);
                let [above, below] = row.beside();
                Conway.next(above, row, below).store_bytes(&mut next[at..]);
            }
            let kept = chunk::<N, _>(&mut carried, x + 1);
            for i in 0..N {
                kept[i] = old[i] >> STEPPED;
            }
            for (k, row) in outgoing.iter_mut().enumerate() {
                let (cells, bit) = (
                    chunk::<N, C>(row.as_mut(), strip.start + x),
                    1 << (k + first_bit),
                );
                for i in 0..N {
                    cells[i] = C::from_low_bits((next[i] & bit).min(1));
                }
            }
        }
        if strip.end < width {
            for (k, row) in outgoing.iter_mut().enumerate() {
                let (cell, old) = (
                    &mut row.as_mut()[strip.end - 1],
                    line[columns] >> (k + first_bit),
                );
                *cell = C::from_low_bits(cell.low_bits() | (old & 1) << 1);
            }
        }
    }
}

/// Where each `N` of `count` cells start. The last `N` overlap those before.
#[inline(always)]
fn starts<const N: usize>(count: usize) -> impl Iterator<Item = usize> {
    (0..count.div_ceil(N)).map(move |i| (i * N).min(count - N))
}

/// A fixed length, and a copy taken from it, let the compiler use whole vectors.
#[inline(always)]
fn chunk<const N: usize, T>(items: &mut [T], start: usize) -> &mut [T; N] {
    &mut items[start..start + N].as_chunks_mut().0[0]
}

#[test]
fn every_kernel_agrees_with_grid_across_chunks_and_strips() {
    fn agrees<C: IntCell + PartialEq>(start: &crate::Grid) {
        let (mut rows, mut grid) = (start.to_rows::<C>(), start.clone());
        grid.step();
        step_in_place(&mut rows).unwrap();
        assert!(rows == grid.to_rows::<C>(), "{start:?}");
    }
    Kernel::each(|| {
        for width in [0, 1, 2, 15, 16, 17, 63, 64, 65, 128, 1024, 1025, 2049, 3100] {
            for height in [0, 1, 2, 5, 6, 7, 11, 12, 20] {
                let soup = crate::Grid::random(width, height, 0.4, height as u64).unwrap();
                agrees::<u8>(&soup);
                agrees::<i32>(&soup);
            }
        }
    });
}
