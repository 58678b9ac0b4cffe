//! Telling the format from the content.

use std::path::Path;

use crate::formats::npy::{self, NpyRows};
use crate::formats::pbm::{self, PbmRows};
use crate::formats::typed::{Plaintext, is_drawn_in, is_drawn_row, looks_like_row, survey};
use crate::formats::{RowParser, apgcode, dblife, life10x, macrocell, rle};
use crate::input::{HEAD, Text};
use crate::{Error, Format, Pattern, pasted};

/// What an input turned out to be.
pub(crate) enum Detected {
    /// A row-by-row format, with its header read.
    Rows(Box<RowParser>),
    /// Another format, still unread, and its parser.
    Other(Format, fn(&mut Text<'_>) -> Result<Pattern, Error>),
}

impl Detected {
    /// Reads the rest of the input.
    pub(crate) fn into_pattern(self, input: &mut Text<'_>) -> Result<Pattern, Error> {
        match self {
            Detected::Rows(rows) => rows.into_pattern(input),
            Detected::Other(_, read) => read(input),
        }
    }
}

/// Files that people may take for boards, by their first bytes.
const FOREIGN: [(&[u8], &str); 9] = [
    (b"\x89PNG", "a PNG image"),
    (b"GIF87a", "a GIF image"),
    (b"GIF89a", "a GIF image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"PK\x03\x04", "a zip archive or a workbook"),
    (b"\xfd7zXZ", "xz data"),
    (b"\x28\xb5\x2f\xfd", "zstd data"),
    (b"\x1f\x8b", "gzip data inside gzip"),
    (b"%PDF", "a PDF document"),
];

/// Goes by `format` if there is one, and else by the content. The path's extension only tells
/// plaintext from a bounded board. `alive` holds the live symbols, if the caller named them.
pub(crate) fn detect(
    input: &mut Text<'_>,
    format: Option<Format>,
    alive: Option<&str>,
    path: Option<&Path>,
) -> Result<Detected, Error> {
    if alive == Some("") {
        return Err(Error::invalid("no symbol was named as alive"));
    }
    let keeps_states = input.keeps_states;
    pasted::unwrap(input, |trial| {
        trial.keeps_states = keeps_states;
        detect_plain(trial, format, alive, path)?
            .into_pattern(trial)
            .map(drop)
    })?;
    detect_plain(input, format, alive, path)
}

fn detect_plain(
    input: &mut Text<'_>,
    format: Option<Format>,
    alive: Option<&str>,
    path: Option<&Path>,
) -> Result<Detected, Error> {
    input.skip_blank_lines()?;
    if input.peek(HEAD + 1)?.len() <= HEAD && input.head()?.trim_ascii().is_empty() {
        return Err(Error::invalid("the input is empty"));
    }
    let named_cells = path.and_then(Format::from_path) == Some(Format::Cells);
    let found = match format {
        Some(format) => Some(format),
        None => {
            let head = input.head()?;
            // Rows drawn in `b` and `o` could pass for RLE.
            by_content(head, named_cells)?.filter(|_| !is_drawn_in(head, alive))
        }
    };
    let rows = match found {
        Some(Format::Pbm | Format::PbmPlain) => RowParser::Pbm(PbmRows::open(input)?),
        Some(format @ Format::Npy) if npy::is_by_columns(input)? => {
            return Ok(Detected::Other(format, npy::read_by_columns));
        }
        Some(Format::Npy) => RowParser::Npy(NpyRows::open(input)?),
        Some(Format::Cells) => survey::open(input, Plaintext::Always, alive)?,
        Some(format @ Format::Rle) => return Ok(Detected::Other(format, rle::read)),
        Some(format @ (Format::Life105 | Format::Life106)) => {
            return Ok(Detected::Other(format, life10x::read));
        }
        Some(format @ Format::Macrocell) => return Ok(Detected::Other(format, macrocell::read)),
        Some(format @ Format::MCell) => return Ok(Detected::Other(format, rle::mcell::read)),
        Some(format @ Format::Dblife) => return Ok(Detected::Other(format, dblife::read)),
        Some(format @ Format::Apgcode) => return Ok(Detected::Other(format, apgcode::read)),
        Some(_) => survey::open(input, Plaintext::Never, alive)?,
        None if named_cells => survey::open(input, Plaintext::ByName, alive)?,
        None => survey::open(input, Plaintext::ByContent, alive)?,
    };
    Ok(Detected::Rows(Box::new(rows)))
}

/// `None` leaves it to the survey of typed boards.
fn by_content(head: &[u8], named_cells: bool) -> Result<Option<Format>, Error> {
    let foreign = |what| {
        Err(Error::unsupported(format_args!(
            "the input is {what}, which cannot be read as a board"
        )))
    };
    if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)) {
        return foreign(*what);
    }
    if head.starts_with(rle::mcell::SIGNATURE) {
        return Ok(Some(Format::MCell));
    }
    if head.starts_with(npy::MAGIC) {
        return Ok(Some(Format::Npy));
    }
    if let Some(kind) = pbm::netpbm_kind(head) {
        return match kind {
            b'1' | b'4' => Ok(Some(Format::Pbm)),
            _ => foreign("a grey or colour Netpbm image"),
        };
    }
    if memchr::memchr(0, &head[..head.len().min(1024)]).is_some() {
        return foreign("binary data");
    }

    // The start of a line that the head cuts off could look like anything.
    let whole = memchr::memrchr(b'\n', head).filter(|&end| head.len() == HEAD && HEAD - end < 256);
    let lines = head[..whole.unwrap_or(head.len())]
        .split(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii);
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with(b"```"));
    let Some(first) = lines.clone().next() else {
        return Ok(None);
    };
    let has_tag = matches!(first, [b'#', b'C' | b'N' | b'O', ..]) && first.len() > 3;
    if has_tag && lines.clone().filter(|line| line[0] != b'#').eq([b"x"]) {
        return Err(Error::invalid(
            "the file is cut short: it ends at the `x` that starts an RLE header",
        ));
    }
    Ok(
        if first
            .get(..4)
            .is_some_and(|start| start.eq_ignore_ascii_case(b"[M2]"))
        {
            Some(Format::Macrocell)
        } else if let Some(format) = life10x::signature(first) {
            Some(format)
        } else if lines
            .clone()
            .find(|line| !is_preamble(line))
            .is_some_and(rle::is_header)
        {
            Some(Format::Rle)
        } else if apgcode::is_code(first) {
            Some(Format::Apgcode)
        } else if first.starts_with(b"!") {
            (!named_cells && has_repeat_counts(lines)).then_some(Format::Dblife)
        } else {
            after_comments(lines, head)
        },
    )
}

