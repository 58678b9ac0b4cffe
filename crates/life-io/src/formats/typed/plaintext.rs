//! Plaintext, which is unbounded and may be ragged, and how it is told from a drawn matrix.

use super::alphabet::{ALIVE, Alphabet};
use super::dialect::{Dialect, RowError};
use crate::bits::Row;
use crate::input::HEAD;

/// When drawn rows are plaintext.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Plaintext {
    /// The caller asked for a matrix.
    Never,
    /// If they are drawn in `.` and `O`.
    ByContent,
    /// Also in `.` and `*`: the text starts with a `!` comment.
    AfterComment,
    /// Also in any live symbol, if they are no matrix: the file is named `.cells`.
    ByName,
    /// The caller asked for plaintext.
    Always,
}

impl Plaintext {
    /// Whether rows of `.` and this symbol are plaintext, even if they make a rectangle.
    pub(super) fn takes(self, alive: char) -> bool {
        match self {
            Plaintext::Never => false,
            Plaintext::ByContent => alive == 'O',
            _ => matches!(alive, 'O' | '*' | 'o'),
        }
    }

    /// Reads a row of plaintext, which may mix its live symbols.
    pub(super) fn read<'a>(self, line: &'a str, row: &mut Row) -> Result<(), RowError<'a>> {
        let symbols: &[char] = match self {
            Plaintext::ByName | Plaintext::Always => &ALIVE,
            _ => &['O', '*', 'o'],
        };
        let text = line.trim();
        row.clear();
        for (at, symbol) in text.char_indices() {
            if symbol != '.' && !symbols.contains(&symbol) {
                let found = &text[at..at + symbol.len_utf8()];
                return Err((found, Alphabet::PLAINTEXT.refuse(found)));
            }
            row.push(symbol != '.');
        }
        Ok(())
    }
}

pub(super) fn is_plaintext_comment(line: &str) -> bool {
    line.trim_start().starts_with('!')
}

/// Whether the rows that `body` starts with are plaintext.
pub(super) fn is_plaintext(body: &[&str], dialect: &Dialect, when: Plaintext) -> bool {
    if matches!(when, Plaintext::Always | Plaintext::Never) {
        return when == Plaintext::Always;
    }
    if !dialect.is_dotted() {
        return false;
    }
    let rows = body
        .iter()
        .map(|line| line.trim())
        .filter(|line| !is_plaintext_comment(line));
    let first_live = || rows.clone().find_map(|row| row.chars().find(|&c| c != '.'));
    if let Some(alive) = dialect.alphabet.alive.or_else(first_live) {
        return when.takes(alive);
    }
    // Live cells may yet come after the head, and only plaintext has rows of several lengths.
    let goes_on = body.iter().map(|line| line.len() + 1).sum::<usize>() >= HEAD;
    let lengths = rows.filter(|row| !row.is_empty()).map(str::len);
    when != Plaintext::ByContent || goes_on && lengths.clone().min() != lengths.max()
}
