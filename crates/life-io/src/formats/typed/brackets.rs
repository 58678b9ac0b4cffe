//! Boards written as array literals: JSON, Python, numpy, Rust, C, Java and MATLAB.
//!
//! The lists that hold cells are the rows. They stand inside one outer list, where line breaks
//! mean nothing, or alone, where a `;` or a line break also ends a row. The text is read a token
//! at a time, so the whole board may be on one line.

use super::alphabet::{Alphabet, is_variation_selector, symbol_of, unquoted};
use super::literal::{CONSTRUCTORS, closer_of, starts_comment, word_length};
use super::other_symbols::unknown_pair_in_literal;
use super::spellings::{Spellings, past_spaces};
use super::{Settings, Shape};
use crate::bits::{Row, Symbols};
use crate::input::Text;
use crate::{Error, Metadata, memory};

/// The most brackets, commas, comments and the like between two cells. Compressed input could
/// otherwise hold billions, and each takes far longer than a byte of cells.
const MOST_TOKENS_BETWEEN_CELLS: usize = 1 << 16;

/// Reads rows, from the board's first bracket.
#[derive(Debug, Default)]
pub(crate) struct BracketRows {
    alphabet: Alphabet,
    /// The error to give for a cell that is refused, if the board has two unknown symbols.
    unknown_pair: Option<Error>,
    spellings: Spellings,
    shape: Shape,
    /// The closing bracket of each open list.
    open: Vec<u8>,
    /// How many lists are open round a cell: 1 or 2.
    cell_depth: Option<usize>,
    /// Whether a comma may come next.
    after_value: bool,
    /// The line on which the last row starts.
    pub(crate) row_line: u64,
    /// The titles above the literal.
    pub(crate) metadata: Metadata,
}

impl BracketRows {
    /// `head` is the start of the literal. `alive` holds the live symbols, if the caller named them.
    pub(super) fn new(
        head: &str,
        metadata: Metadata,
        settings: Settings,
        alive: Option<&str>,
    ) -> BracketRows {
        BracketRows {
            alphabet: Alphabet::of(alive),
            unknown_pair: alive.map_or_else(|| unknown_pair_in_literal(head), |_| None),
            shape: Shape::new(settings),
            metadata,
            ..BracketRows::default()
        }
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.shape.settings
    }

    /// See [`RowParser::next`](crate::formats::RowParser::next).
    pub(crate) fn next(
        &mut self,
        input: &mut Text<'_>,
        row: &mut Row,
    ) -> Result<Option<u64>, Error> {
        row.clear();
        let mut width = 0;
        let mut tokens_since_cell = 0;
        let mut has_opened = false;
        loop {
            tokens_since_cell = if row.width() == width {
                tokens_since_cell + 1
            } else {
                0
            };
            input.count_cells(row.width() - width);
            width = row.width();
            if tokens_since_cell > MOST_TOKENS_BETWEEN_CELLS {
                return Err(input.blame(Error::invalid(format_args!(
                    "the literal goes on for {MOST_TOKENS_BETWEEN_CELLS} words and marks without a cell"
                ))));
            }
            let Some(byte) = input.peek_byte()? else {
                return match self.open.last() {
                    Some(&closer) => Err(input.expected(&format!("`{}`", char::from(closer)))),
                    None => self.shape.finish().map(|()| None),
                };
            };
            // As in `[0 1; 1 0]`, where no list stands round each row.
            let has_one_level = self.open.len() == 1 && self.cell_depth == Some(1);
            let row_ended = match byte {
                b'\n' | b';' if has_one_level => {
                    input.consume(1);
                    self.after_value = false;
                    row.width() > 0
                }
                _ if byte.is_ascii_whitespace() => {
                    input.skip_while(|byte| {
                        byte.is_ascii_whitespace() && !(has_one_level && byte == b'\n')
                    })?;
                    false
                }
                b'[' | b'{' | b'(' => {
                    self.open_list(input, byte, row)?;
                    has_opened = true;
                    false
                }
                // What a literal's surroundings leave behind: `);`, or the `}` of an object.
                b',' | b';' | b')' | b'}' if self.open.is_empty() => {
                    input.skip_while(|byte| b",;)}".contains(&byte))?;
                    self.after_value = false;
                    false
                }
                b',' if self.after_value => {
                    input.consume(1);
                    self.after_value = false;
                    false
                }
                _ if self.open.last() == Some(&byte) => {
                    input.consume(1);
                    let was_row =
                        self.open.len() == 2 || row.width() > 0 || has_one_level && has_opened;
                    self.open.pop();
                    self.after_value = true;
                    was_row
                }
                b']' | b'}' | b')' | b',' | b';' => {
                    return Err(input.expected(&match self.open.last() {
                        Some(&closer) => format!("a cell or `{}`", char::from(closer)),
                        None => "the end of the board".into(),
                    }));
                }
                _ if row.width() > 0 && self.read_spellings(input, has_one_level, row)? => false,
                _ => self.read_word(input, row)?,
            };
            if row_ended {
                // A row in quotes is not yet counted. An empty row counts as one cell.
                input.count_cells((row.width() - width).max(1));
                self.shape
                    .add_row(row.width())
                    .map_err(|error| error.on_line(self.row_line))?;
                return Ok(Some(0));
            }
        }
    }

