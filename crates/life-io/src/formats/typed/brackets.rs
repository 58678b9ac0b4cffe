//! Boards written as array literals: JSON, Python, numpy, Rust, C, Java and MATLAB.
//!
//! The lists that hold cells are the rows. They stand inside one outer list, where line breaks
//! mean nothing, or alone, where a `;` or a line break also ends a row. The text is read a token
//! at a time, so the whole board may be on one line.

use super::Shape;
use super::alphabet::{Alphabet, looks_like_row, symbol_of, unquoted};
use crate::Error;
use crate::bits::{Row, Symbols};
use crate::input::Text;

fn closer_of(opener: u8) -> Option<u8> {
    match opener {
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        b'(' => Some(b')'),
        _ => None,
    }
}

/// What web pages have for a space. It is a word of its own, which means nothing.
const NO_BREAK_SPACE: &str = "\u{a0}";
/// Words that may stand before a list and mean nothing.
const CONSTRUCTORS: [&str; 6] = ["vec!", "&", "array", "np.array", "list", NO_BREAK_SPACE];

/// The length of the word, or of the quoted text, that `text` starts with.
fn word_length(text: &[u8]) -> usize {
    if let [quote @ (b'"' | b'\''), rest @ ..] = text {
        let end = rest.iter().position(|byte| byte == quote || *byte == b'\n');
        return end.map_or(text.len(), |end| end + 1 + usize::from(rest[end] != b'\n'));
    }
    let is_space = |at: usize| text[at..].starts_with(NO_BREAK_SPACE.as_bytes());
    if is_space(0) {
        return NO_BREAK_SPACE.len();
    }
    let is_mark = |byte: u8| byte.is_ascii_whitespace() || b"[]{}(),;".contains(&byte);
    (0..text.len())
        .find(|&at| is_mark(text[at]) || is_space(at))
        .unwrap_or(text.len())
}

fn starts_comment(text: &[u8]) -> bool {
    matches!(text, [b'/', b'/', ..] | [b'%', ..] | [b'`', b'`', b'`', ..])
        || matches!(text, [b'#', b' ', next, ..] if next.is_ascii_alphabetic())
}

/// Where the board's first bracket is, if the text is a literal: past any titles, names and types.
pub(super) fn find_start(head: &[u8]) -> Result<Option<usize>, Error> {
    let mut line_start = 0;
    for line in head.split_inclusive(|&byte| byte == b'\n') {
        let start = line_start;
        line_start += line.len();
        if starts_comment(line.trim_ascii_start()) || line.trim_ascii_start().starts_with(b"!") {
            continue;
        }
        let openers = memchr::memchr3_iter(b'[', b'{', b'(', line).take(64);
        if let Some(at) = openers
            .into_iter()
            .find(|&at| opens_board(&line[..at], &head[start + at..]))
        {
            let before = head[..start + at].trim_ascii_start();
            if before.starts_with(b"{") && before.contains(&b',') {
                let message = "the JSON object has keys beside the board, which would be lost; give the array alone";
                return Err(Error::unsupported(message));
            }
            return Ok(Some(start + at));
        }
        if looks_like_row(
            &String::from_utf8_lossy(&line[..line.len().min(1024)]),
            None,
        ) {
            break;
        }
    }
    Ok(None)
}

/// Whether the bracket that `text` starts with opens the board. `before` is the rest of its line.
fn opens_board(before: &[u8], text: &[u8]) -> bool {
    let follows_name = before
        .last()
        .is_some_and(|&last| last.is_ascii_alphanumeric() || b"]_".contains(&last));
    if follows_name && text[0] != b'{' {
        return false;
    }
    let (mut rest, mut depth) = (text, 0);
    let word = loop {
        rest = rest.trim_ascii_start();
        let word = &rest[..word_length(rest)];
        rest = match rest.first() {
            Some(&first) if closer_of(first).is_some() => {
                depth += 1;
                &rest[1..]
            }
            _ if starts_comment(rest) => &rest[memchr::memchr(b'\n', rest).unwrap_or(rest.len())..],
            _ if CONSTRUCTORS.iter().any(|known| known.as_bytes() == word) => &rest[word.len()..],
            _ => break word,
        };
    };
    let is_key = rest[word.len()..].trim_ascii_start().starts_with(b":");
    let is_value = match word.first() {
        None => true,
        Some(first) => {
            first.is_ascii_digit()
                || b"\"'-.".contains(first)
                || symbol_of(&String::from_utf8_lossy(word)).is_some()
        }
    };
    let before = before.trim_ascii_end();
    let is_assigned = matches!(before.last(), None | Some(b'=' | b'(' | b'!' | b'&'));
    !is_key
        && match depth {
            1 => {
                is_value
                    && text[0] != b'('
                    && (is_assigned || before.ends_with(b":") && word.len() != 1)
            }
            _ => is_value || is_assigned,
        }
}

