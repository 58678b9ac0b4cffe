//! Reading a board that may be an outside backend, whose runs and rows cannot be trusted.

use core::ops::ControlFlow;

use super::{flow::RowSink, words};
use crate::{Error, Rect, Run, Stepper};

/// Like [`Stepper::for_each_run`], but `visit` can fail, and the board's runs are checked.
///
/// Every run that `visit` gets lies in `area`, is not empty, and comes in reading order. Once
/// `visit` has failed, it is not called again.
///
/// # Errors
///
/// [`Error::Invalid`] if the board gives any other run, or the board's or the visitor's own error.
///
/// # Examples
///
/// ```
/// use life_core::{Error, Grid, Rect, rows};
///
/// let board = Grid::from_rows([[1, 0, 1, 1]])?;
/// let outcome = rows::try_for_each_run(&board, Rect::ALL, |run| match run.len {
///     1 => Ok(()),
///     _ => Err(Error::invalid(format!("neighbours at {}", run.x))),
/// });
/// assert_eq!(outcome.unwrap_err().to_string(), "neighbours at 2");
/// # Ok::<(), Error>(())
/// ```
pub fn try_for_each_run(
    board: &(impl Stepper + ?Sized),
    area: Rect,
    mut visit: impl FnMut(Run) -> Result<(), Error>,
) -> Result<(), Error> {
    let (mut failure, mut earliest) = (None, (i64::MIN, i64::MIN));
    board.for_each_run(area, &mut |run| {
        if failure.is_some() {
            return ControlFlow::Break(());
        }
        let is_sound = (run.y, run.x) >= earliest
            && area.contains(run.x, run.y)
            && (1..=area.right().abs_diff(run.x)).contains(&run.len);
        let outcome = if is_sound {
            earliest = (run.y, run.x.wrapping_add_unsigned(run.len));
            visit(run)
        } else {
            Err(unsound_run(run, area))
        };
        match outcome {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) => {
                failure = Some(error);
                ControlFlow::Break(())
            }
        }
    })?;
    failure.map_or(Ok(()), Err)
}

#[cold]
fn unsound_run(run: Run, area: Rect) -> Error {
    Error::invalid(alloc::format!(
        "a board gave {run:?}, which is empty, out of reading order or not within {area:?}"
    ))
}

/// Like [`Stepper::write_rows`], but it calls a closure in place of a sink. The closure gets each
/// row, and its number counted from the top of `area`.
///
/// # Errors
///
/// - [`Error::Invalid`] if the board gives more or fewer rows than `area` has.
/// - Any error that [`check`](words::check) finds in a row.
/// - The board's or the closure's own error.
///
/// # Examples
///
/// ```
/// use life_core::{Grid, Rect, rows};
///
/// let (board, mut seen) = (Grid::from_rows([[1, 0], [1, 1]])?, Vec::new());
/// rows::try_for_each_row(&board, Rect::new(0, 1, 2, 2), |y, row| Ok(seen.push((y, row[0]))))?;
/// assert_eq!(seen, [(0, 0b11), (1, 0)]);
/// # Ok::<(), life_core::Error>(())
/// ```
pub fn try_for_each_row(
    board: &(impl Stepper + ?Sized),
    area: Rect,
    visit: impl FnMut(u64, &[u64]) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut sink = CheckedRows {
        area,
        taken: 0,
        visit,
    };
    board.write_rows(area, &mut sink)?;
    if sink.taken == area.height() {
        Ok(())
    } else {
        Err(wrong_height(sink.taken, area))
    }
}

struct CheckedRows<F> {
    area: Rect,
    taken: u64,
    visit: F,
}

impl<F: FnMut(u64, &[u64]) -> Result<(), Error>> RowSink for CheckedRows<F> {
    fn begin(&mut self, _: usize, _: Option<u64>) -> Result<(), Error> {
        Ok(())
    }

    fn write_row(&mut self, row: &[u64]) -> Result<(), Error> {
        if self.taken == self.area.height() {
            return Err(wrong_height(self.taken + 1, self.area));
        }
        let width = usize::try_from(self.area.width()).unwrap_or(usize::MAX);
        words::check(row, width, self.taken)?;
        (self.visit)(self.taken, row)?;
        self.taken += 1;
        Ok(())
    }
}

#[cold]
fn wrong_height(rows: u64, area: Rect) -> Error {
    Error::invalid(alloc::format!(
        "a board gave the wrong number of rows, {rows}, for {area:?}"
    ))
}
