//! The lines above an RLE body.

use crate::Error;
use crate::formats::typed::rule_in;
use crate::formats::{generation, number, pair, tagged_rule, with_plain_spaces};
use crate::input::{Line, Text};
use crate::metadata::Notes;
use crate::pattern::{Universe, centred};

#[derive(Default)]
pub(super) struct Header {
    pub(super) size: Option<(u64, u64)>,
    pub(super) universe: Universe,
    pub(super) generation: u64,
    pub(super) notes: Notes,
    /// The top-left corner, from `#CXRLE Pos=`.
    pub(super) position: Option<(i64, i64)>,
    /// The same from the older `#P` or `#R`.
    old_position: Option<(i64, i64)>,
}

impl Header {
    /// Reads up to the first run.
    pub(super) fn read(input: &mut Text<'_>) -> Result<Header, Error> {
        let mut header = Header::default();
        let titles_end = input.line_number() + lines_above_header(input.head()?);
        loop {
            input.skip_while(|byte| byte.is_ascii_whitespace())?;
            let is_title = input.line_number() < titles_end;
            let start = input.peek(256)?;
            let start = start[..start.len().min(256)]
                .split(|&byte| byte == b'\n')
                .next()
                .unwrap_or_default();
            let start = with_plain_spaces(start)?;
            let start = start.trim_ascii_start();
            let is_size = header.size.is_none() && super::is_header(start);
            let is_fence = start.starts_with(b"```");
            if !(is_title || is_size || is_fence || start.starts_with(b"#")) {
                return Ok(header);
            }
            let Some(as_written) = input.next_line()? else {
                return Ok(header);
            };
            let text = &with_plain_spaces(as_written.text)?;
            let line = Line { text, ..as_written };
            if is_size {
                header.read_size(line)?;
            } else if !is_fence && !header.read_setting(line)? {
                let noted = header.notes.tagged(as_written.text);
                noted.map_err(|error| error.on_line(line.number))?;
            }
        }
    }

    /// Where the body's first cell goes. On a bounded grid, that is where Golly puts it.
    pub(super) fn corner(&self) -> (i64, i64) {
        let (None, Some(grid)) = (self.position, self.universe.surface()) else {
            return self.position.or(self.old_position).unwrap_or((0, 0));
        };
        let fits = |side: u64, room: u64| side > 0 && (side <= room || room == 0);
        let area = match self.size {
            Some((width, height)) if fits(width, grid.width) && fits(height, grid.height) => {
                centred(width, height)
            }
            _ => centred(grid.width, grid.height),
        };
        (area.left(), area.top())
    }

    /// Takes a position, a generation or the first rule. Returns `false` for a comment.
    fn read_setting(&mut self, line: Line<'_>) -> Result<bool, Error> {
        let text = line.text.trim_ascii_start();
        if let Some(fields) = text.strip_prefix(b"#CXRLE") {
            return self.read_extension(line, fields).map(|()| true);
        }
        match text {
            [b'#', b'P' | b'R', b' ', rest @ ..] if pair(rest).is_some() => {
                self.old_position = pair(rest)
            }
            [b'#', tag @ (b'r' | b'R'), b' ', rule @ ..]
                if self.universe.text().is_none()
                    && (*tag == b'r' || tagged_rule(text).is_some()) =>
            {
                self.universe = Universe::parse(rule, line.number)?;
            }
            [b'#', ..] => return Ok(false),
            // A title such as `Rule: B36/S23`.
            _ => match rule_in(text).filter(|_| self.universe.text().is_none()) {
                Some(rule) => self.universe = Universe::parse(rule.as_bytes(), line.number)?,
                None => return Ok(false),
            },
        }
        Ok(true)
    }

    /// The `Pos=x,y Gen=n` of a `#CXRLE` line.
    fn read_extension(&mut self, line: Line<'_>, mut rest: &[u8]) -> Result<(), Error> {
        while let Some((key, value)) = next_field(&mut rest) {
            if key.eq_ignore_ascii_case(b"pos") {
                self.position = Some(
                    pair(value).ok_or_else(|| line.expected("a position such as `-3,5`", value))?,
                );
            } else if key.eq_ignore_ascii_case(b"gen") {
                self.generation = generation(value).map_err(|error| line.blame(value, error))?;
            }
        }
        Ok(())
    }

    /// `x = 3, y = 3, rule = B3/S23`. Other fields are ignored.
    fn read_size(&mut self, line: Line<'_>) -> Result<(), Error> {
        let (mut rest, mut width, mut height) = (line.text, None, None);
        while let Some((key, value)) = next_field(&mut rest) {
            let mut words = value.split(u8::is_ascii_whitespace);
            if let Some(runs) = words.find(|word| word.contains(&b'$') || word.contains(&b'!')) {
                return Err(line.expected("a line break between the header and the cells", runs));
            }
            let side =
                || number(value).ok_or_else(|| line.expected("a size from 0 to 2^64 - 1", value));
            match &*key[..key.len().min(6)].to_ascii_lowercase() {
                b"x" => width = Some(side()?),
                b"y" => height = Some(side()?),
                b"rule" | b"rules" => {
                    self.universe = Universe::parse(value, line.number)
                        .map_err(|error| line.blame(value, error))?;
                }
                _ => {}
            }
        }
        self.size = Some(
            width
                .zip(height)
                .ok_or_else(|| line.expected("`x = WIDTH, y = HEIGHT`", line.text))?,
        );
        Ok(())
    }
}

/// The number of lines above the `x = ` line, if it comes before any runs. They may be titles
/// with no `#`.
fn lines_above_header(head: &[u8]) -> u64 {
    let lines = head.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let mut above_runs =
        lines.take_while(|line| matches!(line, [b'#' | b'!', ..]) || !super::is_body(line, head));
    above_runs.position(super::is_header).unwrap_or(0) as u64
}

/// Takes `key = value`. A value may hold commas and spaces, so it ends only at the next key.
fn next_field<'a>(rest: &mut &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
    let equals = |text: &[u8]| text.iter().position(|&byte| byte == b'=');
    let (key, after) = rest.split_at(equals(rest)?);
    let after = &after[1..];
    let next_key = equals(after).and_then(|at| {
        let before = after[..at].trim_ascii_end();
        let start = before
            .iter()
            .rposition(|byte| !byte.is_ascii_alphabetic())
            .map_or(0, |last| last + 1);
        // The `==` that may end a MAP rule starts no field.
        (start < before.len() && after.get(at + 1) != Some(&b'=')).then_some(start)
    });
    let value;
    (value, *rest) = after.split_at(next_key.unwrap_or(after.len()));
    let value = value.trim_ascii();
    Some((
        key.trim_ascii(),
        value.strip_suffix(b",").unwrap_or(value).trim_ascii(),
    ))
}