    fn open_list(&mut self, input: &mut Text<'_>, opener: u8, row: &mut Row) -> Result<(), Error> {
        match (self.open.len(), self.cell_depth) {
            (0, Some(2)) => {
                return Err(input.blame(Error::invalid(
                    "a second board starts here; keep one board in each file",
                )));
            }
            // `[0][1]` is one row, and never two of one cell each.
            (0, _)
                if self.shape.width == Some(1)
                    && self.after_value
                    && self.row_line == input.line_number() =>
            {
                return Err(input.blame(Error::invalid(
                    "if each cell has brackets of its own, every row must be a line of nothing else",
                )));
            }
            (1, Some(1)) | (2, _) => {
                return Err(input.expected("a cell, as a board has two dimensions"));
            }
            (1, _) => self.cell_depth = Some(2),
            _ => {}
        }
        self.open.extend(closer_of(opener));
        self.row_line = input.line_number();
        self.after_value = false;
        input.consume(1);

        if let (2, Some(width @ 1..)) = (self.open.len(), self.shape.width)
            && self.alphabet == Alphabet::DIGITS
        {
            row.reserve(width)?;
            let length = self.read_digits(input.peek(3 * width)?, width, row);
            input.consume(length);
        }
        Ok(())
    }

    /// The fast path: a row of digits, as wide as the last, with a comma, a space or both between
    /// them. Gives its length, or 0 for any other text.
    fn read_digits(&self, text: &[u8], width: usize, row: &mut Row) -> usize {
        let cells = |length| (text.get(length) == self.open.last()).then(|| &text[..length]);
        if let Some(cells @ [_, separator @ (b',' | b' '), ..]) = cells(2 * width - 1)
            && row.pack(cells, Symbols::DIGITS, Some(*separator))
        {
            return cells.len();
        }
        let is_digit = |cell: &[u8]| matches!(cell, [b'0' | b'1'] | [b'0' | b'1', b',', b' ']);
        match cells(3 * width - 2) {
            Some(cells) if cells.chunks(3).all(is_digit) => {
                cells.chunks(3).for_each(|cell| row.push(cell[0] == b'1'));
                cells.len()
            }
            _ => 0,
        }
    }

    /// Takes known spellings for as long as a comma or a space follows each. Tells whether it took any.
    #[inline(never)]
    fn read_spellings(
        &mut self,
        input: &mut Text<'_>,
        has_one_level: bool,
        row: &mut Row,
    ) -> Result<bool, Error> {
        let text = input.peek(1)?;
        row.reserve(text.len())?;
        let past_gap = |text| match <[u8]>::split_first(text)? {
            (b',' | b' ', rest) if has_one_level => Some(past_spaces(rest)),
            (b',' | b' ' | b'\n', rest) if !has_one_level => Some(rest.trim_ascii_start()),
            _ => None,
        };
        let length = text.len() - self.spellings.read(text, past_gap, row).len();
        if length == 0 {
            return Ok(false);
        }
        self.after_value = !text[..length].trim_ascii_end().ends_with(b",");
        input.consume(length);
        let within_limit = input.limits.check_row(row.width() as u64);
        within_limit.map_err(|error| error.on_line(self.row_line))?;
        Ok(true)
    }

