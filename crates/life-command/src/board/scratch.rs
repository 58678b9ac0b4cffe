//! A hidden folder for a board on disk.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::signals::{self, Duty};

const PREFIX: &str = ".life-";
const SUFFIX: &str = ".board";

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
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(PREFIX)
                && name.ends_with(SUFFIX)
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

    /// Gives the folder a lasting name, which must be free or an empty folder's.
    pub(crate) fn keep_as(self, path: &Path) -> io::Result<()> {
        let _signals = signals::hold();
        if let Ok(empty) = fs::metadata(path) {
            fs::set_permissions(&self.path, empty.permissions())?;
            fs::remove_dir(path)?;
        }
        fs::rename(&self.path, path)?;
        // Not every folder can be opened or synced.
        let _ = File::open(path.join("..")).and_then(|parent| parent.sync_all());
        Ok(())
    }
}

fn lock(folder: &Path) -> Option<File> {
    let folder = File::open(folder).ok()?;
    folder.try_lock().ok().map(|()| folder)
}

/// At a signal, other threads may still be making files in it.
fn remove(folder: &Path) {
    (0..100).find(|_| fs::remove_dir_all(folder).is_ok() || !folder.exists());
}
