//! Opening what the command line names.

use std::cell::Cell;
use std::fs;
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use life_core::{Error, Grid, RowSource, Rule, StreamGrid};
use life_io::automata::Contents;
use life_io::{Format, Hint, Metadata, Pattern, Reader, RowReader};

use super::kinds::Board;
use super::world;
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
    /// They have more states, or get a rule or a surface, that life-core's boards lack.
    World(Box<Contents>),
}

/// What the input says beside its cells.
#[derive(Default)]
pub(crate) struct Origin {
    /// A folder or a random board has none.
    pub(crate) format: Option<Format>,
    pub(crate) metadata: Metadata,
    /// The rule to run [`Cells::Rows`] under. Other cells carry their own.
    pub(crate) rule_of_rows: Option<Rule>,
    /// The name of the `@RULE` that follows the pattern.
    pub(crate) attached_rule: Option<String>,
    /// Of rows, this is known only when the last has been read.
    may_be_double_width: Rc<Cell<bool>>,
}

impl Origin {
    /// A warning about how the input was read.
    pub(crate) fn note(&self) -> Option<&'static str> {
        self.may_be_double_width.get().then_some(
            "every symbol comes twice, so the cells may be drawn two characters wide; \
             each character was read as a cell",
        )
    }
}

pub(crate) fn open<'a>(plan: &Plan, meter: &'a Meter) -> Result<(Cells<'a>, Origin)> {
    let (cells, origin) = read(plan, meter)?;
    if plan.flags.alive.is_some()
        && let Some(format) = origin.format
        && !is_drawn(format)
        && !plan.flags.files[1..].iter().any(|path| may_be_drawn(path))
    {
        return Err(format!("--alive applies only to drawn boards, and this is {format}").into());
    }
    Ok((cells, origin))
}

/// Whether a board in this format may be in symbols of the user's choice.
fn is_drawn(format: Format) -> bool {
    format.is_row_by_row() && !matches!(format, Format::Pbm | Format::PbmPlain | Format::Npy)
}

/// Whether `--alive` may apply to a later file of the board. A pipe cannot be read twice to tell.
fn may_be_drawn(path: &Path) -> bool {
    let is_fixed = |rows: RowReader| !is_drawn(rows.format());
    !(path.is_file() && Reader::new().open_rows([path]).is_ok_and(is_fixed))
}

fn read<'a>(plan: &Plan, meter: &'a Meter) -> Result<(Cells<'a>, Origin)> {
    let flags = &plan.flags;
    let made = |board| Ok((Cells::Board(board), Origin::default()));
    if let Some((width, height)) = flags.random {
        let density = flags.density.unwrap_or(0.5);
        let grid = Grid::random(width as usize, height as usize, density, plan.seed()?)?;
        if plan.needs_world() {
            let contents = Box::new(world::contents_of(&grid)?);
            return Ok((Cells::World(contents), Origin::default()));
        }
        return made(Board::Dense(Box::new(grid)));
    } else if let Some(folder) = plan.folder() {
        return made(Board::on_disk(StreamGrid::open(folder)?, None));
    }

    let mut reader = Reader::new().limits(plan.limits());
    if let Some(format) = flags.input_format {
        reader = reader.format(format);
    }
    if let Some(symbols) = &flags.alive {
        reader = reader.alive(symbols);
    }
    let is_piped = is_standard(&flags.files[0]);
    let contents = match (is_streamed(plan, &reader), is_piped) {
        (true, true) => return rows(reader.read_rows(Stdin)?, plan, meter),
        (true, _) => return rows(reader.open_rows(&flags.files)?, plan, meter),
        (_, true) => Contents::read(&reader, Stdin)?,
        _ if flags.files.len() == 1 => Contents::open(&reader, &flags.files[0])?,
        _ => reader.open_all(&flags.files)?.into(),
    };
    let may_be_double_width = contents.pattern().is_some_and(Pattern::may_be_double_width);
    let origin = Origin {
        format: Some(contents.format()),
        metadata: contents.metadata().clone(),
        rule_of_rows: None,
        attached_rule: contents.attached_rule(),
        may_be_double_width: Rc::new(may_be_double_width.into()),
    };
    let cells = if world::is_needed(&contents, plan) {
        Cells::World(Box::new(contents))
    } else {
        let pattern = contents.into_pattern().expect("it has two states");
        Cells::Pattern(Box::new(pattern))
    };
    Ok((cells, origin))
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
        _ if plan.needs_world() => false,
        // With a size of its own, the board can take a pattern of any format.
        Backend::Stream => is_large || flags.size.is_none() && plan.suffix().is_none(),
        Backend::Auto => is_large && !(flags.cycle || flags.watch),
        _ => false,
    }
}

fn rows<'a>(
    rows: RowReader<impl Read + 'a>,
    plan: &Plan,
    meter: &'a Meter,
) -> Result<(Cells<'a>, Origin)> {
    let rule = match (rows.rule(), plan.rule()) {
        // --rule replaces the file's rule, but not the edges that its suffix gives.
        (Err(error), _) if error.hint() == Some(Hint::ReadWhole) => return Err(error.into()),
        (_, Some(rule)) => rule,
        (of_file, None) => of_file?,
    };
    let origin = Origin {
        format: Some(rows.format()),
        metadata: rows.metadata().clone(),
        rule_of_rows: Some(rule),
        attached_rule: None,
        may_be_double_width: Rc::default(),
    };
    let rows = Metered {
        rows,
        meter,
        count: 0,
        may_be_double_width: origin.may_be_double_width.clone(),
    };
    Ok((Cells::Rows(Box::new(rows)), origin))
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
    /// Shared with the [`Origin`].
    may_be_double_width: Rc<Cell<bool>>,
}

impl<R: Read> RowSource for Metered<'_, R> {
    fn width(&self) -> usize {
        self.rows.width()
    }

    fn read_row(&mut self, row: &mut [u64]) -> Result<bool, Error> {
        self.meter
            .pass_row(self.count, row, || self.rows.progress());
        self.count += 1;
        self.may_be_double_width
            .set(self.rows.may_be_double_width());
        // A named pipe ends at Ctrl-C as standard input does.
        self.rows.read_row(row).inspect(|_| signals::obey())
    }
}
