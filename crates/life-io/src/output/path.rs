//! What writing to a path means: a file to replace, or something to write through.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::draft::Draft;

/// The file to write to, and its draft if it is to replace the path's.
pub(super) fn open(path: &Path) -> io::Result<(File, Option<Draft>)> {
    // This also refuses links that go round in a circle, or that the system will not follow.
    let existing = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        existing => Some(existing?),
    };
    // A symbolic link stays, and the file that it names is replaced or made.
    let mut target = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        #[cfg(unix)]
        if let Some(file) = open_descriptor(&target) {
            return Ok((file?, None));
        }
        let Ok(link) = fs::read_link(&target) else {
            break;
        };
        target.pop();
        target.push(link);
    }
    if let Some(existing) = &existing {
        // A rename would replace even a file that may not be written.
        let file = File::options().write(true).open(path)?;
        if !existing.is_file() {
            return Ok((file, None));
        }
    }
    let (file, draft) = Draft::create(target, existing.as_ref())?;
    Ok((file, Some(draft)))
}

/// More than any system follows.
const MOST_LINKS: usize = 64;

/// Opens a path such as `/dev/fd/1` or `/proc/self/fd/1`, whose file others are writing too.
#[cfg(unix)]
fn open_descriptor(path: &Path) -> Option<io::Result<File>> {
    use std::io::Write;
    use std::os::fd::AsFd;

    let number: u32 = path.file_name()?.to_str()?.parse().ok()?;
    let folder = fs::canonicalize(path.parent()?).ok()?;
    let is_own = match &folder {
        folder if folder == Path::new("/dev/fd") => true,
        folder if folder.starts_with("/proc") && folder.ends_with("fd") => {
            fs::canonicalize("/proc/self").is_ok_and(|own| folder.starts_with(own))
        }
        _ => return None,
    };
    // A copy shares its place in the file. Without `unsafe`, only these can be copied.
    let copy = match number {
        1 if is_own => io::stdout()
            .flush()
            .and_then(|()| io::stdout().as_fd().try_clone_to_owned()),
        2 if is_own => io::stderr().as_fd().try_clone_to_owned(),
        _ => return Some(File::options().append(true).open(path)),
    };
    Some(copy.map(File::from))
}
