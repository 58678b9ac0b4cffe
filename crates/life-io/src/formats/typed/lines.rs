//! Boards with a row on each line.

use life_core::Rule;

use super::alphabet::{Alphabet, fields, is_aside, is_numbers};
use super::dialect::{Dialect, Layout};
use super::survey::Plaintext;
use super::{COORDINATES, Shape};
use crate::bits::Row;
use crate::formats::{Indent, tagged_rule};
use crate::input::{Line, Text};
use crate::metadata::Notes;
use crate::{Error, Format};

/// Keeps a title or a comment, less its mark. A rule line is refused unless it is Conway's.
pub(super) fn note(line: &[u8], notes: &mut Notes) -> Result<(), Error> {
    let line = line.trim_ascii();
    if line.is_empty() || line.starts_with(b"```") {
        return Ok(());
    }
    if let Some(rule) = tagged_rule(line).map(String::from_utf8_lossy)
        && rule.parse().ok() != Some(Rule::LIFE)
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
    indent: Indent,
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
            indent: Indent::default(),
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

    /// See [`RowParser::next`](crate::formats::RowParser::next).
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
            let means_nothing = matches!(self.dialect.layout, Layout::Delimited(separator)
                if !line.text.contains(&(separator as u8)));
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
            return self.indent.check(line);
        }
        if let Some(gap) = self.gap {
            let message = "a blank line splits the rows; remove it, or keep one board in each file";
            return Err(Error::invalid(message).on_line(gap));
        }
        self.shape.add_row(width)?;
        self.size.map_or(Ok(()), |size| size.check(width, None))
    }
}
