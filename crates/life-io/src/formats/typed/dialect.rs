//! How the rows of a line-by-line board are spelled: found from the first rows, and required of
//! the rest.
//!
//! A row is read in the first of three ways that takes it: [`Dialect::read_symbols`] for `0,1,0`,
//! [`Dialect::read_spellings`] for `0.0, 1.0`, and [`Dialect::read`], which alone gives errors.

use super::alphabet::{
    Alphabet, count_cells, fields, has_only_separators, is_boxed, is_comment, is_numbers,
    is_variation_selector, prefix, split_box, symbol_of, unquoted,
};
use super::spellings::{Spellings, past_spaces};
use crate::bits::Row;
use crate::{Error, Format};

/// The rows, and the characters of each, that decide the layout and the symbols.
const SAMPLE_ROWS: usize = 8;
const SAMPLE_WIDTH: usize = 256;

/// What parts the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layout {
    /// Nothing: `#.#`.
    Joined,
    /// Any spaces: `# . #`.
    Spaced,
    /// This separator, in a sheet: `1,,1`.
    Delimited(char),
    /// Brackets round each: `[X][ ][X]`. A blank one is dead.
    Boxed,
}

/// What a spreadsheet's empty fields are at the ends of its rows, and in rows with nothing else.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Margins {
    /// Dead cells.
    Cells,
    /// No part of the board, which starts after `indent` of them.
    Padding { indent: usize },
}

/// How the rows of one board are spelled.
#[derive(Clone, Debug)]
pub(super) struct Dialect {
    pub(super) layout: Layout,
    pub(super) alphabet: Alphabet,
    margins: Margins,
    /// Whether the first rows show both of the symbols.
    pub(super) shows_both: bool,
}

/// The part of a line that is wrong, and the error.
pub(super) type RowError<'a> = (&'a str, Error);

impl Dialect {
    pub(super) const PLAINTEXT: Dialect = Dialect {
        layout: Layout::Joined,
        alphabet: Alphabet::PLAINTEXT,
        margins: Margins::Cells,
        shows_both: false,
    };

    /// The dialect of the rows that `body` starts with.
    pub(super) fn of(body: &[&str]) -> Dialect {
        let rows = body
            .iter()
            .copied()
            .filter(|line| !line.trim().is_empty() && !is_comment(line));
        let layout = layout_of(
            rows.clone()
                .take(SAMPLE_ROWS)
                .map(|row| prefix(row, SAMPLE_WIDTH)),
        );
        let sample = symbols(rows.filter(|row| !has_only_separators(row)), layout);
        let alphabet = Alphabet::commonest(&sample);
        let is_shown = |symbol: Option<char>| symbol.is_some_and(|symbol| sample.contains(&symbol));
        Dialect {
            layout,
            shows_both: is_shown(alphabet.dead) && is_shown(alphabet.alive),
            alphabet,
            margins: match layout {
                Layout::Delimited(separator) => margins_of(body, separator),
                _ => Margins::Cells,
            },
        }
    }

    /// Whether the cells are joined, and no dead one is other than `.`.
    pub(super) fn is_dotted(&self) -> bool {
        self.layout == Layout::Joined && matches!(self.alphabet.dead, None | Some('.'))
    }

    pub(super) fn format(&self) -> Format {
        match self.layout {
            Layout::Delimited(',') => Format::Csv,
            Layout::Delimited(';') => Format::CsvSemicolon,
            Layout::Delimited(_) => Format::Tsv,
            _ if !self.alphabet.is_digits() => Format::HashDot,
            Layout::Joined | Layout::Boxed => Format::ZeroOne,
            Layout::Spaced => Format::Spaced,
        }
    }

