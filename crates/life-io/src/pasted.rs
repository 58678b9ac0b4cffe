//! Patterns pasted from a forum or a mail: in `[code]` tags, below `Code: Select all`, or quoted
//! with `>`.
//!
//! Such marks may also be titles, comments or a prompt. So text that has them is first read as
//! it is, and they are taken off only if that fails.

use crate::formats::typed::{is_setting, looks_like_row};
use crate::formats::{apgcode, rle};
use crate::input::{Input, Spent, Text, characters};
use crate::{Error, ErrorKind, memory};

/// The most bytes in a post or a mail.
const LONGEST: usize = 4 << 20;
const BANNER: &[u8] = b"code: select all";
const CLOSING_TAG: &[u8] = b"[/code]";

/// Takes the marks off `input`, if it has any and `read` fails with them. The lines keep their numbers.
pub(crate) fn unwrap(
    input: &mut Text<'_>,
    read: impl Fn(&mut Text<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    if input.is_raster() || !has_marks(input.head()?) {
        return Ok(());
    }
    let limits = input.limits;
    let trial = |text: &[u8]| read(&mut Input::new(text, limits, Spent::default())?);
    let text = input.peek(LONGEST + 1)?;
    if text.len() > LONGEST || !trial(text).is_err_and(|error| error.kind() != ErrorKind::Limit) {
        return Ok(());
    }
    let Some(bare) = without_marks(text)? else {
        return Ok(());
    };
    trial(&bare).map_err(|error| match (error.line(), error.column()) {
        (Some(number), Some(column)) => {
            let mut pairs = lines(text).zip(bare.split(|&byte| byte == b'\n'));
            let cut = pairs
                .nth(number as usize - 1)
                .filter(|(line, bare)| line.whole != *bare);
            error.at(number, column + cut.map_or(0, |(line, _)| line.margin))
        }
        _ => error,
    })?;
    input.replace(bare);
    Ok(())
}

fn has_marks(head: &[u8]) -> bool {
    memchr::memchr3_iter(b'>', b'[', b':', head).any(|at| match head[at] {
        b'>' => head[..at]
            .iter()
            .rfind(|&&byte| byte != b' ' && byte != b'\t')
            .is_none_or(|&byte| byte == b'\n'),
        b'[' => after_opening_tag(&head[at..])
            .or(after(CLOSING_TAG, &head[at..]))
            .is_some(),
        _ => after(BANNER, &head[at.saturating_sub("code".len())..]).is_some(),
    })
}

/// The text less its marks, and less the prose outside them. `None` if they hold no pattern.
fn without_marks(text: &[u8]) -> Result<Option<Vec<u8>>, Error> {
    let numbered = || lines(text).enumerate();
    let opening = numbered().find(|(_, line)| line.opens);
    let quoted = || numbered().filter(|(_, line)| line.is_quoted);
    // A lone `>` before a row is more likely a slip for its first cell.
    let is_slip = |(_, line): (_, Marked<'_>)| !line.whole.windows(2).any(|pair| pair == b"> ");
    if quoted().count() == 1 && quoted().all(is_slip) {
        return Ok(None);
    }
    let (first, is_quoted) = match opening.or_else(|| quoted().next()) {
        Some((first, line)) => (first, line.is_quoted),
        None => (0, false),
    };
    let closing = numbered().skip(first).find(|(_, line)| line.closes);
    let last = closing.or_else(|| quoted().last().filter(|_| is_quoted));
    let marked = first..=last.map_or(usize::MAX, |(last, _)| last);

    let (mut bare, mut has_pattern) = (Vec::new(), false);
    let mut is_in_runs = false;
    memory::reserve(&mut bare, text.len() + 1)?;
    for (number, line) in numbered() {
        let start = bare.len();
        if line.opens && has_pattern {
            // A second board must not pass for more rows of the first.
            bare.extend_from_slice(line.whole);
        } else if marked.contains(&number) {
            has_pattern = has_pattern || !is_prose(line.text);
            bare.extend_from_slice(line.text);
        } else if !is_prose(line.text)
            || is_in_runs && may_be_runs(line.text)
            || number < first && str::from_utf8(line.text).is_ok_and(is_setting)
        {
            bare.extend_from_slice(line.text);
        }
        let kept = bare[start..].trim_ascii();
        if !kept.starts_with(b"#") {
            is_in_runs |= rle::is_header(kept) || kept.contains(&b'$') && may_be_runs(kept);
            is_in_runs &= !kept.contains(&b'!') && !line.closes;
        }
        bare.push(b'\n');
    }
    bare.pop();
    Ok(has_pattern.then_some(bare))
}

/// A line, and its marks.
struct Marked<'a> {
    whole: &'a [u8],
    /// What is left between the marks, and the characters before that.
    text: &'a [u8],
    margin: u64,
    is_quoted: bool,
    opens: bool,
    closes: bool,
}

fn lines(text: &[u8]) -> impl Iterator<Item = Marked<'_>> {
    text.split(|&byte| byte == b'\n').map(|whole| {
        let mut text = whole;
        while let Some(rest) = text.trim_ascii_start().strip_prefix(b">") {
            text = rest.strip_prefix(b" ").unwrap_or(rest);
        }
        let is_quoted = text.len() < whole.len();
        let tagged = memchr::memchr_iter(b'[', text)
            .find_map(|at| Some((&text[..at], after_opening_tag(&text[at..])?)))
            .and_then(|(before, rest)| is_prose(before).then_some(rest));
        let opened = tagged.or(after(BANNER, text.trim_ascii_start()));
        text = opened.unwrap_or(text);
        let margin = characters(&whole[..whole.len() - text.len()]);
        let end = memchr::memchr_iter(b'[', text)
            .find_map(|at| Some((at, after(CLOSING_TAG, &text[at..])?)))
            .and_then(|(at, rest)| is_prose(rest).then_some(at));
        Marked {
            whole,
            text: &text[..end.unwrap_or(text.len())],
            margin,
            is_quoted,
            opens: opened.is_some(),
            closes: end.is_some(),
        }
    })
}

