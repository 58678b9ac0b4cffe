//! The file formats, and their extensions.

use std::ffi::OsStr;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::Error;

/// A way to write a board down.
///
/// The formats from `HashDot` to `Json`, and `Npy`, are *matrices*: they spell out every cell of a
/// bounded board with dead edges. A looser form that people type, such as a Rust array, is read as
/// the nearest of them.
///
/// | format | size and edges | position | rule | generation | name, author, comments |
/// |---|---|---|---|---|---|
/// | matrices | size | | | | |
/// | PBM | size | | | | yes |
/// | plaintext | size, for `to_grid` | | | | yes |
/// | Life 1.05 | | yes | yes | | yes |
/// | Life 1.06 | | yes | yes | | |
/// | RLE, macrocell | yes | yes | yes | yes | yes |
///
/// The table shows what each format keeps when it is written. None keeps pinned cells.
/// [`losses`](Self::losses) tells what a given board would lose.
///
/// # Examples
///
/// ```
/// use life_io::Format;
///
/// assert_eq!(life_io::parse("0;1\n1;0")?.format(), Format::CsvSemicolon);
/// assert_eq!(Format::from_path("gun.RLE.gz"), Some(Format::Rle));
/// # Ok::<(), life_io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `#` alive and `.` dead, with one row on each line. Other symbols, such as `X` and `-`, are
    /// read too. `.txt`
    HashDot,
    /// `1` and `0` run together: `010`.
    ZeroOne,
    /// `1` and `0` with spaces between: `0 1 0`.
    Spaced,
    /// `0,1,0`. `.csv`
    Csv,
    /// `0;1;0`.
    CsvSemicolon,
    /// `1` and `0` with tabs between. `.tsv`, `.tab`
    Tsv,
    /// `[[0,1],[1,0]]`. Also the array literals of programming languages. `.json`
    Json,
    /// Plaintext: `O` alive and `.` dead, with `!` comments. `.cells`
    Cells,
    /// Run-length encoding, with Golly's extensions. `.rle`
    Rle,
    /// Life 1.05: blocks of `*` and `.`. `.lif`, `.life`
    Life105,
    /// Life 1.06: a pair of coordinates for each live cell.
    Life106,
    /// Golly's quadtree format. `.mc`
    Macrocell,
    /// A binary portable bitmap (`P4`), black alive. `.pbm`
    Pbm,
    /// A portable bitmap in text (`P1`).
    PbmPlain,
    /// David Bell's plaintext with repeat counts. Read only.
    Dblife,
    /// An object's code in the Catagolue census, such as `xq4_153`. Read only.
    Apgcode,
    /// numpy's binary array: two dimensions, of booleans, integers or floats that are 0 or 1.
    /// It is a matrix, and is written as `uint8`. `.npy`
    Npy,
    /// MCell's runs, with a rule and a bounded board. Read only.
    MCell,
}

const EXTENSIONS: [(&str, Format); 12] = [
    ("txt", Format::HashDot),
    ("csv", Format::Csv),
    ("tsv", Format::Tsv),
    ("tab", Format::Tsv),
    ("json", Format::Json),
    ("cells", Format::Cells),
    ("rle", Format::Rle),
    ("lif", Format::Life105),
    ("life", Format::Life105),
    ("mc", Format::Macrocell),
    ("pbm", Format::Pbm),
    ("npy", Format::Npy),
];