    /// The fastest way: takes a row that has nothing but the board's symbols, evenly parted.
    pub(super) fn read_symbols(&self, line: &[u8], row: &mut Row) -> bool {
        let (text, separator) = match (self.layout, self.margins) {
            (Layout::Joined, _) => (line.trim_ascii(), None),
            (Layout::Spaced, _) => (line.trim_ascii(), Some(b' ')),
            (Layout::Delimited(_), Margins::Padding { indent: 1.. }) | (Layout::Boxed, _) => {
                return false;
            }
            (Layout::Delimited(separator), _) => (line, Some(separator as u8)),
        };
        !text.is_empty()
            && self
                .alphabet
                .bytes()
                .is_some_and(|symbols| row.pack(text, symbols, separator))
    }

    /// Takes a row that has nothing but known spellings, parted as the layout says.
    #[inline(never)]
    pub(super) fn read_spellings(&self, line: &[u8], spellings: &Spellings, row: &mut Row) -> bool {
        row.clear();
        let trimmed = line.trim_ascii();
        if trimmed.is_empty() {
            return false;
        }
        let last = match self.layout {
            Layout::Boxed => return false,
            Layout::Joined => spellings.read(trimmed, |text| text.first().map(|_| text), row),
            Layout::Spaced => {
                let past_gap = |text| <[u8]>::strip_prefix(text, b" ").map(past_spaces);
                spellings.read(trimmed, past_gap, row)
            }
            Layout::Delimited(separator) => {
                let past_gap = |text| past_spaces(text).strip_prefix(&[separator as u8]);
                spellings.read(
                    past_spaces(line),
                    |text| past_gap(text).map(past_spaces),
                    row,
                )
            }
        };
        match spellings.strip(last) {
            Some((alive, rest)) if past_spaces(rest).is_empty() => {
                row.push(alive);
                true
            }
            _ => false,
        }
    }

    /// The slow way: takes any row, a cell at a time. A blank line gives an empty row.
    pub(super) fn read<'a>(
        &mut self,
        line: &'a str,
        spellings: &mut Spellings,
        row: &mut Row,
    ) -> Result<(), RowError<'a>> {
        row.clear();
        let alphabet = &mut self.alphabet;
        match self.layout {
            Layout::Joined => {
                let text = line.trim();
                for (at, symbol) in text.char_indices() {
                    if is_variation_selector(symbol) {
                        continue;
                    }
                    let found = &text[at..at + symbol.len_utf8()];
                    let alive = alphabet
                        .cell(symbol)
                        .ok_or_else(|| (found, alphabet.refuse(found)))?;
                    spellings.learn(found, alive);
                    row.push(alive);
                }
            }
            Layout::Spaced => {
                for field in line.split_whitespace() {
                    let alive = alphabet.field(field).map_err(|error| (field, error))?;
                    spellings.learn(field, alive);
                    row.push(alive);
                }
            }
            Layout::Boxed => {
                let mut rest = line.trim();
                while !rest.is_empty() {
                    let field;
                    (field, rest) = split_box(rest)
                        .ok_or_else(|| (rest, Error::expected("a cell in brackets", rest)))?;
                    let is_blank = field.is_empty();
                    row.push(!is_blank && alphabet.field(field).map_err(|error| (field, error))?);
                }
            }
            Layout::Delimited(separator) if is_blank(line, separator) => {}
            Layout::Delimited(separator) => {
                let (indent, is_padded) = match self.margins {
                    Margins::Cells => (0, false),
                    Margins::Padding { indent } => (indent, true),
                };
                // Empty fields wait, because those that end the row may be padding.
                let mut waiting = 0;
                for (index, field) in line.split(separator).map(str::trim).enumerate() {
                    if unquoted(field).is_empty() {
                        waiting += usize::from(index >= indent);
                        if !is_padded {
                            spellings.learn(field, false);
                        }
                        continue;
                    }
                    (0..std::mem::take(&mut waiting)).for_each(|_| row.push(false));
                    let alive = alphabet.field(field).map_err(|error| (field, error))?;
                    spellings.learn(field, alive);
                    row.push(alive);
                }
                if !is_padded {
                    (0..waiting).for_each(|_| row.push(false));
                }
            }
        }
        Ok(())
    }
}