/// Reads rows, from the board's first bracket.
#[derive(Debug, Default)]
pub(crate) struct BracketRows {
    alphabet: Alphabet,
    shape: Shape,
    /// The closing bracket of each open list.
    open: Vec<u8>,
    /// How many lists are open round a cell: 1 or 2.
    row_depth: Option<usize>,
    /// Whether a comma may come next.
    after_value: bool,
    pub(crate) row_line: u64,
}

impl BracketRows {
    /// See [`Rows::next`](crate::formats::Rows::next).
    pub(crate) fn next(
        &mut self,
        input: &mut Text<'_>,
        row: &mut Row,
    ) -> Result<Option<u64>, Error> {
        row.clear();
        loop {
            let Some(byte) = input.peek_byte()? else {
                return match self.open.last() {
                    Some(&closer) => Err(input.expected(&format!("`{}`", char::from(closer)))),
                    None => Ok(None),
                };
            };
            let is_flat = self.open.len() == 1 && self.row_depth == Some(1);
            let row_ended = match byte {
                b'\n' | b';' if is_flat => {
                    input.consume(1);
                    self.after_value = false;
                    row.width() > 0
                }
                _ if byte.is_ascii_whitespace() => {
                    input.skip_while(|byte| {
                        byte.is_ascii_whitespace() && !(is_flat && byte == b'\n')
                    })?;
                    false
                }
                b'[' | b'{' | b'(' => self.open_list(input, byte, row).map(|()| false)?,
                // What a literal's surroundings leave behind: `);`, or the `}` of an object.
                b',' | b';' | b')' | b'}' if self.open.is_empty() => {
                    input.skip_while(|byte| b",;)}".contains(&byte))?;
                    false
                }
                b',' if self.after_value => {
                    input.consume(1);
                    self.after_value = false;
                    false
                }
                _ if self.open.last() == Some(&byte) => {
                    input.consume(1);
                    let was_row = self.open.len() == 2 || row.width() > 0;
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
                _ => self.read_word(input, row)?,
            };
            if row_ended {
                self.shape
                    .add_row(row.width())
                    .map_err(|error| error.on_line(self.row_line))?;
                return Ok(Some(0));
            }
        }
    }

    fn open_list(&mut self, input: &mut Text<'_>, opener: u8, row: &mut Row) -> Result<(), Error> {
        match (self.open.len(), self.row_depth) {
            (0, Some(2)) => {
                return Err(input.blame(Error::invalid(
                    "a second board starts here; keep one board in each file",
                )));
            }
            (1, Some(1)) | (2, _) => {
                return Err(input.expected("a cell, as a board has two dimensions"));
            }
            (1, _) => self.row_depth = Some(2),
            _ => {}
        }
        self.open.extend(closer_of(opener));
        (self.row_line, self.after_value) = (input.line_number(), false);
        input.consume(1);

        // The fast path: a row of digits, as wide as the last, with one byte between them.
        if let (2, Some(width @ 2..), Alphabet::DIGITS) =
            (self.open.len(), self.shape.width, self.alphabet)
        {
            let length = 2 * width - 1;
            let text = input.peek(length + 1)?;
            if text.get(length) == self.open.last()
                && matches!(text[1], b',' | b' ')
                && row.pack(&text[..length], Symbols::DIGITS, Some(text[1]))
            {
                input.consume(length);
            }
        }
        Ok(())
    }

    /// Takes a cell, a comment, or a row in quotes, which alone returns `true`.
    fn read_word(&mut self, input: &mut Text<'_>, row: &mut Row) -> Result<bool, Error> {
        let ((line, column), limits) = (input.place(), input.limits);
        if starts_comment(input.peek(3)?) {
            return input.skip_while(|byte| byte != b'\n').map(|()| false);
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
        let word = String::from_utf8_lossy(&input.peek(length)?[..length]);
        let is_row = self
            .take_word(&word, line, row)
            .map_err(|(offset, error)| error.at(line, column + offset))?;
        limits
            .check_row(row.width() as u64)
            .map_err(|error| error.on_line(self.row_line))?;
        input.consume(length);
        Ok(is_row)
    }

    /// An error comes with its distance into the word.
    fn take_word(&mut self, word: &str, line: u64, row: &mut Row) -> Result<bool, (u64, Error)> {
        let word = word.trim();
        if word.is_empty() || row.width() == 0 && CONSTRUCTORS.contains(&word) {
            return Ok(false);
        }
        if self.open.is_empty() {
            return if word.starts_with("dtype=") {
                Ok(false)
            } else {
                Err((0, Error::expected("nothing after the board", word)))
            };
        }
        if *self.row_depth.get_or_insert(1) != self.open.len() && word != "..." {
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
            && !inside.is_empty();
        if !is_row {
            row.push(self.alphabet.field(word).map_err(|error| (0, error))?);
            return Ok(false);
        }
        for (offset, symbol) in (1..).zip(inside.chars()) {
            let cell = self.alphabet.cell(symbol);
            row.push(cell.ok_or_else(|| (offset, self.alphabet.refuse(&symbol.to_string())))?);
        }
        Ok(true)
    }
}
