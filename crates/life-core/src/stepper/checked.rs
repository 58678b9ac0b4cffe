//! Reading a board that may be an outside backend, whose runs and rows cannot be trusted.

use core::ops::ControlFlow;

use crate::{Error, Rect, RowSink, Run, Stepper, rows};

/// [`Stepper::for_each_run`] with a visitor that can fail.
///
/// `visit` gets only runs that are not empty, lie in `area` and come in reading order, and
/// none after it has failed.
pub(crate) fn try_for_each_run(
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
    Error::Invalid {
        reason: alloc::format!(
            "a board gave {run:?}, which is empty, out of reading order or not within {area:?}"
        ),
    }
}

/// [`Stepper::write_rows`] with a visitor, which gets each row's number within `area`.
///
/// The rows must be as many and as wide as `area`, with no spare bit set.
pub(crate) fn try_for_each_row(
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
        rows::check_length(row, width)?;
        rows::check_spare_bits(row, width, self.taken)?;
        (self.visit)(self.taken, row)?;
        self.taken += 1;
        Ok(())
    }
}

#[cold]
fn wrong_height(rows: u64, area: Rect) -> Error {
    Error::Invalid {
        reason: alloc::format!("a board gave the wrong number of rows, {rows}, for {area:?}"),
    }
}
