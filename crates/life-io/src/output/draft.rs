//! The hidden file that is written beside a target, and then takes its place.
//!
//! The drafts of `a.rle` are `.life-a.rle-0.tmp`, `.life-a.rle-1.tmp` and so on, so a save finds
//! them without listing the folder. A writer locks its draft, and the system lifts the lock when
//! the process dies: a draft that can be locked is abandoned. A name is only ever removed or
//! renamed by one who holds the lock, and has then seen that the name still means that file.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use life_core::saving;

/// Abandoned drafts are always sought under this many numbers, and past them up to a gap.
const USUAL_NUMBERS: u64 = 32;

/// This process's drafts, or `None` once it has given up saving. It is held while one is made,
/// renamed or removed.
static DRAFTS: Mutex<Option<Vec<Weak<Locked>>>> = Mutex::new(Some(Vec::new()));

fn drafts() -> MutexGuard<'static, Option<Vec<Weak<Locked>>>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the unfinished files of every save in this process, for a program that is about to
/// exit on a signal.
///
/// Those saves and all later ones then fail, and their targets stay as they were. Call it from any
/// thread, but not from within a signal handler, as it takes a lock.
///
/// # Examples
///
/// ```standalone_crate
/// use life_io::{Format, RowWriter};
///
/// let folder = tempfile::tempdir()?;
/// let unfinished = RowWriter::create(folder.path().join("a.txt"), Format::HashDot)?;
/// life_io::abandon_saves();
/// assert!(RowWriter::create(folder.path().join("b.txt"), Format::HashDot).is_err());
/// assert_eq!(folder.path().read_dir()?.count(), 0);
/// # Ok::<(), life_io::Error>(())
/// ```
pub fn abandon_saves() {
    let mut drafts = drafts();
    for draft in drafts.take().iter().flatten().filter_map(Weak::upgrade) {
        draft.remove();
    }
}

fn abandoned() -> io::Error {
    io::Error::other("the save was abandoned")
}

/// An open file whose lock is held, and the name that it had.
struct Locked {
    file: File,
    path: PathBuf,
}

/// It is removed when dropped, unless it was committed.
pub(super) struct Draft {
    locked: Arc<Locked>,
    target: PathBuf,
}

impl Draft {
    /// Clears the abandoned drafts of `target`, and starts one with the access that `old` gives.
    pub(super) fn create(target: PathBuf, old: Option<&Metadata>) -> io::Result<(File, Draft)> {
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        let name: String = name.chars().take(48).collect();
        let numbered = |number| target.with_file_name(format!(".life-{name}-{number}.tmp"));
        for number in 0.. {
            if !clear(numbered(number)) && number >= USUAL_NUMBERS {
                break;
            }
        }
        let (mut drafts, mut number) = (drafts(), 0);
        let list = drafts.as_mut().ok_or_else(abandoned)?;
        let locked = loop {
            let path = numbered(number);
            number += 1;
            let locked = match saving::create(&path, old) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                file => Locked { file: file?, path },
            };
            // Another save may have taken it for abandoned. Where locks fail, none ever does.
            match locked.file.try_lock() {
                Err(TryLockError::WouldBlock) => {}
                Ok(()) if !locked.has_its_name()? => {}
                _ => break Arc::new(locked),
            }
        };
        list.retain(|draft| draft.strong_count() > 0);
        list.push(Arc::downgrade(&locked));
        drop(drafts);
        let draft = Draft { locked, target };
        if let Some(old) = old {
            saving::copy_access(&draft.target, old, &draft.locked.file)?;
        }
        Ok((draft.locked.file.try_clone()?, draft))
    }

    /// Syncs the file, gives it the target's name, and syncs the name.
    pub(super) fn commit(self) -> io::Result<()> {
        saving::sync(&self.locked.file)?;
        match *drafts() {
            Some(_) if self.locked.has_its_name()? => fs::rename(&self.locked.path, &self.target)?,
            _ => return Err(abandoned()),
        }
        let folder = self.target.parent().unwrap_or(&self.target);
        saving::sync_folder(folder).map_err(|error| {
            let message = format!("the file is saved, but a crash may undo that: {error}");
            io::Error::new(error.kind(), message)
        })
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _held = drafts();
        self.locked.remove();
    }
}

/// Removes the draft at `path` if it is abandoned. Returns whether anything was there.
fn clear(path: PathBuf) -> bool {
    let Ok(found) = fs::symlink_metadata(&path) else {
        return false;
    };
    if found.is_file()
        && let Ok(file) = File::options().write(true).open(&path)
        && file.try_lock().is_ok()
    {
        Locked { file, path }.remove();
    }
    true
}

impl Locked {
    /// A failure only leaves the file for the next save.
    fn remove(&self) {
        if self.has_its_name().unwrap_or(false) {
            let _ = fs::remove_file(&self.path);
        }
    }

    fn has_its_name(&self) -> io::Result<bool> {
        #[cfg(unix)]
        let identity = |file: Metadata| {
            use std::os::unix::fs::MetadataExt;
            (file.dev(), file.ino())
        };
        #[cfg(not(unix))]
        let identity = |file: Metadata| (file.created().ok(), file.modified().ok(), file.len());
        match fs::symlink_metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
            named => Ok(identity(named?) == identity(self.file.metadata()?)),
        }
    }
}
