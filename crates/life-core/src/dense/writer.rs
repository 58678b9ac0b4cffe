//! Writing row-major words into a plane's bands, turned or reflected on the way.
//!
//! A transform is an exchange of the axes, or none, and then a flip of each. Without the exchange,
//! a row goes to one band of one line. With it, rows are held until they make up the 64 columns of
//! one word; each square of 64 × 64 bits is then transposed, and gives that word of 64 rows.

use alloc::vec::Vec;

use super::layout::Layout;
use super::plane::Plane;
use crate::kernel::{Isa, Job, Kernel, MAX_BYTES, Vector, every_byte};
use crate::{Error, Rect, Stepper, Transform, rows};

/// Squares that are transposed together, one in each lane of the widest vector.
const SQUARES: usize = MAX_BYTES / 8;

/// Adds the live cells of rows to a plane. Pins are not looked at.
pub(super) struct Writer<'a> {
    layout: &'a Layout,
    bytes: &'a mut [u8],
    /// Where the rows land, and how, on the board as it is stored.
    to: Rect,
    transform: Transform,
    /// Rows taken so far.
    taken: usize,
    /// The rows that wait to be transposed, or one reflected row.
    held: Vec<u64>,
}

impl<'a> Writer<'a> {
    /// The rows, transformed, will cover `to`, which is on the board.
    pub(super) fn new(
        layout: &'a Layout,
        plane: &'a mut Plane,
        to: Rect,
        mut transform: Transform,
    ) -> Result<Self, Error> {
        if layout.turned {
            transform = transform.then(Transform::Transpose);
        }
        let (to, mut held) = (layout.stored(to), Vec::new());
        let words = match transform.swaps_axes() {
            true => to.width().min(64) * to.height().div_ceil(64),
            false => u64::from(transform.flips_x()) * to.width().div_ceil(64),
        };
        (held.try_reserve_exact(words as usize)).map_err(|_| layout.too_large())?;
        Ok(Writer {
            layout,
            bytes: plane.padded_mut(),
            to,
            transform,
            taken: 0,
            held,
        })
    }

    /// Takes the next row, which is not empty and whose spare bits are zero.
    pub(super) fn write(&mut self, row: &[u64]) {
        Kernel::chosen().run(WriteRow(self, row));
        self.taken += 1;
    }

    /// Takes every row of `area`, which is not empty.
    pub(super) fn copy(mut self, board: &(impl Stepper + ?Sized), area: Rect) -> Result<(), Error> {
        rows::try_for_each_row(board, area, |_, row| {
            self.write(row);
            Ok(())
        })
    }

    #[inline(always)]
    fn write_across<I: Isa>(&mut self, isa: I, row: &[u64]) {
        let (to, width, mut row) = (self.to, self.to.width() as usize, row);
        if self.transform.flips_x() {
            self.held.resize(row.len(), 0);
            reflect(row, width, &mut self.held);
            row = &self.held;
        }
        let y = nth(self.taken, to.top(), to.bottom(), self.transform.flips_y());
        let bit = self.layout.stored_bit(to.left() as usize, y);
        let cells = self.bytes[bit.byte..].as_chunks_mut::<64>().0;
        for (cells, word) in cells.iter_mut().zip(row) {
            add_word(isa, cells, width, bit.band, *word);
        }
    }