/// Whether a line may be a comment or a banner, although it may also be a row.
fn is_preamble(line: &[u8]) -> bool {
    matches!(line, [b'#' | b'!', ..]) && life10x::signature(line).is_none()
        || line.iter().all(|byte| b"-=_*".contains(byte))
}

/// Whether any row has a count from 2 up before a `.` or an `O`.
fn has_repeat_counts<'a>(lines: impl Iterator<Item = &'a [u8]>) -> bool {
    lines
        .filter(|line| {
            line.iter()
                .all(|byte| byte.is_ascii_digit() || b".Oo*".contains(byte))
        })
        .any(|row| {
            row.windows(2)
                .any(|pair| matches!(pair, [b'2'..=b'9', b'.' | b'O' | b'o' | b'*']))
                || row.windows(3).any(|three| {
                    matches!(three, [b'1'..=b'9', b'0'..=b'9', b'.' | b'O' | b'o' | b'*'])
                }) && row.contains(&b'O')
        })
}

/// RLE and Life 1.0x may show themselves only after comments and titles.
fn after_comments<'a>(lines: impl Iterator<Item = &'a [u8]>, head: &[u8]) -> Option<Format> {
    let mut lines = lines.peekable();
    let (mut has_rows, mut has_titles, mut has_block, mut has_tags) = (false, false, false, false);
    while let Some(line) = lines.next() {
        if rle::is_header(line) {
            return Some(Format::Rle);
        }
        if let Some(format) = life10x::signature(line).filter(|_| !has_rows) {
            return Some(format);
        }
        let start = &line[..line.len().min(256)];
        let is_row = looks_like_row(&String::from_utf8_lossy(start), None);
        match line {
            [b'#', b'P'] | [b'#', b'P', b' ', ..] => has_block = true,
            [b'#'] | [b'#', b'O'] => {}
            // Plaintext's empty comment, and not the end of an empty pattern.
            [b'!'] if lines.peek().is_some() => has_titles = true,
            [b'#', b'C' | b'c' | b'N' | b'D'] => has_tags = true,
            [
                b'#',
                b'C' | b'c' | b'N' | b'O' | b'D' | b'R' | b'r',
                b' ',
                ..,
            ]
            | [b'#', b'C', b'X', ..] => has_tags = true,
            [b'#', ..] if is_drawn_row(start) => return None,
            [b'#', ..] => has_rows |= is_row,
            _ if !has_rows && !has_titles && rle::is_body(start, head) => return Some(Format::Rle),
            [b'.' | b'*' | b'O', ..] if has_block => return Some(Format::Life105),
            _ if is_row || line.contains(&b'[') && line.len() > 256 => return None,
            _ => has_titles = true,
        }
    }
    // The comments go on past the head.
    (has_tags && !has_rows && !has_titles && head.len() == HEAD).then_some(Format::Rle)
}
