//! The parsers and writers, one module a format.

pub(crate) mod apgcode;
pub(crate) mod dblife;
pub(crate) mod encoder;
pub(crate) mod life10x;
pub(crate) mod macrocell;
pub(crate) mod pbm;
pub(crate) mod rle;
pub(crate) mod typed;

use std::ops::ControlFlow;

use life_core::{Rect, Rule, Run, Stepper};

use self::pbm::PbmRows;
use self::typed::brackets::BracketRows;
use self::typed::lines::LineRows;
use crate::bits::Row;
use crate::input::{Line, Text};
use crate::pattern::{Cells, Patches};
use crate::{Error, Format, Metadata, Pattern};

/// A parser of any row-by-row format, past the header.
#[derive(Debug)]
pub(crate) enum Rows {
    Lines(LineRows),
    Brackets(BracketRows),
    Pbm(PbmRows),
}

impl Rows {
    /// Reads the next row that is spelled out, or gives `None` at the end. The number is that of
    /// the dead rows above it that are not: only plaintext has such rows, or rows of several widths.
    pub(crate) fn next(
        &mut self,
        input: &mut Text<'_>,
        row: &mut Row,
    ) -> Result<Option<u64>, Error> {
        match self {
            Rows::Lines(rows) => rows.next(input, row),
            Rows::Brackets(rows) => rows.next(input, row),
            Rows::Pbm(rows) => rows.next(input, row),
        }
    }

    /// The format, as far as the rows so far show it.
    pub(crate) fn format(&self) -> Format {
        match self {
            Rows::Lines(rows) => rows.format(),
            Rows::Brackets(_) => Format::Json,
            Rows::Pbm(rows) => rows.format,
        }
    }

    /// The width of a board that has one even without rows.
    pub(crate) fn declared_width(&self) -> usize {
        match self {
            Rows::Pbm(rows) => rows.width as usize,
            _ => 0,
        }
    }

    /// Places `error` at the last row.
    pub(crate) fn blame(&self, error: Error) -> Error {
        match self {
            Rows::Lines(rows) => error.on_line(rows.row_line),
            Rows::Brackets(rows) => error.on_line(rows.row_line),
            Rows::Pbm(_) => error,
        }
    }

    /// Reads all the rows.
    pub(crate) fn into_pattern(mut self, input: &mut Text<'_>) -> Result<Pattern, Error> {
        let (mut patches, mut row, limits) = (Patches::default(), Row::default(), input.limits);
        let (mut width, mut height) = (self.declared_width() as u64, 0);
        while let Some(dead_rows) = self.next(input, &mut row)? {
            (width, height) = (width.max(row.width() as u64), height + dead_rows + 1);
            // Plaintext is not dense: its short rows cost nothing.
            let fits = if self.format().is_matrix() {
                limits
                    .check_area(width, height)
                    .and(limits.check_lines(height))
            } else {
                Ok(())
            };
            fits.and_then(|()| patches.add_row(0, height as i64 - 1, &row, &limits))
                .map_err(|error| self.blame(error))?;
        }
        let pattern = Pattern::new(self.format(), Cells::Patches(patches), self.metadata());
        Ok(Pattern {
            frame: Some(Rect::new(0, 0, width, height)),
            ..pattern
        })
    }

    /// The titles and comments so far.
    pub(crate) fn metadata(&self) -> Metadata {
        match self {
            Rows::Lines(rows) => rows.notes.metadata.clone(),
            Rows::Brackets(rows) => rows.metadata.clone(),
            Rows::Pbm(rows) => rows.notes.metadata.clone(),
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

/// The rule of a line such as `#R 23/36` or `#r HighLife`, but not of the position `#R 2 3`.
fn tagged_rule(line: &[u8]) -> Option<&[u8]> {
    let [b'#', b'R' | b'r', b' ', rule @ ..] = line else {
        return None;
    };
    let rule = rule.trim_ascii();
    let is_rule = rule.contains(&b'/')
        || pair(rule).is_none() && String::from_utf8_lossy(rule).parse::<Rule>().is_ok();
    is_rule.then_some(rule)
}

/// A number in decimal, if `text` is one that fits.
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
    let text = String::from_utf8_lossy(text.trim_ascii());
    let digits = text.replace(',', "");
    digits
        .parse()
        .map_err(|fault: std::num::ParseIntError| match fault.kind() {
            std::num::IntErrorKind::PosOverflow => Error::unsupported(
                "the generation is past 2^64 - 1, the last that a board can have",
            ),
            _ => Error::expected("a generation from 0 up", &text),
        })
}

/// Visits every run of a board, until `visit` fails.
fn try_for_each_run(
    board: &dyn Stepper,
    mut visit: impl FnMut(Run) -> std::io::Result<()>,
) -> Result<(), Error> {
    let mut outcome = Ok(());
    board.for_each_run(Rect::ALL, &mut |run| {
        outcome = visit(run);
        if outcome.is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    Ok(outcome?)
}
