//! The parsers and writers, one module a format.

pub(crate) mod apgcode;
pub(crate) mod dblife;
pub(crate) mod encoder;
pub(crate) mod life10x;
pub(crate) mod macrocell;
pub(crate) mod npy;
pub(crate) mod pbm;
pub(crate) mod rle;
pub(crate) mod typed;

use std::borrow::Cow;

use life_core::{Rect, Rule, Run, Stepper, rows};

use self::npy::NpyRows;
use self::pbm::PbmRows;
use self::typed::Settings;
use self::typed::brackets::BracketRows;
use self::typed::lines::LineRows;
use crate::bits::Row;
use crate::input::{Line, Text};
use crate::pattern::{Cells, LONGEST_VALUE, Patches};
use crate::{Error, Format, Limits, Metadata, Pattern, memory};

const NO_BREAK_SPACE: &str = "\u{a0}";

/// A parser of any row-by-row format, past the header.
#[derive(Debug)]
pub(crate) enum RowParser {
    Lines(LineRows),
    Brackets(BracketRows),
    Pbm(PbmRows),
    Npy(NpyRows),
}

impl RowParser {
    /// Reads the next row that is spelled out, or gives `None` at the end. The number is that of
    /// the dead rows above it that are not: only plaintext has such rows, or rows of several widths.
    pub(crate) fn next(
        &mut self,
        input: &mut Text<'_>,
        row: &mut Row,
    ) -> Result<Option<u64>, Error> {
        match self {
            RowParser::Lines(rows) => rows.next(input, row),
            RowParser::Brackets(rows) => rows.next(input, row),
            RowParser::Pbm(rows) => rows.next(input, row),
            RowParser::Npy(rows) => rows.next(input, row),
        }
    }

    /// The format, as far as the rows so far show it.
    pub(crate) fn format(&self) -> Format {
        match self {
            RowParser::Lines(rows) => rows.format(),
            RowParser::Brackets(_) => Format::Json,
            RowParser::Pbm(rows) => rows.format,
            RowParser::Npy(_) => Format::Npy,
        }
    }

    /// Whether a row to come may show that these are plaintext.
    pub(crate) fn may_become_plaintext(&self) -> bool {
        matches!(self, RowParser::Lines(rows) if rows.may_become_plaintext())
    }

    /// The width of a board that has one even without rows.
    pub(crate) fn declared_width(&self) -> usize {
        match self {
            RowParser::Pbm(rows) => rows.width as usize,
            RowParser::Npy(rows) => rows.width,
            _ => 0,
        }
    }

    /// Places `error` at the last row.
    pub(crate) fn blame(&self, error: Error) -> Error {
        match self {
            RowParser::Lines(rows) => error.on_line(rows.row_line),
            RowParser::Brackets(rows) => error.on_line(rows.row_line),
            RowParser::Pbm(_) | RowParser::Npy(_) => error,
        }
    }

    /// Reads all the rows.
    pub(crate) fn into_pattern(mut self, input: &mut Text<'_>) -> Result<Pattern, Error> {
        let (mut stack, mut row) = (
            Stack::new(self.declared_width(), input.limits),
            Row::default(),
        );
        while let Some(dead_rows) = self.next(input, &mut row)? {
            let added = stack.add(dead_rows, &row, self.format());
            added.map_err(|error| self.blame(error))?;
        }
        let mut pattern = stack.finish(self.format(), self.take_metadata());
        pattern.may_be_double_width = self.may_be_double_width();
        self.settings().apply(pattern)
    }

    /// See [`Pattern::may_be_double_width`].
    pub(crate) fn may_be_double_width(&self) -> bool {
        matches!(self, RowParser::Lines(rows) if rows.may_be_double_width())
    }

    /// What the lines above the rows set.
    pub(crate) fn settings(&self) -> Settings {
        match self {
            RowParser::Lines(rows) => rows.settings().clone(),
            RowParser::Brackets(rows) => rows.settings().clone(),
            RowParser::Pbm(_) | RowParser::Npy(_) => Settings::default(),
        }
    }

    /// Takes the titles and comments so far.
    pub(crate) fn take_metadata(&mut self) -> Metadata {
        std::mem::take(match self {
            RowParser::Lines(rows) => &mut rows.notes.metadata,
            RowParser::Brackets(rows) => &mut rows.metadata,
            RowParser::Pbm(rows) => &mut rows.notes.metadata,
            RowParser::Npy(_) => return Metadata::default(),
        })
    }
}

/// Makes a [`Pattern`] of rows, top to bottom.
pub(crate) struct Stack {
    patches: Patches,
    width: u64,
    height: u64,
    limits: Limits,
}

impl Stack {
    pub(crate) fn new(least_width: usize, limits: Limits) -> Stack {
        Stack {
            patches: Patches::default(),
            width: least_width as u64,
            height: 0,
            limits,
        }
    }

