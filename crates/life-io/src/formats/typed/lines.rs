//! Boards with a row on each line.

use life_core::Rule;

use super::alphabet::{Alphabet, fields, is_comment, is_numbers};
use super::dialect::{Dialect, Layout};
use super::heading::Heading;
use super::plaintext::{Plaintext, is_plaintext_comment};
use super::spellings::Spellings;
use super::{COORDINATES, Shape};
use crate::bits::Row;
use crate::formats::{Indent, number, tagged_rule};
use crate::input::{Line, Text};
use crate::metadata::Notes;
use crate::pattern::LONGEST_VALUE;
use crate::{Error, ErrorKind, Format, Hint, memory};

/// Keeps a title or a comment, less its mark. A rule line is refused unless it is Conway's.
pub(super) fn note(line: &[u8], notes: &mut Notes) -> Result<(), Error> {
    let line = line.trim_ascii();
    if line.is_empty() || line.starts_with(b"```") {
        return Ok(());
    }
    if let Some(rule) = tagged_rule(line)
        && (rule.len() > LONGEST_VALUE || number(rule) != Some(Rule::LIFE))
    {
        return Err(Error::unsupported(
            "rows of cells have no rule, so this one would be lost; \
             remove the line, or put `#Life 1.05` above rows of `*` and `.`",
        ));
    }
    let marks = ["!", "#C ", "# ", "//", "% "];
    notes.labelled(
        marks
            .iter()
            .find_map(|mark| line.strip_prefix(mark.as_bytes()))
            .unwrap_or(line),
    )
}

/// Reads the rows below the titles.
#[derive(Debug)]
pub(crate) struct LineRows {
    dialect: Dialect,
    spellings: Spellings,
    is_plaintext: bool,
    /// When the rows are plaintext, or become it.
    plaintext: Plaintext,
    heading: Option<Heading>,
    shape: Shape,
    /// The first blank line since the last row.
    first_blank: Option<u64>,
    /// The blank lines since the last row, which in plaintext are dead rows if another follows.
    dead_rows: u64,
    /// In plaintext: the indentation of every row.
    indent: Indent,
    /// The line of the last row.
    pub(crate) row_line: u64,
    pub(crate) notes: Notes,
}

impl LineRows {
    /// Plaintext has no `dialect` to give.
    pub(super) fn new(
        dialect: Option<Dialect>,
        plaintext: Plaintext,
        heading: Option<Heading>,
        notes: Notes,
    ) -> LineRows {
        LineRows {
            dialect: dialect.unwrap_or(Dialect::PLAINTEXT),
            spellings: Spellings::default(),
            is_plaintext: dialect.is_none(),
            plaintext,
            heading,
            shape: Shape::default(),
            first_blank: None,
            dead_rows: 0,
            indent: Indent::default(),
            row_line: 0,
            notes,
        }
    }

    pub(crate) fn format(&self) -> Format {
        if self.is_plaintext {
            Format::Cells
        } else {
            self.dialect.format()
        }
    }

    /// Whether a row that is faulty in a matrix would be read as plaintext.
    pub(crate) fn may_become_plaintext(&self) -> bool {
        self.plaintext == Plaintext::ByName && !self.is_plaintext && self.dialect.is_dotted()
    }

    fn become_plaintext(&mut self) {
        (self.dialect, self.is_plaintext) = (Dialect::PLAINTEXT, true);
    }

