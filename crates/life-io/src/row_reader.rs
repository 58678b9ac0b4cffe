//! Reading a board a row at a time.

use std::collections::VecDeque;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use life_core::{Progress, RowSource, Rule};

use crate::bits::Row;
use crate::detect::{Detected, detect};
use crate::formats::typed::Settings;
use crate::formats::{RowParser, Stack};
use crate::input::{Decoder, Input, Spent, Text};
use crate::{Error, Format, Hint, Limits, Metadata, Pattern, Reader, memory};

/// The bytes of rows held back from a pipe of plaintext, to find its width.
const LOOKAHEAD: usize = 4 << 20;

/// Reads a board of any height a row at a time, as a [`RowSource`].
///
/// It takes every [row-by-row format](Format::is_row_by_row), compressed or not, and accepts and
/// refuses the same text as [`parse`](crate::parse). It needs memory for only a few lines, so it
/// puts no limit on the size of the input. To read files into memory, use [`Reader::open_all`].
///
/// Plaintext rows may differ in length, and the board is as wide as the longest. To find that
/// width, a plaintext file is read twice. A pipe cannot be read twice, so its width is that of the
/// longest among its first rows: as many as take 4 MiB, at a bit a cell. A longer row after those
/// is an error.
///
/// After an error, every call gives that error again. [`RowSource::read_row`] has to return it as a
/// [`life_core::Error`]. [`Error::from`] turns that back into this crate's error, with its place.
///
/// # Examples
///
/// ```
/// use life_io::RowReader;
/// use life_io::life_core::RowSource;
///
/// let mut rows = RowReader::new("#..\n.##\n".as_bytes())?;
/// let mut row = vec![0; rows.width().div_ceil(64)];
/// let mut population = 0;
/// while rows.read_row(&mut row)? {
///     population += row[0].count_ones();
/// }
/// assert_eq!((rows.width(), population), (3, 3));
/// # Ok::<(), life_io::Error>(())
/// ```
pub struct RowReader<R = File> {
    options: Reader,
    part: Part<R>,
    /// The files still to come, and how to open one.
    waiting: VecDeque<PathBuf>,
    open: fn(&Path) -> io::Result<R>,
    width: usize,
    metadata: Metadata,
    /// What the lines above the first file's rows set, and that file's path.
    settings: Settings,
    first_path: Option<PathBuf>,
    /// Rows read ahead, each with the number of dead rows to give before it.
    ahead: VecDeque<(u64, Row)>,
    row: Row,
    /// The rows still to give: dead ones, and last `row`.
    rows_owed: u64,
    /// The size of the files already read, and of all.
    bytes_done: u64,
    bytes_in_all: Option<u64>,
    failure: Option<Error>,
}

/// One file or stream.
struct Part<R> {
    input: Input<Decoder<R>>,
    rows: Box<RowParser>,
    path: Option<PathBuf>,
}

impl<R: Read> Part<R> {
    /// The files before it have `spent` some of the limits.
    fn new(
        options: &Reader,
        source: io::Result<R>,
        path: Option<&Path>,
        spent: Spent,
    ) -> Result<Part<R>, Error> {
        let begin = || {
            let mut input = Input::new(source?, options.limits, spent)?;
            match detect(&mut input, options.format, options.alive.as_deref(), path)? {
                Detected::Rows(rows) => Ok(Part {
                    input,
                    rows,
                    path: path.map(Path::to_owned),
                }),
                Detected::Other(Format::Npy, _) => Err(Error::unsupported(
                    "an array in Fortran order cannot be read row by row; \
                     save numpy.ascontiguousarray of it",
                )
                .with_hint(Hint::ReadWhole)),
                Detected::Other(format, _) => Err(Error::unsupported(format_args!(
                    "{format} cannot be read row by row"
                ))
                .with_hint(Hint::ReadWhole)),
            }
        };
        begin().map_err(|error| error.in_file(path))
    }

    fn next(&mut self, row: &mut Row) -> Result<Option<u64>, Error> {
        let input: &mut Text<'_> = &mut self.input;
        let next = match self.rows.next(input, row) {
            Ok(None) => input.finish().map(|()| None),
            other => other,
        };
        next.map_err(|error| error.in_file(self.path.as_deref()))
    }

    fn is_ragged(&self) -> bool {
        self.rows.format() == Format::Cells
    }

    fn may_be_ragged(&self) -> bool {
        self.is_ragged() || self.rows.may_become_plaintext()
    }

    fn blame(&self, error: Error) -> Error {
        self.rows.blame(error).in_file(self.path.as_deref())
    }
}

