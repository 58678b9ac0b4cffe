//! `--backend stream`: a board that is never whole in memory.

use std::io::{Read, Write};

use life_io::life_core::{Edges, Error, Grid, RowSink, RowSource, Stepper, StreamGrid, stream};
use life_io::{Format, Metadata, RowReader};

use super::load::{self, Loaded};
use super::meter::Meter;
use super::options::Task;
use super::output::{Kind, Output};
use super::rows::{self, Metered};
use super::session::{Job, Report};
use super::{Console, Result, draw};

/// The memory for rows: a sixteenth of the 256 MiB that the library would allow itself.
const MEMORY: usize = 16 << 20;
const PART_OF_DEFAULT: u64 = 16;
/// Rows so wide that a pass would hold fewer generations get more memory instead.
const LEAST_DEPTH: u64 = 4;

pub(super) fn run(job: &Job, console: &mut Console) -> Result<Report> {
    let (reader, meter) = (job.options.reader(), Meter::new(console));
    meter.begin("reading");
    let next = if job.options.reads_standard_input() {
        let rows = reader
            .read_rows(&mut *console.input)
            .map_err(rows::explain)?;
        consume(job, rows, console.output, &meter)?
    } else {
        let rows = reader
            .open_rows(&job.options.files)
            .map_err(rows::explain)?;
        consume(job, rows, console.output, &meter)?
    };
    drop(meter);
    match next {
        Consumed::Done(report) => Ok(report),
        Consumed::OnDisk(loaded, _folder) => job.perform(loaded, console),
    }
}

enum Consumed {
    Done(Report),
    /// The folder is removed when it is dropped.
    OnDisk(Loaded, tempfile::TempDir),
}

/// Does the whole job in one pass over the rows if it can, and else puts them on disk.
fn consume<R: Read>(
    job: &Job,
    rows: RowReader<R>,
    standard: &mut dyn Write,
    meter: &Meter,
) -> Result<Consumed> {
    let (read, metadata) = (rows.format(), rows.metadata().clone());
    let mut rows = Metered::new(rows, meter);
    let most = stream::max_generations(rows.width());
    let depth = (most / PART_OF_DEFAULT).max(LEAST_DEPTH.min(most));
    let steps = match job.task {
        Task::Advance(steps) if steps <= depth && !job.options.needs_edges() => steps,
        _ => return put_on_disk(job, &mut rows, read, metadata),
    };

    let rule = job.options.rule.unwrap_or_default();
    let mut pass = |sink: &mut dyn RowSink| {
        meter.begin("stepping");
        stream::advance(&mut rows, sink, rule, steps)
    };
    let mut report = Report::default();
    match (job.output.as_ref()).map(|output| (output, output.kind(read))) {
        Some((output, Kind::Board(format))) if format.is_row_by_row() => {
            report.population = rows::write(output, (format, &metadata), standard, pass)?;
        }
        Some(_) => return put_on_disk(job, &mut rows, read, metadata),
        None => {
            let mut sink = Preview::default();
            report.population = pass(&mut sink)?;
            match sink.into_grid()? {
                Some(grid) => draw::sketch(&grid, job.screen, &mut report)?,
                None => draw::excuse(rows.width() as u64, rows.count, &mut report),
            }
        }
    }
    if read == Format::Cells {
        let note = load::gained_edges(rows.width() as u64, rows.count);
        report.notes.push(note);
    }
    report.generation = steps;
    Ok(Consumed::Done(report))
}

fn put_on_disk(
    job: &Job,
    rows: &mut dyn RowSource,
    format: Format,
    metadata: Metadata,
) -> Result<Consumed> {
    // The output's disk must have room for the board, and the system's folder may be in memory.
    let parent = job.output.as_ref().and_then(Output::folder);
    let folder = tempfile::Builder::new()
        .prefix(".life-")
        .tempdir_in(parent.unwrap_or_else(std::env::temp_dir))?;
    // A pass keeps three rows a generation and seven more; one more allows for their padding.
    let least_memory = (3 * LEAST_DEPTH as usize + 8) * rows.width().div_ceil(8);
    let mut board = StreamGrid::create(&folder, rows)?.with_memory_limit(MEMORY.max(least_memory));
    board.set_rule(job.options.rule.unwrap_or_default())?;
    if job.options.wrap {
        board.set_edges(Edges::Wrap)?;
    }
    if job.options.corners {
        board.pin_corners()?;
    }
    let loaded = Loaded {
        board: Box::new(board),
        format,
        metadata,
        is_bounded: format != Format::Cells,
    };
    Ok(Consumed::OnDisk(loaded, folder))
}

/// Keeps the rows of a board that may be small enough to draw.
#[derive(Default)]
struct Preview {
    width: usize,
    rows: Vec<Vec<u64>>,
    is_too_large: bool,
}

impl Preview {
    const LONGEST_SIDE: usize = 2048;

    fn into_grid(self) -> Result<Option<Grid>> {
        let alive = |x: usize, y: usize| self.rows[y][x / 64] >> (x % 64) & 1 == 1;
        let grid = || Grid::from_fn(self.width, self.rows.len(), alive);
        Ok((!self.is_too_large).then(grid).transpose()?)
    }
}

impl RowSink for Preview {
    fn begin(&mut self, width: usize, _height: Option<u64>) -> std::result::Result<(), Error> {
        self.width = width;
        Ok(())
    }

    fn write_row(&mut self, row: &[u64]) -> std::result::Result<(), Error> {
        self.is_too_large = self.width.max(self.rows.len() + 1) > Preview::LONGEST_SIDE;
        if !self.is_too_large {
            self.rows.push(row.to_vec());
        }
        Ok(())
    }
}
