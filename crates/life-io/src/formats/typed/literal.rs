//! The words of an array literal, and where it starts among titles, names and types.

use super::alphabet::{is_boxed, looks_like_row, symbol_of};
use crate::Error;
use crate::formats::NO_BREAK_SPACE;

pub(super) fn closer_of(opener: u8) -> Option<u8> {
    match opener {
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        b'(' => Some(b')'),
        _ => None,
    }
}

/// Words that may stand before a list and mean nothing.
pub(super) const CONSTRUCTORS: [&str; 6] =
    ["vec!", "&", "array", "np.array", "list", NO_BREAK_SPACE];

/// Words for a value that is missing. They are faulty cells, and never a title.
const MISSING: [&str; 3] = ["null", "none", "nan"];

/// The length of the word, or of the quoted text, that `text` starts with.
pub(super) fn word_length(text: &[u8]) -> usize {
    if let [quote @ (b'"' | b'\''), rest @ ..] = text {
        let end = rest.iter().position(|byte| byte == quote || *byte == b'\n');
        return end.map_or(text.len(), |end| end + 1 + usize::from(rest[end] != b'\n'));
    }
    let is_space = |at: usize| text[at..].starts_with(NO_BREAK_SPACE.as_bytes());
    if is_space(0) {
        return NO_BREAK_SPACE.len();
    }
    let is_mark = |byte: u8| byte.is_ascii_whitespace() || b"[]{}(),;".contains(&byte);
    let end_from = |start: usize| {
        let end = (start..text.len()).find(|&at| is_mark(text[at]) || is_space(at));
        end.unwrap_or(text.len())
    };
    let end = end_from(0);
    // numpy's scalars, such as `np.int64(1)`, are one word.
    if text.starts_with(b"np.") && text.get(end) == Some(&b'(') {
        let value_end = end_from(end + 1);
        if text.get(value_end) == Some(&b')') {
            return value_end + 1;
        }
    }
    end
}

pub(super) fn starts_comment(text: &[u8]) -> bool {
    matches!(text, [b'/', b'/', ..] | [b'%', ..] | [b'`', b'`', b'`', ..])
        || matches!(text, [b'#', b' ', next, ..] if next.is_ascii_alphabetic())
}

/// Where the board's first bracket is, if the text is a literal: past any titles, names and types.
pub(super) fn find_start(head: &[u8]) -> Result<Option<usize>, Error> {
    let mut line_start = 0;
    for line in head.split_inclusive(|&byte| byte == b'\n') {
        let start = line_start;
        line_start += line.len();
        if starts_comment(line.trim_ascii_start()) || line.trim_ascii_start().starts_with(b"!") {
            continue;
        }
        let text = String::from_utf8_lossy(&line[..line.len().min(1024)]);
        if is_boxed(&text) {
            break;
        }
        let openers = memchr::memchr3_iter(b'[', b'{', b'(', line).take(64);
        if let Some(at) = openers
            .into_iter()
            .find(|&at| opens_board(&line[..at], &head[start + at..]))
        {
            if has_other_keys(&head[..start + at]) {
                let message = "the JSON object has keys beside the board, which would be lost; give the array alone";
                return Err(Error::unsupported(message));
            }
            return Ok(Some(start + at));
        }
        // A first row with a faulty first cell is no title.
        if let Some(cells) = text.trim_ascii_start().strip_prefix('[')
            && looks_like_row(&cells.replace(']', " "), None)
        {
            return Ok(Some(line_start - line.trim_ascii_start().len()));
        }
        if looks_like_row(&text, None) {
            break;
        }
    }
    Ok(None)
}

/// Whether the text before the board opens an object, and gives it another key first.
fn has_other_keys(before: &[u8]) -> bool {
    let is_value = matches!(before.trim_ascii_end(), [.., b'"' | b'\'', b':']);
    let object =
        memchr::memchr(b'{', before).filter(|&at| is_value || before[..at].trim_ascii().is_empty());
    object.is_some_and(|at| before[at..].contains(&b','))
}

/// Whether the bracket that `text` starts with opens the board. `before` is its line up to there.
///
/// It looks past any more opening brackets, at the first word. That must be a value, as in `[[0`,
/// and not a type, as in `[[u8; 4]; 3]`, or a key, as in `{"board":`. A single bracket must also
/// start the line or follow `=` or the like, so that the title `Figure [1]` is no board.
fn opens_board(before: &[u8], text: &[u8]) -> bool {
    let follows_name = before
        .last()
        .is_some_and(|&last| last.is_ascii_alphanumeric() || b"]_".contains(&last));
    // An index or a call, such as `board[3]`. Java's `int[][]{` does open a board.
    if follows_name && text[0] != b'{' {
        return false;
    }
    let mut rest = text;
    let mut depth = 0;
    let word = loop {
        rest = rest.trim_ascii_start();
        let word = &rest[..word_length(rest)];
        rest = match rest.first() {
            Some(&first) if closer_of(first).is_some() => {
                depth += 1;
                &rest[1..]
            }
            _ if rest.starts_with(b"/*") => {
                &rest[memchr::memmem::find(rest, b"*/").map_or(rest.len(), |at| at + 2)..]
            }
            _ if starts_comment(rest) => &rest[memchr::memchr(b'\n', rest).unwrap_or(rest.len())..],
            _ if CONSTRUCTORS.iter().any(|known| known.as_bytes() == word) => &rest[word.len()..],
            _ => break word,
        };
    };
    let is_key = rest[word.len()..].trim_ascii_start().starts_with(b":");
    // Go's `[][]int` and Rust's `&[&[u8]] =` are types.
    let line = rest.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let is_type = match word {
        [] => matches!(line, [b']', b'[', b']', ..] | [b']', b'a'..=b'z', ..]),
        _ => matches!(line.get(word.len()), Some(b']' | b';')) && line.contains(&b'='),
    };
    let is_value = match word.first() {
        None => !is_type,
        Some(first) => {
            first.is_ascii_digit()
                || b"\"'-.".contains(first)
                || MISSING
                    .iter()
                    .any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
                || str::from_utf8(word).is_ok_and(|word| symbol_of(word).is_some())
        }
    };
    let before = before.trim_ascii_end();
    let is_assigned = matches!(before.last(), None | Some(b'=' | b'(' | b'!' | b'&'));
    !is_key
        && match depth {
            1 => {
                is_value
                    && text[0] != b'('
                    && (is_assigned || before.ends_with(b":") && word.len() != 1)
            }
            _ => is_value || is_assigned && !is_type,
        }
}
