//! Boards that are read and written a row at a time, under the progress bar.

use std::io::{Read, Write};

use life_io::life_core::{Error, Progress, RowSink, RowSource};
use life_io::{ErrorKind, Format, Metadata, RowReader, RowWriter};

use super::Result;
use super::meter::Meter;
use super::output::Output;

/// Adds to a refusal to read rows the reason why they were wanted.
pub(super) fn explain(error: life_io::Error) -> Box<dyn std::error::Error> {
    match error.kind() {
        ErrorKind::Unsupported => format!(
            "{error} (several files, or --backend stream, must be matrices, plaintext or PBM)"
        )
        .into(),
        _ => error.into(),
    }
}

/// Writes to `output` the rows that `fill` gives.
pub(super) fn write<T>(
    output: &Output,
    (format, metadata): (Format, &Metadata),
    standard: &mut dyn Write,
    fill: impl FnOnce(&mut dyn RowSink) -> std::result::Result<T, Error>,
) -> Result<T> {
    fn complete<T>(
        mut sink: RowWriter<impl Write>,
        fill: impl FnOnce(&mut dyn RowSink) -> std::result::Result<T, Error>,
    ) -> Result<T> {
        let value = fill(&mut sink)?;
        sink.finish()?;
        Ok(value)
    }
    match &output.path {
        Some(path) => complete(RowWriter::create(path, format)?.metadata(metadata), fill),
        None => complete(RowWriter::new(standard, format)?.metadata(metadata), fill),
    }
}

/// A source or a sink whose rows move the progress bar, and stop at an interrupt.
pub(super) struct Metered<'a, T> {
    rows: T,
    meter: &'a Meter,
    /// The rows that have passed.
    pub(super) count: u64,
    height: Option<u64>,
}

impl<'a, T> Metered<'a, T> {
    pub(super) fn new(rows: T, meter: &'a Meter) -> Self {
        meter.interrupt.defer();
        Metered {
            rows,
            meter,
            count: 0,
            height: None,
        }
    }
}

impl<R: Read> RowSource for Metered<'_, RowReader<R>> {
    fn width(&self) -> usize {
        self.rows.width()
    }

    fn read_row(&mut self, row: &mut [u64]) -> std::result::Result<bool, Error> {
        let found = self.rows.read_row(row);
        // Ctrl-C also ends the program that feeds a pipe, and that must not pass for the last row.
        self.meter
            .pass_row(self.count, row, || self.rows.progress())?;
        found.inspect(|&found| self.count += u64::from(found))
    }
}

impl RowSink for Metered<'_, &mut dyn RowSink> {
    fn begin(&mut self, width: usize, height: Option<u64>) -> std::result::Result<(), Error> {
        self.height = height;
        self.rows.begin(width, height)
    }

    fn write_row(&mut self, row: &[u64]) -> std::result::Result<(), Error> {
        let progress = || Some(Progress::new(self.count, self.height?));
        self.meter.pass_row(self.count, row, progress)?;
        self.count += 1;
        self.rows.write_row(row)
    }
}
