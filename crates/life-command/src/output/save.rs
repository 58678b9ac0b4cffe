//! Writing the board to `-o`.

use std::io::{self, Write};
use std::path::Path;

use life_core::{Error, Progress, RowSink, Stepper, frame};
use life_io::image::{self, View};
use life_io::{Format, Loss, RowWriter, Writer};

use super::picture;
use super::report::Report;
use crate::board::input::Origin;
use crate::board::kinds::{Board, Site};
use crate::error::Result;
use crate::meter::Meter;
use crate::options::flags::Kind;
use crate::options::plan::Plan;
use crate::options::target::{Target, resolved};

pub(crate) fn board(
    (board, origin): (Board, &Origin),
    target: &Target,
    plan: &Plan,
    meter: &Meter,
    report: &mut Report,
) -> Result {
    match (target.kind(origin.format), target.path.as_deref()) {
        (Kind::Board(format), path) => {
            note_losses(format, &*board, plan, report);
            let writer = (Writer::new(format).metadata(&origin.metadata)).limits(plan.limits());
            match path {
                // These may be larger than memory, so they get a bar.
                _ if format.is_row_by_row() && board.is_bounded() => {
                    let area = frame(&*board);
                    rows(target, format, origin, |sink| {
                        let at = Progress::new(0, area.height());
                        board.write_rows(area, &mut Metered { sink, meter, at })
                    })?;
                }
                Some(path) => writer.save(path, &*board)?,
                None => writer.write(io::stdout(), &*board)?,
            }
        }
        (Kind::Png, path) => {
            let view = picture::view(View::of(&*board), &plan.flags);
            match path {
                Some(path) => image::save_png(path, &*board, view)?,
                None => image::write_png(io::stdout(), &*board, view)?,
            }
        }
        (Kind::Shards, Some(path)) if !plan.is_in_place() => shards(board, path, plan, report)?,
        // These were written as the board ran.
        (Kind::Shards | Kind::Gif, _) => {}
    }
    Ok(())
}

/// Tells what a run from the file would do otherwise than this board.
pub(crate) fn note_losses(format: Format, board: &dyn Stepper, plan: &Plan, report: &mut Report) {
    let losses = format.losses(board).into_iter().filter(|loss| match loss {
        // No file holds pins, and the same flag brings them back.
        Loss::Pins => !plan.flags.corners,
        Loss::Generation => plan.flags.until.is_some(),
        loss => loss.changes_evolution(),
    });
    let losses: Vec<_> = losses.collect();
    if !losses.is_empty() {
        let rle_losses = Format::Rle.losses(board);
        let keeper = match losses.contains(&Loss::Pins) || rle_losses.contains(&Loss::LiveEdges) {
            true => "shards",
            false => "rle",
        };
        let losses: Vec<_> = losses.iter().map(Loss::to_string).collect();
        let losses = losses.join(", and ");
        (report.notes).push(format!(
            "in {format}, {losses}; --format {keeper} avoids that"
        ));
    }
}

/// Makes a folder, which appears whole or not at all.
fn shards(board: Board, path: &Path, plan: &Plan, report: &mut Report) -> Result {
    if let Board::Disk(grid, Some(scratch)) = board {
        drop(grid);
        let kept = scratch.keep_as(&resolved(path).unwrap_or(path.into()));
        return Ok(kept.map_err(|error| format!("{}: {error}", path.display()))?);
    }
    if !board.is_bounded() {
        let (width, height) = (frame(&*board).width(), frame(&*board).height());
        if width.saturating_mul(height) > plan.limits().area {
            let why = "pass the limit for an unbounded pattern; --no-limits lifts it";
            return Err(format!("shards of {width} × {height} cells {why}").into());
        }
        let loss = Loss::Unboundedness;
        (report.notes).push(format!("in shards, {loss}; --size WxH gives it room"));
    }
    let mut copy = board.moved(Site::Disk(plan.scratch_folder()))?;
    copy.set_rule(board.rule())?;
    shards(copy, path, plan, report)
}

/// Writes the rows that `fill` gives.
pub(crate) fn rows<T>(
    target: &Target,
    format: Format,
    origin: &Origin,
    fill: impl FnOnce(&mut dyn RowSink) -> Result<T, Error>,
) -> Result<T> {
    fn complete<T>(
        sink: RowWriter<impl Write>,
        origin: &Origin,
        fill: impl FnOnce(&mut dyn RowSink) -> Result<T, Error>,
    ) -> Result<T> {
        let mut sink = sink.metadata(&origin.metadata);
        let value = fill(&mut sink)?;
        sink.finish()?;
        Ok(value)
    }
    match &target.path {
        Some(path) => complete(RowWriter::create(path, format)?, origin, fill),
        None => complete(RowWriter::new(io::stdout(), format)?, origin, fill),
    }
}

/// A sink whose rows move the progress bar.
struct Metered<'a> {
    sink: &'a mut dyn RowSink,
    meter: &'a Meter,
    at: Progress,
}

impl RowSink for Metered<'_> {
    fn begin(&mut self, width: usize, height: Option<u64>) -> Result<(), Error> {
        self.sink.begin(width, height)
    }

    fn write_row(&mut self, row: &[u64]) -> Result<(), Error> {
        self.meter.pass_row(self.at.done, row, || Some(self.at));
        self.at.done += 1;
        self.sink.write_row(row)
    }
}
