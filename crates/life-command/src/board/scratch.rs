//! A hidden folder for a board on disk.

use std::ffi::OsStr;
use std::fs::{self, DirEntry, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::signals::{self, Duty};

const PREFIX: &str = ".life-";
const SUFFIX: &str = ".board";
/// The file that makes a folder a board.
const MANIFEST: &str = "life.manifest";

/// It is removed when it is dropped, at a signal, or after a kill by the next one made beside it.
pub(crate) struct Scratch {
    pub(super) path: PathBuf,
    _removal: Duty,
    /// The system lifts it when the process dies. Some cannot lock a folder.
    _lock: Option<File>,
}

impl Scratch {
    pub(super) fn new(parent: &Path) -> Result<Scratch> {
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            if is_scratch(&entry)
                // An empty one may be about to be locked.
                && fs::read_dir(entry.path()).is_ok_and(|mut files| files.next().is_some())
                && let Some(_abandoned) = lock(&entry.path())
            {
                remove(&entry.path());
            }
        }
        let mut duties = signals::hold();
        let folder = (tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX)).tempdir_in(parent);
        let path = folder?.keep();
        let doomed = path.clone();
        Ok(Scratch {
            _lock: lock(&path),
            _removal: duties.add(move || remove(&doomed)),
            path,
        })
    }

    /// Gives the board a lasting place: a free name, or the empty folder that it was made in.
    pub(crate) fn keep_as(self, path: &Path) -> io::Result<()> {
        let _signals = signals::hold();
        if !path.is_dir() {
            fs::rename(&self.path, path)?;
            sync(&path.join(".."));
            return Ok(());
        }
        // The folder stays, as it may be a mount point or someone's working directory.
        if path.join(MANIFEST).exists() {
            return Err(io::Error::other("another board was put there meanwhile"));
        }
        let move_up = |name: &OsStr| fs::rename(self.path.join(name), path.join(name));
        let names = fs::read_dir(&self.path)?.map(|entry| Ok(entry?.file_name()));
        let names = names.collect::<io::Result<Vec<_>>>()?;
        let mut shards = names.iter().filter(|name| *name != MANIFEST);
        shards.try_for_each(|name| move_up(name))?;
        sync(path);
        move_up(MANIFEST.as_ref())?;
        sync(path);
        Ok(())
    }
}

/// Whether it has the name of a [`Scratch`].
pub(crate) fn is_scratch(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    (name.to_str()).is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX))
}

/// Not every folder can be opened or synced.
fn sync(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

fn lock(folder: &Path) -> Option<File> {
    let folder = File::open(folder).ok()?;
    folder.try_lock().ok().map(|()| folder)
}

/// At a signal, other threads may still be making files in it.
fn remove(folder: &Path) {
    (0..100).find(|_| fs::remove_dir_all(folder).is_ok() || !folder.exists());
}
