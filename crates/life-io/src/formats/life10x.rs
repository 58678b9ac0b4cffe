//! Life 1.05, which has blocks of rows, and Life 1.06, which has coordinates. As in Golly, one
//! parser reads both.

use std::io::{self, Write};

use life_core::{Rule, Run, Stepper};

use super::typed::looks_like_row;
use super::{Indent, pair, try_for_each_run, with_plain_spaces};
use crate::input::{Line, Text, first_character};
use crate::metadata::{Marks, Notes};
use crate::pattern::{Cells, LooseRuns, Universe};
use crate::{Error, Format, Metadata, Pattern, memory};

const MARKS: Marks = Marks {
    name: "#D Name: ",
    author: "#D Author: ",
    comment: "#D ",
    line: 80,
};
/// The side of a written block. A line may have 80 characters.
const BLOCK: u64 = 64;

pub(crate) fn read(input: &mut Text<'_>) -> Result<Pattern, Error> {
    let mut parser = Parser {
        format: Format::Life105,
        cells: LooseRuns::new(input.limits),
        next_row: (0, 0),
        indent: Indent::default(),
        first_line: input.line_number() + lines_above_signature(input.head()?),
        universe: Universe::default(),
        notes: Notes::wrapped_at(MARKS.line),
    };
    loop {
        input.skip_blank_lines()?;
        let Some(line) = input.next_line()? else {
            let cells = Cells::Patches(parser.cells.finish()?);
            let pattern = Pattern::new(parser.format, cells, parser.notes.metadata);
            return Ok(Pattern {
                universe: parser.universe,
                ..pattern
            });
        };
        let live_before = parser.cells.held();
        let cells = parser
            .read_line(line)
            .map_err(|error| error.on_line(line.number))?;
        input.count_cells(cells);
        // Life 1.06 has a line for each live cell, so a large board would pass the limit on lines.
        if parser.cells.held() > live_before {
            input.exempt_line();
        }
    }
}

/// The format that a line such as `#Life 1.06` names. With nothing after it, it may lack the `#`
/// or be spaced otherwise.
pub(crate) fn signature(line: &[u8]) -> Option<Format> {
    let line = line.trim_ascii();
    let bare = line.strip_prefix(b"#").unwrap_or(line).trim_ascii_start();
    let (name, version) = bare.split_at_checked(4)?;
    let (version, rest) = version.trim_ascii_start().split_at_checked(4)?;
    let is_exact = line.starts_with(b"#") && line[1] != b' ';
    match version {
        _ if !name.eq_ignore_ascii_case(b"life") || !is_exact && !rest.is_empty() => None,
        b"1.05" => Some(Format::Life105),
        b"1.06" => Some(Format::Life106),
        _ => None,
    }
}

/// The number of lines above the signature, if it comes before any cells.
fn lines_above_signature(head: &[u8]) -> u64 {
    let is_cells = |line: &[u8]| {
        !line.starts_with(b"#")
            && looks_like_row(
                &String::from_utf8_lossy(&line[..line.len().min(2048)]),
                None,
            )
    };
    head.split(|&byte| byte == b'\n')
        .take_while(|line| signature(line).is_some() || !is_cells(line))
        .position(|line| signature(line).is_some())
        .unwrap_or(0) as u64
}

struct Parser {
    format: Format,
    cells: LooseRuns,
    /// The first cell of the block's next row.
    next_row: (i64, i64),
    indent: Indent,
    /// The line of the signature, above which there may be titles.
    first_line: u64,
    universe: Universe,
    notes: Notes,
}

impl Parser {
    /// Gives the number of cells that the line spells out.
    fn read_line(&mut self, line: Line<'_>) -> Result<usize, Error> {
        let as_written = line.text.trim_ascii();
        let text = &with_plain_spaces(line.text)?;
        let line = Line { text, ..line };
        let text = line.text.trim_ascii();
        if let Some(format) = signature(text) {
            self.format = format;
            return Ok(0);
        }
        match text {
            [] | b"#P" | [b'`', b'`', b'`', ..] => {}
            [b'#', b'P', place @ ..] if !place[0].is_ascii_alphabetic() => {
                self.next_row = pair(place).ok_or_else(|| {
                    line.expected("two whole numbers after `#P`", place.trim_ascii())
                })?;
            }
            [b'#', b'R' | b'r', rule @ ..]
                if !rule.first().is_some_and(u8::is_ascii_lowercase) || rule.contains(&b'/') =>
            {
                self.universe = Universe::parse(rule, line.number)?;
            }
            b"#N" => self.universe = Universe::default(),
            [b'#', b'D' | b'C', ..] => self.notes.labelled(&as_written[2..])?,
            [b'#', b'.', ..] => return Err(line.expected("`*` or `.`", &text[..1])),
            [b'#', ..] => self.notes.tagged(as_written)?,
            _ if line.number < self.first_line => self.notes.labelled(as_written)?,
            [b'.' | b'*' | b'O' | b'o', ..] => {
                return self.read_row(line, text).map(|()| text.len());
            }
            _ => {
                let what = match self.format {
                    Format::Life106 => "two whole numbers, `x y`",
                    _ => "a row of `*` and `.`",
                };
                let (x, y) = pair(text).ok_or_else(|| line.expected(what, text))?;
                self.cells.add(Run { x, y, len: 1 })?;
                return Ok(1);
            }
        }
        Ok(0)
    }

