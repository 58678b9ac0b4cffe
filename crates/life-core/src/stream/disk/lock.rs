//! The lock that keeps a board to one writer.

use std::fs::{File, Metadata, TryLockError};
use std::io;
use std::path::PathBuf;

use super::error::{StorageErrorKind, cannot};
use super::folder::Folder;
use super::name::Name;
use crate::Error;

/// The right to change a board. The system takes it back when the process ends.
pub(super) struct Lock {
    file: File,
    path: PathBuf,
    /// Whether taking it made the file.
    pub(super) is_new: bool,
}

impl Lock {
    pub(super) fn take(folder: &Folder) -> Result<Lock, Error> {
        let path = folder.path_of(Name::Lock);
        let (file, is_new) = match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                // Some network file systems lock only what is open for writing.
                let readable = folder.open(Name::Lock)?.file;
                let writable = File::options().write(true).open(&path);
                (writable.unwrap_or(readable), false)
            }
            created => (created.map_err(cannot("create", &path))?, true),
        };
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StorageErrorKind::Locked.at(
                &path,
                "the board is already open, in this process or another",
            ),
            TryLockError::Error(error) => cannot("lock", &path)(error),
        })?;
        let lock = Lock { file, path, is_new };
        // A creation that fails removes its lock file, perhaps just after it was opened here.
        lock.check()?;
        Ok(lock)
    }

    /// Fails unless the locked file is still the folder's. If the file was deleted or the folder
    /// moved, another writer or another board may be there now.
    pub(super) fn check(&self) -> Result<(), Error> {
        let failed = cannot("check", &self.path);
        let held = self.file.metadata().map_err(&failed)?;
        match self.path.metadata() {
            Ok(found) if identity(&found) == identity(&held) => Ok(()),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(failed(error)),
            _ => Err(StorageErrorKind::Locked.at(
                &self.path,
                "the lock file was deleted, moved or replaced while the board was open; \
                 open the board again",
            )),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child that another thread is starting shares the file.
        let _ = self.file.unlock();
    }
}

#[cfg(unix)]
fn identity(file: &Metadata) -> impl PartialEq {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

#[cfg(not(unix))]
fn identity(file: &Metadata) -> impl PartialEq {
    file.created().ok()
}
