//! Settling a typed board's dialect from the start of its text.

use super::alphabet::{Alphabet, fields, looks_like_row, prefix, symbol_of, tally, unquoted};
use super::lines::{Dialect, Layout, LineRows, Margins, SizeLine};
use super::{COORDINATES, brackets};
use crate::bits::Row;
use crate::formats::Rows;
use crate::input::{HEAD, Text};
use crate::metadata::Notes;
use crate::{Error, Format};

/// The lines, and the characters of each, that symbols are counted in.
const SAMPLE: (usize, usize) = (8, 256);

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
pub(crate) fn open(input: &mut Text<'_>, mut plaintext: Plaintext) -> Result<Rows, Error> {
    let mut notes = Notes::default();
    if plaintext != Plaintext::Never && input.head()?.trim_ascii_start().starts_with(b"!") {
        if plaintext == Plaintext::ByContent {
            plaintext = Plaintext::Likely;
        }
        while input.peek_byte()? == Some(b'!') {
            take_titles(input, 1, &mut notes)?;
        }
    }
    if plaintext != Plaintext::Always
        && let Some(start) = brackets::find_start(input.head()?)?
    {
        input.consume(start);
        return Ok(Rows::Brackets(brackets::BracketRows::default()));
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
    let mut dialect = dialect_of(body);
    let is_plaintext = size.is_none() && is_plaintext(body, &dialect, plaintext);
    let is_empty = body.iter().all(|line| line.trim().is_empty());
    if is_empty
        && !(is_plaintext
            && (titles == 0
                || plaintext == Plaintext::Always
                || lines[titles - 1].trim_start().starts_with('!')))
    {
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
    let after_comment = titles == 0 || lines[titles - 1].trim_start().starts_with('!');

    take_titles(input, titles, &mut notes)?;
    for _ in titles..skipped {
        input.next_line()?;
    }
    // In plaintext, an empty line after the comments is already a dead row.
    if !(is_plaintext && after_comment) {
        input.skip_blank_lines()?;
    }
    Ok(Rows::Lines(match (is_plaintext, size) {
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

/// Whether a line has no field with anything in it.
fn is_void(line: &str) -> bool {
    fields(line).all(|field| unquoted(field).is_empty())
}

/// The number of lines up to the last title above the first row.
fn count_titles(lines: &[&str]) -> usize {
    let is_comment = |line: &str| line.trim_start().starts_with('!');
    let rows = lines
        .iter()
        .copied()
        .filter(|line| !is_comment(line) && looks_like_row(line, None));
    let alive = Alphabet::commonest(&symbols(rows, Layout::Joined)).alive;
    let is_row =
        |line: &str| !is_comment(line) && (looks_like_row(line, alive) || sides(line).is_some());
    let above = lines
        .iter()
        .position(|line| is_row(line))
        .unwrap_or(lines.len());
    lines[..above]
        .iter()
        .rposition(|line| !is_void(line))
        .map_or(0, |last| last + 1)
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
        let mut dialect = dialect_of(lines);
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

fn dialect_of(body: &[&str]) -> Dialect {
    let rows = body
        .iter()
        .copied()
        .filter(|line| !line.trim().is_empty() && !super::lines::is_aside(line));
    let layout = layout_of(
        rows.clone()
            .take(SAMPLE.0)
            .map(|line| prefix(line, SAMPLE.1)),
    );
    let filled = rows.clone().filter(|line| !is_void(line));
    let sample = symbols(filled, layout);
    let margins = match layout {
        Layout::Delimited(separator) => margins_of(body, separator),
        _ => Margins::Cells,
    };
    Dialect {
        layout,
        alphabet: Alphabet::commonest(&sample),
        margins,
    }
}

/// The first rows' symbols.
fn symbols<'a>(rows: impl Iterator<Item = &'a str>, layout: Layout) -> Vec<char> {
    let rows = rows.take(SAMPLE.0).map(|row| prefix(row, SAMPLE.1));
    match layout {
        Layout::Joined => rows.flat_map(str::chars).collect(),
        _ => rows.flat_map(fields).filter_map(symbol_of).collect(),
    }
}

/// The layout that most of the sampled rows have, so that one faulty row does not decide it.
fn layout_of<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Layout {
    // Where only live cells are written, even a tab at the end of a line parts two cells.
    let only_live = rows.clone().flat_map(fields).all(|field| {
        symbol_of(field).and_then(|symbol| Alphabet::default().cell(symbol)) == Some(true)
    });
    let layouts: Vec<Layout> = rows
        .map(|row| {
            let text = row.trim();
            let (cells, others) = tally(text.split_whitespace());
            let is_digits = |word: &str| {
                word.trim_start_matches('-')
                    .starts_with(|c: char| c.is_ascii_digit())
            };
            if text.contains(';') {
                Layout::Delimited(';')
            } else if text.contains('\t') && !text.contains(",\t")
                || only_live && row.contains('\t') && !text.contains([',', ' '])
            {
                Layout::Delimited('\t')
            } else if text.contains(',') {
                Layout::Delimited(',')
            } else if cells + others == 1 {
                if cells == 1 && text.chars().nth(1).is_some() {
                    Layout::Spaced
                } else {
                    Layout::Joined
                }
            } else if cells >= others
                || text.split_whitespace().all(is_digits)
                    && others + cells == 2
                    && text.contains(['2', '3', '4', '5', '6', '7', '8', '9', '-'])
            {
                Layout::Spaced
            } else {
                Layout::Joined
            }
        })
        .collect();
    let votes = |layout: &&Layout| layouts.iter().filter(|other| other == layout).count();
    layouts
        .iter()
        .rev()
        .max_by_key(votes)
        .copied()
        .unwrap_or(Layout::Joined)
}

/// Empty fields are dead cells, unless the sheet spells its dead cells out and has empty fields
/// only round a full rectangle.
fn margins_of(body: &[&str], separator: char) -> Margins {
    let (mut shape, mut spells_dead, mut ended) = (None, false, false);
    for line in body
        .iter()
        .filter(|line| !line.trim_matches(' ').is_empty() && !super::lines::is_aside(line))
    {
        let cells: Vec<&str> = line
            .split(separator)
            .map(|field| unquoted(field.trim()))
            .collect();
        let Some(first) = cells.iter().position(|cell| !cell.is_empty()) else {
            ended = shape.is_some();
            continue;
        };
        let count = cells[first..]
            .iter()
            .take_while(|cell| !cell.is_empty())
            .count();
        let has_hole = cells[first + count..].iter().any(|cell| !cell.is_empty());
        if ended || has_hole || *shape.get_or_insert((first, count)) != (first, count) {
            return Margins::Cells;
        }
        spells_dead = spells_dead
            || cells
                .iter()
                .any(|cell| Alphabet::default().field(cell).is_ok_and(|alive| !alive));
    }
    match shape {
        Some((first, _)) if spells_dead && (first == 0 || separator == '\t') => {
            Margins::Padding { indent: first }
        }
        _ => Margins::Cells,
    }
}

fn is_plaintext(body: &[&str], dialect: &Dialect, when: Plaintext) -> bool {
    if when == Plaintext::Always {
        return true;
    }
    if when == Plaintext::Never
        || dialect.format() != Format::HashDot
        || dialect.layout != Layout::Joined
    {
        return false;
    }
    let rows = body
        .iter()
        .map(|line| line.trim())
        .filter(|line| !line.starts_with('!'));
    let first_live = || rows.clone().find_map(|row| row.chars().find(|&c| c != '.'));
    matches!(dialect.alphabet.dead, None | Some('.'))
        && match dialect.alphabet.alive.or_else(first_live) {
            Some(alive) => when.takes(alive),
            // Live cells may yet come; only plaintext has rows of several lengths.
            None => {
                when == Plaintext::Likely
                    || body.iter().map(|line| line.len() + 1).sum::<usize>() >= HEAD
                        && rows.clone().map(str::len).min() != rows.map(str::len).max()
            }
        }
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