impl RowReader<File> {
    /// Reads several files as one board, top to bottom. They may differ in format, but not in
    /// width. One file is open at a time.
    ///
    /// # Errors
    ///
    /// If there is no path or a file is missing, and as [`RowReader::new`].
    ///
    /// # Examples
    ///
    /// ```
    /// use life_io::RowReader;
    /// use life_io::life_core::Grid;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let (top, bottom) = (folder.path().join("top.txt"), folder.path().join("bottom.csv"));
    /// std::fs::write(&top, "#.\n")?;
    /// std::fs::write(&bottom, "0,1\n")?;
    /// let grid = Grid::from_source(&mut RowReader::open_all([top, bottom])?)?;
    /// assert_eq!(grid.to_string(), "#.\n.#\n");
    /// # Ok::<(), life_io::Error>(())
    /// ```
    pub fn open_all(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<RowReader, Error> {
        Reader::new().open_rows(paths)
    }

    pub(crate) fn of_files(options: &Reader, paths: &[PathBuf]) -> Result<RowReader, Error> {
        let mut bytes_in_all = Some(0_u64);
        for path in paths {
            let file = fs::metadata(path).map_err(|error| Error::from(error).in_file(&**path))?;
            bytes_in_all = bytes_in_all
                .filter(|_| file.is_file())
                .map(|sum| sum.saturating_add(file.len()));
        }
        let open_part =
            |path: &Path, spent| Part::new(options, File::open(path), Some(path), spent);
        let Some((first, rest)) = paths.split_first() else {
            return Err(Error::invalid("no file was given"));
        };
        let (mut width, mut row, mut spent) = (0, Row::default(), Spent::default());
        let first = open_part(first, spent)?;
        if first.may_be_ragged() && bytes_in_all.is_some() {
            for path in paths {
                let mut part = open_part(path, spent)?;
                while part.may_be_ragged() && part.next(&mut row)?.is_some() {
                    width = width.max(row.width());
                }
                spent = part.input.spent;
            }
        }
        let mut reader = RowReader::begin(options, first, width)?;
        (reader.waiting, reader.bytes_in_all) = (rest.to_vec().into(), bytes_in_all);
        reader.open = |path| File::open(path);
        Ok(reader)
    }
}

impl<R: Read> RowReader<R> {
    /// Reads from any source, such as standard input, which needs no buffering.
    ///
    /// # Errors
    ///
    /// It reads as far as the first row, to learn the width, and fails as [`Reader::read`] would on
    /// that text. It gives `Unsupported` if the format cannot be read row by row.
    pub fn new(source: R) -> Result<RowReader<R>, Error> {
        Reader::new().read_rows(source)
    }

    /// Applies [`Limits::line`] to the rows. The other limits have no effect here.
    ///
    /// The first row has already been read within the default limit. For a wider one, use
    /// [`Reader::open_rows`] or [`Reader::read_rows`].
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> RowReader<R> {
        self.options.limits.line = limits.line;
        let input: &mut Text<'_> = &mut self.part.input;
        input.limits.line = limits.line;
        if let Err(error) = input
            .check_past_lines()
            .and(limits.check_row(self.width as u64))
        {
            self.failure.get_or_insert(self.part.blame(error));
        }
        self
    }

    /// The format of the file being read.
    pub fn format(&self) -> Format {
        self.part.rows.format()
    }

    /// The name, author and comments at the top of the first file.
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// The rule that a line such as `Rule: B36/S23` above the first row gives, or else Conway's.
    ///
    /// # Errors
    ///
    /// As [`Pattern::rule`], and `Unsupported` for a rule with a suffix such as `:T80,60`, because
    /// the rows would have to be put on that grid.
    ///
    /// # Examples
    ///
    /// ```
    /// let rows = life_io::RowReader::new("Rule: HighLife\n#..\n.##\n".as_bytes())?;
    /// assert_eq!(rows.rule()?.to_string(), "B36/S23");
    /// # Ok::<(), life_io::Error>(())
    /// ```
    pub fn rule(&self) -> Result<Rule, Error> {
        let rule = self.settings.rule_of_rows();
        rule.map_err(|error| error.in_file(self.first_path.as_deref()))
    }

    /// As [`Pattern::may_be_double_width`], for the rows that have been read from the present file.
    pub fn may_be_double_width(&self) -> bool {
        self.part.rows.may_be_double_width()
    }

    /// How many bytes have been read so far, out of the total size of the files. It is `None` for a
    /// stream, whose size is unknown.
    pub fn progress(&self) -> Option<Progress> {
        let total = self.bytes_in_all?;
        Some(Progress::new(
            total.min(self.bytes_done + self.part.input.raw_bytes()),
            total,
        ))
    }

