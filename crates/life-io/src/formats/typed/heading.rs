//! What may stand just above a matrix and tell its shape: its sides, or the labels of its columns.

use super::COORDINATES;
use super::alphabet::{fields, has_only_separators, is_comment, prefix, symbol_of, unquoted};
use super::dialect::Dialect;
use super::spellings::Spellings;
use crate::Error;
use crate::bits::Row;

#[derive(Clone, Copy, Debug)]
pub(super) struct Heading {
    kind: Kind,
    pub(super) line: u64,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    /// In either order.
    Sides([u64; 2]),
    /// pandas' `0,1,2`, and the index column if there is one.
    Columns(usize, Option<Index>),
}

/// A first column that numbers the rows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Index {
    /// `None` for spaces.
    separator: Option<char>,
    /// The number of the first row.
    first: u64,
}

impl Heading {
    /// The heading that `body` starts with, on line `first_line` or after blank ones, and the
    /// number of lines up to its end.
    pub(super) fn of(body: &[&str], first_line: u64) -> Result<Option<(Heading, usize)>, Error> {
        let Some(mut start) = next_line(body, 0) else {
            return Ok(None);
        };
        // Its kind, and the index of its last line.
        let found = match sides(body[start]).filter(|_| !has_empty_corner(&body[start..])) {
            None => {
                // A sheet's empty rows are no cells if a header follows them.
                start = body
                    .iter()
                    .position(|line| !has_only_separators(line))
                    .unwrap_or(start);
                columns(&body[start..]).map(|kind| (kind, start))
            }
            Some(sides) => match second_side(body, start, sides)? {
                Some((side, end)) => Some((Kind::Sides([sides[0], side]), end)),
                None => is_size(&body[start..], sides)?.then_some((Kind::Sides(sides), start)),
            },
        };
        let line = first_line + start as u64;
        Ok(found.map(|(kind, end)| (Heading { kind, line }, end + 1)))
    }

    pub(super) fn index(self) -> Option<Index> {
        match self.kind {
            Kind::Columns(_, index) => index,
            Kind::Sides(_) => None,
        }
    }

    /// Checks the width, and the height once that is known.
    pub(super) fn check(self, width: usize, height: Option<u64>) -> Result<(), Error> {
        let fits = |across, down| across == width as u64 && height.is_none_or(|rows| rows == down);
        let says = match self.kind {
            Kind::Sides([first, second]) if !fits(first, second) && !fits(second, first) => {
                format!("the size line says {first} by {second}")
            }
            Kind::Columns(count, _) if count != width => format!("the header has {count} columns"),
            _ => return Ok(()),
        };
        let rows = height.map_or("rows".into(), |rows| format!("{rows} rows"));
        let error = Error::invalid(format_args!(
            "{says}, but {rows} of {width} cells follow it"
        ));
        Err(match self.kind {
            Kind::Sides(_) if width == 2 => error.adding(COORDINATES),
            _ => error,
        }
        .on_line(self.line))
    }
}

impl Index {
    /// The number that a line starts with, and the bytes up to its cells.
    pub(super) fn split(self, line: &[u8]) -> Option<(u64, usize)> {
        let indent = line.iter().take_while(|&&byte| byte == b' ').count();
        let separator = self.separator.unwrap_or(' ') as u8;
        let end = indent + line[indent..].iter().position(|&byte| byte == separator)?;
        let label = unquoted(str::from_utf8(&line[..end]).ok()?.trim());
        Some((label_of(label)?, end + 1))
    }

    /// Checks the number of the row that has `above` others above it.
    pub(super) fn check(self, number: Option<u64>, above: u64) -> Result<(), Error> {
        match self.first.wrapping_add(above) {
            expected if number == Some(expected) => Ok(()),
            expected => Err(Error::invalid(format_args!(
                "the first column numbers the rows, so this one should start with {expected}"
            ))),
        }
    }
}

/// The number of a row or a column, which may be written as `2.0`.
fn label_of(field: &str) -> Option<u64> {
    let number: f64 = field.parse().ok()?;
    (number as u64 as f64 == number).then_some(number as u64)
}

/// The first line from `from` on that is not blank.
fn next_line(body: &[&str], from: usize) -> Option<usize> {
    (from..body.len()).find(|&index| !body[index].trim().is_empty())
}