/// The first rows' symbols.
pub(super) fn symbols<'a>(rows: impl Iterator<Item = &'a str>, layout: Layout) -> Vec<char> {
    let rows = rows.take(SAMPLE_ROWS).map(|row| prefix(row, SAMPLE_WIDTH));
    match layout {
        Layout::Joined | Layout::Boxed => rows.flat_map(str::chars).collect(),
        _ => rows.flat_map(fields).filter_map(symbol_of).collect(),
    }
}

/// The layout that most of the rows have, so that one faulty row does not decide it.
fn layout_of<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Layout {
    let is_live = |field| symbol_of(field).and_then(|symbol| Alphabet::default().cell(symbol));
    let only_live = rows
        .clone()
        .flat_map(fields)
        .all(|field| is_live(field) == Some(true));
    let layouts: Vec<Layout> = rows.map(|row| layout_of_row(row, only_live)).collect();
    let votes = |layout: &&Layout| layouts.iter().filter(|other| other == layout).count();
    layouts
        .iter()
        .rev()
        .max_by_key(votes)
        .copied()
        .unwrap_or(Layout::Joined)
}

/// `only_live` tells that the rows have no dead symbol.
fn layout_of_row(row: &str, only_live: bool) -> Layout {
    let text = row.trim();
    let has_inner_tab = text.contains('\t') && !text.contains(",\t");
    // Where only live cells are written, even a tab at the end of a line parts two cells.
    let has_outer_tab = only_live && row.contains('\t') && !text.contains([',', ' ']);
    let is_spaced = match count_cells(text.split_whitespace()) {
        // One column of words, such as `TRUE` or `1.0`.
        (1, 0) => text.is_ascii() && text.len() > 1 || text.starts_with(['"', '\'']),
        // Other numbers, such as coordinates, get the clearest error from this layout.
        (0, 2..) => is_numbers(text) && text.contains(|c| !"01 ".contains(c)),
        (cells, others) => cells >= others,
    };
    match text {
        _ if is_boxed(text) => Layout::Boxed,
        _ if text.contains(';') => Layout::Delimited(';'),
        _ if has_inner_tab || has_outer_tab => Layout::Delimited('\t'),
        _ if text.contains(',') => Layout::Delimited(','),
        _ if is_spaced => Layout::Spaced,
        _ => Layout::Joined,
    }
}

/// Empty fields are dead cells, unless the sheet spells its dead cells out and has empty fields
/// only round a full rectangle.
fn margins_of(body: &[&str], separator: char) -> Margins {
    // The empty fields before each row's cells, and the number of its cells.
    let mut shape = None;
    let mut spells_dead = false;
    let mut is_below_board = false;
    for line in body
        .iter()
        .filter(|line| !is_blank(line, separator) && !is_comment(line))
    {
        let mut cells = line.split(separator).map(|field| unquoted(field.trim()));
        let all = cells.clone();
        let Some(first) = cells.position(|cell| !cell.is_empty()) else {
            is_below_board = shape.is_some();
            continue;
        };
        let count = 1 + cells.by_ref().take_while(|cell| !cell.is_empty()).count();
        let has_hole = cells.any(|cell| !cell.is_empty());
        if is_below_board || has_hole || *shape.get_or_insert((first, count)) != (first, count) {
            return Margins::Cells;
        }
        let mut symbols = all.filter_map(symbol_of);
        spells_dead =
            spells_dead || symbols.any(|symbol| Alphabet::default().cell(symbol) == Some(false));
    }
    match shape {
        Some((first, _)) if spells_dead && (first == 0 || separator == '\t') => {
            Margins::Padding { indent: first }
        }
        _ => Margins::Cells,
    }
}

/// Whether a line of a sheet has no fields at all, not even empty ones.
fn is_blank(line: &str, separator: char) -> bool {
    line.trim().is_empty() && !line.contains(separator)
}
