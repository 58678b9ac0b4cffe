//! Stepping rows on their way from the input to the output, with no board in between.

use life_core::{Error, Grid, Rect, RowSink, RowSource, rows, stream};
use life_io::Format;

use crate::board::any::AnyBoard;
use crate::board::build::gained_edges;
use crate::board::input::Origin;
use crate::board::kinds::{Board, LEAST_DEPTH, PART_OF_MEMORY};
use crate::error::Result;
use crate::meter::Meter;
use crate::options::flags::Kind;
use crate::options::plan::Plan;
use crate::output::report::Report;
use crate::output::{draw, save};

/// Does the whole job if one pass can. Otherwise it reads no row, and gives `None`.
pub(crate) fn run(
    source: &mut dyn RowSource,
    origin: &Origin,
    plan: &Plan,
    meter: &Meter,
) -> Result<Option<Report>> {
    let (flags, steps) = (&plan.flags, plan.steps(0)?);
    let most = stream::max_generations(source.width());
    let is_deep = steps > (most / PART_OF_MEMORY).max(LEAST_DEPTH.min(most));
    let needs_board = flags.watch || flags.info || flags.objects || plan.has_frames();
    if is_deep || needs_board || flags.find.is_some() || plan.needs_edges() || plan.is_reshaped() {
        return Ok(None);
    }

    let rule = origin.rule_of_rows.unwrap_or_default();
    let mut report = Report::default();
    let mut pass = |sink: Option<&mut dyn RowSink>| {
        meter.begin("stepping");
        let mut witness = Witness {
            sink,
            seen: Seen::default(),
        };
        let population = stream::advance(source, &mut witness, rule, steps)?;
        Ok((population, witness.seen))
    };
    let target = plan.target.as_ref();
    let (population, seen) = match target.map(|target| (target, target.kind(origin.format))) {
        Some((target, Kind::Board(format))) if format.is_row_by_row() => {
            // What a format drops depends on neither the cells nor the size.
            let mut model = Grid::new(1, 1)?.with_rule(rule);
            model.advance(steps);
            save::note_losses(format, &model, plan, &mut report);
            save::rows(target, format, origin, |sink| pass(Some(sink)))?
        }
        Some(_) => return Ok(None),
        None => pass(None)?,
    };
    let area = Rect::new(0, 0, seen.width as u64, seen.height as u64);
    if target.is_none() && !flags.json {
        if seen.rows.len() == seen.height {
            let fill = |y: usize, row: &mut [u64]| row.copy_from_slice(&seen.rows[y]);
            let grid = Grid::from_row_fn(seen.width, seen.height, fill)?;
            let board = AnyBoard::TwoState(Board::Dense(Box::new(grid)));
            draw::sketch(&board, &mut report)?;
        } else {
            draw::excuse(area, &mut report);
        }
    }
    if origin.format == Some(Format::Cells) {
        report.notes.push(gained_edges(area));
    }
    report.backend("stream", plan);
    let bounds = Some(seen.live).filter(|live| !live.is_empty());
    report.state(steps, population, bounds);
    Ok(Some(report))
}

/// Passes rows on, or else keeps those of a board that may be small enough to draw.
struct Witness<'a> {
    sink: Option<&'a mut dyn RowSink>,
    seen: Seen,
}

#[derive(Default)]
struct Seen {
    width: usize,
    height: usize,
    live: Rect,
    rows: Vec<Vec<u64>>,
}

impl RowSink for Witness<'_> {
    fn begin(&mut self, width: usize, height: Option<u64>) -> Result<(), Error> {
        self.seen.width = width;
        (self.sink.as_mut()).map_or(Ok(()), |sink| sink.begin(width, height))
    }

    fn write_row(&mut self, row: &[u64]) -> Result<(), Error> {
        const LONGEST_SIDE: usize = 2048;
        let seen = &mut self.seen;
        if let Some(live) = rows::extent(row) {
            let (left, width) = (live.start as i64, (live.end - live.start) as u64);
            seen.live = (seen.live).union(Rect::new(left, seen.height as i64, width, 1));
        }
        seen.height += 1;
        match &mut self.sink {
            Some(sink) => sink.write_row(row)?,
            None if seen.width.max(seen.height) <= LONGEST_SIDE => seen.rows.push(row.to_vec()),
            None => {}
        }
        Ok(())
    }
}
