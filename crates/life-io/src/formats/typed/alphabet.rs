//! What stands for a cell, and what tells a row from a title.

use super::settings::is_setting;
use crate::Error;
use crate::bits::Symbols;
use crate::pattern::LONGEST_VALUE;

/// The symbols of a drawn board, likeliest first.
const DEAD: [char; 12] = [
    '.', '-', '_', '·', '□', '░', '○', '◻', '◽', '▫', '⬜', '⬛',
];
pub(super) const ALIVE: [char; 21] = [
    '#', 'O', '*', 'X', 'x', 'o', '@', '■', '█', '●', '◼', '◾', '▪', '▓', '🟥', '🟧', '🟨', '🟩',
    '🟦', '🟪', '🟫',
];

/// Black squares are alive beside a white one, but dead beside a coloured one.
const BLACK_SQUARES: [char; 4] = ['■', '◼', '◾', '▪'];
const COLOURED_SQUARES: [char; 7] = ['🟥', '🟧', '🟨', '🟩', '🟦', '🟪', '🟫'];

/// The state that a symbol usually stands for.
pub(super) fn state(symbol: char) -> Option<bool> {
    let alive = symbol == '1' || ALIVE.contains(&symbol);
    (alive || symbol == '0' || DEAD.contains(&symbol)).then_some(alive)
}

/// Whether one board may have these two. Digits go with each other, and `0` also with a cross.
fn go_together(dead: char, alive: char) -> bool {
    match dead {
        '0' => matches!(alive, '1' | 'X' | 'x'),
        _ => alive != '1',
    }
}

/// Whether it only says how to show the character before it, as after the `◼` of an emoji keyboard.
pub(super) fn is_variation_selector(c: char) -> bool {
    matches!(c, '\u{fe0e}' | '\u{fe0f}')
}

/// The one character of a field, if it has no more.
fn only_character(field: &str) -> Option<char> {
    let mut characters = field.chars();
    let first = characters.next()?;
    characters.all(is_variation_selector).then_some(first)
}

/// The value in a scalar as numpy prints it: `1` of `np.int64(1)`, or `True` of `np.True_`.
fn numpy_value(field: &str) -> Option<&str> {
    let scalar = field.strip_prefix("np.")?;
    match scalar.split_once('(') {
        Some((_, value)) => value.strip_suffix(')'),
        None => scalar.strip_suffix('_'),
    }
}

/// The symbol that a field stands for: itself, or a digit for a number or a truth value.
pub(super) fn symbol_of(field: &str) -> Option<char> {
    let field = unquoted(numpy_value(field).unwrap_or(field));
    if let Some(symbol) = only_character(field) {
        return state(symbol).map(|_| symbol);
    }
    for (word, digit) in [("false", '0'), ("true", '1')] {
        if field.eq_ignore_ascii_case(word) {
            return Some(digit);
        }
    }
    // One digit before the point, so that `001` is never taken for one cell.
    match field.strip_prefix(['+', '-']).unwrap_or(field).as_bytes() {
        [b'0'..=b'9', b'0'..=b'9', ..] => return None,
        [b'0'..=b'9', ..] => {}
        _ => return None,
    }
    // A type's suffix, as in Rust's `1u8` or Java's `1L`.
    let number = match field.split_once(['u', 'i', 'f', 'L']) {
        Some((number, "" | "8" | "16" | "32" | "64" | "size")) => number,
        _ => field,
    };
    // A decimal comma.
    let value = match number.contains(',') {
        true if number.len() <= LONGEST_VALUE => number.replace(',', ".").parse::<f64>(),
        _ => number.parse(),
    };
    match value.ok()? {
        0.0 => Some('0'),
        1.0 => Some('1'),
        _ => None,
    }
}

pub(super) fn unquoted(field: &str) -> &str {
    let inside = |quote| field.strip_prefix(quote)?.strip_suffix(quote);
    inside('"')
        .or_else(|| inside('\''))
        .map_or(field, str::trim)
}

