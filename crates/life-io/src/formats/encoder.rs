//! Writing the row-by-row formats.

use std::fs::File;
use std::io::{self, Seek, Write};

use super::pbm;
use crate::bits::{Speller, Symbols};
use crate::metadata::Marks;
use crate::{Error, Format, Metadata};

/// Output is passed on in pieces of about this many bytes.
const PIECE: usize = 128 << 10;
/// A wide row is spelled this many words at a time.
const WORDS_AT_ONCE: usize = 1024;

const PLAINTEXT_MARKS: Marks = Marks {
    name: "!Name: ",
    author: "!Author: ",
    comment: "! ",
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
    /// Holds a bitmap's raster and comments until its height, which goes first, is known.
    spool: Option<(File, Metadata)>,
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
            _ => (Symbols::DIGITS, None),
        };
        let (mut pending, mut spool) = (Vec::new(), None);
        match (format, height) {
            (Format::Pbm | Format::PbmPlain, Some(height)) => {
                pbm::write_header(format, width, height, metadata, &mut pending)?
            }
            (Format::Pbm | Format::PbmPlain, None) => {
                spool = Some((tempfile::tempfile()?, metadata.clone()))
            }
            (Format::Cells, _) => metadata.write(&PLAINTEXT_MARKS, &mut pending)?,
            (Format::Json, _) => pending.push(b'['),
            _ => {}
        }
        let speller = Speller::new(symbols, separator);
        Ok(RowEncoder {
            format,
            width,
            height,
            rows: 0,
            speller,
            separator,
            pending,
            spool,
        })
    }

    pub(crate) fn write_row(&mut self, row: &[u64], out: &mut dyn Write) -> Result<(), Error> {
        self.check_row(row)?;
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
                self.pass_on(PIECE, out)?;
            }
            match self.format {
                Format::Pbm => pbm::encode(words, cells, &mut self.pending),
                _ => self.speller.spell(words, cells, &mut self.pending),
            }
        }
        match self.format {
            Format::Pbm => {}
            Format::Json => self.pending.push(b']'),
            _ => self.pending.push(b'\n'),
        }
        self.rows += 1;
        Ok(self.pass_on(PIECE, out)?)
    }

    pub(crate) fn finish(mut self, out: &mut dyn Write) -> Result<(), Error> {
        let (format, width, rows) = (self.format, self.width, self.rows);
        if let Some(height) = self.height.filter(|&height| height != rows) {
            return Err(Error::invalid(format_args!(
                "only {rows} of the board's {height} rows were written"
            )));
        }
        match format {
            Format::Json => self.pending.extend_from_slice(b"]\n"),
            Format::Pbm | Format::PbmPlain => {}
            _ if width > 0 && rows > 0 => {}
            _ => {
                let message = format!(
                    "{format} cannot hold a board of {width} × {rows} cells; use JSON or PBM"
                );
                return Err(Error::unsupported(message));
            }
        }
        self.pass_on(0, out)?;
        if let Some((mut spool, metadata)) = self.spool {
            pbm::write_header(format, width, rows, &metadata, out)?;
            spool.rewind()?;
            io::copy(&mut spool, out)?;
        }
        Ok(())
    }

    fn check_row(&self, row: &[u64]) -> Result<(), Error> {
        let (width, words, y) = (self.width, self.width.div_ceil(64), self.rows);
        if row.len() != words {
            Err(life_core::Error::BufferSize {
                expected: words as u128,
                found: row.len(),
            }
            .into())
        } else if row
            .get(width / 64)
            .is_some_and(|last| last >> (width % 64) != 0)
        {
            Err(Error::invalid(format_args!(
                "row {y} has a live cell past its width of {width}"
            )))
        } else if self.height == Some(y) {
            Err(Error::invalid(format_args!(
                "a row was written after the last of the board's {y}"
            )))
        } else {
            Ok(())
        }
    }

    /// Writes what is pending, if that is `least` bytes or more.
    fn pass_on(&mut self, least: usize, out: &mut dyn Write) -> io::Result<()> {
        if self.pending.len() >= least {
            match &mut self.spool {
                Some((spool, _)) => spool.write_all(&self.pending)?,
                None => out.write_all(&self.pending)?,
            }
            self.pending.clear();
        }
        Ok(())
    }
}
