//! Looking at the start of a typed board: what stands above its rows, and which reader they need.

use super::alphabet::{Alphabet, has_only_separators, looks_like_row};
use super::brackets::BracketRows;
use super::dialect::{Dialect, Layout, symbols};
use super::heading::{Heading, sides};
use super::lines::LineRows;
use super::plaintext::{Plaintext, is_plaintext, is_plaintext_comment};
use super::{COORDINATES, literal};
use crate::formats::RowParser;
use crate::input::{HEAD, Text};
use crate::metadata::{Marks, Notes};
use crate::{Error, memory};

/// Moves past any titles and heading, and gives the reader for the rows below.
pub(crate) fn open(input: &mut Text<'_>, mut plaintext: Plaintext) -> Result<RowParser, Error> {
    let mut notes = Notes::wrapped_at(Marks::LONG_LINE);
    if plaintext != Plaintext::Never && input.head()?.trim_ascii_start().starts_with(b"!") {
        if plaintext != Plaintext::Always && starts_with_mistyped_cell(input.head()?) {
            return Err(input.expected("a cell"));
        }
        if plaintext == Plaintext::ByContent {
            plaintext = Plaintext::AfterComment;
        }
        while input.peek_byte()? == Some(b'!') {
            take_titles(input, 1, &mut notes)?;
        }
    }
    if plaintext != Plaintext::Always
        && let Some(start) = literal::find_start(input.head()?)?
    {
        let before = &input.head()?[..start];
        // The lines of an object round the board are no titles.
        let titles = before
            .split_inclusive(|&byte| byte == b'\n')
            .take_while(|line| line.ends_with(b"\n") && !line.trim_ascii().starts_with(b"{"));
        let count = titles.clone().count();
        let length: usize = titles.map(<[u8]>::len).sum();
        take_titles(input, count, &mut notes)?;
        input.consume(start - length);
        return Ok(RowParser::Brackets(BracketRows::new(notes.metadata)));
    }

    let first_line = input.line_number();
    let head = memory::lossy(input.peek_lines(HEAD)?)?;
    let mut lines = Vec::new();
    head.split('\n')
        .try_for_each(|line| memory::push(&mut lines, line))?;
    let titles = count_titles(&lines);
    let (heading, length) = Heading::of(&lines[titles..], first_line + titles as u64)?.unzip();
    let skipped = titles + length.unwrap_or(0);
    // The index column is no part of the dialect.
    if let Some(index) = heading.and_then(Heading::index) {
        for line in &mut lines[skipped..] {
            *line = &line[index.split(line.as_bytes()).map_or(0, |(_, cells)| cells)..];
        }
    }
    let body = &lines[skipped..];
    let dialect = Dialect::of(body);
    if heading.is_some() {
        plaintext = Plaintext::Never;
    }
    let is_plaintext = is_plaintext(body, &dialect, plaintext);
    let after_comment = lines[..titles]
        .last()
        .is_none_or(|line| is_plaintext_comment(line));
    // Plaintext of comments alone is an empty pattern.
    if body.iter().all(|line| line.trim().is_empty()) && !(is_plaintext && after_comment) {
        return Err(no_rows(&lines, first_line, heading, &notes));
    }
    if !is_plaintext && let Some(index) = space_as_dead_cell(body, &dialect) {
        let message = "the board has no symbol for dead cells, so its spaces are ambiguous; \
            write dead cells as `.`";
        return Err(Error::invalid(message).on_line(first_line + (skipped + index) as u64));
    }

    take_titles(input, titles, &mut notes)?;
    for _ in titles..skipped {
        input.next_line()?;
    }
    // In plaintext, an empty line after the comments is already a dead row.
    if !(is_plaintext && after_comment) {
        input.skip_blank_lines()?;
    }
    let dialect = (!is_plaintext).then_some(dialect);
    Ok(RowParser::Lines(LineRows::new(
        dialect, plaintext, heading, notes,
    )))
}