    /// Moves past a comment or numpy's `dtype=…`, if one comes next.
    fn skip_comment_or_dtype(&self, input: &mut Text<'_>) -> Result<bool, Error> {
        let is_between_rows = self.cell_depth == Some(2) && self.open.len() < 2;
        match input.peek(5)? {
            [b'/', b'*', ..] => {
                let head = input.head()?;
                let Some(length) = memchr::memmem::find(&head[2..], b"*/") else {
                    return Err(
                        input.blame(Error::invalid("this comment does not end within 64 KiB"))
                    );
                };
                input.consume(length + 4);
            }
            text if starts_comment(text) || is_between_rows && text.starts_with(b"#") => {
                input.skip_while(|byte| byte != b'\n')?;
            }
            text if self.open.is_empty() && text.starts_with(b"dtype") => {
                input.skip_while(|byte| !b")\n".contains(&byte))?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Takes a cell, a comment, or a row in quotes, which alone returns `true`.
    fn read_word(&mut self, input: &mut Text<'_>, row: &mut Row) -> Result<bool, Error> {
        let (line, column) = input.place();
        let limits = input.limits;
        if self.skip_comment_or_dtype(input)? {
            return Ok(false);
        }
        let mut wanted = 64;
        let length = loop {
            let text = input.peek(wanted)?;
            let length = word_length(text);
            limits
                .check_line(length as u64)
                .map_err(|error| error.on_line(line))?;
            if length < text.len() || text.len() < wanted {
                break length;
            }
            wanted = text.len() + text.len() / 4;
        };
        row.reserve(length)?;
        let word = memory::lossy(&input.peek(length)?[..length])?;
        let is_row = self
            .take_word(&word, line, row)
            .map_err(|(offset, error)| error.at(line, column + offset))?;
        limits
            .check_row(row.width() as u64)
            .map_err(|error| error.on_line(self.row_line))?;
        input.consume(length);
        Ok(is_row)
    }

    /// Adds the cells of a word, and tells whether it is a whole row. An error comes with its
    /// distance into the word.
    fn take_word(&mut self, word: &str, line: u64, row: &mut Row) -> Result<bool, (u64, Error)> {
        let word = word.trim();
        if word.is_empty() || row.width() == 0 && CONSTRUCTORS.contains(&word) {
            return Ok(false);
        }
        if self.open.is_empty() {
            return Err((0, Error::expected("nothing after the board", word)));
        }
        if *self.cell_depth.get_or_insert(1) != self.open.len() && word != "..." {
            return Err((0, Error::expected("a row in brackets", word)));
        }
        if row.width() == 0 {
            self.row_line = line;
        }
        self.after_value = true;
        let inside = unquoted(word);
        let is_row = self.open.len() == 1
            && row.width() == 0
            && inside != word
            && symbol_of(word).is_none()
            && inside
                .chars()
                .filter(|&c| !is_variation_selector(c))
                .count()
                > 1;
        if !is_row {
            let alive = self.alphabet.field(word);
            let alive = alive.map_err(|error| (0, self.unknown_pair.take().unwrap_or(error)))?;
            // `#` may also start a comment.
            if word != "#" {
                self.spellings.learn(word, alive);
            }
            row.push(alive);
            return Ok(false);
        }
        for (offset, symbol) in (1..).zip(inside.chars()) {
            if is_variation_selector(symbol) {
                continue;
            }
            let Some(alive) = self.alphabet.cell(symbol) else {
                let error = self.alphabet.refuse(&symbol.to_string());
                return Err((offset, self.unknown_pair.take().unwrap_or(error)));
            };
            row.push(alive);
        }
        Ok(true)
    }
}
