//! Writing the row-by-row formats.

use std::fs::File;
use std::io::{self, Seek, Write};

use life_core::rows;

use super::{npy, pbm};
use crate::bits::{Speller, Symbols};
use crate::metadata::Marks;
use crate::output::{Memory, PIECE};
use crate::{Error, Format, Metadata, memory};

/// A wide row is spelled this many words at a time.
const WORDS_AT_ONCE: usize = 1024;

const PLAINTEXT_MARKS: Marks = Marks {
    name: "!Name: ",
    author: "!Author: ",
    comment: "! ",
    line: Marks::LONG_LINE,
};

/// Turns the rows of one board into bytes.
pub(crate) struct RowEncoder {
    format: Format,
    width: usize,
    height: Option<u64>,
    rows: u64,
    speller: Speller,
    separator: Option<u8>,
    pending: Vec<u8>,
    /// What goes before the size, while the rows wait for their number to be known.
    above_size: Option<Vec<u8>>,
    /// Where they wait, once they are many.
    spool: Option<File>,
}

impl RowEncoder {
    pub(crate) fn new(
        format: Format,
        width: usize,
        height: Option<u64>,
        metadata: &Metadata,
    ) -> Result<RowEncoder, Error> {
        let (symbols, separator) = match format {
            Format::HashDot => (
                Symbols {
                    dead: b'.',
                    alive: b'#',
                },
                None,
            ),
            Format::Cells => (
                Symbols {
                    dead: b'.',
                    alive: b'O',
                },
                None,
            ),
            Format::Spaced => (Symbols::DIGITS, Some(b' ')),
            Format::Csv | Format::Json => (Symbols::DIGITS, Some(b',')),
            Format::CsvSemicolon => (Symbols::DIGITS, Some(b';')),
            Format::Tsv => (Symbols::DIGITS, Some(b'\t')),
            Format::Npy => (Symbols::BYTES, None),
            _ => (Symbols::DIGITS, None),
        };
        let (mut header, mut above_size) = (Memory::default(), None);
        match format {
            Format::Pbm | Format::PbmPlain => pbm::write_start(format, metadata, &mut header)?,
            Format::Cells => metadata.write(&PLAINTEXT_MARKS, &mut header)?,
            Format::Json => header.write_all(b"[")?,
            _ => {}
        }
        if matches!(format, Format::Pbm | Format::PbmPlain | Format::Npy) {
            match height {
                Some(height) => write_size(format, width, height, &mut header)?,
                None => above_size = Some(std::mem::take(&mut header.0)),
            }
        }
        let speller = Speller::new(symbols, separator);
        Ok(RowEncoder {
            format,
            width,
            height,
            rows: 0,
            speller,
            separator,
            pending: header.0,
            above_size,
            spool: None,
        })
    }

    pub(crate) fn write_row(&mut self, row: &[u64], out: &mut dyn Write) -> Result<(), Error> {
        self.check_row(row)?;
        // A cell takes at most two bytes.
        let most = 128 * row.len().min(WORDS_AT_ONCE) + 8;
        memory::reserve(&mut self.pending, most)?;
        if self.format == Format::Json {
            self.pending
                .extend_from_slice(if self.rows == 0 { b"[" } else { b",\n [" });
        }
        // A plain bitmap's lines may not pass 70 characters.
        let (step, between) = match self.format {
            Format::PbmPlain => (1, Some(b'\n')),
            _ => (WORDS_AT_ONCE, self.separator),
        };
        for (index, words) in row.chunks(step).enumerate() {
            let cells = (self.width - index * step * 64).min(step * 64);
            if index > 0 {
                self.pending.extend(between);
                self.pass_on(out)?;
                memory::reserve(&mut self.pending, most)?;
            }
            match self.format {
                Format::Pbm => pbm::encode(words, cells, &mut self.pending),
                _ => self.speller.spell(words, cells, &mut self.pending),
            }
        }
        match self.format {
            Format::Pbm | Format::Npy => {}
            Format::Json => self.pending.push(b']'),
            _ => self.pending.push(b'\n'),
        }
        self.rows += 1;
        Ok(self.pass_on(out)?)
    }

    pub(crate) fn finish(mut self, out: &mut dyn Write) -> Result<(), Error> {
        let (format, width, rows) = (self.format, self.width, self.rows);
        if let Some(height) = self.height.filter(|&height| height != rows) {
            return Err(Error::invalid(format_args!(
                "only {rows} of the board's {height} rows were written"
            )));
        }
        match format {
            Format::Json => b"]\n"
                .iter()
                .try_for_each(|&byte| memory::push(&mut self.pending, byte))?,
            Format::Pbm | Format::PbmPlain | Format::Npy => {}
            _ if width > 0 && rows > 0 => {}
            _ => {
                let message = format!(
                    "{format} cannot hold a board of {width} × {rows} cells; use JSON or PBM"
                );
                return Err(Error::unsupported(message));
            }
        }
        if let Some(start) = self.above_size {
            out.write_all(&start)?;
            write_size(format, width, rows, out)?;
        }
        if let Some(mut spool) = self.spool {
            spool.rewind()?;
            io::copy(&mut spool, out)?;
        }
        Ok(out.write_all(&self.pending)?)
    }

    fn check_row(&self, row: &[u64]) -> Result<(), Error> {
        rows::check(row, self.width, self.rows).map_err(|error| match error {
            life_core::Error::Invalid { .. } => Error::invalid(error),
            other => other.into(),
        })?;
        if self.height == Some(self.rows) {
            return Err(Error::invalid(format_args!(
                "a row was written after the last of the board's {}",
                self.rows
            )));
        }
        Ok(())
    }

    /// Writes what is pending, if that is a piece.
    fn pass_on(&mut self, out: &mut dyn Write) -> io::Result<()> {
        match (&self.above_size, &mut self.spool) {
            _ if self.pending.len() < PIECE => return Ok(()),
            (None, _) => out.write_all(&self.pending)?,
            // Even to ask for a temporary file would panic.
            _ if cfg!(target_family = "wasm") => return Ok(()),
            (_, Some(spool)) => spool.write_all(&self.pending)?,
            (_, spool) => spool
                .insert(tempfile::tempfile()?)
                .write_all(&self.pending)?,
        }
        self.pending.clear();
        Ok(())
    }
}

fn write_size(format: Format, width: usize, height: u64, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Npy => npy::write_header(width, height, out),
        _ => writeln!(out, "{width} {height}"),
    }
}