/// What is in the brackets that `text` starts with, and what follows them, less any spaces.
pub(super) fn split_box(text: &str) -> Option<(&str, &str)> {
    let (inside, rest) = text.strip_prefix('[')?.split_once(']')?;
    (!inside.is_empty()).then(|| (inside.trim(), rest.trim_start()))
}

/// Whether a line starts with two cells in brackets of their own, such as `[*][.]` or `[X] [ ]`.
pub(super) fn is_boxed(line: &str) -> bool {
    fn after_cell(text: &str) -> Option<&str> {
        let (inside, rest) = split_box(text)?;
        (inside.chars().count() <= 1 || symbol_of(inside).is_some()).then_some(rest)
    }
    after_cell(line.trim_start()).and_then(after_cell).is_some()
}

/// Whether a line holds nothing but numbers and what may part them.
pub(super) fn is_numbers(line: &str) -> bool {
    let mut fields = fields(line).peekable();
    fields.peek().is_some() && fields.all(|field| unquoted(field).parse::<f64>().is_ok())
}

/// Whether a line has no field with anything in it, like `,,"",` or a blank line.
pub(super) fn has_only_separators(line: &str) -> bool {
    line.chars().all(|c| is_separator(c) || c == '"')
}

/// Whether a line among the rows is a comment or a Markdown fence.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let is_marked = ["# ", "#C ", "//", "% "]
        .iter()
        .any(|mark| line.starts_with(mark));
    // The quick answer for a spaced row, such as `# . #`.
    let is_drawn = || {
        line.bytes()
            .all(|byte| matches!(byte, b'#' | b'.' | b'-' | b'_' | b' '))
    };
    line.starts_with("```") || is_marked && !is_drawn() && !looks_like_row(line, None)
}

