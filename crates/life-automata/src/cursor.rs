//! Reading a line of rule text, with the place of each fault.

use std::ops::RangeInclusive;

use crate::Error;

/// The lines of a text, numbered from 1. They end with LF, CRLF or CR, and a byte-order mark is dropped.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches('\u{feff}').lines();
    (1..).zip(lines.flat_map(|line| line.split('\r')))
}

/// A place in one line. Every method but [`rest`](Self::rest) ignores white space and case.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    line: &'a str,
    /// The line's number, from 1.
    number: usize,
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(line: &'a str, number: usize) -> Cursor<'a> {
        let rest = line.trim_start();
        Cursor { line, number, rest }
    }

    /// What has not been read, from its first character that is not white space.
    pub(crate) fn rest(&self) -> &'a str {
        self.rest
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    pub(crate) fn is_at_digit(&self) -> bool {
        self.rest.starts_with(|c: char| c.is_ascii_digit())
    }

    /// Reads this many bytes.
    pub(crate) fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest.trim_start();
        taken
    }

    pub(crate) fn take_while(&mut self, is_wanted: fn(char) -> bool) -> &'a str {
        self.take(self.rest.len() - self.rest.trim_start_matches(is_wanted).len())
    }

    /// Reads `word` if it comes next.
    pub(crate) fn accept(&mut self, word: &str) -> bool {
        let start = self.rest.get(..word.len());
        let is_next = start.is_some_and(|start| start.eq_ignore_ascii_case(word));
        if is_next {
            self.take(word.len());
        }
        is_next
    }

    pub(crate) fn expect(&mut self, word: &str) -> Result<(), Error> {
        match self.accept(word) {
            true => Ok(()),
            false => Err(self.expected(&format!("`{word}`"))),
        }
    }

    pub(crate) fn expect_end(&self) -> Result<(), Error> {
        match self.is_at_end() {
            true => Ok(()),
            false => Err(self.expected("nothing more")),
        }
    }

    /// Reads a whole number. `what` names it in an error: "a range".
    pub(crate) fn number(&mut self, what: &str, range: RangeInclusive<u32>) -> Result<u32, Error> {
        let start = *self;
        match self.take_while(|c| c.is_ascii_digit()).parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => Err(start.expected(&format!("{what} from {} to {}", range.start(), range.end()))),
        }
    }

    /// An error that says what should stand here, and what does.
    pub(crate) fn expected(&self, what: &str) -> Error {
        let found: String = self.rest.chars().take(24).collect();
        self.fault(match found.trim_end() {
            "" => format!("expected {what}, but the line ends"),
            found => format!("expected {what}, but found {found:?}"),
        })
    }

    pub(crate) fn fault(&self, reason: impl Into<String>) -> Error {
        let read = &self.line[..self.line.len() - self.rest.len()];
        Error::InvalidRule {
            line: self.number,
            column: read.chars().count() + 1,
            reason: reason.into(),
        }
    }
}