/// What follows `mark`, in either case, at the start of `text`.
fn after<'a>(mark: &[u8], text: &'a [u8]) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(mark.len())?;
    start.eq_ignore_ascii_case(mark).then_some(rest)
}

/// What follows `[code]` or `[code=text]`.
fn after_opening_tag(text: &[u8]) -> Option<&[u8]> {
    let rest = after(b"[code", text)?;
    let language = match rest {
        [b'=', name @ ..] => {
            1 + name
                .iter()
                .take_while(|byte| byte.is_ascii_alphanumeric())
                .count()
        }
        _ => 0,
    };
    rest[language..].strip_prefix(b"]")
}

/// Whether a line could go on from RLE that has no `!` yet, though by itself it may look like prose.
fn may_be_runs(line: &[u8]) -> bool {
    let mut runs = line.iter().take_while(|&&byte| byte != b'!');
    runs.all(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o'..=b'z' | b'A'..=b'X' | b'.' | b'$' | b' ' | b'\t'))
}

/// Whether no format could take a line for part of a pattern. `--` starts a mail's signature.
fn is_prose(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let line = &line[..line.len().min(256)];
    line == b"--"
        || !(matches!(line, [b'#' | b'!', ..])
            || line
                .windows(2)
                .any(|pair| matches!(pair, [b'[' | b'{', b'0' | b'1' | b'[' | b'{' | b'"']))
            || memchr::memchr_iter(b'[', line).any(|at| after_opening_tag(&line[at..]).is_some())
            || rle::is_header(line)
            || rle::is_body(line, b"$")
            || apgcode::is_code(line)
            || looks_like_row(&String::from_utf8_lossy(line), None))
}
