//! Reading and writing a board's files. A file appears under its name only once it is whole and synced.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::string::ToString;
use std::vec::Vec;

use super::error::{StorageErrorKind, cannot, damaged};
use super::name::{Name, Stamp};
use crate::{Error, saving};

/// A change to the disk. The tests make each one fail in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Create,
    Write,
    Sync,
    Rename,
    SyncFolder,
    Remove,
}

#[derive(Debug)]
pub(super) struct Folder {
    path: PathBuf,
    #[cfg(test)]
    pub(super) faults: super::faults::Faults,
}

impl Folder {
    pub(super) fn new(path: &Path) -> Result<Folder, Error> {
        Ok(Folder {
            // The board must stay where it is when the working directory changes.
            path: std::path::absolute(path).map_err(cannot("find the folder", path))?,
            #[cfg(test)]
            faults: Default::default(),
        })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn path_of(&self, name: Name) -> PathBuf {
        self.path.join(name.to_string())
    }

    fn change<T>(&self, change: Change, act: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        #[cfg(test)]
        let act = || self.faults.around(change, act);
        let _ = change;
        act()
    }

    /// Makes the folder and any missing parents, and adds them to `made`, outermost first.
    pub(super) fn make(&self, made: &mut Vec<PathBuf>) -> Result<(), Error> {
        let missing: Vec<_> = self
            .path
            .ancestors()
            .take_while(|at| !at.is_dir())
            .collect();
        for path in missing.into_iter().rev() {
            match fs::create_dir(path) {
                Ok(()) => made.push(path.into()),
                Err(_) if path.is_dir() => continue,
                Err(error) => return Err(cannot("create the folder", path)(error)),
            }
            path.parent().map_or(Ok(()), |at| self.sync_folder(at))?;
        }
        Ok(())
    }

    /// Makes the renames so far survive a loss of power.
    pub(super) fn sync(&self) -> Result<(), Error> {
        self.sync_folder(&self.path)
    }

    fn sync_folder(&self, path: &Path) -> Result<(), Error> {
        let synced = self.change(Change::SyncFolder, || saving::sync_folder(path));
        synced.map_err(cannot("sync the folder", path))
    }

    /// NFS remembers a "no" for up to a minute, even if another machine makes the file.
    pub(super) fn has(&self, name: Name) -> bool {
        let found = self.path_of(name).symlink_metadata().is_ok();
        #[cfg(test)]
        let found = self.faults.look_up(name, found);
        found
    }

    /// As [`has`](Self::has), but it first makes NFS forget, by changing the folder, if need be.
    pub(super) fn really_has(&self, name: Name) -> Result<bool, Error> {
        if !self.has(name) {
            let mark = Name::Draft(Stamp::fresh());
            let touched = self.touch(mark);
            self.remove(&self.path_of(mark));
            touched?;
        }
        Ok(self.has(name))
    }

    pub(super) fn open(&self, name: Name) -> Result<Input, Error> {
        let path = self.path_of(name);
        let failed = |error: io::Error| {
            let reason = match name {
                _ if error.kind() != io::ErrorKind::NotFound => {
                    return cannot("open", &path)(error);
                }
                Name::Manifest => "there is no board here: the manifest is missing",
                Name::Pass(_) => "no such pass is under way",
                _ => "the file is missing",
            };
            StorageErrorKind::Missing.at(&path, reason)
        };
        // Opening a pipe would wait for ever.
        if !path.metadata().map_err(failed)?.is_file() {
            return Err(damaged(&path, "it is not a plain file"));
        }
        let file = File::open(&path).map_err(failed)?;
        let bytes = file.metadata().map_err(failed)?.len();
        Ok(Input { file, path, bytes })
    }

    /// Begins a file with the access of `model`, if there is one.
    pub(super) fn draft(&self, name: Name, model: Option<Name>) -> Result<Draft<'_>, Error> {
        let (path, target) = (
            self.path_of(Name::Draft(Stamp::fresh())),
            self.path_of(name),
        );
        let model = model.map(|model| self.path_of(model));
        let create = || {
            let old = match model.as_deref().map(fs::metadata).transpose() {
                Err(error) if error.kind() == io::ErrorKind::NotFound => None,
                old => old?,
            };
            let file = saving::create(&path, old.as_ref())?;
            if let (Some(model), Some(old)) = (&model, &old) {
                saving::copy_access(model, old, &file).inspect_err(|_| self.remove(&path))?;
            }
            Ok(file)
        };
        let file = self.change(Change::Create, create);
        Ok(Draft {
            file: file.map_err(cannot("create", &target))?,
            folder: self,
            path: Some(path),
            target,
        })
    }