    pub(crate) fn of_stream(options: &Reader, source: R) -> Result<RowReader<R>, Error> {
        let part = Part::new(options, Ok(source), None, Spent::default())?;
        RowReader::begin(options, part, 0)
    }

    /// Reads all the rows, within the limits.
    pub(crate) fn into_pattern(mut self) -> Result<Pattern, Error> {
        let format = self.format();
        let limits = self.options.limits;
        let mut stack = Stack::new(self.width, limits);
        while let Some(dead_rows) = self.next()? {
            let added = stack.add(dead_rows, &self.row, format);
            added.map_err(|error| self.part.blame(error))?;
        }
        let mut pattern = stack.finish(format, self.metadata);
        pattern.may_be_double_width = self.part.rows.may_be_double_width();
        let pattern = self.settings.apply(pattern);
        let pattern = pattern.map_err(|error| error.in_file(self.first_path.as_deref()))?;
        Ok(pattern.read_from(None, limits))
    }

    /// Reads far enough to know the width, which is at least `least_width`.
    fn begin(
        options: &Reader,
        mut part: Part<R>,
        least_width: usize,
    ) -> Result<RowReader<R>, Error> {
        let mut width = least_width.max(part.rows.declared_width());
        let (mut ahead, mut held, mut row) = (VecDeque::new(), 0, Row::default());
        while let Some(dead_rows) = part.next(&mut row)? {
            width = width.max(row.width());
            held += size_of_val(row.words()) + 64;
            ahead.try_reserve(1).map_err(memory::refused)?;
            ahead.push_back((dead_rows, std::mem::take(&mut row)));
            let is_unsettled =
                part.is_ragged() && least_width == 0 || part.rows.may_become_plaintext();
            if !is_unsettled || held > LOOKAHEAD {
                break;
            }
        }
        Ok(RowReader {
            options: options.clone(),
            metadata: part.rows.take_metadata(),
            settings: part.rows.settings(),
            first_path: part.path.clone(),
            part,
            waiting: VecDeque::new(),
            open: |_| Err(io::ErrorKind::Unsupported.into()),
            width,
            ahead,
            row,
            rows_owed: 0,
            bytes_done: 0,
            bytes_in_all: None,
            failure: None,
        })
    }

    /// Puts the next row that is spelled out, which may be short, in `self.row`, and gives the
    /// number of dead rows above it.
    fn next(&mut self) -> Result<Option<u64>, Error> {
        if let Some((dead_rows, row)) = self.ahead.pop_front() {
            self.row = row;
            return Ok(Some(dead_rows));
        }
        loop {
            if let Some(dead_rows) = self.part.next(&mut self.row)? {
                return self.check_width().map(|()| Some(dead_rows));
            } else if let Some(path) = self.waiting.pop_front() {
                let (source, spent) = ((self.open)(&path), self.part.input.spent);
                let next = Part::new(&self.options, source, Some(&path), spent)?;
                let agrees = self.settings.check_later_file(&next.rows.settings());
                agrees.map_err(|error| error.in_file(&*path))?;
                self.bytes_done += std::mem::replace(&mut self.part, next).input.raw_bytes();
            } else {
                return Ok(None);
            }
        }
    }

    fn check_width(&self) -> Result<(), Error> {
        let (found, width) = (self.row.width(), self.width);
        if found == width || found < width && self.part.is_ragged() {
            return Ok(());
        }
        let error = Error::invalid(format_args!(
            "this row has {found} cells, but the rows before it have {width}"
        ));
        Err(self.part.blame(error))
    }
}

impl<R: Read> RowSource for RowReader<R> {
    fn width(&self) -> usize {
        self.width
    }

    fn read_row(&mut self, row: &mut [u64]) -> Result<bool, life_core::Error> {
        if let Some(failure) = &self.failure {
            return Err(failure.duplicate().into());
        }
        let words = self.width.div_ceil(64);
        if row.len() != words {
            return Err(life_core::Error::BufferSize {
                expected: words as u128,
                found: row.len(),
            });
        }
        if self.rows_owed == 0 {
            let next = self.next();
            match next.inspect_err(|error| self.failure = Some(error.duplicate()))? {
                Some(dead_rows) => self.rows_owed = dead_rows + 1,
                None => return Ok(false),
            }
        }
        self.rows_owed -= 1;
        let cells = if self.rows_owed == 0 {
            self.row.words()
        } else {
            &[]
        };
        let (given, rest) = row.split_at_mut(cells.len());
        given.copy_from_slice(cells);
        rest.fill(0);
        Ok(true)
    }
}

impl<R> fmt::Debug for RowReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RowReader")
            .field("path", &self.part.path)
            .field("format", &self.part.rows.format())
            .field("width", &self.width)
            .finish_non_exhaustive()
    }
}
