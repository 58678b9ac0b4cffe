//! [`Stepper`]'s provided methods, built on the required ones.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::generation_after;
use crate::canvas::Canvas;
use crate::edit::{self, Piece};
use crate::rows::try_for_each_run;
use crate::{
    Blend, Error, Grid, Placement, Progress, Rect, RowSink, Run, SparseGrid, Stepper, Topology,
    rows,
};

pub(super) fn cell(board: &(impl Stepper + ?Sized), x: i64, y: i64) -> Result<bool, Error> {
    let mut alive = false;
    try_for_each_run(board, Rect::new(x, y, 1, 1), |_| {
        alive = true;
        Ok(())
    })?;
    Ok(alive)
}

/// Calls `progress` after each stretch of generations. The first stretch is one generation, and
/// each is twice the last, until one takes a few milliseconds. There is no clock without `std`, so
/// that time is estimated from the board's size.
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
    let Some(Piece { from, .. }) = edit::pasted(board.topology(), source, dx, dy)? else {
        return Ok(());
    };
    // A source that cannot be read to its end must fail before any cell has changed.
    try_for_each_run(source, from, |_| Ok(()))?;
    try_for_each_run(source, from, |run| {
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

/// Areas to make alive or dead, in order. All reading is done before any of it is written.
#[derive(Default)]
struct Changes(Vec<(Rect, bool)>);

impl Changes {
    fn push(&mut self, area: Rect, alive: bool) -> Result<(), Error> {
        (self.0.try_reserve(1)).map_err(|_| Error::out_of_memory("the edit"))?;
        self.0.push((area, alive));
        Ok(())
    }

    /// Kills what lives in `area` now.
    fn erase(&mut self, board: &(impl Stepper + ?Sized), area: Rect) -> Result<(), Error> {
        try_for_each_run(board, area, |run| self.push(run.area(), false))
    }

    fn write(self, board: &mut (impl Stepper + ?Sized)) -> Result<(), Error> {
        self.0.into_iter().try_for_each(|(area, alive)| {
            let (x, len) = (area.left(), area.width());
            (area.top()..area.bottom()).try_for_each(|y| board.set_run(Run { x, y, len }, alive))
        })
    }
}

pub(super) fn stamp(
    board: &mut (impl Stepper + ?Sized),
    source: &dyn Stepper,
    placement: Placement,
) -> Result<(), Error> {
    let mut changes = Changes::default();
    for piece in edit::pieces(board.topology(), source, placement)? {
        if piece.blend == Blend::Replace {
            changes.erase(board, piece.to)?;
        }
        try_for_each_run(source, piece.from, |run| {
            let area = piece.landing(run.area());
            changes.push(area, piece.blend != Blend::Erase)?;
            if piece.blend == Blend::Xor {
                changes.erase(board, area)?;
            }
            Ok(())
        })?;
    }
    changes.write(board)
}

pub(super) fn set_area(
    board: &mut (impl Stepper + ?Sized),
    area: Rect,
    alive: bool,
) -> Result<(), Error> {
    let (mut changes, area) = (
        Changes::default(),
        area.intersection(board.topology().area()),
    );
    match alive {
        _ if area.is_empty() => {}
        true => changes.push(area, true)?,
        false => changes.erase(board, area)?,
    }
    changes.write(board)
}

pub(super) fn try_clone(
    board: &(impl Stepper + ?Sized),
) -> Result<Box<dyn Stepper + Send + Sync>, Error> {
    let (topology, pins) = (board.topology(), board.pinned_cells());
    if let Topology::Bounded { edges, .. } = topology {
        let mut copy = Grid::copy_of(board, topology.area())?.with_edges(edges);
        for (x, y, alive) in pins {
            topology.check_cell(x, y)?;
            copy.pin(x as usize, y as usize, alive)?;
        }
        return Ok(Box::new(copy));
    }
    if let Some((x, y, _)) = pins.first() {
        return Err(Error::invalid(alloc::format!(
            "cell ({x}, {y}) is pinned, but an unbounded copy cannot hold pins"
        )));
    }
    let mut copy = SparseGrid::new().with_rule(board.rule())?;
    copy.set_generation(board.generation())?;
    try_for_each_run(board, Rect::ALL, |run| copy.set_run(run, true))?;
    Ok(Box::new(copy))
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
