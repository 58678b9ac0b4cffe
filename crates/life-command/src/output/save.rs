//! Writing the board to `-o`.

use std::io::{self, Write};
use std::path::Path;

use life_automata::World;
use life_core::{Edges, Error, Progress, RowSink, Rule, Stepper, Topology, frame};
use life_io::image;
use life_io::{Format, Loss, Reader, RowWriter, Writer, automata};

use super::picture;
use super::report::Report;
use crate::board::any::{AnyBoard, is_bounded};
use crate::board::input::Origin;
use crate::board::kinds::{Board, Site};
use crate::board::world::fits_format;
use crate::error::Result;
use crate::meter::Meter;
use crate::options::flags::Kind;
use crate::options::plan::Plan;
use crate::options::rule::spelling;
use crate::options::target::{Target, resolved};

pub(crate) fn board(
    (board, origin): (AnyBoard, &Origin),
    target: &Target,
    plan: &Plan,
    meter: &Meter,
    report: &mut Report,
) -> Result {
    let fits = |&format: &Format| board.world().is_none_or(|it| fits_format(it, format));
    let (kind, path) = (
        target.kind(origin.format.filter(fits)),
        target.path.as_deref(),
    );
    match (kind, board) {
        (Kind::Board(format @ (Format::Rle | Format::Macrocell)), AnyBoard::World(world)) => {
            if format == Format::Macrocell && world.automaton().rule_file().is_some() {
                report.notes.push(format!(
                    "macrocell holds only a rule's name, so a run from it needs {}.rule beside it \
                     or in a folder of --rules",
                    world.automaton()
                ));
            }
            let writer = automata::Writer::new(format).metadata(&origin.metadata);
            let writer = writer.limits(plan.limits());
            match path {
                Some(path) => writer.save(path, &world)?,
                None => writer.write(io::stdout(), &world)?,
            }
        }
        (Kind::Board(format), AnyBoard::World(world)) => {
            let rule = spelling(world.automaton(), world.surface());
            let note = format!("{format} cannot hold the rule {rule}; --format rle avoids that");
            report.notes.push(note);
            two_states(
                &*cells_of(&world, plan)?,
                format,
                origin,
                target,
                plan,
                meter,
            )?;
        }
        (Kind::Board(format), AnyBoard::TwoState(board)) => {
            note_losses(format, &*board, plan, report);
            two_states(&*board, format, origin, target, plan, meter)?;
        }
        (Kind::Png, board) => png(&board, path, plan)?,
        (Kind::Shards, AnyBoard::TwoState(board)) if !plan.is_in_place() => {
            path.map_or(Ok(()), |path| shards(board, path, plan, report))?;
        }
        // These were written as the board ran.
        (Kind::Shards | Kind::Gif, _) => {}
    }
    Ok(())
}

fn two_states(
    board: &dyn Stepper,
    format: Format,
    origin: &Origin,
    target: &Target,
    plan: &Plan,
    meter: &Meter,
) -> Result {
    let writer = (Writer::new(format).metadata(&origin.metadata)).limits(plan.limits());
    match &target.path {
        // These may be larger than memory, so they get a bar.
        _ if format.is_row_by_row() && board.topology() != Topology::Unbounded => {
            let area = frame(board);
            rows(target, format, origin, |sink| {
                let at = Progress::new(0, area.height());
                board.write_rows(area, &mut Metered { sink, meter, at })
            })
        }
        Some(path) => Ok(writer.save(path, board)?),
        None => Ok(writer.write(io::stdout(), board)?),
    }
}

/// The cells of a world of two states, under Conway's rule in a box or on the plane. They go by way
/// of RLE, whose reader checks the limits and picks a backend.
fn cells_of(world: &World, plan: &Plan) -> Result<Box<dyn Stepper>> {
    let writer = automata::Writer::new(Format::Rle).limits(plan.limits());
    let text = writer.to_string(world)?;
    let pattern = Reader::new().limits(plan.limits()).read(text.as_bytes())?;
    let area = world.surface().area();
    let topology = match is_bounded(world) {
        true => Topology::Bounded {
            width: area.width(),
            height: area.height(),
            edges: Edges::Dead,
        },
        false => Topology::Unbounded,
    };
    Ok(pattern
        .with_rule(Rule::LIFE)
        .with_topology(topology)
        .to_stepper()?)
}

fn png(board: &AnyBoard, path: Option<&Path>, plan: &Plan) -> Result {
    let view = picture::view(board.view(), &plan.flags);
    Ok(match (board, path) {
        (AnyBoard::TwoState(board), Some(path)) => image::save_png(path, &**board, view),
        (AnyBoard::TwoState(board), None) => image::write_png(io::stdout(), &**board, view),
        (AnyBoard::World(world), Some(path)) => automata::save_png(path, world, view),
        (AnyBoard::World(world), None) => automata::write_png(io::stdout(), world, view),
    }?)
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