    /// Makes an empty file, which is not synced.
    pub(super) fn touch(&self, name: Name) -> Result<(), Error> {
        let path = self.path_of(name);
        let created = self.change(Change::Create, || File::create_new(&path));
        created.map(drop).map_err(cannot("create", &path))
    }

    /// Visits the stamped files.
    pub(super) fn list(&self, mut visit: impl FnMut(Name)) -> Result<(), Error> {
        let failed = cannot("list the folder", &self.path);
        for entry in fs::read_dir(&self.path).map_err(&failed)? {
            let name = entry.map_err(&failed)?.file_name();
            if let Some(name) = name.to_str().and_then(Name::parse_stamped) {
                visit(name);
            }
        }
        Ok(())
    }

    /// Removes the stamped files that are not `needed`. One that will not go does no harm,
    /// and is tried again the next time.
    pub(super) fn clear(&self, needed: impl Fn(Name) -> bool) {
        // Remove pass files first, so that a late job finds its pass gone before it misses anything
        // else. Remove a creation's mark only after its shards.
        let kinds: [fn(Name) -> bool; 3] = [
            |name| matches!(name, Name::Pass(_)),
            |name| matches!(name, Name::Shard(..)),
            |name| matches!(name, Name::Draft(_)),
        ];
        let _ = kinds.into_iter().try_for_each(|is_due| {
            self.list(|name| {
                if is_due(name) && !needed(name) {
                    self.remove(&self.path_of(name));
                }
            })
        });
    }

    pub(super) fn remove(&self, path: &Path) {
        let _ = self.change(Change::Remove, || fs::remove_file(path));
    }
}

/// A file of little-endian words, open for reading.
pub(super) struct Input {
    pub(super) file: File,
    pub(super) path: PathBuf,
    pub(super) bytes: u64,
}

impl Input {
    /// Fills `words` from word `at` on.
    pub(super) fn read_at(&mut self, at: u64, words: &mut [u64]) -> Result<(), Error> {
        self.file
            .seek(SeekFrom::Start(at * 8))
            .and_then(|_| self.file.read_exact(bytemuck::cast_slice_mut(words)))
            .map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => damaged(&self.path, "the file is cut short"),
                _ => cannot("read", &self.path)(error),
            })?;
        for word in words {
            *word = u64::from_le(*word);
        }
        Ok(())
    }

    /// Fails unless the file is this many words long.
    pub(super) fn check_length(&self, words: u64) -> Result<(), Error> {
        let (found, expected) = (self.bytes, words * 8);
        if found == expected {
            return Ok(());
        }
        let reason = format_args!("the file has {found} bytes, but should have {expected}");
        Err(damaged(&self.path, reason))
    }
}

/// Calls `take` with the bytes that stand for `words` in a file, in one part or several.
pub(super) fn with_bytes(words: &[u64], mut take: impl FnMut(&[u8])) {
    if cfg!(target_endian = "little") {
        return take(bytemuck::cast_slice(words));
    }
    for part in words.chunks(1024) {
        let bytes = part.iter().flat_map(|word| word.to_le_bytes());
        take(&bytes.collect::<Vec<_>>());
    }
}

/// A file of little-endian words under a name of its own. Dropping it removes it.
pub(super) struct Draft<'a> {
    file: File,
    folder: &'a Folder,
    /// `None` once it is published.
    path: Option<PathBuf>,
    target: PathBuf,
}

impl Draft<'_> {
    /// Writes `words` from word `at` on.
    pub(super) fn write_at(&mut self, at: u64, words: &[u64]) -> Result<(), Error> {
        let write = || {
            self.file.seek(SeekFrom::Start(at * 8))?;
            let mut written = Ok(());
            with_bytes(words, |bytes| {
                if written.is_ok() {
                    written = self.file.write_all(bytes);
                }
            });
            written
        };
        let written = self.folder.change(Change::Write, write);
        written.map_err(cannot("write", &self.target))
    }

    /// Syncs it, and gives it its real name.
    pub(super) fn publish(mut self) -> Result<(), Error> {
        let synced = self
            .folder
            .change(Change::Sync, || saving::sync(&self.file));
        synced.map_err(cannot("sync", &self.target))?;
        if let Some(path) = &self.path {
            let rename = || fs::rename(path, &self.target);
            let renamed = self.folder.change(Change::Rename, rename);
            renamed.map_err(cannot("put in place", &self.target))?;
        }
        self.path = None;
        Ok(())
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        if let Some(path) = &self.path {
            self.folder.remove(path);
        }
    }
}