    fn read_row(&mut self, line: Line<'_>, row: &[u8]) -> Result<(), Error> {
        self.indent.check(line)?;
        let (left, y) = self.next_row;
        let mut at = 0;
        for alike in row.chunk_by(|a, b| a == b) {
            match alike[0] {
                b'.' => {}
                b'*' | b'O' | b'o' => self.cells.add(Run {
                    x: left.saturating_add(at as i64),
                    y,
                    len: alike.len() as u64,
                })?,
                _ => return Err(line.expected("`*` or `.`", first_character(&row[at..]))),
            }
            at += alike.len();
        }
        self.next_row.1 = y.saturating_add(1);
        Ok(())
    }
}

pub(crate) fn write_105(
    board: &dyn Stepper,
    metadata: &Metadata,
    out: &mut dyn Write,
) -> Result<(), Error> {
    writeln!(out, "#Life 1.05")?;
    metadata.write(&MARKS, out)?;
    match board.rule() {
        Rule::LIFE => writeln!(out, "#N")?,
        rule => write_rule(rule, out)?,
    }
    let bounds = board.bounds().unwrap_or_default();
    let mut strip = Strip {
        left: bounds.left(),
        top: bounds.top(),
        pieces: Vec::new(),
    };
    try_for_each_run(board, bounds, |run| {
        if run.y.abs_diff(strip.top) >= BLOCK {
            strip.write(out)?;
            strip.top = run.y;
        }
        strip.add(run).map_err(io::Error::other)
    })?;
    Ok(strip.write(out)?)
}

/// The format has no rule, but Golly honours `#R`, and without it the cells would run as Conway's.
pub(crate) fn write_106(
    board: &dyn Stepper,
    _: &Metadata,
    out: &mut dyn Write,
) -> Result<(), Error> {
    writeln!(out, "#Life 1.06")?;
    if board.rule() != Rule::LIFE {
        write_rule(board.rule(), out)?;
    }
    try_for_each_run(board, life_core::frame(board), |Run { x, y, len }| {
        (x..x.wrapping_add_unsigned(len)).try_for_each(|x| writeln!(out, "{x} {y}"))
    })
}

/// A B/S rule has the format's own spelling: survival, then birth.
fn write_rule(rule: Rule, out: &mut dyn Write) -> io::Result<()> {
    let digits = |counts: Vec<u32>| counts.iter().map(u32::to_string).collect::<String>();
    match rule.counts() {
        Some((birth, survival)) => writeln!(out, "#R {}/{}", digits(survival), digits(birth)),
        None => writeln!(out, "#R {rule}"),
    }
}

/// The live cells of up to [`BLOCK`] rows, cut into blocks.
struct Strip {
    left: i64,
    top: i64,
    /// The live cells of a block's row, after the block's distance from `left` and the row's from `top`.
    pieces: Vec<((u64, u64), u64)>,
}

impl Strip {
    fn add(&mut self, run: Run) -> Result<(), Error> {
        let (mut x, row) = (run.x.abs_diff(self.left), run.y.abs_diff(self.top));
        let end = x + run.len;
        while x < end {
            let (place, count) = ((x - x % BLOCK, row), (BLOCK - x % BLOCK).min(end - x));
            let cells = u64::MAX >> (BLOCK - count) << (x % BLOCK);
            match self.pieces.last_mut() {
                Some(last) if last.0 == place => last.1 |= cells,
                _ => memory::push(&mut self.pieces, (place, cells))?,
            }
            x += count;
        }
        Ok(())
    }

    fn write(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.pieces.sort_unstable();
        for block in self.pieces.chunk_by(|a, b| a.0.0 == b.0.0) {
            let ((x, mut y), _) = block[0];
            let left = self.left.wrapping_add_unsigned(x);
            writeln!(out, "#P {left} {}", self.top + y as i64)?;
            for &((_, row), cells) in block {
                // An empty line would be no row at all.
                (y..row).try_for_each(|_| out.write_all(b".\n"))?;
                y = row + 1;
                let width = (u64::BITS - cells.leading_zeros()) as usize;
                let mut text = [b'\n'; BLOCK as usize + 1];
                (0..width).for_each(|x| text[x] = b".*"[(cells >> x & 1) as usize]);
                out.write_all(&text[..=width])?;
            }
        }
        self.pieces.clear();
        Ok(())
    }
}