    #[inline(always)]
    fn write_down<I: Isa>(&mut self, isa: I, row: &[u64]) {
        let (to, flips_x, flips_y) = (self.to, self.transform.flips_x(), self.transform.flips_y());
        let x = nth(self.taken, to.left(), to.right(), flips_x);
        self.held.extend_from_slice(row);
        if x % 64 != if flips_x { 0 } else { 63 } && self.taken + 1 < to.width() as usize {
            return;
        }
        let (left, height) = (x / 64 * 64, to.height() as usize);
        for first in (0..row.len()).step_by(SQUARES) {
            let mut squares = [[0; SQUARES]; 64];
            for (age, held) in self.held.rchunks(row.len()).enumerate() {
                let words = &mut squares[if flips_x { x + age } else { x - age } % 64];
                match held[first..].first_chunk() {
                    Some(whole) => *words = *whole,
                    None => words[..row.len() - first].copy_from_slice(&held[first..]),
                }
            }
            transpose(isa, &mut squares);
            let count = (height - first * 64).min(SQUARES * 64);
            let top = if flips_y {
                height - first * 64 - count
            } else {
                first * 64
            };
            for (i, bit) in (0..count).zip(self.layout.rows_from(to.top() as usize + top)) {
                let i = if flips_y { count - 1 - i } else { i };
                let (cells, word) = (
                    &mut self.bytes[bit.byte + left..],
                    squares[i % 64][i / 64 % SQUARES],
                );
                add_word(isa, cells, self.layout.columns, bit.band, word);
            }
        }
        self.held.clear();
    }
}

struct WriteRow<'a, 'b>(&'a mut Writer<'b>, &'a [u64]);

impl Job for WriteRow<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        if self.0.transform.swaps_axes() {
            self.0.write_down(isa, self.1)
        } else {
            self.0.write_across(isa, self.1)
        }
    }
}

/// The place `n` steps into `start..end`, from its far end if `backward`.
#[inline(always)]
fn nth(n: usize, start: i64, end: i64, backward: bool) -> usize {
    if backward {
        end as usize - 1 - n
    } else {
        start as usize + n
    }
}

/// Adds `word`, which has no cell past the first `width`, to one band of the first 64 bytes.
#[inline(always)]
fn add_word<I: Isa>(isa: I, bytes: &mut [u8], width: usize, band: u32, word: u64) {
    let cells = &mut bytes[..64];
    // Lines this short would make each vector wait for the store of the one before.
    if width < 8 {
        for (x, byte) in cells[..width].iter_mut().enumerate() {
            *byte |= ((word >> x) as u8 & 1) << band;
        }
        return;
    }
    let bit = isa.splat(every_byte(1) << band);
    for at in (0..64).step_by(I::Vector::BYTES) {
        (isa.load_bytes(&cells[at..]) | (isa.spread(word >> at) & bit))
            .store_bytes(&mut cells[at..]);
    }
}

/// Writes a row of `width` cells backward.
#[inline(always)]
fn reflect(row: &[u64], width: usize, reflected: &mut [u64]) {
    let (spare, last) = (width.wrapping_neg() % 64, row.len() - 1);
    let (high, low, reflected) = (&row[1..], &row[..last], &mut reflected[..=last]);
    for i in 0..last {
        reflected[last - 1 - i] = (high[i] << spare | low[i] >> 1 >> (63 - spare)).reverse_bits();
    }
    reflected[last] = (row[0] << spare).reverse_bits();
}

/// Exchanges bit `x` of word `y` with bit `y` of word `x`, in each square.
///
/// Exchanging the top-right and bottom-left quarters of every block of one size exchanges one
/// binary digit of `x` with that of `y`. Six sizes exchange them all.
#[inline(always)]
fn transpose<I: Isa>(isa: I, squares: &mut [[u64; SQUARES]; 64]) {
    macro_rules! exchange {
        ($($half:literal)*) => {$(
            let left_halves = isa.splat(u64::MAX / ((1 << $half) + 1));
            for block in squares.as_chunks_mut::<{ 2 * $half }>().0 {
                let (top, bottom) = block.split_at_mut($half);
                for (top, bottom) in top.iter_mut().zip(bottom) {
                    for lane in (0..SQUARES).step_by(I::Vector::WORDS) {
                        let (upper, lower) = (isa.load(&top[lane..]), isa.load(&bottom[lane..]));
                        let differ = (upper.shift_down($half) ^ lower) & left_halves;
                        (upper ^ differ.shift_up($half)).store(&mut top[lane..]);
                        (lower ^ differ).store(&mut bottom[lane..]);
                    }
                }
            }
        )*};
    }
    exchange!(32 16 8 4 2 1);
}