    /// Adds so many dead rows, and then `row`.
    #[inline]
    pub(crate) fn add(&mut self, dead_rows: u64, row: &Row, format: Format) -> Result<(), Error> {
        self.width = self.width.max(row.width() as u64);
        self.height += dead_rows + 1;
        // Plaintext is not dense: its short rows cost nothing.
        if format.is_matrix() {
            self.limits.check_area(self.width, self.height)?;
            self.limits.check_lines(self.height)?;
        }
        let y = self.height as i64 - 1;
        self.patches.add_row(0, y, row, &self.limits)
    }

    pub(crate) fn finish(self, format: Format, metadata: Metadata) -> Pattern {
        Pattern {
            frame: Some(Rect::new(0, 0, self.width, self.height)),
            ..Pattern::new(format, Cells::Patches(self.patches), metadata)
        }
    }
}

/// The indentation of a board whose rows may be short. It must be the same in every row, because
/// other spaces might stand for dead cells.
#[derive(Debug, Default)]
struct Indent(Option<usize>);

impl Indent {
    fn check(&mut self, row: Line<'_>) -> Result<(), Error> {
        let indent = row.text.len() - row.text.trim_ascii_start().len();
        if *self.0.get_or_insert(indent) == indent {
            return Ok(());
        }
        let message = "this row is indented differently from the first; write dead cells as `.`";
        Err(Error::invalid(message).at(row.number, 1))
    }
}

/// `text` with a plain space for each no-break space, which text copied from a web page may have.
fn with_plain_spaces(text: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    if text.is_ascii() {
        return Ok(text.into());
    }
    let (mut plain, mut start) = (Vec::new(), 0);
    memory::reserve(&mut plain, text.len())?;
    for at in memchr::memmem::find_iter(text, NO_BREAK_SPACE) {
        plain.extend_from_slice(&text[start..at]);
        plain.push(b' ');
        start = at + NO_BREAK_SPACE.len();
    }
    plain.extend_from_slice(&text[start..]);
    Ok(plain.into())
}

/// The rule of a line such as `#R 23/36` or `#r HighLife`, but not of the position `#R 2 3`.
fn tagged_rule(line: &[u8]) -> Option<&[u8]> {
    let [b'#', b'R' | b'r', b' ', rule @ ..] = line else {
        return None;
    };
    let rule = rule.trim_ascii();
    let is_rule = rule.contains(&b'/')
        || pair(rule).is_none() && rule.len() <= LONGEST_VALUE && number::<Rule>(rule).is_some();
    is_rule.then_some(rule)
}

/// A number in decimal or the like, if `text` is one that fits.
fn number<T: std::str::FromStr>(text: &[u8]) -> Option<T> {
    str::from_utf8(text).ok()?.parse().ok()
}

/// Two numbers parted by spaces or a comma.
fn pair(text: &[u8]) -> Option<(i64, i64)> {
    let mut fields = text
        .split(|&byte| byte.is_ascii_whitespace() || byte == b',')
        .filter(|field| !field.is_empty());
    let pair = (number(fields.next()?)?, number(fields.next()?)?);
    fields.next().is_none().then_some(pair)
}

/// A generation, in which Golly may part the thousands with commas.
fn generation(text: &[u8]) -> Result<u64, Error> {
    let text = text.trim_ascii();
    let text = String::from_utf8_lossy(&text[..text.len().min(LONGEST_VALUE)]);
    let digits = text.replace(',', "");
    digits
        .parse()
        .map_err(|fault: std::num::ParseIntError| match fault.kind() {
            std::num::IntErrorKind::PosOverflow => Error::unsupported(
                "the generation is past 2^64 - 1, the last that a board can have",
            ),
            _ => Error::expected("a generation from 0 up", &*text),
        })
}

/// Visits every run of a board, until `visit` fails. An outside backend's run is an error if it
/// is empty, out of order or not in `area`.
fn try_for_each_run(
    board: &dyn Stepper,
    area: Rect,
    mut visit: impl FnMut(Run) -> std::io::Result<()>,
) -> Result<(), Error> {
    #[cold]
    fn outside(run: Run, area: Rect) -> life_core::Error {
        life_core::Error::invalid(format!(
            "a board gave {run:?}, which is not within {area:?}"
        ))
    }
    let (columns, lines) = (area.left()..area.right(), area.top()..area.bottom());
    Ok(rows::try_for_each_run(
        board,
        Rect::ALL,
        #[inline(always)]
        |run| {
            if run.x < columns.start
                || run.x.wrapping_add_unsigned(run.len) > columns.end
                || !lines.contains(&run.y)
            {
                return Err(outside(run, area));
            }
            visit(run).map_err(|error| Error::from(error).into())
        },
    )?)
}
