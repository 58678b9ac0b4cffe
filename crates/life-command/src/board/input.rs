//! Opening what the command line names.

use std::fs;
use std::io::{self, Read};

use life_core::{Error, Grid, RowSource, StreamGrid};
use life_io::{Format, Metadata, Pattern, Reader, RowReader};

use super::kinds::Board;
use crate::error::Result;
use crate::meter::Meter;
use crate::options::flags::Backend;
use crate::options::plan::Plan;
use crate::options::target::is_standard;
use crate::signals;

/// The cells, before they are the board that is run.
pub(crate) enum Cells<'a> {
    Pattern(Box<Pattern>),
    /// They are yet to be read, and may not fit in memory.
    Rows(Box<dyn RowSource + 'a>),
    Board(Board),
}

/// What the input says beside its cells.
#[derive(Default)]
pub(crate) struct Origin {
    /// A folder or a random board has none.
    pub(crate) format: Option<Format>,
    pub(crate) metadata: Metadata,
}

pub(crate) fn open<'a>(plan: &Plan, meter: &'a Meter) -> Result<(Cells<'a>, Origin)> {
    let flags = &plan.flags;
    let made = |board| Ok((Cells::Board(board), Origin::default()));
    if let Some((width, height)) = flags.random {
        let seed = flags.seed.as_deref().unwrap_or("0");
        let seed = (seed.parse()).map_err(|_| "--random needs a whole number as its --seed")?;
        let density = flags.density.unwrap_or(0.5);
        let grid = Grid::random(width as usize, height as usize, density, seed)?;
        return made(Board::Dense(Box::new(grid)));
    } else if let Some(folder) = plan.folder() {
        return made(Board::on_disk(StreamGrid::open(folder)?, None));
    }

    let mut reader = Reader::new().limits(plan.limits());
    if let Some(format) = flags.input_format {
        reader = reader.format(format);
    }
    let is_piped = is_standard(&flags.files[0]);
    let pattern = match (is_streamed(plan, &reader), is_piped) {
        (true, true) => return Ok(rows(reader.read_rows(Stdin)?, meter)),
        (true, _) => {
            return Ok(rows(reader.open_rows(&flags.files)?, meter));
        }
        (_, true) => reader.read(Stdin)?,
        _ if flags.files.len() == 1 => reader.open(&flags.files[0])?,
        _ => reader.open_all(&flags.files)?,
    };
    let origin = Origin {
        format: Some(pattern.format()),
        metadata: pattern.metadata().clone(),
    };
    Ok((Cells::Pattern(Box::new(pattern)), origin))
}

/// Whether to read rows: if asked to, or for a matrix so large that it is better not in memory.
fn is_streamed(plan: &Plan, reader: &Reader) -> bool {
    const LARGE: u64 = 1 << 30;
    let flags = &plan.flags;
    let size = |path| Some(fs::metadata(path).ok().filter(fs::Metadata::is_file)?.len());
    let is_large = !is_standard(&flags.files[0])
        && flags.files.iter().map(size).sum::<Option<u64>>() > Some(LARGE)
        && (reader.open_rows(&flags.files)).is_ok_and(|rows| rows.format() != Format::Cells);
    match flags.backend {
        // With a size of its own, the board can take a pattern of any format.
        Backend::Stream => is_large || flags.size.is_none() && plan.suffix().is_none(),
        Backend::Auto => is_large && !(flags.cycle || flags.watch),
        _ => false,
    }
}

fn rows<'a>(rows: RowReader<impl Read + 'a>, meter: &'a Meter) -> (Cells<'a>, Origin) {
    let origin = Origin {
        format: Some(rows.format()),
        metadata: rows.metadata().clone(),
    };
    let count = 0;
    let rows = Box::new(Metered { rows, meter, count });
    (Cells::Rows(rows), origin)
}

/// Ctrl-C also ends the program that feeds a pipe, and that must not pass for the end of a board.
struct Stdin;

impl Read for Stdin {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        io::stdin().read(bytes).inspect(|_| signals::obey())
    }
}

/// Rows that move the progress bar.
struct Metered<'a, R> {
    rows: RowReader<R>,
    meter: &'a Meter,
    count: u64,
}

impl<R: Read> RowSource for Metered<'_, R> {
    fn width(&self) -> usize {
        self.rows.width()
    }

    fn read_row(&mut self, row: &mut [u64]) -> Result<bool, Error> {
        self.meter
            .pass_row(self.count, row, || self.rows.progress());
        self.count += 1;
        // A named pipe ends at Ctrl-C as standard input does.
        self.rows.read_row(row).inspect(|_| signals::obey())
    }
}
