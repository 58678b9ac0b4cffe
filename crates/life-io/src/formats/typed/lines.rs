//! Boards with a row on each line.

use life_core::Rule;

use super::alphabet::{fields, is_comment, is_numbers, unquoted};
use super::dialect::{Dialect, Layout};
use super::heading::Heading;
use super::plaintext::{Plaintext, is_plaintext_comment};
use super::spellings::Spellings;
use super::{COORDINATES, Settings, Shape, is_drawn_in};
use crate::bits::Row;
use crate::formats::{Indent, number, tagged_rule};
use crate::input::{Line, Text};
use crate::metadata::Notes;
use crate::pattern::LONGEST_VALUE;
use crate::{Error, ErrorKind, Format, Hint, memory};

/// Advice for a first column that may count the rows.
const INDEX: &str = "if the first column is an index that numbers the rows, leave it out, \
    as pandas does with to_csv(index=False)";

/// Keeps a title or a comment, less its mark. A `#R` line is refused unless it is Conway's.
pub(super) fn note(line: &[u8], notes: &mut Notes) -> Result<(), Error> {
    let line = line.trim_ascii();
    if line.is_empty() || line.starts_with(b"```") {
        return Ok(());
    }
    if let Some(rule) = tagged_rule(line)
        && (rule.len() > LONGEST_VALUE || number(rule) != Some(Rule::LIFE))
    {
        return Err(Error::unsupported(
            "rows of cells have no rule line of this form, so the rule would be lost; \
             write it after `Rule:` above the rows, or put `#Life 1.05` above rows of `*` and `.`",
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

/// Whether a row consists of pairs of equal cells.
fn is_in_pairs(row: &Row) -> bool {
    const FIRST_OF_EACH_PAIR: u64 = 0x5555_5555_5555_5555;
    let is_paired = |word: &u64| (word ^ word >> 1) & FIRST_OF_EACH_PAIR == 0;
    row.width().is_multiple_of(2) && row.words().iter().all(is_paired)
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
    /// The live cells so far, or `None` once a row does not consist of pairs of equal cells.
    live_in_pairs: Option<u64>,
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
    pub(super) fn new(
        dialect: Dialect,
        is_plaintext: bool,
        plaintext: Plaintext,
        heading: Option<Heading>,
        settings: Settings,
        notes: Notes,
    ) -> LineRows {
        LineRows {
            dialect,
            spellings: Spellings::default(),
            is_plaintext,
            plaintext,
            heading,
            shape: Shape::new(settings),
            live_in_pairs: Some(0),
            first_blank: None,
            dead_rows: 0,
            indent: Indent::default(),
            row_line: 0,
            notes,
        }
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.shape.settings
    }

    pub(crate) fn format(&self) -> Format {
        if self.is_plaintext {
            Format::Cells
        } else {
            self.dialect.format()
        }
    }

    /// See [`Pattern::may_be_double_width`](crate::Pattern::may_be_double_width).
    pub(crate) fn may_be_double_width(&self) -> bool {
        let cells = (self.shape.width.unwrap_or(0) as u64).saturating_mul(self.shape.height);
        self.format() == Format::HashDot
            && self.dialect.layout == Layout::Joined
            && self
                .live_in_pairs
                .is_some_and(|live| 0 < live && live < cells)
    }

    /// Whether a row that is faulty in a matrix would be read as plaintext.
    pub(crate) fn may_become_plaintext(&self) -> bool {
        self.plaintext == Plaintext::ByName && !self.is_plaintext && self.dialect.is_dotted()
    }

    fn become_plaintext(&mut self) {
        if self.dialect.alphabet.named.is_none() {
            self.dialect = Dialect::PLAINTEXT;
        }
        self.is_plaintext = true;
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
        self.shape.finish().map(|()| None)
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
            if let Some(live) = self.live_in_pairs {
                let in_row = row.words().iter().map(|word| u64::from(word.count_ones()));
                self.live_in_pairs = is_in_pairs(row).then(|| live + in_row.sum::<u64>());
            }
        }
        Ok(is_row)
    }

    /// Reads the cells from byte `start` on. Returns `false` for a comment.
    #[inline(never)]
    fn read_slowly(&mut self, line: Line<'_>, start: usize, row: &mut Row) -> Result<bool, Error> {
        let text = memory::lossy(line.text)?;
        let named = self.dialect.alphabet.named.as_deref();
        let is_marked = is_comment(&text) || self.is_plaintext && is_plaintext_comment(&text);
        // The caller's symbols may be those that start a comment.
        if is_marked && !is_drawn_in(line.text, named) {
            return note(line.text, &mut self.notes).map(|()| false);
        }
        // Rows of dots alone may be a matrix or plaintext. The first live symbol decides.
        let alphabet = &self.dialect.alphabet;
        let was_undecided =
            self.dialect.is_dotted() && alphabet.dead.is_some() && alphabet.alive.is_none();
        let read = if self.is_plaintext && named.is_none() {
            self.plaintext.read(&text, row)
        } else {
            self.dialect.read(&text[start..], &mut self.spellings, row)
        };
        read.map_err(|(part, error)| {
            let before = &text[..part.as_ptr().addr() - text.as_ptr().addr()];
            let mut error = error.at(line.number, 1 + before.chars().count() as u64);
            // An index that counts from 0 or 1 passes for cells until it reaches 2.
            let is_second_or_third_row = matches!(self.shape.height, 1 | 2);
            if is_second_or_third_row && before.trim().is_empty() && self.is_index(part) {
                error = error.adding(INDEX);
            }
            if is_numbers(&text) && fields(&text).count() == 2 {
                error = error.adding(COORDINATES);
            }
            error
        })?;
        let alive = self.dialect.alphabet.alive;
        if was_undecided && alive.is_some_and(|alive| self.plaintext.takes(alive)) {
            self.become_plaintext();
        }
        Ok(true)
    }

    /// Whether the first field of a row, which is no cell, may be the 2 of an index.
    fn is_index(&self, field: &str) -> bool {
        self.dialect.layout != Layout::Joined && unquoted(field).parse() == Ok(2.0)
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
            if self.dialect.is_dotted() && self.heading.is_none() && !self.settings().has_size() {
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
