//! Portable bitmaps, in text (`P1`) and binary (`P4`). Black, 1, is alive.

use std::io::{self, Write};

use super::typed::is_drawn_row;
use crate::bits::Row;
use crate::input::Text;
use crate::metadata::{Marks, Notes};
use crate::{Error, Format, Metadata};

const MARKS: Marks = Marks {
    name: "# Name: ",
    author: "# Author: ",
    comment: "# ",
    line: 70,
};

/// Reads the raster.
#[derive(Debug)]
pub(crate) struct PbmRows {
    pub(crate) format: Format,
    pub(crate) width: u64,
    height: u64,
    done: u64,
    pub(crate) notes: Notes,
}

impl PbmRows {
    /// Reads the header.
    pub(crate) fn open(input: &mut Text<'_>) -> Result<PbmRows, Error> {
        let format = match input.peek(2)? {
            [b'P', b'1', ..] => Format::PbmPlain,
            [b'P', b'4', ..] => Format::Pbm,
            _ => return Err(input.expected("`P1` or `P4`")),
        };
        if format == Format::Pbm && !input.is_raster() {
            let message = "a binary bitmap must start with `P4` and a space or a line break";
            return Err(input.blame(Error::invalid(message)));
        }
        input.consume(2);
        let mut notes = Notes::default();
        let width = read_side(input, "the width", &mut notes)?;
        let height = read_side(input, "the height", &mut notes)?;
        input
            .limits
            .check_raster(width, height)
            .map_err(|error| error.on_line(input.line_number()))?;
        if input.peek_byte()? == Some(b'#') {
            read_comment(input, &mut notes)?;
        }
        match input.peek_byte()? {
            Some(byte) if is_space(byte) => input.consume(1),
            None => {}
            Some(_) => return Err(input.expected("a line break after the height")),
        }
        Ok(PbmRows {
            format,
            width,
            height,
            done: 0,
            notes,
        })
    }

    /// See [`RowParser::next`](super::RowParser::next).
    pub(crate) fn next(
        &mut self,
        input: &mut Text<'_>,
        row: &mut Row,
    ) -> Result<Option<u64>, Error> {
        if self.done == self.height {
            return self.check_end(input).map(|()| None);
        }
        row.clear();
        while (row.width() as u64) < self.width {
            if input.peek_byte()?.is_none() {
                let (row, height) = (self.done + 1, self.height);
                return Err(Error::invalid(format_args!(
                    "the bitmap ends in row {row} of {height}"
                )));
            }
            let before = row.width();
            match self.format {
                Format::Pbm => self.read_bytes(input, row)?,
                _ => self.read_digits(input, row)?,
            }
            input.count_cells(row.width() - before);
        }
        self.done += 1;
        Ok(Some(0))
    }

    fn read_bytes(&self, input: &mut Text<'_>, row: &mut Row) -> Result<(), Error> {
        let wanted = (self.width as usize - row.width()).div_ceil(8);
        let chunk = input.peek(1)?;
        let count = chunk.len().min(wanted);
        row.reserve(8 * count)?;
        for byte in &chunk[..count] {
            let cells = (self.width as usize - row.width()).min(8);
            row.push_bits(u64::from(byte.reverse_bits()) & ((1 << cells) - 1), cells);
        }
        input.consume(count);
        Ok(())
    }

    fn read_digits(&mut self, input: &mut Text<'_>, row: &mut Row) -> Result<(), Error> {
        let mut count = 0;
        let chunk = input.peek(1)?;
        row.reserve(chunk.len().min(self.width as usize - row.width()))?;
        for &byte in chunk {
            match byte {
                _ if row.width() as u64 == self.width => break,
                b'0' | b'1' => row.push(byte == b'1'),
                _ if is_space(byte) => {}
                _ => break,
            }
            count += 1;
        }
        input.consume(count);
        match input.peek_byte()? {
            _ if count > 0 => Ok(()),
            Some(b'#') => read_comment(input, &mut self.notes),
            _ => Err(input.expected("`0` or `1`")),
        }
    }

    /// Text or another image may follow. More pixels mean that the size is wrong.
    fn check_end(&self, input: &mut Text<'_>) -> Result<(), Error> {
        input.skip_while(|byte| byte.is_ascii_whitespace())?;
        let (width, height) = (self.width, self.height);
        let error = Error::invalid(format_args!(
            "the bitmap has more pixels than its size of {width} × {height}"
        ));
        match (self.format, input.peek(2)?) {
            (_, [] | [b'P', b'1'..=b'7', ..]) => Ok(()),
            (Format::Pbm, _) => Err(error),
            (_, [b'0' | b'1'] | [b'0' | b'1', b'0' | b'1' | b' ' | b'\t' | b'\n', ..]) => {
                Err(input.blame(error))
            }
            _ => Ok(()),
        }
    }
}

/// C's `isspace`, which takes a vertical tab too.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The digit after the `P`, if this is a Netpbm image. A number must come first after any
/// comments, so that a title `P1 pattern` makes no bitmap of a board.
pub(crate) fn netpbm_kind(head: &[u8]) -> Option<u8> {
    let [b'P', kind @ b'1'..=b'6', rest @ ..] = head else {
        return None;
    };
    rest.first()
        .filter(|&&next| is_space(next) || next == b'#')?;
    let mut lines = rest
        .split(|byte| b"\n\r".contains(byte))
        .filter_map(|line| {
            Some(line[line.iter().position(|&byte| !is_space(byte))?..].trim_ascii_end())
        });
    let is_image = match lines.clone().find(|line| line[0] != b'#') {
        Some(line) => line[0].is_ascii_digit(),
        None => !lines.any(is_drawn_row),
    };
    is_image.then_some(*kind)
}

fn read_side(input: &mut Text<'_>, what: &str, notes: &mut Notes) -> Result<u64, Error> {
    loop {
        input.skip_while(is_space)?;
        if input.peek_byte()? != Some(b'#') {
            break;
        }
        read_comment(input, notes)?;
    }
    let text = input.peek(32)?;
    let digits = text
        .iter()
        .take(32)
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    match super::number(&text[..digits]) {
        Some(side) => {
            input.consume(digits);
            Ok(side)
        }
        None if digits == 0 => Err(input.expected(what)),
        None => Err(input.blame(Error::invalid(format_args!("{what} is too large")))),
    }
}

/// Takes a comment from its `#`, and leaves its line end.
fn read_comment(input: &mut Text<'_>, notes: &mut Notes) -> Result<(), Error> {
    let head = input.head()?;
    notes.labelled(&head[1..memchr::memchr2(b'\n', b'\r', head).unwrap_or(head.len())])?;
    input.skip_while(|byte| byte != b'\n' && byte != b'\r')
}

/// Writes all that goes before the size.
pub(super) fn write_start(
    format: Format,
    metadata: &Metadata,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{}", if format == Format::Pbm { "P4" } else { "P1" })?;
    metadata.write(&MARKS, out)
}

/// Appends the `P4` bytes of the first `width` cells.
pub(super) fn encode(words: &[u64], width: usize, bytes: &mut Vec<u8>) {
    let end = bytes.len() + width.div_ceil(8);
    bytes.extend(
        words
            .iter()
            .flat_map(|word| word.reverse_bits().to_be_bytes()),
    );
    bytes.truncate(end);
}
