//! Looking at the start of a typed board: what stands above its rows, and which reader they need.

use super::alphabet::{Alphabet, fields, is_void, looks_like_row, prefix, unquoted};
use super::brackets::BracketRows;
use super::dialect::{Dialect, Layout, symbols};
use super::lines::{LineRows, SizeLine};
use super::{COORDINATES, literal};
use crate::Error;
use crate::bits::Row;
use crate::formats::RowParser;
use crate::input::{HEAD, Text};
use crate::metadata::Notes;

/// When rows of dots and letters are plaintext, which is unbounded and may be ragged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Plaintext {
    /// The caller asked for a matrix.
    Never,
    /// If they are drawn in `.` and `O`.
    ByContent,
    /// Also in `.` and `*`: the file is named `.cells` or starts with a `!` comment.
    Likely,
    /// The caller asked for plaintext.
    Always,
}

/// Moves past any titles and size line, and gives the reader for the rows below.
pub(crate) fn open(input: &mut Text<'_>, mut plaintext: Plaintext) -> Result<RowParser, Error> {
    let mut notes = Notes::default();
    if plaintext != Plaintext::Never && input.head()?.trim_ascii_start().starts_with(b"!") {
        if plaintext != Plaintext::Always && starts_with_slip(input.head()?) {
            return Err(input.expected("a cell"));
        }
        if plaintext == Plaintext::ByContent {
            plaintext = Plaintext::Likely;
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
        let (count, length) = titles.fold((0, 0), |(count, length), line| {
            (count + 1, length + line.len())
        });
        take_titles(input, count, &mut notes)?;
        input.consume(start - length);
        return Ok(RowParser::Brackets(BracketRows::new(notes.metadata)));
    }

    let first_line = input.line_number();
    let head = String::from_utf8_lossy(input.peek_lines(HEAD)?);
    let lines: Vec<&str> = head.split('\n').collect();
    let titles = count_titles(&lines);
    let mut body = &lines[titles..];
    let size = size_line(body).map(|(index, sides)| {
        body = &body[index + 1..];
        SizeLine {
            sides,
            line: first_line + (titles + index) as u64,
        }
    });
    let mut dialect = Dialect::of(body);
    let is_plaintext = size.is_none() && is_plaintext(body, &dialect, plaintext);
    let after_comment = lines[..titles]
        .last()
        .is_none_or(|line| is_plaintext_comment(line));
    // Plaintext of comments alone is an empty pattern.
    if body.iter().all(|line| line.trim().is_empty()) && !(is_plaintext && after_comment) {
        return Err(no_rows(&lines, first_line, size, &notes));
    }
    let skipped = lines.len() - body.len();
    if is_plaintext {
        dialect = Dialect::PLAINTEXT;
    } else if let Some(index) = space_as_dead_cell(body, &dialect) {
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
    Ok(RowParser::Lines(match (is_plaintext, size) {
        (true, _) => LineRows::new(dialect, Plaintext::Always, None, notes),
        (false, None) => LineRows::new(dialect, plaintext, None, notes),
        (false, size) => LineRows::new(dialect, Plaintext::Never, size, notes),
    }))
}

fn take_titles(input: &mut Text<'_>, count: usize, notes: &mut Notes) -> Result<(), Error> {
    for _ in 0..count {
        if let Some(line) = input.next_line()? {
            super::lines::note(line.text, notes).map_err(|error| error.on_line(line.number))?;
        }
    }
    Ok(())
}

fn no_rows(lines: &[&str], first_line: u64, size: Option<SizeLine>, notes: &Notes) -> Error {
    if let Some(size) = size {
        let error = Error::invalid("this looks like a size, but no rows of cells follow it");
        return error.on_line(size.line).hint(COORDINATES);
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
        let (line, below) = (lines[index], lines.get(index + 1).unwrap_or(&""));
        may_be_row(&line)
            && (looks_like_row(line, alive)
                || sides(line).is_some()
                || is_row_of_strays(line, below))
    });
    let above = &lines[..first_row.unwrap_or(lines.len())];
    above
        .iter()
        .rposition(|line| !is_void(line))
        .map_or(0, |last| last + 1)
}

/// Whether the first line is a matrix's row with `!` typed for its first cell, as in `!10`.
fn starts_with_slip(head: &[u8]) -> bool {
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

fn is_plaintext_comment(line: &str) -> bool {
    line.trim_start().starts_with('!')
}

/// Whether a line with no word in it, such as `+++`, is just as wide as a row below it. To take it
/// for a title would lose a row. A rule of `=` or a Markdown fence is a title still.
fn is_row_of_strays(line: &str, below: &str) -> bool {
    let (line, below) = (line.trim(), below.trim());
    let mut letters = line.chars().filter(|c| c.is_alphanumeric());
    let first = letters.next();
    !is_void(line)
        && letters.all(|letter| Some(letter) == first)
        && !line.starts_with(['=', '`'])
        && line.chars().count() == below.chars().count()
        && looks_like_row(below, None)
}

/// The numbers of a line such as `4 8`, `3,2` or `4x8`. One number is both sides.
fn sides(line: &str) -> Option<[u64; 2]> {
    let number = |text: &str| {
        let plain = text.bytes().all(|byte| byte.is_ascii_digit()) && !text.starts_with('0');
        text.parse().ok().filter(|_| plain)
    };
    let parts = fields(prefix(line, 512)).flat_map(|field| unquoted(field).split(['x', 'X', '×']));
    let mut numbers = parts.filter(|part| !part.is_empty()).map(number);
    match (numbers.next()??, numbers.next(), numbers.next()) {
        (side, None, _) => Some([side, side]),
        (first, Some(second), None) => Some([first, second?]),
        _ => None,
    }
}

/// The index and the numbers of the size line, if the board starts with one.
fn size_line(body: &[&str]) -> Option<(usize, [u64; 2])> {
    let index = body.iter().position(|line| !line.trim().is_empty())?;
    let (line, below) = (body[index], &body[index + 1..]);
    let sides = sides(line)?;
    let width_in = |lines: &[&str]| {
        let (mut row, first) = (Row::default(), lines.iter().find(|line| !is_void(line))?);
        let mut dialect = Dialect::of(lines);
        dialect
            .read(first, &mut row)
            .ok()
            .map(|()| row.width() as u64)
    };
    let width_below = width_in(below);
    let fits = width_below.is_some_and(|width| sides.contains(&width));
    let is_size = match width_in(&body[index..]).or_else(|| width_in(&[line])) {
        // `1 1` and `10` are rows wherever they can be.
        Some(width) => fits && Some(width) != width_below,
        None => fits || line.trim().parse::<u64>().is_err(),
    };
    is_size.then_some((index, sides))
}

fn is_plaintext(body: &[&str], dialect: &Dialect, when: Plaintext) -> bool {
    if matches!(when, Plaintext::Always | Plaintext::Never) {
        return when == Plaintext::Always;
    }
    if dialect.layout != Layout::Joined || !matches!(dialect.alphabet.dead, None | Some('.')) {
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
    when == Plaintext::Likely || goes_on && lengths.clone().min() != lengths.max()
}

impl Plaintext {
    /// Whether rows of `.` and this symbol are plaintext.
    pub(super) fn takes(self, alive: char) -> bool {
        match self {
            Plaintext::Never => false,
            Plaintext::ByContent => alive == 'O',
            Plaintext::Likely | Plaintext::Always => matches!(alive, 'O' | '*' | 'o'),
        }
    }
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
