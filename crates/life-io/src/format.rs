//! The file formats, and their extensions.

use std::fmt;
use std::path::Path;

use crate::Error;

/// A way to write a board down.
///
/// The first seven are *matrices*: bounded boards with dead edges, the size of the text.
/// Each also stands for the looser forms that people type, which are read but not written.
///
/// | format | size and edges | position | rule | generation | name, author, comments |
/// |---|---|---|---|---|---|
/// | matrices | size | | | | |
/// | PBM | size | | | | yes |
/// | plaintext | | | | | yes |
/// | Life 1.05 | | yes | yes | | yes |
/// | Life 1.06 | | yes | yes | | |
/// | RLE, macrocell | yes | yes | yes | yes | yes |
///
/// Writing drops whatever has an empty cell in that table, and pins.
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
    /// `#` alive and `.` dead, a row a line. Also other symbols, such as `X` and `-`. `.txt`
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
}

const EXTENSIONS: [(&str, Format); 11] = [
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
];

impl Format {
    /// The format that a path's extension stands for, in either case, looking past a final `.gz`.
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
        let extension = path.extension()?;
        let known = EXTENSIONS
            .iter()
            .find(|(known, _)| extension.eq_ignore_ascii_case(known));
        known.map(|&(_, format)| format)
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
            HashDot | ZeroOne | Spaced | Csv | CsvSemicolon | Tsv | Json | Pbm | PbmPlain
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
}

/// Whether the name ends in `.gz`.
pub(crate) fn is_gzip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// The format's usual name, such as `RLE` or `Life 1.05`.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Format::HashDot => "#/. text",
            Format::ZeroOne => "0/1 text",
            Format::Spaced => "spaced 0/1 text",
            Format::Csv => "CSV",
            Format::CsvSemicolon => "CSV with semicolons",
            Format::Tsv => "TSV",
            Format::Json => "JSON",
            Format::Cells => "plaintext",
            Format::Rle => "RLE",
            Format::Life105 => "Life 1.05",
            Format::Life106 => "Life 1.06",
            Format::Macrocell => "macrocell",
            Format::Pbm => "PBM",
            Format::PbmPlain => "plain PBM",
            Format::Dblife => "dblife",
            Format::Apgcode => "apgcode",
        })
    }
}
