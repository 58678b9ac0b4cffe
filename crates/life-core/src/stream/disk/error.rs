//! What can go wrong with a board's files.

use std::io;
use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::vec::Vec;

use crate::Error;

/// Why a board on disk could not be read or written. It displays the file and the cause.
///
/// # Examples
///
/// ```
/// use life_core::stream::StorageErrorKind;
/// use life_core::{Error, StreamGrid};
///
/// let Err(Error::Storage(error)) = StreamGrid::open("no/such/board") else { panic!() };
/// assert_eq!(error.kind(), StorageErrorKind::Missing);
/// assert!(error.path().ends_with("board/life.manifest"));
/// ```
#[derive(Debug, thiserror::Error)]
#[error("{}: {reason}", .path.display())]
pub struct StorageError {
    kind: StorageErrorKind,
    path: PathBuf,
    reason: String,
}

/// The kinds of [`StorageError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StorageErrorKind {
    /// The manifest, a shard or a pass's file is not there.
    Missing,
    /// A file is cut short, fails its checksum, contradicts itself, or belongs to another
    /// place, generation or board.
    Damaged,
    /// A file is in a newer format than this release reads.
    NewerVersion,
    /// The folder already holds a board, or the shards of one.
    AlreadyExists,
    /// Another [`StreamGrid`](super::StreamGrid), in this process or another, has the board open;
    /// or this one has lost its lock, because the lock file was deleted or the folder moved.
    Locked,
    /// A pass was to be committed before all its jobs were complete.
    Unfinished,
    /// The operating system refused, for instance because the disk is full, or it has no memory
    /// for the lists of shards and pins.
    Io(io::ErrorKind),
}

impl StorageError {
    /// What went wrong.
    pub fn kind(&self) -> StorageErrorKind {
        self.kind
    }

    /// The file or folder at fault.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl StorageErrorKind {
    pub(super) fn at(self, path: &Path, reason: impl ToString) -> Error {
        Error::Storage(StorageError {
            kind: self,
            path: path.into(),
            reason: reason.to_string(),
        })
    }
}

pub(super) fn damaged(path: &Path, reason: impl ToString) -> Error {
    StorageErrorKind::Damaged.at(path, reason)
}

/// Turns the system's refusal to do `action` into an error that names the file.
pub(super) fn cannot<'a>(action: &'a str, path: &'a Path) -> impl Fn(io::Error) -> Error + 'a {
    move |error| {
        StorageErrorKind::Io(error.kind()).at(path, format_args!("cannot {action}: {error}"))
    }
}

/// Makes room for `more` items in a list of the shards or pins of the board at `path`.
pub(super) fn reserve<T>(list: &mut Vec<T>, more: usize, path: &Path) -> Result<(), Error> {
    let refused = |_| cannot("list the shards and pins", path)(io::ErrorKind::OutOfMemory.into());
    list.try_reserve(more).map_err(refused)
}