/// The fields of a line that are not empty, whatever parts them.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// Whether a character can stand for a cell, and is not just what stands between or round cells.
pub(crate) fn may_be_symbol(c: char) -> bool {
    !is_separator(c) && c != '"' && !is_variation_selector(c)
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// Whether a line is mostly cells, which makes it a row, however faulty, and never a title.
/// `alive` is the board's live symbol, if that is known.
pub(crate) fn looks_like_row(line: &str, alive: Option<char>) -> bool {
    let line = prefix(line, 512);
    !has_only_separators(line)
        && !is_date(line)
        && !is_marked_title(line)
        && (is_half_symbols(line, alive)
            || has_cell_fields(line)
            || is_numbers(line)
            || is_boxed(line))
        && !is_setting(line)
}

/// Whether half the characters, less separators, are digits `0` and `1`, or half are drawn symbols.
///
/// In a line with other letters, a letter counts only if it is `alive`. So `Foo` is a title above
/// any board but one that is drawn in `o`.
fn is_half_symbols(line: &str, alive: Option<char>) -> bool {
    let characters = line.chars().filter(|&c| may_be_symbol(c));
    let is_other_letter = |c: char| c.is_alphabetic() && state(c).is_none();
    let has_other_letters = characters.clone().any(is_other_letter);
    let mut all = 0;
    let mut digits = 0;
    let mut drawn = 0;
    for c in characters {
        all += 1;
        match c {
            '0' | '1' => digits += 1,
            _ if c.is_alphabetic() && has_other_letters && Some(c) != alive => {}
            _ => drawn += usize::from(state(c).is_some()),
        }
    }
    2 * digits.max(drawn) >= all
}

/// Whether a line is a row by its fields. In a sheet, one field of 0 or 1 is enough, as in `n/a,1`.
/// Words between spaces must be mostly cells, so that `Day 1` is a title.
fn has_cell_fields(line: &str) -> bool {
    let in_sheet = line
        .split([',', ';', '\t'])
        .map(str::trim)
        .filter(|field| !field.is_empty());
    let is_digit = |field| matches!(symbol_of(field), Some('0' | '1'));
    let has_digit = in_sheet.clone().any(is_digit);
    let (cells, others) = count_cells(in_sheet);
    let (spaced_cells, spaced_others) = count_cells(line.split_whitespace());
    has_digit || cells >= others || spaced_cells > spaced_others
}

/// Whether a line is two or more of `#` and `.`, with a `.` among them.
pub(crate) fn is_drawn_row(line: &[u8]) -> bool {
    line.contains(&b'.') && line.iter().all(|byte| b"#.".contains(byte))
}

/// Whether a line is words after a comment mark or in a frame, such as `# Day 1` or
/// `--- Day 18 ---`, which may be mostly cell symbols.
fn is_marked_title(line: &str) -> bool {
    let mut parts = line.split_whitespace();
    let Some(mark) = parts.next() else {
        return false;
    };
    let is_frame = mark.len() > 1
        && ['#', '-', '*']
            .iter()
            .any(|&c| mark.chars().all(|other| other == c));
    let is_marked = matches!(mark, "#" | "%" | "//") || is_frame && parts.next_back() == Some(mark);
    let is_word = |part: &str| {
        let letters = part
            .chars()
            .filter(|&c| c.is_alphabetic() && state(c).is_none());
        letters.count() > 1 && symbol_of(part).is_none()
    };
    let drawn = parts.clone().filter(|part| {
        part.chars()
            .all(|c| !c.is_ascii_digit() && state(c).is_some())
    });
    is_marked
        && parts.clone().next().is_some_and(is_word)
        && drawn.count() < parts.filter(|part| is_word(part)).count()
}

/// Whether a line starts like `2024-01-01` or `01/01/2024`, which may be mostly 0 and 1.
fn is_date(line: &str) -> bool {
    let parts = fields(line).next().unwrap_or_default().split(['-', '/']);
    parts.clone().count() == 3
        && parts.clone().all(|part| part.parse::<u16>().is_ok())
        && parts
            .into_iter()
            .any(|part| part.len() == 4 && part.starts_with("20"))
}

/// How many fields are cells, and how many are not.
pub(super) fn count_cells<'a>(fields: impl Iterator<Item = &'a str>) -> (usize, usize) {
    fields.fold((0, 0), |(cells, others), field| match symbol_of(field) {
        Some(_) => (cells + 1, others),
        None => (cells, others + 1),
    })
}

/// At most `characters` from the start of `text`.
pub(super) fn prefix(text: &str, characters: usize) -> &str {
    text.char_indices()
        .nth(characters)
        .map_or(text, |(at, _)| &text[..at])
}

/// The one dead and the one live symbol of a board. Each is `None` until it is first seen.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Alphabet {
    pub(super) dead: Option<char>,
    pub(super) alive: Option<char>,
    /// The live symbols, if the caller named them. Then `alive` is the first, and any one other
    /// symbol is dead.
    pub(super) named: Option<String>,
}

impl Alphabet {
    pub(super) const DIGITS: Alphabet = Alphabet {
        dead: Some('0'),
        alive: Some('1'),
        named: None,
    };
    pub(super) const PLAINTEXT: Alphabet = Alphabet {
        dead: Some('.'),
        alive: Some('O'),
        named: None,
    };

    /// The alphabet in which the caller named these as alive, or else one that is yet to be seen.
    pub(super) fn of(named: Option<&str>) -> Alphabet {
        Alphabet {
            dead: None,
            alive: named.and_then(|symbols| symbols.chars().next()),
            named: named.map(String::from),
        }
    }

    /// Whether it has shown nothing but `0` and `1`.
    pub(super) fn is_digits(&self) -> bool {
        self.dead == Some('0') && matches!(self.alive, None | Some('1'))
    }

