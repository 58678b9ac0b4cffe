//! Portable bitmaps, in text (`P1`) and binary (`P4`). Black, 1, is alive.

use std::io::{self, Write};

use crate::bits::Row;
use crate::input::Text;
use crate::metadata::{Marks, Notes};
use crate::{Error, Format, Metadata};

const MARKS: Marks = Marks {
    name: "# Name: ",
    author: "# Author: ",
    comment: "# ",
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
            .check_row(width)
            .map_err(|error| error.on_line(input.line_number()))?;
        if width == 0 && height > input.limits.line {
            return Err(input.blame(Error::invalid(format_args!(
                "the bitmap has {height} rows, but no columns"
            ))));
        }
        if input.peek_byte()? == Some(b'#') {
            read_comment(input, &mut notes)?;
        }
        match input.peek_byte()? {
            Some(byte) if byte.is_ascii_whitespace() => input.consume(1),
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
            match self.format {
                Format::Pbm => self.read_bytes(input, row)?,
                _ => self.read_digits(input, row)?,
            }
        }
        self.done += 1;
        Ok(Some(0))
    }

    fn read_bytes(&self, input: &mut Text<'_>, row: &mut Row) -> Result<(), Error> {
        let wanted = (self.width as usize - row.width()).div_ceil(8);
        let chunk = input.peek(1)?;
        let count = chunk.len().min(wanted);
        for byte in &chunk[..count] {
            let cells = (self.width as usize - row.width()).min(8);
            row.push_bits(u64::from(byte.reverse_bits()) & ((1 << cells) - 1), cells);
        }
        input.consume(count);
        Ok(())
    }

    fn read_digits(&mut self, input: &mut Text<'_>, row: &mut Row) -> Result<(), Error> {
        let mut count = 0;
        for &byte in input.peek(1)? {
            match byte {
                _ if row.width() as u64 == self.width => break,
                b'0' | b'1' => row.push(byte == b'1'),
                _ if byte.is_ascii_whitespace() => {}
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

fn read_side(input: &mut Text<'_>, what: &str, notes: &mut Notes) -> Result<u64, Error> {
    loop {
        input.skip_while(|byte| byte.is_ascii_whitespace())?;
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

pub(super) fn write_header(
    format: Format,
    width: usize,
    height: u64,
    metadata: &Metadata,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{}", if format == Format::Pbm { "P4" } else { "P1" })?;
    metadata.write(&MARKS, out)?;
    writeln!(out, "{width} {height}")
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
