//! One generation on the caller's own rows.

use crate::{Error, IntCell, Rule, cell};

/// Steps the caller's own rows one generation, by Conway's rule with dead edges.
///
/// This is the classic in-place form: bit 0 of each cell keeps its state while bit 1
/// takes the next, so it needs constant extra space and allocates nothing. It takes
/// time in proportion to the cells; [`Grid`](crate::Grid) is far faster.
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
    for (y, row) in rows.iter_mut().enumerate() {
        cell::check_row(row.as_mut(), width, y)?;
    }
    for y in 0..rows.len() {
        // The 3 × 3 block slides right, taking in the column at `x + 1`.
        let mut block = column(rows, 0, y);
        for x in 0..width {
            block = (block << 1 & 0b110_110_110) | column(rows, x + 1, y);
            let cell = &mut rows[y].as_mut()[x];
            *cell = C::from_low_bits(cell.low_bits() | u8::from(Rule::LIFE.next(block)) << 1);
        }
    }
    for cell in rows.iter_mut().flat_map(AsMut::as_mut) {
        *cell = C::from_low_bits(cell.low_bits() >> 1);
    }
    Ok(())
}

/// The present state of `(x, y)` and the cells above and below, as a block's right column.
fn column<C: IntCell>(rows: &mut [impl AsMut<[C]>], x: usize, y: usize) -> u16 {
    [y.wrapping_sub(1), y, y + 1]
        .into_iter()
        .fold(0, |bits, y| {
            let cell = rows.get_mut(y).and_then(|row| row.as_mut().get(x));
            bits << 3 | cell.map_or(0, |cell| u16::from(cell.low_bits() & 1))
        })
}
