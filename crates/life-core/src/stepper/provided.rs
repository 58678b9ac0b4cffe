//! [`Stepper`]'s provided methods, built on the required ones.

use core::ops::ControlFlow;

use super::{generation_after, pasted_area};
use crate::canvas::Canvas;
use crate::rows::try_for_each_run;
use crate::{Error, Progress, Rect, RowSink, Run, Stepper, Topology, rows};

pub(super) fn cell(board: &(impl Stepper + ?Sized), x: i64, y: i64) -> Result<bool, Error> {
    let mut alive = false;
    try_for_each_run(board, Rect::new(x, y, 1, 1), |_| {
        alive = true;
        Ok(())
    })?;
    Ok(alive)
}

/// Runs in stretches that double from one generation up to a few milliseconds of work.
/// There is no clock without `std`, so the work is judged from the board's size.
pub(super) fn advance_with(
    board: &mut (impl Stepper + ?Sized),
    generations: u64,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<u64, Error> {
    const CELLS_A_STRETCH: u128 = 1 << 30;
    /// On an unbounded board, a live cell costs about as much as this many dense ones.
    const CELLS_A_LIVE_CELL: u128 = 256;
    /// Shorter stretches would stop a large board from keeping its work in the cache.
    const SHORTEST: u64 = 32;

    generation_after(board.generation(), generations)?;
    let (mut done, mut stretch) = (0, 1);
    while done < generations {
        stretch = stretch.min(generations - done);
        board.advance(stretch)?;
        done += stretch;
        if progress(Progress::new(done, generations)).is_break() {
            break;
        }
        let cells = match board.topology() {
            Topology::Bounded { width, height, .. } => u128::from(width) * u128::from(height),
            Topology::Unbounded => board.population().saturating_mul(CELLS_A_LIVE_CELL),
        };
        stretch = (stretch * 2).min(SHORTEST.max((CELLS_A_STRETCH / cells.max(4096)) as u64));
    }
    Ok(done)
}

pub(crate) fn paste(
    board: &mut (impl Stepper + ?Sized),
    source: &dyn Stepper,
    dx: i64,
    dy: i64,
) -> Result<(), Error> {
    let Some((bounds, _)) = pasted_area(board.topology(), source, dx, dy)? else {
        return Ok(());
    };
    // A source that cannot be read to its end must fail before any cell has changed.
    try_for_each_run(source, bounds, |_| Ok(()))?;
    try_for_each_run(source, bounds, |run| {
        board.set_run(
            Run {
                x: run.x + dx,
                y: run.y + dy,
                ..run
            },
            true,
        )
    })
}

pub(crate) fn write_rows(
    board: &(impl Stepper + ?Sized),
    area: Rect,
    sink: &mut dyn RowSink,
) -> Result<(), Error> {
    let mut row = rows::blank(area.width(), area.height())?;
    sink.begin(area.width() as usize, Some(area.height()))?;
    let mut y = area.top();
    let mut write_up_to = |row: &mut [u64], end: i64| {
        while y < end {
            sink.write_row(row)?;
            row.fill(0);
            y += 1;
        }
        Ok(())
    };
    try_for_each_run(board, area, |run| {
        write_up_to(&mut row, run.y)?;
        let x = run.x.abs_diff(area.left()) as usize;
        rows::fill(&mut row, x..x + run.len as usize);
        Ok(())
    })?;
    write_up_to(&mut row, area.bottom())
}

pub(crate) fn render(
    board: &(impl Stepper + ?Sized),
    area: Rect,
    zoom: u32,
    pixels: &mut [u8],
) -> Result<(), Error> {
    let mut canvas = Canvas::new(area, zoom, pixels)?;
    canvas.clear();
    try_for_each_run(board, area, |run| {
        canvas.paint(run);
        Ok(())
    })
}