impl Format {
    /// Every format. Later versions may add to it.
    pub const ALL: &'static [Format] = {
        use Format::*;
        &[
            HashDot,
            ZeroOne,
            Spaced,
            Csv,
            CsvSemicolon,
            Tsv,
            Json,
            Cells,
            Rle,
            Life105,
            Life106,
            Macrocell,
            Pbm,
            PbmPlain,
            Dblife,
            Apgcode,
            Npy,
            MCell,
        ]
    };

    /// A short name that never changes, for a command line or a settings file.
    ///
    /// In the order of the variants: `txt`, `01`, `spaced`, `csv`, `semicolons`, `tsv`, `json`,
    /// `cells`, `rle`, `life105`, `life106`, `mc`, `pbm`, `plain-pbm`, `dblife`, `apgcode`, `npy`
    /// and `mcell`.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// The format with this [`name`](Self::name), in upper or lower case.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_io::Format;
    ///
    /// assert_eq!(Format::from_name("Life106"), Some(Format::Life106));
    /// assert_eq!(Format::from_name("doc"), None);
    /// ```
    pub fn from_name(name: &str) -> Option<Format> {
        let mut all = Format::ALL.iter().copied();
        all.find(|format| format.name().eq_ignore_ascii_case(name))
    }

    /// The format that a path's extension stands for, in upper or lower case. A final `.gz` is
    /// skipped, so `gun.rle.gz` is RLE.
    ///
    /// For an error that lists the formats, [parse](str::parse) the extension as a `Format`.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_io::Format;
    ///
    /// assert_eq!(Format::from_path("boards/day18.txt"), Some(Format::HashDot));
    /// assert_eq!(Format::from_path("notes.doc"), None);
    /// ```
    pub fn from_path(path: impl AsRef<Path>) -> Option<Format> {
        let mut path = path.as_ref();
        if is_gzip(path) {
            path = Path::new(path.file_stem()?);
        }
        Format::from_extension(path.extension()?)
    }

    fn from_extension(extension: &OsStr) -> Option<Format> {
        let known = EXTENSIONS
            .iter()
            .find(|(known, _)| extension.eq_ignore_ascii_case(known));
        known.map(|&(_, format)| format)
    }

    /// Whether a [`Writer`](crate::Writer) takes it: all but dblife, apgcodes and MCell.
    pub fn is_writable(self) -> bool {
        !matches!(self, Format::Dblife | Format::Apgcode | Format::MCell)
    }

    /// Whether [`RowReader`](crate::RowReader) and [`RowWriter`](crate::RowWriter) take it:
    /// the matrices, plaintext and PBM.
    pub fn is_row_by_row(self) -> bool {
        self.is_matrix() || self == Format::Cells
    }

    /// Whether it means a bounded board of its own size.
    pub(crate) fn is_matrix(self) -> bool {
        use Format::*;
        matches!(
            self,
            HashDot | ZeroOne | Spaced | Csv | CsvSemicolon | Tsv | Json | Pbm | PbmPlain | Npy
        )
    }

    /// [`Format::from_path`], with an error that lists the extensions.
    pub(crate) fn for_saving(path: &Path) -> Result<Format, Error> {
        Format::from_path(path).ok_or_else(|| {
            let known = EXTENSIONS.map(|(extension, _)| extension).join(", .");
            Error::unsupported(format_args!(
                "the extension names no format; use one of .{known}"
            ))
            .in_file(path)
        })
    }

    /// The short name, and the one for messages.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Format::HashDot => ("txt", "#/. text"),
            Format::ZeroOne => ("01", "0/1 text"),
            Format::Spaced => ("spaced", "spaced 0/1 text"),
            Format::Csv => ("csv", "CSV"),
            Format::CsvSemicolon => ("semicolons", "CSV with semicolons"),
            Format::Tsv => ("tsv", "TSV"),
            Format::Json => ("json", "JSON"),
            Format::Cells => ("cells", "plaintext"),
            Format::Rle => ("rle", "RLE"),
            Format::Life105 => ("life105", "Life 1.05"),
            Format::Life106 => ("life106", "Life 1.06"),
            Format::Macrocell => ("mc", "macrocell"),
            Format::Pbm => ("pbm", "PBM"),
            Format::PbmPlain => ("plain-pbm", "plain PBM"),
            Format::Dblife => ("dblife", "dblife"),
            Format::Apgcode => ("apgcode", "apgcode"),
            Format::Npy => ("npy", "NPY"),
            Format::MCell => ("mcell", "MCell"),
        }
    }
}

/// Whether the name ends in `.gz`.
pub(crate) fn is_gzip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// The format's usual name, such as `RLE` or `Life 1.05`.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names().1)
    }
}

/// Takes a [`name`](Format::name) or an extension, in upper or lower case. The error lists the
/// names.
///
/// ```
/// use life_io::Format;
///
/// assert_eq!("rle".parse::<Format>()?, Format::Rle);
/// assert_eq!(".LIF".parse::<Format>()?, Format::Life105);
/// # Ok::<(), life_io::Error>(())
/// ```
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Format, Error> {
        let extension = name.strip_prefix('.').unwrap_or(name);
        let known = Format::from_name(name).or_else(|| Format::from_extension(extension.as_ref()));
        known.ok_or_else(|| {
            let names: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
            Error::expected(format_args!("a format ({})", names.join(", ")), name)
        })
    }
}
