//! Looking at the start of a typed board: what stands above its rows, and which reader they need.

use super::alphabet::{Alphabet, has_only_separators, looks_like_row};
use super::brackets::BracketRows;
use super::dialect::{Dialect, Layout, symbols};
use super::heading::{Heading, has_empty_corner, sides};
use super::lines::LineRows;
use super::plaintext::{Plaintext, is_plaintext, is_plaintext_comment};
use super::settings::gives_size;
use super::{COORDINATES, Settings, is_drawn_in, literal, other_symbols};
use crate::formats::RowParser;
use crate::input::{HEAD, Text};
use crate::metadata::{Marks, Notes};
use crate::{Error, memory};

/// Moves past any titles and heading, and gives the reader for the rows below. `alive` holds the
/// live symbols, if the caller named them.
pub(crate) fn open(
    input: &mut Text<'_>,
    mut plaintext: Plaintext,
    alive: Option<&str>,
) -> Result<RowParser, Error> {
    let mut titles = Titles {
        notes: Notes::wrapped_at(Marks::LONG_LINE),
        settings: Settings::default(),
    };
    let head = input.head()?;
    let is_marked = head.trim_ascii_start().starts_with(b"!");
    if plaintext != Plaintext::Never && is_marked && !is_drawn_in(head, alive) {
        if plaintext != Plaintext::Always && starts_with_mistyped_cell(head) {
            return Err(input.expected("a cell"));
        }
        if plaintext == Plaintext::ByContent {
            plaintext = Plaintext::AfterComment;
        }
        while input.peek_byte()? == Some(b'!') {
            titles.take(input, 1)?;
        }
    }
    if plaintext != Plaintext::Always
        && let Some(start) = literal::find_start(input.head()?)?
    {
        return open_literal(input, start, titles, alive).map(RowParser::Brackets);
    }
    open_lines(input, plaintext, titles, alive).map(RowParser::Lines)
}

/// Moves to a literal's first bracket, which is `start` bytes ahead.
fn open_literal(
    input: &mut Text<'_>,
    start: usize,
    mut titles: Titles,
    alive: Option<&str>,
) -> Result<BracketRows, Error> {
    let before = &input.head()?[..start];
    // The lines of an object round the board are no titles.
    let lines = before
        .split_inclusive(|&byte| byte == b'\n')
        .take_while(|line| line.ends_with(b"\n") && !line.trim_ascii().starts_with(b"{"));
    let count = lines.clone().count();
    let length: usize = lines.map(<[u8]>::len).sum();
    titles.take(input, count)?;
    input.consume(start - length);
    let head = memory::lossy(input.head()?)?;
    let Titles { notes, settings } = titles;
    Ok(BracketRows::new(&head, notes.metadata, settings, alive))
}

/// Moves to the first row of a board that has one on each line.
fn open_lines(
    input: &mut Text<'_>,
    mut plaintext: Plaintext,
    mut titles: Titles,
    alive: Option<&str>,
) -> Result<LineRows, Error> {
    let first_line = input.line_number();
    let as_written = memory::lossy(input.peek_lines(HEAD)?)?;
    let dead = alive.and_then(|alive| other_symbols::dead_symbol(&as_written, alive));
    let head = match alive {
        Some(alive) => &other_symbols::with_usual_symbols(&as_written, alive, dead)?,
        None => &*as_written,
    };
    let mut lines = Vec::new();
    head.split('\n')
        .try_for_each(|line| memory::push(&mut lines, line))?;
    let title_count = count_titles(&lines);
    let below_titles = first_line + title_count as u64;
    let (heading, length) = Heading::of(&lines[title_count..], below_titles)?.unzip();
    let skipped = title_count + length.unwrap_or(0);
    // The index column is no part of the dialect.
    if let Some(index) = heading.and_then(Heading::index) {
        for line in &mut lines[skipped..] {
            *line = &line[index.split(line.as_bytes()).map_or(0, |(_, cells)| cells)..];
        }
    }
    let body = &lines[skipped..];
    let mut dialect = Dialect::of(body);
    if alive.is_none() && !dialect.shows_both {
        other_symbols::check_rows(&lines, first_line, plaintext)?;
    }
    let has_size = heading.is_some() || as_written.lines().take(title_count).any(gives_size);
    // Plaintext may leave out its dots, so they must be the dead cells.
    let has_live_dots = alive.is_some_and(|alive| alive.contains('.'));
    if has_size || has_live_dots {
        plaintext = Plaintext::Never;
    }
    let is_plaintext = is_plaintext(body, &dialect, plaintext);
    let after_comment = lines[..title_count]
        .last()
        .is_none_or(|line| is_plaintext_comment(line));
    // Plaintext of comments alone is an empty pattern.
    if body.iter().all(|line| line.trim().is_empty()) && !(is_plaintext && after_comment) {
        return Err(no_rows(&lines, first_line, heading, &titles.notes));
    }
    if !is_plaintext && let Some(index) = space_as_dead_cell(body, &dialect) {
        let message = "the board has no symbol for dead cells, so its spaces are ambiguous; \
            write dead cells as `.`";
        return Err(Error::invalid(message).on_line(first_line + (skipped + index) as u64));
    }

    titles.take(input, title_count)?;
    for _ in title_count..skipped {
        input.next_line()?;
    }
    // In plaintext, an empty line after the comments is already a dead row.
    if !(is_plaintext && after_comment) {
        input.skip_blank_lines()?;
    }
    if is_plaintext {
        dialect = Dialect::PLAINTEXT;
    }
    if alive.is_some() {
        dialect.alphabet = Alphabet::of(alive);
    }
    Ok(LineRows::new(
        dialect,
        is_plaintext,
        plaintext,
        heading,
        titles.settings,
        titles.notes,
    ))
}

/// What the lines above the heading hold.
struct Titles {
    notes: Notes,
    settings: Settings,
}

impl Titles {
    /// Takes each of the next `count` lines as a setting, or else as a comment.
    fn take(&mut self, input: &mut Text<'_>, count: usize) -> Result<(), Error> {
        for _ in 0..count {
            if let Some(line) = input.next_line()?
                && !self.settings.take(line)?
            {
                let noted = super::lines::note(line.text, &mut self.notes);
                noted.map_err(|error| error.on_line(line.number))?;
            }
        }
        Ok(())
    }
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
    match above.iter().rposition(|line| !has_only_separators(line)) {
        Some(header) if has_empty_corner(&lines[header..]) => header,
        Some(last_title) => last_title + 1,
        None => 0,
    }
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
