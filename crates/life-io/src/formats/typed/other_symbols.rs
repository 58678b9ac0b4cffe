//! Boards drawn in symbols that [`alphabet`](super::alphabet) does not know, such as `a` and `b`.
//!
//! To the survey their rows look like titles, so they are sought from the bottom of the head up.
//! Such a board is refused, by the names of its two symbols, until the caller says which is alive.

use super::alphabet::{
    ALIVE, Alphabet, fields, is_boxed, is_comment, is_numbers, looks_like_row, may_be_symbol,
    prefix, symbol_of, unquoted,
};
use super::heading::sides;
use super::plaintext::{Plaintext, is_plaintext_comment};
use crate::error::quoted;
use crate::{Error, Hint, memory};

/// How many characters of a line are looked at.
const SAMPLE: usize = 512;

/// The symbols at the start of a line, in any layout.
fn symbols_in(line: &str) -> Vec<char> {
    let line = prefix(line, SAMPLE);
    let has_boxes = is_boxed(line);
    let is_symbol = |&c: &char| may_be_symbol(c) && !(has_boxes && matches!(c, '[' | ']'));
    let mut symbols = Vec::new();
    for field in fields(line) {
        match symbol_of(field) {
            Some(symbol) => symbols.push(symbol),
            None => symbols.extend(unquoted(field).chars().filter(is_symbol)),
        }
    }
    symbols
}

/// Whether the caller named the live symbols, and `text` starts with those and at most one other.
pub(crate) fn is_drawn_in(text: &[u8], alive: Option<&str>) -> bool {
    let Some(alive) = alive else {
        return false;
    };
    let text = String::from_utf8_lossy(&text[..text.len().min(4 * SAMPLE)]);
    let symbols = symbols_in(&text).into_iter();
    let mut others = symbols.filter(|&c| !alive.contains(c));
    let first = others.next();
    !text.trim_start().starts_with("```") && others.all(|other| Some(other) == first)
}

/// The last symbol in the rows of `head` that is not among those in `alive`.
pub(super) fn dead_symbol(head: &str, alive: &str) -> Option<char> {
    let is_remark = |line: &str| is_comment(line) || is_plaintext_comment(line);
    let may_be_row = |line: &&str| is_drawn_in(line.as_bytes(), Some(alive)) || !is_remark(line);
    let last_other = |line| symbols_in(line).into_iter().rfind(|&c| !alive.contains(c));
    head.rsplit('\n').filter(may_be_row).find_map(last_other)
}

/// `head` with `#` and `_` for the symbols of its rows, so that it can be surveyed like any other.
///
/// A line with letters that are no symbols is most likely a title, whose letters stay as they are.
pub(super) fn with_usual_symbols(
    head: &str,
    alive: &str,
    dead: Option<char>,
) -> Result<String, Error> {
    let is_symbol = |c: char| alive.contains(c) || Some(c) == dead;
    // These are needed as they are in sizes, in headers, and in words such as `1.0`.
    let is_kept = |c: char| matches!(c, '0' | '1' | '.') || c == 'O' && alive == "O";
    let mut usual = String::new();
    usual.try_reserve(head.len()).map_err(memory::refused)?;
    for line in head.split_inclusive('\n') {
        let others = symbols_in(line).into_iter().filter(|&c| !is_symbol(c));
        let is_title = others.count() > 1;
        usual.extend(line.chars().map(|c| match c {
            _ if is_title || is_kept(c) || !is_symbol(c) => c,
            _ if alive.contains(c) => '#',
            _ => '_',
        }));
    }
    Ok(usual)
}

/// Refuses rows of two symbols that do not tell which of them is alive. `lines` is the head, from
/// line `first_line` on.
pub(super) fn check_rows(
    lines: &[&str],
    first_line: u64,
    plaintext: Plaintext,
) -> Result<(), Error> {
    let rows = last_rows(lines)?;
    let symbols = rows.iter().flat_map(|&index| symbols_in(lines[index]));
    let may_mix_live_symbols = !matches!(plaintext, Plaintext::Never | Plaintext::ByContent);
    if may_mix_live_symbols && symbols.clone().all(|c| ALIVE.contains(&c)) {
        return Ok(());
    }
    check_symbols(symbols).map_err(|(odd, error)| {
        let place = rows.iter().find_map(|&index| {
            let before = lines[index].chars().position(|c| c == odd)?;
            Some((first_line + index as u64, 1 + before as u64))
        });
        match place {
            Some((line, column)) => error.at(line, column),
            None => error,
        }
    })
}

/// The same error for the literal that `text` starts with. One of the two symbols may be no cell,
/// like the `&` of `&[&[0]]`, so the error waits until a cell is refused.
pub(super) fn unknown_pair_in_literal(text: &str) -> Option<Error> {
    let cells = text.split(['[', ']', '{', '}', '(', ')', '\'']);
    let (_, error) = check_symbols(cells.flat_map(symbols_in)).err()?;
    Some(error)
}

/// Fails if there are just two different symbols, and they are no pair that is known. The error
/// comes with the first symbol that does not fit.
fn check_symbols(symbols: impl Iterator<Item = char> + Clone) -> Result<(), (char, Error)> {
    let Some(first) = symbols.clone().next() else {
        return Ok(());
    };
    let Some(second) = symbols.clone().find(|&symbol| symbol != first) else {
        return Ok(());
    };
    let pair = [first, second];
    let mut known = Alphabet::commonest(&pair);
    let Some(odd) = pair.into_iter().find(|&c| known.cell(c).is_none()) else {
        return Ok(());
    };
    // Two letters alone, such as `hi`, are a word.
    if symbols.clone().nth(2).is_none() || symbols.clone().any(|c| !pair.contains(&c)) {
        return Ok(());
    }
    let [first, second] = pair.map(|symbol| quoted(symbol.to_string()));
    let message = format!("the board is drawn in {first} and {second}, and either could be alive");
    let error = Error::invalid(message).with_hint(Hint::NameLiveSymbols);
    Err((odd, error))
}

/// The indexes of the last lines, as far up as they have one width and at most two symbols in all.
fn last_rows(lines: &[&str]) -> Result<Vec<usize>, Error> {
    let mut rows = Vec::new();
    let mut seen = Vec::new();
    let mut width = None;
    for (index, &line) in lines.iter().enumerate().rev() {
        let mut symbols = symbols_in(line);
        let Some(&first) = symbols.first() else {
            continue;
        };
        // In a row such as `% . %`, the comment mark comes again.
        let mut after_mark = symbols.iter().skip_while(|&&c| c == first);
        if (is_comment(line) || is_plaintext_comment(line)) && !after_mark.any(|&c| c == first) {
            continue;
        }
        let width = *width.get_or_insert(symbols.len());
        // Coordinates, a size, or the `===` under a title.
        let is_no_row = width <= 2 && is_numbers(line)
            || sides(line).is_some_and(|sides| sides.contains(&(width as u64)))
            || !rows.is_empty() && !seen.contains(&'=') && symbols.iter().all(|&c| c == '=');
        if symbols.len() != width || is_no_row {
            break;
        }
        symbols.retain(|symbol| !seen.contains(symbol));
        while let Some(&new) = symbols.first() {
            seen.push(new);
            symbols.retain(|&symbol| symbol != new);
        }
        if seen.len() > 2 {
            // If this line is a row too, the board has more than two symbols.
            if looks_like_row(line, None) {
                rows.clear();
            }
            break;
        }
        memory::push(&mut rows, index)?;
    }
    rows.reverse();
    Ok(rows)
}
