//! Run-length encoding, with Golly's extensions.

mod body;
mod header;
pub(crate) mod mcell;
mod write;

use life_core::Rect;

use self::body::Dialect;
use self::header::Header;
pub(crate) use self::write::write;
#[cfg(feature = "automata")]
pub(crate) use self::write::{Heading, RunWriter};
use crate::formats::NO_BREAK_SPACE;
use crate::input::Text;
use crate::metadata::{Notes, untagged};
use crate::pattern::{Cells, RuleFile};
use crate::{Error, Format, Pattern};

pub(crate) fn read(input: &mut Text<'_>) -> Result<Pattern, Error> {
    let mut header = Header::read(input)?;
    let (x, y) = header.corner();
    let (cells, states) = body::read(input, (x, y), &mut header, Dialect::Rle)?;
    read_trailer(input, &mut header)?;
    Ok(Pattern {
        frame: header
            .size
            .map(|(width, height)| Rect::new(x, y, width, height)),
        is_placed: header.position.is_some(),
        universe: header.universe,
        states,
        generation: header.generation,
        ..Pattern::new(Format::Rle, Cells::Patches(cells), header.notes.metadata)
    })
}

/// Keeps what follows the `!` as comments, up to their bound or to a second pattern or a rule
/// file. It can be anything, and is never a reason to refuse the file.
fn read_trailer(input: &mut Text<'_>, header: &mut Header) -> Result<(), Error> {
    let (first_line, keeps_states) = (input.line_number(), input.keeps_states);
    let text = match input.peek(Notes::MOST_BYTES) {
        Err(error) if error.limit_name().is_some() => return Ok(()),
        text => text?,
    };
    let is_cut = text.len() >= Notes::MOST_BYTES;
    let text = text[..text.len().min(Notes::MOST_BYTES)]
        .get(1..)
        .unwrap_or_default();
    if keeps_states && let Some(file) = RuleFile::within(text, first_line, is_cut)? {
        header.universe.attach(file);
    }
    let notes = &mut header.notes;
    for line in text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii) {
        if is_header(line) || line.starts_with(b"@RULE") || !notes.has_room_for(line) {
            break;
        }
        let is_markup = line.starts_with(b"```") || line.starts_with(b"[/");
        if !is_markup && line.iter().any(|&byte| byte > b' ') {
            notes.comment(untagged(line))?;
        }
    }
    Ok(())
}

/// Whether a line starts `x = 3, y`, or the other way round.
pub(crate) fn is_header(line: &[u8]) -> bool {
    let mut marks = line
        .iter()
        .take(256)
        .filter(|byte| !byte.is_ascii_whitespace() && !NO_BREAK_SPACE.as_bytes().contains(byte))
        .map(u8::to_ascii_lowercase);
    let is_side = |mark| matches!(mark, Some(b'x' | b'y'));
    is_side(marks.next())
        && marks.next() == Some(b'=')
        && marks
            .next()
            .is_some_and(|mark| mark.is_ascii_digit() || mark == b'-')
        && is_side(marks.find(|mark| !mark.is_ascii_digit() && *mark != b','))
}

/// Whether a line is mostly runs, such as `bo$2bo$3o!`.
pub(crate) fn is_body(line: &[u8], head: &[u8]) -> bool {
    let end = line.iter().position(|&byte| byte == b'!');
    let runs = &line[..end.unwrap_or(line.len())];
    let count = |set: &[u8]| runs.iter().filter(|byte| set.contains(byte)).count();
    let (tags, digits) = (count(b"boA"), count(b"0123456789"));
    let known = tags + digits + count(b"$. ");
    // `.$.` and `.o!` are drawn rows with a slip in them, and `$$$` is one in another symbol.
    let is_drawn = runs.contains(&b'.') && count(b".o$ ") == runs.len()
        || runs.contains(&b'$') && count(b"$ ") == runs.len();
    if runs.contains(&b'$') {
        4 * known >= 3 * runs.len() && (!is_drawn || head.contains(&b'!'))
    } else if end.is_some() {
        !is_drawn && known == runs.len() && (tags > 0 || runs.is_empty() && line.len() == 1)
    } else {
        let goes_on =
            head.contains(&b'$') || head.contains(&b'!') || !head.trim_ascii().contains(&b'\n');
        tags + digits == runs.len() && tags > 0 && (digits > 0 || runs.contains(&b'b')) && goes_on
    }
}
