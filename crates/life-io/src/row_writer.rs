//! Writing a board a row at a time.

use std::fmt;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use life_core::RowSink;

use crate::formats::encoder::RowEncoder;
use crate::output::{StagedFile, Target};
use crate::{Error, Format, Metadata};

/// Writes a board of any height a row at a time, as a [`RowSink`].
///
/// It takes every [row-by-row format](Format::is_row_by_row), and holds under a megabyte. A PBM or
/// `.npy` file starts with its height. So if `begin` is not told the height, the rows wait in a
/// temporary file until the end (on WebAssembly, in memory).
///
/// Call [`finish`](Self::finish) after the last row. After an error, every call fails.
///
/// # Examples
///
/// ```
/// use life_io::life_core::{Grid, Stepper};
/// use life_io::{Format, RowWriter};
///
/// let grid = Grid::from_rows([[1, 0, 0], [0, 1, 1]])?;
/// let mut text = Vec::new();
/// let mut rows = RowWriter::new(&mut text, Format::ZeroOne)?;
/// grid.write_rows(grid.topology().area(), &mut rows)?;
/// rows.finish()?;
/// assert_eq!(text, b"100\n011\n");
/// # Ok::<(), life_io::Error>(())
/// ```
#[must_use = "nothing is complete until `finish` is called"]
pub struct RowWriter<W = File> {
    target: Target<W>,
    format: Format,
    metadata: Metadata,
    state: State,
}

enum State {
    Fresh,
    Begun(RowEncoder),
    Failed(Error),
}

impl RowWriter<File> {
    /// Writes to a file, with gzip if its name ends in `.gz`.
    ///
    /// The rows go to a temporary file beside it, which [`finish`](Self::finish) renames. So a
    /// failure leaves any old file as it was, and the output may be a file that is being read.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the format is not row by row, or `Io`.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_io::life_core::RowSink;
    /// use life_io::{Format, RowWriter};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("next.txt");
    /// let mut rows = RowWriter::create(&path, Format::HashDot)?;
    /// rows.begin(3, None)?;
    /// rows.write_row(&[0b011])?;
    /// assert!(!path.exists());
    /// rows.finish()?;
    /// assert_eq!(std::fs::read_to_string(path)?, "##.\n");
    /// # Ok::<(), life_io::Error>(())
    /// ```
    pub fn create(path: impl AsRef<Path>, format: Format) -> Result<RowWriter, Error> {
        let path = path.as_ref();
        check_format(format).map_err(|error| error.in_file(path))?;
        Ok(RowWriter::to(
            Target::File(StagedFile::create(path)?),
            format,
        ))
    }
}

impl<W: Write> RowWriter<W> {
    /// Writes to any stream, such as standard output, which needs no buffering.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the format is not row by row.
    pub fn new(out: W, format: Format) -> Result<RowWriter<W>, Error> {
        check_format(format)?;
        Ok(RowWriter::to(Target::Stream(out), format))
    }

    /// Adds a name, an author and comments, which only plaintext and PBM can hold. Call it before
    /// the writer is given the board.
    pub fn metadata(self, metadata: &Metadata) -> RowWriter<W> {
        RowWriter {
            metadata: metadata.clone(),
            ..self
        }
    }

    /// Writes the last bytes. A file is synced, and appears only now.
    ///
    /// # Errors
    ///
    /// - `Io`, or the error of an earlier call.
    /// - `Invalid` if there are fewer rows than the height that `begin` was told.
    /// - `Unsupported` if the board's width or height is 0, and the format cannot hold such a
    ///   board.
    pub fn finish(mut self) -> Result<(), Error> {
        let finished = match self.state {
            State::Fresh => Err(not_begun()),
            State::Begun(encoder) => encoder.finish(self.target.out()),
            State::Failed(error) => Err(error),
        };
        finished.map_err(|error| self.target.blame(error))?;
        self.target.commit()
    }

    fn to(target: Target<W>, format: Format) -> RowWriter<W> {
        RowWriter {
            target,
            format,
            metadata: Metadata::default(),
            state: State::Fresh,
        }
    }

    fn fail(&mut self, error: Error) -> life_core::Error {
        let error = self.target.blame(error);
        self.state = State::Failed(error.duplicate());
        error.into()
    }
}

fn check_format(format: Format) -> Result<(), Error> {
    if format.is_row_by_row() {
        Ok(())
    } else {
        Err(Error::unsupported(format_args!(
            "{format} cannot be written row by row; save the whole board"
        )))
    }
}

fn not_begun() -> Error {
    Error::invalid("no board was begun")
}

impl<W: Write> RowSink for RowWriter<W> {
    fn begin(&mut self, width: usize, height: Option<u64>) -> Result<(), life_core::Error> {
        let encoder = match &self.state {
            State::Fresh => RowEncoder::new(self.format, width, height, &self.metadata),
            State::Begun(_) => Err(Error::invalid("a second board was begun in one output")),
            State::Failed(error) => Err(error.duplicate()),
        };
        self.state = State::Begun(encoder.map_err(|error| self.fail(error))?);
        Ok(())
    }

    fn write_row(&mut self, row: &[u64]) -> Result<(), life_core::Error> {
        let written = match &mut self.state {
            State::Fresh => Err(not_begun()),
            State::Begun(encoder) => encoder.write_row(row, self.target.out()),
            State::Failed(error) => Err(error.duplicate()),
        };
        written.map_err(|error| self.fail(error))
    }
}

impl<W> fmt::Debug for RowWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RowWriter")
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}
