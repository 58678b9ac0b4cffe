//! Boards with a row on each line.

use super::alphabet::{Alphabet, fields, is_numbers, looks_like_row, unquoted};
use super::survey::Plaintext;
use super::{COORDINATES, Shape};
use crate::bits::Row;
use crate::input::{Line, Text};
use crate::metadata::Notes;
use crate::{Error, Format};

/// What parts the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layout {
    Joined,
    Spaced,
    Delimited(char),
}

/// What a spreadsheet's empty fields are at the ends of its rows, and in rows with nothing else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Margins {
    /// Dead cells.
    Cells,
    /// No part of the board, which starts after `indent` of them.
    Padding { indent: usize },
}

/// How the rows of one board are spelled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dialect {
    pub(super) layout: Layout,
    pub(super) alphabet: Alphabet,
    pub(super) margins: Margins,
}

/// A fault in a row, and the part of the line that has it.
type Fault<'a> = (&'a str, Error);

impl Dialect {
    pub(super) const PLAINTEXT: Dialect = Dialect {
        layout: Layout::Joined,
        alphabet: Alphabet::PLAINTEXT,
        margins: Margins::Cells,
    };

    pub(super) fn format(&self) -> Format {
        match self.layout {
            Layout::Delimited(',') => Format::Csv,
            Layout::Delimited(';') => Format::CsvSemicolon,
            Layout::Delimited(_) => Format::Tsv,
            _ if self.alphabet != Alphabet::DIGITS => Format::HashDot,
            Layout::Joined => Format::ZeroOne,
            Layout::Spaced => Format::Spaced,
        }
    }

    /// The fast path: takes a row that has nothing but the board's symbols, evenly parted.
    fn read_clean(&self, line: &[u8], row: &mut Row) -> bool {
        let (text, separator) = match (self.layout, self.margins) {
            (Layout::Joined, _) => (line.trim_ascii(), None),
            (Layout::Spaced, _) => (line.trim_ascii(), Some(b' ')),
            (Layout::Delimited(_), Margins::Padding { indent: 1.. }) => return false,
            (Layout::Delimited(separator), _) => (line, Some(separator as u8)),
        };
        !text.is_empty()
            && self
                .alphabet
                .bytes()
                .is_some_and(|symbols| row.pack(text, symbols, separator))
    }

    /// The plain path: takes any row, a cell at a time. A blank line gives an empty row.
    pub(super) fn read<'a>(&mut self, line: &'a str, row: &mut Row) -> Result<(), Fault<'a>> {
        row.clear();
        let alphabet = &mut self.alphabet;
        match self.layout {
            Layout::Joined => {
                let text = line.trim();
                for (at, symbol) in text.char_indices() {
                    let found = &text[at..at + symbol.len_utf8()];
                    row.push(
                        alphabet
                            .cell(symbol)
                            .ok_or_else(|| (found, alphabet.refuse(found)))?,
                    );
                }
            }
            Layout::Spaced => {
                for field in line.split_whitespace() {
                    row.push(alphabet.field(field).map_err(|error| (field, error))?);
                }
            }
            Layout::Delimited(separator) if line.trim().is_empty() && !line.contains(separator) => {
            }
            Layout::Delimited(separator) => {
                let (indent, is_padded) = match self.margins {
                    Margins::Cells => (0, false),
                    Margins::Padding { indent } => (indent, true),
                };
                let mut empty = 0;
                for (index, field) in line.split(separator).map(str::trim).enumerate() {
                    if unquoted(field).is_empty() {
                        empty += usize::from(index >= indent);
                        continue;
                    }
                    (0..std::mem::take(&mut empty)).for_each(|_| row.push(false));
                    row.push(alphabet.field(field).map_err(|error| (field, error))?);
                }
                if !is_padded {
                    (0..empty).for_each(|_| row.push(false));
                }
            }
        }
        Ok(())
    }
}

/// Whether a line among the rows is a comment or a Markdown fence.
pub(super) fn is_aside(line: &str) -> bool {
    let line = line.trim_start();
    let is_marked = ["# ", "#C ", "//", "% "]
        .iter()
        .any(|mark| line.starts_with(mark));
    line.starts_with("```") || is_marked && !looks_like_row(line, None)
}

/// Keeps a title or a comment, less its mark.
pub(super) fn note(line: &[u8], notes: &mut Notes) -> Result<(), Error> {
    let line = line.trim_ascii();
    if line.is_empty() || line.starts_with(b"```") {
        return Ok(());
    }
    let marks = ["!", "#C ", "# ", "//", "% "];
    notes.labelled(
        marks
            .iter()
            .find_map(|mark| line.strip_prefix(mark.as_bytes()))
            .unwrap_or(line),
    )
}

/// The line above a board that gives its sides, in either order.
#[derive(Clone, Copy, Debug)]
pub(super) struct SizeLine {
    pub(super) sides: [u64; 2],
    pub(super) line: u64,
}