    /// The commonest symbols in a sample, so that an error points at the odd one out.
    pub(super) fn commonest(sample: &[char]) -> Alphabet {
        let count = |symbol: char| sample.iter().filter(|&&c| c == symbol).count();
        // Backwards, because the last of equals wins.
        let commonest_of = |symbols: &[char]| {
            let seen = symbols
                .iter()
                .rev()
                .filter(|symbol| sample.contains(symbol));
            seen.copied().max_by_key(|&symbol| count(symbol))
        };
        let coloured = commonest_of(&COLOURED_SQUARES);
        let dead = commonest_of(&DEAD).or(coloured.and(commonest_of(&BLACK_SQUARES)));
        let alive = coloured.or(commonest_of(&ALIVE));
        let zeros = count('0');
        let ones = count('1');
        let has_digits = zeros + ones > dead.map_or(0, count) + alive.map_or(0, count);
        let cross = alive.filter(|&alive| go_together('0', alive));
        let has_zeros_and_crosses = zeros > dead.map_or(0, count) && ones == 0 && cross.is_some();
        let (dead, alive) = match ones {
            1.. if has_digits => (Some('0'), Some('1')),
            _ if has_digits || has_zeros_and_crosses => (Some('0'), cross),
            _ => (dead, alive),
        };
        Alphabet {
            dead,
            alive,
            named: None,
        }
    }

    /// The state of a cell, if `symbol` belongs to this board. It does if it is the first of its state.
    #[inline]
    pub(super) fn cell(&mut self, symbol: char) -> Option<bool> {
        if Some(symbol) == self.dead || Some(symbol) == self.alive {
            return Some(Some(symbol) == self.alive);
        }
        let is_alive = match &self.named {
            Some(named) if named.contains(symbol) => return Some(true),
            Some(_) if !may_be_symbol(symbol) => return None,
            Some(_) => false,
            None => state(symbol)?,
        };
        let (dead, alive) = match (is_alive, self.dead, self.alive) {
            (false, None, alive) => (Some(symbol), alive),
            (true, None, None) if symbol == '1' => (Some('0'), Some('1')),
            (true, dead, None) => (dead, Some(symbol)),
            _ => return None,
        };
        if let (Some(dead), Some(alive), None) = (dead, alive, &self.named)
            && !go_together(dead, alive)
        {
            return None;
        }
        (self.dead, self.alive) = (dead, alive);
        Some(is_alive)
    }

    /// The state of the cell that a whole field holds.
    pub(super) fn field(&mut self, field: &str) -> Result<bool, Error> {
        symbol_of(field)
            .or_else(|| only_character(unquoted(field)))
            .and_then(|symbol| self.cell(symbol))
            .ok_or_else(|| match field {
                "..." | "…" => Error::invalid(
                    "`...` stands for cells that were left out; print the whole array, \
                 as numpy does after set_printoptions(threshold=sys.maxsize)",
                ),
                _ => self.refuse(field),
            })
    }

    /// The error for text that is no cell of this board.
    pub(super) fn refuse(&self, found: &str) -> Error {
        match (self.alive.unwrap_or('#'), self.dead.unwrap_or('.')) {
            _ if *self == Alphabet::default() => {
                Error::expected("a cell such as `0`, `1`, `#` or `.`", found)
            }
            _ if self.is_digits() => Error::expected("`0` or `1`", found),
            (alive, dead) => Error::expected(format_args!("`{alive}` or `{dead}`"), found),
        }
    }

    /// The bytes for the fast path. A line break stands in for a symbol not yet seen, as no
    /// row holds one.
    pub(super) fn bytes(&self) -> Option<Symbols> {
        let byte = |symbol: Option<char>| {
            u8::try_from(symbol.unwrap_or('\n'))
                .ok()
                .filter(u8::is_ascii)
        };
        let (dead, alive) = (byte(self.dead)?, byte(self.alive)?);
        (dead != alive).then_some(Symbols { dead, alive })
    }
}