    /// See [`RowParser::next`](crate::formats::RowParser::next).
    pub(crate) fn next(
        &mut self,
        input: &mut Text<'_>,
        row: &mut Row,
    ) -> Result<Option<u64>, Error> {
        while let Some(line) = input.next_line()? {
            let number = line.number;
            row.clear();
            row.reserve(line.text.len() + 1)?;
            let mut taken = self.take_line(line, row);
            if self.may_become_plaintext()
                && taken
                    .as_ref()
                    .is_err_and(|error| error.kind() == ErrorKind::Invalid)
            {
                self.become_plaintext();
                taken = self.take_line(line, row);
            }
            if !taken.map_err(|error| error.on_line(number))? {
                continue;
            }
            if row.width() > 0 {
                self.row_line = number;
                input.count_cells(row.width());
                return Ok(Some(std::mem::take(&mut self.dead_rows)));
            }
            // A spreadsheet's dead row has separators, so its blank lines mean nothing.
            let is_between_sheet_rows = matches!(self.dialect.layout, Layout::Delimited(separator)
                if !line.text.contains(&(separator as u8)));
            let blank = 1 + input.skip_blank_lines()?;
            if self.is_plaintext || self.shape.height > 0 && !is_between_sheet_rows {
                self.dead_rows += blank;
                self.first_blank.get_or_insert(number);
            }
        }
        if let Some(heading) = self.heading {
            heading.check(self.shape.width.unwrap_or(0), Some(self.shape.height))?;
        }
        Ok(None)
    }

    /// Reads a row, which is empty for a blank line. Returns `false` for a comment.
    #[inline(always)]
    fn take_line(&mut self, line: Line<'_>, row: &mut Row) -> Result<bool, Error> {
        let index = self.heading.and_then(Heading::index);
        let (number, start) = index.and_then(|index| index.split(line.text)).unzip();
        let start = start.unwrap_or(0);
        let cells = &line.text[start..];
        let is_row = self.dialect.read_symbols(cells, row)
            || !self.is_plaintext && self.dialect.read_spellings(cells, &self.spellings, row)
            || self.read_slowly(line, start, row)?;
        if is_row && row.width() > 0 {
            if let Some(index) = index {
                index.check(number, self.shape.height)?;
            }
            self.add_row(line, row.width())?;
        }
        Ok(is_row)
    }

    /// Reads the cells from byte `start` on. Returns `false` for a comment.
    #[inline(never)]
    fn read_slowly(&mut self, line: Line<'_>, start: usize, row: &mut Row) -> Result<bool, Error> {
        let text = memory::lossy(line.text)?;
        if is_comment(&text) || self.is_plaintext && is_plaintext_comment(&text) {
            return note(line.text, &mut self.notes).map(|()| false);
        }
        // Rows of dots alone may be a matrix or plaintext. The first live symbol decides.
        let was_undecided = self.dialect.is_dotted()
            && self.dialect.alphabet
                == Alphabet {
                    dead: Some('.'),
                    alive: None,
                };
        let read = if self.is_plaintext {
            self.plaintext.read(&text, row)
        } else {
            self.dialect.read(&text[start..], &mut self.spellings, row)
        };
        read.map_err(|(part, error)| {
            let before = &text[..part.as_ptr().addr() - text.as_ptr().addr()];
            let error = error.at(line.number, 1 + before.chars().count() as u64);
            let is_pair = is_numbers(&text) && fields(&text).count() == 2;
            if is_pair {
                error.adding(COORDINATES)
            } else {
                error
            }
        })?;
        let alive = self.dialect.alphabet.alive;
        if was_undecided && alive.is_some_and(|alive| self.plaintext.takes(alive)) {
            self.become_plaintext();
        }
        Ok(true)
    }

    /// Holds a row to the shape of those above it.
    #[inline]
    fn add_row(&mut self, line: Line<'_>, width: usize) -> Result<(), Error> {
        if self.is_plaintext {
            return self.indent.check(line);
        }
        if let Some(blank) = self.first_blank {
            let message = "a blank line splits the rows; remove it, or keep one board in each file";
            return Err(Error::invalid(message).on_line(blank));
        }
        self.shape.add_row(width).map_err(|error| {
            if self.dialect.is_dotted() && self.heading.is_none() {
                error.with_hint(Hint::ReadAsPlaintext)
            } else {
                error
            }
        })?;
        // A matrix may be indented in any way, but it cannot then become plaintext.
        if self.may_become_plaintext() && self.indent.check(line).is_err() {
            self.plaintext = Plaintext::AfterComment;
            self.indent = Indent::default();
        }
        self.heading
            .map_or(Ok(()), |heading| heading.check(width, None))
    }
}
