//! MCell's format: lines of settings, and then a dialect of RLE on lines that start `#L`.

use life_core::{Edges, Topology};

use super::body::{self, Dialect};
use super::header::Header;
use crate::formats::number;
use crate::input::{Line, Text};
use crate::pattern::{Cells, Universe};
use crate::{Error, Format, Pattern};

pub(crate) const SIGNATURE: &[u8] = b"#MCell";

/// The games whose `#RULE` is in a notation that other programs share.
const GAMES: [&[u8]; 3] = [b"Life", b"Generations", b"Larger than Life"];

#[derive(Default)]
struct Settings {
    /// The rule, by the line that gives it. The first of these that is there counts.
    golly_rule: Option<Universe>,
    other_game: Option<Universe>,
    rule: Option<Universe>,
    size: Option<(u64, u64)>,
    wraps: bool,
}

pub(crate) fn read(input: &mut Text<'_>) -> Result<Pattern, Error> {
    let mut header = Header::default();
    let mut settings = Settings::default();
    input.skip_while(|byte| byte.is_ascii_whitespace())?;
    if !input.peek(SIGNATURE.len())?.starts_with(SIGNATURE) {
        return Err(input.expected("`#MCell`"));
    }
    while !input.peek(2)?.starts_with(b"#L")
        && let Some(line) = input.next_line()?
    {
        match line.text {
            [b'#', b'D' | b'd'] | [b'#', b'D' | b'd', b' ', ..] => {
                let noted = header.notes.comment(&line.text[2..]);
                noted.map_err(|error| error.on_line(line.number))?;
            }
            _ => settings.read(line)?,
        }
        input.skip_while(|byte| byte.is_ascii_whitespace())?;
    }
    let rule = (settings.golly_rule.or(settings.other_game)).or(settings.rule);
    header.universe = rule.unwrap_or_default();
    let (cells, states) = body::read(input, (0, 0), &mut header, Dialect::MCell)?;
    let edges = if settings.wraps {
        Edges::Wrap
    } else {
        Edges::Dead
    };
    Ok(Pattern {
        // The live cells go in the middle of the board.
        topology: (settings.size).map(|(width, height)| Topology::Bounded {
            width,
            height,
            edges,
        }),
        universe: header.universe,
        states,
        ..Pattern::new(Format::MCell, Cells::Patches(cells), header.notes.metadata)
    })
}

impl Settings {
    /// Colours, speeds and the like are passed over.
    fn read(&mut self, line: Line<'_>) -> Result<(), Error> {
        let end = line.text.iter().position(u8::is_ascii_whitespace);
        let (key, value) = line.text.split_at(end.unwrap_or(line.text.len()));
        let value = value.trim_ascii();
        let universe = || Universe::parse(value, line.number).map(Some);
        match key {
            b"#GOLLY" => self.golly_rule = universe()?,
            // No rule has such a name, so the file runs only under one that the caller gives.
            b"#GAME" if !GAMES.contains(&value) => self.other_game = universe()?,
            b"#RULE" if self.other_game.is_none() => self.rule = universe()?,
            b"#BOARD" => {
                let size = size(value).ok_or_else(|| line.expected("a size such as 80x60", value));
                self.size = Some(size?);
            }
            b"#WRAP" if matches!(value, b"0" | b"1") => self.wraps = value == b"1",
            b"#WRAP" => return Err(line.expected("0 or 1", value)),
            [b'#', ..] => {}
            _ => return Err(line.expected("a line that starts `#`", line.text)),
        }
        Ok(())
    }
}

fn size(text: &[u8]) -> Option<(u64, u64)> {
    let (width, height) = text.split_at(text.iter().position(|&byte| byte == b'x')?);
    let side = |text| {
        number::<i32>(text)
            .filter(|&side| side > 0)
            .map(|side| side as u64)
    };
    side(width).zip(side(&height[1..]))
}
