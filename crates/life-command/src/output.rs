//! Where the result goes, and in which format.

use std::fs;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_io::Format;

use super::Result;
use super::options::{Options, is_standard};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Board(Format),
    Png,
    Gif,
}

const PICTURES: [(&str, Kind); 2] = [("png", Kind::Png), ("gif", Kind::Gif)];

impl Kind {
    pub(super) fn parser() -> impl TypedValueParser<Value = Kind> {
        PossibleValuesParser::new(Kind::all().map(|(name, _)| name))
            .try_map(|name| Kind::named(&name).ok_or("no such format"))
    }

    fn all() -> impl Iterator<Item = (&'static str, Kind)> {
        let formats = Format::ALL.iter().filter(|format| format.is_writable());
        formats
            .map(|&format| (format.name(), Kind::Board(format)))
            .chain(PICTURES)
    }

    fn named(name: &str) -> Option<Kind> {
        Some(
            Kind::all()
                .find(|known| known.0.eq_ignore_ascii_case(name))?
                .1,
        )
    }

    fn of_extension(path: &Path) -> Option<Kind> {
        let board = Format::from_path(path).map(Kind::Board);
        board.or_else(|| Kind::named(path.extension()?.to_str()?))
    }
}

pub(super) struct Output {
    /// `None` is standard output.
    pub(super) path: Option<PathBuf>,
    /// `None` is the format that was read.
    kind: Option<Kind>,
}

impl Output {
    /// Judges `-o` now, so that a long run does not end in a refusal that could be foreseen.
    pub(super) fn of(options: &Options) -> Result<Option<Output>> {
        let Some(path) = options.output.as_deref() else {
            return Ok(None);
        };
        let refuse = |why: &str| Err(format!("{}: {why}", path.display()).into());
        let is_input = fs::canonicalize(path)
            .is_ok_and(|path| fs::canonicalize(&options.files[0]).is_ok_and(|input| input == path));
        let kind = match options.format {
            None if is_standard(path) || is_input => None,
            chosen => match chosen.or_else(|| Kind::of_extension(path)) {
                None => {
                    return refuse(
                        "the extension names no format; use .txt, .csv, .tsv, .json, .cells, \
                         .rle, .lif, .mc, .pbm, .png or .gif, or give --format",
                    );
                }
                known => known,
            },
        };
        let path = (!is_standard(path)).then(|| path.to_owned());
        let output = Output { path, kind };
        if output.folder().is_some_and(|folder| !folder.is_dir()) {
            return refuse("its folder does not exist");
        }
        if output.path.as_deref().is_some_and(Path::is_dir) {
            return refuse("it is a folder, but -o needs a file");
        }
        Ok(Some(output))
    }

    /// What to write, given the format that was read.
    pub(super) fn kind(&self, read: Format) -> Kind {
        let format = if read.is_writable() {
            read
        } else {
            Format::Rle
        };
        self.kind.unwrap_or(Kind::Board(format))
    }

    /// The folder that the file goes into, unless it is a device or a pipe.
    pub(super) fn folder(&self) -> Option<PathBuf> {
        let path = self.path.as_deref();
        let path = path.filter(|path| path.is_file() || !path.exists())?;
        Some(std::path::absolute(path).ok()?.parent()?.to_owned())
    }

    pub(super) fn is_standard(&self) -> bool {
        self.path.is_none()
    }

    pub(super) fn is_binary(&self) -> bool {
        self.is_picture() || self.kind == Some(Kind::Board(Format::Pbm))
    }

    pub(super) fn is_gif(&self) -> bool {
        self.kind == Some(Kind::Gif)
    }

    pub(super) fn is_picture(&self) -> bool {
        matches!(self.kind, Some(Kind::Png | Kind::Gif))
    }
}