fn take_titles(input: &mut Text<'_>, count: usize, notes: &mut Notes) -> Result<(), Error> {
    for _ in 0..count {
        if let Some(line) = input.next_line()? {
            super::lines::note(line.text, notes).map_err(|error| error.on_line(line.number))?;
        }
    }
    Ok(())
}

/// The error for a head that has no row.
fn no_rows(lines: &[&str], first_line: u64, size: Option<Heading>, notes: &Notes) -> Error {
    if let Some(size) = size {
        let error = Error::invalid("this looks like a size, but no rows of cells follow it");
        return error.on_line(size.line).adding(COORDINATES);
    }
    match lines.iter().position(|line| !line.trim().is_empty()) {
        Some(index) => Error::expected("rows of cells or a Life file", lines[index].trim())
            .at(first_line + index as u64, 1),
        None if notes.metadata == Default::default() => Error::invalid("the input is empty"),
        None => Error::invalid("the input has comments, but no cells"),
    }
}

/// The number of lines up to the last title above the first row.
fn count_titles(lines: &[&str]) -> usize {
    let may_be_row = |line: &&str| !is_plaintext_comment(line);
    let rows = lines
        .iter()
        .copied()
        .filter(may_be_row)
        .filter(|line| looks_like_row(line, None));
    let alive = Alphabet::commonest(&symbols(rows, Layout::Joined)).alive;
    let first_row = (0..lines.len()).find(|&index| {
        let line = lines[index];
        let below = lines.get(index + 1).unwrap_or(&"");
        may_be_row(&line)
            && (looks_like_row(line, alive)
                || sides(line).is_some()
                || is_row_of_unknown_symbols(line, below))
    });
    let above = &lines[..first_row.unwrap_or(lines.len())];
    above
        .iter()
        .rposition(|line| !has_only_separators(line))
        .map_or(0, |last| last + 1)
}

/// Whether the first line is a matrix's row with `!` typed for its first cell, as in `!10`.
fn starts_with_mistyped_cell(head: &[u8]) -> bool {
    let mut lines = head.split(|&byte| byte == b'\n');
    let (Some([b'!', rest @ ..]), Some(below)) = (lines.next(), lines.next()) else {
        return false;
    };
    let is_cells = |text: &[u8]| text.iter().all(|byte| b"01#Xx.-,; \t".contains(byte));
    !rest.trim_ascii().is_empty()
        && rest.len() + 1 == below.len()
        && is_cells(rest)
        && is_cells(below)
        && below.trim_ascii().iter().any(|&byte| byte != b'.')
}

/// Whether a line with no word in it, such as `+++`, is just as wide as a row below it. To take it
/// for a title would lose a row. A rule of `=` or a Markdown fence is a title still.
fn is_row_of_unknown_symbols(line: &str, below: &str) -> bool {
    let (line, below) = (line.trim(), below.trim());
    let mut letters = line.chars().filter(|c| c.is_alphanumeric());
    let first = letters.next();
    !has_only_separators(line)
        && letters.all(|letter| Some(letter) == first)
        && !line.starts_with(['=', '`'])
        && line.chars().count() == below.chars().count()
        && looks_like_row(below, None)
}

/// The first row whose spaces may be dead cells, on a drawn board that shows no dead symbol.
fn space_as_dead_cell(body: &[&str], dialect: &Dialect) -> Option<usize> {
    let alive = dialect
        .alphabet
        .alive
        .filter(|_| dialect.alphabet.dead.is_none())?;
    let only_live = |line: &&str| line.chars().all(|c| c == alive || c == ' ');
    if !body.iter().all(only_live) {
        return None;
    }
    let indent = body.iter().find_map(|line| line.find(alive));
    body.iter().position(|line| {
        line.trim().contains(' ') || line.find(alive).is_some_and(|at| Some(at) != indent)
    })
}
