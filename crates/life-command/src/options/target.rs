//! Where results go. It is judged first, so that no long run ends in a foreseeable refusal.

use std::fs;
use std::path::{Path, PathBuf};

use life_io::Format;

use super::flags::{Flags, Kind};
use crate::board::scratch::is_scratch;
use crate::error::Result;

/// What `-o` names.
pub(crate) struct Target {
    /// `None` is standard output.
    pub(crate) path: Option<PathBuf>,
    /// `None` is the format that was read.
    pub(super) kind: Option<Kind>,
    /// Whether it is the folder of shards that was read.
    pub(super) is_in_place: bool,
}

impl Target {
    pub(super) fn new(path: &Path, flags: &Flags) -> Result<Target> {
        let is_input = (flags.files.first()).is_some_and(|input| is_same(input, path));
        let kind = match flags.format {
            None if is_standard(path) => None,
            None if is_input => path.is_dir().then_some(Kind::Shards),
            chosen => match chosen.or_else(|| Kind::of_extension(path)) {
                None => refuse(
                    path,
                    "the extension names no format; use .txt, .csv, .tsv, .json, .cells, .rle, \
                     .lif, .mc, .pbm, .npy, .png or .gif, or give --format",
                )?,
                known => known,
            },
        };
        let is_shards = kind == Some(Kind::Shards);
        let is_in_place = is_shards && is_input && path.is_dir();
        let is_empty = || {
            fs::read_dir(path)
                .is_ok_and(|mut entries| entries.all(|entry| entry.is_ok_and(|it| is_scratch(&it))))
        };
        if is_shards && !is_in_place && (is_standard(path) || path.exists() && !is_empty()) {
            refuse(path, "--format shards needs a new or empty folder")?;
        } else if !is_shards && !is_standard(path) && path.is_dir() {
            refuse(path, "it is a folder, but -o needs a file")?;
        }
        check_folder(path)?;
        Ok(Target {
            path: (!is_standard(path)).then(|| path.to_owned()),
            kind,
            is_in_place,
        })
    }

    /// What to write, given the format that was read.
    pub(crate) fn kind(&self, read: Option<Format>) -> Kind {
        let format = read.filter(|format| format.is_writable());
        (self.kind).unwrap_or(Kind::Board(format.unwrap_or(Format::Rle)))
    }
}

pub(super) fn check_series(path: &Path, flags: &Flags) -> Result {
    let mut others = flags.files.iter().chain(&flags.output);
    if !is_plot(path) && !(path.extension()).is_some_and(|end| end.eq_ignore_ascii_case("csv")) {
        refuse(path, "--series writes a .csv or a .png")
    } else if others.any(|other| is_same(other, path)) {
        refuse(path, "--series needs a file that is not the board's")
    } else if path.is_dir() {
        refuse(path, "it is a folder, but --series needs a file")
    } else {
        check_folder(path)
    }
}

pub(crate) fn is_plot(series: &Path) -> bool {
    Kind::of_extension(series) == Some(Kind::Png)
}

/// Whether the path stands for standard input or output.
pub(crate) fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The path with its links followed, even if only its folder exists.
pub(crate) fn resolved(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok().or_else(|| {
        let path = std::path::absolute(path).ok()?;
        let folder = fs::canonicalize(path.parent()?).ok()?;
        folder.is_dir().then_some(folder.join(path.file_name()?))
    })
}

fn is_same(one: &Path, other: &Path) -> bool {
    resolved(one).is_some_and(|one| Some(one) == resolved(other))
}

fn check_folder(path: &Path) -> Result {
    if is_standard(path) || path.exists() || resolved(path).is_some() {
        return Ok(());
    }
    refuse(path, "its folder does not exist")
}

fn refuse<T>(path: &Path, why: &str) -> Result<T> {
    Err(format!("{}: {why}", path.display()).into())
}
