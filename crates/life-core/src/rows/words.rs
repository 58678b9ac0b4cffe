//! Work on one row.

use alloc::vec::Vec;
use core::ops::Range;

use crate::Error;

/// The most cells in a row, or rows in a board, that memory is ever sought for.
pub(crate) const MAX_SIDE: u64 = u32::MAX as u64;

/// A row of `width` dead cells. `height` is used only to name the board's size in an error.
///
/// # Errors
///
/// [`Error::TooLarge`], which names the size, if `width` is past `u32::MAX` or there is no memory.
pub fn blank(width: u64, height: u64) -> Result<Vec<u64>, Error> {
    if width > MAX_SIDE {
        return Err(Error::TooLarge { width, height });
    }
    zeros(width.div_ceil(64), width, height)
}

/// `len` zeros, for work on a rectangle of this size, which the error names.
pub(crate) fn zeros<T: Clone + Default>(
    len: u64,
    width: u64,
    height: u64,
) -> Result<Vec<T>, Error> {
    let (mut zeros, len) = (Vec::new(), usize::try_from(len).unwrap_or(usize::MAX));
    (zeros.try_reserve_exact(len)).map_err(|_| Error::TooLarge { width, height })?;
    zeros.resize(len, T::default());
    Ok(zeros)
}

/// Fails unless `row` is as long as a row of `width` cells.
pub(crate) fn check_length(row: &[u64], width: usize) -> Result<(), Error> {
    let expected = width.div_ceil(64);
    if row.len() == expected {
        Ok(())
    } else {
        Err(Error::BufferSize {
            expected: expected as u128,
            found: row.len(),
        })
    }
}

/// Checks that `row` has the right length for `width` cells, and no spare bit set. `y` is the row's
/// number, for the error.
///
/// # Errors
///
/// [`Error::BufferSize`] if it has the wrong length, and [`Error::Invalid`], which names `y`,
/// if a spare bit is set.
pub fn check(row: &[u64], width: usize, y: u64) -> Result<(), Error> {
    check_length(row, width)?;
    match row.get(width / 64) {
        Some(last) if last >> (width % 64) != 0 => Err(Error::invalid(alloc::format!(
            "row {y} has a live cell past its width of {width}"
        ))),
        _ => Ok(()),
    }
}

/// Zeroes the bits of `row` past `width` cells.
pub(crate) fn clear_spare_bits(row: &mut [u64], width: usize) {
    if let Some(last) = row.get_mut(width / 64) {
        *last &= (1 << (width % 64)) - 1;
    }
}

/// Makes these cells of `row` alive. Any that lie past its last word are ignored.
#[inline]
pub fn fill(row: &mut [u64], cells: Range<usize>) {
    let (mut x, end) = (cells.start, cells.end.min(row.len().saturating_mul(64)));
    while x < end {
        let count = (64 - x % 64).min(end - x);
        row[x / 64] |= u64::MAX >> (64 - count) << (x % 64);
        x += count;
    }
}

/// The runs of live cells in `row`, left to right. Each is as long as it can be, so no two touch.
#[inline]
pub fn runs(row: &[u64]) -> impl Iterator<Item = Range<usize>> + '_ {
    // Each set bit of `changes` is a cell that differs from the one to its left.
    let (mut next_word, mut changes, mut carry) = (0, 0_u64, 0);
    let mut next_change = move || {
        while changes == 0 {
            let word = row.get(next_word).copied().or((carry == 1).then_some(0))?;
            (changes, carry) = (word ^ (word << 1 | carry), word >> 63);
            next_word += 1;
        }
        let x = position(next_word - 1, changes.trailing_zeros());
        changes &= changes - 1;
        Some(x)
    };
    core::iter::from_fn(move || Some(next_change()?..next_change()?))
}

/// The cells from the first live one to the last, or `None` if the row is dead.
#[inline]
pub fn extent(row: &[u64]) -> Option<Range<usize>> {
    let first = row.iter().position(|&word| word != 0)?;
    let last = row.iter().rposition(|&word| word != 0)?;
    let start = position(first, row[first].trailing_zeros());
    Some(start..position(last, 64 - row[last].leading_zeros()))
}

/// The column of a bit. It can saturate only where `usize` has 32 bits.
#[inline]
fn position(word: usize, bit: u32) -> usize {
    usize::try_from(word as u64 * 64 + u64::from(bit)).unwrap_or(usize::MAX)
}

/// Adds the live cells of `source` to `row`, moved right by `offset`, or left if it is negative.
///
/// Cells that land outside the words of `row` are dropped. Cells that land on its spare bits are
/// not, so you may need to clear those. The time is in proportion to the words that overlap.
#[inline]
pub fn overlay(row: &mut [u64], source: &[u64], offset: i64) {
    /// Pairs word `i` of `source` with word `i + by` of `row`.
    #[inline]
    fn add(row: &mut [u64], source: &[u64], by: i64, part: impl Fn(u64) -> u64) {
        let skipped = |words: i64| usize::try_from(words.max(0)).unwrap_or(usize::MAX);
        if let (Some(row), Some(source)) = (row.get_mut(skipped(by)..), source.get(skipped(-by)..))
        {
            row.iter_mut()
                .zip(source)
                .for_each(|(to, from)| *to |= part(*from));
        }
    }
    let (words, bits) = (offset.div_euclid(64), offset.rem_euclid(64));
    add(row, source, words, |word| word << bits);
    if bits != 0 {
        add(row, source, words + 1, |word| word >> (64 - bits));
    }
}