/// The numbers of a size line such as `4 8`, `3,2` or `4x8`. One number is both sides.
pub(super) fn sides(line: &str) -> Option<[u64; 2]> {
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

/// The cells in `line`, if it can be a row like those that `rows` starts with.
fn width_among(rows: &[&str], line: &str) -> Result<Option<u64>, Error> {
    let mut row = Row::default();
    row.reserve(line.len() + 1)?;
    let read = Dialect::of(rows).read(line, &mut Spellings::default(), &mut row);
    Ok(read.ok().map(|()| row.width() as u64))
}

/// The cells in the first of `rows`, if it is a row.
fn first_width(rows: &[&str]) -> Result<Option<u64>, Error> {
    match rows.iter().find(|line| !has_only_separators(line)) {
        Some(first) => width_among(rows, first),
        None => Ok(None),
    }
}

/// Whether the first line, which has these numbers, is a size and no row.
fn is_size(body: &[&str], sides: [u64; 2]) -> Result<bool, Error> {
    let width_below = first_width(&body[1..])?;
    let fits = width_below.is_some_and(|width| sides.contains(&width));
    Ok(match first_width(body)?.or(first_width(&body[..1])?) {
        // `1 1` and `10` are rows wherever they can be.
        Some(width) => fits && Some(width) != width_below,
        None => fits || body[0].trim().parse::<u64>().is_err(),
    })
}

/// The second side and its line, if each side has a line of its own.
fn second_side(
    body: &[&str],
    start: usize,
    [first, _]: [u64; 2],
) -> Result<Option<(u64, usize)>, Error> {
    let alone = |line: &str| {
        sides(line).filter(|_| fields(line).count() == 1 && !line.contains(['x', 'X', '×']))
    };
    let below = next_line(body, start + 1).filter(|_| alone(body[start]).is_some());
    let Some((end, [second, _])) = below.and_then(|end| Some((end, alone(body[end])?))) else {
        return Ok(None);
    };
    let rows = &body[end + 1..];
    let Some(width) = first_width(rows)? else {
        return Ok(None);
    };
    let is_row = |line| Ok::<_, Error>(width_among(rows, line)? == Some(width));
    // The second line may be a side or, like `10`, a row. It is a row if it can be: below another
    // row, or below the one side of a square.
    let is_side = if is_row(body[end])? {
        second == width && first != width && !is_row(body[start])?
    } else {
        [first, second].contains(&width) || body[end].contains(|c| ('2'..='9').contains(&c))
    };
    Ok(is_side.then_some((second, end)))
}

/// The first separator of a sheet that a line has, or `None` if spaces part its fields.
fn separator_in(line: &str) -> Option<char> {
    [',', ';', '\t'].into_iter().find(|&c| line.contains(c))
}

/// The fields of a line, with the empty ones of a sheet.
fn split(line: &str, separator: Option<char>) -> impl Iterator<Item = &str> + Clone {
    let fields = line.split(separator.unwrap_or(' '));
    let fields = fields.map(|field| unquoted(field.trim()));
    fields.filter(move |field| separator.is_some() || !field.is_empty())
}

/// The header that `table` starts with, as pandas writes one. It numbers the columns from 0 to at
/// least 2, so that it can be no row, or else it [has an empty corner](has_empty_corner).
fn columns(table: &[&str]) -> Option<Kind> {
    let header = table[0];
    let separator = separator_in(header);
    // The corner is empty, or has the name of the index.
    let has_corner =
        separator.is_some() && split(header, separator).next()?.parse::<f64>().is_err();
    let labels = split(header, separator).skip(has_corner.into());
    let labels = labels.filter(|label| !label.is_empty());
    let count = labels.clone().count();
    if !(count > 2 && counts_up(labels, 0) || has_empty_corner(table)) {
        return None;
    }
    let row = table[next_line(table, 1)?];
    let filled = split(row, separator).filter(|field| !field.is_empty());
    let has_index = has_corner || filled.count() == count + 1;
    let mut index = Index {
        separator,
        first: 0,
    };
    index.first = index.split(row.as_bytes()).map_or(0, |(number, _)| number);
    Some(Kind::Columns(count, has_index.then_some(index)))
}

/// Whether `table` starts with a header above an index column, which leaves the corner empty:
///
/// ```text
/// ,0,1       ,a,b          0  1
/// 0,1,1      0,1,1      0  1  1
/// 1,1,0      1,1,0      1  1  0
/// ```
///
/// The corner must be the only empty field. Then the sheet writes its dead cells out, so the
/// corner is not one of them.
pub(super) fn has_empty_corner(table: &[&str]) -> bool {
    let header = table[0];
    let separator = separator_in(header);
    let is_filled = |field: &&str| !field.is_empty();
    let rows = table[1..].iter().copied();
    let rows = rows.filter(|line| !has_only_separators(line) && !is_comment(line));
    let Some(first_row) = rows.clone().next() else {
        return false;
    };
    let is_corner_empty = match separator {
        Some(_) => split(header, separator).next() == Some(""),
        // Printed columns are aligned on the right.
        None => {
            let indent = |line: &str| line.len() - line.trim_start().len();
            indent(header) > indent(first_row)
                && header.trim_end().len() == first_row.trim_end().len()
        }
    };
    if !is_corner_empty {
        return false;
    }

    let labels = split(header, separator).skip(separator.is_some().into());
    let count = labels.clone().take_while(is_filled).count();
    let labels = labels.filter(is_filled);
    let is_full = |row| {
        let fields = split(row, separator);
        fields.clone().take_while(is_filled).count() == count + 1
            && fields.filter(is_filled).count() == count + 1
    };
    if count == 0 || labels.clone().count() != count || !rows.clone().all(is_full) {
        return false;
    }
    // Other labels than `0,1` may be a title or a faulty row, so the index must bear them out.
    let index = rows.filter_map(|row| split(row, separator).next());
    let has_index = counts_up(index.clone(), 0) || counts_up(index, 1);
    let are_names = labels
        .clone()
        .all(|label| symbol_of(label).is_none_or(char::is_alphabetic))
        && labels.clone().any(|label| symbol_of(label).is_none());
    counts_up(labels.clone(), 0) || has_index && (are_names || count > 1 && counts_up(labels, 1))
}

/// Whether the labels are the numbers from `first` on.
fn counts_up<'a>(labels: impl Iterator<Item = &'a str>, first: u64) -> bool {
    (first..)
        .zip(labels)
        .all(|(number, label)| label_of(label) == Some(number))
}
