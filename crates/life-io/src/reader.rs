//! Reading a whole file into a [`Pattern`].

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::detect::detect;
use crate::formats::typed::may_be_symbol;
use crate::input::{Input, Spent, Text};
use crate::{Error, Format, Limits, Pattern, RowReader};

/// Reads a board from text or bytes. The content decides the format.
///
/// It takes time in proportion to the input, and about a bit of memory for each cell spelled out.
///
/// # Errors
///
/// As [`Reader::read`].
///
/// # Examples
///
/// ```
/// let drawn = life_io::parse(".#.\n..#\n###")?.to_grid()?;
/// let pasted = life_io::parse("board = [[0,1,0],[0,0,1],[1,1,1]]")?.to_grid()?;
/// assert_eq!(drawn, pasted);
/// # Ok::<(), life_io::Error>(())
/// ```
pub fn parse(text: impl AsRef<[u8]>) -> Result<Pattern, Error> {
    Reader::new().read(text.as_ref())
}

/// Reads a board from a file, which may be compressed with gzip.
///
/// The content decides the format. The extension matters only if it is `.cells`. In such a file,
/// rows of `.` and `*`, and drawn rows of different lengths, are read as plaintext, which is an
/// unbounded pattern.
///
/// # Errors
///
/// As [`Reader::read`], with the path.
///
/// # Examples
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("lights.txt");
/// std::fs::write(&path, "##.\n#..\n")?;
/// let mut grid = life_io::open(&path)?.to_grid()?;
/// grid.step();
/// assert_eq!(grid.population(), 4);
/// # Ok::<(), life_io::Error>(())
/// ```
pub fn open(path: impl AsRef<Path>) -> Result<Pattern, Error> {
    Reader::new().open(path)
}

/// Reads boards with a format, symbols or limits of your choice.
///
/// # Examples
///
/// Rows of `.` and `O` are plaintext, an unbounded pattern, unless you ask for a matrix:
///
/// ```
/// use life_io::{Format, Reader};
///
/// let pattern = Reader::new().format(Format::HashDot).read("OOO".as_bytes())?;
/// let mut board = pattern.to_stepper()?;
/// board.step()?;
/// assert_eq!(board.population(), 1);
/// # Ok::<(), life_io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    pub(crate) format: Option<Format>,
    pub(crate) alive: Option<String>,
    pub(crate) limits: Limits,
    /// Whether cells may have states past 1. Only `automata` asks for that.
    keeps_states: bool,
}

impl Reader {
    /// A reader that detects the format, with the default [`Limits`].
    pub fn new() -> Reader {
        Reader::default()
    }

    /// Reads the input as this format, whatever it looks like.
    ///
    /// This picks a parser, and the formats that share one are still told apart by their content:
    ///
    /// - All the matrices share one. So asking for [`Format::Csv`] also reads JSON, or `#` and `.`,
    ///   and always gives a bounded board.
    /// - The two kinds of PBM share one, and so do Life 1.05 and 1.06.
    ///
    /// [`Format::Cells`] takes rows of different lengths, drawn in `.` and any known live symbol.
    #[must_use]
    pub fn format(self, format: Format) -> Reader {
        Reader {
            format: Some(format),
            ..self
        }
    }

    /// Names the symbols that are alive in a drawn board. Each character of `symbols` is one.
    ///
    /// The board may have one other symbol, which is dead. A second other symbol is an error when
    /// the board is read. Formats whose symbols are fixed, such as RLE, ignore this setting.
    ///
    /// Spaces, commas, semicolons and `"` are never symbols, so `"a, b"` names two. If `symbols`
    /// names none, reading fails.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_io::{Hint, Reader};
    ///
    /// let text = "🐟🌊🌊\n🌊🐟🐟\n";
    /// assert_eq!(life_io::parse(text).unwrap_err().hint(), Some(Hint::NameLiveSymbols));
    /// let grid = Reader::new().alive("🐟").read(text.as_bytes())?.to_grid()?;
    /// assert_eq!(grid.to_string(), "#..\n.##\n");
    /// # Ok::<(), life_io::Error>(())
    /// ```
    #[must_use]
    pub fn alive(self, symbols: &str) -> Reader {
        Reader {
            alive: Some(symbols.chars().filter(|&c| may_be_symbol(c)).collect()),
            ..self
        }
    }