impl SizeLine {
    /// Checks the width, and the height once that is known.
    fn check(self, width: usize, height: Option<u64>) -> Result<(), Error> {
        let [first, second] = self.sides;
        let fits = |across, down| across == width as u64 && height.is_none_or(|rows| rows == down);
        if fits(first, second) || fits(second, first) {
            return Ok(());
        }
        let rows = height.map_or("rows".into(), |rows| format!("{rows} rows"));
        let error = Error::invalid(format_args!(
            "the size line says {first} by {second}, but {rows} of {width} cells follow it"
        ));
        Err(if width == 2 {
            error.hint(COORDINATES)
        } else {
            error
        }
        .on_line(self.line))
    }
}

/// Reads the rows below the titles.
#[derive(Debug)]
pub(crate) struct LineRows {
    dialect: Dialect,
    /// `Always` once the board is known to be plaintext.
    plaintext: Plaintext,
    size: Option<SizeLine>,
    shape: Shape,
    /// The first blank line since the last row.
    gap: Option<u64>,
    /// In plaintext: the blank lines since the last row, which are dead rows if another follows.
    dead_rows: u64,
    /// In plaintext: the indentation of every row.
    indent: Option<usize>,
    pub(crate) row_line: u64,
    pub(crate) notes: Notes,
}

impl LineRows {
    pub(super) fn new(
        dialect: Dialect,
        plaintext: Plaintext,
        size: Option<SizeLine>,
        notes: Notes,
    ) -> LineRows {
        LineRows {
            dialect,
            plaintext,
            size,
            shape: Shape::default(),
            gap: None,
            dead_rows: 0,
            indent: None,
            row_line: 0,
            notes,
        }
    }

    pub(crate) fn format(&self) -> Format {
        if self.is_plaintext() {
            Format::Cells
        } else {
            self.dialect.format()
        }
    }

    fn is_plaintext(&self) -> bool {
        self.plaintext == Plaintext::Always
    }

    /// See [`Rows::next`](crate::formats::Rows::next).
    pub(crate) fn next(
        &mut self,
        input: &mut Text<'_>,
        row: &mut Row,
    ) -> Result<Option<u64>, Error> {
        while let Some(line) = input.next_line()? {
            let number = line.number;
            let is_row = self.dialect.read_clean(line.text, row) || self.read_plain(line, row)?;
            if !is_row {
                continue;
            }
            if row.width() > 0 {
                self.row_line = number;
                self.add_row(line, row.width())
                    .map_err(|error| error.on_line(number))?;
                return Ok(Some(std::mem::take(&mut self.dead_rows)));
            }
            // A spreadsheet's dead row has separators, so its blank lines mean nothing.
            let means_nothing = matches!(self.dialect.layout, Layout::Delimited(_))
                && line.text.trim_ascii().is_empty()
                && !line.text.contains(&b'\t');
            let blank = 1 + input.skip_blank_lines()?;
            if self.is_plaintext() {
                self.dead_rows += blank;
            } else if self.shape.height > 0 && !means_nothing {
                self.gap.get_or_insert(number);
            }
        }
        if let Some(size) = self.size {
            size.check(self.shape.width.unwrap_or(0), Some(self.shape.height))?;
        }
        Ok(None)
    }

    /// Returns `false` for a comment.
    fn read_plain(&mut self, line: Line<'_>, row: &mut Row) -> Result<bool, Error> {
        let text = String::from_utf8_lossy(line.text);
        if is_aside(&text) || self.is_plaintext() && text.trim_start().starts_with('!') {
            note(line.text, &mut self.notes).map_err(|error| error.on_line(line.number))?;
            return Ok(false);
        }
        // Plaintext may mix its live symbols.
        let text = if self.is_plaintext() {
            text.replace(['*', 'o'], "O").into()
        } else {
            text
        };
        let was_undecided = self.dialect.alphabet
            == Alphabet {
                dead: Some('.'),
                alive: None,
            };
        self.dialect.read(&text, row).map_err(|(part, error)| {
            let before = &text[..part.as_ptr().addr() - text.as_ptr().addr()];
            let error = error.at(line.number, 1 + before.chars().count() as u64);
            let is_pair = is_numbers(&text) && fields(&text).count() == 2;
            if is_pair {
                error.hint(COORDINATES)
            } else {
                error
            }
        })?;
        let is_drawn = was_undecided && self.dialect.layout == Layout::Joined;
        if is_drawn
            && self
                .dialect
                .alphabet
                .alive
                .is_some_and(|alive| self.plaintext.takes(alive))
        {
            (self.dialect, self.plaintext) = (Dialect::PLAINTEXT, Plaintext::Always);
            self.dead_rows = self.gap.take().map_or(0, |gap| line.number - gap);
        }
        Ok(true)
    }

    fn add_row(&mut self, line: Line<'_>, width: usize) -> Result<(), Error> {
        if self.is_plaintext() {
            let indent = line.text.len() - line.text.trim_ascii_start().len();
            if *self.indent.get_or_insert(indent) != indent {
                let message =
                    "this row is indented differently from the first; write dead cells as `.`";
                return Err(Error::invalid(message).at(line.number, 1));
            }
            return Ok(());
        }
        if let Some(gap) = self.gap {
            let message = "a blank line splits the rows; remove it, or keep one board in each file";
            return Err(Error::invalid(message).on_line(gap));
        }
        self.shape.add_row(width)?;
        self.size.map_or(Ok(()), |size| size.check(width, None))
    }
}