    /// Reads within these limits. The pattern keeps them for the boards made from it.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Reader {
        Reader { limits, ..self }
    }

    /// Reads a board from any source, which needs no buffering.
    ///
    /// # Errors
    ///
    /// By [`kind`](Error::kind):
    ///
    /// - `Invalid` for input that is empty, faulty or ambiguous.
    /// - `Unsupported` for another kind of file, or for cells of more than two states.
    /// - `Limit` past one of the [`Limits`], or if the system refuses memory.
    /// - `Io` if the source fails.
    ///
    /// The rule is not checked here, but when you make a board from the pattern.
    pub fn read(&self, mut source: impl Read) -> Result<Pattern, Error> {
        self.read_named(&mut source, None)
    }

    /// Reads a board from a file.
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read), with the path.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Pattern, Error> {
        let path = path.as_ref();
        let read = || self.read_named(&mut File::open(path)?, Some(path));
        read().map_err(|error| error.in_file(path))
    }

    /// Reads several files as one board, top to bottom, as [`RowReader::open_all`] joins them.
    /// The limits hold for all of them together. Each must be in a
    /// [row-by-row format](Format::is_row_by_row), unless it is the only one.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open) and [`RowReader::open_all`].
    ///
    /// # Examples
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let (top, bottom) = (folder.path().join("top.txt"), folder.path().join("bottom.csv"));
    /// std::fs::write(&top, "#.\n")?;
    /// std::fs::write(&bottom, "0,1\n")?;
    /// let grid = life_io::Reader::new().open_all([top, bottom])?.to_grid()?;
    /// assert_eq!(grid.to_string(), "#.\n.#\n");
    /// # Ok::<(), life_io::Error>(())
    /// ```
    pub fn open_all(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Pattern, Error> {
        match &owned(paths)[..] {
            [path] => self.open(path),
            paths => RowReader::of_files(self, paths)?.into_pattern(),
        }
    }

    /// [`RowReader::new`], with this reader's format, symbols and limits.
    ///
    /// # Errors
    ///
    /// As [`RowReader::new`].
    pub fn read_rows<R: Read>(&self, source: R) -> Result<RowReader<R>, Error> {
        RowReader::of_stream(&self.without_totals(), source)
    }

    /// [`RowReader::open_all`], with this reader's format, symbols and limits.
    ///
    /// # Errors
    ///
    /// As [`RowReader::open_all`].
    pub fn open_rows(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<RowReader, Error> {
        RowReader::of_files(&self.without_totals(), &owned(paths))
    }

    #[cfg(feature = "automata")]
    pub(crate) fn keeping_states(&self) -> Reader {
        Reader {
            keeps_states: true,
            ..self.clone()
        }
    }

    /// Rows that pass through take no memory, so there may be any number.
    fn without_totals(&self) -> Reader {
        self.clone().limits(Limits {
            bytes: u64::MAX,
            lines: u64::MAX,
            ..self.limits
        })
    }

    fn read_named(&self, source: &mut dyn Read, path: Option<&Path>) -> Result<Pattern, Error> {
        let input: &mut Text<'_> = &mut Input::new(source, self.limits, Spent::default())?;
        input.keeps_states = self.keeps_states;
        let pattern =
            detect(input, self.format, self.alive.as_deref(), path)?.into_pattern(input)?;
        input.finish()?;
        Ok(pattern.read_from(path, self.limits))
    }
}

fn owned(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Vec<PathBuf> {
    paths.into_iter().map(|path| path.as_ref().into()).collect()
}
